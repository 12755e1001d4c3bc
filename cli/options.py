"""The options that several commands share."""

import codecs
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from ..datasets import ReadOptions, Sources

Command = TypeVar("Command", bound=Callable[..., Any])

INPUT_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
OUTPUT_FILE = click.Path(dir_okay=False, path_type=Path)


@dataclass(frozen=True)
class Settings:
    """How and where to compute."""

    seed: int = 0
    jobs: int | None = None
    scheduler: str | None = None
    out: Path = Path("results")
    fresh: bool = False
    data_dir: Path | None = None
    offline: bool = False

    def sources(self, use_wheels: bool = False) -> "Sources":
        from ..datasets import Sources

        return Sources(self.data_dir, self.offline, use_wheels)


def _gather(kind: Any, given: dict[str, Any]) -> Any:
    return kind(**{field.name: given[field.name] for field in fields(kind) if field.name in given})


def settings(given: dict[str, Any]) -> Settings:
    return _gather(Settings, given)


def read_options(given: dict[str, Any]) -> "ReadOptions":
    from ..datasets import ReadOptions

    return _gather(ReadOptions, given)


def _together(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _known_encoding(context: click.Context, parameter: click.Parameter, name: str) -> str:
    try:
        codecs.lookup(name)
    except LookupError:
        raise click.BadParameter(f"there is no encoding {name!r}.") from None
    return name


seed = click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, help="The source of all chance.")
jobs = click.option("--jobs", type=click.IntRange(1, 1024), help="Worker processes.  [default: all cores]")
workers = _together(
    jobs, click.option("--scheduler", metavar="ADDRESS", help="Run on this dask.distributed cluster.")
)
out = click.option("--out", type=click.Path(path_type=Path), default="results", help="The results folder.")
max_nodes = click.option(
    "--max-nodes", type=click.IntRange(1, 100), help="The cap on a network's hidden nodes."
)

sources = _together(
    click.option(
        "--data-dir",
        type=click.Path(file_okay=False, path_type=Path),
        envvar="REPRO_DATA_DIR",
        show_envvar=True,
        help="A folder of ARFF files to look in first.",
    ),
    click.option(
        "--offline", is_flag=True, envvar="REPRO_OFFLINE", show_envvar=True, help="Download nothing."
    ),
)
running = _together(
    seed,
    workers,
    out,
    click.option("--fresh", is_flag=True, help="Compute again what is already stored."),
    sources,
)
file_format = _together(
    click.option("--sheet", help="The sheet of a workbook."),
    click.option("--encoding", default="utf-8", callback=_known_encoding, help="A text file's encoding."),
    click.option(
        "--decimal", type=click.Choice([".", ","]), help="The decimal mark, if the file leaves it open."
    ),
)
file_columns = _together(
    click.option(
        "--task", type=click.Choice(["classification", "regression"]), help="What the target is for."
    ),
    click.option("--ignore", multiple=True, metavar="COLUMN", help="Leave a column out (repeatable)."),
    click.option(
        "--use", multiple=True, metavar="COLUMN", help="Keep a column that looks like ids or dates."
    ),
    click.option("--categorical", multiple=True, metavar="COLUMN", help="Read a column as categories."),
    click.option("--keep-case", is_flag=True, help="Keep labels apart that differ in letter case only."),
    file_format,
)


def experiment(repeats: int, folds: int) -> Callable[[Command], Command]:
    """All that a command needs to cross-validate on datasets."""
    return _together(
        click.option(
            "--dataset",
            "datasets",
            multiple=True,
            required=True,
            metavar="D",
            help="A name from `repro data list`, all, openml:ID, or a file (repeatable).",
        ),
        click.option("--repeats", type=click.IntRange(1, 1000), default=repeats, help="Cross-validations."),
        click.option("--folds", type=click.IntRange(2, 1000), default=folds, help="Folds in each."),
        running,
        click.option("--target", metavar="COLUMN", help="The column to predict, for a file."),
        file_columns,
    )

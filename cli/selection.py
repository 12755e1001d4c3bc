"""What --dataset means."""

import difflib
import re
from dataclasses import replace
from pathlib import Path

import click

from ..datasets import CATALOGUE, DataError, Dataset, Entry, ReadOptions, Sources, load_file, paper_datasets


def catalogue_names(paper: str | None) -> dict[str, Entry]:
    """Every entry under the name that it has in a paper's commands. Without a paper, as in EPUNN's."""
    own = paper_datasets(paper or "epunn")
    return own | {name: entry for name, entry in CATALOGUE.items() if entry not in own.values()}


def _expand(spec: str, paper: str | None) -> list[str]:
    """The catalogue names, OpenML id or path that one --dataset stands for."""
    names, word = catalogue_names(paper), spec.lower()
    if word == "all":
        return (
            list(paper_datasets(paper)) if paper else [name for name, entry in names.items() if entry.classes]
        )
    if found := [name for name, entry in names.items() if word in (name, entry.name)]:
        return found
    if re.fullmatch(r"openml:\d+", word):
        return [word]
    if Path(spec).is_file():
        return [spec]
    nearest = difflib.get_close_matches(word, names, n=1)
    hint = f"Did you mean {nearest[0]!r}?" if nearest else "`repro data list` shows the names."
    raise click.BadParameter(f"{spec!r} is no dataset, openml:ID or file. {hint}", param_hint="--dataset")


def select(
    specs: tuple[str, ...], paper: str | None, sources: Sources, options: ReadOptions
) -> tuple[list[Dataset], list[str]]:
    """The datasets, and a message for each catalogue dataset that nothing could serve."""
    names = catalogue_names(paper)
    datasets, problems = [], []
    for name in dict.fromkeys(name for spec in specs for name in _expand(spec, paper)):
        if name in names:
            try:
                datasets.append(replace(sources.load(names[name].name), name=name))
            except DataError as error:
                problems.append(str(error))
        elif name.startswith("openml:"):
            datasets.append(sources.load_openml(int(name.removeprefix("openml:")), options))
        elif options.target is None:
            raise click.UsageError(f"Name the column of {name} to predict with --target.")
        else:
            datasets.append(load_file(Path(name), options))
    labels = [dataset.name for dataset in datasets]
    if repeated := [label for label in labels if labels.count(label) > 1]:
        raise click.UsageError(f"Two datasets are called {repeated[0]!r}. Rename a file.")
    return datasets, problems

"""The files in runs/ and fronts/: written whole or not at all, and checked when they are read."""

import io
import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path

import pandas as pd
from filelock import FileLock

from ..datasets import DataError, csv_text, listing, write_atomically
from . import provenance
from .plan import Experiment
from .protocols import PROTOCOLS
from .runner import Outcome
from .tasks import Run, Task

FORMAT = 1
RUN_ID = ["dataset", "method", "repeat", "fold"]

_DIGITS = "%.12g"
_TEXT_COLUMNS = ("dataset", "method", "stop_reason", "parameters", "protocol", "catalogue", "data")

_log = logging.getLogger(__name__)


@contextmanager
def locked(out: Path) -> Iterator[None]:
    """Keep other commands from writing under `out`, and clear away drafts that a killed one left."""
    (out / ".store").mkdir(parents=True, exist_ok=True)
    with FileLock(out / ".store" / "lock"):
        for draft in [*out.glob(".*.draft"), *out.glob("[!.]*/.*.draft")]:
            draft.unlink()
        yield


def _identity(task: Task) -> dict[str, str | int]:
    return dict(zip(RUN_ID, [task.dataset.name, task.method, task.repeat, task.fold], strict=True))


def runs_frame(experiment: Experiment, runs: dict[Task, Run]) -> pd.DataFrame:
    """Each row holds all that is needed to compute it again."""
    settings = {
        "seed": experiment.seed,
        "repeats": experiment.repeats,
        "folds": experiment.folds,
        "parameters": json.dumps(experiment.parameters, sort_keys=True),
        "protocol": "paper" if experiment.follows_protocol else "custom",
        "catalogue": experiment.dataset.catalogue_name,
        "data": experiment.dataset.digest,
        "format": FORMAT,
    }
    return pd.DataFrame([_identity(task) | run.scores | settings for task, run in runs.items()])


def file_texts(experiment: Experiment, runs: dict[Task, Run]) -> dict[str, str]:
    """The experiment's files, by their paths under --out."""
    points = [_identity(task) | point for task, run in runs.items() for point in run.front]
    fronts = pd.DataFrame(points).assign(format=FORMAT)
    frames = {"fronts": fronts, "runs": runs_frame(experiment, runs)}
    return {
        f"{folder}/{experiment.file_name}": csv_text(frame, _DIGITS)
        for folder, frame in frames.items()
        if len(frame)
    }


def write_results(
    out: Path, finished: dict[Experiment, dict[Task, Run]], outcome: Outcome, command: str
) -> bool:
    """Write complete experiments and their provenance, under `locked`. Returns whether any is new."""
    recorded, changed = provenance.origins(out), {}
    for experiment, runs in finished.items():
        for name, text in file_texts(experiment, runs).items():
            write_if_changed(out / name, text)
            # The provenance may be behind although nothing was computed: a killed command never wrote it.
            if outcome.computed.intersection(runs) or not (
                (origin := recorded.get(name))
                and origin.checksum == provenance.checksum(out / name)
                and provenance.is_this_code(origin, experiment.method)
            ):
                changed[name] = experiment
    if changed:
        provenance.record(out, changed, command)
    return bool(changed)


def write_if_changed(path: Path, text: str) -> None:
    if not path.exists() or path.read_bytes() != text.encode():
        write_atomically(path, text)


def parse(text: str) -> pd.DataFrame:
    """A file of runs/ or fronts/. Any column that is not text must hold numbers."""
    frame = pd.read_csv(
        io.StringIO(text), dtype=dict.fromkeys(_TEXT_COLUMNS, str), keep_default_na=False, na_values=[""]
    )
    for name in frame.select_dtypes(exclude="number").columns.difference(_TEXT_COLUMNS):
        frame[name] = pd.to_numeric(frame[name])
    return frame


def read_runs_file(path: Path) -> pd.DataFrame:
    """One experiment's runs: all of them, or an error."""
    try:
        runs = parse(path.read_text("utf-8"))
        if runs["format"].max() > FORMAT:
            raise DataError(f"{path} has a newer format than this release reads. Upgrade nn-repro.")
        expected = list(product(range(runs["repeats"].iloc[0]), range(runs["folds"].iloc[0])))
        if sorted(zip(runs["repeat"], runs["fold"], strict=True)) != expected or runs["format"].isna().any():
            raise ValueError(f"it does not hold each of its {len(expected)} runs once and in full")
    except (ValueError, KeyError, IndexError, TypeError) as error:
        raise DataError(f"{path} is damaged ({error}). Restore it, or run its command again.") from error
    return runs.assign(family=path.name.partition("-")[0], file=path.name)


def runs_files(out: Path) -> list[Path]:
    return sorted(path for family in PROTOCOLS for path in out.glob(f"runs/{family}-*.csv"))


def read_protocol_runs(out: Path) -> pd.DataFrame:
    """The runs that the papers' tables are made of: those under a protocol, with the folder's lowest seed."""
    frames = [
        runs for path in runs_files(out) if (runs := read_runs_file(path))["protocol"].iloc[0] == "paper"
    ]
    if not frames:
        return pd.DataFrame()
    runs = pd.concat([frame.dropna(axis="columns", how="all") for frame in frames], ignore_index=True)
    seed, *other_seeds = sorted(runs["seed"].unique())
    if other_seeds:
        _log.info("The tables are of seed %d, the lowest in %s; other seeds' runs stay out.", seed, out)
    runs = runs[runs["seed"] == seed]
    for name, editions in runs.groupby("catalogue")["data"].nunique().items():
        if editions > 1:
            _log.warning(
                "The runs on %s are on different editions of it, so not paired. `repro all` mends that.", name
            )
    if outdated := provenance.from_other_code(out, runs):
        _log.warning(
            "Another version of the code computed %s. `repro all` renews that.", listing(outdated, most=3)
        )
    return runs


def read_fronts(out: Path, runs: pd.DataFrame) -> pd.DataFrame:
    """The fronts that belong to these runs."""
    frames = []
    for name in runs.loc[runs["family"] == "pareto", "file"].unique():
        try:
            frames.append(
                parse((out / "fronts" / name).read_text("utf-8"))[[*RUN_ID, "radius", "norm", "train_mse"]]
            )
        except (ValueError, KeyError) as error:
            raise DataError(
                f"{out / 'fronts' / name} is damaged. Restore it, or run its command again."
            ) from error
    return pd.concat(frames, ignore_index=True) if frames else pd.DataFrame()

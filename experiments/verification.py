"""Checking a results folder: its files against their checksums, and its runs against a new computation."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from ..datasets import CATALOGUE, DataError, Dataset, Sources
from . import provenance, results
from .methods import METHODS
from .plan import Experiment
from .tasks import Run, Task
from .weka_installation import weka_jar

BASELINE_TOLERANCE = 2  # test rows classified differently: other libraries' sums depend on the CPU
BASELINE_MSE_TOLERANCE = 0.01  # relative


class Recorded(NamedTuple):
    """A run as a results folder has it."""

    experiment: Experiment
    task: Task
    file: str


class Finding(NamedTuple):
    passed: bool
    text: str


def altered_files(out: Path) -> Iterator[str]:
    """What in runs/ and fronts/ is not as the provenance recorded it."""
    recorded = provenance.origins(out)
    present = {
        path.relative_to(out).as_posix() for path in [*results.runs_files(out), *out.glob("fronts/*.csv")]
    }
    for name in sorted(present | recorded.keys()):
        if name not in present:
            yield f"{name} is in the provenance, but missing"
        elif name not in recorded:
            yield f"{name} has no provenance"
        elif provenance.checksum(out / name) != recorded[name].checksum:
            yield f"{name} has changed since it was computed"


def recomputable(out: Path, sources: Sources) -> tuple[list[Recorded], dict[str, int]]:
    """The runs that can be computed again here, and the number of the others for each reason."""
    datasets: dict[str, Dataset | None] = {}
    runs: list[Recorded] = []
    obstacles: dict[str, int] = {}
    for path in results.runs_files(out):
        frame = results.read_runs_file(path)
        row = frame.iloc[0]
        if (name := row["catalogue"]) in CATALOGUE and name not in datasets:
            try:
                datasets[name] = sources.load(name)
            except DataError:
                datasets[name] = None
        dataset = datasets.get(name)
        if (reason := _obstacle(row, dataset)) or dataset is None:
            obstacles[reason] = obstacles.get(reason, 0) + len(frame)
            continue
        settings = (int(row[column]) for column in ("seed", "repeats", "folds"))
        experiment = Experiment(
            replace(dataset, name=row["dataset"]), row["method"], json.loads(row["parameters"]), *settings
        )
        runs += [Recorded(experiment, task, path.name) for task in experiment.tasks()]
    return runs, obstacles


def _obstacle(row: pd.Series, dataset: Dataset | None) -> str:
    name = row["catalogue"] if row["catalogue"] in CATALOGUE else row["dataset"]
    if dataset is None:
        return f"the dataset {name} is not available here"
    if dataset.digest != row["data"]:
        return f"the copy of {name} here is another edition"
    if row["method"] not in METHODS:
        return f"this release has no method {row['method']}"
    return "Weka is not installed" if METHODS[row["method"]].adapter == "weka" and not weka_jar() else ""


def compare_run(out: Path, recorded: Recorded, run: Run) -> Finding:
    """Our own methods must give every digit again; a baseline must stay within its tolerance."""
    task, differences = recorded.task, {}
    for name, text in results.file_texts(recorded.experiment, {task: run}).items():
        path = out / Path(name).parent / recorded.file
        ours, theirs = results.parse(text), results.parse(path.read_text("utf-8"))
        theirs = theirs[(theirs["repeat"] == task.repeat) & (theirs["fold"] == task.fold)]
        if len(theirs) != len(ours):
            return Finding(False, f"DIFFERS: {name} has {len(theirs)} rows for it, not {len(ours)}")
        for column in ours.columns.intersection(theirs.columns):
            pairs = zip(theirs[column], ours[column], strict=True)
            if unequal := [
                (old, new) for old, new in pairs if old != new and not (pd.isna(old) and pd.isna(new))
            ]:
                differences[column] = unequal[0]
    if not differences:
        return Finding(True, "identical")
    detail = ", ".join(
        f"{column} is {old} there and {new} here" for column, (old, new) in differences.items()
    )
    if not METHODS[task.method].is_exact and _within_tolerance(task, differences):
        return Finding(True, f"within the baselines' tolerance: {detail}")
    return Finding(False, f"DIFFERS from runs/{recorded.file} or its front: {detail}")


def _within_tolerance(task: Task, differences: dict[str, tuple[float, float]]) -> bool:
    if differences.keys() == {"test_mse"}:
        old, new = differences["test_mse"]
        return abs(new - old) <= BASELINE_MSE_TOLERANCE * abs(old)
    if "test_accuracy" not in differences or differences.keys() - {"test_accuracy", "balanced_accuracy"}:
        return False
    old, new = differences["test_accuracy"]
    return abs(new - old) <= 100 * BASELINE_TOLERANCE / (len(task.dataset.target) // task.folds) + 1e-9

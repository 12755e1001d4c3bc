"""What the commands that train have in common: run, write, and say what is missing."""

import shlex
import sys
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

import click
import pandas as pd

from ..datasets import Dataset, listing
from ..experiments import results
from ..experiments.methods import METHODS
from ..experiments.plan import Experiment, plan
from ..experiments.pools import ClusterPool, LocalPool, Pool
from ..experiments.runner import Outcome, run_tasks
from ..experiments.store import Store
from ..experiments.tasks import Run, Task
from ..experiments.weka_installation import HOW_TO_INSTALL, weka_jar
from . import console, outputs
from .console import notices
from .options import Settings

_FAILURES_SHOWN = 5


def open_pool(settings: Settings, methods: Iterable[str]) -> closing[Pool]:
    return closing(
        ClusterPool(settings.scheduler, set(methods)) if settings.scheduler else LocalPool(settings.jobs)
    )


def runnable(methods: Iterable[str]) -> list[str]:
    """Each method once, with `mobj` beside `mobj-wide`, and without Weka's if it is absent."""
    chosen = list(dict.fromkeys(methods))
    if "mobj-wide" in chosen and "mobj" not in chosen:
        notices.info("Adding mobj: mobj-wide was fitted to the published table, and is never shown alone.")
        chosen.insert(chosen.index("mobj-wide"), "mobj")
    skipped = [] if weka_jar() else [name for name in chosen if METHODS[name].adapter == "weka"]
    if skipped:
        notices.warning(
            "Weka was not found, so %s will not run; any earlier results are kept. %s",
            ", ".join(skipped),
            HOW_TO_INSTALL,
        )
    return [name for name in chosen if name not in skipped]


def plan_all(
    datasets: list[Dataset], methods: list[str], seed: int, repeats: int, folds: int, **overrides: Any
) -> list[Experiment]:
    return [one for dataset in datasets for one in plan(dataset, methods, seed, repeats, folds, **overrides)]


def compute(
    experiments: list[Experiment], pool: Pool, store: Store | None
) -> tuple[dict[Experiment, dict[Task, Run]], Outcome]:
    """The experiments that are complete, each with its runs, and the outcome of all tasks."""
    tasks = {experiment: experiment.tasks() for experiment in experiments}
    with console.progress() as on_progress:
        outcome = run_tasks([task for own in tasks.values() for task in own], pool, store, on_progress)
    complete = {one: own for one, own in tasks.items() if all(task in outcome.runs for task in own)}
    return {one: {task: outcome.runs[task] for task in own} for one, own in complete.items()}, outcome


def failure_messages(outcome: Outcome) -> list[str]:
    messages = [f"Failed: {task}: {reason}" for task, reason in outcome.failures.items()]
    more = [f"… and {len(messages) - _FAILURES_SHOWN} more."] if len(messages) > _FAILURES_SHOWN else []
    return messages[:_FAILURES_SHOWN] + more


def as_frame(finished: dict[Experiment, dict[Task, Run]]) -> pd.DataFrame:
    frames = [results.runs_frame(one, runs).assign(family=one.family) for one, runs in finished.items()]
    return pd.DataFrame([row for frame in frames for row in frame.to_dict("records")])


def execute(
    experiments: list[Experiment], settings: Settings, problems: list[str], report: bool = False
) -> pd.DataFrame:
    """Run the experiments, and write those that are complete. Returns their runs; adds to `problems`."""
    if not experiments:
        return pd.DataFrame()
    out = settings.out
    outputs.check_results_folder(out)
    with open_pool(settings, (experiment.method for experiment in experiments)) as pool:
        finished, outcome = compute(experiments, pool, Store(out / ".store", settings.fresh))
    computed = len(outcome.computed)
    notices.info("%d runs computed, %d taken from the store.", computed, len(outcome.runs) - computed)
    problems += failure_messages(outcome)
    problems += [_left_alone(out / "runs" / one.file_name) for one in experiments if one not in finished]
    with results.locked(out):
        changed = results.write_results(out, finished, outcome, shlex.join(["repro", *sys.argv[1:]]))
        if len(tabled := results.read_protocol_runs(out)):
            outputs.write_tables(out, tabled)
            if report or (changed and (out / "report.html").exists()):  # never leave a stale one
                outputs.write_report(out, tabled)
    if apart := sorted({one.file_name for one in finished} - set(tabled.get("file", []))):
        notices.info(
            "Kept out of the papers' tables, for other data, settings or seed: %s in %s.",
            listing(apart, most=2),
            out / "runs",
        )
    return as_frame(finished)


def _left_alone(path: Path) -> str:
    return f"{path} was {'kept as it was' if path.exists() else 'not written'}, since runs are missing."


def fail_on(problems: list[str]) -> None:
    if problems:
        raise click.ClickException("\n".join(dict.fromkeys(problems)))

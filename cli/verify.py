"""A reviewer's check of a results folder."""

import random
import re
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

import click

from . import console, options


@click.command()
@click.option("--sample", type=click.IntRange(0), default=20, help="How many runs to compute again.")
@click.option(
    "--all", "everything", is_flag=True, help="Compute every run again, and fail on any that cannot be."
)
@click.option(
    "--seed", "sample_seed", type=click.IntRange(0), help="Picks the sample.  [default: a new one each time]"
)
@options.workers
@options.out
@options.sources
def verify(sample: int, everything: bool, sample_seed: int | None, **given: Any) -> None:
    """Check the tables against the runs, and a sample of the runs against a new computation."""
    from ..experiments import results, verification
    from ..experiments.runner import run_tasks
    from . import execution

    settings = options.settings(given)
    out = settings.out
    if not results.runs_files(out):
        raise click.ClickException(f"{out} holds no runs.")
    problems = _report("Checksums of runs and fronts", list(verification.altered_files(out)))
    problems += _report("Tables and report, rebuilt from the runs", list(_table_differences(out)))

    chosen, obstacles = verification.recomputable(out, settings.sources())
    for reason, count in obstacles.items():
        click.echo(line := f"Not checked: {count} runs, because {reason}.")
        if everything:
            problems.append(line)
    if not everything:
        sample_seed = random.randrange(10**6) if sample_seed is None else sample_seed
        click.echo(
            f"Computing {min(sample, len(chosen))} of {len(chosen)} runs again (--seed {sample_seed}):"
        )
        chosen = random.Random(sample_seed).sample(chosen, min(sample, len(chosen)))
    tasks = [recorded.task for recorded in chosen]
    with (
        execution.open_pool(settings, (task.method for task in tasks)) as pool,
        console.progress() as on_progress,
    ):
        outcome = run_tasks(tasks, pool, on_progress=on_progress)
    problems += execution.failure_messages(outcome)
    for recorded in (recorded for recorded in chosen if recorded.task in outcome.runs):
        finding = verification.compare_run(out, recorded, outcome.runs[recorded.task])
        click.echo(f"  {recorded.task}: {finding.text}")
        if not finding.passed:
            problems.append(f"{recorded.task}: {finding.text}")
    execution.fail_on(problems)
    click.echo("All that was checked agrees.")


def _report(subject: str, problems: list[str]) -> list[str]:
    click.echo("\n  ".join([f"{subject}: {'DIFFERENT' if problems else 'the same'}.", *problems]))
    return problems


def _table_differences(out: Path) -> Iterator[str]:
    """The first line that differs in each table, and in the report if there is one."""
    from ..experiments import results
    from . import outputs

    runs = results.read_protocol_runs(out)
    texts = outputs.table_texts(runs) if len(runs) else {}
    if texts and (out / "report.html").exists():
        texts["report.html"] = outputs.report_texts(out, runs)["report.html"]
    for name, text in texts.items():
        if not (out / name).exists():
            yield f"{name} is missing"
            continue
        lines = zip_longest(_lines((out / name).read_text("utf-8", "replace")), _lines(text), fillvalue="")
        for number, (found, expected) in enumerate(lines, 1):
            if found != expected:
                yield f"{name}, line {number} is {found!r}, but the runs give {expected!r}"
                break


def _lines(text: str) -> list[str]:
    """Without the figures, whose bytes depend on matplotlib's version."""
    return re.sub(r"base64,[\w+/=]+", "", text).splitlines()

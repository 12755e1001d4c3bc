"""Writing what is derived from the runs, and making sure beforehand that writing will work."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import pandas as pd

from ..datasets import csv_text
from ..experiments import provenance, results
from ..reporting.tables import all_tables

_DIGITS = "%.6g"  # few enough that SciPy's last bits never show


def check_writable(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        reason = "a file of that name is in the way" if isinstance(error, FileExistsError) else error.strerror
        raise click.ClickException(f"Cannot write to {folder}: {reason}.") from error


def check_results_folder(out: Path) -> None:
    check_writable(out)
    for name in ("runs", "fronts", "tables", ".store"):
        if (out / name).exists():
            check_writable(out / name)


def check_output(output: Path, *inputs: Path) -> None:
    if output.exists() and any(output.samefile(path) for path in inputs):
        raise click.UsageError(f"--output would overwrite the input {output}.")
    check_writable(output.parent)


@contextmanager
def holding_runs(out: Path) -> Iterator[pd.DataFrame]:
    """The runs that the papers' tables are made of, which no other command changes meanwhile."""
    if results.runs_files(out):  # asked first, so that a mistyped --out makes no folder
        with results.locked(out):
            if len(runs := results.read_protocol_runs(out)):
                yield runs
                return
    raise click.ClickException(
        f"{out} holds no runs under a paper's protocol. Try `repro epunn --dataset balance`."
    )


def table_texts(runs: pd.DataFrame) -> dict[str, str]:
    """By their paths under --out."""
    return {f"tables/{name}.csv": csv_text(table, _DIGITS) for name, table in all_tables(runs).items()}


def write_tables(out: Path, runs: pd.DataFrame) -> None:
    for name, text in table_texts(runs).items():
        results.write_if_changed(out / name, text)


def report_texts(out: Path, runs: pd.DataFrame) -> dict[str, str]:
    from ..reporting.report import report_files  # matplotlib is slow to import

    return report_files(runs, results.read_fronts(out, runs), provenance.read_provenance(out))


def write_report(out: Path, runs: pd.DataFrame) -> None:
    for name, text in report_texts(out, runs).items():
        results.write_if_changed(out / name, text)

"""How time and memory grow with rows, and how time falls with cores."""

import multiprocessing
import resource
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
from timing import report, seconds

from repro.algorithms import EPUNNClassifier

GENERATIONS = 30


def _fit(rows: int) -> tuple[float, float]:
    """Seconds a generation, and the process's peak memory in MB."""
    inputs = np.random.RandomState(0).uniform(1, 2, (rows, 20))
    labels = inputs[:, 0] * inputs[:, 1] > inputs[:, 2] * inputs[:, 3]
    start, whole = (EPUNNClassifier(max_generations=count, random_state=0) for count in (0, GENERATIONS))
    whole.fit(inputs[:50], labels[:50])  # loads the kernels
    taken = seconds(partial(whole.fit, inputs, labels)) - seconds(partial(start.fit, inputs, labels))
    return taken / whole.generations_, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def rows() -> None:
    for count in (1_000, 10_000, 100_000):
        with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as new_process:
            each, peak = new_process.submit(_fit, count).result()
        print(
            f"{count:>7,} rows × 20 inputs: {1e3 * each:6.1f} ms a generation "
            f"({1e6 * each / count:.2f} µs a row), {peak:.0f} MB"
        )


def _command(*arguments: str) -> float:
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "repro.cli", "epunn", *arguments, "--out", out]
        return seconds(partial(subprocess.run, command, check=True, capture_output=True))


def cores() -> None:
    _command(
        "--dataset", "balance", "--repeats", "1", "--folds", "2", "--preset", "paper", "--preset", "best"
    )
    one, two = (_command("--dataset", "all", "--jobs", jobs) for jobs in "12")
    report("repro epunn --dataset all, two cores over one", one / two, 1.8, f"{one:.0f} s and {two:.0f} s")
    best = _command("--dataset", "all", "--jobs", "2", "--preset", "best")
    print(f"The preset best takes {best / two:.1f} times the time of paper (limit 10).")

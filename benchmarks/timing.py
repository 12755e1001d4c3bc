"""Ratios of times that were measured side by side."""

import statistics
import time
from collections.abc import Callable


def seconds(work: Callable[[], object], calls: int = 1) -> float:
    start = time.perf_counter()
    for _ in range(calls):
        work()
    return (time.perf_counter() - start) / calls


def speed_up(
    ours: Callable[[], object],
    theirs: Callable[[], object],
    rounds: int = 15,
    calls: tuple[int, int] = (1, 1),
) -> float:
    """The median of interleaved ratios, so that a drifting clock or a busy neighbour slows both alike."""
    ours(), theirs()
    return statistics.median(seconds(theirs, calls[1]) / seconds(ours, calls[0]) for _ in range(rounds))


def report(what: str, ratio: float, target: float | None = None, detail: str = "") -> None:
    verdict = "" if target is None else f"target {target:g}×: {'met' if ratio >= target else 'MISSED'}"
    print(f"{what:<66}{ratio:6.2f}×  {verdict:<20}{detail}", flush=True)

"""Results go to stdout; notices and progress go to stderr."""

import io
import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..reporting.display import Display

notices = logging.getLogger("repro")

_LINE_PERIOD = 30  # seconds between lines of progress, where there is no terminal to draw a bar on
_UNLIMITED_WIDTH = 10_000


class _ToStderr(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # sys.stderr is looked up each time, since a progress bar redirects it.
        print(record.getMessage(), file=sys.stderr)


def start() -> None:
    notices.handlers, notices.propagate = [_ToStderr()], False
    notices.setLevel(logging.INFO)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


@contextmanager
def progress() -> Iterator[Callable[[int, int], None]]:
    """A callback for (done, total) that shows how much is left."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    if not sys.stderr.isatty():
        yield _progress_lines()
        return
    columns = ("Runs", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), "left")
    with Progress(*columns, console=Console(stderr=True), transient=True, speed_estimate_period=600) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _progress_lines() -> Callable[[int, int], None]:
    started = printed = time.monotonic()

    def report(done: int, total: int) -> None:
        nonlocal printed
        now = time.monotonic()
        if done == 0:
            notices.info("Computing %d runs.", total)
        elif now - printed > _LINE_PERIOD:
            printed, left = now, timedelta(seconds=round((now - started) / done * (total - done)))
            notices.info("%d of %d runs done, about %s left.", done, total, left)

    return report


def show(*displays: "Display") -> None:
    from rich.console import Console

    from ..reporting.terminal import print_display

    console = Console(width=None if sys.stdout.isatty() else _UNLIMITED_WIDTH, highlight=False)
    for shown in displays:
        if shown.rows:
            print_display(shown, console)

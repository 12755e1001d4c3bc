"""What runs in a worker process."""

import importlib
import logging
import os
import signal
import sys
import threading
import time
from functools import cache

from threadpoolctl import ThreadpoolController

from .fingerprint import fingerprint
from .methods import METHODS
from .tasks import Run, Task


def execute(task: Task, expected_fingerprint: str) -> Run:
    if fingerprint(task.method) != expected_fingerprint:
        raise RuntimeError("the worker has another version of this method's code or libraries")
    adapter = importlib.import_module(f"{__package__}.methods.{METHODS[task.method].adapter}")
    with _thread_pools(adapter.__name__).limit(limits=1):  # threads would sum in another order
        return adapter.run(task)


@cache  # the search takes milliseconds, and only an adapter's import can add to what it finds
def _thread_pools(adapter: str) -> ThreadpoolController:
    return ThreadpoolController()


def start_local_worker(command_pid: int) -> None:
    """Leave Ctrl-C to the command, pass notices on, and never outlive the command."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    over_progress_bar = "\r\x1b[K" if sys.stderr.isatty() else ""
    logging.basicConfig(format=f"{over_progress_bar}%(message)s")
    logging.getLogger("repro").setLevel(logging.INFO)

    def watch() -> None:
        while os.getppid() == command_pid:  # kernels release the GIL, so this runs beside them
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()

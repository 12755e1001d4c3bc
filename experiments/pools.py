"""Where tasks run: in processes here, or on a dask.distributed cluster.

Even a single job gets a worker, since a process inside a compiled kernel cannot answer Ctrl-C.
"""

import logging
import os
import signal
import warnings
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from multiprocessing import resource_tracker
from typing import Any, Protocol

from joblib import cpu_count
from joblib.externals.loky import ProcessPoolExecutor

from .fingerprint import fingerprint
from .worker import start_local_worker

_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
_CONNECT_DEADLINE = 10  # seconds

_log = logging.getLogger(__name__)


class ClusterError(Exception):
    """A cluster that cannot be used. The message is written for the user."""


class Pool(Protocol):
    """Starts its workers at the first `submit`, and again at the first after `close`."""

    window: int  # how many tasks to keep submitted

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]: ...

    def close(self) -> None: ...


class LocalPool:
    def __init__(self, jobs: int | None = None) -> None:
        self._jobs = jobs or cpu_count()
        self._executor: Any = None
        self.window = 2 * self._jobs

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        if self._executor is None:
            # loky replaces a worker whose memory has grown, as compiling makes it, and warns needlessly.
            warnings.filterwarnings("ignore", "A worker stopped while some jobs")
            resource_tracker.ensure_running()  # starting it later would lift the block below
            self._executor = ProcessPoolExecutor(
                self._jobs, initializer=start_local_worker, initargs=(os.getpid(),), env=_ONE_THREAD
            )
        # Workers inherit the block, so an early Ctrl-C cannot reach them before they ignore it.
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return self._executor.submit(function, *arguments)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked)

    def close(self) -> None:
        if self._executor is not None:
            self._executor.shutdown(kill_workers=True)
            self._executor = None


class ClusterPool:
    """Each task carries its data, so workers need neither the files nor a shared disk."""

    window = 1024

    def __init__(self, address: str, methods: Iterable[str]) -> None:
        self._address, self._methods = address, sorted(methods)
        self._client: Any = None

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        if self._client is None:
            self._connect()
            self._check_workers()
        return self._client.get_executor(pure=False).submit(function, *arguments)

    def close(self) -> None:
        if self._client is not None:
            self._client.close()
            self._client = None

    def _connect(self) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise ClusterError("--scheduler needs the extra `cluster`: pip install '.[cluster]'") from error
        try:
            self._client = Client(self._address, timeout=_CONNECT_DEADLINE, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise ClusterError(f"Cannot reach a dask scheduler at {self._address}.") from error
        if not self._client.nthreads():
            _log.info("Waiting for a worker to join %s.", self._address)
            self._client.wait_for_workers(1)

    def _check_workers(self) -> None:
        """Refuse early. A worker that joins later is checked with each task."""
        methods = self._methods
        answers = self._client.run(lambda: [fingerprint(name) for name in methods], on_error="return")
        expected = [fingerprint(name) for name in methods]
        if strangers := sorted(worker for worker, answer in answers.items() if answer != expected):
            raise ClusterError(
                f"The workers at {', '.join(strangers)} have another version of nn-repro or of its numerical "
                "libraries (or of Weka), or none. Install the same versions there."
            )

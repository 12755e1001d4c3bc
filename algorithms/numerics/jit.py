"""How kernels are compiled, and where the machine code is kept.

No decorator here turns on `fastmath`: it would let LLVM reorder sums differently on each CPU.
"""

import hashlib
import inspect
import logging
import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numba
import platformdirs
from filelock import FileLock
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}

_log = logging.getLogger(__name__)


def kernel(function: Function) -> Function:
    """Compile a function that kernels call."""
    return numba.njit(**OPTIONS)(function)


def hot(function: Function) -> Function:
    """Compile a kernel that cannot allocate, which spares it all reference counting."""
    return numba.njit(**OPTIONS, _nrt=False)(function)


def inline(function: Function) -> Function:
    """Compile a `hot` kernel into its callers, so that its vectors stay in registers."""
    return numba.njit(**OPTIONS, _nrt=False, forceinline=True)(function)


def entry(function: Function) -> Function:
    """Compile a kernel that Python calls, once per machine, together with everything that it calls."""
    dispatcher = numba.njit(**OPTIONS, nogil=True)(function)
    if folder := _cache_folder(Path(inspect.getfile(function))):
        usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            dispatcher.enable_caching()
        finally:
            numba.config.CACHE_DIR = usual
        dispatcher.compile = _one_process_at_a_time(dispatcher.compile, folder, function.__name__)
    return dispatcher


@cache
def _cache_folder(source: Path) -> Path | None:
    """A folder named after all the sources that a kernel may call, or None where none can be written.

    numba checks only a kernel's own file, and would keep stale code after an edit to a callee elsewhere.
    """
    algorithms = Path(__file__).parents[1]
    family = source.relative_to(algorithms).parts[0]
    files = sorted({path for name in ("numerics", family) for path in (algorithms / name).rglob("*.py")})
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:16]
    root = Path(os.environ.get("REPRO_CACHE_DIR") or platformdirs.user_cache_dir("nn-repro"))
    folder = root / "kernels" / f"{family}-{digest}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        _say(
            logging.WARNING, f"Cannot write to {root}, so kernels compile on every run. Set REPRO_CACHE_DIR."
        )
        return None
    return folder


def _one_process_at_a_time(compile_: Callable[[Any], Any], folder: Path, name: str) -> Callable[[Any], Any]:
    """Let one process compile while the others wait for its result."""

    def compile_or_load(signature: Any) -> Any:
        with FileLock(folder / f"{name}.lock"), event.install_listener("numba:compile", _Notice(name)):
            return compile_(signature)

    return compile_or_load


@cache  # once in a process is enough
def _say(level: int, message: str) -> None:
    _log.log(level, message)


class _Notice(event.Listener):
    """Logs that a kernel is being compiled. A cache hit raises no event."""

    def __init__(self, name: str) -> None:
        self.name = name

    def on_start(self, started: Any) -> None:
        if started.data["dispatcher"].__name__ == self.name:
            _say(logging.INFO, "Compiling kernels: that takes some seconds, once on a machine.")

    def on_end(self, ended: Any) -> None:
        pass

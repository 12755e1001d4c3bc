"""Finished runs, one small file each, so that no work is done twice."""

import hashlib
import json
import logging
from dataclasses import asdict
from pathlib import Path

from ..datasets import write_atomically
from .fingerprint import run_key
from .tasks import Run, Task

FORMAT = 1

_log = logging.getLogger(__name__)


def _checksum(key: str, run: Run) -> str:
    return hashlib.sha256(json.dumps([key, run.scores, run.front]).encode()).hexdigest()


class Store:
    def __init__(self, folder: Path, fresh: bool = False) -> None:
        """A `fresh` store still keeps runs, but hands out none."""
        self._folder, self._fresh = folder, fresh

    def _path(self, key: str) -> Path:
        return self._folder / key[:2] / f"{key}.json"

    def get(self, task: Task) -> Run | None:
        key = run_key(task)
        if self._fresh or not self._path(key).exists():
            return None
        try:
            record = json.loads(self._path(key).read_bytes())
            run = Run(**record["run"])
            if record["format"] == FORMAT and record["sha256"] == _checksum(key, run):
                return run
        except (ValueError, KeyError, TypeError):
            pass
        _log.warning("The stored run of %s is damaged; computing it again.", task)
        return None

    def put(self, task: Task, run: Run) -> None:
        key = run_key(task)
        record = {"format": FORMAT, "sha256": _checksum(key, run), "run": asdict(run)}
        write_atomically(self._path(key), json.dumps(record))

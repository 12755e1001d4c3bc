"""A downloaded table, and the cache that keeps it."""

import hashlib
import json
import logging
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path

import platformdirs

from .files import write_atomically

FORMAT = 1

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Download:
    source: str
    arff: str
    target: str | None = None  # OpenML's default
    hidden: list[str] = field(default_factory=list)  # columns that OpenML marks as no inputs


def _path(key: str) -> Path:
    root = os.environ.get("REPRO_CACHE_DIR") or platformdirs.user_cache_dir("nn-repro")
    return Path(root) / "datasets" / f"{key}.json"


def _checksum(download: Download) -> str:
    return hashlib.sha256(json.dumps(asdict(download)).encode()).hexdigest()


def cached(key: str) -> Download | None:
    """What the cache holds under `key`. A damaged entry is evicted."""
    try:
        record = json.loads(_path(key).read_bytes())
        download = Download(**record["download"])
        if record["format"] == FORMAT and record["sha256"] == _checksum(download):
            return download
    except OSError:
        return None
    except (ValueError, KeyError, TypeError):
        pass
    _log.warning("The cached copy of %s was damaged, and has been removed.", key)
    _path(key).unlink(missing_ok=True)
    return None


def keep(key: str, download: Download) -> None:
    record = {"format": FORMAT, "sha256": _checksum(download), "download": asdict(download)}
    try:
        write_atomically(_path(key), json.dumps(record))
    except OSError as error:
        _log.warning("Could not cache %s: %s.", key, error.strerror)

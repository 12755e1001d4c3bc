"""provenance.json: what computed each file in runs/ and fronts/, and that file's checksum."""

import hashlib
import json
import platform
import subprocess
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from ..datasets import CATALOGUE, DataError, Dataset, write_atomically
from .fingerprint import ROOT, code_digest, library_versions
from .methods import METHODS
from .plan import Experiment

FORMAT = 1


def checksum(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def read_provenance(out: Path) -> list[dict[str, Any]]:
    """The computations whose files are still in use, oldest first."""
    path = out / "provenance.json"
    if not path.exists():
        return []
    try:
        document = json.loads(path.read_bytes())
        if document["format"] > FORMAT:
            raise DataError(f"{path} has a newer format than this release reads. Upgrade nn-repro.")
        return [computation for computation in document["computations"] if computation["files"]]
    except (ValueError, KeyError, TypeError) as error:
        raise DataError(f"{path} is damaged. Restore it, or delete it and run the commands again.") from error


class Origin(NamedTuple):
    checksum: str
    code: dict[str, str]  # by method


def origins(out: Path) -> dict[str, Origin]:
    """What the provenance says of each file, by its path under `out`."""
    return {
        name: Origin(digest, computation["code"])
        for computation in read_provenance(out)
        for name, digest in computation["files"].items()
    }


def is_this_code(origin: Origin, method: str) -> bool:
    return method in METHODS and origin.code.get(method) == code_digest(method)


def from_other_code(out: Path, runs: pd.DataFrame) -> list[str]:
    """The files among these runs' that another version of their method's code computed."""
    known = origins(out)
    methods = {f"runs/{name}": method for name, method in zip(runs["file"], runs["method"], strict=True)}
    return [name for name in methods if name in known and not is_this_code(known[name], methods[name])]


def record(out: Path, files: dict[str, Experiment], command: str) -> None:
    """Credit these files (by their paths under `out`) to this command."""
    earlier = [
        computation | {"files": kept}
        for computation in read_provenance(out)
        if (kept := {name: digest for name, digest in computation["files"].items() if name not in files})
    ]
    versions = {"nn-repro": metadata.version("nn-repro"), "python": platform.python_version()}
    methods = sorted({experiment.method for experiment in files.values()})
    for method in methods:
        versions |= library_versions(method)
    datasets = {e.dataset.catalogue_name or e.dataset.name: _describe(e.dataset) for e in files.values()}
    computation = {
        "command": command,
        "date": datetime.now(UTC).date().isoformat(),
        "commit": _commit(),
        "cpu": cpu_name(),
        "versions": versions,
        "code": {method: code_digest(method) for method in methods},
        "datasets": datasets,
        "files": {name: checksum(out / name) for name in sorted(files)},
    }
    document = {"format": FORMAT, "computations": [*earlier, computation]}
    write_atomically(out / "provenance.json", json.dumps(document, indent=1) + "\n")


def _describe(dataset: Dataset) -> dict[str, Any]:
    rows, inputs = dataset.table.shape
    description = {"source": dataset.source, "rows": rows, "inputs": inputs, "classes": dataset.class_counts}
    if dataset.catalogue_name:
        description["edition"] = edition(dataset)
    return description | {"digest": dataset.digest}


def edition(dataset: Dataset) -> str:
    return "reference" if dataset.digest == CATALOGUE[str(dataset.catalogue_name)].digest else "other values"


def cpu_name() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return f"{names[0]} ({platform.machine()})" if names else platform.machine()


def _commit() -> str | None:
    """The commit of the checkout that runs, or of the repository that pip installed from."""
    if not (ROOT / ".git").exists():
        origin = json.loads(metadata.distribution("nn-repro").read_text("direct_url.json") or "{}")
        return origin.get("vcs_info", {}).get("commit_id")

    def git(*arguments: str) -> str:
        return subprocess.run(
            ["git", *arguments], cwd=ROOT, capture_output=True, text=True, check=True
        ).stdout.strip()

    try:
        edited = git("status", "--porcelain", "--", "algorithms", "cli", "datasets", "experiments", "models")
        return git("rev-parse", "HEAD") + (" with uncommitted changes" if edited else "")
    except (OSError, subprocess.CalledProcessError):
        return None

"""What a run depends on besides its task: the method's code, and the libraries under it."""

import ast
import hashlib
import json
from functools import cache
from importlib import metadata
from pathlib import Path

from .methods import METHODS
from .tasks import Task
from .weka_installation import weka_jar

ROOT = Path(__file__).parents[1]

_SHARED_SOURCES = ("experiments/tasks.py", "experiments/methods/common.py", "models/encoding.py")
_SHARED_LIBRARIES = ("numpy", "pandas", "scikit-learn", "scipy")


@cache
def _code(path: Path) -> str:
    """A file without its comments, docstrings and layout, none of which can change a result."""
    text = path.read_text("utf-8")
    if path.suffix != ".py":
        return text

    def outline(node: object) -> object:
        # Not ast.dump, whose output changes between Python versions: workers may run another one.
        if isinstance(node, ast.AST):
            return [
                type(node).__name__,
                *(outline(part) for _, part in ast.iter_fields(node) if part not in (None, [])),
            ]
        if isinstance(node, list):
            return [
                outline(item)
                for item in node
                if not (isinstance(item, ast.Expr) and isinstance(item.value, ast.Constant))
            ]
        return repr(node)

    return json.dumps(outline(ast.parse(text)))


def library_versions(method: str) -> dict[str, str]:
    versions = {name: _version(name) for name in (*_SHARED_LIBRARIES, *METHODS[method].libraries)}
    if METHODS[method].adapter == "weka":
        jar = weka_jar()
        versions["weka"] = f"{jar.resolve().name} {_file_digest(jar)}" if jar else "absent"
    return versions


_version = cache(metadata.version)


@cache
def _file_digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:12]


@cache
def fingerprint(method: str) -> str:
    patterns = (
        *_SHARED_SOURCES,
        f"experiments/methods/{METHODS[method].adapter}.py",
        *METHODS[method].sources,
    )
    code = [_code(path) for pattern in patterns for path in sorted(ROOT.glob(pattern))]
    return hashlib.sha256(json.dumps([code, library_versions(method)]).encode()).hexdigest()


def run_key(task: Task) -> str:
    """Equal keys mean equal runs."""
    data = [task.dataset.digest, task.dataset.catalogue_name]
    place = [task.seed, task.folds, task.repeat, task.fold]
    parts = [data, place, task.method, task.parameters, fingerprint(task.method)]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()

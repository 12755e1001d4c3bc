"""What a run depends on besides its task: the method's code, and the libraries under it."""

import ast
import hashlib
import json
from functools import cache
from importlib import metadata
from pathlib import Path

from .methods import METHODS
from .tasks import Task
from .weka_installation import weka_versions

ROOT = Path(__file__).parents[1]

_SHARED_SOURCES = (
    "datasets/dataset.py",
    "experiments/tasks.py",
    "experiments/methods/common.py",
    "models/encoding.py",
)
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
            parts = {name: outline(part) for name, part in ast.iter_fields(node) if part not in (None, [])}
            return [type(node).__name__, parts]
        if isinstance(node, list):
            return [
                outline(item)
                for item in node
                if not (isinstance(item, ast.Expr) and isinstance(item.value, ast.Constant))
            ]
        return repr(node)

    return json.dumps(outline(ast.parse(text)))


def library_versions(method: str) -> dict[str, str]:
    versions = {name: metadata.version(name) for name in (*_SHARED_LIBRARIES, *METHODS[method].libraries)}
    if METHODS[method].adapter == "weka":
        versions |= weka_versions()
    return versions


@cache
def code_digest(method: str) -> str:
    adapter = f"experiments/methods/{METHODS[method].adapter}.py"
    patterns = (*_SHARED_SOURCES, adapter, *METHODS[method].sources)
    code = [_code(path) for pattern in patterns for path in sorted(ROOT.glob(pattern))]
    return hashlib.sha256(json.dumps(code).encode()).hexdigest()[:16]


@cache
def fingerprint(method: str) -> str:
    return json.dumps([code_digest(method), library_versions(method)])


def run_key(task: Task) -> str:
    """Equal keys mean equal runs."""
    data = [task.dataset.digest, task.dataset.catalogue_name]
    place = [task.seed, task.folds, task.repeat, task.fold]
    parts = [data, place, task.method, task.parameters, fingerprint(task.method)]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()

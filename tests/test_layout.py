import ast
import doctest
import importlib
import subprocess
import sys
import tomllib

import pytest

from support.commands import PACKAGES, ROOT

MAY_IMPORT = {
    "algorithms": set(),
    "datasets": set(),
    "models": {"algorithms", "datasets"},
    "experiments": {"algorithms", "datasets", "models"},
    "reporting": set(),
    "cli": set(PACKAGES),
}


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom) and node.level:
            yield (*path.relative_to(ROOT).parts[: -node.level], *(node.module or "").split("."))[0]
        elif isinstance(node, ast.ImportFrom | ast.Import):
            assert "repro" not in ast.unparse(node).replace(".", " ").split(), (
                f"{path}: import our code relatively"
            )


@pytest.mark.parametrize("package", PACKAGES)
def test_imports_run_one_way(package):
    imported = {name for path in (ROOT / package).rglob("*.py") for name in imported_packages(path)}
    assert package in imported
    assert imported - {package} <= MAY_IMPORT[package]


def test_every_package_is_installed():
    found = {
        ".".join(path.parent.relative_to(ROOT).parts)
        for p in PACKAGES
        for path in (ROOT / p).rglob("__init__.py")
    }
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    assert {f"repro.{name}" for name in found} == set(listed)


@pytest.mark.parametrize("command", [[], ["epunn"], ["fit"]])
def test_help_imports_nothing_heavy(command):
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "repro.cli", *command, "--help"],
        capture_output=True,
        text=True,
    )
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"numba", "numpy", "pandas", "sklearn"}


@pytest.mark.parametrize(
    "name", ["algorithms.epunn.estimator", "algorithms.pareto.estimators", "reporting.statistics"]
)
def test_docstring_examples(name):
    failed, attempted = doctest.testmod(importlib.import_module(f"repro.{name}"))
    assert attempted and not failed

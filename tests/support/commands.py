"""Running `repro`, in this process or as a real one."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil
from click.testing import CliRunner

from repro.cli import main

ROOT = Path(__file__).parents[2]
PACKAGES = ("algorithms", "cli", "datasets", "experiments", "models", "reporting")
REPRO = [sys.executable, "-m", "repro.cli"]


def repro(*arguments, status=0, env=None):
    result = CliRunner().invoke(main, list(map(str, arguments)), env=env, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def start(*arguments, env=None, **options):
    """A real process, in a group of its own as a shell would start it."""
    return subprocess.Popen(
        [*REPRO, *map(str, arguments)],
        env=os.environ | (env or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        **options,
    )


def finish(process, status=0):
    stdout, stderr = process.communicate(timeout=900)
    assert process.returncode == status, stderr
    return stdout, stderr


def wait_until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


def stored_runs(out):
    return sorted(out.glob(".store/*/*.json"))


def workers(process):
    return [
        child
        for child in psutil.Process(process.pid).children()
        if "LokyProcess" in " ".join(child.cmdline())
    ]


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def result_bytes(out):
    files = [path for folder in ("runs", "fronts", "tables") for path in out.glob(f"{folder}/*")]
    assert files
    return {path.relative_to(out).as_posix(): path.read_bytes() for path in files}


def copy_of_the_code(folder):
    """The package under `folder`, to edit. With the returned environment, a process imports it instead."""
    for package in PACKAGES:
        shutil.copytree(
            ROOT / package, folder / "repro" / package, ignore=shutil.ignore_patterns("__pycache__")
        )
    (folder / "repro" / "__init__.py").touch()
    return {"PYTHONPATH": str(folder)}


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))

import os
import random
import shutil
import signal
import subprocess
import time

import numpy as np
import pandas as pd
import psutil
import pytest

from support.commands import finish, is_gone, repro, result_bytes, start, stored_runs, wait_until, workers

pytestmark = pytest.mark.release
COMMAND = [
    "pareto",
    *(f"--dataset={name}" for name in ("f1", "f2", "f3", "f4", "f5", "circles2", "two-moons", "gaussian4")),
]


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    out = tmp_path_factory.mktemp("undisturbed")
    repro(*COMMAND, "--out", out)
    return result_bytes(out)


def test_twenty_kills_at_random_moments_lose_nothing(tmp_path, undisturbed):
    chance = random.Random(0)
    for kill in range(20):
        before = {path: path.read_bytes() for path in stored_runs(tmp_path)}
        process = start(*COMMAND, "--out", tmp_path)
        if kill % 5:  # timed by progress, so that on any machine most kills fall amid the work
            wait_until(lambda before=before: len(stored_runs(tmp_path)) > len(before))
        time.sleep(chance.uniform(0, 0.3 if kill % 5 else 2))
        children = psutil.Process(process.pid).children(recursive=True)
        if kill % 3 == 0 and (victims := workers(process)):
            victims[0].kill()
            time.sleep(chance.uniform(0, 0.5))
        os.killpg(process.pid, signal.SIGKILL) if kill % 2 else process.kill()
        wait_until(lambda children=children: all(map(is_gone, children)), seconds=10)
        assert "damaged" not in finish(process, status=-9)[1]
        assert all(path.read_bytes() == content for path, content in before.items())
    kept = len(stored_runs(tmp_path))
    assert f"{kept} taken from the store" in repro(*COMMAND, "--out", tmp_path).stderr
    assert result_bytes(tmp_path) == undisturbed
    repro("verify", "--sample", 0, "--out", tmp_path)


@pytest.mark.parametrize("delay", [0.4, 0.9, 1.4, 2.0, 3.0, 8.0])
@pytest.mark.parametrize("stop", ["ctrl-c", "kill -9"])
def test_everything_ends_within_two_seconds_even_inside_a_long_kernel(stop, delay, tmp_path):
    table = pd.DataFrame(np.random.RandomState(0).rand(5000, 6)).rename(columns="x{}".format)
    table.to_csv(tmp_path / "data.csv", index=False)
    arguments = ["--dataset", tmp_path / "data.csv", "--target", "x0", "--budget", 10**7, "--jobs", 1]
    process = start("pareto", *arguments, "--out", tmp_path)
    time.sleep(delay)
    children = psutil.Process(process.pid).children(recursive=True)
    os.killpg(process.pid, signal.SIGINT) if stop == "ctrl-c" else process.kill()
    wait_until(lambda: process.poll() is not None and all(map(is_gone, children)), seconds=2)
    assert stop != "ctrl-c" or "Traceback" not in finish(process, status=1)[1]


def test_a_disk_that_really_fills(tmp_path, undisturbed):
    mount = ["mount", "-t", "tmpfs", "-o", "size=400k", "tmpfs", tmp_path]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs the right to mount a small tmpfs")
    try:
        _, stderr = finish(start(*COMMAND, "--out", tmp_path), status=1)
        assert "No space left on device" in stderr and "Traceback" not in stderr
        kept = len(stored_runs(tmp_path))
        subprocess.run(["mount", "-o", "remount,size=50m", tmp_path], check=True)
        assert kept and f"{kept} taken from the store" in repro(*COMMAND, "--out", tmp_path).stderr
        assert result_bytes(tmp_path) == undisturbed
    finally:
        subprocess.run(["umount", tmp_path], check=True)

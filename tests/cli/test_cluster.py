"""A real dask scheduler and real worker processes, on loopback."""

import json
import os
import socket
import subprocess
import sys

import pytest

from repro.experiments import pools
from support.commands import (
    copy_of_the_code,
    edit,
    finish,
    repro,
    result_bytes,
    start,
    stored_runs,
    wait_until,
    workers,
)

distributed = pytest.importorskip("distributed")
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, and a function that adds workers. They run in a folder of their own."""
    processes, home = [], tmp_path / "cluster"
    home.mkdir()

    def launch(role, *arguments, env=None):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *arguments, *LOOPBACK]
        processes.append(
            subprocess.Popen(command, cwd=home, env=os.environ | (env or {}), stderr=subprocess.DEVNULL)
        )
        return processes[-1]

    def add_workers(count, env=None):
        added = [launch("worker", address, "--nthreads", "1", "--no-nanny", env=env) for _ in range(count)]
        with distributed.Client(address) as client:
            client.wait_for_workers(count, timeout=120)
        return added

    try:
        launch("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        wait_until(
            lambda: (home / "scheduler.json").exists() and (home / "scheduler.json").read_text().endswith("}")
        )
        address = json.loads((home / "scheduler.json").read_text())["address"]
        yield address, add_workers
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_writes_the_local_bytes_without_the_data_file_and_despite_a_killed_worker(
    cluster, tmp_path
):
    address, add_workers = cluster
    (data := tmp_path / "data.csv").write_text("x,y\n" + "".join(f"{i / 7},{i % 9 > 4}\n" for i in range(60)))
    command = [
        "compare",
        "--dataset",
        data,
        "--target",
        "y",
        "--method",
        "spherical",
        "--method",
        "paper",
        "--repeats",
        2,
    ]
    repro(*command, "--out", tmp_path / "local")
    victim, _ = add_workers(2)
    process = start(*command, "--scheduler", address, "--out", tmp_path / "remote")
    next(line for line in process.stderr if "Computing" in line)
    data.unlink()
    wait_until(lambda: stored_runs(tmp_path / "remote"))
    assert not workers(process)  # so the run came from the cluster
    victim.kill()
    assert len(stored_runs(tmp_path / "remote")) < 40
    finish(process)
    assert result_bytes(tmp_path / "remote") == result_bytes(tmp_path / "local")


def test_workers_with_other_code_are_refused(cluster, tmp_path):
    address, add_workers = cluster
    env = copy_of_the_code(tmp_path)
    edit(tmp_path / "repro/algorithms/epunn/settings.py", "PATIENCE = 20", "PATIENCE = 21")
    add_workers(1, env)
    stderr = repro(
        "epunn", "--dataset", "balance", "--scheduler", address, "--out", tmp_path, status=1
    ).stderr
    assert "The workers at tcp://127.0.0.1" in stderr and "another version" in stderr


def test_an_unreachable_scheduler(tmp_path, monkeypatch):
    monkeypatch.setattr(pools, "_CONNECT_DEADLINE", 0.5)
    with socket.create_server(("127.0.0.1", 0)) as closed:
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
    stderr = repro(
        "epunn", "--dataset", "balance", "--scheduler", address, "--out", tmp_path, status=1
    ).stderr
    assert f"Cannot reach a dask scheduler at {address}" in stderr

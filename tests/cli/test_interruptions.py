"""Real processes, stopped rudely. Each then resumes to the bytes of an undisturbed run."""

import os
import resource
import signal

import psutil
import pytest

from support.commands import finish, is_gone, repro, result_bytes, start, stored_runs, wait_until, workers

COMMAND = ["pareto", "--dataset", "two-moons", "--method", "spherical", "--method", "mobj", "--jobs", 2]


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    out = tmp_path_factory.mktemp("undisturbed")
    repro(*COMMAND, "--out", out)
    return result_bytes(out)


def under_way(out, *command):
    process = start(*(command or COMMAND), "--out", out)
    wait_until(lambda: stored_runs(out))
    return process


def resumes(out, undisturbed):
    kept = len(stored_runs(out))
    assert 0 < kept < 30
    assert f"{30 - kept} runs computed, {kept} taken" in repro(*COMMAND, "--out", out).stderr
    assert result_bytes(out) == undisturbed


@pytest.mark.parametrize("stop", ["ctrl-c", "kill -9"])
def test_a_stopped_command_leaves_no_worker_and_loses_no_run(stop, tmp_path, undisturbed):
    process = under_way(tmp_path)
    children = psutil.Process(process.pid).children(recursive=True)
    os.killpg(process.pid, signal.SIGINT) if stop == "ctrl-c" else process.kill()
    wait_until(lambda: all(map(is_gone, children)), seconds=20)
    _, stderr = finish(process, status=1 if stop == "ctrl-c" else -9)
    assert stop != "ctrl-c" or ("Interrupted" in stderr and "Traceback" not in stderr)
    resumes(tmp_path, undisturbed)


def test_a_killed_worker_is_replaced(tmp_path, undisturbed):
    process = under_way(tmp_path)
    workers(process)[0].kill()
    assert "A worker died" in finish(process)[1]
    assert result_bytes(tmp_path) == undisturbed


def test_java_does_not_outlive_the_command(weka, tmp_path):
    process = under_way(tmp_path, "baselines", "--dataset", "balance", "--method", "lmt", "--jobs", 1)
    children = psutil.Process(process.pid).children(recursive=True)
    assert "java" in [child.name() for child in children]
    process.kill()
    wait_until(lambda: all(map(is_gone, children)), seconds=20)
    finish(process, status=-9)


def test_a_write_that_runs_out_of_room(tmp_path, undisturbed):
    # A stored run fits under this limit, and a file of fronts does not.
    process = start(
        *COMMAND,
        "--out",
        tmp_path,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000)),
    )
    _, stderr = finish(process, status=1)
    assert "File too large" in stderr and "Traceback" not in stderr
    assert not list(tmp_path.glob("fronts/*"))
    assert "0 runs computed" in repro(*COMMAND, "--out", tmp_path).stderr
    assert result_bytes(tmp_path) == undisturbed


def test_two_commands_share_a_folder(tmp_path, undisturbed):
    for process in [start(*COMMAND, "--out", tmp_path), start(*COMMAND[:5], "--out", tmp_path)]:
        finish(process)
    assert result_bytes(tmp_path) == undisturbed
    repro("verify", "--sample", 0, "--out", tmp_path)


def test_a_command_waits_for_the_one_that_is_writing(tmp_path):
    from repro.experiments.results import locked

    with locked(tmp_path):
        process = start("pareto", "--dataset", "f1", "--method", "lbfgs", "--out", tmp_path)
        next(line for line in process.stderr if "runs computed" in line)
        with pytest.raises(psutil.TimeoutExpired):
            psutil.Process(process.pid).wait(1.5)
        assert not (tmp_path / "runs").exists()
    finish(process)

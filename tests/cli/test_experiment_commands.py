import json
import platform
import shlex
import shutil
import subprocess
from importlib import metadata

import pandas as pd
import pytest

from repro.datasets import CATALOGUE
from repro.experiments import fingerprint, runner
from repro.experiments.methods import METHODS
from repro.experiments.provenance import checksum
from support.commands import ROOT, edit, finish, repro, result_bytes, start, stored_runs

SWEEP = ["pareto", "--dataset", "f1", "--method", "lbfgs"]
SWEEP_FILE = "runs/pareto-f1-lbfgs.csv"


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    out = tmp_path_factory.mktemp("swept")
    return out, repro(*SWEEP, "--jobs", 2, "--out", out)


@pytest.fixture
def out(swept, tmp_path):
    return shutil.copytree(swept[0], tmp_path / "out")


def test_a_command_prints_its_rows_and_computes_the_committed_runs(swept):
    out, result = swept
    assert "spherical (published)" in result.stdout and "15 runs computed" in result.stderr
    for name in (SWEEP_FILE, "fronts/pareto-f1-lbfgs.csv"):
        assert (out / name).read_bytes() == (ROOT / "results" / name).read_bytes()
    (computation,) = json.loads((out / "provenance.json").read_text())["computations"]
    assert computation["datasets"]["f1"]["source"] == "its rule" and "numba" in computation["versions"]


def test_provenance_says_what_computed_the_runs(tmp_path):
    arguments = ["baselines", "--dataset=balance", "--method=svm", "--repeats=1", f"--out={tmp_path}"]
    finish(start(*arguments))
    (computation,) = json.loads((tmp_path / "provenance.json").read_text())["computations"]
    assert shlex.split(computation["command"]) == ["repro", *arguments]
    assert computation["versions"]["scikit-learn"] == metadata.version("scikit-learn")
    assert platform.machine() in computation["cpu"]
    if (fingerprint.ROOT / ".git").exists():
        head = subprocess.run(["git", "rev-parse", "HEAD"], cwd=ROOT, capture_output=True, text=True).stdout
        assert (computation["commit"] or "")[:40] == head.strip()
    assert computation["datasets"]["balance"] == {
        "source": "its rule",
        "rows": 625,
        "inputs": 4,
        "classes": {"B": 49, "L": 288, "R": 288},
        "edition": "reference",
        "digest": CATALOGUE["balance"].digest,
    }


def test_a_second_call_computes_and_rewrites_nothing(out):
    times = {path: path.stat().st_mtime_ns for path in [out / "provenance.json", *out.glob("*/*.csv")]}
    assert "0 runs computed, 15 taken" in repro(*SWEEP, "--out", out).stderr
    assert times == {path: path.stat().st_mtime_ns for path in times}


def test_one_job_writes_the_bytes_of_two(out, swept):
    assert "15 runs computed" in repro(*SWEEP, "--jobs", 1, "--fresh", "--out", out).stderr
    assert result_bytes(out) == result_bytes(swept[0])


def test_a_damaged_stored_run_is_computed_again_with_a_notice(out, swept):
    stored_runs(out)[0].write_text("{")
    stderr = repro(*SWEEP, "--out", out).stderr
    assert "is damaged" in stderr and "1 runs computed" in stderr
    assert result_bytes(out) == result_bytes(swept[0])


def test_other_settings_and_seeds_stay_out_of_the_tables(out, swept):
    for other in (["--repeats", 1], ["--seed", 1]):
        assert "Kept out of the papers' tables" in repro(*SWEEP, *other, "--out", out).stderr
    assert result_bytes(swept[0]).items() < result_bytes(out).items()
    assert len(list(out.glob("runs/*"))) == 3


def test_a_failing_task_is_named_and_no_partial_file_is_written(out, swept, monkeypatch):
    def execute(task, fingerprint):
        from repro.experiments.worker import execute

        return 1 / 0 if (task.repeat, task.fold) == (1, 2) else execute(task, fingerprint)

    monkeypatch.setattr(runner, "execute", execute)
    stderr = repro(*SWEEP, "--dataset", "f2", "--fresh", "--out", out, status=1).stderr
    assert "Failed: lbfgs on f2, repeat 1, fold 2: ZeroDivisionError" in stderr
    assert "pareto-f1-lbfgs.csv was kept" in stderr and "pareto-f2-lbfgs.csv was not written" in stderr
    assert result_bytes(out) == result_bytes(swept[0]) and len(stored_runs(out)) == 15 + 14


def test_a_shortened_runs_file_is_never_averaged(out):
    (out / SWEEP_FILE).write_text("".join((out / SWEEP_FILE).read_text().splitlines(keepends=True)[:-1]))
    assert "pareto-f1-lbfgs.csv is damaged" in repro("tables", "--out", out, status=1).stderr


def test_all_finishes_what_it_can_and_keeps_the_rest(out, monkeypatch):
    for name in CATALOGUE.keys() - {"f1", "sonar"}:
        monkeypatch.delitem(CATALOGUE, name)
    for name in METHODS.keys() - {"lbfgs"}:
        monkeypatch.delitem(METHODS, name)
    kept = ["runs/pareto-sonar-lbfgs.csv", "fronts/pareto-sonar-lbfgs.csv"]
    for name in kept:
        shutil.copy(ROOT / "results" / name, out / name)
    (out / SWEEP_FILE).unlink()
    assert "serve the dataset sonar" in repro("all", "--offline", "--out", out, status=1).stderr
    assert all((out / name).exists() for name in [*kept, SWEEP_FILE, "report.html"])
    assert set(pd.read_csv(out / "tables/pareto_table1.csv")["dataset"]) == {"f1", "sonar"}


def test_baselines_go_on_without_weka(tmp_path):
    arguments = [
        "--dataset",
        "balance",
        "--method",
        "lmt",
        "--method",
        "c45",
        "--method",
        "logistic",
        "--repeats",
        1,
    ]
    result = repro("baselines", *arguments, "--out", tmp_path, env={"WEKA_JAR": str(tmp_path / "none.jar")})
    assert result.stderr.count("apt-get install weka") == 1
    assert [pd.read_csv(path)["method"][0] for path in tmp_path.glob("runs/*")] == ["logistic"]


def test_a_users_file_is_no_papers_dataset_and_its_name_stays_text(tmp_path):
    for name in ("heart.csv", "=[b]x.csv"):
        (tmp_path / name).write_text("x,y\n" + "".join(f"{i / 2},{i > 9}\n" for i in range(20)))
    files = [part for path in sorted(tmp_path.iterdir()) for part in ("--dataset", path)]
    stdout = repro(
        "epunn", *files, "--target", "y", "--repeats", 1, "--folds", 2, "--out", tmp_path / "out"
    ).stdout
    assert "=[b]x" in stdout and "(published)" not in stdout
    assert {pd.read_csv(path)["dataset"][0] for path in tmp_path.glob("out/runs/*")} == {"heart", "'=[b]x"}


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["epunn", "--dataset", "balanse"], 2, "Did you mean 'balance'?"),
        (["epunn", "--dataset", "balance", "--folds", 1], 2, "--folds"),
        (["epunn", "--dataset", "balance", "--preset", "fast"], 2, "--preset"),
        (["epunn", "--dataset", "balance", "--out", f"{__file__}/x"], 1, "Cannot write to"),
        (["epunn", "--dataset", "f1"], 1, "continuous target"),
        (["epunn", "--dataset", "heart", "--offline"], 1, "heart-statlog.arff"),
        (["epunn", "--dataset", __file__], 2, "--target"),
        (["compare", "--dataset", "f1", "--method", "svm"], 2, "two methods"),
        (
            ["compare", "--dataset", "f1", "--dataset", "balance", "--method", "svm", "--method", "mlp"],
            2,
            "apart",
        ),
        (["report"], 1, "holds no runs"),
        (["verify"], 1, "holds no runs"),
    ],
)
def test_bad_input_gets_one_message_before_any_training(arguments, status, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = repro(*arguments, status=status)
    assert message in result.stderr and result.stderr.count("Error:") == 1
    assert not result.stdout and not list(tmp_path.iterdir())


def test_verify_passes_an_honest_folder(out):
    assert repro("verify", "--sample", 2, "--out", out).stdout.count(": identical") == 2


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("tables/pareto_table1.csv", "pareto_table1.csv, line 4"),
        (SWEEP_FILE, "lbfgs.csv has changed"),
        ("fronts/pareto-f1-lbfgs.csv", "lbfgs.csv has changed"),
    ],
)
def test_verify_names_an_edited_file(out, name, place):
    edit(out / name, ",0.0", ",0.1") if "tables" not in name else edit(out / name, "ours,15,", "ours,15,1")
    assert place in repro("verify", "--sample", 0, "--out", out, status=1).stderr


def test_verify_recomputes_without_the_store_and_says_how_far_off_a_run_is(out):
    runs = pd.read_csv(out / SWEEP_FILE, dtype=str)
    runs.loc[7, "hypervolume"] = "99"
    runs.to_csv(out / SWEEP_FILE, index=False)
    result = repro("verify", "--all", "--out", out, status=1)
    assert result.stdout.count(": identical") == 14
    assert "repeat 1, fold 2: DIFFERS" in result.stderr and "hypervolume is 99.0 there" in result.stderr


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("*-heart-svm.csv", "the dataset heart is not available here"),
        ("*-balance-svm.csv", "the copy of balance here is another edition"),
        ("*-balance-c45.csv", "Weka is not installed"),
    ],
)
def test_verify_lists_what_it_cannot_check_and_all_fails_on_it(name, reason, tmp_path, monkeypatch):
    (path,) = ROOT.glob(f"results/runs/{name}")
    (tmp_path / "runs").mkdir()
    runs = pd.read_csv(path, dtype=str)
    if "edition" in reason:
        runs["data"] = "other"
    runs.to_csv(tmp_path / "runs" / path.name, index=False)
    checksums = {f"runs/{path.name}": checksum(tmp_path / "runs" / path.name)}
    record = {"format": 1, "computations": [{"files": checksums, "code": {}}]}
    (tmp_path / "provenance.json").write_text(json.dumps(record))
    repro("tables", "--out", tmp_path)
    monkeypatch.setenv("WEKA_JAR", str(tmp_path / "none.jar"))
    line, verify = f"Not checked: 100 runs, because {reason}.", ["verify", "--offline", "--out", tmp_path]
    assert line in repro(*verify).stdout
    assert line in repro(*verify, "--all", status=1).stderr


def test_verify_cannot_check_a_dataset_outside_the_catalogue(out, monkeypatch):
    monkeypatch.delitem(CATALOGUE, "f1")
    assert "Not checked: 15 runs" in repro("verify", "--out", out).stdout
    assert "Not checked: 15 runs" in repro("verify", "--all", "--out", out, status=1).stderr


def test_a_report_is_kept_current_and_verified(out):
    repro("report", "--out", out)
    repro("pareto", "--dataset", "f2", "--method", "lbfgs", "--out", out)
    assert "<td>f2</td>" in (out / "report.html").read_text()
    repro("verify", "--sample", 0, "--out", out)
    edit(out / "report.html", "<td>f2</td>", "<td>f3</td>")
    assert "report.html, line" in repro("verify", "--sample", 0, "--out", out, status=1).stderr


def test_runs_from_other_code_or_editions_are_pointed_out(out):
    edit(out / "provenance.json", '"lbfgs": "', '"lbfgs": "0')
    other = pd.read_csv(out / SWEEP_FILE).assign(method="spherical", data="other")
    other.to_csv(out / "runs/pareto-f1-spherical.csv", index=False)
    stderr = repro("tables", "--out", out).stderr
    assert f"Another version of the code computed '{SWEEP_FILE}'" in stderr
    assert "f1 are on different editions" in stderr
    assert "Another version" not in repro(*SWEEP, "--out", out).stderr


def test_a_baseline_has_a_tolerance_of_two_test_rows(tmp_path):
    repro(
        "baselines",
        "--dataset",
        "balance",
        "--method",
        "svm",
        "--repeats",
        1,
        "--folds",
        3,
        "--out",
        tmp_path,
    )
    (path,) = tmp_path.glob("runs/*")
    runs = pd.read_csv(path)
    runs["test_accuracy"] += [0.5, 1.5, 0]  # one row is 0.48 points
    runs["balanced_accuracy"] += [0, 0, 9]
    runs.to_csv(path, index=False)
    lines = repro("verify", "--all", "--out", tmp_path, status=1).stdout.splitlines()[-3:]
    assert [line.split(": ")[1].split()[0] for line in lines] == ["within", "DIFFERS", "DIFFERS"]

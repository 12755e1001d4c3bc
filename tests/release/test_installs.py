"""The committed code in new environments. These need the package index."""

import os
import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest

from support.commands import PACKAGES, ROOT

pytestmark = pytest.mark.release
RUNS = "results/runs/epunn-balance-paper.csv"


def run(*command, cwd=None, env=None):
    result = subprocess.run(
        list(map(str, command)), cwd=cwd, env=os.environ | (env or {}), capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return result.stdout


def environment(folder, *requirements):
    run(sys.executable, "-m", "venv", folder)
    run(folder / "bin/pip", "install", "--quiet", *requirements)
    return folder / "bin"


@pytest.fixture
def clone(tmp_path):
    run("git", "clone", "--quiet", ROOT, tmp_path / "clone")
    return tmp_path / "clone"


def works_outside_the_checkout(command, folder):
    folder.mkdir()
    assert "epunn (published)" in run(*command, "epunn", "--dataset", "balance", cwd=folder)
    run(*command, "report", cwd=folder)
    assert "reproduced" in (folder / "results/report.html").read_text()
    assert (folder / RUNS).read_bytes() == (ROOT / RUNS).read_bytes()


def test_the_wheel_installed_read_only(clone, tmp_path):
    run(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", clone)
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    names = set(zipfile.ZipFile(wheel).namelist())
    assert {f"repro/{package}/py.typed" for package in PACKAGES} <= names
    assert {"repro/reporting/published.toml", "repro/reporting/templates/report.html"} <= names
    assert "repro/experiments/methods/WekaServer.java" in names
    assert {name.split("/")[0].split("-")[0] for name in names} == {"repro", "nn_repro"}
    venv = environment(tmp_path / "venv", wheel).parent
    run("chmod", "-R", "a-w", venv)
    # Root writes anywhere, unless it gives that right up.
    humbly = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    assert subprocess.run([*humbly, "touch", venv / "probe"], capture_output=True).returncode
    try:
        works_outside_the_checkout([*humbly, venv / "bin/repro"], tmp_path / "work")
    finally:
        run("chmod", "-R", "u+w", venv)


def test_from_git_beside_hugging_faces_datasets(tmp_path):
    scripts = environment(tmp_path / "venv", f"git+file://{ROOT}", "datasets")
    run(
        scripts / "python",
        "-c",
        "from datasets import load_dataset; from repro.datasets import Sources",
        cwd=tmp_path,
    )
    works_outside_the_checkout([scripts / "repro"], tmp_path / "work")


def test_the_lower_bounds(clone, tmp_path, data_dir):
    project = tomllib.loads((clone / "pyproject.toml").read_text())["project"]
    pins = [
        line.replace(">=", "==")
        for line in project["dependencies"] + project["optional-dependencies"]["cluster"]
    ]
    scripts = environment(tmp_path / "venv", *pins, "pytest", "hypothesis", "openpyxl", "--editable", clone)
    run(scripts / "pytest", "-x", "-q", cwd=clone, env={"REPRO_DATA_DIR": str(data_dir)})


def test_verify_on_a_fresh_clone(clone, data_dir):
    if not shutil.which("make"):
        pytest.skip("needs make")
    run("make", "install", f"PYTHON={sys.executable}", cwd=clone)
    assert "All that was checked agrees" in run(
        ".venv/bin/repro", "verify", "--data-dir", data_dir, cwd=clone
    )

"""Every bit of our own methods' runs, on this CPU and on imitations of older ones."""

import json
import platform

import pytest
from numpy._core._multiarray_umath import __cpu_dispatch__

from repro.experiments.methods import methods_of
from support.commands import finish, start, stored_runs

pytestmark = [
    pytest.mark.release,
    pytest.mark.skipif(platform.machine() != "x86_64", reason="imitates x86-64 CPUs"),
]

NARROW_LIBRARIES = {
    "NPY_DISABLE_CPU_FEATURES": " ".join(__cpu_dispatch__),
    "OPENBLAS_CORETYPE": "Nehalem",
    "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-FMA,-AVX512F",
}
CPUS = {
    "haswell": {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": ""},
    "generic": {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""},
    "narrow libraries": NARROW_LIBRARIES,
}


def stored(out, env, briefly):
    """The stored runs, which keep all 17 digits."""
    common = ["--repeats=1", "--folds=2", "--out", out]
    presets = [f"--preset={name}" for name in methods_of("epunn")]
    solvers = [f"--method={name}" for name in methods_of("pareto")]
    more = [] if briefly else ["--dataset=balance"]
    finish(start("epunn", "--dataset=two-moons", *more, *presets, *common, env=env))
    budget = ["--budget=50"] if briefly else []
    finish(start("pareto", "--dataset=f4", "--dataset=circles2", *more, *solvers, *budget, *common, env=env))
    return {path.name: json.loads(path.read_text())["run"] for path in stored_runs(out)}


@pytest.mark.parametrize("cpu", CPUS)
def test_the_same_bits(cpu, tmp_path):
    host = stored(tmp_path / "host", {}, briefly=cpu == "generic")
    assert len(host) >= 48
    assert stored(tmp_path / "other", CPUS[cpu], briefly=cpu == "generic") == host


def test_the_committed_runs_on_an_older_cpu(data_dir):
    from support.commands import ROOT

    env = CPUS["haswell"] | NARROW_LIBRARIES
    stdout, _ = finish(
        start("verify", "--sample=60", "--seed=0", "--data-dir", data_dir, "--out", ROOT / "results", env=env)
    )
    assert stdout.count(": identical") >= 50

import math
import os
import subprocess
import sys

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from repro.algorithms.numerics import chance, elementary, linear
from repro.algorithms.numerics.simd import load, store
from support.commands import copy_of_the_code, edit

COUNT = 64 * 4000
RANDOM = np.random.RandomState(0)


def on_vectors(function, x):
    lanes = 64 if x.dtype == np.float32 else 16

    @numba.njit
    def apply(values):
        for i in range(0, values.size, lanes):
            store(values, i, function(load(values, i)))
        return values

    return apply(x.copy())


def relative_error(ours, exact):
    return np.abs(ours / exact - 1).max()


def test_exp2_in_float32():
    x = np.linspace(-125, 127, COUNT).astype(np.float32)
    assert relative_error(on_vectors(elementary.exp2_single, x), 2.0 ** x.astype(float)) < 3e-7


def test_exp_is_accurate_and_saturates():
    x = np.append(np.linspace(-700, 700, COUNT - 2), [-np.inf, 1e300])
    assert (
        relative_error(on_vectors(elementary.exp, x), np.exp(x.clip(-700, 700).astype(np.longdouble))) < 5e-16
    )


def test_tanh_everywhere():
    x = np.append(np.geomspace(1e-300, 1e300, COUNT), np.linspace(1e-3, 25, COUNT)) * RANDOM.choice(
        [-1, 1], 2 * COUNT
    )
    assert relative_error(on_vectors(elementary.tanh, x), np.tanh(x.astype(np.longdouble))) < 1e-15


def test_log_everywhere():
    x = np.append(np.geomspace(3e-308, 1e308, COUNT), RANDOM.uniform(0.5, 2, COUNT))
    assert relative_error(on_vectors(elementary.log, x), np.log(x.astype(np.longdouble))) < 1e-15


@pytest.mark.parametrize(("part", "exact"), [(0, np.sin), (1, np.cos)])
def test_sine_and_cosine(part, exact):
    x = np.append(np.linspace(-10, 10, COUNT), RANDOM.uniform(-1e9, 1e9, COUNT))
    ours = on_vectors(numba.njit(lambda v: elementary.sin_cos(v)[part]), x)
    assert np.abs(ours - exact(x)).max() < 1e-15


def test_atan2_in_every_quadrant_and_on_the_axes():
    points = [
        *RANDOM.normal(size=(5000, 2)) * 10.0 ** RANDOM.randint(-8, 8, (5000, 2)),
        *np.eye(2),
        *(0 - np.eye(2)),
    ]
    assert max(abs(elementary.atan2(y, x) - math.atan2(y, x)) for y, x in points) < 2e-15


@given(st.integers(0, 70), st.integers(0, 1000))
def test_dot_of_any_length(size, seed):
    a, b = np.random.RandomState(seed).normal(size=(2, size))
    assert linear.dot(a, b) == pytest.approx(a @ b, abs=1e-13)


def test_the_generator_is_splitmix64():
    # The first output of the reference implementation, seeded with 0.
    assert chance.uniform(np.zeros(1, np.uint64)) == (0xE220A8397B1DCDAF >> 11) / 2**53


def test_normals_are_normal():
    assert stats.kstest(chance.normals(chance.new_stream(0), 50_000), "norm").pvalue > 0.01


def test_a_kernel_compiles_once_and_again_after_an_edit_to_a_callee_elsewhere(tmp_path):
    env = os.environ | copy_of_the_code(tmp_path) | {"REPRO_CACHE_DIR": str(tmp_path / "cache")}
    program = (
        "import logging, numpy; logging.basicConfig(level='INFO');"
        "from repro.algorithms.numerics.elementwise import logarithms; "
        "print(logarithms(numpy.array([2.0]))[0])"
    )

    def start():
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([sys.executable, "-c", program], env=env, **pipes)

    outputs = [process.communicate() for process in [start(), start()]]
    assert [float(stdout) for stdout, _ in outputs] == [math.log(2)] * 2
    assert sum("Compiling" in stderr for _, stderr in outputs) == 1
    edit(tmp_path / "repro/algorithms/numerics/elementary.py", "LN_2 = 0.69", "LN_2 = 5.69")
    assert float(start().communicate()[0]) == pytest.approx(5 + math.log(2))

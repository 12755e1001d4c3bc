from typing import NamedTuple

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.optimize import brentq

from repro.algorithms import ParetoMLPClassifier, ParetoMLPRegressor
from repro.algorithms.pareto import angles
from repro.algorithms.pareto.mlp import squared_error, weight_count
from repro.algorithms.pareto.solvers.descent import spherical
from repro.algorithms.pareto.solvers.ellipsoid import ellipsoid
from repro.algorithms.pareto.start import starting_direction
from repro.algorithms.pareto.sweep import SOLVERS
from support import twins

value_and_gradient = numba.njit(
    lambda objective, point, gradient: objective.value_and_gradient(point, gradient)
)


def problem(rows=40, inputs=3, hidden=4, outputs=1, seed=0):
    random = np.random.RandomState(seed)
    x, y = random.uniform(-1, 1, (rows, inputs)), random.normal(size=(rows, outputs))
    direction = starting_direction(seed, 0, weight_count(inputs, hidden, outputs))
    return squared_error(x, y, hidden), lambda w: twins.mlp_error(x, y, hidden, w), direction


def to_weights(radius, theta):
    sines, cosines, w = np.empty_like(theta), np.empty_like(theta), np.empty(theta.size + 1)
    angles.weights_from_angles(radius, theta, sines, cosines, w)
    return w


@given(st.integers(1, 50), st.integers(1, 6), st.integers(1, 5), st.integers(1, 3), st.integers(0, 999))
def test_the_error_and_its_gradient(rows, inputs, hidden, outputs, seed):
    mlp, twin, direction = problem(rows, inputs, hidden, outputs, seed)
    gradient = np.empty_like(direction)
    assert value_and_gradient(mlp, 3 * direction, gradient) == pytest.approx(twin(3 * direction), rel=1e-12)
    assert gradient == pytest.approx(twins.finite_differences(twin, 3 * direction), abs=1e-7)


@given(arrays(float, st.integers(2, 60), elements=st.floats(-100, 100).map(lambda x: round(x, 6))))
def test_angles_round_trip(w):
    theta = angles.angles_from_weights(w)
    assert to_weights(np.linalg.norm(w), theta) == pytest.approx(w, abs=1e-11)
    assert twins.weights_from_angles(np.linalg.norm(w), theta) == pytest.approx(w, abs=1e-11)


def test_the_gradient_by_the_angles():
    mlp, twin, direction = problem()
    theta, gradient = angles.angles_from_weights(direction), np.empty(direction.size - 1)
    value_and_gradient(angles.on_angles(mlp, 7.0, direction.size), theta, gradient)
    assert gradient == pytest.approx(
        twins.finite_differences(lambda t: twin(twins.weights_from_angles(7, t)), theta), abs=1e-6
    )


def test_a_spherical_step_is_equation_7():
    mlp, twin, direction = problem()
    theta = angles.angles_from_weights(direction)
    matrix_t = twins.derivative(lambda t: twins.weights_from_angles(2, t), theta)
    stepped = twins.weights_from_angles(2, theta - 0.01 * matrix_t @ twins.derivative(twin, 2 * direction))
    assert twin(stepped) < twin(2 * direction)
    assert spherical(mlp, direction, 2.0, 2)[0] == pytest.approx(stepped, abs=1e-13)


@pytest.mark.parametrize("first_radius", [2.0, 30.0])
def test_the_ellipsoid_equals_its_twin(first_radius):
    mlp, twin, direction = problem(inputs=7)
    expected = twins.ellipsoid(twin, direction, 3.0, 30, first_radius)
    assert ellipsoid(mlp, direction, 3.0, 30, first_radius)[0] == pytest.approx(expected, abs=1e-8)


class LeastSquares(NamedTuple):
    a: np.ndarray
    b: np.ndarray
    calls: np.ndarray

    def value_and_gradient(self, point, gradient):
        self.calls[0] += 1
        residual = (self.a * point).sum(axis=1) - self.b
        for i in range(point.size):
            gradient[i] = 2 * (self.a[:, i] * residual).mean()
        return (residual * residual).mean()


@pytest.mark.parametrize("name", sorted(SOLVERS.keys() - {"lbfgs-cold"}))
def test_every_solver_finds_a_known_constrained_optimum_and_counts_its_calls(name):
    random = np.random.RandomState(0)
    a = random.normal(size=(30, 5))
    b = a @ [3, -2, 1, 0.5, -1] + random.normal(0, 0.1, 30)

    def ridge(penalty):
        return np.linalg.solve(a.T @ a + penalty * np.eye(5), a.T @ b)

    optimum = ridge(brentq(lambda penalty: np.linalg.norm(ridge(penalty)) - 2, 0, 1e4))
    # Compiled apart, so that this test's type stays out of the kernel cache.
    solve, objective = numba.njit(SOLVERS[name].solve.py_func), LeastSquares(a, b, np.zeros(1, int))
    w, calls = solve(
        objective, starting_direction(0, 0, 5), 2.0, SOLVERS[name].budget, *[2.0] * (name == "mobj")
    )
    assert np.mean((a @ w - b) ** 2) == pytest.approx(np.mean((a @ optimum - b) ** 2), rel=0.01)
    assert np.linalg.norm(w) <= 2 + 1e-12
    assert calls == objective.calls[0] <= SOLVERS[name].budget


@pytest.mark.parametrize("solver", SOLVERS)
def test_fronts_keep_their_norms_and_budget(solver):
    x = np.random.RandomState(0).normal(size=(60, 2))
    model = ParetoMLPClassifier(solver=solver, budget=40, random_state=0).fit(x, x[:, 0] * x[:, 1] > 0)
    front = model.front_
    if solver in ("mobj", "lbfgs-ball"):
        assert (front.norm <= front.radius + 1e-12).all()
    else:
        assert front.norm == pytest.approx(front.radius, abs=1e-9)
    assert (front.norm[0], front.train_mse[0], front.calls.max()) == (0, 1, 40)
    assert front.validation_mse[model.selected_] == front.validation_mse.min()


def test_solvers_share_their_split_and_starts():
    x = np.random.RandomState(0).normal(size=(60, 2))
    fronts = [
        ParetoMLPRegressor(solver=s, budget=1, random_state=3).fit(x, x[:, 0]).front_
        for s in ("spherical", "lbfgs-cold")
    ]
    assert fronts[0].validation_mse == pytest.approx(fronts[1].validation_mse, rel=1e-9)


def test_a_fifth_of_each_class_is_held_out():
    strata = np.repeat([0, 1, 2], [50, 30, 20])
    assert np.bincount(strata[ParetoMLPClassifier()._held_out(strata, seed=0)]).tolist() == [10, 6, 4]


def test_the_regressor_is_indifferent_to_the_unit_of_its_target():
    x = np.linspace(0, 6, 80)[:, None]
    prices = 300_000 + 50_000 * np.sin(x[:, 0])
    model = ParetoMLPRegressor(random_state=0).fit(x, prices)
    assert model.score(x, prices) > 0.999
    assert np.ptp(model.predict(x, point=0)) == 0


def test_mobj_refuses_a_matrix_that_would_not_fit():
    with pytest.raises(ValueError, match="mobj"):
        ParetoMLPRegressor(solver="mobj").fit(np.eye(4, 900), [1, 2, 3, 4])

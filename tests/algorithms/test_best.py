import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from repro.algorithms import EPUNNClassifier, ProductUnitNetwork
from repro.algorithms.epunn.best import committee, views
from repro.algorithms.epunn.best.objective import Penalty, penalised_error
from repro.algorithms.epunn.network import Weights
from support import twins

value_and_gradient = numba.njit(
    lambda objective, point, gradient: objective.value_and_gradient(point, gradient)
)


@given(st.integers(1, 40), st.integers(1, 5), st.integers(2, 4), st.integers(1, 3), st.integers(0, 999))
def test_the_penalised_error_and_its_gradient(rows, inputs, classes, nodes, seed):
    random = np.random.RandomState(seed)
    logs, labels = random.normal(size=(rows, inputs)), random.randint(classes, size=rows)
    point = random.normal(0, 0.3, classes * (nodes + 1) + nodes * inputs)

    def twin(point):
        beta, w = (
            point[: classes * (nodes + 1)].reshape(classes, -1),
            point[-nodes * inputs :].reshape(nodes, -1),
        )
        error = rows * twins.cross_entropy(np.exp(logs @ w.T) @ beta[:, :-1].T + beta[:, -1], labels)
        return error + 0.25 * (beta[:, :-1] ** 2).sum() + (w**2).sum() + 3 * np.hypot(w, 0.01).sum()

    objective, gradient = (
        penalised_error(logs, labels, classes, nodes, Penalty(0.5, 2.0, 3.0)),
        np.empty_like(point),
    )
    assert value_and_gradient(objective, point, gradient) == pytest.approx(twin(point))
    assert gradient == pytest.approx(twins.finite_differences(twin, point), rel=1e-5, abs=1e-5)


@pytest.mark.parametrize(("view", "columns"), [(views.ratios, [0, 1, 2]), (views.mirrored, [0, 1, 2, 0, 1])])
def test_factors_are_positive_and_centred(view, columns):
    x = np.array([[1.0, -5, 0, 3], [10, 0, 1, 3], [100, 8, 1, 3]])
    factors = view(x)
    assert factors.column.tolist() == columns
    assert factors.logs(x).mean(axis=0) == pytest.approx(0, abs=1e-12)
    assert (factors.values(np.vstack([1e6 * x, -1e6 * x])) > 0).all()


def test_the_committee_is_the_mean_of_its_members():
    random = np.random.RandomState(0)
    x = random.uniform(-1, 3, (30, 3))
    members = [
        ProductUnitNetwork(
            f,
            Weights(
                random.normal(size=(2, len(f.column))), random.normal(size=(2, 2)), random.normal(size=2)
            ),
        )
        for f in (views.ratios(x), views.mirrored(x), views.ratios(x))
    ]
    merged = committee._averaged(members)
    assert merged.outputs(x) == pytest.approx(np.mean([member.outputs(x) for member in members], axis=0))
    assert len(merged.factors.column) == 9


def test_best_single_finds_a_power_law_and_drops_the_idle_inputs():
    x = np.random.RandomState(0).uniform(1, 9, (1400, 6))
    labels = np.log(x[:, 0] * x[:, 1] ** 2 / x[:, 2]) + np.random.RandomState(1).normal(0, 0.2, 1400) > 3
    model = EPUNNClassifier("best-single", max_nodes=1, random_state=0).fit(x[:400], labels[:400])
    exponents = np.zeros(6)
    exponents[model.network_.factors.column] = model.network_.weights.exponents[0]
    assert exponents / exponents[0] == pytest.approx([1, 2, -1, 0, 0, 0], abs=0.2)
    assert model.score(x[400:], labels[400:]) > 0.92


def test_best_learns_a_region_that_no_monotone_unit_can():
    x = np.random.RandomState(0).uniform(-1, 1, (800, 2))
    inside = (x**2).sum(axis=1) < 0.5
    assert (
        EPUNNClassifier("best", random_state=0).fit(x[:300], inside[:300]).score(x[300:], inside[300:]) > 0.95
    )


@pytest.mark.parametrize("view", [views.ratios, views.mirrored])
def test_rounding_error_is_no_variation(view):
    assert view(np.array([[0.3, -0.3, 1], [0.1 + 0.2, -0.1 - 0.2, 2]])).column.tolist() == [2]


def test_a_numpy_integer_is_the_same_cap():
    x = np.random.RandomState(0).rand(40, 2)
    fits = [
        EPUNNClassifier("best-single", max_nodes=cap, random_state=0).fit(x, x[:, 0] > x[:, 1])
        for cap in (3, np.int64(3))
    ]
    assert (fits[0].predict_proba(x) == fits[1].predict_proba(x)).all()


def test_a_one_hot_pair_gives_one_factor():
    assert views.mirrored(np.array([[1.0, 0, 0], [0, 1, 0], [0, 1, 1]])).column.tolist() == [0, 2]

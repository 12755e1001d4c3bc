"""The MLP kernel against NumPy, and an `lbfgs` sweep against SciPy's L-BFGS-B."""

import statistics
from functools import partial

import numba
import numpy as np
from scipy.optimize import minimize
from timing import report, speed_up

from repro.algorithms.numerics.arrays import Doubles
from repro.algorithms.pareto.mlp import SquaredError, squared_error, weight_count
from repro.algorithms.pareto.network import Scaling
from repro.algorithms.pareto.start import starting_direction
from repro.algorithms.pareto.sweep import SOLVERS, sweep
from repro.datasets import Dataset
from repro.experiments.methods.common import encoded_split
from repro.experiments.methods.pareto import hypervolume
from repro.experiments.plan import plan

HIDDEN = 10
RADII = np.linspace(0, 50, 30)
CALLS = 200


def numpy_error(inputs: Doubles, target: Doubles, weights: Doubles) -> tuple[float, Doubles]:
    """Inputs are [input and bias, row]."""
    output, hidden = weights[:HIDDEN], weights[HIDDEN + 1 :].reshape(HIDDEN, -1)
    units = np.tanh(hidden @ inputs)
    residual = output @ units + (weights[HIDDEN] - target)
    delta, gradient = residual * (2 / len(target)), np.empty(len(weights))
    gradient[:HIDDEN], gradient[HIDDEN] = units @ delta, delta.sum()
    units *= units
    np.subtract(1, units, out=units)
    units *= delta
    gradient[HIDDEN + 1 :] = (output[:, None] * (units @ inputs.T)).ravel()
    return residual @ residual / len(target), gradient


@numba.njit
def _our_errors(mlp: SquaredError, weights: Doubles, gradient: Doubles) -> None:
    for _ in range(CALLS):  # from compiled code, as the solvers call it
        mlp.value_and_gradient(weights, gradient)


def scipy_sweep(inputs: Doubles, target: Doubles, size: int, budget: int) -> list[Doubles]:
    """The same parametrisation, starts and warm starts as ours."""

    def on_sphere(v: Doubles, radius: float) -> tuple[float, Doubles]:
        length = np.sqrt(v @ v)
        value, gradient = numpy_error(inputs, target, radius / length * v)
        return value, radius / length * (gradient - (gradient @ v) / length**2 * v)

    found, previous = [np.zeros(size)], np.zeros(size)
    for radius in RADII[1:]:
        start = previous + 0.05 * starting_direction(0, radius, size)
        options = {"maxfun": budget, "maxcor": 10, "ftol": 1e-12, "gtol": 1e-9}
        v = minimize(
            on_sphere, start / np.linalg.norm(start), (radius,), "L-BFGS-B", jac=True, options=options
        ).x
        previous = v / np.linalg.norm(v)
        found.append(radius * previous)
    return found


def _compare(dataset: Dataset) -> tuple[float, float]:
    (experiment,) = plan(dataset, ["lbfgs"], seed=0, repeats=1, folds=5)
    train, _ = encoded_split(experiment.task(0, 0))
    inputs = Scaling.by_range(train.inputs).apply(train.inputs)
    target = np.where(train.target == train.target[0], 1.0, -1.0)
    mlp, by_feature = (
        squared_error(inputs, target[:, None], HIDDEN),
        np.vstack([inputs.T, np.ones(len(inputs))]),
    )
    size = weight_count(inputs.shape[1], HIDDEN, 1)

    weights, gradient = 10 * starting_direction(0, 0, size), np.empty(size)
    theirs = partial(numpy_error, np.ascontiguousarray(by_feature), target)
    kernel = (
        speed_up(partial(_our_errors, mlp, weights, gradient), partial(theirs, weights), 31, (1, CALLS))
        * CALLS
    )
    assert np.allclose(gradient, theirs(weights)[1])
    report(f"MLP loss and gradient on {dataset.name}, over NumPy", kernel)

    def volume(front: list[Doubles]) -> float:
        return hypervolume(RADII, np.array([theirs(w)[0] for w in front]), (RADII[-1], target.var()))

    ours = partial(sweep, mlp, RADII, SOLVERS["lbfgs"], 0)
    goal = volume(list(ours()[0]))
    # SciPy gets the smallest budget with which it comes within 1% of our hypervolume.
    for budget in (25, 50, 75, 100, 150, 200, 300, 450, 700, 1000):
        scipy = partial(scipy_sweep, *theirs.args, size, budget)
        if (share := volume(scipy()) / goal) >= 0.99:
            break
    # Ours gets the smallest with which it reaches what SciPy then has, within 1% of the same goal.
    lean = next(
        work
        for calls in (25, 50, 75, 100, 150, 200, 300)
        if volume(list((work := partial(sweep, mlp, RADII, SOLVERS["lbfgs"]._replace(budget=calls), 0))()[0]))
        >= 0.99 * goal
    )
    detail = f"calls a norm: ours {lean.args[2].budget}, SciPy {budget} ({share:.1%} of the goal)"
    report(
        f"lbfgs sweep on {dataset.name}, over SciPy, each to 99% of the goal",
        to_goal := speed_up(lean, scipy, 5),
        detail=detail,
    )
    equal = partial(scipy_sweep, *theirs.args, size, SOLVERS["lbfgs"].budget)
    report(
        f"lbfgs sweep on {dataset.name}, over SciPy, both with the default budget",
        speed_up(ours, equal, 3),
        detail=f"SciPy has {volume(equal()) / goal:.1%} of our hypervolume",
    )
    return kernel, to_goal


def run(datasets: list[Dataset]) -> None:
    kernels, sweeps = zip(*map(_compare, datasets), strict=True)
    report("MLP loss and gradient, geometric mean", statistics.geometric_mean(kernels), 3)
    report("lbfgs sweep to 99% of the goal, geometric mean", statistics.geometric_mean(sweeps), 5)

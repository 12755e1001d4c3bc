"""A sweep: one solver run at each norm of a grid."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Doubles, Integers
from .mlp import SquaredError, weight_count
from .solvers.descent import projected, spherical
from .solvers.ellipsoid import ellipsoid
from .solvers.quasi_newton import lbfgs_on_angles, lbfgs_on_ball, lbfgs_on_sphere
from .start import length, starting_direction

EQUAL_BUDGET = 1000
_MAX_ELLIPSOID_WEIGHTS = 5000
_NUDGE = 0.05  # wakes the hidden units that a smaller norm had left at zero


class Solver(NamedTuple):
    solve: Callable[..., tuple[Doubles, int]]
    budget: int = EQUAL_BUDGET  # loss-and-gradient calls a norm, line searches included
    warm: bool = False  # start from the previous norm's solution


SOLVERS = {
    "spherical": Solver(spherical),
    "mobj": Solver(ellipsoid),
    "projected": Solver(projected),
    "lbfgs": Solver(lbfgs_on_sphere, budget=300, warm=True),
    "lbfgs-cold": Solver(lbfgs_on_sphere),
    "lbfgs-angles": Solver(lbfgs_on_angles),
    "lbfgs-ball": Solver(lbfgs_on_ball),
}


def choose_solver(name: str, budget: int | None, first_radius: float, weights: int) -> Solver:
    if name == "mobj" and weights > _MAX_ELLIPSOID_WEIGHTS:
        raise ValueError(f"mobj's matrix allows {_MAX_ELLIPSOID_WEIGHTS} weights at most, not {weights}.")
    solver = SOLVERS[name]
    solve = partial(ellipsoid, first_radius=float(first_radius)) if name == "mobj" else solver.solve
    return Solver(solve, int(budget or solver.budget), solver.warm)


def sweep(error: SquaredError, radii: Doubles, solver: Solver, seed: int) -> tuple[Doubles, Integers]:
    """The weights [radius, weight] that the solver finds at each of the rising radii, and its calls."""
    size = weight_count(error.inputs.shape[1] - 1, error.hidden.shape[1] - 1, error.outputs.shape[1])
    weights, calls = np.zeros((len(radii), size)), np.zeros(len(radii), np.int64)
    for step, radius in enumerate(radii):
        if radius == 0.0:
            continue
        direction = starting_direction(seed, radius, size)
        if solver.warm and step > 0 and radii[step - 1] > 0.0:
            direction = weights[step - 1] / radii[step - 1] + _NUDGE * direction
            direction /= length(direction)
        weights[step], calls[step] = solver.solve(error, direction, radius, solver.budget)
    return weights, calls

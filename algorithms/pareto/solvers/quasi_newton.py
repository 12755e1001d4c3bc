"""L-BFGS under the norm constraint, in three parametrisations. None of them is in the paper."""

import math
from typing import NamedTuple

import numpy as np

from ...numerics.arrays import Doubles
from ...numerics.jit import entry, kernel
from ...numerics.lbfgs import minimise
from ...numerics.linear import add_scaled, dot, norm, scale
from ...numerics.objective import Objective
from ..angles import angles_from_weights, on_angles, weights_at
from ..start import START_INSIDE


class Normalised(NamedTuple):
    """An error as a function of a free vector v, through w = r · v / ‖v‖.

    A coordinate of v beyond the weights is slack: it takes up norm, so that w ranges over the whole ball.
    """

    error: Objective
    radius: float
    weights: Doubles  # scratch space

    def value_and_gradient(self, point: Doubles, gradient: Doubles) -> float:
        n, squared_length = self.weights.size, dot(point, point)
        stretch = self.radius / math.sqrt(squared_length)
        scale(stretch, point[:n], self.weights)
        gradient[-1] = 0.0
        value = self.error.value_and_gradient(self.weights, gradient[:n])
        add_scaled(gradient, -dot(gradient, point) / squared_length, point, gradient)
        scale(stretch, gradient, gradient)
        return value


@kernel
def _minimise_normalised(
    error: Objective, point: Doubles, size: int, radius: float, budget: int
) -> tuple[Doubles, int]:
    weights = np.empty(size)
    calls = minimise(Normalised(error, radius, weights), point, budget)
    scale(radius / norm(point), point[:size], weights)
    return weights, calls


@entry
def lbfgs_on_sphere(error: Objective, direction: Doubles, radius: float, budget: int) -> tuple[Doubles, int]:
    return _minimise_normalised(error, direction.copy(), direction.size, radius, budget)


@entry
def lbfgs_on_ball(error: Objective, direction: Doubles, radius: float, budget: int) -> tuple[Doubles, int]:
    point = np.empty(direction.size + 1)
    scale(START_INSIDE, direction, point)
    point[-1] = math.sqrt(1 - START_INSIDE * START_INSIDE)
    return _minimise_normalised(error, point, direction.size, radius, budget)


@entry
def lbfgs_on_angles(error: Objective, direction: Doubles, radius: float, budget: int) -> tuple[Doubles, int]:
    sphere, angles = on_angles(error, radius, direction.size), angles_from_weights(direction)
    calls = minimise(sphere, angles, budget)
    return weights_at(sphere, angles), calls

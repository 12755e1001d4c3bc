"""Gradient descent on the sphere: the paper's method, and a control without angles.

The paper gives no learning rate, and a fixed one works only in a narrow range. Here it grows after a step
that lowers the error; any other step is undone, at the cost of its call, and the rate halves.
"""

import numpy as np

from ...numerics.arrays import Doubles
from ...numerics.jit import entry, inline
from ...numerics.linear import add_scaled, norm, scale
from ...numerics.objective import Objective
from ..angles import angles_from_weights, on_angles, weights_at

FIRST_RATE = 0.01


@inline
def _next_rate(rate: float, improved: bool) -> float:
    return rate * (1.1 if improved else 0.5)


@entry
def spherical(error: Objective, direction: Doubles, radius: float, budget: int) -> tuple[Doubles, int]:
    """Eq. 7: Θ ← Θ − α · T·g, where g is the gradient of the mean squared error."""
    sphere, angles = on_angles(error, radius, direction.size), angles_from_weights(direction)
    gradient, trial, trial_gradient = np.empty(angles.size), np.empty(angles.size), np.empty(angles.size)
    value, rate = sphere.value_and_gradient(angles, gradient), FIRST_RATE
    for _ in range(budget - 1):
        add_scaled(angles, -rate, gradient, trial)
        trial_value = sphere.value_and_gradient(trial, trial_gradient)
        rate = _next_rate(rate, trial_value < value)
        if trial_value < value:
            value, angles, trial, gradient, trial_gradient = (
                trial_value,
                trial,
                angles,
                trial_gradient,
                gradient,
            )
    return weights_at(sphere, angles), budget


@entry
def projected(error: Objective, direction: Doubles, radius: float, budget: int) -> tuple[Doubles, int]:
    """A plain gradient step, then back onto the sphere."""
    weights, gradient = np.empty(direction.size), np.empty(direction.size)
    trial, trial_gradient = np.empty(direction.size), np.empty(direction.size)
    scale(radius, direction, weights)
    value, rate = error.value_and_gradient(weights, gradient), FIRST_RATE
    for _ in range(budget - 1):
        add_scaled(weights, -rate, gradient, trial)
        scale(radius / norm(trial), trial, trial)
        trial_value = error.value_and_gradient(trial, trial_gradient)
        rate = _next_rate(rate, trial_value < value)
        if trial_value < value:
            value, weights, trial, gradient, trial_gradient = (
                trial_value,
                trial,
                weights,
                trial_gradient,
                gradient,
            )
    return weights, budget

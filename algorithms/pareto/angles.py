"""Spherical weights (Section 2): n weights as a radius and n − 1 angles."""

import math
from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Doubles
from ..numerics.elementary import atan2, sin_cos
from ..numerics.jit import hot, kernel
from ..numerics.objective import Objective
from ..numerics.simd import DOUBLE_LANES, load, store


@hot
def weights_from_angles(
    radius: float, angles: Doubles, sines: Doubles, cosines: Doubles, weights: Doubles
) -> None:
    """Eq. 2, whose middle case runs from i = 2. Leaves the sines and cosines for `gradient_by_angles`."""
    whole = angles.size - angles.size % DOUBLE_LANES
    for i in range(0, whole, DOUBLE_LANES):
        sine, cosine = sin_cos(load(angles, i))
        store(sines, i, sine)
        store(cosines, i, cosine)
    for i in range(whole, angles.size):
        sines[i], cosines[i] = sin_cos(angles[i])
    rest = radius
    for i in range(angles.size):
        weights[i] = rest * sines[i]
        rest *= cosines[i]
    weights[angles.size] = rest


@kernel
def angles_from_weights(weights: Doubles) -> Doubles:
    """Eq. 3, corrected: as printed it gives −w whenever the last weight is negative."""
    angles = np.empty(weights.size - 1)
    rest = weights[-1]  # signed for the last angle; for the others, the norm of the weights that follow
    for i in range(angles.size - 1, -1, -1):
        angles[i] = atan2(weights[i], rest)
        rest = math.sqrt(rest * rest + weights[i] * weights[i])
    return angles


@hot
def gradient_by_angles(radius: float, sines: Doubles, cosines: Doubles, g: Doubles, out: Doubles) -> None:
    """T·g of Eq. 5 and 6, in O(n) and with no division. The printed Eq. 6 lacks the factor r."""
    behind = g[out.size]
    for i in range(out.size - 1, -1, -1):
        out[i] = cosines[i] * g[i] - sines[i] * behind
        behind = sines[i] * g[i] + cosines[i] * behind
    rest = radius
    for i in range(out.size):
        out[i] *= rest
        rest *= cosines[i]


class OnAngles(NamedTuple):
    """An error as a function of the angles, at a fixed radius."""

    error: Objective
    radius: float
    # Scratch space.
    sines: Doubles
    cosines: Doubles
    weights: Doubles
    weight_gradient: Doubles

    def value_and_gradient(self, point: Doubles, gradient: Doubles) -> float:
        weights_from_angles(self.radius, point, self.sines, self.cosines, self.weights)
        value = self.error.value_and_gradient(self.weights, self.weight_gradient)
        gradient_by_angles(self.radius, self.sines, self.cosines, self.weight_gradient, gradient)
        return value


@kernel
def on_angles(error: Objective, radius: float, size: int) -> OnAngles:
    return OnAngles(error, radius, np.empty(size - 1), np.empty(size - 1), np.empty(size), np.empty(size))


@kernel
def weights_at(sphere: OnAngles, angles: Doubles) -> Doubles:
    weights_from_angles(sphere.radius, angles, sphere.sines, sphere.cosines, sphere.weights)
    return sphere.weights

"""Where the solvers start."""

import math

from ..numerics.arrays import Doubles
from ..numerics.chance import new_stream, normals

START_INSIDE = 0.999  # of the radius, for the solvers that search the whole ball


def length(vector: Doubles) -> float:
    return math.sqrt((vector * vector).sum())  # np.linalg.norm goes through BLAS


def starting_direction(seed: int, radius: float, size: int) -> Doubles:
    """Uniform on the unit sphere, and the same for every solver at this radius.

    Uniform angles would not do: they leave all but about ten weights near zero.
    """
    direction = normals(new_stream(seed, "direction", float(radius)), size)
    return direction / length(direction)

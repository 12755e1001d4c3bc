"""Our reconstruction of MOBJ: the least error with ‖w‖ ≤ r, by the central-cut ellipsoid method."""

import math

import numpy as np

from ...numerics.arrays import Doubles
from ...numerics.jit import entry, hot
from ...numerics.linear import add_scaled, copy, dot, norm, scale
from ...numerics.objective import Objective
from ...numerics.simd import DOUBLE_LANES, doubles, fma, load, store, sum_lanes
from ..start import START_INSIDE

_CUTS_PER_CALL = 5  # cuts for feasibility cost no call of the error, so they need a limit of their own


@hot
def _shrink_and_multiply(shape: Doubles, growth: float, q: Doubles, g: Doubles, product: Doubles) -> None:
    """P ← growth · P − q qᵀ, then product = P g.

    P outgrows the fast caches, so the last cut's update and the next cut's product share one pass, over
    the lower triangle alone (with whole tiles on the diagonal).
    """
    for start in range(0, product.size, DOUBLE_LANES):
        store(product, start, doubles(0.0))
    for row in range(len(shape)):
        diagonal = row - row % DOUBLE_LANES
        along_row = doubles(0.0)
        for start in range(0, diagonal + 1, DOUBLE_LANES):
            entries = fma(-q[row], load(q, start), growth * load(shape, (row, start)))
            store(shape, (row, start), entries)
            along_row = fma(entries, load(g, start), along_row)
            if start < diagonal:  # these entries stand for their mirror images too
                store(product, start, fma(entries, g[row], load(product, start)))
        product[row] = sum_lanes(along_row)


@entry
def ellipsoid(
    error: Objective, direction: Doubles, radius: float, budget: int, first_radius: float
) -> tuple[Doubles, int]:
    """The best feasible centre met, starting from a ball of radius first_radius · r."""
    n = direction.size
    padded = -(-n // DOUBLE_LANES) * DOUBLE_LANES
    shape = np.zeros((n, padded))
    for i in range(n):
        shape[i, i] = first_radius * radius * first_radius * radius
    cut, product, pending = np.zeros(padded), np.zeros(padded), np.zeros(padded)
    centre, best = np.empty(n), np.empty(n)
    scale(START_INSIDE * radius, direction, centre)
    least, growth, calls = math.inf, 1.0, 0
    for _ in range(_CUTS_PER_CALL * budget):
        if norm(centre) > radius:
            copy(centre, cut)
        else:
            value = error.value_and_gradient(centre, cut[:n])
            calls += 1
            if value < least or calls == 1:
                least = value
                copy(centre, best)
            if calls == budget:
                break
        _shrink_and_multiply(shape, growth, pending, cut, product)
        squared_width = dot(cut, product)
        if not squared_width > 0.0:
            break
        # With p = P g / √(gᵀ P g):  w ← w − p / (n + 1),  P ← n² / (n² − 1) · (P − 2 p pᵀ / (n + 1)).
        add_scaled(centre, -1.0 / ((n + 1) * math.sqrt(squared_width)), product, centre)
        growth = n * n / (n * n - 1.0)
        scale(math.sqrt(2.0 * growth / ((n + 1) * squared_width)), product, pending)
    return best, calls

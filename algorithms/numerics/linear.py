"""Products of vectors and matrices, summed in a fixed order. Tables are [block, column, lane]."""

import math

from .arrays import Doubles
from .jit import hot, inline
from .simd import DOUBLE_LANES, doubles, fma, load, store, sum_lanes


@hot
def dot(a: Doubles, b: Doubles) -> float:
    whole = a.size - a.size % DOUBLE_LANES
    lanes = doubles(0.0)
    for i in range(0, whole, DOUBLE_LANES):
        lanes = fma(load(a, i), load(b, i), lanes)
    rest = 0.0
    for i in range(whole, a.size):
        rest += a[i] * b[i]
    return sum_lanes(lanes) + rest


@inline
def norm(a: Doubles) -> float:
    return math.sqrt(dot(a, a))


@hot
def scale(factor: float, a: Doubles, out: Doubles) -> None:
    """out = factor · a"""
    for i in range(a.size):
        out[i] = factor * a[i]


@inline
def copy(a: Doubles, out: Doubles) -> None:
    scale(1.0, a, out)


@hot
def add_scaled(a: Doubles, factor: float, b: Doubles, out: Doubles) -> None:
    """out = a + factor · b"""
    whole = a.size - a.size % DOUBLE_LANES
    for i in range(0, whole, DOUBLE_LANES):  # by hand: LLVM will not vectorise where out is a or b
        store(out, i, load(a, i) + factor * load(b, i))
    for i in range(whole, a.size):
        out[i] = a[i] + factor * b[i]


@hot
def clear(a: Doubles) -> None:
    for i in range(a.size):
        a[i] = 0.0


@hot
def layer_sums(weights: Doubles, inputs: Doubles, sums: Doubles) -> None:
    """sums[row, unit] = Σᵢ weights[unit, i] · inputs[row, i]. Two units at a time share each load."""
    units, width = weights.shape
    for block in range(len(inputs)):
        for a in range(0, units - 1, 2):
            sum_a = sum_b = doubles(0.0)
            for i in range(width):
                x = load(inputs, (block, i))
                sum_a, sum_b = fma(weights[a, i], x, sum_a), fma(weights[a + 1, i], x, sum_b)
            store(sums, (block, a), sum_a)
            store(sums, (block, a + 1), sum_b)
        if units % 2:
            last = doubles(0.0)
            for i in range(width):
                last = fma(weights[units - 1, i], load(inputs, (block, i)), last)
            store(sums, (block, units - 1), last)


@inline
def _column_product(deltas: Doubles, unit: int, inputs: Doubles, i: int) -> float:
    lanes = doubles(0.0)
    for block in range(len(inputs)):
        lanes = fma(load(deltas, (block, unit)), load(inputs, (block, i)), lanes)
    return sum_lanes(lanes)


@hot
def add_layer_gradient(deltas: Doubles, inputs: Doubles, gradient: Doubles) -> None:
    """gradient[unit, i] += Σ_row deltas[row, unit] · inputs[row, i], in tiles of two by two."""
    units, width = gradient.shape
    for i in range(0, width - 1, 2):
        for a in range(0, units - 1, 2):
            ai = aj = bi = bj = doubles(0.0)
            for block in range(len(inputs)):
                delta_a, delta_b = load(deltas, (block, a)), load(deltas, (block, a + 1))
                x_i, x_j = load(inputs, (block, i)), load(inputs, (block, i + 1))
                ai, aj = fma(delta_a, x_i, ai), fma(delta_a, x_j, aj)
                bi, bj = fma(delta_b, x_i, bi), fma(delta_b, x_j, bj)
            gradient[a, i] += sum_lanes(ai)
            gradient[a, i + 1] += sum_lanes(aj)
            gradient[a + 1, i] += sum_lanes(bi)
            gradient[a + 1, i + 1] += sum_lanes(bj)
        if units % 2:
            gradient[units - 1, i] += _column_product(deltas, units - 1, inputs, i)
            gradient[units - 1, i + 1] += _column_product(deltas, units - 1, inputs, i + 1)
    if width % 2:
        for a in range(units):
            gradient[a, width - 1] += _column_product(deltas, a, inputs, width - 1)

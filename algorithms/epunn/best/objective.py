"""The penalised cross-entropy of a product-unit network, and its gradient."""

import math
from typing import NamedTuple

import numpy as np

from ...numerics.arrays import Doubles, Integers, aligned_zeros, in_blocks
from ...numerics.elementary import LN_2, exp, log
from ...numerics.jit import entry, hot, kernel
from ...numerics.lbfgs import minimise
from ...numerics.linear import add_layer_gradient, clear, layer_sums
from ...numerics.simd import DOUBLE_LANES, doubles, fma, load, maximum, minimum, store, sum_lanes
from ..network import MAX_LOG2_UNIT

MAX_POWER = MAX_LOG2_UNIT * LN_2  # keeps the wild trials of a line search finite
_CORNER = 0.01  # |w| is rounded off this close to zero, so that it has a gradient


class Penalty(NamedTuple):
    coefficients: float  # times β² / 2
    exponents: float  # times w² / 2
    sparsity: float  # times |w|


class PenalisedError(NamedTuple):
    """The summed cross-entropy plus the penalty, as an objective. Arrays are [block, column, lane].

    A point holds the coefficients [class, node and bias], then the exponents [node, factor].
    """

    logs: Doubles
    targets: Doubles  # 1-of-J
    penalty: Penalty
    links: Doubles  # [node, factor]: 1 for an exponent that may move, 0 for one that was pruned
    # Scratch space.
    units: Doubles  # the last column is 1 for a row and 0 for padding
    outputs: Doubles
    deltas: Doubles

    def value_and_gradient(self, point: Doubles, gradient: Doubles) -> float:
        coefficients, exponents = layers(self, point)
        coefficient_gradient, exponent_gradient = layers(self, gradient)
        clear(gradient)
        _forward(self, coefficients, exponents)
        error = _replace_outputs_by_deltas(self)
        add_layer_gradient(self.outputs, self.units, coefficient_gradient)
        _backward(self, coefficients)
        add_layer_gradient(self.deltas, self.logs, exponent_gradient)
        return error + _penalise(self, coefficients, exponents, coefficient_gradient, exponent_gradient)


def penalised_error(
    logs: Doubles, labels: Integers, classes: int, nodes: int, penalty: Penalty
) -> PenalisedError:
    return PenalisedError(
        logs=in_blocks(logs, DOUBLE_LANES),
        targets=(targets := in_blocks(labels[:, None] == np.arange(classes), DOUBLE_LANES)),
        penalty=penalty,
        links=np.ones((nodes, logs.shape[1])),
        units=in_blocks(np.ones((len(logs), nodes + 1)), DOUBLE_LANES),
        outputs=aligned_zeros(targets.shape),
        deltas=aligned_zeros((len(targets), nodes, DOUBLE_LANES)),
    )


@kernel
def layers(error: PenalisedError, point: Doubles) -> tuple[Doubles, Doubles]:
    classes, nodes = error.outputs.shape[1], error.deltas.shape[1]
    split = classes * (nodes + 1)
    return point[:split].reshape(classes, nodes + 1), point[split:].reshape(nodes, error.logs.shape[1])


@hot
def _forward(error: PenalisedError, coefficients: Doubles, exponents: Doubles) -> None:
    layer_sums(exponents, error.logs, error.units)
    for block in range(len(error.units)):
        for node in range(len(exponents)):
            store(error.units, (block, node), exp(minimum(load(error.units, (block, node)), MAX_POWER)))
    layer_sums(coefficients, error.units, error.outputs)


@hot
def _replace_outputs_by_deltas(error: PenalisedError) -> float:
    """Return the summed cross-entropy, and leave its derivative by each output in that output's place."""
    outputs, summed = error.outputs, doubles(0.0)
    for block in range(len(outputs)):
        present = load(error.units, (block, error.units.shape[1] - 1))
        largest, total = load(outputs, (block, 0)), doubles(0.0)
        for label in range(1, outputs.shape[1]):
            largest = maximum(largest, load(outputs, (block, label)))
        for label in range(outputs.shape[1]):
            shortfall = largest - load(outputs, (block, label))
            summed = fma(load(error.targets, (block, label)), shortfall, summed)
            power = exp(-minimum(shortfall, MAX_POWER))
            store(outputs, (block, label), power)
            total += power
        summed, share = fma(present, log(total), summed), present / total
        for label in range(outputs.shape[1]):
            store(
                outputs,
                (block, label),
                load(outputs, (block, label)) * share - load(error.targets, (block, label)),
            )
    return sum_lanes(summed)


@hot
def _backward(error: PenalisedError, coefficients: Doubles) -> None:
    for block in range(len(error.deltas)):
        for node in range(error.deltas.shape[1]):
            delta = doubles(0.0)
            for label in range(len(coefficients)):
                delta = fma(coefficients[label, node], load(error.outputs, (block, label)), delta)
            store(error.deltas, (block, node), delta * load(error.units, (block, node)))


@hot
def _penalise(
    error: PenalisedError,
    coefficients: Doubles,
    exponents: Doubles,
    coefficient_gradient: Doubles,
    exponent_gradient: Doubles,
) -> float:
    penalty, total = error.penalty, 0.0
    for label in range(len(coefficients)):
        for node in range(len(exponents)):  # not the bias
            beta = coefficients[label, node]
            total += 0.5 * penalty.coefficients * beta * beta
            coefficient_gradient[label, node] += penalty.coefficients * beta
    for node in range(len(exponents)):
        for i in range(exponents.shape[1]):
            w = exponents[node, i]
            size = math.sqrt(w * w + _CORNER * _CORNER)
            total += 0.5 * penalty.exponents * w * w + penalty.sparsity * size
            slope = exponent_gradient[node, i] + (penalty.exponents + penalty.sparsity / size) * w
            exponent_gradient[node, i] = error.links[node, i] * slope
    return total


@entry
def train_penalised(error: PenalisedError, point: Doubles, budget: int) -> None:
    minimise(error, point, budget)

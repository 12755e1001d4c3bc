"""The multilayer perceptron of Eq. 1, its mean squared error and the gradient of that error.

A weight vector is in the paper's order: each output's weights and bias, then each hidden unit's.
"""

from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Doubles, aligned_zeros, in_blocks
from ..numerics.elementary import tanh
from ..numerics.jit import entry, hot, kernel
from ..numerics.linear import add_layer_gradient, clear, layer_sums
from ..numerics.simd import DOUBLE_LANES, doubles, fma, load, store, sum_lanes

_STRIP = 16  # blocks of rows that go forward and back together, so that they stay in the fastest cache


class SquaredError(NamedTuple):
    """An MLP on a table, as an objective. All arrays are [block, column, lane]."""

    inputs: Doubles  # the last column is 1 for a row and 0 for padding, so padding adds nothing anywhere
    targets: Doubles
    cells: int  # rows × outputs
    # Scratch space. On the way back, each value is replaced by the error's derivative there.
    hidden: Doubles  # for one strip, with the same last column as the inputs
    outputs: Doubles

    def value_and_gradient(self, point: Doubles, gradient: Doubles) -> float:
        clear(gradient)
        return _backpropagate(self, layers(self, point), layers(self, gradient))


def squared_error(inputs: Doubles, targets: Doubles, hidden: int) -> SquaredError:
    """Lay out inputs [row, input] and targets [row, output] for the kernels."""
    blocked_targets = in_blocks(targets, DOUBLE_LANES)
    return SquaredError(
        inputs=in_blocks(np.column_stack([inputs, np.ones(len(inputs))]), DOUBLE_LANES),
        targets=blocked_targets,
        cells=targets.size,
        hidden=aligned_zeros((_STRIP, hidden + 1, DOUBLE_LANES)),
        outputs=aligned_zeros(blocked_targets.shape),
    )


def weight_count(inputs: int, hidden: int, outputs: int) -> int:
    return outputs * (hidden + 1) + hidden * (inputs + 1)


class Layers(NamedTuple):
    """Views of a weight vector."""

    output: Doubles  # φ [output, unit and bias]
    hidden: Doubles  # ψ [unit, input and bias]


@kernel
def layers(mlp: SquaredError, weights: Doubles) -> Layers:
    outputs, units = mlp.outputs.shape[1], mlp.hidden.shape[1] - 1
    split = outputs * (units + 1)
    return Layers(
        weights[:split].reshape(outputs, units + 1), weights[split:].reshape(units, mlp.inputs.shape[1])
    )


@hot
def _forward(weights: Layers, inputs: Doubles, hidden: Doubles, outputs: Doubles) -> None:
    """Eq. 1."""
    units = len(weights.hidden)
    layer_sums(weights.hidden, inputs, hidden)
    for block in range(len(inputs)):
        for unit in range(units):
            store(hidden, (block, unit), tanh(load(hidden, (block, unit))))
        store(hidden, (block, units), load(inputs, (block, inputs.shape[1] - 1)))
    layer_sums(weights.output, hidden[: len(inputs)], outputs)


@hot
def _outputs_to_deltas(outputs: Doubles, targets: Doubles, cells: int) -> float:
    """Returns these rows' share of the mean squared error."""
    squares = doubles(0.0)
    for block in range(len(outputs)):
        for output in range(outputs.shape[1]):
            residual = load(outputs, (block, output)) - load(targets, (block, output))
            squares = fma(residual, residual, squares)
            store(outputs, (block, output), residual * (2.0 / cells))
    return sum_lanes(squares) / cells


@hot
def _hidden_to_deltas(weights: Layers, hidden: Doubles, output_deltas: Doubles) -> None:
    for block in range(len(output_deltas)):
        first = load(output_deltas, (block, 0))
        for unit in range(len(weights.hidden)):
            delta = weights.output[0, unit] * first
            for output in range(1, len(weights.output)):
                delta = fma(weights.output[output, unit], load(output_deltas, (block, output)), delta)
            activation = load(hidden, (block, unit))
            store(hidden, (block, unit), delta * fma(-activation, activation, 1.0))


@hot
def _backpropagate(mlp: SquaredError, weights: Layers, gradient: Layers) -> float:
    error = 0.0
    for start in range(0, len(mlp.inputs), _STRIP):
        inputs, targets = mlp.inputs[start : start + _STRIP], mlp.targets[start : start + _STRIP]
        hidden, outputs = mlp.hidden[: len(inputs)], mlp.outputs[: len(inputs)]
        _forward(weights, inputs, hidden, outputs)
        error += _outputs_to_deltas(outputs, targets, mlp.cells)
        add_layer_gradient(outputs, hidden, gradient.output)
        _hidden_to_deltas(weights, hidden, outputs)
        add_layer_gradient(hidden, inputs, gradient.hidden)
    return error


@entry
def run_mlp(mlp: SquaredError, weights: Doubles) -> None:
    for start in range(0, len(mlp.inputs), _STRIP):
        strip = slice(start, start + _STRIP)
        _forward(layers(mlp, weights), mlp.inputs[strip], mlp.hidden, mlp.outputs[strip])


def mlp_outputs(mlp: SquaredError, weights: Doubles) -> Doubles:
    """The network's outputs [row, output] on the table that `mlp` holds."""
    run_mlp(mlp, weights)
    outputs = mlp.outputs.shape[1]
    return mlp.outputs.transpose(0, 2, 1).reshape(-1, outputs)[: mlp.cells // outputs].copy()

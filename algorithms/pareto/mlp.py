"""The multilayer perceptron of Eq. 1, its mean squared error and the gradient of that error.

A weight vector is in the paper's order: each output's weights and bias, then each hidden unit's.
"""

from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Doubles, aligned_zeros, in_blocks
from ..numerics.elementary import tanh
from ..numerics.jit import entry, hot, kernel
from ..numerics.linear import layer_gradient, layer_sums
from ..numerics.simd import DOUBLE_LANES, doubles, fma, load, store, sum_lanes


class SquaredError(NamedTuple):
    """An MLP on a table, as an objective. All arrays are [block, column, lane]."""

    inputs: Doubles  # the last column is 1 for a row and 0 for padding, so padding adds nothing anywhere
    targets: Doubles
    cells: int  # rows × outputs
    # Scratch space.
    hidden: Doubles  # with the same last column as the inputs
    outputs: Doubles
    deltas: Doubles

    def value_and_gradient(self, point: Doubles, gradient: Doubles) -> float:
        output_weights, hidden_weights = layers(self, point)
        output_gradient, hidden_gradient = layers(self, gradient)
        _forward(self, output_weights, hidden_weights)
        error = _replace_outputs_by_deltas(self)
        layer_gradient(self.outputs, self.hidden, output_gradient)
        _backward(self, output_weights)
        layer_gradient(self.deltas, self.inputs, hidden_gradient)
        return error


def squared_error(inputs: Doubles, targets: Doubles, hidden: int) -> SquaredError:
    """Lay out inputs [row, input] and targets [row, output] for the kernels."""
    blocked = in_blocks(np.column_stack([inputs, np.ones(len(inputs))]), DOUBLE_LANES)
    activations = aligned_zeros((len(blocked), hidden + 1, DOUBLE_LANES))
    activations[:, -1] = blocked[:, -1]
    return SquaredError(
        inputs=blocked,
        targets=in_blocks(targets, DOUBLE_LANES),
        cells=targets.size,
        hidden=activations,
        outputs=aligned_zeros((len(blocked), targets.shape[1], DOUBLE_LANES)),
        deltas=aligned_zeros((len(blocked), hidden, DOUBLE_LANES)),
    )


def weight_count(inputs: int, hidden: int, outputs: int) -> int:
    return outputs * (hidden + 1) + hidden * (inputs + 1)


@kernel
def layers(mlp: SquaredError, weights: Doubles) -> tuple[Doubles, Doubles]:
    """Views of a weight vector: φ [output, unit and bias] and ψ [unit, input and bias]."""
    outputs, units = mlp.outputs.shape[1], mlp.deltas.shape[1]
    split = outputs * (units + 1)
    return weights[:split].reshape(outputs, units + 1), weights[split:].reshape(units, mlp.inputs.shape[1])


@hot
def _forward(mlp: SquaredError, output_weights: Doubles, hidden_weights: Doubles) -> None:
    """Eq. 1."""
    layer_sums(hidden_weights, mlp.inputs, mlp.hidden)
    for block in range(len(mlp.hidden)):
        for unit in range(len(hidden_weights)):
            store(mlp.hidden, (block, unit), tanh(load(mlp.hidden, (block, unit))))
    layer_sums(output_weights, mlp.hidden, mlp.outputs)


@hot
def _replace_outputs_by_deltas(mlp: SquaredError) -> float:
    """Return the MSE, and leave its derivative by each output in that output's place."""
    squares = doubles(0.0)
    for block in range(len(mlp.outputs)):
        for output in range(mlp.outputs.shape[1]):
            residual = load(mlp.outputs, (block, output)) - load(mlp.targets, (block, output))
            squares = fma(residual, residual, squares)
            store(mlp.outputs, (block, output), residual * (2.0 / mlp.cells))
    return sum_lanes(squares) / mlp.cells


@hot
def _backward(mlp: SquaredError, output_weights: Doubles) -> None:
    for block in range(len(mlp.deltas)):
        for unit in range(mlp.deltas.shape[1]):
            delta = doubles(0.0)
            for output in range(len(output_weights)):
                delta = fma(output_weights[output, unit], load(mlp.outputs, (block, output)), delta)
            activation = load(mlp.hidden, (block, unit))
            store(mlp.deltas, (block, unit), delta * fma(-activation, activation, 1.0))


@entry
def run_mlp(mlp: SquaredError, weights: Doubles) -> None:
    output_weights, hidden_weights = layers(mlp, weights)
    _forward(mlp, output_weights, hidden_weights)


def mlp_outputs(mlp: SquaredError, weights: Doubles) -> Doubles:
    """The network's outputs [row, output] on the table that `mlp` holds."""
    run_mlp(mlp, weights)
    outputs = mlp.outputs.shape[1]
    return mlp.outputs.transpose(0, 2, 1).reshape(-1, outputs)[: mlp.cells // outputs].copy()

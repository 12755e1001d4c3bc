"""A trained product-unit network."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Doubles
from ..numerics.elementary import LN_2, exp
from ..numerics.elementwise import exponentials
from ..numerics.jit import entry
from .factors import Factors

# A unit's value is held within these powers of two: exponents of 5 on 34 inputs would pass float32's range.
MIN_LOG2_UNIT = -60.0
MAX_LOG2_UNIT = 100.0


class Weights(NamedTuple):
    """A weight of 0 is an absent link. The last class has no output node: its output is 0."""

    exponents: Doubles  # [node, factor]
    coefficients: Doubles  # [node, output]
    biases: Doubles  # [output]


@entry
def class_outputs(weights: Weights, logs: Doubles) -> Doubles:
    """fₗ = β₀ + Σⱼ βⱼ Πᵢ xᵢ^wⱼᵢ (Section 2) for every row and class, from the factors' logarithms."""
    exponents, coefficients, biases = weights
    outputs = np.zeros((len(logs), biases.size + 1))
    for row in range(len(logs)):
        for output in range(biases.size):
            outputs[row, output] = biases[output]
        for node in range(len(exponents)):
            power = 0.0
            for i in range(logs.shape[1]):
                power += exponents[node, i] * logs[row, i]
            unit = exp(min(max(power, MIN_LOG2_UNIT * LN_2), MAX_LOG2_UNIT * LN_2))
            for output in range(biases.size):
                outputs[row, output] += coefficients[node, output] * unit
    return outputs


def softmax(outputs: Doubles) -> Doubles:
    """Eq. 1, along the last axis."""
    powers = exponentials(outputs - outputs.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


@dataclass(frozen=True, eq=False)
class ProductUnitNetwork:
    factors: Factors
    weights: Weights

    @property
    def nodes(self) -> int:
        return len(self.weights.exponents)

    @property
    def connections(self) -> int:
        """Links in use, with the biases."""
        exponents, coefficients, biases = self.weights
        return int(np.count_nonzero(exponents) + np.count_nonzero(coefficients)) + biases.size

    def outputs(self, inputs: Doubles) -> Doubles:
        return class_outputs(self.weights, self.factors.logs(inputs))

    def probabilities(self, inputs: Doubles) -> Doubles:
        return softmax(self.outputs(inputs))

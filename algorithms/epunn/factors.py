"""The positive quantities that product units raise to powers, and how they come from the inputs."""

from dataclasses import dataclass

import numpy as np

from ..numerics.arrays import Doubles, Integers
from ..numerics.elementwise import logarithms


@dataclass(frozen=True, eq=False)
class Factors:
    """Factor i is offset + (x − origin) / span, where x is its input column, clipped to [low, high]."""

    column: Integers
    low: Doubles
    high: Doubles
    origin: Doubles
    span: Doubles
    offset: Doubles

    def values(self, inputs: Doubles) -> Doubles:
        return self.offset + (np.clip(inputs[:, self.column], self.low, self.high) - self.origin) / self.span

    def logs(self, inputs: Doubles) -> Doubles:
        return logarithms(self.values(inputs))


def one_to_two(inputs: Doubles) -> Factors:
    """Section 5: each input's training range mapped to [1, 2]. A constant input becomes 1."""
    low, high = inputs.min(axis=0), inputs.max(axis=0)
    span = np.where(high > low, high - low, 1.0)
    return Factors(np.arange(len(low)), low, high, origin=low, span=span, offset=np.ones(len(low)))

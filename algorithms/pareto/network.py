"""A trained MLP with its scaling, and a front of them."""

from dataclasses import dataclass

import numpy as np

from ..numerics.arrays import Doubles, Integers
from .mlp import mlp_outputs, squared_error


@dataclass(frozen=True, eq=False)
class Scaling:
    """Column by column, (x − centre) / spread."""

    centre: Doubles
    spread: Doubles

    @classmethod
    def by_range(cls, table: Doubles) -> "Scaling":
        """Onto [−1, 1]. A constant column becomes 0."""
        low, high = table.min(axis=0), table.max(axis=0)
        return cls((low + high) / 2, np.where(high > low, (high - low) / 2, 1.0))

    @classmethod
    def standard(cls, table: Doubles) -> "Scaling":
        return cls(table.mean(axis=0), np.where(np.ptp(table, axis=0) > 0, table.std(axis=0), 1.0))

    @classmethod
    def none(cls, table: Doubles) -> "Scaling":
        return cls(np.zeros(table.shape[1]), np.ones(table.shape[1]))

    def apply(self, table: Doubles) -> Doubles:
        return (table - self.centre) / self.spread

    def undo(self, table: Doubles) -> Doubles:
        return table * self.spread + self.centre


@dataclass(frozen=True, eq=False)
class TanhNetwork:
    input_scaling: Scaling
    output_scaling: Scaling
    hidden_weights: Doubles  # [unit, input], with the biases as a last column
    output_weights: Doubles  # [output, unit], likewise

    def outputs(self, inputs: Doubles) -> Doubles:
        no_targets = np.zeros((len(inputs), len(self.output_weights)))
        mlp = squared_error(self.input_scaling.apply(inputs), no_targets, len(self.hidden_weights))
        weights = np.concatenate([self.output_weights.ravel(), self.hidden_weights.ravel()])
        return self.output_scaling.undo(mlp_outputs(mlp, weights))


@dataclass(frozen=True, eq=False)
class Front:
    """One entry per point, by rising radius. The errors are on the scaled targets."""

    radius: Doubles
    norm: Doubles  # as achieved: less than the radius where a solver searches the whole ball
    train_mse: Doubles
    validation_mse: Doubles
    calls: Integers
    networks: tuple[TanhNetwork, ...]

    def __len__(self) -> int:
        return len(self.networks)


def class_targets(labels: Integers, classes: int) -> Doubles:
    """±1 targets: one output for two classes, as in the paper, and otherwise one for each class."""
    return np.where(labels[:, None] == (np.arange(classes) if classes > 2 else np.array([1])), 1.0, -1.0)


def winning_class(outputs: Doubles) -> Integers:
    """The inverse of `class_targets`."""
    return outputs.argmax(axis=1) if outputs.shape[1] > 1 else (outputs[:, 0] > 0).astype(np.int64)

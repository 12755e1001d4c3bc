"""The datasets that come from a rule. Each generator returns (inputs, target)."""

import itertools
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.random import RandomState  # whose streams, unlike Generator's, NumPy never changes
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Generator: TypeAlias = Callable[[RandomState], tuple[Array, Array]]

_DECIMALS = 6  # the last bits of sin and exp depend on the CPU
_SAMPLES = 100  # of a curve, or of each class of a shape
_NOISE = 0.2


def _balance(_: RandomState) -> tuple[Array, Array]:
    rows = np.array(list(itertools.product(range(1, 6), repeat=4)), np.float64)
    tilt = np.sign(rows[:, 0] * rows[:, 1] - rows[:, 2] * rows[:, 3]).astype(int)
    return rows, np.array(["R", "B", "L"])[tilt + 1]


def _noisy(curve: Callable[[Array], Array], low: float, high: float) -> Generator:
    def sample(random: RandomState) -> tuple[Array, Array]:
        x = random.uniform(low, high, _SAMPLES)
        return x[:, None], (curve(x) + random.normal(0, _NOISE, _SAMPLES)).round(_DECIMALS)

    return sample


def _gaussian4(random: RandomState) -> tuple[Array, Array]:
    centres = np.repeat([(2, 2), (4, 4), (2, 4), (4, 2)], _SAMPLES // 2, axis=0)
    return random.normal(centres, 0.6), np.repeat(["1", "2"], _SAMPLES)


def _circles2(random: RandomState) -> tuple[Array, Array]:
    """As clusterSim's shapes.circles2, which draws a radius for each coordinate."""
    angle = random.uniform(0, 2 * np.pi, 2 * _SAMPLES)
    radii = np.vstack([random.uniform(*ring, (_SAMPLES, 2)) for ring in [(0.75, 0.9), (0.35, 0.5)]])
    return radii * np.column_stack([np.cos(angle), np.sin(angle)]), np.repeat(["1", "2"], _SAMPLES)


def _two_moons(random: RandomState) -> tuple[Array, Array]:
    """As clusterSim's shapes.two.moon."""
    angle, radius = random.uniform(0, 2 * np.pi, (2, _SAMPLES)), random.uniform(0.8, 1.2, (2, _SAMPLES))
    x, y = np.abs(radius * np.cos(angle)), radius * np.sin(angle)
    points = np.vstack([np.column_stack([x[0] - 0.4, y[0]]), np.column_stack([-x[1], y[1] - 1])])
    return points, np.repeat(["1", "2"], _SAMPLES)


GENERATORS: dict[str, Generator] = {
    "balance": _balance,
    "f1": _noisy(np.sin, 0, 2 * np.pi),
    "f2": _noisy(lambda x: (x - 2) * (2 * x + 1) / (1 + x**2), -8, 12),
    "f3": _noisy(lambda x: 4.26 * (np.exp(-x) - 4 * np.exp(-2 * x) + 3 * np.exp(-3 * x)), 0, 3.25),
    "f4": _noisy(lambda x: np.exp(-0.2 * x) * (1 + 2 * np.sin(0.4 * np.pi * x - np.pi / 4)) - 0.27, 0, 10),
    "f5": _noisy(np.sinc, -4, 4),
    "gaussian4": _gaussian4,
    "circles2": _circles2,
    "two-moons": _two_moons,
}


def generate(name: str, seed: int) -> tuple[pd.DataFrame, Array]:
    inputs, target = GENERATORS[name](RandomState(seed))
    return pd.DataFrame(inputs.round(_DECIMALS)).rename(columns=lambda i: f"x{i + 1}"), target

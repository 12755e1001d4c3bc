"""Random numbers by SplitMix64 (Steele, Lea and Flood, 2014): the same in every NumPy version."""

import hashlib
import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import check_random_state

from .arrays import Doubles, Integers
from .elementary import log
from .jit import entry, hot, inline

Stream: TypeAlias = NDArray[np.uint64]  # one word of state


def seed_from(random_state: Any) -> int:
    """A seed from scikit-learn's `random_state`: None, an integer or a RandomState."""
    return int(check_random_state(random_state).randint(2**63 - 1, dtype=np.int64))


def new_stream(seed: int, *purpose: str | float) -> Stream:
    """A stream of its own for each purpose, so that no draw depends on what was drawn before it."""
    digest = hashlib.sha256("/".join(map(str, (seed, *purpose))).encode()).digest()
    return np.array([int.from_bytes(digest[:8], "little")], np.uint64)


@inline
def uniform(stream: Stream) -> float:
    """Uniform on [0, 1)."""
    stream[0] += np.uint64(0x9E3779B97F4A7C15)
    z = stream[0]
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    z ^= z >> np.uint64(31)
    return float(np.int64(z >> np.uint64(11))) / 2**53


@inline
def below(stream: Stream, count: int) -> int:
    """Uniform on 0 … count − 1."""
    return int(uniform(stream) * count)


@inline
def between(stream: Stream, low: int, high: int) -> int:
    """Uniform on low … high."""
    return low + below(stream, high - low + 1)


@hot
def normal(stream: Stream) -> float:
    """Standard normal, by Marsaglia's polar method."""
    while True:
        u, v = 2.0 * uniform(stream) - 1.0, 2.0 * uniform(stream) - 1.0
        square = u * u + v * v
        if 0.0 < square < 1.0:
            return u * math.sqrt(-2.0 * log(square) / square)


@entry
def normals(stream: Stream, count: int) -> Doubles:
    values = np.empty(count)
    for i in range(count):
        values[i] = normal(stream)
    return values


def shuffled(stream: Stream, strata: Integers) -> Integers:
    """Row numbers, stratum after stratum, in random order within each."""
    return np.lexsort((normals(stream, len(strata)), strata))

"""`elementary`'s functions for NumPy arrays, in place of np.log and np.exp, whose last bits vary."""

import numpy as np

from .arrays import Doubles
from .elementary import exp, log
from .jit import entry


@entry
def _logs(values: Doubles) -> Doubles:
    logs = np.empty(values.size)
    for i in range(values.size):
        logs[i] = log(values[i])
    return logs


@entry
def _exps(values: Doubles) -> Doubles:
    powers = np.empty(values.size)
    for i in range(values.size):
        powers[i] = exp(values[i])
    return powers


def logarithms(values: Doubles) -> Doubles:
    return _logs(values.ravel()).reshape(values.shape)


def exponentials(values: Doubles) -> Doubles:
    return _exps(values.ravel()).reshape(values.shape)

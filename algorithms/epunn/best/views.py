"""Two ways to turn inputs into factors. The paper's shift to [1, 2] serves neither power laws nor bumps."""

import numpy as np
from numpy.typing import NDArray

from ...numerics.arrays import Doubles, Integers
from ...numerics.elementwise import exponentials
from ..factors import Factors

_RATIO_MARGIN = 0.25  # of an input's range
_MIRROR_MARGIN = 0.05


def ratios(inputs: Doubles) -> Factors:
    """Positive inputs as they are, so that one unit can be an exact power law. The others are shifted."""
    low, high = inputs.min(axis=0), inputs.max(axis=0)
    origin = np.where(low > 0, 0.0, low - _RATIO_MARGIN * (high - low))
    varying = _informative(inputs)
    return _centred(inputs, varying, origin[varying], np.ones(len(varying)))


def mirrored(inputs: Doubles) -> Factors:
    """Each input's distances from both ends of its range.

    (x − low)ᵃ (high − x)ᵇ is a bump where a and b are positive, and a bowl where they are negative, so
    a unit can pick out a region. An input with two values has no inside, and gets one factor.
    """
    low, high = inputs.min(axis=0), inputs.max(axis=0)
    margin = _MIRROR_MARGIN * (high - low)
    rising = _informative(inputs)
    falling = rising[_has_inside(inputs)[rising]]
    origin = np.concatenate([(low - margin)[rising], (high + margin)[falling]])
    return _centred(
        inputs, np.append(rising, falling), origin, np.repeat([1.0, -1.0], [len(rising), len(falling)])
    )


def _has_inside(inputs: Doubles) -> NDArray[np.bool_]:
    return ((inputs > inputs.min(axis=0)) & (inputs < inputs.max(axis=0))).any(axis=0)


def _informative(inputs: Doubles) -> Integers:
    """The columns that vary, without two-valued ones that repeat or negate another, as one-hot pairs do."""
    # By more than rounding error: else a margin would round away, and leave a factor of 0.
    varies = np.ptp(inputs, axis=0) > 1e-12 * np.abs(inputs).max(axis=0)
    has_inside = _has_inside(inputs)
    flags = np.flatnonzero(varies & ~has_inside)
    first_of_kind = {(inputs[:, flag] == inputs[0, flag]).tobytes(): flag for flag in flags[::-1]}
    return np.flatnonzero(
        varies & (has_inside | np.isin(np.arange(len(varies)), list(first_of_kind.values())))
    )


def _centred(inputs: Doubles, column: Integers, origin: Doubles, sign: Doubles) -> Factors:
    """Factors whose geometric mean is 1, which keeps every unit near 1 whatever its exponents."""
    low, high, offset = inputs.min(axis=0)[column], inputs.max(axis=0)[column], np.zeros(len(column))
    mean_logs = Factors(column, low, high, origin, sign, offset).logs(inputs).mean(axis=0)
    return Factors(column, low, high, origin, sign * exponentials(mean_logs), offset)

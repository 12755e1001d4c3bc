"""Intervals and significance tests."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special, stats

_TIE_DECIMALS = 9  # differences that agree this far are ties; the rest is rounding error


def mean_interval(values: ArrayLike) -> tuple[float, float, float]:
    """The mean, and the ends of its 95% t-interval. One value gives an unbounded interval."""
    sample = np.asarray(values, float)
    mean = float(sample.mean())
    if sample.size < 2:
        return mean, -math.inf, math.inf
    half_width = float(stats.t.ppf(0.975, sample.size - 1) * sample.std(ddof=1) / math.sqrt(sample.size))
    return mean, mean - half_width, mean + half_width


class Wilcoxon(NamedTuple):
    n: int  # pairs, ties included
    wins: int
    losses: int
    z: float  # positive where the first is larger
    p_approximate: float
    p_exact: float


def wilcoxon(differences: ArrayLike) -> Wilcoxon:
    """The two-sided signed-rank test, with zeros dropped and tied ranks averaged.

    `p_approximate` is the normal approximation without continuity correction, which the spherical-weights
    paper used. `p_exact` counts all 2ⁿ assignments of signs, so it is exact with ties too.

    >>> wilcoxon([1, 2, 3, 4, 5]).p_exact
    0.0625
    """
    rounded = np.round(np.asarray(differences, float), _TIE_DECIMALS)
    signed = rounded[rounded != 0]
    if not signed.size:
        return Wilcoxon(rounded.size, 0, 0, 0.0, 1.0, 1.0)
    ranks = np.rint(2 * stats.rankdata(np.abs(signed))).astype(int)  # doubled, so that they are whole
    positive, total = ranks[signed > 0].sum(), ranks.sum()
    z = float((2 * positive - total) / math.sqrt((ranks**2).sum()))
    chances = np.zeros(total + 1)  # of each sum of positive ranks
    chances[0] = 1.0
    for rank in ranks:
        chances = (chances + np.roll(chances, rank)) / 2
    exact = min(1.0, 2 * float(chances[: min(positive, total - positive) + 1].sum()))
    return Wilcoxon(
        rounded.size,
        int((signed > 0).sum()),
        int((signed < 0).sum()),
        z,
        math.erfc(abs(z) / math.sqrt(2)),
        exact,
    )


def corrected_t(differences: ArrayLike, folds: int) -> tuple[float, float]:
    """t and two-sided p of the paired test, with Nadeau and Bengio's (2003) correction.

    Cross-validation's training sets overlap, so the variance of the mean of n differences is taken to be
    (1/n + test rows / training rows) · s², not s² / n.
    """
    sample = np.asarray(differences, float)
    mean, variance = sample.mean(), (1 / sample.size + 1 / (folds - 1)) * sample.var(ddof=1)
    if variance == 0:
        return (0.0, 1.0) if mean == 0 else (math.copysign(math.inf, mean), 0.0)
    t = float(mean / math.sqrt(variance))
    return t, float(2 * stats.t.sf(abs(t), sample.size - 1))


def holm(p_values: ArrayLike) -> NDArray[np.float64]:
    """Holm's adjustment for testing them all.

    >>> holm([0.01, 0.04, 0.03]).tolist()
    [0.03, 0.06, 0.06]
    """
    p = np.asarray(p_values, float)
    order = np.argsort(p, kind="stable")
    adjusted = np.empty_like(p)
    adjusted[order] = np.minimum(1.0, np.maximum.accumulate(p[order] * np.arange(p.size, 0, -1)))
    return adjusted


def friedman(scores: ArrayLike) -> tuple[NDArray[np.float64], float]:
    """For scores [dataset, method]: each method's mean rank (1 is the largest), and the χ² test's p."""
    ranks = stats.rankdata(-np.round(np.asarray(scores, float), _TIE_DECIMALS), axis=1)
    methods = ranks.shape[1]
    centred = ranks - (methods + 1) / 2
    if not centred.any():
        return ranks.mean(axis=0), 1.0
    statistic = (methods - 1) * np.square(centred.sum(axis=0)).sum() / np.square(centred).sum()
    return ranks.mean(axis=0), float(special.chdtrc(methods - 1, statistic))

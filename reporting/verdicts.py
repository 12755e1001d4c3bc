"""The rules that turn measurements into verdicts. docs/reproduction.md states them in words."""

from typing import NamedTuple

from .published import WILCOXON_ALPHA

VERDICTS = REPRODUCED, NOT_REPRODUCED, INCONCLUSIVE, NOT_COMPARABLE = (
    "reproduced",
    "not reproduced",
    "inconclusive",
    "not comparable",
)


class Margin(NamedTuple):
    size: float
    relative: bool

    def __str__(self) -> str:
        return f"{self.size:.0%}" if self.relative else f"{self.size:g} points"


EPUNN_ACCURACY = Margin(2.5, relative=False)
PARETO_ACCURACY = Margin(5.0, relative=False)  # the paper's means are of a single 5-fold run
HYPERVOLUME = Margin(0.2, relative=True)
MSE = CONNECTIONS = Margin(0.3, relative=True)


def of_mean(published: float, low: float, high: float, margin: Margin) -> str:
    """By where our interval lies: wholly inside the margin, wholly outside it, or across its edge."""
    width = margin.size * published if margin.relative else margin.size
    if published - width <= low and high <= published + width:
        return REPRODUCED
    return NOT_REPRODUCED if high < published - width or low > published + width else INCONCLUSIVE


def of_count(published: int, low: int, high: int) -> str:
    """By the counts at the two ends of our interval."""
    if low == high == published:
        return REPRODUCED
    return INCONCLUSIVE if low <= published <= high else NOT_REPRODUCED


def of_difference(p: float, as_claimed: bool) -> str:
    """For a claim that one method is ahead."""
    if p >= WILCOXON_ALPHA:
        return INCONCLUSIVE
    return REPRODUCED if as_claimed else NOT_REPRODUCED


def of_no_difference(p: float) -> str:
    """For a claim that the test finds no difference."""
    return REPRODUCED if p >= WILCOXON_ALPHA else NOT_REPRODUCED

"""How the papers ran their experiments."""

from typing import NamedTuple


class Protocol(NamedTuple):
    paper: str
    repeats: int
    folds: int


PROTOCOLS = {
    "epunn": Protocol("epunn", repeats=10, folds=10),
    "baselines": Protocol("epunn", repeats=10, folds=10),
    "pareto": Protocol("pareto", repeats=3, folds=5),
}
# The text allows 6 nodes everywhere, but Table 1's sizes are only reached with its #node column as the cap.
NODE_CAPS = {"heart": 2, "ionosphere": 3, "balance": 5, "australian-card": 3}

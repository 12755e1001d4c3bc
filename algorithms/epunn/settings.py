"""The parameters of the evolution (Section 5), and the two readings of what the paper leaves open."""

from typing import NamedTuple

POPULATION = 1000
ELITE = POPULATION // 10  # replicated, and mutated parametrically
TOP = POPULATION // 5  # whose mean fitness the stop rule watches
MAX_NODES = 6
WEIGHT_RANGE = 5.0
NODES_PER_MUTATION = (1, 2)
LINKS_PER_MUTATION = (1, 6)
EXPONENT_VARIANCE = 0.5  # α₁(0)
COEFFICIENT_VARIANCE = 1.0  # α₂(0)
ADAPTATION_RATE = 0.1  # λ
ADAPTATION_PERIOD = 5  # s
PATIENCE = 20
MAX_GENERATIONS = 500


class Reading(NamedTuple):
    """One way to fill the paper's gaps."""

    min_nodes: int
    max_nodes: int
    max_start_nodes: int
    start_draws: int  # populations drawn at the start, of which the fittest networks are kept
    cooled_counts: bool  # a mutation touches fewer items as the temperature falls
    blind_links: bool  # link mutations pick any slot, in use or not, and add weights from U[0, 1]


def paper_reading(max_nodes: int) -> Reading:
    """Gaps filled after the authors' later program, NNEP. Picked after comparing with their Table 1."""
    return Reading(
        min_nodes=max(1, max_nodes - 2),
        max_nodes=max_nodes,
        max_start_nodes=max(1, max_nodes - 1),
        start_draws=10,
        cooled_counts=True,
        blind_links=True,
    )


def literal_reading(max_nodes: int) -> Reading:
    """What the text says, and nothing else."""
    return Reading(
        min_nodes=1,
        max_nodes=max_nodes,
        max_start_nodes=max_nodes,
        start_draws=1,
        cooled_counts=False,
        blind_links=False,
    )

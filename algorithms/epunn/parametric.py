"""Parametric mutation by simulated annealing, and the rule that adapts its variances (Section 4)."""

import math

from ..numerics.arrays import Singles
from ..numerics.chance import Stream, normal, uniform
from ..numerics.elementary import exp
from ..numerics.jit import hot, inline
from .fitness import TrainingSet, evaluate
from .population import Population, copy_network
from .settings import ADAPTATION_RATE
from .structural import temperature


@inline
def _add_noise(weights: Singles, variance: float, stream: Stream) -> None:
    deviation = math.sqrt(variance)
    for i in range(weights.size):
        if weights[i] != 0.0:
            weights[i] += deviation * normal(stream)


@inline
def accepts(gain: float, heat: float, stream: Stream) -> bool:
    """The annealing criterion: always if ΔA ≥ 0, otherwise with probability exp(ΔA / T)."""
    return gain >= 0.0 or uniform(stream) < exp(gain / heat)


@hot
def mutate_parameters(
    population: Population, network: int, variances: tuple[float, float], data: TrainingSet, stream: Stream
) -> bool:
    """One annealing step on all weights at once. Returns whether it strictly improved the network."""
    trial = len(population.nodes) - 1  # the last slot is kept free for this
    copy_network(population, network, trial)
    for node in range(population.nodes[trial]):
        _add_noise(population.exponents[trial, node], variances[0], stream)
        _add_noise(population.coefficients[trial, node], variances[1], stream)
    _add_noise(population.biases[trial], variances[1], stream)
    evaluate(population, trial, data)
    gain = population.fitness[trial] - population.fitness[network]
    if accepts(gain, temperature(population, network), stream):
        copy_network(population, trial, network)
    return gain > 0.0


def one_fifth_rule(variance: float, successes: int, steps: int) -> float:
    """Eq. 3: widen the noise if more than a fifth of the steps succeeded, narrow it if fewer did."""
    if 5 * successes == steps:
        return variance
    return variance * (1 + ADAPTATION_RATE if 5 * successes > steps else 1 - ADAPTATION_RATE)

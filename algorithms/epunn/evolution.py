"""The evolutionary algorithm of Section 4."""

from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Doubles, Integers
from ..numerics.chance import Stream
from ..numerics.jit import entry
from . import settings
from .fitness import TrainingSet, evaluate, evaluate_all, training_set
from .network import Weights
from .parametric import mutate_parameters, one_fifth_rule
from .population import Population, copy_network, draw_network, empty_population
from .settings import ELITE, POPULATION, TOP, Reading
from .structural import mutate_structure


class Evolved(NamedTuple):
    population: Population
    ranking: Integers  # the population's slots, fittest first
    history: Doubles  # [generation, (best fitness, mean of the top fifth)], from the start population on
    stop_reason: str  # "stagnation" or "max_generations"

    def fittest(self) -> Weights:
        best = self.ranking[0]
        nodes = self.population.nodes[best]
        return Weights(
            self.population.exponents[best, :nodes].astype(np.float64),
            self.population.coefficients[best, :nodes].astype(np.float64),
            self.population.biases[best].astype(np.float64),
        )


@entry
def draw_networks(population: Population, slots: Integers, reading: Reading, stream: Stream) -> None:
    for slot in slots:
        draw_network(population, slot, reading, stream)


@entry
def next_generation(
    population: Population,
    ranking: Integers,
    variances: tuple[float, float],
    reading: Reading,
    data: TrainingSet,
    stream: Stream,
) -> int:
    """Steps (c) to (f), in place. Returns how many parametric mutations improved their network."""
    copy_network(population, ranking[0], ranking[POPULATION])
    successes = 0
    for rank in range(ELITE):
        copy_network(population, ranking[rank], ranking[POPULATION - ELITE + rank])
        successes += mutate_parameters(population, ranking[rank], variances, data, stream)
    for network in ranking[ELITE:POPULATION]:
        if mutate_structure(population, network, reading, stream):
            evaluate(population, network, data)
    return successes


def _ranked(population: Population, slots: Integers) -> Integers:
    # Stable, because the default sort breaks ties differently from one CPU to the next.
    return slots[np.argsort(-population.fitness[slots], kind="stable")]


def _start(population: Population, reading: Reading, data: TrainingSet, stream: Stream) -> Integers:
    """Step (1). Returns the ranking, with one spare slot at its end for the copy of the best."""
    slots = np.arange(len(population.nodes) - 1)
    for draw in range(reading.start_draws):
        newcomers = slots[POPULATION:] if draw else slots[:POPULATION]
        draw_networks(population, newcomers, reading, stream)
        evaluate_all(population, newcomers, data)
        slots = _ranked(population, slots)
    return slots[: POPULATION + 1]


def _standing(population: Population, ranking: Integers) -> tuple[float, float]:
    top = population.fitness[ranking[:TOP]]
    return top[0], top.sum() / TOP


def evolve(
    logs: Doubles,
    labels: Integers,
    classes: int,
    reading: Reading,
    stream: Stream,
    max_generations: int = settings.MAX_GENERATIONS,
) -> Evolved:
    """Evolve networks on the logarithms of the scaled inputs, until neither record improves any more."""
    data = training_set(logs, labels, classes, reading.max_nodes)
    # Room for the population, for as many newcomers at the start, and for the annealing's trial network.
    population = empty_population(2 * POPULATION + 1, reading.max_nodes, logs.shape[1], classes - 1)
    ranking = _start(population, reading, data, stream)
    history = [_standing(population, ranking)]
    best_record, top_record = history[0]
    variances = (settings.EXPONENT_VARIANCE, settings.COEFFICIENT_VARIANCE)
    successes = stagnant = 0
    for generation in range(1, max_generations + 1):
        successes += next_generation(population, ranking, variances, reading, data, stream)
        ranking = _ranked(population, ranking)
        if generation % settings.ADAPTATION_PERIOD == 0:
            steps = settings.ADAPTATION_PERIOD * ELITE
            variances = (
                one_fifth_rule(variances[0], successes, steps),
                one_fifth_rule(variances[1], successes, steps),
            )
            successes = 0
        best, top = _standing(population, ranking)
        history.append((best, top))
        stagnant = 0 if best > best_record or top > top_record else stagnant + 1
        best_record, top_record = max(best, best_record), max(top, top_record)
        if stagnant == settings.PATIENCE:
            return Evolved(population, ranking, np.array(history), "stagnation")
    return Evolved(population, ranking, np.array(history), "max_generations")

"""A population of networks as arrays, and the drawing of new nodes. A weight of 0 is an absent link."""

from typing import NamedTuple

import numpy as np

from ..numerics.arrays import Doubles, Integers, Singles
from ..numerics.chance import Stream, below, between, uniform
from ..numerics.jit import hot, inline
from .settings import WEIGHT_RANGE, Reading


class Population(NamedTuple):
    exponents: Singles  # [network, node, input]: w
    coefficients: Singles  # [network, node, output]: β
    biases: Singles  # [network, output]: β₀
    nodes: Integers  # [network]: how many of the leading nodes exist
    fitness: Doubles  # [network]


def empty_population(size: int, max_nodes: int, inputs: int, outputs: int) -> Population:
    return Population(
        np.zeros((size, max_nodes, inputs), np.float32),
        np.zeros((size, max_nodes, outputs), np.float32),
        np.zeros((size, outputs), np.float32),
        np.zeros(size, np.int64),
        np.zeros(size),
    )


@inline
def _copy_weights(source: Singles, target: Singles) -> None:
    for i in range(source.size):
        target[i] = source[i]


@inline
def copy_node(population: Population, source: int, node: int, target: int, place: int) -> None:
    _copy_weights(population.exponents[source, node], population.exponents[target, place])
    _copy_weights(population.coefficients[source, node], population.coefficients[target, place])


@hot
def copy_network(population: Population, source: int, target: int) -> None:
    for node in range(population.nodes[source]):
        copy_node(population, source, node, target, node)
    _copy_weights(population.biases[source], population.biases[target])
    population.nodes[target] = population.nodes[source]
    population.fitness[target] = population.fitness[source]


@inline
def remove_node(population: Population, network: int, node: int) -> None:
    population.nodes[network] -= 1
    copy_node(population, network, population.nodes[network], network, node)


@inline
def random_weight(stream: Stream) -> float:
    return WEIGHT_RANGE * (2.0 * uniform(stream) - 1.0)


@hot
def append_random_node(population: Population, network: int, stream: Stream) -> None:
    """A new node draws some inputs with replacement, and links to some distinct outputs."""
    node = population.nodes[network]
    population.nodes[network] += 1
    exponents, coefficients = population.exponents[network, node], population.coefficients[network, node]
    for i in range(exponents.size):
        exponents[i] = 0.0
    for _ in range(between(stream, 1, exponents.size)):
        exponents[below(stream, exponents.size)] = random_weight(stream)
    wanted = between(stream, 1, coefficients.size)
    for output in range(coefficients.size):  # selection sampling: every subset is equally likely
        linked = below(stream, coefficients.size - output) < wanted
        coefficients[output] = random_weight(stream) if linked else 0.0
        wanted -= linked


@hot
def draw_network(population: Population, network: int, reading: Reading, stream: Stream) -> None:
    population.nodes[network] = 0
    for _ in range(between(stream, reading.min_nodes, reading.max_start_nodes)):
        append_random_node(population, network, stream)
    for output in range(population.biases.shape[1]):
        population.biases[network, output] = random_weight(stream)

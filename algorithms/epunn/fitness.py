"""The error of a network (Eq. 2) and its fitness: where nearly all of the evolution's time goes.

Everything is float32 and in base 2, on blocks of 64 rows that stay in registers.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..numerics.arrays import Doubles, Integers, Singles, aligned_zeros, in_blocks
from ..numerics.elementary import LN_2, LOG2_E, exp2_single, log
from ..numerics.jit import entry, hot, inline
from ..numerics.simd import (
    SINGLE_LANES,
    Lanes,
    exponent,
    fma,
    load,
    mantissa,
    maximum,
    minimum,
    multiply_lanes,
    singles,
    store,
    sum_lanes,
    where_positive,
)
from .network import MAX_LOG2_UNIT, MIN_LOG2_UNIT
from .population import Population

_BLOCKS_PER_CARRY = 8  # a product of so many softmax sums fits float32 for up to 50,000 classes


class TrainingSet(NamedTuple):
    logs: Singles  # [block, input, lane]: log₂ of the scaled inputs
    targets: Singles  # [block, output, lane]: 1-of-J, without the last class
    last_block: Singles  # [lane]: 1 for a row, 0 for padding
    rows: int
    # Scratch space for one network.
    links: NDArray[np.uint32]  # [node, link]: the inputs that a node uses
    link_counts: NDArray[np.uint32]  # [node]
    units: Singles  # [node, lane]


def training_set(logs: Doubles, labels: Integers, classes: int, max_nodes: int) -> TrainingSet:
    """Lay out natural logarithms [row, input] and labels 0 … classes − 1 for the kernel."""
    rows, inputs = logs.shape
    return TrainingSet(
        logs=in_blocks(logs * LOG2_E, SINGLE_LANES, np.float32),
        targets=in_blocks(labels[:, None] == np.arange(classes - 1), SINGLE_LANES, np.float32),
        last_block=(np.arange(SINGLE_LANES) <= (rows - 1) % SINGLE_LANES).astype(np.float32),
        rows=rows,
        links=np.zeros((max_nodes, inputs), np.uint32),
        link_counts=np.zeros(max_nodes, np.uint32),
        units=aligned_zeros((max_nodes, SINGLE_LANES), np.float32),
    )


@inline
def _list_links(exponents: Singles, nodes: int, data: TrainingSet) -> None:
    for node in range(nodes):
        count = 0
        for i in range(exponents.shape[1]):  # no branch: it would be mispredicted half the time
            data.links[node, count] = i
            count += exponents[node, i] != 0.0
        data.link_counts[node] = count


@inline
def product_unit(exponents: Singles, node: int, data: TrainingSet, block: int) -> Lanes:
    """Bⱼ = Πᵢ xᵢ^wⱼᵢ (Section 2), as 2^(Σᵢ wⱼᵢ log₂ xᵢ) over the links in use."""
    power = singles(0.0)
    for link in range(data.link_counts[node]):
        i = data.links[node, link]
        power = fma(exponents[node, i], load(data.logs, (block, i)), power)
    return exp2_single(minimum(maximum(power, MIN_LOG2_UNIT), MAX_LOG2_UNIT))


@inline
def output_node(bias: float, coefficients: Singles, nodes: int, output: int, units: Singles) -> Lanes:
    """fₗ = β₀ + Σⱼ βⱼ Bⱼ (Section 2), times log₂ e."""
    f = singles(bias * np.float32(LOG2_E))
    for node in range(nodes):
        f = fma(coefficients[node, output] * np.float32(LOG2_E), load(units, node), f)
    return f


@hot
def cross_entropy(population: Population, network: int, data: TrainingSet) -> float:
    """Eq. 2: the mean over the rows of log Σₗ exp fₗ − f_label, with f = 0 for the last class.

    With the largest output taken out, a row's term is (largest − f_label) + log(sum), where the sum lies
    in [1, J]. The sums are multiplied together, so that all rows share a single logarithm.
    """
    exponents, coefficients = population.exponents[network], population.coefficients[network]
    biases, nodes = population.biases[network], population.nodes[network]
    _list_links(exponents, nodes, data)
    bits, product = singles(0.0), singles(1.0)
    for block in range(len(data.logs)):
        for node in range(nodes):
            store(data.units, node, product_unit(exponents, node, data, block))
        largest, total, labelled = singles(0.0), singles(1.0), singles(0.0)
        for output in range(biases.size):
            f = output_node(biases[output], coefficients, nodes, output, data.units)
            labelled = fma(load(data.targets, (block, output)), f, labelled)
            lead = f - largest
            ratio = exp2_single(maximum(-abs(lead), MIN_LOG2_UNIT))
            total = where_positive(lead, fma(total, ratio, 1.0), total + ratio)
            largest = maximum(f, largest)
        shortfall = largest - labelled
        is_last = block == len(data.logs) - 1
        if is_last:
            present = load(data.last_block, 0)
            shortfall, total = where_positive(present, shortfall, 0.0), where_positive(present, total, 1.0)
        bits += shortfall
        product *= total
        if is_last or block % _BLOCKS_PER_CARRY == _BLOCKS_PER_CARRY - 1:
            bits, product = bits + exponent(product), mantissa(product)
    return (LN_2 * sum_lanes(bits) + log(multiply_lanes(product))) / data.rows


@inline
def evaluate(population: Population, network: int, data: TrainingSet) -> None:
    """Set the fitness A = 1 / (1 + error) of Section 4. An error that overflowed gives 0."""
    error = cross_entropy(population, network, data)
    population.fitness[network] = 1.0 / (1.0 + error) if error >= 0.0 else 0.0


@entry
def evaluate_all(population: Population, networks: Integers, data: TrainingSet) -> None:
    for network in networks:
        evaluate(population, network, data)

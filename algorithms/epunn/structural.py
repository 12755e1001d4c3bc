"""The five structural mutations of Section 4.

Each returns whether it applied, and whether that changed the network: deleting a link that was never there
applies, but needs no new evaluation.
"""

from ..numerics.arrays import Singles
from ..numerics.chance import Stream, below, between, uniform
from ..numerics.jit import hot, inline
from .population import Population, append_random_node, random_weight, remove_node
from .settings import LINKS_PER_MUTATION, NODES_PER_MUTATION, Reading

REFUSED, UNCHANGED, CHANGED = 0, 1, 2  # ordered, so that max() combines outcomes
_DELETE_NODES, _DELETE_LINKS, _FUSE_NODES, _ADD_NODES, _ADD_LINKS = range(5)
_MAX_PICKS = 100  # a network with one input and a cap of one node may admit no mutation at all


@inline
def temperature(population: Population, network: int) -> float:
    """T = 1 − A."""
    return 1.0 - population.fitness[network]


@inline
def _how_many(limits: tuple[int, int], heat: float, reading: Reading, stream: Stream) -> int:
    low, high = limits
    if reading.cooled_counts:
        return low + int(uniform(stream) * heat * (high - low))
    return between(stream, low, high)


@inline
def _links_of_node(layer: Singles, node: int) -> int:
    count = 0
    for end in range(layer.shape[1]):
        count += layer[node, end] != 0.0
    return count


@inline
def _links_of_output(coefficients: Singles, nodes: int, output: int) -> int:
    count = 0
    for node in range(nodes):
        count += coefficients[node, output] != 0.0
    return count


@inline
def _picks_output_layer(population: Population, stream: Stream) -> bool:
    # With two classes every node has its one output link, and keeps it.
    return population.biases.shape[1] > 1 and uniform(stream) < 0.5


@hot
def _pick_slot(layer: Singles, nodes: int, in_use: bool, reading: Reading, stream: Stream) -> tuple[int, int]:
    """A (node, input or output) at random: any one, or one that is `in_use` or not. Node −1 if none is."""
    width = layer.shape[1]
    if not reading.blind_links:
        used = 0
        for node in range(nodes):
            used += _links_of_node(layer, node)
        if used == (0 if in_use else nodes * width):
            return -1, -1
    while True:
        node, end = below(stream, nodes), below(stream, width)
        if reading.blind_links or (layer[node, end] != 0.0) == in_use:
            return node, end


@hot
def delete_nodes(population: Population, network: int, reading: Reading, stream: Stream) -> int:
    coefficients, outcome = population.coefficients[network], REFUSED
    for _ in range(_how_many(NODES_PER_MUTATION, temperature(population, network), reading, stream)):
        nodes = population.nodes[network]
        if nodes <= reading.min_nodes:
            break
        node = below(stream, nodes)
        for output in range(coefficients.shape[1]):
            if coefficients[node, output] != 0.0 and _links_of_output(coefficients, nodes, output) == 1:
                return outcome
        remove_node(population, network, node)
        outcome = CHANGED
    return outcome


@hot
def delete_links(population: Population, network: int, reading: Reading, stream: Stream) -> int:
    nodes, outcome = population.nodes[network], REFUSED
    for _ in range(_how_many(LINKS_PER_MUTATION, temperature(population, network), reading, stream)):
        to_output = _picks_output_layer(population, stream)
        layer = population.coefficients[network] if to_output else population.exponents[network]
        node, end = _pick_slot(layer, nodes, True, reading, stream)
        if node < 0 or _links_of_node(layer, node) <= 1:
            break
        if to_output and _links_of_output(layer, nodes, end) <= 1:
            break
        outcome = max(outcome, CHANGED if layer[node, end] != 0.0 else UNCHANGED)
        layer[node, end] = 0.0
    return outcome


@inline
def _fuse_layer(layer: Singles, a: int, b: int, share: float, stream: Stream) -> None:
    """Node a gets share · (a + b) for a common link, and every other link with probability 1/2."""
    for end in range(layer.shape[1]):
        both = layer[a, end] + layer[b, end]
        if layer[a, end] != 0.0 and layer[b, end] != 0.0:
            layer[a, end] = share * both
        elif both != 0.0:
            layer[a, end] = both if uniform(stream) < 0.5 else 0.0


@hot
def fuse_nodes(population: Population, network: int, reading: Reading, stream: Stream) -> int:
    nodes = population.nodes[network]
    if nodes <= reading.min_nodes:
        return REFUSED
    a = below(stream, nodes)
    b = (a + between(stream, 1, nodes - 1)) % nodes
    _fuse_layer(population.exponents[network], a, b, 0.5, stream)
    _fuse_layer(population.coefficients[network], a, b, 1.0, stream)
    remove_node(population, network, b)
    return CHANGED


@hot
def add_nodes(population: Population, network: int, reading: Reading, stream: Stream) -> int:
    wanted = _how_many(NODES_PER_MUTATION, temperature(population, network), reading, stream)
    added = min(wanted, reading.max_nodes - population.nodes[network])
    for _ in range(added):
        append_random_node(population, network, stream)
    return CHANGED if added > 0 else REFUSED


@hot
def add_links(population: Population, network: int, reading: Reading, stream: Stream) -> int:
    outcome = REFUSED
    for _ in range(_how_many(LINKS_PER_MUTATION, temperature(population, network), reading, stream)):
        to_output = _picks_output_layer(population, stream)
        layer = population.coefficients[network] if to_output else population.exponents[network]
        node, end = _pick_slot(layer, population.nodes[network], False, reading, stream)
        if node >= 0:
            layer[node, end] = uniform(stream) if reading.blind_links else random_weight(stream)
            outcome = CHANGED
    return outcome


@inline
def _apply(mutation: int, population: Population, network: int, reading: Reading, stream: Stream) -> int:
    if mutation == _DELETE_NODES:
        return delete_nodes(population, network, reading, stream)
    if mutation == _DELETE_LINKS:
        return delete_links(population, network, reading, stream)
    if mutation == _FUSE_NODES:
        return fuse_nodes(population, network, reading, stream)
    if mutation == _ADD_NODES:
        return add_nodes(population, network, reading, stream)
    return add_links(population, network, reading, stream)


@hot
def mutate_structure(population: Population, network: int, reading: Reading, stream: Stream) -> bool:
    """Try each mutation with probability T, the shrinking ones first. Returns whether anything changed."""
    heat, outcome = temperature(population, network), REFUSED
    for mutation in range(5):
        if uniform(stream) < heat:
            outcome = max(outcome, _apply(mutation, population, network, reading, stream))
            if outcome != REFUSED and mutation <= _FUSE_NODES:
                break
    for _ in range(_MAX_PICKS):
        if outcome != REFUSED:
            break
        outcome = _apply(below(stream, 5), population, network, reading, stream)
    return outcome == CHANGED

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import softmax

from repro.algorithms import EPUNNClassifier
from repro.algorithms.epunn import evolution, parametric, structural
from repro.algorithms.epunn.factors import one_to_two
from repro.algorithms.epunn.fitness import evaluate_all, training_set
from repro.algorithms.epunn.population import empty_population
from repro.algorithms.epunn.settings import POPULATION, literal_reading, paper_reading
from repro.algorithms.numerics.chance import new_stream
from support import twins

READINGS = [paper_reading(5), literal_reading(6)]


def problem(rows=100, inputs=4, classes=3, seed=0):
    random = np.random.RandomState(seed)
    return random.uniform(1, 2, (rows, inputs)), random.randint(classes, size=rows)


def drawn(size, reading, inputs=4, classes=3, seed=0):
    population = empty_population(size, reading.max_nodes, inputs, classes - 1)
    evolution.draw_networks(population, np.arange(size), reading, new_stream(seed))
    return population


def weights(population, network):
    nodes = population.nodes[network]
    parts = (
        population.exponents[network, :nodes],
        population.coefficients[network, :nodes],
        population.biases[network],
    )
    return [part.astype(float) for part in parts]


def twin_fitness(population, network, x, labels):
    return 1 / (1 + twins.cross_entropy(twins.product_unit_outputs(x, *weights(population, network)), labels))


@given(
    st.sampled_from([1, 63, 64, 65, 512, 700]), st.integers(1, 40), st.integers(2, 12), st.integers(0, 999)
)
def test_fitness_equals_its_twin(rows, inputs, classes, seed):
    x, labels = problem(rows, inputs, classes, seed)
    population = drawn(5, literal_reading(6), inputs, classes, seed)
    evaluate_all(population, np.arange(5), training_set(np.log(x), labels, classes, 6))
    assert population.fitness == pytest.approx(
        [twin_fitness(population, n, x, labels) for n in range(5)], abs=1e-5
    )


def test_overflowing_networks_have_a_finite_fitness():
    x, labels = problem(inputs=60)
    population = drawn(3, paper_reading(3), inputs=60)
    population.exponents[:] = np.array([50, -50, 50])[:, None, None]
    population.coefficients[2] = 3e38
    evaluate_all(population, np.arange(3), training_set(np.log(x), labels, 3, 3))
    assert ((population.fitness >= 0) & (population.fitness < 1)).all()


@pytest.mark.parametrize("reading", READINGS)
def test_start_networks_follow_the_reading(reading):
    population = drawn(2000, reading)
    assert set(population.nodes) == set(range(reading.min_nodes, reading.max_start_nodes + 1))
    assert set(np.count_nonzero(population.exponents[:, 0], axis=1)) == {1, 2, 3, 4}
    assert np.mean(np.count_nonzero(population.coefficients[:, 0], axis=1)) == pytest.approx(1.5, abs=0.05)
    assert 4.99 < np.abs(population.exponents).max() <= 5


@pytest.mark.parametrize("reading", READINGS)
def test_structural_mutation_keeps_the_limits_and_reports_every_change(reading):
    population, stream, changes = drawn(40, reading), new_stream(1), []
    population.fitness[:] = np.linspace(0, 1, 40)
    for network in list(range(40)) * 50:
        before = weights(population, network)
        changes.append(structural.mutate_structure(population, network, reading, stream))
        assert changes[-1] != all(map(np.array_equal, before, weights(population, network)))
        assert reading.min_nodes <= population.nodes[network] <= reading.max_nodes
    assert all(changes) != reading.blind_links


def test_fusion_averages_exponents_and_adds_coefficients():
    inherited = []
    for seed in range(200):
        population = empty_population(1, 2, 3, 1)
        population.nodes[0], population.exponents[0], population.coefficients[0] = (
            2,
            [[1, 4, 0], [2, 0, 0]],
            [[3], [5]],
        )
        structural.fuse_nodes(population, 0, literal_reading(2), new_stream(seed))
        (exponents,), coefficients, _ = weights(population, 0)
        assert (exponents[0], exponents[2], coefficients.item()) == (1.5, 0, 8)
        inherited.append(exponents[1])
    assert set(inherited) == {0, 4}
    assert np.mean(inherited) == pytest.approx(2, abs=0.5)


@pytest.mark.parametrize("reading", READINGS)
def test_deletions_leave_each_node_an_input_and_each_output_a_link(reading):
    population, stream = drawn(50, reading), new_stream(2)
    population.coefficients[:] = 1
    for network in range(50):
        for _ in range(30):
            structural.delete_links(population, network, reading, stream)
            structural.delete_nodes(population, network, reading, stream)
        exponents, coefficients, _ = weights(population, network)
        assert (
            exponents.any(axis=1).all() and coefficients.any(axis=0).all() and coefficients.any(axis=1).all()
        )
    assert np.mean(population.coefficients[:, 0] == 0) > 0


def test_literal_adds_one_to_six_links_at_free_slots():
    population, stream = empty_population(200, 1, 30, 1), new_stream(3)
    population.nodes[:], population.exponents[:, 0, :10] = 1, 7
    for network in range(200):
        structural.add_links(population, network, literal_reading(1), stream)
    assert (population.exponents[:, 0, :10] == 7).all()
    assert set(np.count_nonzero(population.exponents[:, 0, 10:], axis=1)) == {1, 2, 3, 4, 5, 6}


def test_parametric_noise_has_the_given_variances_and_spares_absent_links():
    x, labels = problem()
    population, stream = drawn(2001, paper_reading(3)), new_stream(4)
    before = population.exponents[:-1, 0].copy(), population.biases[:-1].copy()
    data = training_set(np.log(x), labels, 3, 3)
    for network in range(2000):  # with a fitness of 0, every step is accepted
        parametric.mutate_parameters(population, network, (0.25, 4.0), data, stream)
    moves = population.exponents[:-1, 0] - before[0]
    assert not moves[before[0] == 0].any()
    assert moves[before[0] != 0].var() == pytest.approx(0.25, rel=0.1)
    assert (population.biases[:-1] - before[1]).var() == pytest.approx(4, rel=0.1)


def test_annealing_accepts_a_loss_with_its_probability():
    stream = new_stream(5)
    assert np.mean([parametric.accepts(-0.1, 0.2, stream) for _ in range(10_000)]) == pytest.approx(
        np.exp(-0.5), abs=0.02
    )
    assert parametric.accepts(0.0, 0.0, stream)


def test_one_fifth_rule():
    assert [parametric.one_fifth_rule(1.0, successes, 500) for successes in (99, 100, 101)] == [0.9, 1.0, 1.1]


@pytest.mark.parametrize("reading", READINGS)
def test_evolution_keeps_true_fitnesses_in_order_and_never_loses_its_best(reading):
    x, labels = problem()
    evolved = evolution.evolve(np.log(x), labels, 3, reading, new_stream(6), max_generations=15)
    ranking = evolved.ranking[:POPULATION]
    fitness = evolved.population.fitness[ranking]
    assert fitness == pytest.approx(
        [twin_fitness(evolved.population, n, x, labels) for n in ranking], abs=1e-5
    )
    assert len(set(evolved.ranking)) == POPULATION + 1
    assert (np.diff(fitness) <= 0).all() and (np.diff(evolved.history[:, 0]) >= 0).all()
    assert (evolved.stop_reason, len(evolved.history)) == ("max_generations", 16)


def test_evolution_stops_twenty_generations_after_its_last_record():
    x, labels = problem(rows=30, inputs=2, classes=2)
    evolved = evolution.evolve(np.log(x), labels, 2, paper_reading(1), new_stream(7))
    records = np.flatnonzero(np.diff(np.maximum.accumulate(evolved.history), axis=0).any(axis=1))
    assert evolved.stop_reason == "stagnation"
    assert len(evolved.history) - 2 - records[-1] == 20 >= np.diff(records).max()


def test_scaling_uses_the_training_range_and_clips():
    factors = one_to_two(np.array([[0.0, 7.0], [10.0, 7.0]]))
    assert factors.values(np.array([[5.0, 9.0], [-3.0, 7.0], [99.0, 0.0]])).tolist() == [
        [1.5, 1],
        [1, 1],
        [2, 1],
    ]


@pytest.mark.parametrize("preset", ["paper", "best"])
def test_probabilities_equal_their_twin(preset):
    x, labels = problem()
    model = EPUNNClassifier(preset, max_generations=10, random_state=0).fit(x, labels)
    outputs = twins.product_unit_outputs(model.network_.factors.values(x), *model.network_.weights)
    assert model.predict_proba(x) == pytest.approx(softmax(outputs, axis=1), abs=1e-12)
    assert model.fitness_history_[-1] == pytest.approx(
        1 / (1 + twins.cross_entropy(outputs, labels)), abs=1e-5
    )

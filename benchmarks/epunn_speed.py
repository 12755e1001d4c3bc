"""The evolution's kernels against NumPy, on an evolved population."""

import statistics
import time
from functools import partial

import numpy as np
from timing import report, seconds, speed_up

from repro.algorithms.epunn.evolution import evolve
from repro.algorithms.epunn.factors import one_to_two
from repro.algorithms.epunn.fitness import evaluate_all, training_set
from repro.algorithms.epunn.population import Population
from repro.algorithms.epunn.settings import POPULATION, paper_reading
from repro.algorithms.numerics.arrays import Doubles, Singles
from repro.algorithms.numerics.chance import new_stream
from repro.datasets import Dataset
from repro.experiments.methods.common import encoded_split
from repro.experiments.plan import plan


def numpy_loop(networks: list[tuple[Doubles, Doubles, Doubles]], logs: Doubles, targets: Doubles) -> Doubles:
    """Network by network, in float64. Logs are [input, row], and the weights come ready to multiply."""
    errors = np.empty(len(networks))
    for index, (exponents, coefficients, biases) in enumerate(networks):
        outputs = coefficients @ np.exp(exponents @ logs) + biases
        largest = outputs.max(axis=0, initial=0.0)
        total = np.exp(outputs - largest).sum(axis=0) + np.exp(-largest)
        errors[index] = (largest + np.log(total)).sum() - np.vdot(outputs, targets)
    return 1 / (1 + errors / logs.shape[1])


def numpy_batched(population: Population, logs: Singles, targets: Singles, chunk: int) -> Singles:
    """Many networks at a time, in float32 and in place. Absent nodes have zero weights."""
    errors = np.empty(len(population.nodes), np.float32)
    for start in range(0, len(errors), chunk):
        part = slice(start, start + chunk)
        exponents = population.exponents[part]
        units = exponents.reshape(-1, len(logs)) @ logs
        np.exp(np.clip(units, -41, 69, out=units), out=units)
        coefficients = population.coefficients[part].transpose(0, 2, 1)
        outputs = coefficients @ units.reshape(len(exponents), -1, logs.shape[1])
        outputs += population.biases[part, :, None]
        labelled = outputs.reshape(len(exponents), -1) @ targets.ravel()
        largest = outputs.max(axis=1, initial=0.0)
        outputs -= largest[:, None]
        total = np.exp(outputs, out=outputs).sum(axis=1) + np.exp(-largest)
        errors[part] = (np.log(total, out=total) + largest).sum(axis=1) - labelled
    return 1 / (1 + errors / logs.shape[1])


def run(dataset: Dataset, whole_runs: bool) -> None:
    (experiment,) = plan(dataset, ["paper"], seed=0, repeats=1, folds=10)
    train, _ = encoded_split(experiment.task(0, 0))
    classes, labels = np.unique(train.target, return_inverse=True)
    logs, reading = (
        one_to_two(train.inputs).logs(train.inputs),
        paper_reading(experiment.parameters["max_nodes"]),
    )
    evolved = evolve(logs, labels, len(classes), reading, new_stream(0))
    population = Population(*(array[evolved.ranking[:POPULATION]] for array in evolved.population))
    absent = np.arange(reading.max_nodes) >= population.nodes[:, None]
    population.exponents[absent] = population.coefficients[absent] = 0

    by_feature, targets = np.ascontiguousarray(logs.T), 1.0 * (labels == np.arange(len(classes) - 1)[:, None])
    networks = [
        (w[:nodes].astype(float), beta[:nodes].T.astype(float), bias[:, None].astype(float))
        for w, beta, bias, nodes, _ in zip(*population, strict=True)
    ]
    data = training_set(logs, labels, len(classes), reading.max_nodes)
    ours = partial(evaluate_all, population, np.arange(POPULATION), data)
    loop = partial(numpy_loop, networks, by_feature, targets)
    singles = by_feature.astype(np.float32), targets.astype(np.float32)
    chunks = [
        partial(numpy_batched, population, *singles, chunk) for chunk in (8, 16, 32, 64, 128, 250, 1000)
    ]
    batched = min(chunks, key=lambda work: min(seconds(work) for _ in range(5)))
    for baseline in (loop, batched):  # all three must compute the same thing
        assert np.median(np.abs(baseline() - population.fitness)) < 1e-4

    each = f"{1e6 * seconds(ours, 50) / POPULATION:.2f} µs a network"
    report(
        f"EPUNN evaluation on {dataset.name}, over a float64 loop",
        speed_up(ours, loop, 31, (20, 1)),
        20,
        each,
    )
    report(
        f"EPUNN evaluation on {dataset.name}, over batched float32", speed_up(ours, batched, 31, (20, 4)), 5
    )
    if whole_runs:
        ratios = []
        for seed in range(15):
            start = time.perf_counter()
            generations = len(evolve(logs, labels, len(classes), reading, new_stream(seed)).history) - 1
            ratios.append(generations / (time.perf_counter() - start) * seconds(loop, 5))
        report(
            f"A whole run on {dataset.name}, over that loop's evaluations alone",
            statistics.median(ratios),
            20,
        )

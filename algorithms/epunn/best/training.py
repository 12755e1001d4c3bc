"""Training one network by L-BFGS, and pruning it."""

import math
from typing import NamedTuple

import numpy as np

from ...numerics.arrays import Doubles, Integers
from ...numerics.chance import Stream, normals
from ...numerics.elementwise import exponentials
from ..network import Weights, softmax
from .objective import MAX_POWER, Penalty, penalised_error, train_penalised

_BUDGET = 200  # loss-and-gradient calls
_BUDGET_AFTER_PRUNING = 100
_PRUNING_TOLERANCE = 0.1  # how far, typically, all pruned links together had moved an output


class Recipe(NamedTuple):
    nodes: int
    penalty: Penalty


def train(
    logs: Doubles, labels: Integers, classes: int, recipe: Recipe, stream: Stream, prune: bool
) -> Weights:
    """Fit a network to centred logarithms. The penalty sees them standardised; the result does not."""
    spread = np.where(np.ptp(logs, axis=0) > 0, logs.std(axis=0), 1.0)
    error = penalised_error(logs / spread, labels, classes, recipe.nodes, recipe.penalty)
    split = classes * (recipe.nodes + 1)
    point = normals(stream, split + error.links.size)
    coefficients, exponents = point[:split].reshape(classes, -1), point[split:].reshape(error.links.shape)
    coefficients *= 0.1
    exponents *= 0.3 / math.sqrt(max(logs.shape[1], 1))  # every unit starts out nearly linear
    train_penalised(error, point, _BUDGET)
    if prune:
        error.links[:] = _links_that_matter(logs / spread, coefficients, exponents)
        exponents *= error.links
        train_penalised(error, point, _BUDGET_AFTER_PRUNING)
    # The paper's form: the last class has output 0, and a unit without links, being 1, joins the bias.
    relative = (coefficients[:-1] - coefficients[-1]).T
    linked = error.links.any(axis=1)
    biases = relative[-1] + relative[:-1][~linked].sum(axis=0)
    return Weights(exponents[linked] / spread + 0.0, np.ascontiguousarray(relative[:-1][linked]), biases)


def _links_that_matter(logs: Doubles, coefficients: Doubles, exponents: Doubles) -> Doubles:
    """All but the weakest links, by a first-order estimate of each one's effect on the outputs.

    Rows count by how uncertain their class is: far from a boundary, even a large effect changes nothing.
    """
    units = exponentials(
        np.column_stack([(logs * node).sum(axis=1) for node in exponents]).clip(max=MAX_POWER)
    )
    outputs = np.column_stack([(units * beta[:-1]).sum(axis=1) + beta[-1] for beta in coefficients])
    doubt = 1 - softmax(outputs).max(axis=1, keepdims=True) + 1e-12
    mean_squares = (doubt * np.square(units)).sum(axis=0) / doubt.sum()
    leverage = np.square(np.ptp(coefficients[:, :-1], axis=0)) * mean_squares
    squared_effects = (np.square(exponents) * leverage[:, None]).ravel()
    weakest_first = np.argsort(squared_effects, kind="stable")
    kept = np.empty(exponents.size)
    kept[weakest_first] = np.cumsum(squared_effects[weakest_first]) > np.square(_PRUNING_TOLERANCE)
    return kept.reshape(exponents.shape)

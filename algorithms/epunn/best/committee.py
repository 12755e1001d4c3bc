"""Choosing among views and penalties by cross-validation within the training rows."""

from dataclasses import fields
from typing import NamedTuple

import numpy as np
from scipy.linalg import block_diag

from ...numerics.arrays import Doubles, Integers
from ...numerics.chance import new_stream, shuffled
from ..factors import Factors
from ..network import ProductUnitNetwork, Weights, class_outputs, softmax
from .objective import Penalty
from .training import Recipe, train
from .views import mirrored, ratios

COMMITTEE = 5
_INNER_FOLDS = 5
_STRENGTHS = (20.0, 8.0, 3.0, 1.0, 0.3, 0.1, 0.02)  # strongest first, so that a tie goes to the simplest


class _Candidate(NamedTuple):
    factors: Factors
    logs: Doubles
    recipe: Recipe


def _recipes(classes: int, max_nodes: int | None, sparse_only: bool) -> list[Recipe]:
    def capped(nodes: int) -> int:
        return min(nodes, max_nodes or nodes)

    sparse = [Recipe(capped(max(4, classes)), Penalty(s, 0.0, s)) for s in _STRENGTHS]
    dense = [Recipe(capped(max(8, 2 * classes)), Penalty(s, 10 * s, 0.0)) for s in _STRENGTHS]
    return sparse if sparse_only else sparse + dense


def _brier_score(candidate: _Candidate, labels: Integers, classes: int, folds: Integers, seed: int) -> float:
    """Out of fold. Unlike the log-loss it is bounded, so one exploding unit on one row does not decide."""
    outputs = np.empty((len(labels), classes))
    for fold in np.unique(folds):
        held_out, stream = folds == fold, new_stream(seed, "inner", int(fold), *candidate.recipe.penalty)
        weights = train(
            candidate.logs[~held_out], labels[~held_out], classes, candidate.recipe, stream, prune=False
        )
        outputs[held_out] = class_outputs(weights, candidate.logs[held_out])
    return float(np.square(softmax(outputs) - np.eye(classes)[labels]).sum())


def _averaged(members: list[ProductUnitNetwork]) -> ProductUnitNetwork:
    """The one network whose outputs are the mean of the members', over the factors that it uses."""
    exponents = block_diag(*(member.weights.exponents for member in members))
    table = [
        np.concatenate([getattr(member.factors, field.name) for member in members])
        for field in fields(Factors)
    ]
    used = np.flatnonzero(exponents.any(axis=0))
    _, first, same = np.unique(np.column_stack(table)[used], axis=0, return_index=True, return_inverse=True)
    merged = np.zeros((len(exponents), len(first)))
    np.add.at(merged.T, same.ravel(), exponents.T[used])
    coefficients = np.vstack([member.weights.coefficients for member in members]) / len(members)
    biases = np.mean([member.weights.biases for member in members], axis=0)
    return ProductUnitNetwork(
        Factors(*(column[used[first]] for column in table)), Weights(merged, coefficients, biases)
    )


def train_best(
    inputs: Doubles, labels: Integers, classes: int, max_nodes: int | None, single: bool, seed: int
) -> ProductUnitNetwork:
    """The mean of the five best candidates or, if `single`, the best of the sparse ones."""
    views = [(factors, factors.logs(inputs)) for factors in (ratios(inputs), mirrored(inputs))]
    candidates = [
        _Candidate(*view, recipe) for recipe in _recipes(classes, max_nodes, single) for view in views
    ]
    folds = np.empty(len(labels), np.int64)
    folds[shuffled(new_stream(seed, "folds"), labels)] = np.arange(len(labels)) % _INNER_FOLDS
    candidates.sort(key=lambda candidate: _brier_score(candidate, labels, classes, folds, seed))
    members = [
        ProductUnitNetwork(
            factors, train(logs, labels, classes, recipe, new_stream(seed, "member", rank), prune=True)
        )
        for rank, (factors, logs, recipe) in enumerate(candidates[: 1 if single else COMMITTEE])
    ]
    return _averaged(members)

"""Experiments: which tasks a command asks for, and whether they follow a paper's protocol."""

import hashlib
import json
import logging
import re
from dataclasses import dataclass
from typing import Any

from ..datasets import DataError, Dataset, paper_datasets
from .methods import METHODS
from .protocols import NODE_CAPS, PROTOCOLS
from .tasks import Task

_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Experiment:
    """One method on all folds of one dataset: a file in runs/."""

    dataset: Dataset
    method: str
    parameters: dict[str, Any]
    seed: int
    repeats: int
    folds: int

    @property
    def family(self) -> str:
        return METHODS[self.method].family

    @property
    def follows_protocol(self) -> bool:
        paper, repeats, folds = PROTOCOLS[self.family]
        entry = paper_datasets(paper).get(self.dataset.name)
        return (
            entry is not None
            and entry.name == self.dataset.catalogue_name
            and (self.repeats, self.folds) == (repeats, folds)
            and self.parameters == default_parameters(self.dataset, self.method)
        )

    @property
    def file_name(self) -> str:
        """Any departure from the protocol shows in the name, so that it replaces none of a paper's runs."""
        name = f"{self.family}-{re.sub(r'[^A-Za-z0-9_-]+', '_', self.dataset.name)[:60]}-{self.method}"
        if self.seed != 0:
            name += f".seed{self.seed}"
        if not self.follows_protocol:
            settings = json.dumps([self.dataset.name, self.dataset.digest, self.parameters], sort_keys=True)
            name += f".{self.repeats}x{self.folds}-{hashlib.sha256(settings.encode()).hexdigest()[:8]}"
        return f"{name}.csv"

    def task(self, repeat: int, fold: int) -> Task:
        return Task(self.dataset, self.method, self.parameters, self.seed, self.folds, repeat, fold)

    def tasks(self) -> list[Task]:
        return [self.task(repeat, fold) for repeat in range(self.repeats) for fold in range(self.folds)]


def default_parameters(dataset: Dataset, method: str) -> dict[str, Any]:
    """A paper's conventions on its own datasets, and the estimators' defaults elsewhere."""
    parameters = dict(METHODS[method].parameters)
    if method == "paper" and dataset.catalogue_name in NODE_CAPS:
        parameters["max_nodes"] = NODE_CAPS[dataset.catalogue_name]
    pareto_names = {entry.name for entry in paper_datasets("pareto").values()}
    if METHODS[method].family == "pareto" and dataset.catalogue_name in pareto_names:
        parameters["grid"] = "paper"
    return parameters


def plan(
    dataset: Dataset, methods: list[str], seed: int, repeats: int, folds: int, **overrides: Any
) -> list[Experiment]:
    """The methods on the same folds of a dataset. An override of None leaves the default."""
    for method in methods:
        check_suits(dataset, method)
    folds = usable_folds(dataset, folds)
    given = {name: value for name, value in overrides.items() if value is not None}

    def parameters(method: str) -> dict[str, Any]:
        # The other ellipsoid methods are named after their radii, and the rest have none.
        own = {name: value for name, value in given.items() if name != "first_radius" or method == "mobj"}
        return default_parameters(dataset, method) | own

    return [Experiment(dataset, method, parameters(method), seed, repeats, folds) for method in methods]


def check_suits(dataset: Dataset, method: str) -> None:
    if dataset.is_regression and not METHODS[method].regresses:
        hint = "" if dataset.catalogue_name else " If its values are classes, add --task classification."
        raise DataError(
            f"{dataset.name} has a continuous target, but {method} is a classifier; the Pareto "
            f"methods regress.{hint}"
        )
    if not dataset.is_regression and not METHODS[method].classifies:
        raise DataError(f"{dataset.name} has classes, but {method} needs a continuous target.")


def can_cross_validate(dataset: Dataset) -> bool:
    """Whether every training set will hold two classes."""
    return dataset.is_regression or sum(count >= 2 for count in dataset.class_counts.values()) >= 2


def usable_folds(dataset: Dataset, wanted: int) -> int:
    """No more folds than the rarest class has rows, but at least two."""
    if not can_cross_validate(dataset):
        raise DataError(
            f"{dataset.name} cannot be cross-validated: that needs two classes of two rows or more."
        )
    label, rows = min(
        dataset.class_counts.items(), key=lambda item: item[1], default=(None, len(dataset.target))
    )
    folds = min(wanted, max(2, rows))
    if folds < wanted:
        subject = "it" if label is None else f"class {label!r}"
        _log.warning(
            "%s: using %d folds instead of %d, since %s has %d row(s).",
            dataset.name,
            folds,
            wanted,
            subject,
            rows,
        )
    return folds

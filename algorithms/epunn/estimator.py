"""Product-unit networks as a scikit-learn classifier."""

from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_scalar

from ..numerics.arrays import Doubles
from ..numerics.chance import new_stream, seed_from
from ..numerics.elementwise import logarithms
from ..validation import checked_inputs, checked_labels, one_of
from . import settings
from .best.committee import train_best
from .evolution import evolve
from .factors import one_to_two
from .network import ProductUnitNetwork

_READINGS = {"paper": settings.paper_reading, "literal": settings.literal_reading}
PRESETS = (*_READINGS, "best", "best-single")


class EPUNNClassifier(ClassifierMixin, BaseEstimator):
    """A product-unit network: each class's score is a sum of terms β · x₁^w₁ · x₂^w₂ · …

    Inputs are scaled, and later clipped, by their training range.

    Parameters
    ----------
    preset : How to train.
        "paper": the evolution of Martínez-Estudillo et al. (2006), its gaps filled to fit their results.
        "literal": the same, from their text alone.
        "best": ours, and the most accurate: five penalised networks, trained by L-BFGS and averaged.
        "best-single": the best sparse one of its candidates, for a formula that is short enough to read.
    max_nodes : The cap on a network's hidden nodes: by default 6 in evolution, and set by the number of
        classes for each member of "best".
    max_generations : Where the evolution ends if it has not stagnated before.
    random_state : The only source of chance.

    Attributes
    ----------
    network_ : The network, with its `factors`, `weights`, `nodes` and `connections`.
    fitness_history_ : The best fitness at the start and after each generation. The presets that do not
        evolve have one entry.
    generations_ : How many generations ran.
    max_nodes_ : The cap that applied, or None if the number of classes set it.
    stop_reason_ : "stagnation", "max_generations" or, for the presets that do not evolve, "budget".

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> model = EPUNNClassifier(preset="best", random_state=0).fit(X, y)
    >>> model.predict(X[[0, 50, 100]]).tolist()
    [0, 1, 2]
    """

    def __init__(
        self,
        preset: str = "paper",
        *,
        max_nodes: int | None = None,
        max_generations: int = settings.MAX_GENERATIONS,
        random_state: Any = None,
    ) -> None:
        self.preset = preset
        self.max_nodes = max_nodes
        self.max_generations = max_generations
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        one_of(self.preset, "preset", PRESETS)
        check_scalar(self.max_generations, "max_generations", Integral, min_val=0)
        if self.max_nodes is not None:
            check_scalar(self.max_nodes, "max_nodes", Integral, min_val=1)
        inputs, labels, self.classes_ = checked_labels(self, X, y)
        classes, seed = len(self.classes_), seed_from(self.random_state)
        if self.preset in _READINGS:
            factors = one_to_two(inputs)
            self.max_nodes_: int | None = int(self.max_nodes or settings.MAX_NODES)
            reading = _READINGS[self.preset](self.max_nodes_)
            evolved = evolve(
                factors.logs(inputs), labels, classes, reading, new_stream(seed), self.max_generations
            )
            self.network_ = ProductUnitNetwork(factors, evolved.fittest())
            self.fitness_history_, self.stop_reason_ = evolved.history[:, 0], evolved.stop_reason
        else:
            self.network_ = train_best(inputs, labels, classes, self.max_nodes, self.preset != "best", seed)
            likelihoods = self.network_.probabilities(inputs)[np.arange(len(labels)), labels]
            self.fitness_history_ = np.array([1 / (1 - logarithms(likelihoods).mean())])
            self.max_nodes_, self.stop_reason_ = self.max_nodes, "budget"
        self.generations_ = len(self.fitness_history_) - 1
        return self

    def predict_proba(self, X: ArrayLike) -> Doubles:
        inputs = checked_inputs(self, X)
        return self.network_.probabilities(inputs)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]

"""A trained network together with all that it needs to read a user's table."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..algorithms import ProductUnitNetwork, TanhNetwork
from ..algorithms.pareto.network import winning_class
from ..datasets import Dataset
from .encoding import Encoder


@dataclass(frozen=True, eq=False)
class Model:
    method: str
    target: str
    classes: list[str] | None  # None for regression
    encoder: Encoder
    network: ProductUnitNetwork | TanhNetwork

    def probabilities(self, table: pd.DataFrame) -> NDArray[np.float64] | None:
        """[row, class], or None for a tanh network, whose outputs are no probabilities."""
        if isinstance(self.network, TanhNetwork):
            return None
        return self.network.probabilities(self.encoder.encode(table))

    def predict(self, table: pd.DataFrame) -> NDArray[Any]:
        outputs = self.network.outputs(self.encoder.encode(table))
        return outputs[:, 0] if self.classes is None else np.array(self.classes)[winning_class(outputs)]


def fit_model(dataset: Dataset, estimator: Any, method: str) -> Model:
    """Fit one of our estimators on all rows. `method` is the name to record for it."""
    encoder = Encoder.fit(dataset.inputs)
    estimator.fit(encoder.encode(dataset.inputs), dataset.target)
    classes = None if dataset.is_regression else estimator.classes_.tolist()
    return Model(method, dataset.target_name, classes, encoder, estimator.network_)

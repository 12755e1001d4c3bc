"""The checks of arguments that the estimators share."""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from .numerics.arrays import Doubles, Integers


def one_of(value: object, name: str, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")


def checked_labels(
    estimator: BaseEstimator, X: ArrayLike, y: ArrayLike
) -> tuple[Doubles, Integers, NDArray[Any]]:
    """For `fit`: the inputs, each row's class number, and the classes in sorted order."""
    inputs, target = validate_data(estimator, X, y, dtype=np.float64, order="C")
    check_classification_targets(target)
    classes, labels = np.unique(target, return_inverse=True)
    if len(classes) < 2:
        raise ValueError("A classifier needs at least two classes, but y holds one class only.")
    return inputs, labels, classes


def checked_inputs(estimator: BaseEstimator, X: ArrayLike) -> Doubles:
    """For `predict`."""
    check_is_fitted(estimator)
    return validate_data(estimator, X, dtype=np.float64, order="C", reset=False)

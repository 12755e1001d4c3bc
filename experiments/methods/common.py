"""What every adapter needs: a task's rows, and the scores of a prediction."""

import warnings
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import KFold, StratifiedKFold

from ...models.encoding import Encoder
from ..tasks import Scores, Task


class Part(NamedTuple):
    inputs: NDArray[np.float64]
    target: NDArray[Any]


def split_rows(task: Task) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The training and test rows: the same for every method."""
    target = task.dataset.target
    splitter = KFold if task.dataset.is_regression else StratifiedKFold
    with warnings.catch_warnings(action="ignore"):  # about a class of one row, which the plan has mentioned
        splits = list(
            splitter(task.folds, shuffle=True, random_state=task.seed_for("folds")).split(target, target)
        )
    return splits[task.fold]


def encoded_split(task: Task) -> tuple[Part, Part]:
    """The training and test parts, imputed and encoded by the training rows alone."""
    table, target = task.dataset.inputs, task.dataset.target
    train, test = split_rows(task)
    inputs = Encoder.fit(table.iloc[train]).encode(table)
    return Part(inputs[train], target[train]), Part(inputs[test], target[test])


def accuracy(truth: NDArray[Any], predicted: NDArray[Any]) -> float:
    return 100 * int((truth == predicted).sum()) / len(truth)


def scores_on_test(truth: NDArray[Any], predicted: NDArray[Any]) -> Scores:
    if truth.dtype.kind == "f":
        return {"test_mse": float(np.square(predicted - truth).mean())}
    recalls = [accuracy(truth[truth == label], predicted[truth == label]) for label in np.unique(truth)]
    return {"test_accuracy": accuracy(truth, predicted), "balanced_accuracy": float(np.mean(recalls))}

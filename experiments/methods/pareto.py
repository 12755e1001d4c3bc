"""The Pareto sweeps, and the hypervolume of their fronts."""

from typing import Any

import moocore
import numpy as np
from numpy.typing import NDArray

from ...algorithms import ParetoMLPClassifier, ParetoMLPRegressor
from ...algorithms.pareto.network import class_targets
from ...datasets import Dataset
from ..tasks import Run, Task
from .common import encoded_split, scores_on_test

_GRID_POINTS = 30
_LARGEST_NORM = {"regression": 20.0, "classification": 50.0}
_FRONT_COLUMNS = ("radius", "norm", "train_mse", "validation_mse", "calls")


def hypervolume(
    norms: NDArray[np.float64], errors: NDArray[np.float64], reference: tuple[float, float]
) -> float:
    """The area that the points dominate, up to the reference point. Points beyond it add nothing."""
    points = np.column_stack([norms, errors])
    if not np.isfinite(points).all():  # moocore would pass over them silently
        raise ValueError("the front holds a point that is not finite")
    return float(moocore.hypervolume(points, ref=reference))


def _estimator(task: Task) -> Any:
    parameters, regression = dict(task.parameters), task.dataset.is_regression
    if parameters.pop("grid", None) == "paper":
        parameters["norms"] = np.linspace(
            0, _LARGEST_NORM["regression" if regression else "classification"], _GRID_POINTS
        )
        if regression:
            parameters["standardize"] = False
    # The shared seed gives every solver the same validation rows and starting directions.
    return (ParetoMLPRegressor if regression else ParetoMLPClassifier)(
        random_state=task.shared_seed, **parameters
    )


def _as_targets(labels: NDArray[Any], classes: NDArray[Any]) -> NDArray[np.float64]:
    numbers = {label: number for number, label in enumerate(classes)}
    return class_targets(np.array([numbers.get(label, -1) for label in labels]), len(classes))


def _reference_error(dataset: Dataset, model: Any) -> float:
    """The variance of the whole dataset's target: one yardstick for all folds, which no fit sees."""
    if dataset.is_regression:
        return 1.0 if model.standardize else float(dataset.target.var())
    return float(_as_targets(dataset.target, np.unique(dataset.target)).var(axis=0).mean())


def run(task: Task) -> Run:
    train, test = encoded_split(task)
    model = _estimator(task).fit(*train)
    front = model.front_
    reference = float(front.radius[-1]), _reference_error(task.dataset, model)
    scores = {
        "hypervolume": hypervolume(front.norm, front.train_mse, reference),
        "reference_norm": reference[0],
        "reference_error": reference[1],
        "selected_norm": float(front.norm[model.selected_]),
        "selected_train_mse": float(front.train_mse[model.selected_]),
        "calls": int(front.calls.sum()),
        "test_mse": None,
        "test_accuracy": None,
    }
    if not task.dataset.is_regression:
        residuals = model.network_.outputs(test.inputs) - _as_targets(test.target, model.classes_)
        scores["test_mse"] = float(np.square(residuals).mean())
    points = zip(*(getattr(front, column).tolist() for column in _FRONT_COLUMNS), strict=True)
    return Run(
        scores | scores_on_test(test.target, model.predict(test.inputs)),
        [dict(zip(_FRONT_COLUMNS, point, strict=True)) for point in points],
    )

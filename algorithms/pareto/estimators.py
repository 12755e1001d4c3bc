"""The Pareto sweeps as scikit-learn estimators."""

from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import check_scalar
from sklearn.utils.validation import validate_data

from ..numerics.arrays import Doubles, Integers
from ..numerics.chance import new_stream, seed_from, shuffled
from ..validation import checked_inputs, checked_labels, one_of
from .mlp import mlp_outputs, squared_error, weight_count
from .network import Front, Scaling, TanhNetwork, class_targets, winning_class
from .start import length
from .sweep import SOLVERS, choose_solver, sweep

# On the paper's linear grid, easy problems select its first step. This one is dense where they end.
# Rounded, because the last bits of np.geomspace depend on the CPU.
GEOMETRIC_NORMS = np.append(0.0, np.geomspace(0.5, 50.0, 29).round(4))


class _ParetoMLP(BaseEstimator):
    def __init__(
        self,
        *,
        solver: str = "lbfgs",
        norms: ArrayLike | None = None,
        hidden: int = 10,
        budget: int | None = None,
        first_radius: float = 2.0,
        validation_fraction: float = 0.2,
        random_state: Any = None,
    ) -> None:
        self.solver = solver
        self.norms = norms
        self.hidden = hidden
        self.budget = budget
        self.first_radius = first_radius
        self.validation_fraction = validation_fraction
        self.random_state = random_state

    def _check_parameters(self) -> None:
        one_of(self.solver, "solver", SOLVERS)
        check_scalar(self.hidden, "hidden", Integral, min_val=1)
        if self.budget is not None:
            check_scalar(self.budget, "budget", Integral, min_val=1)
        check_scalar(self.first_radius, "first_radius", Real, min_val=0, include_boundaries="neither")
        check_scalar(
            self.validation_fraction,
            "validation_fraction",
            Real,
            min_val=0,
            max_val=1,
            include_boundaries="neither",
        )

    def _radii(self) -> Doubles:
        radii = np.array(GEOMETRIC_NORMS if self.norms is None else self.norms, dtype=np.float64)
        rising = radii.ndim == 1 and radii.size > 0 and (np.diff(radii) > 0).all()
        if not (rising and radii[0] >= 0 and np.isfinite(radii[-1])):
            raise ValueError(f"norms must be a rising sequence of numbers from 0 up, not {self.norms!r}.")
        return radii

    def _held_out(self, strata: Integers, seed: int) -> NDArray[np.bool_]:
        """The validation rows: evenly spaced through the shuffled strata, so each gives its share."""
        rows = len(strata)
        count = min(max(round(self.validation_fraction * rows), 1), rows - 1)
        order = shuffled(new_stream(seed, "validation"), strata)
        return np.isin(np.arange(rows), order[(2 * np.arange(count) + 1) * rows // (2 * count)])

    def _fit_front(self, inputs: Doubles, targets: Doubles, strata: Integers, standardize: bool) -> Self:
        self._check_parameters()
        radii, seed = self._radii(), seed_from(self.random_state)
        held_out = self._held_out(strata, seed)
        input_scaling = Scaling.by_range(inputs[~held_out])
        output_scaling = (Scaling.standard if standardize else Scaling.none)(targets[~held_out])
        inputs, targets = input_scaling.apply(inputs), output_scaling.apply(targets)

        def errors(rows: NDArray[np.bool_]) -> Doubles:
            mlp = squared_error(inputs[rows], targets[rows], self.hidden)
            return np.array([np.square(mlp_outputs(mlp, w) - targets[rows]).mean() for w in weights])

        def network(w: Doubles) -> TanhNetwork:
            output, hidden = np.split(w, [targets.shape[1] * (self.hidden + 1)])
            return TanhNetwork(
                input_scaling,
                output_scaling,
                hidden.reshape(self.hidden, -1),
                output.reshape(-1, self.hidden + 1),
            )

        training = squared_error(inputs[~held_out], targets[~held_out], self.hidden)
        size = weight_count(inputs.shape[1], self.hidden, targets.shape[1])
        weights, calls = sweep(
            training, radii, choose_solver(self.solver, self.budget, self.first_radius, size), seed
        )
        self.front_ = Front(
            radius=radii,
            norm=np.array([length(w) for w in weights]),
            train_mse=errors(~held_out),
            validation_mse=errors(held_out),
            calls=calls,
            networks=tuple(map(network, weights)),
        )
        self.selected_ = int(self.front_.validation_mse.argmin())
        self.network_ = self.front_.networks[self.selected_]
        return self

    def _outputs(self, X: ArrayLike, point: int | None) -> Doubles:
        inputs = checked_inputs(self, X)
        return (self.network_ if point is None else self.front_.networks[point]).outputs(inputs)


class ParetoMLPClassifier(ClassifierMixin, _ParetoMLP):
    """A tanh network, selected from a front of training error against weight norm.

    One network is trained at each norm, on the squared error of ±1 targets. The one with the least error
    on held-out rows is used. Inputs are scaled to [−1, 1].

    Parameters
    ----------
    solver : "lbfgs" (ours, warm-started), "spherical" (the paper's), "mobj" (a reconstruction of its
        baseline), or a control: "lbfgs-cold", "lbfgs-angles", "lbfgs-ball", "projected".
    norms : The rising grid of norms. By default 0, and 29 geometric steps from 0.5 to 50.
    hidden : The number of tanh units.
    budget : Loss-and-gradient calls a norm. By default 300 for "lbfgs" and 1,000 for the others.
    first_radius : For "mobj", the radius of its first ellipsoid, as a multiple of the norm.
    validation_fraction : The share of the rows that is held out to select a point.
    random_state : The only source of chance. It gives every solver the same split and starts.

    Attributes
    ----------
    front_ : Every point's radius, norm, train_mse, validation_mse, calls and network.
    selected_ : The index of the selected point. Pass another as `point` to predict with it.
    network_ : The selected network.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> model = ParetoMLPClassifier(random_state=0).fit(X, y)
    >>> len(model.front_), model.predict(X[:2], point=10).tolist()
    (30, [0, 0])
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        inputs, labels, self.classes_ = checked_labels(self, X, y)
        return self._fit_front(inputs, class_targets(labels, len(self.classes_)), labels, standardize=False)

    def decision_function(self, X: ArrayLike, point: int | None = None) -> Doubles:
        outputs = self._outputs(X, point)
        return outputs[:, 0] if outputs.shape[1] == 1 else outputs

    def predict(self, X: ArrayLike, point: int | None = None) -> NDArray[Any]:
        winners = winning_class(self._outputs(X, point))
        return self.classes_[winners]


class ParetoMLPRegressor(RegressorMixin, _ParetoMLP):
    """`ParetoMLPClassifier`'s counterpart for a continuous target, with the same parameters and one more.

    Parameters
    ----------
    standardize : Train on the standardised target, so that the norms suit any unit. The paper does not.
    """

    def __init__(
        self,
        *,
        solver: str = "lbfgs",
        norms: ArrayLike | None = None,
        hidden: int = 10,
        budget: int | None = None,
        first_radius: float = 2.0,
        validation_fraction: float = 0.2,
        standardize: bool = True,
        random_state: Any = None,
    ) -> None:
        super().__init__(
            solver=solver,
            norms=norms,
            hidden=hidden,
            budget=budget,
            first_radius=first_radius,
            validation_fraction=validation_fraction,
            random_state=random_state,
        )
        self.standardize = standardize

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        inputs, target = validate_data(self, X, y, dtype=np.float64, y_numeric=True, ensure_min_samples=2)
        targets = np.asarray(target, np.float64).reshape(-1, 1)
        return self._fit_front(inputs, targets, np.zeros(len(inputs), np.int64), self.standardize)

    def predict(self, X: ArrayLike, point: int | None = None) -> Doubles:
        return self._outputs(X, point)[:, 0]

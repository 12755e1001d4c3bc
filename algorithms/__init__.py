"""The learning methods, as scikit-learn estimators over compiled kernels."""

from .epunn.estimator import EPUNNClassifier
from .epunn.network import ProductUnitNetwork
from .pareto.estimators import ParetoMLPClassifier, ParetoMLPRegressor
from .pareto.network import Front, TanhNetwork

__all__ = [
    "EPUNNClassifier",
    "Front",
    "ParetoMLPClassifier",
    "ParetoMLPRegressor",
    "ProductUnitNetwork",
    "TanhNetwork",
]

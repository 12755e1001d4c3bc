"""What a user would pick today: scikit-learn's models with their default settings, behind a scaler."""

import warnings

from sklearn import dummy, ensemble, linear_model, neural_network, svm
from sklearn.compose import TransformedTargetRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ..tasks import Run, Task
from .common import encoded_split, scores_on_test

_CLASSIFIERS = {
    "logistic": linear_model.LogisticRegression,
    "svm": svm.SVC,
    "mlp": neural_network.MLPClassifier,
    "forest": ensemble.RandomForestClassifier,
    "boosting": ensemble.HistGradientBoostingClassifier,
    "majority": dummy.DummyClassifier,
}
_REGRESSORS = {
    "linear": linear_model.LinearRegression,
    "svm": svm.SVR,
    "mlp": neural_network.MLPRegressor,
    "forest": ensemble.RandomForestRegressor,
    "boosting": ensemble.HistGradientBoostingRegressor,
    "mean": dummy.DummyRegressor,
}


def run(task: Task) -> Run:
    train, test = encoded_split(task)
    estimator = (_REGRESSORS if task.dataset.is_regression else _CLASSIFIERS)[task.method]()
    if "random_state" in estimator.get_params():
        estimator.set_params(random_state=task.private_seed)
    if task.dataset.is_regression:
        estimator = TransformedTargetRegressor(estimator, transformer=StandardScaler())
    # The default MLP often meets its limit of epochs; that is part of the default.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model = make_pipeline(StandardScaler(), estimator).fit(*train)
    return Run(scores_on_test(test.target, model.predict(test.inputs)))

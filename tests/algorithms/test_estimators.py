import pickle

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.datasets import load_iris
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

from repro.algorithms import EPUNNClassifier, ParetoMLPClassifier, ParetoMLPRegressor

CLASSIFIERS = [
    EPUNNClassifier(max_generations=30),
    EPUNNClassifier("best-single"),
    ParetoMLPClassifier(budget=30),
]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("estimator", [*CLASSIFIERS, ParetoMLPRegressor(budget=30)], ids=repr)
def test_scikit_learns_contract(estimator):
    assert not [result for result in check_estimator(estimator, on_fail=None) if result["status"] == "failed"]


@pytest.mark.parametrize("estimator", CLASSIFIERS, ids=repr)
def test_in_a_grid_search_with_a_frame_and_text_labels(estimator):
    iris = load_iris(as_frame=True)
    labels = iris.target_names[iris.target]
    pipeline = make_pipeline(SimpleImputer(), estimator).set_output(transform="pandas")
    search = GridSearchCV(pipeline, {f"{pipeline.steps[1][0]}__random_state": [0, 1]}, cv=3).fit(
        iris.data, labels
    )
    assert search.best_score_ > 0.9
    assert (pickle.loads(pickle.dumps(search)).predict(iris.data) == search.predict(iris.data)).all()


@pytest.mark.parametrize("estimator", CLASSIFIERS, ids=repr)
def test_random_state_is_the_only_source_of_chance(estimator):
    x, y = load_iris(return_X_y=True)
    first, again, other = (
        clone(estimator).set_params(random_state=s).fit(x, y).network_.outputs(x) for s in (0, 0, 1)
    )
    assert (first == again).all() and (first != other).any()


@pytest.mark.parametrize("estimator", [*CLASSIFIERS, EPUNNClassifier("literal", max_nodes=1)], ids=repr)
def test_constant_inputs_give_the_commonest_class(estimator):
    model = clone(estimator).set_params(random_state=0).fit(np.ones((40, 1)), ["a"] * 10 + ["b"] * 30)
    assert model.predict([[1.0]]).tolist() == ["b"]


@pytest.mark.parametrize(
    ("estimator", "name"),
    [
        (EPUNNClassifier("fast"), "preset"),
        (EPUNNClassifier(max_nodes=0), "max_nodes"),
        (ParetoMLPClassifier(solver="adam"), "solver"),
        (ParetoMLPClassifier(norms=[2, 1]), "norms"),
        (ParetoMLPRegressor(validation_fraction=1), "validation_fraction"),
    ],
)
def test_a_bad_parameter_is_named(estimator, name):
    with pytest.raises(ValueError, match=name):
        estimator.fit(*load_iris(return_X_y=True))

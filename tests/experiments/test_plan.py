from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from repro.datasets import DataError, Dataset, Sources
from repro.experiments.fingerprint import ROOT, fingerprint, run_key
from repro.experiments.methods import METHODS
from repro.experiments.methods.common import encoded_split, split_rows
from repro.experiments.methods.pareto import hypervolume
from repro.experiments.plan import plan
from repro.experiments.worker import execute

BALANCE, MOONS, F1 = map(Sources().load, ["balance", "two-moons", "f1"])


def one(dataset=BALANCE, method="paper", seed=0, repeats=10, folds=10, **overrides):
    return plan(dataset, [method], seed, repeats, folds, **overrides)[0]


def with_classes(*counts):
    target = np.repeat(list("abc"[: len(counts)]), counts)
    return Dataset("mine", pd.DataFrame({"x": np.arange(len(target), dtype=float)}), target, "")


def test_folds_are_stratified_shared_by_methods_and_new_in_each_repeat():
    tests = [split_rows(one().task(0, fold))[1] for fold in range(10)]
    assert sorted(np.concatenate(tests)) == list(range(625))
    assert {int((BALANCE.target[rows] == "B").sum()) for rows in tests} == {4, 5}
    assert split_rows(one(method="c45").task(0, 3))[1].tolist() == tests[3].tolist()
    for other in (one().task(1, 3), one(seed=1).task(0, 3)):
        assert split_rows(other)[1].tolist() != tests[3].tolist()


def test_test_rows_reach_nothing_that_is_fitted():
    task = one(MOONS, "lbfgs", folds=5, budget=20).task(0, 0)
    train, test = split_rows(task)
    table = MOONS.table.copy()
    table.iloc[train[0], 0] = np.nan
    spoiled = table.copy()
    spoiled.iloc[test] = 1e6
    tasks = [replace(task, dataset=replace(MOONS, table=frame)) for frame in (table, spoiled)]
    assert (encoded_split(tasks[0])[0].inputs == encoded_split(tasks[1])[0].inputs).all()
    assert execute(tasks[0], fingerprint("lbfgs")).front == execute(tasks[1], fingerprint("lbfgs")).front


def test_only_the_protocol_gets_the_plain_file_name_and_every_change_a_new_key():
    other_data = replace(BALANCE, table=BALANCE.table + 1, catalogue_name=None)
    experiments = [one(), one(seed=1), one(folds=5), one(max_nodes=6), one(other_data), one(method="literal")]
    assert one().file_name == one(max_nodes=5).file_name == "epunn-balance-paper.csv"
    assert [e.follows_protocol for e in experiments] == [True, True, False, False, False, True]
    assert len({e.file_name for e in [*experiments, one(repeats=1)]}) == 7
    assert (
        len({run_key(e.task(0, 0)) for e in [*experiments, one(replace(BALANCE, table=BALANCE.table + 1))]})
        == 7
    )
    assert run_key(one(repeats=1).task(0, 0)) == run_key(one().task(0, 0))


def test_folds_fall_to_the_rarest_class():
    assert [one(with_classes(*counts)).folds for counts in [(20, 20), (20, 4), (20, 20, 1)]] == [10, 4, 2]
    with pytest.raises(DataError, match="cannot be cross-validated"):
        one(with_classes(20, 1))


@pytest.mark.parametrize("name", METHODS)
def test_every_method_keeps_the_contract(name, request):
    method = METHODS[name]
    if method.adapter == "weka":
        request.getfixturevalue("weka")
    assert all(list(ROOT.glob(pattern)) for pattern in method.sources)
    for dataset in [MOONS] * method.classifies + [F1] * method.regresses:
        task = one(dataset, name, folds=3, budget=300 if method.family == "pareto" else None).task(0, 0)
        run = execute(task, fingerprint(name))
        assert run == execute(task, fingerprint(name))
        assert len(run.front) == (30 if method.family == "pareto" else 0)
        if name in ("majority", "mean", "mobj-wide", "mobj-100r"):  # not expected to learn
            assert 0 < run.scores["test_mse" if dataset is F1 else "test_accuracy"] <= 100
        else:
            assert run.scores["test_mse"] < 0.45 if dataset is F1 else run.scores["test_accuracy"] > 75


def test_weka_reads_nominal_attributes_and_gaps(weka, data_dir):
    task = one(Sources(data_dir).load("australian-card"), "c45", folds=2).task(0, 0)
    assert execute(task, fingerprint("c45")).scores["test_accuracy"] > 80


def test_a_weka_run_does_not_depend_on_the_fits_before_it(weka, data_dir):
    from repro.experiments.methods.weka import _server

    def run(name, fold):
        return execute(one(heart, name).task(0, fold), fingerprint(name))

    heart = Sources(data_dir).load("heart")
    _server().communicate()  # the next request starts a new one
    first = [run("aboost100", fold) for fold in range(4)]  # boosting magnifies the least change
    for name in METHODS:
        if METHODS[name].adapter == "weka":
            run(name, 0)
    assert [run("aboost100", fold) for fold in range(4)] == first


def test_javas_own_output_is_not_taken_for_an_answer(weka, monkeypatch):
    from repro.experiments.methods.weka import _server

    task = one(MOONS, "c45").task(0, 0)
    expected = execute(task, fingerprint("c45"))
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:+PrintCommandLineFlags")
    _server().communicate()  # the next request starts a new one
    assert execute(task, fingerprint("c45")) == expected


def test_a_worker_with_other_code_refuses():
    with pytest.raises(RuntimeError, match="another version"):
        execute(one().task(0, 0), "other")


def test_hypervolume():
    assert hypervolume(np.array([1.0, 2, 3, 9]), np.array([0.5, 0.25, 0.9, 0]), (4, 1)) == 2
    with pytest.raises(ValueError, match="not finite"):
        hypervolume(np.array([1.0]), np.array([np.nan]), (4, 1))

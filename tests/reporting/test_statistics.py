import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from repro.reporting import comparison, pareto_tables, published, statistics


def test_the_papers_printed_table_gives_its_p_values():
    tests = pareto_tables.wilcoxon_tests(published.PARETO_TABLE1.assign(selected_norm_mean=np.nan)).set_index(
        "measure"
    )
    assert tests["n"].tolist() == [17, 12]
    assert round(tests.loc["hypervolume", "p_approximate"], 4) == published.WILCOXON_P["hypervolume"]
    assert tests.loc["accuracy", "p_approximate"] == pytest.approx(
        published.WILCOXON_P["accuracy"], abs=0.001
    )
    assert tests.loc["hypervolume", "p_exact"] == 2 / 2**17


@given(st.lists(st.integers(-4, 4), min_size=1, max_size=9).filter(any))
def test_wilcoxon_against_enumeration_and_scipy(differences):
    signed = np.array([d for d in differences if d])
    ranks = stats.rankdata(abs(signed))
    sums = [abs(ranks @ signs) for signs in itertools.product([-1, 1], repeat=len(ranks))]
    test = statistics.wilcoxon(np.array(differences) * 0.1 + 0.7 - 0.7)
    assert test.p_exact == pytest.approx(np.mean(np.array(sums) >= abs(ranks @ np.sign(signed))))
    assert test.p_approximate == pytest.approx(
        stats.wilcoxon(signed, method="asymptotic", correction=False).pvalue
    )


def test_the_correction_inflates_the_variance():
    differences = np.random.RandomState(0).normal(0.5, 1, 100)
    t, p = statistics.corrected_t(differences, folds=10)
    assert t == pytest.approx(stats.ttest_1samp(differences, 0).statistic / np.sqrt(1 + 100 / 9))
    assert p == pytest.approx(2 * stats.t.sf(t, 99))
    assert statistics.corrected_t([0, 0, 0], folds=3) == (0, 1)


def test_interval_and_friedman_against_scipy():
    scores = np.random.RandomState(0).randint(5, size=(8, 4))
    assert statistics.friedman(scores)[1] == pytest.approx(stats.friedmanchisquare(*scores.T).pvalue)
    assert statistics.mean_interval(scores[:, 0])[1:] == pytest.approx(
        stats.ttest_1samp(scores[:, 0], 0).confidence_interval()
    )


def runs(datasets, methods, measure="test_accuracy"):
    grid = itertools.product(range(datasets), range(methods), range(5))
    rows = [(f"d{d}", f"m{m}", fold, 70 + d + 5 * m + (fold * m) % 3 / 10) for d, m, fold in grid]
    return pd.DataFrame(rows, columns=["dataset", "method", "fold", measure]).assign(
        data="", seed=0, folds=5, repeat=0
    )


@pytest.mark.parametrize(
    ("datasets", "methods", "titles", "verdict", "too_few"),
    [
        (1, 2, ["Differences in accuracy"], "significant", False),
        (5, 2, ["Wilcoxon tests"], "not significant", True),
        (6, 2, ["Wilcoxon tests"], "significant", False),
        (6, 3, ["Friedman test", "Wilcoxon tests"], "not significant", True),
        (7, 3, ["Friedman test", "Wilcoxon tests"], "significant", False),
    ],
)
def test_compare_picks_the_test_and_knows_its_reach(datasets, methods, titles, verdict, too_few):
    _, *shown = comparison.compare(runs(datasets, methods))
    assert [table.title for table in shown] == titles
    assert {row[-1] for row in shown[-1].rows} == {verdict}
    assert ("too few" in shown[-1].note) == too_few


def test_a_smaller_error_is_better():
    assert comparison.compare(runs(6, 2, "test_mse"))[-1].rows[0][:3] == ["m0", "m1", "6/0"]

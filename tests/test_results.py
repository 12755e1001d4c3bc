"""The committed results/, against the tolerances that check the implementation."""

import pandas as pd
import pytest

from repro.experiments.verification import altered_files
from support.commands import ROOT

RESULTS = ROOT / "results"


def cells(table, method, source="measured"):
    return (
        pd.read_csv(RESULTS / "tables" / f"{table}.csv")
        .query("method == @method and source == @source")
        .set_index("dataset")
    )


def test_the_files_are_as_they_were_computed():
    assert list(altered_files(RESULTS)) == []


def test_paper_is_near_table_1():
    ours, theirs = cells("epunn_table1", "paper"), cells("epunn_table1", "epunn", "published")
    assert ours["test_mean"].tolist() == pytest.approx(theirs["test_mean"].tolist(), abs=2.5)
    assert ours["train_mean"].tolist() == pytest.approx(theirs["train_mean"].tolist(), abs=3)
    assert ours["connections_mean"].tolist() == pytest.approx(theirs["connections_mean"].tolist(), rel=0.3)


def test_spherical_is_near_table_1():
    ratios = (
        cells("pareto_table1", "spherical")["hypervolume_mean"]
        / cells("pareto_table1", "spherical", "published")["hypervolume_mean"]
    )
    assert ratios["circles2":].between(0.8, 1.2).sum() >= 9 and len(ratios["circles2":]) == 11


@pytest.mark.parametrize(
    "method", ["lmt", "slogistic", "mlogistic", "c45", "cart", "nbtree", "m5", "aboost10", "aboost100"]
)
def test_weka_is_near_table_2(method):
    theirs = cells("epunn_table2", method, "published")["test_mean"].tolist()
    assert cells("epunn_table2", method)["test_mean"].tolist() == pytest.approx(theirs, abs=2)


def test_best_reaches_its_target():
    assert cells("epunn_table1", "best")["test_mean"].mean() >= 90.5


def test_fronts_keep_their_norms():
    points = pd.concat(map(pd.read_csv, (RESULTS / "fronts").iterdir()))
    excess = points["norm"] - points["radius"]
    assert excess[points["method"] == "spherical"].abs().max() <= 1e-9
    assert excess[points["method"].str.startswith("mobj")].max() <= 0
    assert points["calls"].max() == 1000

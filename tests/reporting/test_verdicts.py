import pytest

from repro.experiments.results import read_protocol_runs
from repro.reporting import verdicts
from repro.reporting.tables import all_tables
from support.commands import ROOT


@pytest.fixture(scope="module")
def runs():
    return read_protocol_runs(ROOT / "results")


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [
        (77.5, 82.5, "reproduced"),
        (81, 83, "inconclusive"),
        (70, 90, "inconclusive"),
        (82.6, 90, "not reproduced"),
    ],
)
def test_the_rule_for_means(low, high, verdict):
    assert verdicts.of_mean(80, low, high, verdicts.EPUNN_ACCURACY) == verdict


def test_the_rules_for_counts_and_tests():
    expected = ["reproduced", "not reproduced", "inconclusive"]
    assert [verdicts.of_mean(10, x - 1, x + 1, verdicts.HYPERVOLUME) for x in (10, 6, 8)] == expected
    assert [verdicts.of_count(5, *ends) for ends in [(5, 5), (6, 8), (4, 6)]] == expected
    assert [
        verdicts.of_difference(*test) for test in [(0.001, True), (0.001, False), (0.02, True)]
    ] == expected
    assert [verdicts.of_no_difference(p) for p in (0.02, 0.001)] == expected[:2]


def test_every_claim_is_covered(runs):
    claims = all_tables(runs)["claims"]
    assert claims.groupby(["method", "basis"]).size().to_dict() == {
        ("paper", "calibrated"): 16,
        ("literal", "text"): 16,
        ("spherical", "calibrated"): 34,
        ("spherical", "reconstruction"): 15,
        ("mobj", "reconstruction"): 34,
        ("mobj-wide", "reconstruction"): 34,
    }
    theirs = claims["method"].str.startswith("mobj") | claims["claim"].str.contains("the paper's MOBJ")
    assert set(claims.loc[theirs, "verdict"]) == {"not comparable"}


def test_runs_shifted_by_ten_points_are_not_reproduced(runs):
    def accuracy_verdicts(runs):
        claims = all_tables(runs)["claims"].query(
            "claim == 'mean test accuracy' and verdict != 'not comparable'"
        )
        return set(claims.query("method == 'paper'")["verdict"]), set(claims["verdict"])

    assert accuracy_verdicts(runs)[0] == {"reproduced"}
    shifted = accuracy_verdicts(runs.assign(test_accuracy=runs["test_accuracy"] - 10))
    assert shifted[0] == {"not reproduced"} and "reproduced" not in shifted[1]


def test_a_test_over_fewer_datasets_is_not_comparable(runs):
    claims = (
        all_tables(runs[runs["dataset"] != "banana"])["claims"]
        .query("dataset == 'all'")
        .dropna(subset="measured")
    )
    assert set(claims["verdict"]) == {"not comparable"}
    assert claims["note"].str.match("n = 1[16];").all()


def test_the_papers_own_means_correct_one_of_its_counts(runs):
    table = all_tables(runs)["epunn_table2"].query("method == 'epunn'").set_index("dataset")
    assert table.query("wins != printed_wins")[["wins", "losses"]].to_dict("index") == {
        "ionosphere": {"wins": 5, "losses": 6}
    }


@pytest.mark.parametrize("method", ["paper", "c45", "mobj", "spherical"])
def test_one_experiment_alone_gives_tables(runs, method):
    alone = runs[(runs["method"] == method) & (runs["dataset"] == "heart")].dropna(axis="columns", how="all")
    tables = all_tables(alone)
    assert method in {*tables["epunn_table2"]["method"], *tables["pareto_table1"]["method"]}
    assert tables["solver_study"].empty

"""The papers' checkable claims, each with its verdict."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd

from . import published, verdicts
from .epunn_tables import wins_and_losses
from .methods import BASIS, FIRST_RADIUS
from .statistics import mean_interval
from .summaries import of_family

_READINGS = ("paper", "literal")
_UNKNOWN_BASELINE = "the paper does not describe its MOBJ; ours is a reconstruction"
_PICKED = "; 30r was picked after seeing the published MOBJ column"
_UNKNOWN_DATA = {
    ("gaussian4", "hypervolume"): "the paper does not say how it drew or coded these four classes",
    ("gaussian4", "accuracy"): "the paper does not say how it drew or coded these four classes",
    (
        "f5",
        "mse",
    ): "the published error is above that of predicting zero on our domain, so the data must differ",
    **{
        (f"f{i}", "hypervolume"): "it depends on the domain and the draw, which the paper does not give"
        for i in range(1, 6)
    },
}
TESTED = {  # measure: (the claim, the sign of spherical's lead in it, a column that its datasets have)
    "hypervolume": ("has a larger hypervolume than", 1, "hypervolume_mean"),
    "accuracy": ("does not differ significantly in accuracy from", 0, "accuracy_mean"),
    "selected_norm": ("selects smaller norms than", -1, "hypervolume_mean"),
}


class Claim(NamedTuple):
    paper: str
    claim: str
    dataset: str
    published: float
    measured: float
    low: float
    high: float
    verdict: str
    basis: str
    note: str
    method: str
    against: str = ""  # for a test: the rival solver


def claims(runs: pd.DataFrame, wilcoxon_tests: pd.DataFrame) -> pd.DataFrame:
    """One row for each claim that the runs bear on."""
    rows = [
        *_epunn_claims(of_family(runs, "epunn")),
        *_test_claims(wilcoxon_tests),
        *_pareto_means(of_family(runs, "pareto")),
    ]
    return pd.DataFrame(rows, columns=list(Claim._fields))


def _each(runs: pd.DataFrame, table: pd.DataFrame, method: str) -> Iterator[tuple[Any, pd.DataFrame]]:
    """Each published row with our runs of `method` on its dataset, if there are any."""
    groups = dict(iter(runs[runs["method"] == method].groupby("dataset"))) if len(runs) else {}
    return ((row, groups[row.dataset]) for row in table.itertuples() if row.dataset in groups)


def _interval(runs: pd.DataFrame, measure: str) -> tuple[float, float, float]:
    return mean_interval(runs.groupby("repeat")[measure].mean())


def _mean_claim(
    paper: str,
    claim: str,
    value: float,
    runs: pd.DataFrame,
    measure: str,
    margin: verdicts.Margin,
    obstacle: str = "",
) -> Claim:
    mean, low, high = _interval(runs, measure)
    verdict = verdicts.NOT_COMPARABLE if obstacle else verdicts.of_mean(value, low, high, margin)
    dataset, method = runs.iloc[0][["dataset", "method"]]
    return Claim(
        paper,
        claim,
        dataset,
        value,
        mean,
        low,
        high,
        verdict,
        BASIS[method],
        obstacle or f"margin {margin}",
        method,
    )


def _epunn_claims(runs: pd.DataFrame) -> Iterator[Claim]:
    means = [
        ("mean test accuracy", "test_mean", "test_accuracy", verdicts.EPUNN_ACCURACY),
        ("mean training accuracy", "train_mean", "train_accuracy", verdicts.EPUNN_ACCURACY),
        ("mean connections", "connections_mean", "connections", verdicts.CONNECTIONS),
    ]
    for method in _READINGS:
        for claim, column, measure, margin in means:
            for row, ours in _each(runs, published.EPUNN_TABLE1, method):
                yield _mean_claim("epunn", claim, getattr(row, column), ours, measure, margin)
        for row, ours in _each(runs, published.EPUNN_TABLE1, method):
            yield _wins_claim(row, ours, method)


def _wins_claim(row: Any, runs: pd.DataFrame, method: str) -> Claim:
    rivals = published.BASELINES.loc[published.BASELINES["dataset"] == row.dataset, "test_mean"]
    printed = published.PRINTED_WINS[row.dataset], published.PRINTED_LOSSES[row.dataset]
    wins, low, high = (wins_and_losses(mean, rivals)[0] for mean in _interval(runs, "test_accuracy"))
    note = f"of {len(rivals)} published means; the rest are losses"
    if (own := wins_and_losses(row.test_mean, rivals)) != printed:
        note += f"; the paper prints {printed[0]}/{printed[1]}, but its own means give {own[0]}/{own[1]}"
    verdict = verdicts.of_count(printed[0], low, high)
    return Claim(
        "epunn",
        "exact wins/losses",
        row.dataset,
        printed[0],
        wins,
        low,
        high,
        verdict,
        BASIS[method],
        note,
        method,
    )


def _pareto_means(runs: pd.DataFrame) -> Iterator[Claim]:
    means = [
        ("mean hypervolume", "hypervolume", "hypervolume", verdicts.HYPERVOLUME),
        ("mean test accuracy", "accuracy", "test_accuracy", verdicts.PARETO_ACCURACY),
        ("mean test MSE", "mse", "test_mse", verdicts.MSE),
    ]
    for method, theirs in [("spherical", "spherical"), ("mobj", "mobj"), ("mobj-wide", "mobj")]:
        table = published.PARETO_TABLE1[published.PARETO_TABLE1["method"] == theirs]
        for claim, name, measure, margin in means:
            for row, ours in _each(runs, table.dropna(subset=f"{name}_mean"), method):
                obstacle = (
                    _UNKNOWN_BASELINE if theirs == "mobj" else _UNKNOWN_DATA.get((row.dataset, name), "")
                )
                if method == "mobj-wide":
                    obstacle += _PICKED
                yield _mean_claim(
                    "pareto", claim, getattr(row, f"{name}_mean"), ours, measure, margin, obstacle
                )


def _test_claims(tests: pd.DataFrame) -> Iterator[Claim]:
    """For these, `published` and `measured` are p-values, and there is no interval."""
    ours = tests[
        (tests["source"] == "measured")
        & (tests["method"] == "spherical")
        & tests["against"].isin(FIRST_RADIUS)
    ]
    for measure, (words, sign, column) in TESTED.items():
        printed, rows = published.WILCOXON_P.get(measure, math.nan), ours[ours["measure"] == measure]
        needed = published.PARETO_TABLE1.dropna(subset=column)["dataset"].nunique()
        if len(rows):
            yield _test_claim(
                f"{words} the paper's MOBJ", printed, math.nan, verdicts.NOT_COMPARABLE, _UNKNOWN_BASELINE
            )
        for test in rows.itertuples():
            note = f"n = {test.n}; spherical's is larger on {test.wins} and smaller on {test.losses}"
            if test.against == "mobj-wide":
                note += _PICKED
            if test.n < needed:
                verdict, note = verdicts.NOT_COMPARABLE, f"{note}; the paper has {needed} datasets"
            elif sign:
                verdict = verdicts.of_difference(test.p_exact, as_claimed=sign * test.z > 0)
            else:
                verdict = verdicts.of_no_difference(test.p_exact)
            rival = f"a constrained solver at equal budget, first radius {FIRST_RADIUS[test.against]}"
            yield _test_claim(f"{words} {rival}", printed, test.p_exact, verdict, note)._replace(
                against=test.against
            )


def _test_claim(claim: str, printed: float, p: float, verdict: str, note: str) -> Claim:
    return Claim(
        "pareto", claim, "all", printed, p, math.nan, math.nan, verdict, BASIS["mobj"], note, "spherical"
    )

"""The spherical-weights paper's table and tests, and the study of solver strength, from runs."""

import pandas as pd

from . import published
from .methods import BASIS, FIRST_RADIUS, in_reading_order
from .statistics import Wilcoxon, wilcoxon
from .summaries import beside_published, of_family, summarise

DATASETS = list(published.PARETO_TABLE1["dataset"].unique())
TEST = (
    "two-sided Wilcoxon signed-rank, zeros dropped; normal approximation without continuity "
    "correction, and exact"
)

_RIVALS = [*FIRST_RADIUS, "projected", "lbfgs-cold", "lbfgs-angles", "lbfgs-ball", "lbfgs"]
_PAIRS = [
    *(("spherical", rival) for rival in _RIVALS),
    *((control, "mobj") for control in ("lbfgs-cold", "lbfgs-angles", "lbfgs")),
    *(("lbfgs-cold", control) for control in ("lbfgs-angles", "lbfgs-ball")),
]


def table1(runs: pd.DataFrame) -> pd.DataFrame:
    runs = of_family(runs, "pareto")
    columns = [
        f"{measure}_{statistic}"
        for measure in ("hypervolume", "mse", "accuracy")
        for statistic in ("mean", "sd")
    ]
    ours = summarise(runs, [*columns, "selected_norm_mean", "calls_mean"])
    return in_reading_order(beside_published(ours, published.PARETO_TABLE1, runs), DATASETS)


def _means(table: pd.DataFrame, source: str, measure: str) -> pd.DataFrame:
    """[dataset, method]"""
    rows = table[table["source"] == source]
    return rows.pivot(index="dataset", columns="method", values=f"{measure}_mean")


def wilcoxon_tests(table: pd.DataFrame) -> pd.DataFrame:
    """Over the datasets' means in Table 1: first on the paper's printed figures, then on ours."""
    cases = [("published", measure, "spherical", "mobj") for measure in published.WILCOXON_P]
    cases += [
        ("measured", measure, *pair)
        for measure in ("hypervolume", "accuracy", "selected_norm")
        for pair in _PAIRS
    ]
    rows = []
    for source, measure, first, second in cases:
        means = _means(published.PARETO_TABLE1 if source == "published" else table, source, measure)
        if first in means and second in means and len(differences := (means[first] - means[second]).dropna()):
            printed = published.WILCOXON_P[measure] if source == "published" else None
            rows.append((source, measure, first, second, *wilcoxon(differences), printed, TEST))
    return pd.DataFrame(
        rows, columns=["source", "measure", "method", "against", *Wilcoxon._fields, "p_printed", "test"]
    )


def relative_hypervolumes(table: pd.DataFrame) -> pd.DataFrame:
    """[dataset, rival]: its mean hypervolume over `spherical`'s."""
    means = _means(table, "measured", "hypervolume")
    if "spherical" not in means:
        return pd.DataFrame()
    ratios = means[[rival for rival in _RIVALS if rival in means]].div(means["spherical"], axis="index")
    return ratios.dropna(axis="columns", how="all")


def solver_study(table: pd.DataFrame) -> pd.DataFrame:
    """`spherical` against each rival, and each rival against the published MOBJ."""
    ours, calls = _means(table, "measured", "hypervolume"), _means(table, "measured", "calls")
    theirs = _means(published.PARETO_TABLE1, "published", "hypervolume")["mobj"]
    rows = []
    for rival, ratios in relative_hypervolumes(table).items():
        test = wilcoxon((ours["spherical"] - ours[rival]).dropna())
        rows.append(
            (
                *(rival, BASIS[rival], FIRST_RADIUS.get(rival), calls[rival].mean()),
                *(test.n, test.wins, test.p_exact, ratios.median(), (ours[rival] / theirs).median()),
            )
        )
    columns = ["method", "basis", "first_radius", "calls_mean", "n", "spherical_wins", "p_exact"]
    return pd.DataFrame(
        rows, columns=[*columns, "median_ratio_to_spherical", "median_ratio_to_published_mobj"]
    )

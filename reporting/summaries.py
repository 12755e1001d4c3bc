"""From runs to one row per dataset and method, and to pairs of methods."""

import pandas as pd

from .methods import BASIS
from .statistics import corrected_t, holm

_STATISTICS = {"mean": "mean", "sd": "std", "best": "max", "worst": "min"}
_MEASURES = {
    "train": "train_accuracy",
    "test": "test_accuracy",
    "accuracy": "test_accuracy",
    "balanced": "balanced_accuracy",
    "mse": "test_mse",
}
_SAME_FOLD = ["dataset", "data", "seed", "folds", "repeat", "fold"]


def of_family(runs: pd.DataFrame, *families: str) -> pd.DataFrame:
    return runs[runs["family"].isin(families)] if len(runs) else runs


def summarise(runs: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    """Columns such as test_mean or hypervolume_sd. One without a statistic at its end is a mean."""
    if runs.empty:
        return pd.DataFrame(columns=["dataset", "method", "source", "basis", "runs", *columns])
    recipes = {}
    for column in columns:
        measure, _, statistic = column.rpartition("_")
        if statistic not in _STATISTICS:
            measure, statistic = column, "mean"
        recipes[column] = (_MEASURES.get(measure, measure), _STATISTICS[statistic])
    measures = list(dict.fromkeys(measure for measure, _ in recipes.values()))
    groups = (
        runs.reindex(columns=measures).astype(float).groupby([runs["dataset"], runs["method"]], sort=False)
    )
    table = groups.agg(runs=(measures[0], "size"), **recipes).reset_index()
    table.insert(2, "source", "measured")
    table.insert(3, "basis", table["method"].map(BASIS))
    return table


def beside_published(ours: pd.DataFrame, published: pd.DataFrame, runs: pd.DataFrame) -> pd.DataFrame:
    """Add the published rows of the catalogue datasets that were run: a user's heart.csv has none."""
    if runs.empty:
        return ours
    rows = published[published["dataset"].isin(runs.loc[runs["catalogue"].notna(), "dataset"])]
    return pd.concat([ours, rows], ignore_index=True) if len(rows) else ours


def paired_tests(runs: pd.DataFrame, pairs: list[tuple[str, str]], measure: str) -> pd.DataFrame:
    """Corrected t-tests on one dataset, over the folds that both methods ran, adjusted together."""
    scores = runs.pivot(index=_SAME_FOLD, columns="method", values=measure)
    rows = []
    for first, second in pairs:
        if (
            first in scores
            and second in scores
            and len(differences := (scores[first] - scores[second]).dropna())
        ):
            t, p = corrected_t(differences, int(runs["folds"].iloc[0]))
            rows.append((runs["dataset"].iloc[0], first, second, differences.mean(), t, p))
    table = pd.DataFrame(rows, columns=["dataset", "method", "against", "difference", "t", "p"])
    return table.assign(p_holm=holm(table["p"]))

"""The product-unit paper's tables, from runs."""

import pandas as pd

from . import published
from .methods import BASIS, in_reading_order
from .summaries import beside_published, of_family, paired_tests, summarise

DATASETS = list(published.EPUNN_TABLE1["dataset"])
PUBLISHED_BASELINES = list(published.BASELINES["method"].unique())


def table1(runs: pd.DataFrame) -> pd.DataFrame:
    runs = of_family(runs, "epunn")
    ours = summarise(runs, [*published.EPUNN_TABLE1.columns[3:], "max_nodes", "generations"])
    return in_reading_order(beside_published(ours, published.EPUNN_TABLE1, runs), DATASETS)


def wins_and_losses(mean: float, rivals: pd.Series) -> tuple[int, int]:
    """The paper's plain count: a larger mean is a win, however slight."""
    leads = (mean - rivals).round(8)  # equal means may differ by rounding error
    return int((leads > 0).sum()), int((leads < 0).sum())


def table2(runs: pd.DataFrame) -> pd.DataFrame:
    """Test accuracies. EPUNN's rows count their wins against the published baselines, and the re-run ones."""
    runs = of_family(runs, "epunn", "baselines")
    theirs = pd.concat([published.BASELINES, published.EPUNN_TABLE1[published.BASELINES.columns]])
    table = beside_published(summarise(runs, ["test_mean", "test_sd"]), theirs, runs)
    rivals = table[table["method"].isin(PUBLISHED_BASELINES)]

    def counts(row: pd.Series) -> dict[str, int]:
        found = {}
        if row["method"] == "epunn":
            found["printed_wins"] = published.PRINTED_WINS[row["dataset"]]
            found["printed_losses"] = published.PRINTED_LOSSES[row["dataset"]]
        for source, suffix in [("published", ""), ("measured", "_rerun")]:
            means = rivals.loc[
                (rivals["dataset"] == row["dataset"]) & (rivals["source"] == source), "test_mean"
            ]
            if len(means) and (row["method"] in BASIS or (row["method"], source) == ("epunn", "published")):
                found[f"wins{suffix}"], found[f"losses{suffix}"] = wins_and_losses(row["test_mean"], means)
        return found

    names = ["wins", "losses", "printed_wins", "printed_losses", "wins_rerun", "losses_rerun"]
    counted = pd.DataFrame([counts(row) for _, row in table.iterrows()], columns=names, dtype=float)
    return in_reading_order(table.join(counted), DATASETS, PUBLISHED_BASELINES)


def tests(runs: pd.DataFrame) -> pd.DataFrame:
    """Each preset against the baselines and `paper`. Holm's adjustment spans one preset on one dataset."""
    runs, tables = of_family(runs, "epunn", "baselines"), []
    for _, on_dataset in runs.groupby("dataset") if len(runs) else ():
        rivals = dict.fromkeys([*PUBLISHED_BASELINES, *of_family(on_dataset, "baselines")["method"], "paper"])
        for preset in of_family(on_dataset, "epunn")["method"].unique():
            pairs = [(preset, rival) for rival in rivals if rival != preset]
            tables.append(paired_tests(on_dataset, pairs, "test_accuracy"))
    if not (tables := [table for table in tables if len(table)]):
        return pd.DataFrame(columns=["dataset", "method", "against", "difference", "t", "p", "p_holm"])
    return in_reading_order(pd.concat(tables), DATASETS)


def overall(runs: pd.DataFrame) -> pd.DataFrame:
    """Means over the four datasets, and without balance, which is a generated power law."""
    runs = of_family(runs, "epunn", "baselines")
    table = beside_published(summarise(runs, ["test_mean", "connections_mean"]), published.EPUNN_TABLE1, runs)
    rows = [
        (
            *key,
            BASIS.get(key[0]),
            group["test_mean"].mean(),
            group.loc[group["dataset"] != "balance", "test_mean"].mean(),
            group["connections_mean"].mean(),
        )
        for key, group in table.groupby(["method", "source"])
        if len(group) == len(DATASETS)
    ]
    columns = ["method", "source", "basis", "test_mean", "without_balance", "connections_mean"]
    return pd.DataFrame(rows, columns=columns).sort_values("test_mean", ascending=False, kind="stable")

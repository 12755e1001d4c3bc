"""Any methods on any datasets, with the test that suits their number (after Demšar, 2006)."""

from itertools import combinations

import pandas as pd

from . import displays
from .display import Display, display, text, with_sd
from .displays import ALPHA
from .methods import caveats
from .statistics import friedman, holm, wilcoxon
from .summaries import paired_tests, summarise


def scores(runs: pd.DataFrame) -> Display:
    table = summarise(
        runs, ["test_mean", "test_sd", "balanced_mean", "mse_mean", "mse_sd", "connections_mean"]
    )
    columns = {
        "Dataset": lambda row: row.dataset,
        "Method": lambda row: row.method,
        "Accuracy %": lambda row: with_sd(row.test_mean, row.test_sd),
        "Balanced accuracy %": lambda row: text(row.balanced_mean, ".2f"),
        "MSE": lambda row: with_sd(row.mse_mean, row.mse_sd, ".4g") if pd.isna(row.test_mean) else "",
        "Root MSE": lambda row: (
            text(row.mse_mean**0.5, ",.0f" if row.mse_mean > 1e8 else ".4g") if pd.isna(row.test_mean) else ""
        ),
        "Connections": lambda row: text(row.connections_mean, ".0f"),
    }
    return display(
        "Cross-validated scores", table, columns, f"Mean ± SD over all folds. {caveats(table['method'])}"
    )


def compare(runs: pd.DataFrame) -> list[Display]:
    """The datasets must all have classes, or all have continuous targets."""
    regression = "test_accuracy" not in runs or runs["test_accuracy"].isna().all()
    measure = "test_mse" if regression else "test_accuracy"
    pairs = list(combinations(runs["method"].unique(), 2))
    if runs["dataset"].nunique() == 1:
        title = f"Differences in {'MSE' if regression else 'accuracy'}"
        return [scores(runs), displays.paired_tests(paired_tests(runs, pairs, measure), title)]
    means = runs.pivot_table(index="dataset", columns="method", values=measure, sort=False)
    if regression:  # errors in different units are only comparable as shares of each dataset's largest
        means = -means.div(means.max(axis="columns"), axis="index").fillna(0)
    return [scores(runs), *_over_datasets(means, pairs)]


def _over_datasets(means: pd.DataFrame, pairs: list[tuple[str, str]]) -> list[Display]:
    """`means` is [dataset, method], and larger is better."""
    shown, any_difference = [], True
    if len(pairs) > 1:
        ranks, p = friedman(means)
        any_difference = p < ALPHA
        rows = [[method, f"{rank:.2f}"] for rank, method in sorted(zip(ranks, means.columns, strict=True))]
        note = f"Rank 1 is the best. Friedman's χ² approximation gives p = {p:.3g}."
        shown.append(Display("Friedman test", ["Method", "Mean rank"], rows, note))
    tests = [wilcoxon(means[first] - means[second]) for first, second in pairs]
    rows = []
    for pair, test, adjusted in zip(pairs, tests, holm([test.p_exact for test in tests]), strict=True):
        verdict = "significant" if any_difference and adjusted < ALPHA else "not significant"
        rows.append([*pair, f"{test.wins}/{test.losses}", f"{test.p_exact:.3g}", f"{adjusted:.3g}", verdict])
    note = "Exact two-sided signed-rank tests over the datasets' means, with Holm's adjustment."
    if len(means) < (needed := datasets_needed(len(pairs))):
        note += (
            f" {len(means)} datasets are too few for any of these tests to reach significance: that "
            f"takes {needed}."
        )
    header = ["Method", "Against", "Better/worse", "p", "p (Holm)", f"At {ALPHA}"]
    return [*shown, Display("Wilcoxon tests", header, rows, note)]


def datasets_needed(pairs: int) -> int:
    """The fewest datasets at which a clean sweep, with p = 2 / 2ⁿ, survives the adjustment."""
    return int(2 * pairs / ALPHA).bit_length()

"""The tables as a reader sees them: in the terminal, the report, Markdown and LaTeX alike."""

from typing import Any

import pandas as pd

from .claims import TESTED
from .display import Display, display, method_name, text, with_sd
from .epunn_tables import PUBLISHED_BASELINES
from .methods import BASIS, FIRST_RADIUS, caveats, in_reading_order
from .published import WILCOXON_ALPHA
from .verdicts import VERDICTS

ALPHA = 0.05  # for our own tests; the spherical-weights paper's are judged at its own level
PAPERS = {"epunn": "EPUNN", "pareto": "Spherical weights"}

_BASES = (
    "Basis: text = the paper's words alone; calibrated = gaps filled after we had seen its "
    "table, so agreement "
    "is not independent evidence; reconstruction = against our guess at a baseline that it does not describe."
)
_TEST_NOTE = (
    f"Exact Wilcoxon tests over the datasets' means, at the paper's α = {WILCOXON_ALPHA}. Finding "
    "no difference "
    "is no proof of equality."
)
_NAMES = {"Dataset": lambda row: row.dataset, "Method": method_name, "Basis": lambda row: text(row.basis)}


def _caveats(table: pd.DataFrame) -> str:
    ours = table[table["source"] == "measured"] if "source" in table else table
    return caveats([*ours["method"], *ours.get("against", [])])


def _title(paper: str, number: int, table: pd.DataFrame) -> str:
    return f"{paper}, Table {number}" if (table["source"] == "published").any() else "Cross-validated scores"


def verdict_counts(claims: pd.DataFrame) -> Display:
    rows = claims[claims["dataset"] != "all"]
    counts = [
        (*key, *(int((group["verdict"] == verdict).sum()) for verdict in VERDICTS))
        for key, group in rows.groupby(["paper", "method", "basis", "claim"], sort=False)
        if key[2] != BASIS["mobj"]
    ]
    header = ["Paper", "Method", "Basis", "Claim", *map(str.capitalize, VERDICTS)]
    note = (
        "Counts of datasets. The published MOBJ means are all not comparable, since ours is a "
        f"reconstruction. {_BASES}"
    )
    cells = [[PAPERS[str(paper)], *(str(cell or "") for cell in rest)] for paper, *rest in counts]
    return Display("Do the published figures reproduce?", header, cells, note)


def headline_verdicts(claims: pd.DataFrame) -> Display:
    tests = claims[claims["dataset"] == "all"].fillna({"against": ""})
    rivals = {"": "the paper's MOBJ"} | {
        method: f"ours, first radius {r}" for method, r in FIRST_RADIUS.items()
    }
    rivals["mobj-wide"] += " (picked after seeing the table)"
    rows = []
    for rival, own in tests.groupby("against", sort=False):
        found = (
            "".join(own.loc[own["claim"].str.startswith(words), "verdict"]) for words, *_ in TESTED.values()
        )
        rows.append([rivals[rival], own["basis"].iloc[0], *found])
    header = ["Against", "Basis", "Larger hypervolume", "Similar accuracy", "Smaller norms"]
    note = (
        "The paper does not describe its MOBJ. Ours is an ellipsoid method on the same budget as spherical; "
        f"the wider its first ellipsoid, the weaker it is. {_TEST_NOTE}"
    )
    return Display("Do spherical weights beat a constrained solver?", header, rows, note)


def tested_claims(claims: pd.DataFrame) -> Display:
    columns = {
        "The spherical method …": lambda row: row.claim,
        "Verdict": lambda row: row.verdict,
        "Basis": lambda row: row.basis,
        "Exact p": lambda row: text(row.measured, ".2g"),
        "Note": lambda row: row.note,
    }
    return display("The tests behind those verdicts", claims[claims["dataset"] == "all"], columns, _TEST_NOTE)


def all_claims(claims: pd.DataFrame) -> Display:
    columns = {
        "Paper": lambda row: PAPERS[row.paper],
        "Method": lambda row: row.method,
        "Claim": lambda row: row.claim,
        "Dataset": lambda row: row.dataset,
        "Published": lambda row: text(row.published, ".4g"),
        "Measured": lambda row: text(row.measured, ".4g"),
        "95% interval": lambda row: f"{row.low:.4g} to {row.high:.4g}",
        "Verdict": lambda row: row.verdict,
        "Basis": lambda row: row.basis,
        "Note": lambda row: row.note,
    }
    note = f"{_BASES} {_caveats(claims)}"
    return display("Every published mean and count", claims[claims["dataset"] != "all"], columns, note)


def epunn_table1(table: pd.DataFrame) -> Display:
    columns = _NAMES | {
        "Training %": lambda row: with_sd(row.train_mean, row.train_sd),
        "Test %": lambda row: with_sd(row.test_mean, row.test_sd),
        "Test range": lambda row: f"{row.test_worst:.1f}–{row.test_best:.1f}",
        "Connections": lambda row: with_sd(row.connections_mean, row.connections_sd, ".1f"),
        "Nodes": lambda row: text(row.nodes, ".1f"),
    }
    return display(_title("EPUNN", 1, table), table, columns, f"Mean ± SD over all folds. {_caveats(table)}")


def epunn_table2(table: pd.DataFrame) -> Display:
    cells = {
        (row.method, row.source, row.dataset): with_sd(row.test_mean, row.test_sd)
        for row in table.itertuples()
    }
    order = [
        *PUBLISHED_BASELINES,
        *table.loc[table["basis"].isna() & (table["source"] == "measured"), "method"],
        "epunn",
    ]
    methods = in_reading_order(table[["method"]].drop_duplicates(), [], order)["method"]
    rows = [
        (m, source)
        for m in methods
        for source in ("published", "measured")
        if any(k[:2] == (m, source) for k in cells)
    ]

    def cell(dataset: str) -> Any:
        return lambda row: cells.get((row.method, row.source, dataset), "")

    columns = {"Method": method_name} | {dataset: cell(dataset) for dataset in table["dataset"].unique()}
    note = (
        "Test accuracy in percent, mean ± SD. Rows not marked as published were run here, all on "
        "the same folds. "
        f"We know no public implementation of ltreelin and ltreelog. {_caveats(table)}"
    )
    return display(_title("EPUNN", 2, table), pd.DataFrame(rows, columns=["method", "source"]), columns, note)


def wins_and_losses(table2: pd.DataFrame, tests: pd.DataFrame) -> Display:
    def pair(wins: float, losses: float) -> str:
        return "" if pd.isna(wins) else f"{wins:.0f}/{losses:.0f}"

    def significant(row: Any) -> str:
        own = tests[(tests["dataset"] == row.dataset) & (tests["method"] == row.method)]
        own = own[own["against"].isin(PUBLISHED_BASELINES)]
        differences = own.loc[own["p_holm"] < ALPHA, "difference"]
        return pair((differences > 0).sum(), (differences < 0).sum()) if len(own) else ""

    columns = _NAMES | {
        "As printed": lambda row: pair(row.printed_wins, row.printed_losses),
        "Against the published": lambda row: pair(row.wins, row.losses),
        "Against the re-run": lambda row: pair(row.wins_rerun, row.losses_rerun),
        "Of those, significant": significant,
    }
    note = (
        "Plain counts compare means. Significant: corrected paired t-test, Holm-adjusted p < "
        f"{ALPHA}. {_caveats(table2)}"
    )
    return display("Wins/losses against Table 2's baselines", table2.dropna(subset="wins"), columns, note)


def paired_tests(tests: pd.DataFrame, title: str = "Paired tests on the same folds") -> Display:
    columns = {
        "Dataset": lambda row: row.dataset,
        "Method": lambda row: row.method,
        "Against": lambda row: row.against,
        "Difference": lambda row: f"{row.difference:+.3g}",
        "p": lambda row: f"{row.p:.2g}",
        "p (Holm)": lambda row: f"{row.p_holm:.2g}",
        f"At {ALPHA}": lambda row: "significant" if row.p_holm < ALPHA else "not significant",
    }
    note = (
        "Two-sided paired t-tests with Nadeau and Bengio's correction, and Holm's adjustment. "
        f"{_caveats(tests)}"
    )
    return display(title, tests, columns, note)


def overall(table: pd.DataFrame) -> Display:
    columns = {
        "Method": method_name,
        "Test %": lambda row: text(row.test_mean, ".2f"),
        "Without balance": lambda row: text(row.without_balance, ".2f"),
        "Connections": lambda row: text(row.connections_mean, ".0f"),
    }
    note = f"balance is a generated power law, which suits product units. {_caveats(table)}"
    return display("Mean accuracy over EPUNN's four datasets", table, columns, note)


def pareto_table1(table: pd.DataFrame) -> Display:
    columns = _NAMES | {
        "Hypervolume": lambda row: with_sd(row.hypervolume_mean, row.hypervolume_sd),
        "Test MSE": lambda row: (
            with_sd(row.mse_mean, row.mse_sd, ".3g") if pd.isna(row.accuracy_mean) else ""
        ),
        "Test %": lambda row: with_sd(row.accuracy_mean, row.accuracy_sd, ".1f"),
        "Selected norm": lambda row: text(row.selected_norm_mean, ".1f"),
    }
    return display(
        _title("Spherical weights", 1, table), table, columns, f"Mean ± SD over all folds. {_caveats(table)}"
    )


def wilcoxon(tests: pd.DataFrame) -> Display:
    columns = {
        "Measure": lambda row: row.measure.replace("_", " "),
        "Method": method_name,
        "Against": lambda row: row.against,
        "n": lambda row: str(row.n),
        "Larger/smaller": lambda row: f"{row.wins}/{row.losses}",
        "p, printed": lambda row: text(row.p_printed, "g"),
        "p, approximate": lambda row: text(row.p_approximate, ".3g"),
        "p, exact": lambda row: text(row.p_exact, ".3g"),
    }
    note = (
        "Two-sided signed-rank tests over the datasets' means. The paper used the normal approximation; the "
        f"published rows are our test on its printed table. {_caveats(tests)}"
    )
    return display("Wilcoxon tests", tests, columns, note)


def solver_study(table: pd.DataFrame) -> Display:
    columns = {
        "Rival": lambda row: row.method,
        "Basis": lambda row: row.basis,
        "First radius": lambda row: FIRST_RADIUS.get(row.method, ""),
        "Calls a sweep": lambda row: f"{row.calls_mean:,.0f}",
        "spherical wins": lambda row: f"{row.spherical_wins} of {row.n}",
        "Exact p": lambda row: text(row.p_exact, ".2g"),
        "Rival / spherical": lambda row: text(row.median_ratio_to_spherical, ".2f"),
        "Rival / published MOBJ": lambda row: text(row.median_ratio_to_published_mobj, ".2f"),
    }
    note = (
        "Ratios are medians over the datasets. All have the same starts and budget, except lbfgs, which is "
        f"warm-started on a smaller one. {_caveats(table)}"
    )
    return display("Hypervolume against solver strength", table, columns, note)


def all_displays(tables: dict[str, pd.DataFrame]) -> dict[str, Display]:
    """Those that have rows, in reading order."""
    tests, pareto = tables["epunn_tests"], tables["pareto_table1"]
    of_best = tests[tests["method"].isin(["best", "best-single"]) & tests["against"].isin(["paper", "mlp"])]
    displays = {
        "verdict_counts": verdict_counts(tables["claims"]),
        "headline_verdicts": headline_verdicts(tables["claims"]),
        "tested_claims": tested_claims(tables["claims"]),
        "claims": all_claims(tables["claims"]),
        "epunn_table1": epunn_table1(tables["epunn_table1"]),
        "epunn_table2": epunn_table2(tables["epunn_table2"]),
        "wins": wins_and_losses(tables["epunn_table2"], tests),
        "epunn_tests": paired_tests(
            tests[tests["method"] == "paper"], "The preset paper against each baseline"
        ),
        "epunn_overall": overall(tables["epunn_overall"]),
        "best_tests": paired_tests(of_best, "The best presets against paper and the MLP"),
        "pareto_table1": pareto_table1(
            pareto[pareto["method"].isin(["spherical", "mobj", "mobj-wide", "lbfgs"])]
        ),
        "wilcoxon": wilcoxon(tables["wilcoxon"]),
        "solver_study": solver_study(tables["solver_study"]),
    }
    return {name: shown for name, shown in displays.items() if shown.rows}

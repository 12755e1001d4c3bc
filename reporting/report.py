"""The report: one HTML page that needs no network."""

import base64
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from . import figures, pareto_tables
from .displays import all_displays
from .summaries import of_family
from .tables import all_tables
from .verdicts import VERDICTS


def _as_uri(svg: str) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"


def report_files(
    runs: pd.DataFrame, fronts: pd.DataFrame, provenance: list[dict[str, Any]]
) -> dict[str, str]:
    """report.html by its name and, if the runs allow it, its figure of the solver study on its own."""
    tables, sweeps = all_tables(runs), of_family(runs, "pareto")
    ratios = pareto_tables.relative_hypervolumes(tables["pareto_table1"])
    study = {} if ratios.empty else {"solver_study.svg": figures.solver_study(ratios)}
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["as_uri"] = _as_uri
    page = environment.get_template("report.html").render(
        tables=all_displays(tables),
        verdicts=VERDICTS,
        seed=runs["seed"].iloc[0],
        run_count=len(runs),
        study=study.get("solver_study.svg"),
        sizes={
            name: figures.accuracy_against_size(name, rows)
            for name, rows in tables["epunn_table1"].groupby("dataset", sort=False)
        },
        fronts={
            name: figures.fronts(name, fronts[fronts["dataset"] == name], sweeps[sweeps["dataset"] == name])
            for name in tables["pareto_table1"]["dataset"].unique()
        },
        provenance=provenance,
    )
    return {"report.html": page + "\n", **study}

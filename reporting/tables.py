"""Everything under tables/, as a pure function of the runs."""

import pandas as pd

from . import epunn_tables, pareto_tables
from .claims import claims
from .methods import with_caveats


def all_tables(runs: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """By file name, without .csv. A table that the runs do not bear on has its header only."""
    pareto_table1 = pareto_tables.table1(runs)
    wilcoxon = pareto_tables.wilcoxon_tests(pareto_table1)
    tables = {
        "epunn_table1": epunn_tables.table1(runs),
        "epunn_table2": epunn_tables.table2(runs),
        "epunn_tests": epunn_tables.tests(runs),
        "epunn_overall": epunn_tables.overall(runs),
        "pareto_table1": pareto_table1,
        "wilcoxon": wilcoxon,
        "solver_study": pareto_tables.solver_study(pareto_table1),
    }
    return {"claims": claims(runs, wilcoxon)} | {name: with_caveats(table) for name, table in tables.items()}

"""The published figures, shaped like our own tables."""

import tomllib
from importlib.resources import files

import pandas as pd

_FIGURES = tomllib.loads((files(__package__) / "published.toml").read_text("utf-8"))
_TABLE1, _TABLE2 = _FIGURES["epunn"]["table1"], _FIGURES["epunn"]["table2"]

EPUNN_TABLE1 = pd.DataFrame(
    {
        "dataset": dataset,
        "method": "epunn",
        "source": "published",
        **dict(zip(_TABLE1["columns"], row, strict=True)),
    }
    for dataset, row in _TABLE1["rows"].items()
)
BASELINES = pd.DataFrame(
    {"dataset": dataset, "method": method, "source": "published", "test_mean": mean, "test_sd": sd}
    for method, cells in _TABLE2["methods"].items()
    for dataset, (mean, sd) in zip(_TABLE2["datasets"], cells, strict=True)
)
PRINTED_WINS: dict[str, int] = dict(zip(_TABLE2["datasets"], _TABLE2["wins"], strict=True))
PRINTED_LOSSES: dict[str, int] = dict(zip(_TABLE2["datasets"], _TABLE2["losses"], strict=True))

PARETO_TABLE1 = pd.DataFrame(
    {"dataset": dataset, "method": method, "source": "published"}
    | dict(zip(["hypervolume_mean", "hypervolume_sd", f"{score}_mean", f"{score}_sd"], cells, strict=True))
    for score, rows in _FIGURES["pareto"]["table1"].items()
    for dataset, methods in rows.items()
    for method, cells in methods.items()
)
WILCOXON_ALPHA: float = _FIGURES["pareto"]["wilcoxon"]["alpha"]
WILCOXON_P: dict[str, float] = _FIGURES["pareto"]["wilcoxon"]["p"]

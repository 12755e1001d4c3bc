"""What a reader must know about each method, wherever its figures are shown."""

from collections.abc import Iterable

import pandas as pd

# text: the paper's words alone. calibrated: gaps filled after we had seen its table, so that agreement is
# no independent evidence. reconstruction: our guess at something that the paper does not describe.
BASIS = {
    "paper": "calibrated",
    "literal": "text",
    "best": "ours",
    "best-single": "ours",
    "spherical": "calibrated",
    **dict.fromkeys(["mobj", "mobj-10r", "mobj-wide", "mobj-100r"], "reconstruction"),
    **dict.fromkeys(["projected", "lbfgs", "lbfgs-cold", "lbfgs-angles", "lbfgs-ball"], "ours"),
}
FIRST_RADIUS = {"mobj": "2r", "mobj-10r": "10r", "mobj-wide": "30r", "mobj-100r": "100r"}

_TUNED = "best and best-single are ours, and were tuned with both papers' datasets in view."
_CAVEATS = {
    "paper": "paper fills the text's gaps in a way that was picked after seeing the published table.",
    "best": _TUNED,
    "best-single": _TUNED,
    "spherical": "spherical's unstated conventions were picked after seeing the published table.",
    "mobj": "mobj is our reconstruction of a baseline that the paper does not describe.",
    "mobj-wide": "mobj-wide's first radius, 30r, was picked after seeing the published MOBJ column.",
}


def caveats(methods: Iterable[str]) -> str:
    shown = set(methods)
    return " ".join(dict.fromkeys(text for method, text in _CAVEATS.items() if method in shown))


def with_caveats(table: pd.DataFrame) -> pd.DataFrame:
    """A note on each row of ours, so that a CSV read on its own carries the labels too."""
    notes = [
        "" if row.get("source") == "published" else caveats([row["method"], row.get("against")])
        for row in table.to_dict("records")
    ]
    return table.assign(note=notes)


def in_reading_order(
    table: pd.DataFrame, datasets: Iterable[str], methods: Iterable[str] = ()
) -> pd.DataFrame:
    """By dataset as in the paper; within each, the published rows first. Unlisted names come last."""
    orders = {"dataset": list(datasets), "source": ["published"], "method": [*methods, *BASIS]}

    def rank(column: pd.Series) -> pd.Series:
        order = list(dict.fromkeys([*orders[str(column.name)], *column]))
        return column.map(order.index)

    return table.sort_values(
        [name for name in orders if name in table], key=rank, kind="stable", ignore_index=True
    )

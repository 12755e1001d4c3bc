"""The two papers' "Australian" datasets, both derived from credit-approval (columns A1 to A15).

These are fixed, published recodings: nothing in them is fitted to our rows.
"""

import numpy as np
import pandas as pd

_LEVELS = {
    "A1": "b a",
    "A4": "u y l t",
    "A5": "g p gg",
    "A6": "c d cc i j k m r q w x e aa ff",
    "A7": "v h bb j n z dd ff o",
}


def proben1_inputs(table: pd.DataFrame) -> pd.DataFrame:
    """The 51 inputs of Proben1's `card` (Prechelt, 1994), which EPUNN's 51 inputs appear to be."""

    def one_hot(name: str, levels: str) -> dict[str, pd.Series]:
        return {f"{name}={level}": table[name] == level for level in levels.split()}

    def with_gap_flag(name: str) -> dict[str, pd.Series]:
        return one_hot(name, _LEVELS[name]) | {f"{name}=?": table[name].isna()}

    columns = {
        **with_gap_flag("A1"),
        "A2": ((table["A2"] - 13.75) / 66.5).fillna(0),
        "A2=?": table["A2"].isna(),
        "A3": table["A3"] / 28,
        **with_gap_flag("A4"),
        **with_gap_flag("A5"),
        **with_gap_flag("A6"),
        **with_gap_flag("A7"),
        "A8": table["A8"] / 28.5,
        **one_hot("A9", "t"),
        **one_hot("A10", "t"),
        "A11": table["A11"] / 67,
        **one_hot("A12", "t"),
        **one_hot("A13", "g p s"),
        "A14": (table["A14"] / 2000).fillna(0),
        "A14=?": 0.0,  # Proben1's files never set this flag
        "A15": (np.log1p(table["A15"]) / 11.5).round(6),  # the last bits of a logarithm depend on the CPU
    }
    return pd.DataFrame(columns).astype(np.float64)


def statlog_inputs(table: pd.DataFrame) -> pd.DataFrame:
    """The 14 inputs of Statlog's Australian. OpenML's copy (40981) holds ranks instead of values."""

    def coded(name: str, levels: str, first: int, gap: float = np.nan) -> pd.Series:
        codes = {level: float(code) for code, level in enumerate(levels.split(), first)}
        return table[name].astype(object).map(codes).fillna(gap)

    columns = [
        coded("A1", "a b", 0, gap=0),
        table["A2"].fillna(31.57),
        table["A3"],
        coded("A5", "p g gg", 1, gap=2),
        coded("A6", "ff d i k j aa m c w e q r cc x", 1, gap=8),
        coded("A7", "ff dd j v bb o n h z", 1, gap=4).replace(6.0, 7.0),  # o shares n's code
        table["A8"],
        coded("A9", "f t", 0),
        coded("A10", "f t", 0),
        table["A11"],
        coded("A12", "f t", 0),
        coded("A13", "s g p", 1),
        table["A14"].fillna(184),
        table["A15"] + 1,
    ]
    return pd.DataFrame({f"A{number}": column for number, column in enumerate(columns, 1)})

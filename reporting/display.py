"""A table made for reading: a title, cells of text, and the note that must go with them."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import pandas as pd


class Display(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]
    note: str = ""

    def is_numeric(self, column: int) -> bool:
        """Whether to align the column to the right."""
        cells = [row[column] for row in self.rows if row[column]]
        return bool(cells) and all(cell.lstrip("+-")[:1].isdigit() for cell in cells)


def display(
    title: str, table: pd.DataFrame, columns: Mapping[str, Callable[[Any], str]], note: str = ""
) -> Display:
    """One row for each of the table's. A column that would be empty is left out."""
    cells = {name: [cell(row) for row in table.itertuples()] for name, cell in columns.items()}
    filled = {name: column for name, column in cells.items() if any(column)}
    return Display(title, list(filled), [list(row) for row in zip(*filled.values(), strict=True)], note)


def text(value: Any, style: str = "") -> str:
    return "" if pd.isna(value) else format(value, style)


def with_sd(mean: float, sd: float, style: str = ".2f") -> str:
    return text(mean, style) + ("" if pd.isna(sd) else f" ± {sd:{style}}")


def method_name(row: Any) -> str:
    return f"{row.method} (published)" if row.source == "published" else row.method

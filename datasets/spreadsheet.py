"""CSV output that a spreadsheet will not run."""

import re

import pandas as pd

_FORMULA = re.compile(r"\s*[=+\-@]")
_HARMLESS = re.compile(r"[+-]((\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?)?")  # a number, or a lone sign


def looks_like_formula(cell: object) -> bool:
    return isinstance(cell, str) and bool(_FORMULA.match(cell)) and not _HARMLESS.fullmatch(cell)


def csv_text(frame: pd.DataFrame, float_format: str | None = None) -> str:
    """The frame as CSV, with an apostrophe before each cell that looks like a formula."""

    def guarded(cell: object) -> object:
        return f"'{cell}" if looks_like_formula(cell) else cell

    texts = {name: frame[name].map(guarded) for name in frame.select_dtypes(exclude="number")}
    safe = pd.DataFrame({name: texts.get(name, column) for name, column in frame.items()}).rename(
        columns=guarded
    )
    return safe.to_csv(index=False, float_format=float_format, lineterminator="\n")

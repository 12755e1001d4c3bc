"""A checked table, in its one order."""

import hashlib
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray


class DataError(Exception):
    """Data that cannot be found or used. The message is written for the user."""


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    table: pd.DataFrame  # float64 and categorical columns; a gap is NaN
    target: NDArray[Any]  # strings for classes, float64 for regression
    source: str
    catalogue_name: str | None = None
    encoded: pd.DataFrame | None = None  # the fixed numeric coding that a paper used, if it had one
    target_name: str = "class"

    @property
    def inputs(self) -> pd.DataFrame:
        return self.table if self.encoded is None else self.encoded

    @property
    def is_regression(self) -> bool:
        return self.target.dtype.kind == "f"

    @property
    def class_counts(self) -> dict[str, int]:
        if self.is_regression:
            return {}
        labels, counts = np.unique(self.target, return_counts=True)
        return dict(zip(labels.tolist(), counts.tolist(), strict=True))

    @cached_property
    def digest(self) -> str:
        """Names these exact values, whatever their source or column names."""
        hasher = hashlib.sha256()
        frames = [self.table, pd.DataFrame({"target": self.target}), self.encoded]
        for _, column in (item for frame in frames if frame is not None for item in frame.items()):
            if is_numeric(column):
                # One spelling each for NaN and for zero.
                hasher.update((column.fillna(np.inf).to_numpy() + 0.0).astype("<f8").tobytes())
            else:
                hasher.update("\0".join(column.astype(object).fillna("")).encode())
            hasher.update(b"\1")
        return hasher.hexdigest()[:16]


def name_key(name: str) -> str:
    """What the spellings of one name or label share."""
    return " ".join(unicodedata.normalize("NFKC", name).split()).casefold()


def is_numeric(column: pd.Series) -> bool:
    return column.dtype == np.float64


def as_numbers(column: pd.Series) -> NDArray[Any]:
    """A column's values or, for categories, their ranks in sorted order."""
    return (column if is_numeric(column) else column.cat.codes).to_numpy()


def in_order(table: pd.DataFrame, target: NDArray[Any]) -> tuple[pd.DataFrame, NDArray[Any]]:
    """Rows sorted by their values, so that equal data gives equal folds however it was stored."""
    order = np.lexsort([target, *(as_numbers(table[name]) for name in reversed(table.columns))])
    return table.iloc[order].reset_index(drop=True), target[order]

"""Imputation and one-hot encoding, fitted on training rows."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..datasets import is_numeric, name_key

GAP = ""  # among a column's levels: the gap, which is a category like any other


def loose_key(text: str) -> str:
    """What the spellings of one level share. A spreadsheet turns the code 01 into 1, and pandas into 1.0."""
    return re.sub(r"^0*(\d+)(\.0+)?$", r"\1", name_key(text))


@dataclass(frozen=True)
class NumberColumn:
    name: str
    fill: float  # the median
    low: float
    high: float

    @classmethod
    def fit(cls, name: str, column: pd.Series) -> "NumberColumn":
        known = column.dropna().to_numpy() if column.notna().any() else np.zeros(1)
        return cls(name, float(np.median(known)), float(known.min()), float(known.max()))

    def encode(self, column: pd.Series) -> NDArray[np.float64]:
        return column.fillna(self.fill).to_numpy(np.float64)[:, None]

    def unfamiliar(self, column: pd.Series) -> NDArray[np.bool_]:
        return ((column < self.low) | (column > self.high)).to_numpy()


@dataclass(frozen=True)
class CategoryColumn:
    name: str
    levels: list[str]

    @classmethod
    def fit(cls, name: str, column: pd.Series) -> "CategoryColumn":
        return cls(name, sorted(set(column.astype(object).fillna(GAP))))

    def encode(self, column: pd.Series) -> NDArray[np.float64]:
        """A level matches exactly or, failing that, in another spelling. An unseen one is all zeros."""
        exact = {level: place for place, level in enumerate(self.levels)}
        loose = {loose_key(level): place for level, place in exact.items()}
        places = [
            exact.get(text, loose.get(loose_key(text), -1)) for text in column.astype(object).fillna(GAP)
        ]
        return (np.array(places)[:, None] == np.arange(len(self.levels))).astype(np.float64)

    def unfamiliar(self, column: pd.Series) -> NDArray[np.bool_]:
        return ~self.encode(column).any(axis=1) & column.notna().to_numpy()


@dataclass(frozen=True)
class Encoder:
    columns: list[NumberColumn | CategoryColumn]

    @classmethod
    def fit(cls, table: pd.DataFrame) -> "Encoder":
        kinds = {
            name: NumberColumn if is_numeric(column) else CategoryColumn for name, column in table.items()
        }
        return cls([kind.fit(name, table[name]) for name, kind in kinds.items()])

    @property
    def inputs(self) -> list[tuple[NumberColumn | CategoryColumn, str | None]]:
        """For each encoded input: its column, and the level that it indicates, if any."""
        inputs: list[tuple[NumberColumn | CategoryColumn, str | None]] = []
        for column in self.columns:
            inputs += (
                [(column, None)] if isinstance(column, NumberColumn) else [(column, x) for x in column.levels]
            )
        return inputs

    def encode(self, table: pd.DataFrame) -> NDArray[np.float64]:
        return np.hstack([column.encode(table[column.name]) for column in self.columns])

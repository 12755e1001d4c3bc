"""The papers' datasets, and the check that a table really is the one that its entry describes."""

import tomllib
from collections import Counter
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .credit import proben1_inputs
from .dataset import DataError, Dataset, as_numbers, in_order

_ROUNDING = 1e-4  # of a column's summed magnitudes: editions with fewer decimals pass


@dataclass(frozen=True)
class Entry:
    """One table of catalogue.toml, which explains the fields."""

    name: str
    papers: list[str]
    credit: str
    rows: int
    sums: list[float]
    digest: str
    classes: dict[str, int] = field(default_factory=dict)
    paper_name: str | None = None
    seed: int | None = None
    file: str | None = None
    openml: int | None = None
    wheel: str | None = None
    recoded_from: str | None = None

    def dataset(self, table: pd.DataFrame, target: NDArray[Any], source: str) -> Dataset:
        """Check a table against the signature, and give it the catalogue's labels and order."""
        if table.shape != (self.rows, len(self.sums)):
            raise DataError(
                f"it has {table.shape[0]} rows × {table.shape[1]} inputs, not {self.rows} × {len(self.sums)}"
            )
        for (name, column), expected in zip(table.items(), self.sums, strict=True):
            values = as_numbers(column)
            if not abs(np.nansum(values) - expected) <= _ROUNDING * min(np.nansum(np.abs(values)), 1e12):
                raise DataError(f"its column {name!r} holds other values")
        table, target = in_order(table, self._relabelled(target) if self.classes else target)
        encoded = proben1_inputs(table) if self.name == "australian-card" else None
        return Dataset(self.name, table, target, source, self.name, encoded)

    def _relabelled(self, target: NDArray[Any]) -> NDArray[Any]:
        """Sources name the classes differently; their sizes tell which is which."""
        counts = Counter(target.tolist())
        if counts == self.classes:
            return target
        if sorted(counts.values()) != sorted(self.classes.values()):
            raise DataError(
                f"its classes have {sorted(counts.values())} rows, not {sorted(self.classes.values())}"
            )
        by_size = {size: label for label, size in self.classes.items()}
        return np.array([by_size[counts[label]] for label in target.tolist()])


CATALOGUE = {
    name: Entry(name, **fields)
    for name, fields in tomllib.loads((files(__package__) / "catalogue.toml").read_text("utf-8")).items()
}


def paper_datasets(paper: str) -> dict[str, Entry]:
    """A paper's datasets ("epunn" or "pareto"), under the names that they have there."""
    return {entry.paper_name or name: entry for name, entry in CATALOGUE.items() if paper in entry.papers}

"""From a column of cells to numbers or categories, or to a message that says why not."""

import logging
import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .dataset import DataError, name_key
from .numbers import DECIMAL_MARKS, read_number
from .sheets import Cell, Sheet, as_text, listing

GAPS = frozenset({"", "?", "na", "n/a", "#n/a", "nan", "null"})  # in lower case

_UNUSUAL = re.compile(r"^0\d+$|^\(|-$")  # leading zeros, and accountants' negatives

_log = logging.getLogger(__name__)


def is_gap(cell: Cell) -> bool:
    return cell.casefold() in GAPS if isinstance(cell, str) else math.isnan(cell)


class NumberReader:
    """Reads some columns of a sheet as numbers. Their clear cases settle the decimal mark for the rest."""

    def __init__(self, sheet: Sheet, names: Iterable[str], decimal: str | None) -> None:
        self.sheet, self.decimal = sheet, decimal
        self._readings = {name: _readings(sheet.columns[name]) for name in names}

    def is_numeric(self, name: str) -> bool:
        """Whether at least half of what the column holds reads as a number."""
        readings = self._readings[name]
        readable = [readings[cell] != (None, None) for cell in self.sheet.columns[name] if cell in readings]
        return 2 * sum(readable) >= len(readable) and name not in self.sheet.declared_text

    def read(self, name: str, hint: str = "", allow_gaps: bool = True) -> NDArray[np.float64]:
        side, readings = DECIMAL_MARKS.index(self._mark(name)), self._readings[name]
        gap = (math.nan if allow_gaps else None,) * 2
        values = [readings.get(cell, gap)[side] for cell in self.sheet.columns[name]]
        for index, value in enumerate(values):
            if value is None or math.isinf(value):
                place, cell = self.sheet.place(name, index), as_text(self.sheet.columns[name][index])
                if value is not None:
                    raise DataError(f"{place}: {cell!r} is infinite. Correct it, or leave the cell empty.")
                raise DataError(f"{place}: {cell!r} is not a number like the rest. Correct it{hint}.")
        self._check_style(name, side)
        return np.array(values, np.float64)

    def count_numbers(self, name: str) -> int:
        """How many different numbers the column holds."""
        return sum(pair != (None, None) for pair in self._readings[name].values())

    def _check_style(self, name: str, side: int) -> None:
        """A cell that reads as a number, but is written unlike the others, may be a typo or a code."""
        readings = self._readings[name]
        texts = [cell for cell in readings if isinstance(cell, str) and readings[cell][side]]
        percent, bare = ([text for text in texts if text.endswith("%") == has] for has in (True, False))
        if percent and bare:
            odd = min(percent, bare, key=len)[0]
            raise DataError(
                f"{self._place(name, odd)}: {odd!r} differs from the rest by a % sign. Correct it."
            )
        grouped = [text for text in texts if DECIMAL_MARKS[1 - side] in text]
        if (
            not self.decimal
            and grouped
            and self._evidence(name)
            and all(None not in readings[t] for t in grouped)
        ):
            raise self._ambiguous(name, grouped[0])  # one 2.125 among 1,5 and 3,25
        if unusual := next(filter(_UNUSUAL.search, texts), None):
            _log.warning(
                "%s: read %r as the number %g. If these are codes, fit with --categorical.",
                self._place(name, unusual),
                unusual,
                readings[unusual][side],
            )

    def _place(self, name: str, cell: Cell) -> str:
        return self.sheet.place(name, self.sheet.columns[name].index(cell))

    def _ambiguous(self, name: str, cell: Cell) -> DataError:
        point, comma = self._readings[name][cell]
        return DataError(
            f"{self._place(name, cell)}: {cell!r} may be {point:g} or {comma:g}. "
            "Name the decimal mark with --decimal . or --decimal ,"
        )

    def _evidence(self, name: str) -> str | None:
        """The mark under which more of the column's cells are numbers, if there is one."""
        readings = self._readings[name].values()
        lead = sum((point is not None) - (comma is not None) for point, comma in readings)
        return None if lead == 0 else DECIMAL_MARKS[lead < 0]

    def _mark(self, name: str) -> str:
        if mark := self.decimal or self._evidence(name):
            return mark
        two_way = [
            cell for cell, pair in self._readings[name].items() if None not in pair and pair[0] != pair[1]
        ]
        marks = {self._evidence(other) for other in self._readings if two_way and self.is_numeric(other)}
        if len(found := [mark for mark in marks if mark]) == 1:
            return found[0]
        if not two_way or (self.sheet.separator == "," and not any("," in as_text(cell) for cell in two_way)):
            return "."
        raise self._ambiguous(name, two_way[0])


def _readings(cells: list[Cell]) -> dict[Cell, tuple[float | None, float | None]]:
    """Each distinct cell's value with a decimal point, and with a decimal comma."""
    return {
        cell: (read_number(cell, "."), read_number(cell, ","))
        for cell in dict.fromkeys(cells)
        if not is_gap(cell)
    }


def one_spelling(texts: list[str], name: str) -> list[str]:
    """Replace texts that differ only in letter case, spaces or a final .0 by their commonest spelling."""
    counts = Counter(texts)
    keys = {text: re.sub(r"^(-?\d+)\.0+$", r"\1", name_key(text)) for text in counts}
    commonest = {keys[text]: text for text in sorted(counts, key=lambda text: (counts[text], text))}
    if others := {text: commonest[key] for text, key in keys.items() if commonest[key] != text}:
        _log.warning(
            "In column %r, read %s as %s; --keep-case keeps them apart.",
            name,
            listing(others),
            listing(others.values()),
        )
    return [others.get(text, text) for text in texts]


def mention_gaps(table: pd.DataFrame) -> None:
    gaps = table.isna().sum()
    if gaps.any():
        _log.info("%d cell(s) are gaps, in %s.", gaps.sum(), listing(gaps.index[gaps > 0]))


def read_categories(sheet: Sheet, name: str, keep_case: bool) -> Any:
    texts = ["" if is_gap(cell) else as_text(cell) for cell in sheet.columns[name]]
    return pd.Categorical([text or None for text in (texts if keep_case else one_spelling(texts, name))])


def read_inputs(sheet: Sheet, is_numeric: Mapping[str, bool], decimal: str | None) -> pd.DataFrame:
    """The columns that a trained model needs, under its names for them, and of the kinds that it knows."""
    found = {name: sheet.find(name) for name in is_numeric}
    numbers = NumberReader(sheet, [found[name] for name in found if is_numeric[name]], decimal)
    return pd.DataFrame(
        {
            name: numbers.read(column) if is_numeric[name] else read_categories(sheet, column, keep_case=True)
            for name, column in found.items()
        }
    )

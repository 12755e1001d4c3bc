"""From a sheet to a dataset: which column is the target, and which of the others are inputs."""

import logging
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .columns import NumberReader, is_gap, mention_gaps, one_spelling, read_categories
from .dataset import DataError, Dataset, in_order, is_numeric
from .options import MAX_CELLS, MAX_CLASSES, MAX_COLUMNS, ReadOptions
from .roles import looks_continuous, why_no_input
from .sheets import Sheet, as_text, listing, read_sheet

_TARGET_GAPS = ("", "?")  # a class may well be called NA
_MIN_ROWS = 4
_SUMMARY_ROW = ("total", "totals", "grand total", "sum", "average", "mean")

_log = logging.getLogger(__name__)


def load_file(path: Path, options: ReadOptions) -> Dataset:
    """A user's CSV, TSV, ARFF or xlsx file as a dataset."""
    if options.target is None:
        raise DataError(f"Name the column of {path.name} to predict with --target.")
    return from_sheet(read_sheet(path, [options.target], options), path.stem, options.target, options)


def from_sheet(sheet: Sheet, name: str, target_name: str, options: ReadOptions) -> Dataset:
    target_name = sheet.find(target_name)
    ignored = {target_name, *map(sheet.find, options.ignore)}
    names = [column for column in sheet.columns if column not in ignored]
    _check_size(sheet, len(names))
    sheet = _labelled_rows(sheet, target_name)
    numbers = NumberReader(sheet, [*names, target_name], options.decimal)
    target = _read_target(sheet, target_name, numbers, options)
    table = _read_inputs(sheet, names, numbers, options)
    return Dataset(name, *in_order(table, target), source=sheet.origin, target_name=target_name)


def _labelled_rows(sheet: Sheet, target: str) -> Sheet:
    kept = [index for index, cell in enumerate(sheet.columns[target]) if cell not in _TARGET_GAPS]
    if len(kept) < _MIN_ROWS:
        raise DataError(
            f"{sheet.origin} has {len(kept)} row(s) with a {target!r}; at least {_MIN_ROWS} are needed."
        )
    if dropped := len(sheet.row_numbers) - len(kept):
        _log.warning("Dropped %d row(s) with no value for %r.", dropped, target)
    first = next(iter(sheet.columns.values()))
    if as_text(last := first[kept[-1]]).casefold() in _SUMMARY_ROW and first.count(last) == 1:
        _log.warning("Dropped row %d: %r marks it as a summary.", sheet.row_numbers[kept.pop()], last)
    return sheet.with_rows(kept)


def _read_target(sheet: Sheet, name: str, numbers: NumberReader, options: ReadOptions) -> NDArray[Any]:
    labels = [as_text(cell) for cell in sheet.columns[name]]
    if len(set(labels)) == 1:
        raise DataError(f"Column {name!r} holds one class only, {labels[0]!r}: there is nothing to learn.")
    if options.task == "regression" or (
        options.task is None and numbers.is_numeric(name) and looks_continuous(labels)
    ):
        return numbers.read(
            name, ", empty it to drop the row, or use --task classification", allow_gaps=False
        )
    if not options.keep_case:
        labels = one_spelling(labels, name)
    if not 2 <= (classes := len(set(labels))) <= MAX_CLASSES:
        raise DataError(f"Column {name!r} holds {classes:,} class(es); the limits are 2 to {MAX_CLASSES}.")
    for label in [label for label, count in Counter(labels).items() if count == 1][:3]:
        _log.warning(
            "%s: the class %r has this row alone. Is it a typo?",
            sheet.place(name, labels.index(label)),
            label,
        )
    return np.array(labels)


def _read_inputs(sheet: Sheet, names: list[str], numbers: NumberReader, options: ReadOptions) -> pd.DataFrame:
    as_categories = set(map(sheet.find, options.categorical))
    insisted = as_categories | set(map(sheet.find, options.use))
    columns = {}
    for name in names:
        texts = [as_text(cell) for cell in sheet.columns[name] if not is_gap(cell)]
        numeric = name not in as_categories and numbers.is_numeric(name)
        if not texts:
            _log.warning("Left out column %r: it is empty.", name)
        elif name not in insisted and (reason := why_no_input(name, texts, numeric)):
            _log.warning("Left out column %r: it looks like %s. --use keeps it.", name, reason)
        elif numeric:
            columns[name] = numbers.read(name, ", or name the column with --categorical or --ignore")
        else:
            columns[name] = read_categories(sheet, name, options.keep_case)
            if name not in as_categories | sheet.declared_text and numbers.count_numbers(name):
                _log.warning(
                    "Column %r mixes numbers with more text, so its numbers count as categories too.", name
                )
    if not columns:
        raise DataError(f"{sheet.origin} has no column left to learn from.")
    table = pd.DataFrame(columns)
    levels = {name: column.nunique(dropna=False) for name, column in table.items() if not is_numeric(column)}
    widest = f" The widest is {max(levels, key=levels.__getitem__)!r}." if levels else ""
    _check_size(sheet, table.shape[1] - len(levels) + sum(levels.values()), widest)
    if levels:
        _log.info("Read as categories: %s.", listing(levels))
    mention_gaps(table)
    return table


def _check_size(sheet: Sheet, columns: int, detail: str = "") -> None:
    if columns > MAX_COLUMNS or columns * len(sheet.row_numbers) > MAX_CELLS:
        raise DataError(
            f"{sheet.origin} has {len(sheet.row_numbers):,} rows and {columns:,} encoded columns; "
            "the limits are "
            f"{MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells.{detail} Leave columns out with --ignore."
        )

"""From a sheet to a dataset: which column is the target, and which of the others are inputs."""

import logging
import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .columns import NumberReader, is_gap, one_spelling, read_categories
from .dataset import DataError, Dataset, in_order, is_numeric
from .options import MAX_CELLS, MAX_CLASSES, MAX_COLUMNS, ReadOptions
from .sheets import Sheet, as_text, listing, read_sheet

_TARGET_GAPS = ("", "?")  # a class may well be called NA
_MAX_NUMERIC_CLASSES = 20
_MIN_ROWS = 4
_MIN_ROWS_FOR_IDS = 10  # in fewer rows, any column may be free of repeats
_ID_NAME = re.compile(r"(?i:(^|[\W_])(id|index|row|no|nr|key|uuid)\.?$|^id[\W_]|^unnamed: 0$)|[a-z]I[dD]$")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"(\d{{1,4}}([-/.]) ?\d\d?\2 ?\d{{1,4}}|"
    rf"\d\d?\.?[ -]{_MONTH},?[ -]\d{{2,4}}|{_MONTH} \d\d?,? \d{{4}})([ T].*)?",
    re.IGNORECASE,
)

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
    return sheet.with_rows(kept)


def _read_target(sheet: Sheet, name: str, numbers: NumberReader, options: ReadOptions) -> NDArray[Any]:
    labels = [as_text(cell) for cell in sheet.columns[name]]
    distinct = len(set(labels))
    if distinct == 1:
        raise DataError(f"Column {name!r} holds one class only, {labels[0]!r}: there is nothing to learn.")
    many = distinct > min(_MAX_NUMERIC_CLASSES, max(2, len(labels) / 2))
    if options.task == "regression" or (options.task is None and many and numbers.is_numeric(name)):
        return numbers.read(name, ", or use --task classification", allow_gaps=False)
    if not options.keep_case:
        labels = one_spelling(labels, name)
    if not 2 <= (classes := len(set(labels))) <= MAX_CLASSES:
        raise DataError(f"Column {name!r} holds {classes:,} class(es); the limits are 2 to {MAX_CLASSES}.")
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
        elif name not in insisted and (reason := _why_no_input(name, texts, numeric)):
            _log.warning("Left out column %r: it looks like %s. --use keeps it.", name, reason)
        elif numeric:
            columns[name] = numbers.read(name, ", or name the column with --categorical or --ignore")
        else:
            columns[name] = read_categories(sheet, name, options.keep_case)
    if not columns:
        raise DataError(f"{sheet.origin} has no column left to learn from.")
    table = pd.DataFrame(columns)
    levels = {name: column.nunique(dropna=False) for name, column in table.items() if not is_numeric(column)}
    widest = f" The widest is {max(levels, key=levels.__getitem__)!r}." if levels else ""
    _check_size(sheet, table.shape[1] - len(levels) + sum(levels.values()), widest)
    if levels:
        _log.info("Read as categories: %s.", listing(levels))
    return table


def _why_no_input(name: str, texts: list[str], numeric: bool) -> str | None:
    if 2 * sum(1 for text in texts[:100] if _DATE.fullmatch(text)) > len(texts[:100]):
        return "dates"
    distinct = len(set(texts))
    if distinct < len(texts) * (1.0 if numeric else 0.9):
        return None
    if not numeric:
        return "a row id or free text" if len(texts) >= _MIN_ROWS_FOR_IDS or _ID_NAME.search(name) else None
    texts = [re.sub(r"[.,]00?$", "", text) for text in texts]
    if not all(text.isdecimal() for text in texts):
        return None
    whole = sorted(map(int, texts))
    counts_up = len(texts) >= _MIN_ROWS_FOR_IDS and np.median(np.diff(whole)) == 1
    return (
        "a row id" if _ID_NAME.search(name) or (counts_up and whole[-1] - whole[0] < 1.1 * distinct) else None
    )


def _check_size(sheet: Sheet, columns: int, detail: str = "") -> None:
    if columns > MAX_COLUMNS or columns * len(sheet.row_numbers) > MAX_CELLS:
        raise DataError(
            f"{sheet.origin} has {len(sheet.row_numbers):,} rows and {columns:,} encoded columns; "
            "the limits are "
            f"{MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells.{detail} Leave columns out with --ignore."
        )

"""A model applied to a user's file."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from ..algorithms import ProductUnitNetwork
from ..datasets import DataError, ReadOptions, as_text, listing, mention_gaps, read_inputs, read_sheet
from .encoding import CategoryColumn, NumberColumn
from .model import Model

_log = logging.getLogger(__name__)


def predict_file(model: Model, path: Path, options: ReadOptions, keep: Sequence[str] = ()) -> pd.DataFrame:
    """One row for each of the file's, in order: the kept columns, the prediction, and any probabilities."""
    is_numeric = {column.name: isinstance(column, NumberColumn) for column in model.encoder.columns}
    sheet = read_sheet(path, list(is_numeric), options)
    kept = {name: [as_text(cell) for cell in sheet.columns[name]] for name in map(sheet.find, keep)}
    table = read_inputs(sheet, is_numeric, options.decimal)
    results = {"prediction": model.predict(table)}
    if (probabilities := model.probabilities(table)) is not None and model.classes:
        results |= {
            f"probability_{label}": p for label, p in zip(model.classes, probabilities.T, strict=True)
        }
    if clashes := sorted(kept.keys() & results.keys()):
        raise DataError(f"Cannot keep {listing(clashes)}: the output has a column of that name already.")
    if sheet.empty_rows:
        _log.warning("Skipped %d empty row(s); --keep a column to match rows up.", sheet.empty_rows)
    mention_gaps(table)
    _report_unfamiliar(model, table)
    return pd.DataFrame(kept | results)


def _report_unfamiliar(model: Model, table: pd.DataFrame) -> None:
    def unfamiliar(kind: type) -> tuple[int, str]:
        """How many rows, and in which columns."""
        columns = [column for column in model.encoder.columns if isinstance(column, kind)]
        flags = {column.name: column.unfamiliar(table[column.name]) for column in columns}
        return int(np.any(list(flags.values()), axis=0).sum()), listing(
            name for name in flags if flags[name].any()
        )

    rows, names = unfamiliar(NumberColumn)
    treatment = (
        "such values are clipped"
        if isinstance(model.network, ProductUnitNetwork)
        else "the model extrapolates"
    )
    _log.info(
        "%d of %d rows lay outside the training range%s.",
        rows,
        len(table),
        f" of {names}; {treatment}" if rows else "",
    )
    rows, names = unfamiliar(CategoryColumn)
    if rows:
        _log.warning(
            "%d row(s) had a category of %s that training did not see; it counts as none of the known.",
            rows,
            names,
        )

"""From a CSV, TSV, ARFF or xlsx file to named columns of cells."""

import csv
import difflib
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import TypeAlias

import arff
from python_calamine import CalamineError, CalamineWorkbook

from .dataset import DataError, name_key
from .options import MAX_BYTES, MAX_ROWS, ReadOptions

Cell: TypeAlias = str | float  # a float where the file itself says that it is a number
Row: TypeAlias = tuple[int, list[Cell]]  # with its number in the file

_SEPARATORS = ",;\t|"
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_ARFF_TYPE = re.compile(r"""(?im)^(@attribute\s+(?:'[^']*'|"[^"]*"|\S+)\s+)(?:(integer)|date\b.*)""")
_HEADER_DEPTH = 50  # rows in which a header is looked for


@dataclass(frozen=True)
class Sheet:
    origin: str
    columns: dict[str, list[Cell]]
    row_numbers: list[int]
    separator: str | None = None
    declared_text: frozenset[str] = field(default_factory=frozenset)
    empty_rows: int = 0  # skipped, above the last row of data

    def find(self, name: str) -> str:
        """The column that `name` means, whatever its spaces and letter case."""
        if name in self.columns:
            return name
        keys = {name_key(column): column for column in self.columns}
        if name_key(name) in keys:
            return keys[name_key(name)]
        if nearest := difflib.get_close_matches(name_key(name), keys, n=1):
            hint = f"Did you mean {keys[nearest[0]]!r}?"
        else:
            hint = f"Its columns are {listing(self.columns)}."
        raise DataError(f"{self.origin} has no column {name!r}. {hint}")

    def place(self, column: str, index: int) -> str:
        return f"{self.origin}, row {self.row_numbers[index]}, column {column!r}"

    def with_rows(self, kept: Sequence[int]) -> "Sheet":
        columns = {name: [cells[i] for i in kept] for name, cells in self.columns.items()}
        return replace(self, columns=columns, row_numbers=[self.row_numbers[i] for i in kept])


def listing(names: Iterable[str], most: int = 12) -> str:
    shown = [repr(name) for name in islice(names, most + 1)]
    return ", ".join(shown[:most]) + (" and more" if len(shown) > most else "")


def as_text(cell: Cell) -> str:
    """A cell as it was typed: a workbook's 3.0 is 3."""
    return cell if isinstance(cell, str) else repr(cell).removesuffix(".0")


def read_sheet(path: Path, expected: Sequence[str], options: ReadOptions) -> Sheet:
    """Read a file whose header holds the `expected` names. They tell the header from a title above it."""
    if not path.is_file():
        raise DataError(f"There is no file {path}.")
    if path.stat().st_size > MAX_BYTES:
        raise DataError(f"{path.name} is larger than the limit of {MAX_BYTES // 10**6} MB.")
    if path.suffix.lower() in _WORKBOOKS:
        return _read_workbook(path, expected, options.sheet)
    try:
        text = path.read_text(options.encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        raise DataError(
            f"{path.name} is not {options.encoding} text. Name its encoding with --encoding, "
            "for example --encoding cp1252 or --encoding utf-16."
        ) from error
    if "\0" in text:
        raise DataError(
            f"{path.name} is not {options.encoding} text. If it is UTF-16, add --encoding utf-16."
        )
    return (
        parse_arff(text, path.name)
        if path.suffix.lower() == ".arff"
        else _parse_csv(text, path.name, expected)
    )


def parse_arff(text: str, origin: str) -> Sheet:
    # liac-arff cuts the fraction off an `integer`, and knows no `date`.
    text = _ARFF_TYPE.sub(lambda found: found[1] + ("numeric" if found[2] else "string"), text)
    try:
        document = arff.loads(text)
    except (arff.ArffException, ValueError, IndexError, OverflowError) as error:
        raise DataError(f"{origin} is not a valid ARFF file: {error}") from error
    header = [name for name, _ in document["attributes"]]
    nominal = frozenset(name for name, kind in document["attributes"] if kind not in ("NUMERIC", "REAL"))
    rows = ((number, list(map(_cell, values))) for number, values in enumerate(document["data"], 1))
    return _assemble(origin, header, rows, declared_text=nominal)


def _cell(value: object) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value)
    return "" if value is None else unicodedata.normalize("NFC", str(value)).strip()


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in rows if any(cell != "" for cell in row[1]))


def _csv_rows(lines: list[str], separator: str) -> Iterator[Row]:
    """Each row with the number of its last line."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return ((reader.line_num, [_cell(value) for value in values]) for values in reader)


def _body(lines: list[str], separator: str, header: Row) -> Iterator[Row]:
    """The rows under the header. A stray quote makes `csv` take whole rows for the lines of one cell."""
    previous, names = header
    for number, cells in _csv_rows(lines, separator):
        if number <= header[0]:
            continue
        counts = [line.count(separator) for line in lines[previous:number] if line.strip()]
        if (
            len(counts) > 1
            and counts[0] >= len(names) - 1
            and 2 * counts[1:].count(len(names) - 1) >= len(counts)
        ):
            raise csv.Error(f"the quotation mark in row {previous + 1} is not closed in that row")
        previous = number
        yield number, cells


def _parse_csv(text: str, origin: str, expected: Sequence[str]) -> Sheet:
    lines = io.StringIO(text).readlines()
    try:
        headers = {mark: _find_header(_csv_rows(lines, mark), expected) for mark in _SEPARATORS}
        separator = max(headers, key=lambda mark: headers[mark][0])
        header = headers[separator][1]
        return _assemble(origin, header[1], _body(lines, separator, header), separator)
    except csv.Error as error:
        raise DataError(f"{origin} cannot be read as a table: {error}.") from error


def _read_workbook(path: Path, expected: Sequence[str], wanted: str | None) -> Sheet:
    try:
        book = CalamineWorkbook.from_path(str(path))
        names = [name for name in book.sheet_names if wanted is None or name_key(name) == name_key(wanted)]
        grids = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in names}
    except CalamineError as error:
        raise DataError(f"{path.name} cannot be read as a workbook: {error}") from error
    if not grids:
        raise DataError(f"{path.name} has no sheet {wanted!r}. Its sheets are {listing(book.sheet_names)}.")
    sheets = {
        name: [(number, list(map(_cell, values))) for number, values in enumerate(grid, 1)]
        for name, grid in grids.items()
    }
    headers = {name: _find_header(rows, expected) for name, rows in sheets.items()}
    chosen = max(headers, key=lambda name: headers[name][0])
    (matches, _), (number, header) = headers[chosen]
    rivals = [name for name in headers if headers[name][0][0] == matches > 0]
    if len(rivals) > 1:
        raise DataError(
            f"{path.name} has such a table on the sheets {listing(rivals)}. Choose one with --sheet."
        )
    return _assemble(path.name, header, sheets[chosen][number:])


def _find_header(rows: Iterable[Row], expected: Sequence[str]) -> tuple[tuple[int, int], Row]:
    """The row most like a header, after its score, which starts with how many expected names it holds."""
    keys = set(map(name_key, expected))
    candidates = list(islice(_filled(rows), _HEADER_DEPTH)) or [(0, [])]
    widest = max(len(cells) for _, cells in candidates)

    def score(row: Row) -> tuple[int, int]:
        names = [name_key(as_text(cell)) for cell in row[1] if cell != ""]
        if matches := len(keys.intersection(names)):
            return matches, len(names)
        # A name was mistyped. The first row that is too wide for a title will have the right one.
        return 0, -row[0] if len(names) > max(1, widest / 2) else -MAX_ROWS

    best = max(candidates, key=score)
    return score(best), best


def _assemble(
    origin: str,
    header: Sequence[Cell],
    rows: Iterable[Row],
    separator: str | None = None,
    declared_text: frozenset[str] = frozenset(),
) -> Sheet:
    names = [as_text(cell) for cell in header]
    body: list[Row] = []
    blanks = skipped = 0
    for number, cells in rows:
        if all(cell == "" for cell in cells):
            blanks += len(cells) > 1  # a bare line break is no row
        elif cells != header:  # files that were joined repeat it
            body.append((number, cells))
            skipped = blanks
        if len(body) > MAX_ROWS:
            raise DataError(f"{origin} has more rows than the limit of {MAX_ROWS:,}.")
    if not body:
        raise DataError(f"{origin} has no rows of data under a header.")
    named = max((position + 1 for position, name in enumerate(names) if name), default=0)
    for number, cells in body:
        if len(cells) < named or any(cell != "" for cell in cells[len(names) :]):
            raise DataError(
                f"{origin}, row {number} has {len(cells)} cells, but the header has {len(names)}. "
                "Remove the row if it is a note, and put quotes around a value that holds the separator."
            )
    columns = []
    for position, name in enumerate(names):
        cells = [row[position] if position < len(row) else "" for _, row in body]
        if name or any(cell != "" for cell in cells):
            columns.append((name or f"column {position + 1}", cells))
    counts = Counter(name_key(name) for name, _ in columns)
    if repeated := [name for name, _ in columns if counts[name_key(name)] > 1]:
        raise DataError(f"{origin} has duplicate column names: {listing(repeated)}. Rename them.")
    return Sheet(origin, dict(columns), [number for number, _ in body], separator, declared_text, skipped)

"""Numbers as people write them: with either decimal mark, thousands grouped, a currency or a percent sign."""

import math
import re
from decimal import Decimal

from .sheets import Cell

DECIMAL_MARKS = ".,"

_PLAIN = re.compile(r"[+-]?[0-9]+")
_INFINITE = re.compile(r"[+-]?(inf|infinity|∞)", re.IGNORECASE)
_TIDY = str.maketrans({"−": "-", "\u00a0": " ", "\u202f": " ", "’": "'"} | dict.fromkeys("$€£¥"))


def _pattern(mark: str) -> re.Pattern[str]:
    other = DECIMAL_MARKS.replace(mark, "")
    return re.compile(
        rf"(?P<sign>[+-]?) ?(?=[{mark}]?[0-9])(?P<whole>[1-9][0-9]{{0,2}}(?:[{other} '][0-9]{{3}})+|[0-9]*)"
        rf"(?:[{mark}](?P<fraction>[0-9]*))?(?P<power>[eE][+-]?[0-9]{{1,4}})? ?(?P<percent>%?)"
    )


_PATTERNS = {mark: _pattern(mark) for mark in DECIMAL_MARKS}
_UNGROUP = str.maketrans(dict.fromkeys(".,' "))


def read_number(cell: Cell, mark: str) -> float | None:
    """The cell's value if `mark` is the decimal mark, or None if it is no number then."""
    if isinstance(cell, float) or _PLAIN.fullmatch(cell):
        return float(cell)
    text = cell.translate(_TIDY).strip()
    if text.startswith("(") and text.endswith(")"):  # an accountant's negative
        text = "-" + text[1:-1]
    elif text.endswith("-"):
        text = "-" + text[:-1]
    if not (parts := _PATTERNS[mark].fullmatch(text)):
        return math.inf if _INFINITE.fullmatch(text) else None
    plain = (
        f"{parts['sign']}{parts['whole'].translate(_UNGROUP)}.{parts['fraction'] or 0}{parts['power'] or ''}"
    )
    return float(Decimal(plain) / 100 if parts["percent"] else plain)

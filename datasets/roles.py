"""Guesses at what a column is for. Each is announced, and an option overrules it."""

import re

import numpy as np

_MAX_WHOLE_CLASSES = 20
_MAX_FRACTIONAL_CLASSES = 10
_MIN_ROWS_FOR_IDS = 10  # in fewer rows, any column may be free of repeats
_ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|row|nr|key|uuid)\.?$|^id[\W_]|[\W_]no\.?$|^(no\.|index|column 1|unnamed: 0)$)"
    r"|[a-z](I[dD]|No|Number)$"
)
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"(\d{{4}}([-/.])\d\d?\2\d\d?|\d\d?([-/.]) ?\d\d?\3 ?(\d\d){{1,2}}|"
    rf"\d\d?\.?[ -]{_MONTH},?[ -]\d{{2,4}}|{_MONTH} \d\d?,? \d{{4}})([ T].*)?",
    re.IGNORECASE,
)


def looks_continuous(numbers: list[str]) -> bool:
    """For a target whose cells are numbers."""
    distinct = set(numbers)
    if any(re.fullmatch(r"0\d+", number) for number in distinct):
        return False
    whole = all(re.fullmatch(r"-?\d+([.,]0+)?", number) for number in distinct)
    return len(distinct) > min(
        _MAX_WHOLE_CLASSES if whole else _MAX_FRACTIONAL_CLASSES, max(2, len(numbers) / 2)
    )


def why_no_input(name: str, texts: list[str], numeric: bool) -> str | None:
    """What the column looks like, if it is nothing to learn from."""
    if 2 * sum(1 for text in texts[:100] if _DATE.fullmatch(text)) > len(texts[:100]):
        return "dates"
    if len(set(texts)) < 0.9 * len(texts):
        return None
    named, long_enough = bool(_ID_NAME.search(name)), len(texts) >= _MIN_ROWS_FOR_IDS
    if not numeric:
        return "a row id or free text" if named or long_enough else None
    if not all(re.fullmatch(r"\d{1,18}([.,]00?)?", text) for text in texts):
        return None
    values = np.array([int(re.split("[.,]", text)[0]) for text in texts])
    steps = np.diff(values)
    has_few_holes = len(set(texts)) == len(texts) and np.ptp(values) < 1.1 * len(values)
    counts = has_few_holes and (values.min() <= 1 or (steps > 0).all() or (steps < 0).all())
    return "a row id" if named or (long_enough and counts) else None

"""A model as a Python module that needs only the standard library.

Names and labels enter it as literals in its data, never as code.
"""

from dataclasses import asdict
from pprint import pformat

from ..algorithms import TanhNetwork
from ..algorithms.epunn.network import MAX_LOG2_UNIT, MIN_LOG2_UNIT
from ..datasets.columns import GAPS
from .model import Model
from .storage import network_as_data

_HEAD = '''"""A model exported by `repro show`.

Call predict(rows), with each row a dict from column name to value.
A number may be text, but without thousands marks, units or %.
None, NaN, "", "?" and "NA" are gaps.
"""

import math
import re
import unicodedata
'''

_ENCODING = r"""
def _key(text):
    return " ".join(unicodedata.normalize("NFKC", text).split()).casefold()


def _loose(text):
    return re.sub(r"^0*(\d+)(\.0+)?$", r"\1", _key(text))


def _number(text, name):
    try:
        # 2,5 can only be a decimal comma; 2,500 may be either.
        value = float(text if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", text) else text.replace(",", "."))
    except ValueError:
        value = math.inf
    if math.isinf(value):
        raise ValueError(f"column {name!r}: {text!r} is not plainly a finite number; pass a float")
    return value


def _text(value):
    text = repr(float(value)).removesuffix(".0") if isinstance(value, float) else str(value).strip()
    return "" if value is None or text.casefold() in GAPS else text


def _inputs(row):
    cells = {_key(str(name)): value for name, value in row.items()}
    inputs = []
    for column in COLUMNS:
        if _key(column["name"]) not in cells:
            raise KeyError(f"the row has no column {column['name']!r}")
        text = _text(cells[_key(column["name"])])
        if "levels" in column:
            loose = {_loose(level): level for level in column["levels"]}
            match = text if text in column["levels"] else loose.get(_loose(text))
            inputs += [float(level == match) for level in column["levels"]]
        else:
            inputs.append(_number(text, column["name"]) if text else column["fill"])
    return inputs


def _dot(a, b):
    return sum(x * y for x, y in zip(a, b))
"""

_PRODUCT_UNITS = f'''
def scores(row):
    """One score for each of CLASSES."""
    x, factors = _inputs(row), NETWORK["factors"]
    logs = [
        math.log2(offset + (min(max(x[column], low), high) - origin) / span)
        for column, low, high, origin, span, offset in zip(
            *(factors[name] for name in ("column", "low", "high", "origin", "span", "offset"))
        )
    ]
    units = [2.0 ** min(max(_dot(w, logs), {MIN_LOG2_UNIT}), {MAX_LOG2_UNIT}) for w in NETWORK["exponents"]]
    return [
        bias + _dot([weights[output] for weights in NETWORK["coefficients"]], units)
        for output, bias in enumerate(NETWORK["biases"])
    ] + [0.0]


def predict_proba(rows):
    """For each row, a dict from class to probability."""
    results = []
    for values in map(scores, rows):
        powers = [math.exp(value - max(values)) for value in values]
        results.append({{label: power / sum(powers) for label, power in zip(CLASSES, powers)}})
    return results
'''

_TANH = '''
def scores(row):
    """One score for each of CLASSES or, if there are none, the predicted value alone."""
    before, after = NETWORK["input_scaling"], NETWORK["output_scaling"]
    x = [(value - c) / s for value, c, s in zip(_inputs(row), before["centre"], before["spread"])]
    units = [math.tanh(_dot(weights, [*x, 1.0])) for weights in NETWORK["hidden_weights"]]
    outputs = [
        _dot(weights, [*units, 1.0]) * s + c
        for weights, c, s in zip(NETWORK["output_weights"], after["centre"], after["spread"])
    ]
    return [0.0, *outputs] if CLASSES and len(outputs) == 1 else outputs
'''

_PREDICT = '''
def predict(rows):
    """The prediction for each row."""
    return [CLASSES[values.index(max(values))] if CLASSES else values[0] for values in map(scores, rows)]
'''


def to_python(model: Model) -> str:
    data = {
        "CLASSES": model.classes,
        "GAPS": sorted(GAPS),
        "COLUMNS": [asdict(column) for column in model.encoder.columns],
        "NETWORK": network_as_data(model.network),
    }
    literals = "".join(
        f"{name} = {pformat(value, width=100, compact=True, sort_dicts=False)}\n"
        for name, value in data.items()
    )
    scores = _TANH if isinstance(model.network, TanhNetwork) else _PRODUCT_UNITS
    # In ASCII, so that the module is the same whatever encoding a shell redirects it in.
    return "\n".join(
        [_HEAD, literals.encode("ascii", "backslashreplace").decode(), _ENCODING, scores, _PREDICT]
    )

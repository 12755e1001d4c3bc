"""A model as equations in the user's column names, for any notation."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol

import numpy as np

from ..algorithms import ProductUnitNetwork, TanhNetwork
from .encoding import GAP, NumberColumn
from .model import Model


class Notation(Protocol):
    times: str

    def number(self, value: float) -> str: ...
    def name(self, text: str) -> str: ...
    def unit(self, index: int) -> str: ...
    def ratio(self, top: str, bottom: str, top_is_sum: bool) -> str: ...
    def power(self, base: str, exponent: str) -> str: ...
    def tanh(self, argument: str) -> str: ...


class Equation(NamedTuple):
    left: str
    parts: list[str]  # a line may break between them


class Formula(NamedTuple):
    rule: str  # in words: how the equations give the prediction
    equations: list[Equation]
    inputs: list[tuple[str, str]]  # each input that is used: its symbol, and in words how it is prepared


def formula(model: Model, notation: Notation) -> Formula:
    symbols = [
        notation.name(column.name)
        if level is None
        else f"[{notation.name(column.name)} = {notation.name(level or '(gap)')}]"
        for column, level in model.encoder.inputs
    ]
    network = model.network
    if isinstance(network, ProductUnitNetwork):
        equations = _product_unit_equations(network, model.classes or [], symbols, notation)
        used = sorted(set(network.factors.column[network.weights.exponents.any(axis=0)].tolist()))
        rule = (
            "The class with the largest score is predicted; the softmax of the scores gives the "
            "probabilities."
        )
    else:
        equations, used = _tanh_equations(network, model, symbols, notation), list(range(len(symbols)))
        rule = (
            "The class with the largest score is predicted."
            if model.classes
            else "The first line is the prediction."
        )
    return Formula(rule, equations, [(symbols[i], _preparation(model, i)) for i in used])


def fill_lines(parts: list[str], fits: Callable[[str], bool], indent: str = "") -> list[str]:
    """An equation's parts, with as many on each line as fit."""
    lines = [parts[0]]
    for part in parts[1:]:
        if fits(lines[-1] + part):
            lines[-1] += f" {part}"
        else:
            lines.append(indent + part)
    return lines


def _preparation(model: Model, index: int) -> str:
    column, level = model.encoder.inputs[index]
    if not isinstance(column, NumberColumn):
        return f"1 if {'the cell is a gap' if level == GAP else 'so'}, otherwise 0"
    verb = "clipped to" if isinstance(model.network, ProductUnitNetwork) else "trained on"
    return f"{verb} the range {column.low:.10g} to {column.high:.10g}; a gap counts as {column.fill:.10g}"


def _sum(constant: float, terms: Iterable[tuple[float, str]], notation: Notation) -> list[str]:
    return [notation.number(constant)] + [
        f"{'-' if weight < 0 else '+'} {notation.number(abs(weight))} {notation.times} {symbol}"
        for weight, symbol in terms
        if weight != 0
    ]


def _scaled(symbol: str, origin: float, span: float, notation: Notation) -> str:
    """(x − origin) / span, written without needless signs."""
    # An origin far from zero needs more digits than the other numbers, since it is subtracted.
    digits = 6 + max(0, int(np.log10(abs(origin / span) or 1)))
    written = np.format_float_positional(abs(origin), digits, fractional=False, trim="-")
    if span < 0:
        top = f"{'-' * (origin < 0)}{written} - {symbol}"
    else:
        top = f"{symbol} {'+' if origin < 0 else '-'} {written}" if origin else symbol
    return top if abs(span) == 1 else notation.ratio(top, notation.number(abs(span)), top != symbol)


def _score(label: str, notation: Notation) -> str:
    return f"{notation.name('score')}({notation.name(label)})"


def _product_unit_equations(
    network: ProductUnitNetwork, classes: list[str], symbols: list[str], notation: Notation
) -> list[Equation]:
    factors, (exponents, coefficients, biases) = network.factors, network.weights
    bases = [
        (f"{notation.number(offset)} + " if offset else "") + _scaled(symbols[column], origin, span, notation)
        for column, origin, span, offset in zip(
            *(array.tolist() for array in (factors.column, factors.origin, factors.span, factors.offset)),
            strict=True,
        )
    ]
    units = [notation.unit(node + 1) for node in range(network.nodes)]
    equations = [
        Equation(_score(label, notation), _sum(bias, zip(weights, units, strict=True), notation))
        for label, bias, weights in zip(classes[:-1], biases, coefficients.T, strict=True)
    ]
    equations.append(Equation(_score(classes[-1], notation), ["0"]))
    for unit, row in zip(units, exponents, strict=True):
        strongest_first = np.argsort(-np.abs(row), kind="stable")[: np.count_nonzero(row)]
        first, *rest = [notation.power(bases[i], notation.number(row[i])) for i in strongest_first] or ["1"]
        equations.append(Equation(unit, [first, *(f"{notation.times} {power}" for power in rest)]))
    return equations


def _tanh_equations(
    network: TanhNetwork, model: Model, symbols: list[str], notation: Notation
) -> list[Equation]:
    units = [notation.unit(unit + 1) for unit in range(len(network.hidden_weights))]
    activations = [notation.tanh(unit) for unit in units]
    weights = network.output_weights * network.output_scaling.spread[:, None]
    weights[:, -1] += network.output_scaling.centre
    lefts = (
        [_score(label, notation) for label in model.classes]
        if model.classes
        else [notation.name(model.target)]
    )
    equations = [Equation(lefts.pop(0), ["0"])] if len(lefts) > len(weights) else []
    for left, row in zip(lefts, weights, strict=True):
        equations.append(Equation(left, _sum(row[-1], zip(row[:-1], activations, strict=True), notation)))
    scaling = zip(
        symbols, network.input_scaling.centre.tolist(), network.input_scaling.spread.tolist(), strict=True
    )
    scaled = [f"({_scaled(*one, notation)})" for one in scaling]
    for unit, row in zip(units, network.hidden_weights, strict=True):
        equations.append(Equation(unit, _sum(row[-1], zip(row[:-1], scaled, strict=True), notation)))
    return equations

"""A model as plain text."""

import re

from .formula import Equation, fill_lines, formula
from .model import Model

_WIDTH = 100


class _Text:
    times = "*"

    def number(self, value: float) -> str:
        return f"{value:.6g}"

    def name(self, text: str) -> str:
        # Quoted if it could be read as part of the formula.
        return text if text.isidentifier() and not re.fullmatch(r"u\d+", text) else repr(text)

    def unit(self, index: int) -> str:
        return f"u{index}"

    def ratio(self, top: str, bottom: str, top_is_sum: bool) -> str:
        return f"({top}) / {bottom}" if top_is_sum else f"{top} / {bottom}"

    def power(self, base: str, exponent: str) -> str:
        return f"({base})^{exponent}"

    def tanh(self, argument: str) -> str:
        return f"tanh({argument})"


def _wrapped(equation: Equation) -> str:
    parts = [f"{equation.left} = {equation.parts[0]}", *equation.parts[1:]]
    return "\n".join(fill_lines(parts, lambda line: len(line) < _WIDTH, indent=" " * 5))


def to_text(model: Model) -> str:
    rule, equations, inputs = formula(model, _Text())
    lines = [f"Model of {model.target!r}, trained by {model.method}.", rule, "", *map(_wrapped, equations)]
    if inputs:
        lines += ["", "Inputs:", *(f"  {symbol}: {preparation}" for symbol, preparation in inputs)]
    return "\n".join(lines) + "\n"

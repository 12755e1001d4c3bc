"""A model as LaTeX, for a document that loads amsmath."""

import re

from .formula import Equation, fill_lines, formula
from .model import Model

_WIDTH = 52  # characters that fit beside an equation's left side, in LaTeX's narrow default page
# By character code, a typewriter font sets every ASCII sign as itself, in any font encoding.
_SIGNS = str.maketrans(
    {sign: rf"\symbol{{{ord(sign)}}}" for sign in "\\{}^~"} | {s: f"\\{s}" for s in "#$%&_"}
)


class _Latex:
    times = r"\cdot"

    def number(self, value: float) -> str:
        digits, _, power = f"{value:.6g}".partition("e")
        return rf"{digits} \times 10^{{{int(power)}}}" if power else digits

    def name(self, text: str) -> str:
        return rf"\texttt{{{' '.join(text.split()).translate(_SIGNS)}}}"

    def unit(self, index: int) -> str:
        return f"u_{{{index}}}"

    def ratio(self, top: str, bottom: str, top_is_sum: bool) -> str:
        return rf"\frac{{{top}}}{{{bottom}}}"

    def power(self, base: str, exponent: str) -> str:
        return rf"\left({base}\right)^{{{exponent}}}"

    def tanh(self, argument: str) -> str:
        return rf"\tanh {argument}"


def _width(latex: str) -> int:
    """Roughly, in characters: denominators and markup take no room."""
    return len(re.sub(r"\}\{[^{}]*\}|\\[a-z]+|[\\{}^]", "", latex))


def _aligned(equation: Equation) -> str:
    lines = fill_lines(equation.parts, lambda line: _width(line) <= _WIDTH)
    return f"{equation.left} &= " + " \\\\\n  &\\quad ".join(lines)


def to_latex(model: Model) -> str:
    notation = _Latex()
    rule, equations, inputs = formula(model, notation)
    lines = [
        f"Model of {notation.name(model.target)}. {rule}",
        r"{\allowdisplaybreaks\begin{align*}",
        " \\\\\n".join(map(_aligned, equations)),
        r"\end{align*}}",
    ]
    if inputs:
        items = (rf"\item ${symbol}$: {preparation}" for symbol, preparation in inputs)
        lines += [r"\begin{itemize}", *items, r"\end{itemize}"]
    return "\n".join(lines) + "\n"

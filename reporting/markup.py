"""Tables to paste into a paper or a README. Every cell stays text."""

import math
import re

from .display import Display

_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"}
    | {"±": r"$\pm$", "–": "--", "…": r"\dots{}", "α": r"$\alpha$", "χ": r"$\chi$", "²": "$^2$", "\n": " "}
)
_SMALL_LINE, _SCRIPT_LINE = 90, 125  # about how many characters fit 16 cm, in each size of type
_PROSE = 30  # a column with a longer cell may wrap
_ROWS_PER_FLOAT = 50


def to_markdown(table: Display) -> str:
    def escaped(cell: str) -> str:
        return re.sub(r"[\\`*_<>\[\]|&~$]", r"\\\g<0>", " ".join(cell.split()))

    def line(cells: list[str]) -> str:
        return f"| {' | '.join(cells)} |"

    rule = ["--:" if table.is_numeric(column) else "---" for column in range(len(table.header))]
    header, *rows = (line([escaped(cell) for cell in row]) for row in [table.header, *table.rows])
    return (
        "\n".join([f"**{escaped(table.title)}**", "", header, line(rule), *rows, "", escaped(table.note)])
        + "\n"
    )


def to_latex(table: Display) -> str:
    """Needs booktabs alone, and fits a text width of 16 cm. A long table becomes several floats."""
    layout, lines_per_row = _latex_layout(table)
    step = _ROWS_PER_FLOAT // lines_per_row
    first = f"{table.title}{'' if table.title.endswith('?') else '.'} {table.note}".strip()
    floats = []
    for start in range(0, len(table.rows), step):
        caption = f"{table.title} (continued)" if start else first
        floats += [
            r"\begin{table}[htbp]",
            rf"\caption{{{caption.translate(_LATEX)}}}",
            layout,
            r"\toprule",
            _latex_row(table.header),
            r"\midrule",
            *map(_latex_row, table.rows[start : start + step]),
            r"\bottomrule",
            r"\end{tabular}",
            "\\end{table}\n",
        ]
    return "\n".join(floats)


def _latex_row(cells: list[str]) -> str:
    return " & ".join(cell.translate(_LATEX) for cell in cells) + r" \\"


def _latex_layout(table: Display) -> tuple[str, int]:
    """The size of type with the opening of the tabular, and about how many lines a row may take."""
    widths = [max(map(len, column)) for column in zip(table.header, *table.rows, strict=True)]
    columns = ["r" if table.is_numeric(column) else "l" for column in range(len(widths))]
    fits = sum(widths) + 3 * len(widths) <= _SMALL_LINE
    prose = [column for column, width in enumerate(widths) if width > _PROSE]
    room = _SCRIPT_LINE - sum(width + 2 for width in widths if width <= _PROSE)
    squeeze = max(1.0, sum(widths[column] for column in prose) / max(room, 1))
    for column in prose if squeeze > 1 else ():
        columns[column] = rf"p{{{widths[column] / squeeze / _SCRIPT_LINE:.2f}\linewidth}}"
    size = r"\small" if fits else r"\scriptsize\setlength{\tabcolsep}{3pt}"
    return rf"\centering{size}\begin{{tabular}}{{{''.join(columns)}}}", min(math.ceil(squeeze), 5)

"""Tables to paste into a paper or a README. Every cell stays text."""

import math
import re
from collections.abc import Iterator

from .display import Display

_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"}
    | {"±": r"$\pm$", "–": "--", "…": r"\dots{}", "α": r"$\alpha$", "χ": r"$\chi$", "²": "$^2$", "\n": " "}
)
_SMALL_LINE, _SCRIPT_LINE = 90, 125  # about how many characters fit 16 cm, in each size of type
_LINES_PER_FLOAT = 40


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
    table, remarks = _without_remarks(table)
    columns = "".join("r" if table.is_numeric(column) else "l" for column in range(len(table.header)))
    caption = f"{table.title}{'' if table.title.endswith('?') else '.'} {table.note}".strip()
    floats = []
    for rows in _latex_pages(table.rows, remarks):
        floats += [
            r"\begin{table}[htbp]",
            rf"\caption{{{caption.translate(_LATEX)}}}",
            rf"\centering{_type_size(table)}\begin{{tabular}}{{{columns}}}",
            r"\toprule",
            _latex_row(table.header),
            r"\midrule",
            *rows,
            r"\bottomrule",
            r"\end{tabular}",
            "\\end{table}\n",
        ]
        caption = f"{table.title} (continued)"
    return "\n".join(floats)


def _width(table: Display, gap: int) -> int:
    return sum(max(map(len, column)) + gap for column in zip(table.header, *table.rows, strict=True))


def _type_size(table: Display) -> str:
    if _width(table, gap=3) <= _SMALL_LINE:
        return r"\small"
    size = r"\scriptsize" if _width(table, gap=2) <= _SCRIPT_LINE else r"\tiny"
    return size + r"\setlength{\tabcolsep}{3pt}"


def _without_remarks(table: Display) -> tuple[Display, list[str]]:
    """Where the last column is prose that would not fit, take it out, to be set under each row."""
    if _width(table, gap=2) <= _SCRIPT_LINE or table.is_numeric(-1):
        return table, [""] * len(table.rows)
    rest = table._replace(header=table.header[:-1], rows=[row[:-1] for row in table.rows])
    return rest, [row[-1] for row in table.rows]


def _latex_pages(rows: list[list[str]], remarks: list[str]) -> Iterator[list[str]]:
    page: list[str] = []
    lines = 0
    for row, remark in zip(rows, remarks, strict=True):
        if lines >= _LINES_PER_FLOAT:
            yield page
            page, lines = [], 0
        page.append(_latex_row(row))
        if remark:
            cell = rf"\quad\itshape {remark.translate(_LATEX)}"
            page.append(rf"\multicolumn{{{len(row)}}}{{p{{0.9\linewidth}}}}{{{cell}}} \\")
        lines += 1 + math.ceil(len(remark) / _SCRIPT_LINE)
    yield page


def _latex_row(cells: list[str]) -> str:
    return " & ".join(cell.translate(_LATEX) for cell in cells) + r" \\"

"""Tables to paste into a paper or a README. Every cell stays text."""

import re

from .display import Display

_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"}
    | {"±": r"$\pm$", "–": "--", "…": r"\dots{}", "α": r"$\alpha$", "χ": r"$\chi$", "²": "$^2$", "\n": " "}
)
_PAGE_CHARACTERS = 90  # about what a line of small type holds
_ROWS_PER_FLOAT = 40


def to_markdown(table: Display) -> str:
    def escaped(cell: str) -> str:
        return re.sub(r"[\\`*_<>\[\]|&~$]", r"\\\g<0>", " ".join(cell.split()))

    def line(cells: list[str]) -> str:
        return f"| {' | '.join(cells)} |"

    rule = ["--:" if table.is_numeric(column) else "---" for column in range(len(table.header))]
    header, *rows = (line([escaped(cell) for cell in row]) for row in [table.header, *table.rows])
    return "\n".join([f"**{escaped(table.title)}**", "", header, line(rule), *rows, "", escaped(table.note)]) + "\n"


def to_latex(table: Display) -> str:
    """Needs booktabs alone. A long table becomes several floats."""
    starts = range(0, len(table.rows), _ROWS_PER_FLOAT)
    return "\n".join(_latex_float(table, table.rows[start : start + _ROWS_PER_FLOAT], start > 0) for start in starts)


def _latex_float(table: Display, rows: list[list[str]], continued: bool) -> str:
    def line(cells: list[str]) -> str:
        return " & ".join(cell.translate(_LATEX) for cell in cells) + r" \\"

    widths = [max(len(cell) for cell in column) for column in zip(table.header, *rows, strict=True)]
    columns = "".join("r" if table.is_numeric(column) else "l" for column in range(len(widths)))
    size = r"\small" if sum(widths) + 3 * len(widths) <= _PAGE_CHARACTERS else r"\scriptsize\setlength{\tabcolsep}{3pt}"
    caption = f"{table.title} (continued)" if continued else f"{table.title.rstrip('.')}{'' if table.title.endswith('?') else '.'} {table.note}"
    lines = [
        r"\begin{table}[htbp]",
        rf"\centering{size}",
        rf"\caption{{{caption.strip().translate(_LATEX)}}}",
        rf"\begin{{tabular}}{{{columns}}}",
        r"\toprule",
        line(table.header),
        r"\midrule",
        *map(line, rows),
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"

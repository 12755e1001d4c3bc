"""A table on a terminal of any width, with no word or number broken across lines.

Every string goes in as `Text`, so that a user's [brackets] are not read as markup.
"""

from itertools import takewhile

from rich import box
from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from .display import Display

_COLUMN_GAP = 2
_NOTE_WIDTH = 100


def print_display(shown: Display, console: Console) -> None:
    """As tables where the rows' labels leave room for them, and otherwise as a paragraph for each row."""
    tables: list[RenderableType] = [_table(shown, block) for block in _column_blocks(shown, console.width)]
    first, *others = tables or [_paragraph(shown.header, row) for row in shown.rows]
    console.print(Text(shown.title, "bold"), first, sep="\n")
    for part in others:
        console.line()
        console.print(part)
    console.print(Text(shown.note.strip(), "dim"), width=min(console.width, _NOTE_WIDTH), end="\n\n")


def _column_blocks(shown: Display, width: int) -> list[list[int]]:
    """The columns, in blocks that fit and that each begin with the rows' labels. Empty if none fit."""
    widths = [max(map(cell_len, cells)) for cells in zip(shown.header, *shown.rows, strict=True)]

    def fit(columns: list[int]) -> bool:
        return sum(widths[column] + _COLUMN_GAP for column in columns) - _COLUMN_GAP <= width

    labels = list(takewhile(lambda column: not shown.is_numeric(column), range(len(widths))))
    blocks = [[*labels]]
    for column in range(len(labels), len(widths)):
        if not fit([*blocks[-1], column]):
            blocks.append([*labels])
        blocks[-1].append(column)
    return blocks if all(map(fit, blocks)) else []


def _table(shown: Display, columns: list[int]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column in columns:
        table.add_column(Text(shown.header[column]), justify="right" if shown.is_numeric(column) else "left")
    for row in shown.rows:
        table.add_row(*(Text(row[column]) for column in columns))
    return table


def _paragraph(header: list[str], row: list[str]) -> Text:
    cells = zip(header, row, strict=True)
    return Text("; ").join(Text.assemble((f"{name}: ", "dim"), cell) for name, cell in cells if cell)

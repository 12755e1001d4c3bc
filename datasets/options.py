"""What a user can settle about a file, and the limits on what one may hold."""

from dataclasses import dataclass
from typing import Literal

MAX_BYTES = 500_000_000
MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000  # after one-hot encoding
MAX_CELLS = 100_000_000  # likewise
MAX_CLASSES = 100


@dataclass(frozen=True)
class ReadOptions:
    """Each field is the command-line option of the same name. None means: tell from the file."""

    target: str | None = None
    task: Literal["classification", "regression"] | None = None
    ignore: tuple[str, ...] = ()
    use: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str = "utf-8"
    decimal: str | None = None
    keep_case: bool = False

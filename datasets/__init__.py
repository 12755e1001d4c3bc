"""A name, an OpenML id or a file in; a checked table out."""

from .catalogue import CATALOGUE, Entry, paper_datasets
from .columns import mention_gaps, read_inputs
from .dataset import DataError, Dataset, is_numeric, name_key
from .files import write_atomically
from .options import ReadOptions
from .sheets import Sheet, as_text, listing, read_sheet
from .sources import Sources
from .spreadsheet import csv_text, looks_like_formula
from .user_table import load_file

__all__ = [
    "CATALOGUE",
    "DataError",
    "Dataset",
    "Entry",
    "ReadOptions",
    "Sheet",
    "Sources",
    "as_text",
    "csv_text",
    "is_numeric",
    "listing",
    "load_file",
    "looks_like_formula",
    "mention_gaps",
    "name_key",
    "paper_datasets",
    "read_inputs",
    "read_sheet",
    "write_atomically",
]

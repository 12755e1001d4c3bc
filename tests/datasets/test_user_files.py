import csv
import io
import logging

import openpyxl
import pandas as pd
import pytest

from repro.datasets import DataError, ReadOptions, csv_text, load_file, sheets, user_table
from repro.datasets.numbers import read_number

HEADER = ["size", "price", "colour", "kind"]
ROWS = [
    [i * 0.25 if i != 3 else "", 1000 + i * 37, ["red", "green", "blue"][i % 3], "ab"[i % 2]]
    for i in range(12)
]


def as_csv(rows=ROWS, header=HEADER, **dialect):
    csv.writer(text := io.StringIO(), **{"lineterminator": "\n", **dialect}).writerows([header, *rows])
    return text.getvalue()


def with_column(name, cells):
    return as_csv([[cell, *row] for cell, row in zip(cells, ROWS, strict=True)], [name, *HEADER])


def with_labels(*labels):
    return as_csv([[*row[:3], labels[i % len(labels)]] for i, row in enumerate(ROWS)])


CLEAN = as_csv()


@pytest.fixture
def load(tmp_path):
    def load(content, name="data.csv", target="kind", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return load_file(tmp_path / name, ReadOptions(target, **options))

    return load


SAME = {
    "semicolons and decimal commas": as_csv(delimiter=";").replace(".", ","),
    "tabs": as_csv(delimiter="\t"),
    "quoted decimal commas": as_csv(quoting=csv.QUOTE_ALL).replace(".", ","),
    "byte-order mark and CRLF": "\ufeff" + as_csv(lineterminator="\r\n"),
    "title": "Survey of kind, 2024\n\n" + CLEAN,
    "title that is the target's name": "kind,,,\n" + CLEAN,
    "separator line": "sep=;\n" + as_csv(delimiter=";"),
    "empty rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "empty columns": CLEAN.replace("\n", ",,\n"),
    "spaces": CLEAN.replace(",", " , "),
    "letter case": CLEAN.replace("kind", " KIND").replace("red", "Red", 1).replace(",a\n", ",A\n", 1),
    "gap as ?": CLEAN.replace("\n,", "\n?,"),
    "gap as NA": CLEAN.replace("\n,", "\nNA,"),
    "thousands": as_csv([[row[0], f"${row[1]:,}", *row[2:]] for row in ROWS]),
    "another order": as_csv(ROWS[::-1]),
    "rows without a target": CLEAN + "1,2,red,\n3,4,red,?\n",
    "a repeated header": CLEAN.replace("\n0.5,", "\nsize,price,colour,kind\n0.5,"),
    "a total": CLEAN + "Total,14442,,b\n",
    "row numbers": with_column("", range(12)),
    "row numbers with a point": with_column("n", map(float, range(12))),
    "an id": with_column("Customer ID", range(100, 184, 7)),
    "names": with_column("who", [f"person {i}" for i in range(12)]),
    "dates": with_column("when", ["2024-01-31", "1.2.2024", "Feb 3, 2024"] * 4),
}


@pytest.mark.parametrize("form", SAME)
def test_a_file_as_people_save_it_equals_the_clean_one(load, form):
    assert load(SAME[form]).digest == load(CLEAN).digest


def test_the_clean_file(load):
    dataset = load(CLEAN)
    assert dataset.table.iloc[1].tolist() == [0.25, 1037, "green"] and dataset.target[1] == "b"
    assert dataset.table["size"].isna().sum() == 1


def test_workbooks_and_arff(load):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Data")
    for row in [["A title"], [], HEADER, *ROWS]:
        sheet.append(row)
    book.save(one := io.BytesIO())
    book.copy_worksheet(sheet)
    book.save(two := io.BytesIO())
    head = (
        "@relation r\n@attribute size real\n@attribute price real\n@attribute colour "
        "{red,green,blue}\n@attribute kind {a,b}\n@data"
    )
    arff = head + CLEAN[CLEAN.index("\n") :].replace("\n,", "\n?,")
    loaded = [
        load(one.getvalue(), "a.xlsx"),
        load(two.getvalue(), "a.xlsx", sheet="data"),
        load(arff, "a.arff"),
    ]
    assert {dataset.digest for dataset in loaded} == {load(CLEAN).digest}
    with pytest.raises(DataError, match="--sheet"):
        load(two.getvalue(), "a.xlsx")
    with pytest.raises(DataError, match="cannot be read as a workbook"):
        load(one.getvalue()[:300], "a.xlsx")


@pytest.mark.parametrize("labels", [("NA", "None"), ("01", "02"), ("+", "-"), ("1.0", "2.50")])
def test_labels_come_back_as_typed(load, labels):
    assert load(with_labels(*labels)).class_counts == dict.fromkeys(labels, 6)


def test_a_cell_may_span_lines(load):
    address = "12 Main St,\nSpringfield, IL"
    assert address in load(with_labels(address, "b")).class_counts


def test_arff_integers_keep_their_fractions_and_dates_are_read(load):
    head = (
        "@relation r\n@attribute x integer\n@attribute 'a day' date yyyy-MM-dd\n@attribute kind "
        "{a,b}\n@data\n"
    )
    assert load(head + "1.7,2024-01-01,a\n2,2024-01-02,b\n" * 2, "a.arff").table.to_dict("list") == {
        "x": [1.7, 1.7, 2, 2]
    }


@pytest.mark.parametrize(
    ("labels", "classes"),
    [(["1", "1", "1.0", "0"], 2), ([f"0{i}" for i in range(9)], 9), ([str(1.37 * i) for i in range(12)], 0)],
)
def test_what_a_numeric_target_is_taken_for(load, labels, classes):
    assert len(load(with_labels(*labels)).class_counts) == classes


@pytest.mark.parametrize(
    ("content", "notice"),
    [
        (with_column("zip", ["02134", "10001"] * 6), "read '02134' as the number 2134"),
        (with_column("n", ["23-", *"12312312312"]), "row 2, column 'n': read '23-' as the number -23"),
        (with_column("lab", ["<0.5", "<0.5", "1.5"] * 4), "'lab' mixes numbers"),
        (CLEAN.replace(",b\n", ",bb\n", 1), "row 3, column 'kind': the class 'bb' has this row alone"),
        (CLEAN, "1 cell(s) are gaps, in 'size'"),
    ],
)
def test_a_doubtful_reading_is_announced(load, content, notice, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("repro"), "propagate", True)
    with caplog.at_level("INFO", "repro"):
        load(content)
    assert notice in caplog.text


def test_options_settle_what_the_file_leaves_open(load):
    grouped = "x;kind\n" + "".join(f"1.{i}50;{'ab'[i % 2]}\n" for i in range(6))
    assert [load(grouped, decimal=mark).table["x"][0] for mark in ".,"] == [1.05, 1050]
    assert "é" in load(with_labels("é", "e").encode("cp1252"), encoding="cp1252").class_counts
    assert len(load(with_labels("a", "A", "b"), keep_case=True).class_counts) == 3
    assert "n" in load(with_column("n", range(12)), use=("N",)).table
    assert (
        load(with_column("doors", ["2", "4", "5more"] * 4), categorical=("doors",)).table["doors"].nunique()
        == 3
    )
    assert list(load(CLEAN, ignore=("Price",)).table) == ["size", "colour"]
    assert load(CLEAN, target="price").is_regression
    assert not load(CLEAN, target="price", task="classification").is_regression


REFUSED = {
    r"no column 'kind'\. Did you mean 'kinds'": CLEAN.replace("kind", "kinds"),
    r"row 4, column 'size': '0\.5o' is not a number": CLEAN.replace("0.5,", "0.5o,"),
    r"row 4, column 'size': '0,5' is not a number": CLEAN.replace("0.5,", '"0,5",'),
    r"row 4, column 'size': '-inf' is infinite": CLEAN.replace("0.5,", "-inf,"),
    r"row 4 has 5 cells": CLEAN.replace("0.5,", "0,5,"),
    r"row 4 has 3 cells": CLEAN.replace("0.5,", ""),
    r"quotation mark in row 2": CLEAN.replace("red", '"red', 1).replace("blue", '"blue"'),
    r"Did you mean 'kinder'": as_csv(delimiter=";").replace(".", ",").replace("kind", "kinder"),
    r"row 4, column 'size': '2,500' may be": CLEAN.replace("0.5,", '"2,500",'),
    r"row 4, column 'size': '5%' differs": CLEAN.replace("0.5,", "5%,"),
    r"quotation mark": CLEAN.replace(",b\n", ',"b\n', 1),
    r"'1,000' may be 1000 or 1\. .*--decimal": "x;kind\n" + "1,000;a\n2,500;b\n" * 3,
    r"--encoding cp1252": with_labels("é", "e").encode("cp1252"),
    r"--encoding utf-16": CLEAN.encode("utf-16-le"),
    r"duplicate column names: 'size', 'Size'": CLEAN.replace("price", "Size"),
    r"one class only": with_labels("a"),
    r"no rows of data": "size,kind\n",
    r"no rows of data under": "",
    r"no column left": "kind\na\nb\na\nb\n",
    r"limits are 2 to 100": "x,kind\n" + "".join(f"1,c{i}\n" for i in range(101)),
    r"limits are 2,000 columns.*widest is 'x'": "x,kind\n"
    + "".join(f"c{i // 2},{i % 2}\n" for i in range(4002)),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_refusal_names_its_cause(load, message):
    with pytest.raises(DataError, match=message):
        load(REFUSED[message])


@pytest.mark.parametrize(
    ("module", "limit"), [(sheets, "MAX_ROWS"), (sheets, "MAX_BYTES"), (user_table, "MAX_CELLS")]
)
def test_limits(load, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 11)
    with pytest.raises(DataError, match="limit"):
        load(CLEAN)


@pytest.mark.parametrize(
    ("cell", "point", "comma"),
    [
        ("1,234.5", 1234.5, None),
        ("1.234,5", None, 1234.5),
        ("1 234,5 €", None, 1234.5),
        ("0,125", None, 0.125),
        ("−.5e-2", -0.005, None),
        ("12.3%", 0.123, None),
        ("(7)", -7, -7),
        ("7.5-", -7.5, None),
        ("1_000", None, None),
        ("-", None, None),
    ],
)
def test_numbers(cell, point, comma):
    assert (read_number(cell, "."), read_number(cell, ",")) == (point, comma)


def test_formulas_stay_text_in_csv():
    frame = pd.DataFrame({"=a": ["=1+1", "@x", "-2+3", "+", "-", "-1.5", "ok"], "n": -1.0})
    cells = [row[0] for row in csv.reader(io.StringIO(csv_text(frame)))]
    assert cells == ["'=a", "'=1+1", "'@x", "'-2+3", "+", "-", "-1.5", "ok"]

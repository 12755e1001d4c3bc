import io
import re
import shutil

import pandas as pd
import pytest
from rich.console import Console

from repro.experiments import results
from repro.reporting.display import Display
from repro.reporting.markup import to_latex, to_markdown
from repro.reporting.report import report_files
from repro.reporting.terminal import print_display
from support.commands import ROOT, repro
from support.latex import compile_latex

NASTY = r"[<script>a_b%|\input{x}$&#^~"


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    """The committed runs and fronts, and nothing else."""
    folder = tmp_path_factory.mktemp("out")
    for name in ("runs", "fronts"):
        shutil.copytree(ROOT / "results" / name, folder / name)
    return folder


def test_the_committed_tables_come_from_the_committed_runs_and_compile(out, tmp_path):
    latex = repro("tables", "--out", out, "--format", "latex").stdout
    committed = {path.name: path.read_bytes() for path in (ROOT / "results" / "tables").iterdir()}
    assert {path.name: path.read_bytes() for path in (out / "tables").iterdir()} == committed
    page = r"\setlength{\textwidth}{16cm}\setlength{\hsize}{16cm}\setlength{\columnwidth}{16cm}"
    assert not re.findall("Overfull.*|Float too large.*", compile_latex(page + latex, "booktabs", tmp_path))


def test_the_report_is_self_contained_and_opens_with_the_verdicts(out):
    repro("report", "--out", out)
    page = (out / "report.html").read_text()
    assert re.findall(r'<h2 id="(\w+)"', page) == ["verdicts", "epunn", "pareto", "provenance"]
    assert page.count("<img") == 17 + 4 + 1
    assert {link[0] for link in re.findall(r'(?:src|href)="([^"]*)"', page)} == {"#", "d"}


def test_a_narrow_terminal_breaks_no_word_or_number():
    header = ["Dataset", "Method", "Training %", "Test range", "Connections"]
    row = ["balance", "epunn (published)", "97.26 ± 0.98", "90.3–100.0", "25.6 ± 2.2"]
    for width in range(20, 70):
        console = Console(width=width, file=io.StringIO())
        print_display(Display("Title", header, [row]), console)
        printed = console.file.getvalue()
        assert set(" ".join(header + row).split()) <= set(re.split(r"[:;\s]+", printed))
        blocks = 0 if width < 40 else 3 if width < 51 else 2 if width < 65 else 1
        assert printed.count("balance  epunn (published)") == blocks


def test_names_stay_text(tmp_path):
    table = Display(NASTY, [NASTY, "n"], [[NASTY, "1"], [NASTY, "2"]], NASTY)
    assert r"| \[\<script\>a\_b%\|\\input{x}\$\&#^\~ | 1 |" in to_markdown(table)
    compile_latex(to_latex(table), "booktabs", tmp_path)
    runs = results.read_runs_file(ROOT / "results/runs/epunn-balance-paper.csv").assign(dataset=NASTY)
    page = report_files(runs, pd.DataFrame(), [])["report.html"]
    assert "&lt;script&gt;" in page and "<script>" not in page

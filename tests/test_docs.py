import os
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from repro.reporting import displays
from repro.reporting.markup import to_markdown
from support.commands import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_examples_for_your_own_data_run(tmp_path):
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    blocks = re.findall(r"(?s)```(sh|python)\n(.*?)```", (ROOT / "docs/your-data.md").read_text())
    assert len(blocks) >= 4
    for language, code in blocks:
        command = ["bash", "-ec", code] if language == "sh" else [sys.executable, "-c", code]
        result = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
    predictions = pd.read_csv(tmp_path / "predictions.csv")
    assert (predictions["prediction"] == predictions["cultivar"]).mean() > 0.95


@pytest.mark.parametrize("shown", [displays.verdict_counts, displays.headline_verdicts])
def test_the_readme_shows_the_committed_verdicts(shown):
    table = to_markdown(shown(pd.read_csv(ROOT / "results/tables/claims.csv")))
    assert "\n".join(line for line in table.splitlines() if line.startswith("|")) in PAGES[0].read_text()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []

import pytest

from repro.experiments import provenance, results
from support.commands import ROOT

pytestmark = pytest.mark.release


def test_this_code_computed_the_committed_results():
    assert provenance.from_other_code(ROOT / "results", results.read_protocol_runs(ROOT / "results")) == []

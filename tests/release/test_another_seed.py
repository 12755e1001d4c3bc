import pandas as pd
import pytest

from repro.reporting.published import EPUNN_TABLE1
from support.commands import repro

pytestmark = pytest.mark.release


def test_paper_is_near_table_1_on_another_seed(data_dir, tmp_path):
    repro("epunn", "--dataset", "all", "--seed", 1, "--data-dir", data_dir, "--out", tmp_path)
    ours = pd.read_csv(tmp_path / "tables/epunn_table1.csv").query("method == 'paper'")
    for column, tolerance in [
        ("test_mean", {"abs": 2.5}),
        ("train_mean", {"abs": 3}),
        ("connections_mean", {"rel": 0.3}),
    ]:
        assert ours[column].tolist() == pytest.approx(EPUNN_TABLE1[column].tolist(), **tolerance)

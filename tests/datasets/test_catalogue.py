import shutil

import numpy as np
import pytest

from repro.datasets import CATALOGUE, DataError, ReadOptions, Sources, load_file, paper_datasets


def test_both_papers_are_covered():
    assert (len(paper_datasets("epunn")), len(paper_datasets("pareto"))) == (4, 17)
    assert [paper_datasets(paper)["australian"].name for paper in ("epunn", "pareto")] == [
        "australian-card",
        "australian-statlog",
    ]


@pytest.mark.parametrize("name", CATALOGUE)
def test_every_dataset_is_the_reference_edition(name, request):
    folder = request.getfixturevalue("data_dir") if CATALOGUE[name].file else None
    assert Sources(folder, offline=True).load(name).digest == CATALOGUE[name].digest


def test_balance_from_its_rule_equals_the_file(data_dir):
    assert (
        load_file(data_dir / "balance-scale.arff", ReadOptions("class")).digest
        == Sources().load("balance").digest
    )


def test_statlog_is_recoded_from_credit_approval(data_dir, tmp_path):
    shutil.copy(data_dir / "credit-approval.arff", tmp_path)
    dataset = Sources(tmp_path, offline=True).load("australian-statlog")
    assert dataset.digest == CATALOGUE["australian-statlog"].digest and "recoded" in dataset.source


def test_credit_approval_has_fifty_one_inputs(data_dir):
    dataset = Sources(data_dir).load("australian-card")
    inputs = dataset.inputs.to_numpy()
    assert (dataset.table.shape, inputs.shape) == ((690, 15), (690, 51))
    assert (np.flatnonzero(np.ptp(inputs, axis=0) == 0) + 1).tolist() == [10, 50]
    assert inputs.min() == 0 and inputs.max() < 1.01


def test_the_signature_takes_any_order_labels_and_rounding_but_no_other_values():
    entry, moons = CATALOGUE["two-moons"], Sources().load("two-moons")
    assert entry.dataset(moons.table[::-1], moons.target[::-1], "").digest == entry.digest
    assert entry.dataset(moons.table.round(3), moons.target, "").digest != entry.digest
    with pytest.raises(DataError, match="'x1' holds other values"):
        entry.dataset(moons.table * 1.01, moons.target, "")
    with pytest.raises(DataError, match="199 rows"):
        entry.dataset(moons.table[1:], moons.target[1:], "")
    with pytest.raises(DataError, match="classes have"):
        entry.dataset(moons.table, np.append("3", moons.target[1:]), "")

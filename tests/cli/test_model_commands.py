import pandas as pd
import pytest

from support.commands import repro

TRAINING = "id,x,colour,label\n" + "".join(
    f"{i},{i % 13 / 2},{'red' if i % 3 else 'blue'},{'=high' if i % 13 > 6 else '01'}\n" for i in range(60)
)


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fit")
    (folder / "train.csv").write_text(
        TRAINING + "60,1,red,\n" + "".join(f"{i},20,red,rare\n" for i in (61, 62, 63))
    )
    return folder / "model.json", repro(
        "fit", folder / "train.csv", "--target", " Label", "--output", folder / "model.json"
    )


def test_fit_reports_beside_its_yardsticks_and_says_what_it_did(fitted):
    _, result = fitted
    assert [line.split()[1] for line in result.stdout.splitlines() if line.startswith("train")] == [
        "best",
        "logistic",
        "majority",
    ]
    assert "Balanced accuracy" in result.stdout
    for notice in ("Dropped 1 row", "Left out column 'id'", "using 3 folds instead of 5"):
        assert result.stderr.count(notice) == 1


def test_predict_matches_columns_by_name_and_keeps_the_order(fitted, tmp_path):
    (tmp_path / "new.csv").write_text("New cases\nCOLOUR;ref;x\nred;007;5,5\nteal;@b;-4\nred;c;0,5\n")
    result = repro(
        "predict", fitted[0], tmp_path / "new.csv", "--keep", "ref", "--output", tmp_path / "out.csv"
    )
    predictions = pd.read_csv(tmp_path / "out.csv", dtype=str)
    assert list(predictions) == [
        "ref",
        "prediction",
        "probability_01",
        "probability_=high",
        "probability_rare",
    ]
    assert predictions.iloc[:, :2].to_numpy().tolist() == [["007", "'=high"], ["'@b", "01"], ["c", "01"]]
    for notice in ("1 of 3 rows lay outside", "1 row(s) had a category", "apostrophe before 2"):
        assert notice in result.stderr


def test_bad_input_leaves_existing_files_as_they_were(fitted, tmp_path):
    data, output = tmp_path / "data.csv", tmp_path / "kept"
    data.write_text(TRAINING)
    (tmp_path / "short.csv").write_text("x\n1\n")
    output.write_text("precious")
    for status, message, arguments in [
        (1, "Did you mean 'label'?", ["fit", data, "--target", "lable", "--output", output]),
        (1, "continuous target", ["fit", data, "--target", "id", "--ignore", "label", "--output", output]),
        (2, "overwrite the input", ["fit", data, "--target", "label", "--output", data]),
        (2, "--encoding", ["fit", data, "--target", "label", "--encoding", "runes", "--output", output]),
        (1, "no column 'colour'", ["predict", fitted[0], tmp_path / "short.csv", "--output", output]),
        (1, "no model", ["predict", data, data, "--output", output]),
        (2, "overwrite the input", ["predict", fitted[0], data, "--output", data]),
    ]:
        assert message in repro(*arguments, status=status).stderr
    assert (data.read_text(), output.read_text()) == (TRAINING, "precious")

import csv
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine

from repro.algorithms import EPUNNClassifier, ParetoMLPClassifier, ParetoMLPRegressor
from repro.datasets import DataError, Dataset, ReadOptions, load_file
from repro.models import (
    Encoder,
    fit_model,
    load_model,
    predict_file,
    save_model,
    to_latex,
    to_python,
    to_text,
)
from support.latex import compile_latex

NASTY = ["x); import os", "a_b%", '\\end{"""}^~ é']
KINDS = {
    "paper": (EPUNNClassifier(max_generations=30, random_state=0), "three"),
    "best": (EPUNNClassifier("best", random_state=0), "three"),
    "tanh-two": (ParetoMLPClassifier(budget=30, random_state=0), "two"),
    "tanh-three": (ParetoMLPClassifier(budget=30, random_state=0), "three"),
    "tanh-value": (ParetoMLPRegressor(budget=30, random_state=0), "value"),
}
FORMAT_1 = Path(__file__).with_name("format_1")


def table(rows, stretch, colours, names=NASTY):
    random = np.random.RandomState(rows)
    a, b = random.uniform(1, 5, rows) * stretch, random.normal(size=rows) * stretch
    colour = random.choice(colours, rows)
    value = a + b + 2 * (colour == "=red")
    frame = pd.DataFrame(
        dict(zip(names, [a, np.where(random.rand(rows) < 0.1, np.nan, b), colour], strict=True))
    )
    three = np.array(["=1+1", "01", "it's $5"])[np.digitize(value, [3, 4.5])]
    return frame.assign(value=value, two=np.where(value > 3.5, "+", "-"), three=three)


def fitted(kind, folder, names=NASTY):
    estimator, target = KINDS[kind]
    table(120, 1, ["=red", "blue", ""], names).to_csv(folder / "train.csv", index=False)
    others = tuple({"value", "two", "three"} - {target})
    return fit_model(load_file(folder / "train.csv", ReadOptions(target, ignore=others)), estimator, kind)


@pytest.fixture(scope="module", params=KINDS)
def model(request, tmp_path_factory):
    return fitted(request.param, tmp_path_factory.mktemp("model"))


@pytest.fixture
def new_rows(tmp_path):
    """Outside the training range, with gaps, unseen categories, and the columns in another order."""
    table(80, 1.6, ["=red", "BLUE", "mauve", "", "NA"]).iloc[:, ::-1].to_csv(
        tmp_path / "new.csv", index=False
    )
    return tmp_path / "new.csv"


def test_a_saved_model_predicts_the_same_bits(model, new_rows, tmp_path):
    save_model(model, tmp_path / "model.json")
    loaded = load_model(tmp_path / "model.json")
    assert predict_file(loaded, new_rows, ReadOptions()).equals(predict_file(model, new_rows, ReadOptions()))


def test_the_python_export_agrees_with_predict(model, new_rows):
    exec(source := to_python(model), module := {})
    assert re.findall(r"(?m)^import (\w+)", source) == ["math", "re", "unicodedata"]
    expected = predict_file(model, new_rows, ReadOptions())
    assert expected["prediction"].nunique() > 1
    for rows in (
        list(csv.DictReader(new_rows.read_text().splitlines())),
        pd.read_csv(new_rows).to_dict("records"),
    ):
        assert module["predict"](rows) == pytest.approx(expected["prediction"].tolist())
        if "predict_proba" in module:
            assert pd.DataFrame(module["predict_proba"](rows)).to_numpy() == pytest.approx(
                expected.iloc[:, 1:].to_numpy()
            )


@pytest.mark.parametrize("kind", KINDS)
def test_the_printed_formula_computes_the_networks_outputs(kind, tmp_path):
    model = fitted(kind, tmp_path, names=["a", "b", "c"])
    row = pd.DataFrame({"a": [2.5], "b": [0.3], "c": ["blue"]})
    values = {"a": 2.5, "b": 0.3, "tanh": np.tanh}
    text = re.sub(
        r"\[c = (.*?)\]", lambda match: str(int(match[1] == "blue")), to_text(model).split("\n\n")[1]
    )
    equations = [line.split(" = ") for line in text.replace("\n     ", " ").replace("^", "**").splitlines()]
    for left, right in reversed(equations):
        values[left] = eval(right, {}, values)
    outputs = model.network.outputs(model.encoder.encode(row))[0]
    printed = [values[left] for left, _ in equations if not re.fullmatch(r"u\d+", left)]
    assert printed[-len(outputs) :] == pytest.approx(outputs, rel=1e-3, abs=1e-3)


def test_codes_and_decimal_commas_mean_the_same_to_predict_and_the_export(tmp_path):
    rows = "".join(f"0{i % 3};{i % 7},5;{i % 3 == 1 and i % 7 > 1}\n" for i in range(42))
    (tmp_path / "data.csv").write_text("site;x;y\n" + rows)
    dataset = load_file(tmp_path / "data.csv", ReadOptions("y", categorical=("site",)))
    model = fit_model(dataset, EPUNNClassifier("best-single", random_state=0), "best-single")
    (tmp_path / "new.csv").write_text("site;x\n1;5,5\n1.0;0,5\n02;5,5\n")
    exec(to_python(model), module := {})
    new = [{"site": 1, "x": "5,5"}, {"site": 1.0, "x": 0.5}, {"site": "02", "x": "5.5"}]
    expected = predict_file(model, tmp_path / "new.csv", ReadOptions())["prediction"].tolist()
    assert module["predict"](new) == expected == ["True", "False", "False"]
    with pytest.raises(ValueError, match="column 'x'"):
        module["predict"]([{"site": 1, "x": "1,500"}])


def test_the_latex_compiles(model, tmp_path):
    assert r"\texttt{a\_b\%}" in to_latex(model)
    compile_latex(to_latex(model), "amsmath", tmp_path)


def test_the_latex_keeps_long_names_inside_the_margin(tmp_path):
    wine = load_wine(as_frame=True)
    dataset = Dataset("wine", wine.data, wine.target_names[wine.target], "")
    model = fit_model(dataset, EPUNNClassifier("best-single", random_state=0), "best-single")
    assert "Overfull" not in compile_latex(to_latex(model), "amsmath", tmp_path)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-40], "damaged"),
        (lambda text: text.replace('"fill": ', '"fill": 1', 1), "damaged"),
        (lambda text: "[1]", "damaged"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer"),
    ],
)
def test_a_damaged_or_newer_file_is_refused(damage, message, tmp_path):
    (tmp_path / "model.json").write_text(damage((FORMAT_1 / "best.json").read_text()))
    with pytest.raises(DataError, match=message):
        load_model(tmp_path / "model.json")


@pytest.mark.parametrize("kind", ["paper", "best", "tanh-two", "tanh-value"])
def test_models_stored_in_format_1_still_predict_the_same(kind):
    expected = json.loads((FORMAT_1 / "predictions.json").read_text())[kind]
    predictions = predict_file(load_model(FORMAT_1 / f"{kind}.json"), FORMAT_1 / "rows.csv", ReadOptions())
    assert predictions.to_dict("list") == expected


def test_the_encoder_knows_only_its_training_rows():
    frame = pd.DataFrame({"n": [1, 3, np.nan, 100], "c": pd.Categorical(["x", None, "X", "new"])})
    assert Encoder.fit(frame[:2]).encode(frame).tolist() == [[1, 0, 1], [3, 1, 0], [2, 0, 1], [100, 0, 0]]

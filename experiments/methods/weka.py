"""The baselines of EPUNN's Table 2, in Weka with its default settings.

Starting Java costs more than most fits, so each worker keeps one WekaServer running.
"""

import subprocess
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

import arff
import numpy as np
import pandas as pd

from ...datasets import Dataset, is_numeric
from ..tasks import Run, Task
from ..weka_installation import weka_jar
from .common import scores_on_test, split_rows

_BOOSTED_C45 = "meta.AdaBoostM1 -I {rounds} -W weka.classifiers.trees.J48"
_CLASSIFIERS = {
    "lmt": "trees.LMT",
    "slogistic": "functions.SimpleLogistic",
    "mlogistic": "functions.Logistic",  # stands in for the original's MLogistic
    "c45": "trees.J48",
    "cart": "trees.SimpleCart",
    "nbtree": "trees.NBTree",
    "m5": "meta.ClassificationViaRegression -W weka.classifiers.trees.M5P",
    "aboost10": _BOOSTED_C45.format(rounds=10),
    "aboost100": _BOOSTED_C45.format(rounds=100),
}
_ANSWER = "answer: "
_ONE_REQUEST_AT_A_TIME = threading.Lock()  # a cluster's worker may have several threads


@cache
def _server() -> "subprocess.Popen[str]":
    source = Path(__file__).with_name("WekaServer.java")
    command = ["java", "-XX:+UseSerialGC", "-Djava.awt.headless=true", "-cp", str(weka_jar()), str(source)]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    )


def _ask(request: str) -> str:
    with _ONE_REQUEST_AT_A_TIME:
        if _server().poll() is not None:
            _server.cache_clear()
        server = _server()
        assert server.stdin and server.stdout
        with suppress(BrokenPipeError):  # Java has stopped, and the missing answer will say so
            print(request, file=server.stdin, flush=True)
        # Java itself may print there too. Taking such a line for the answer would shift all later ones.
        answers = (line.removeprefix(_ANSWER) for line in server.stdout if line.startswith(_ANSWER))
        status, _, answer = next(answers, "").strip().partition(" ")
    if status != "ok":
        raise RuntimeError(
            f"Weka failed: {answer or 'Java stopped. It must be 11 or later, with its compiler module.'}"
        )
    return answer


def _as_arff(dataset: Dataset, rows: np.ndarray, training_rows: int) -> str:
    """The raw attributes, nominal ones as nominal, under neutral names. Test rows carry no class."""
    classes = pd.Series(pd.Categorical(dataset.target))
    attributes, columns = [], []
    for number, column in enumerate([*(column for _, column in dataset.table.items()), classes]):
        values = column.iloc[rows]
        if is_numeric(column):
            attributes.append((f"a{number}", "NUMERIC"))
            columns.append([None if np.isnan(value) else value for value in values])
        else:
            # The levels are the attribute's declaration, as in any ARFF header; nothing is fitted to them.
            attributes.append((f"a{number}", [str(code) for code in range(len(column.cat.categories))]))  # type: ignore[arg-type]
            columns.append([None if code < 0 else str(code) for code in values.cat.codes])
    columns[-1][training_rows:] = [None] * (len(rows) - training_rows)
    return arff.dumps(
        {"relation": "fold", "attributes": attributes, "data": list(zip(*columns, strict=True))}
    )


def run(task: Task) -> Run:
    train, test = split_rows(task)
    # Our rows are sorted by value; Weka's own cross-validation hands its classifiers shuffled ones.
    rows = np.append(np.random.RandomState(task.shared_seed).permutation(train), test)
    table = _as_arff(task.dataset, rows, len(train)).replace("\n", "\t")
    answer = _ask(f"weka.classifiers.{_CLASSIFIERS[task.method]}\t{len(train)}\t{table}")
    # An abstention, -1, becomes a label that no class has, and so counts as an error.
    predicted = np.append(np.unique(task.dataset.target), "")[[int(number) for number in answer.split()]]
    return Run(scores_on_test(task.dataset.target[test], predicted))

"""`make bench-quality`: the targets for `best` and `lbfgs` that reach beyond results/."""

import os
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn import datasets as toy

from repro.cli import console, execution
from repro.cli.options import Settings
from repro.datasets import CATALOGUE, Dataset, paper_datasets

SEED = 1  # not the seed of results/


def power_law(name: str, seed: int, classes: int, inputs: int, rows: int) -> Dataset:
    """The class is the largest of some noisy products of about three inputs each."""
    random = np.random.RandomState(seed)
    logs = random.uniform(0, 2, (rows, inputs))
    exponents = random.uniform(-2, 2, (inputs, classes)) * (random.rand(inputs, classes) < 3 / inputs)
    labels = ((logs - 1) @ exponents + random.normal(0, 0.2, (rows, classes))).argmax(axis=1)
    return _dataset(name, np.exp(logs).round(6), labels)


def _dataset(name: str, inputs: np.ndarray, labels: np.ndarray) -> Dataset:
    return Dataset(name, pd.DataFrame(inputs).rename(columns=str), labels.astype(str), "benchmark")


def _means(
    datasets: list[Dataset], methods: list[str], seed: int, repeats: int, measure: str
) -> pd.DataFrame:
    problems: list[str] = []
    experiments = execution.plan_all(datasets, methods, seed, repeats, folds=5)
    runs = execution.execute(experiments, Settings(out=Path("build/quality")), problems)
    execution.fail_on(problems)
    return runs.pivot_table(index="dataset", columns="method", values=measure, sort=False)


def accuracy(catalogue: dict[str, Dataset]) -> None:
    datasets = [dataset for dataset in catalogue.values() if not dataset.is_regression]
    datasets += [
        _dataset(name, *getattr(toy, f"load_{name}")(return_X_y=True)) for name in ("wine", "iris", "digits")
    ]
    datasets += [power_law("power-4", 1, 4, 8, 500), power_law("power-8", 2, 8, 20, 1500)]
    means = _means(datasets, ["best", "best-single", "paper", "logistic", "mlp"], SEED, 1, "test_accuracy")
    print(pd.concat([means, means.mean().to_frame("mean").T]).round(1).to_string())
    lead = means["best"] - means["logistic"]
    print(f"best minus logistic is least on {lead.idxmin()}: {lead.min():+.1f} points (limit -3).\n")


def fronts(catalogue: dict[str, Dataset]) -> None:
    datasets = [catalogue[entry.name] for entry in paper_datasets("pareto").values()]
    for seed in (0, SEED):
        means = _means(datasets, ["spherical", "mobj", "lbfgs-cold", "lbfgs"], seed, 3, "hypervolume")
        for method in ("lbfgs-cold", "lbfgs"):
            lead = means[method] / means[["spherical", "mobj"]].max(axis="columns") - 1
            print(
                f"Seed {seed}: {method} is ahead of spherical and mobj on {(lead > 0).sum()} of "
                f"{len(lead)} datasets; "
                f"its least lead is {lead.min():+.2%}, on {lead.idxmin()}."
            )


if __name__ == "__main__":
    console.start()
    folder = os.environ.get("REPRO_DATA_DIR")
    sources = Settings(data_dir=Path(folder) if folder else None).sources()
    loaded = {name: sources.load(name) for name in CATALOGUE}
    accuracy(loaded)
    fronts(loaded)

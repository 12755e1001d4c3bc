"""The commands for a user's own model."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..experiments.methods import methods_of
from . import console, options
from .console import notices

if TYPE_CHECKING:
    from ..datasets import Dataset
    from ..experiments.plan import Experiment


@click.command()
@click.argument("file", type=options.INPUT_FILE)
@click.option("--target", required=True, metavar="COLUMN", help="The column to predict.")
@click.option(
    "--output", required=True, type=options.OUTPUT_FILE, metavar="MODEL.json", help="Where to save the model."
)
@click.option(
    "--model",
    "family",
    type=click.Choice(["epunn", "pareto"]),
    default="epunn",
    help="Product units, or an MLP.",
)
@click.option(
    "--preset", type=click.Choice(methods_of("epunn")), help="How to train product units.  [default: best]"
)
@options.max_nodes
@click.option("--folds", type=click.IntRange(0, 1000), default=5, help="For the evaluation; 0 skips it.")
@options.seed
@options.jobs
@options.file_columns
def fit(
    file: Path, output: Path, family: str, preset: str | None, max_nodes: int | None, folds: int, **given: Any
) -> None:
    """Train on a CSV, TSV, ARFF or xlsx file, report cross-validated scores, and save the model."""
    if folds == 1:
        raise click.BadParameter("cross-validation needs 2 or more; 0 skips it.", param_hint="--folds")
    if family == "pareto" and (preset or max_nodes):
        raise click.UsageError("--preset and --max-nodes are for --model epunn.")
    from ..datasets import listing, load_file
    from ..experiments.plan import check_suits
    from ..models import fit_model, save_model
    from ..reporting.comparison import scores
    from . import execution, outputs

    settings, method = options.settings(given), (preset or "best") if family == "epunn" else "lbfgs"
    dataset = load_file(file, options.read_options(given))
    check_suits(dataset, method)
    outputs.check_output(output, file)
    classes = listing(dataset.class_counts)
    kind = "regression" if dataset.is_regression else f"classification into {classes}"
    hint = " (--task settles that)" if family == "pareto" else ""
    notices.info("%d rows, %d input columns; %s%s.", *dataset.table.shape, kind, hint)
    experiments = _evaluation(dataset, method, settings.seed, folds, max_nodes)
    with execution.open_pool(settings, [method]) as pool:
        model = pool.submit(fit_model, dataset, _estimator(dataset, method, max_nodes, settings.seed), method)
        finished, outcome = execution.compute(experiments, pool, store=None)
        save_model(model.result(), output)
    if finished:
        console.show(scores(execution.as_frame(finished)))
    click.echo(f"Saved the model, trained on all rows, as {output}.")
    execution.fail_on(execution.failure_messages(outcome))


def _estimator(dataset: "Dataset", method: str, max_nodes: int | None, seed: int) -> Any:
    from ..algorithms import EPUNNClassifier, ParetoMLPClassifier, ParetoMLPRegressor

    if method != "lbfgs":
        return EPUNNClassifier(method, max_nodes=max_nodes, random_state=seed)
    return (ParetoMLPRegressor if dataset.is_regression else ParetoMLPClassifier)(random_state=seed)


def _evaluation(
    dataset: "Dataset", method: str, seed: int, folds: int, max_nodes: int | None
) -> list["Experiment"]:
    """The method and two yardsticks, on the same folds."""
    from ..experiments.plan import can_cross_validate, plan

    if folds == 0:
        return []
    if not can_cross_validate(dataset):
        notices.warning("Skipping the evaluation: it needs two classes of two rows or more.")
        return []
    (own,) = plan(dataset, [method], seed, 1, folds, max_nodes=max_nodes)
    yardsticks = ["linear", "mean"] if dataset.is_regression else ["logistic", "majority"]
    return [own, *plan(dataset, yardsticks, seed, 1, own.folds)]


@click.command()
@click.argument("model_file", metavar="MODEL.json", type=options.INPUT_FILE)
@click.argument("file", type=options.INPUT_FILE)
@click.option(
    "--output", type=options.OUTPUT_FILE, metavar="PREDICTIONS.csv", help="Where to write.  [default: stdout]"
)
@click.option("--keep", multiple=True, metavar="COLUMN", help="Copy a column to the output (repeatable).")
@options.file_format
def predict(model_file: Path, file: Path, output: Path | None, keep: tuple[str, ...], **given: Any) -> None:
    """Apply a model to a file: one row out for each row in."""
    from ..datasets import csv_text, looks_like_formula, write_atomically
    from ..models import load_model, predict_file
    from . import outputs

    predictions = predict_file(load_model(model_file), file, options.read_options(given), keep)
    cells = [*predictions.columns, *predictions.select_dtypes(exclude="number").to_numpy().ravel()]
    if guarded := sum(map(looks_like_formula, cells)):
        notices.warning(
            "Put an apostrophe before %d cell(s) that a spreadsheet would run as formulas.", guarded
        )
    if output is None:
        click.echo(csv_text(predictions), nl=False)
        return
    outputs.check_output(output, model_file, file)
    write_atomically(output, csv_text(predictions))
    click.echo(f"Wrote {len(predictions)} predictions to {output}.")


@click.command()
@click.argument("model_file", metavar="MODEL.json", type=options.INPUT_FILE)
@click.option(
    "--format",
    "notation",
    type=click.Choice(["text", "latex", "python"]),
    default="text",
    help="The notation.",
)
def show(model_file: Path, notation: str) -> None:
    """Print a model as a formula, or as a Python module without dependencies."""
    from ..models import load_model, to_latex, to_python, to_text

    export = {"text": to_text, "latex": to_latex, "python": to_python}[notation]
    click.echo(export(load_model(model_file)), nl=False)

"""The commands that cross-validate."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import click

from ..experiments.methods import METHODS, methods_of
from ..experiments.protocols import PROTOCOLS
from . import console, options

if TYPE_CHECKING:
    import pandas as pd

    from ..reporting.display import Display


def _choice(*flags: str, among: Sequence[str], default: Sequence[str] | None, help: str) -> Any:
    kind = click.Choice(among, case_sensitive=False)
    described = f"{help} (repeatable): {', '.join(among)}."
    defaults = {"required": True} if default is None else {"default": default}
    return click.option(
        *flags, "methods", type=kind, metavar="NAME", multiple=True, help=described, **defaults
    )


def _under_protocol(family: str) -> Any:
    return options.experiment(PROTOCOLS[family].repeats, PROTOCOLS[family].folds)


def _run(
    paper: str | None,
    given: dict[str, Any],
    present: Callable[["pd.DataFrame"], list["Display"]],
    **overrides: Any,
) -> None:
    from . import execution, selection

    settings = options.settings(given)
    datasets, problems = selection.select(
        given["datasets"], paper, settings.sources(), options.read_options(given)
    )
    methods = execution.runnable(given["methods"])
    if paper is None:
        _check_comparable(methods, {dataset.is_regression for dataset in datasets})
    experiments = execution.plan_all(
        datasets, methods, settings.seed, given["repeats"], given["folds"], **overrides
    )
    runs = execution.execute(experiments, settings, problems)
    # A comparison that lacks some of its runs would mislead; a paper's rows stand each for itself.
    if len(runs) and not (paper is None and problems):
        console.show(*present(runs))
    execution.fail_on(problems)


def _check_comparable(methods: list[str], kinds_of_target: set[bool]) -> None:
    if len(methods) < 2:
        raise click.UsageError("A comparison needs at least two methods that can run here.")
    if len(kinds_of_target) > 1:
        raise click.UsageError(
            "Some of these datasets have classes, and some a continuous target. Compare them apart."
        )


@click.command()
@_choice("--preset", among=methods_of("epunn"), default=["paper"], help="How to train")
@options.max_nodes
@_under_protocol("epunn")
def epunn(max_nodes: int | None, **given: Any) -> None:
    """Evolutionary product-unit networks: the rows of that paper's Table 1."""
    from ..reporting import displays, epunn_tables

    _run("epunn", given, lambda runs: [displays.epunn_table1(epunn_tables.table1(runs))], max_nodes=max_nodes)


@click.command()
@_choice("--method", among=methods_of("pareto"), default=["spherical", "mobj", "mobj-wide"], help="A solver")
@click.option(
    "--budget",
    type=click.IntRange(1, 10**7),
    help="Loss-and-gradient calls a norm.  [default: 1000; lbfgs: 300]",
)
@click.option(
    "--first-radius", type=click.FloatRange(1e-3, 1e6), help="mobj's first ellipsoid, in norms.  [default: 2]"
)
@_under_protocol("pareto")
def pareto(budget: int | None, first_radius: float | None, **given: Any) -> None:
    """MLP Pareto sweeps, spherical weights against MOBJ: the rows of that paper's Table 1."""
    from ..reporting import displays, pareto_tables

    def present(runs: "pd.DataFrame") -> list["Display"]:
        table = pareto_tables.table1(runs)
        tests = (
            [displays.wilcoxon(pareto_tables.wilcoxon_tests(table))] if runs["dataset"].nunique() > 1 else []
        )
        return [displays.pareto_table1(table), *tests]

    _run("pareto", given, present, budget=budget, first_radius=first_radius)


@click.command()
@_choice("--method", among=methods_of("baselines"), default=methods_of("baselines"), help="A baseline")
@_under_protocol("baselines")
def baselines(**given: Any) -> None:
    """The baselines of EPUNN's Table 2 and today's usual ones, on our folds."""
    from ..reporting import displays, epunn_tables

    _run("epunn", given, lambda runs: [displays.epunn_table2(epunn_tables.table2(runs))])


@click.command()
@_choice("--method", among=list(METHODS), default=None, help="A method")
@options.experiment(repeats=3, folds=10)
def compare(**given: Any) -> None:
    """Any methods on the same folds of any datasets, with significance tests."""
    from ..reporting import comparison

    _run(None, given, comparison.compare)


@click.command("all")
@options.running
def everything(**given: Any) -> None:
    """Both papers in full: every run, table and verdict, and the report."""
    from ..datasets import ReadOptions
    from ..reporting.displays import all_displays
    from ..reporting.tables import all_tables
    from . import execution, selection

    settings = options.settings(given)
    sources, experiments, problems = settings.sources(), [], []
    for family, (paper, repeats, folds) in PROTOCOLS.items():
        datasets, missing = selection.select(("all",), paper, sources, ReadOptions())
        experiments += execution.plan_all(
            datasets, execution.runnable(methods_of(family)), settings.seed, repeats, folds
        )
        problems += [f"{message}\nIts earlier runs, if any, were kept." for message in missing]
    if len(runs := execution.execute(experiments, settings, problems, report=True)):
        shown = all_displays(all_tables(runs))
        console.show(*(shown[name] for name in ("verdict_counts", "headline_verdicts") if name in shown))
        click.echo(f"The report is {settings.out / 'report.html'}.")
    execution.fail_on(problems)

"""The commands that need the runs alone: no data, and no training."""

from pathlib import Path

import click

from . import console, options


@click.command()
@click.option(
    "--format",
    "markup",
    type=click.Choice(["text", "markdown", "latex"]),
    default="text",
    help="How to print them.",
)
@options.out
def tables(markup: str, out: Path) -> None:
    """Rebuild tables/ from the runs, and print the tables."""
    from ..reporting.displays import all_displays
    from ..reporting.markup import to_latex, to_markdown
    from ..reporting.tables import all_tables
    from . import outputs

    with outputs.holding_runs(out) as runs:
        outputs.write_tables(out, runs)
    shown = all_displays(all_tables(runs)).values()
    if markup == "text":
        console.show(*shown)
    else:
        click.echo("\n".join(map(to_latex if markup == "latex" else to_markdown, shown)), nl=False)


@click.command()
@options.out
def report(out: Path) -> None:
    """Write report.html from the runs: verdicts, tables, figures and provenance."""
    from . import outputs

    with outputs.holding_runs(out) as runs:
        outputs.write_report(out, runs)
    click.echo(out / "report.html")

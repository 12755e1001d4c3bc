"""The `repro` command, and how a failure becomes one message."""

import os
from typing import Any

import click

from . import console, data, experiments, models, reports, verify


class _Repro(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        console.start()
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            raise click.ClickException(
                "Interrupted. The same command goes on from any stored runs."
            ) from None
        except (click.ClickException, click.exceptions.Exit, BrokenPipeError):
            raise
        except Exception as error:
            if os.environ.get("REPRO_DEBUG"):
                raise
            raise click.ClickException(_message(error)) from error

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def _message(error: Exception) -> str:
    from ..datasets import DataError
    from ..experiments.pools import ClusterError

    if isinstance(error, DataError | ClusterError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return f"{type(error).__name__}: {error} (REPRO_DEBUG=1 shows where.)"


@click.group(
    "repro",
    cls=_Repro,
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True, "max_content_width": 100},
    commands=[
        experiments.epunn,
        experiments.pareto,
        experiments.baselines,
        experiments.everything,
        reports.tables,
        reports.report,
        verify.verify,
        data.data,
        models.fit,
        models.predict,
        models.show,
        experiments.compare,
    ],
)
@click.version_option(package_name="nn-repro")
def main() -> None:
    """Reproduce two neural-network papers, and use their methods on your own data."""

"""The report's figures, as SVG text. Equal runs give equal bytes."""

import io

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter, StrMethodFormatter

from .methods import FIRST_RADIUS

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_BLUE, _ORANGE, _RED, _GREEN, _GREY = "#0072b2", "#e69f00", "#d55e00", "#009e73", "#555555"
_FRONT_COLOURS = {"spherical": _BLUE, "mobj": _RED, "mobj-wide": _ORANGE, "lbfgs": _GREEN}
_PRESET_STYLES = {
    "epunn": (_GREY, "*"),
    "paper": (_BLUE, "o"),
    "literal": (_ORANGE, "s"),
    "best": (_GREEN, "D"),
    "best-single": (_RED, "^"),
}
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "repro",
    "text.parse_math": False,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "legend.fontsize": 8,
}


def _panel(title: str, x_label: str, y_label: str) -> Axes:
    axes = Figure(figsize=(3.6, 2.8)).add_axes((0.17, 0.16, 0.8, 0.74))
    axes.set(title=title, xlabel=x_label, ylabel=y_label)
    return axes


def _svg(axes: Axes) -> str:
    text = io.StringIO()
    assert isinstance(axes.figure, Figure)
    axes.figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()


@mpl.rc_context(_STYLE)  # type: ignore[arg-type]
def fronts(dataset: str, points: pd.DataFrame, runs: pd.DataFrame) -> str:
    """As the paper's Figure 2: mean fronts, mean selected points, and the reference point."""
    axes = _panel(dataset, "norm", "training MSE")
    reference = runs["reference_norm"].iloc[0], runs["reference_error"].iloc[0]
    for method, colour in _FRONT_COLOURS.items():
        if len(own := runs[runs["method"] == method]):
            sweeps = points[points["method"] == method]
            least = sweeps.groupby(["repeat", "fold"])["train_mse"].cummin()  # rows are by rising radius
            axes.plot(least.groupby(sweeps["radius"]).mean(), color=colour, linewidth=1.4, label=method)
            axes.plot(
                own["selected_norm"].mean(),
                own["selected_train_mse"].mean(),
                "o",
                color=colour,
                mec="white",
                zorder=3,
            )
    axes.plot(*reference, "x", color="black")
    axes.set_ylim(0, 1.5 * reference[1])
    axes.legend(ncols=2, loc="upper center", columnspacing=1, borderaxespad=0)
    return _svg(axes)


@mpl.rc_context(_STYLE)  # type: ignore[arg-type]
def accuracy_against_size(dataset: str, table1: pd.DataFrame) -> str:
    axes = _panel(dataset, "mean connections", "mean test accuracy, %")
    for row in table1.itertuples():
        colour, marker = _PRESET_STYLES[row.method]
        label = "published" if row.source == "published" else row.method
        axes.plot(row.connections_mean, row.test_mean, marker, color=colour, markersize=7, label=label)
    axes.set_xscale("log")
    axes.set_xticks([10, 30, 100, 300, 1000])
    axes.xaxis.set(major_formatter=StrMethodFormatter("{x:g}"), minor_formatter=NullFormatter())
    axes.set_xlim(7, 2500)
    axes.margins(y=0.15)
    axes.legend(loc="lower right", handletextpad=0.1, borderaxespad=0.1)
    return _svg(axes)


@mpl.rc_context(_STYLE)  # type: ignore[arg-type]
def solver_study(ratios: pd.DataFrame) -> str:
    """One dot for each dataset and rival: the rival's hypervolume over `spherical`'s."""
    axes = Figure(figsize=(7.2, 3.6), layout="constrained").subplots()
    labels = []
    for place, (rival, column) in enumerate(ratios.items()):
        values = column.dropna().to_numpy()
        spread = np.linspace(-0.22, 0.22, len(values))
        axes.scatter(
            values, place + spread, s=16, c=np.where(values < 1, _BLUE, _RED), alpha=0.8, linewidths=0
        )
        name = f"{rival}, first radius {FIRST_RADIUS[rival]}" if rival in FIRST_RADIUS else rival
        labels.append(name + ("\n(picked after seeing the table)" if rival == "mobj-wide" else ""))
    axes.axvline(1, color=_GREY, linewidth=0.8)
    axes.set_yticks(range(len(labels)), labels)
    axes.invert_yaxis()
    axes.set_xlabel("rival's hypervolume / spherical's; one dot for each dataset")
    axes.set_title("spherical is better", loc="left", color=_BLUE, fontsize=9)
    axes.set_title("the rival is better", loc="right", color=_RED, fontsize=9)
    return _svg(axes)

"""The registry of methods. It imports none of them: only workers pay for that."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Method:
    family: str  # what its files in runs/ start with
    adapter: str  # the module of this package whose run(task) computes it
    sources: tuple[str, ...] = ()  # globs for the rest of the code that its results depend on
    libraries: tuple[str, ...] = ()
    parameters: dict[str, Any] = field(default_factory=dict)
    classifies: bool = True
    regresses: bool = False

    @property
    def is_exact(self) -> bool:
        """Whether it gives the same bits on every CPU."""
        return self.family != "baselines"


_KERNELS = ("algorithms/validation.py", "algorithms/numerics/*.py")


def _epunn(*own_sources: str) -> Method:
    return Method("epunn", "epunn", (*_KERNELS, "algorithms/epunn/*.py", *own_sources), ("numba", "llvmlite"))


def _pareto(module: str, **parameters: Any) -> Method:
    sources = (*_KERNELS, "algorithms/pareto/*.py", f"algorithms/pareto/solvers/{module}.py")
    return Method("pareto", "pareto", sources, ("numba", "llvmlite", "moocore"), parameters, regresses=True)


def _scikit(classifies: bool = True, regresses: bool = True) -> Method:
    return Method("baselines", "scikit", classifies=classifies, regresses=regresses)


_WEKA = Method("baselines", "weka", ("experiments/methods/WekaServer.java",), ("liac-arff",))

METHODS = {
    "paper": _epunn(),
    "literal": _epunn(),
    "best": _epunn("algorithms/epunn/best/*.py"),
    "best-single": _epunn("algorithms/epunn/best/*.py"),
    "spherical": _pareto("descent", solver="spherical"),
    "mobj": _pareto("ellipsoid", solver="mobj", first_radius=2.0),
    "mobj-10r": _pareto("ellipsoid", solver="mobj", first_radius=10.0),
    "mobj-wide": _pareto("ellipsoid", solver="mobj", first_radius=30.0),
    "mobj-100r": _pareto("ellipsoid", solver="mobj", first_radius=100.0),
    "projected": _pareto("descent", solver="projected"),
    "lbfgs": _pareto("quasi_newton", solver="lbfgs"),
    "lbfgs-cold": _pareto("quasi_newton", solver="lbfgs-cold"),
    "lbfgs-angles": _pareto("quasi_newton", solver="lbfgs-angles"),
    "lbfgs-ball": _pareto("quasi_newton", solver="lbfgs-ball"),
    **dict.fromkeys(
        ["lmt", "slogistic", "mlogistic", "c45", "cart", "nbtree", "m5", "aboost10", "aboost100"], _WEKA
    ),
    "logistic": _scikit(regresses=False),
    **dict.fromkeys(["svm", "mlp", "forest", "boosting"], _scikit()),
    "majority": _scikit(regresses=False),
    "linear": _scikit(classifies=False),
    "mean": _scikit(classifies=False),
}

_YARDSTICKS = ("majority", "linear", "mean")  # for users' own data; in no paper's table


def methods_of(family: str) -> list[str]:
    """All that `make all` runs in a family."""
    return [name for name, method in METHODS.items() if method.family == family and name not in _YARDSTICKS]

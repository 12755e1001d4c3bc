"""What the solvers minimise: any NamedTuple with a `value_and_gradient` method."""

from typing import Any, Protocol

from numba import types
from numba.extending import overload_method

from .arrays import Doubles
from .jit import OPTIONS


class Objective(Protocol):
    def value_and_gradient(self, point: Doubles, gradient: Doubles) -> float:
        """Return the value at `point`, and write the gradient there into `gradient`."""


@overload_method(types.BaseNamedTuple, "value_and_gradient", strict=False, jit_options=OPTIONS)
def _compile_method(self: Any, point: Any, gradient: Any) -> Any:
    # numba sees only a NamedTuple's fields. This lets kernels call its method too, bound at compile time.
    return self.instance_class.value_and_gradient

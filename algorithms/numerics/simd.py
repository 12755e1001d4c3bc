"""Explicit vectors for numba: the only module that speaks LLVM.

A vector holds 64 float32 or 16 float64 on every CPU. LLVM splits it over the registers that it has, so the
order of operations, and with it every bit of a result, does not depend on the machine. Vectors take
+ - * / and abs, and mix with scalars. The lane-wise functions also take scalars alone.
"""

import operator
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import intrinsic, lower_builtin, models, register_model

SINGLE_LANES = 64
DOUBLE_LANES = 16

Lanes: TypeAlias = Any  # a vector or a scalar; vectors exist in compiled code only
Emitter: TypeAlias = Callable[..., Any]  # (builder, *LLVM values) -> LLVM value

_I32 = ir.IntType(32)


class Vector(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        self.lanes = SINGLE_LANES if dtype == types.float32 else DOUBLE_LANES
        super().__init__(f"Vector({dtype})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        element = manager.lookup(vector.dtype).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.lanes))


def _shuffle(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_I32, len(lanes)), lanes))


def _convert(context: Any, builder: Any, value: Any, given: Any, wanted: Any) -> Any:
    if isinstance(given, Vector) or not isinstance(wanted, Vector):
        return context.cast(builder, value, given, wanted)
    scalar = context.cast(builder, value, given, wanted.dtype)
    first = builder.insert_element(context.get_value_type(wanted)(ir.Undefined), scalar, _I32(0))
    return _shuffle(builder, first, [0] * wanted.lanes)


def _define(function: Any, emit: Emitter, patterns: list[tuple[Any, ...]]) -> None:
    """Make `function` callable in kernels. Its scalars are spread over the lanes of its vectors."""

    class Typing(AbstractTemplate):
        key = function

        def generic(self, operands: tuple[Any, ...], keywords: Any) -> Any:
            for pattern in patterns:
                if len(pattern) == len(operands) and all(map(isinstance, operands, pattern)):
                    vectors = [operand for operand in operands if isinstance(operand, Vector)]
                    return signature(vectors[0] if vectors else types.float64, *operands)
            return None

    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        typed = zip(values, call.args, strict=True)
        return emit(builder, *(_convert(context, builder, *pair, call.return_type) for pair in typed))

    infer_global(function, types.Function(Typing))
    for pattern in patterns:
        lower_builtin(function, *pattern)(lower)


def _lanewise(emit: Emitter) -> Callable[..., Lanes]:
    """Turn an emitter into a function that kernels call without its `builder`."""

    @wraps(emit)
    def function(*operands: Lanes) -> Lanes:
        raise TypeError(f"{emit.__name__} exists in compiled code only")

    _define(function, emit, [(types.Type,) * (emit.__code__.co_argcount - 1)])
    return function


def _is_single(value: Any) -> bool:
    return isinstance(getattr(value.type, "element", value.type), ir.FloatType)


def _call(builder: Any, name: str, *values: Any) -> Any:
    kind = values[0].type
    suffix = (f"v{kind.count}" if isinstance(kind, ir.VectorType) else "") + (
        "f32" if _is_single(values[0]) else "f64"
    )
    shape = ir.FunctionType(kind, [kind] * len(values))
    return builder.call(
        cgutils.get_or_insert_function(builder.module, shape, f"llvm.{name}.{suffix}"), values
    )


def _bits(builder: Any, value: Any) -> tuple[Any, int, int]:
    """A float's bits as an integer, the width of its mantissa, and the bias of its exponent."""
    width, mantissa_bits, bias = (32, 23, 127) if _is_single(value) else (64, 52, 1023)
    integer = ir.IntType(width)
    if isinstance(value.type, ir.VectorType):
        integer = ir.VectorType(integer, value.type.count)
    return builder.bitcast(value, integer), mantissa_bits, bias


def _constant(like: Any, number: float) -> Any:
    return like.type([number] * like.type.count if isinstance(like.type, ir.VectorType) else number)


_MIXED = [(Vector, Vector), (Vector, types.Number), (types.Number, Vector)]
for _plain, _in_place, _emit in [
    (operator.add, operator.iadd, ir.IRBuilder.fadd),
    (operator.sub, operator.isub, ir.IRBuilder.fsub),
    (operator.mul, operator.imul, ir.IRBuilder.fmul),
    (operator.truediv, operator.itruediv, ir.IRBuilder.fdiv),
]:
    _define(_plain, _emit, _MIXED)
    _define(_in_place, _emit, _MIXED)
_define(operator.neg, ir.IRBuilder.fneg, [(Vector,)])
_define(abs, lambda builder, x: _call(builder, "fabs", x), [(Vector,)])


@_lanewise
def fma(builder: Any, a: Any, b: Any, c: Any) -> Any:
    """a·b + c, rounded once. A CPU without the instruction emulates it: slowly, but to the same bits."""
    return _call(builder, "fma", a, b, c)


@_lanewise
def minimum(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered("<", a, b), a, b)


@_lanewise
def maximum(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)


@_lanewise
def where_positive(builder: Any, test: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", test, _constant(test, 0.0)), then, otherwise)


@_lanewise
def as_exponent(builder: Any, x: Any) -> Any:
    """The float whose exponent field holds the lowest bits of x."""
    bits, mantissa_bits, _ = _bits(builder, x)
    return builder.bitcast(builder.shl(bits, _constant(bits, mantissa_bits)), x.type)


@_lanewise
def exponent(builder: Any, x: Any) -> Any:
    """⌊log₂ x⌋ of a positive, normal x."""
    bits, mantissa_bits, bias = _bits(builder, x)
    biased = builder.lshr(bits, _constant(bits, mantissa_bits))
    return builder.sitofp(builder.sub(biased, _constant(bits, bias)), x.type)


@_lanewise
def mantissa(builder: Any, x: Any) -> Any:
    """x / 2^exponent(x), in [1, 2)."""
    bits, mantissa_bits, bias = _bits(builder, x)
    fraction = builder.and_(bits, _constant(bits, 2**mantissa_bits - 1))
    return builder.bitcast(builder.or_(fraction, _constant(bits, bias << mantissa_bits)), x.type)


@intrinsic
def polynomial(typing: Any, x: Any, coefficients: Any) -> Any:
    """Horner's rule, unrolled. The coefficients are a tuple with the constant term first."""

    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        *lower_terms, result = (
            _convert(context, builder, term, coefficients.dtype, x)
            for term in cgutils.unpack_tuple(builder, values[1])
        )
        for term in reversed(lower_terms):
            result = _call(builder, "fma", result, values[0], term)
        return result

    return x(x, coefficients), lower


def _reduction(combine: Emitter) -> Callable[[Lanes], float]:
    """Fold a vector's upper half onto its lower half until one lane is left."""

    @intrinsic
    def reduce(typing: Any, vector: Any) -> Any:
        def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
            rest = values[0]
            while (half := rest.type.count // 2) >= 1:
                halves = (_shuffle(builder, rest, list(range(start, start + half))) for start in (0, half))
                rest = combine(builder, *halves)
            return context.cast(builder, builder.extract_element(rest, _I32(0)), vector.dtype, types.float64)

        return types.float64(vector), lower

    return reduce


sum_lanes = _reduction(ir.IRBuilder.fadd)
multiply_lanes = _reduction(ir.IRBuilder.fmul)


def _spread(dtype: Any) -> Callable[[float | np.floating[Any]], Lanes]:
    @intrinsic
    def spread(typing: Any, scalar: Any) -> Any:
        def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
            return _convert(context, builder, values[0], scalar, call.return_type)

        return Vector(dtype)(scalar), lower

    return spread


singles = _spread(types.float32)
doubles = _spread(types.float64)


def _address(context: Any, builder: Any, call: Any, values: Any) -> Any:
    """A pointer to the vector at array[index]. Indices left out are 0, and no bound is checked."""
    kind, index_kind = call.args[:2]
    if isinstance(index_kind, types.BaseTuple):
        given = zip(cgutils.unpack_tuple(builder, values[1]), index_kind, strict=True)
    else:
        given = zip([values[1]], [index_kind], strict=True)
    index = [context.cast(builder, *pair, types.intp) for pair in given]
    index += [context.get_constant(types.intp, 0)] * (kind.ndim - len(index))
    array = context.make_array(kind)(context, builder, values[0])
    first = cgutils.get_item_pointer(context, builder, kind, array, index)
    return builder.bitcast(first, context.get_value_type(Vector(kind.dtype)).as_pointer())


@intrinsic
def load(typing: Any, array: Any, index: Any) -> Any:
    """The vector that starts at array[index], in a C-contiguous array."""

    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, call, values), align=4)

    return (Vector(array.dtype)(array, index), lower) if array.layout == "C" else None


@intrinsic
def store(typing: Any, array: Any, index: Any, vector: Any) -> Any:
    """Write a vector from array[index] on, in a C-contiguous array."""

    def lower(context: Any, builder: Any, call: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, call, values), align=4)
        return context.get_dummy_value()

    return (types.none(array, index, vector), lower) if array.layout == "C" else None

"""Elementary functions from + - * / alone.

libm's versions are scalar, and their last bit depends on the CPU. Each function here states its domain
and its error, and the tests hold it to both.
"""

import math

from .jit import inline
from .simd import Lanes, as_exponent, exponent, fma, mantissa, maximum, minimum, polynomial, where_positive

LN_2 = 0.6931471805599453
LOG2_E = 1.4426950408889634
_LN_2_REST = 2.3190468138462996e-17  # what the float64 of ln 2 lacks
_PI_REST = 1.2246467991473532e-16
_SQRT_2 = 1.4142135623730951

# Adding 1.5 · 2^(mantissa bits) rounds to a whole number, and leaves it in the lowest bits. With the
# exponent's bias added too, those bits are the exponent field of 2 to that power.
_ROUND_SINGLE = 1.5 * 2**23 + 127
_ROUND_DOUBLE = 1.5 * 2**52 + 1023

_EXP2 = (1.0, 0.6931469776, 0.2402224208, 0.0555073374, 0.0096715129, 0.0013264727)  # minimax on ±1/2
_PADE_EVEN = (665280.0, 75600.0, 840.0, 1.0)
_PADE_ODD = (332640.0, 10080.0, 42.0)
_ATANH = tuple(1 / n for n in range(1, 23, 2))
_ATAN = tuple((-1) ** n / (2 * n + 1) for n in range(12))
_SIN = tuple((-1) ** n / math.factorial(2 * n + 1) for n in range(11))
_COS = tuple((-1) ** n / math.factorial(2 * n) for n in range(12))


@inline
def exp2_single(x: Lanes) -> Lanes:
    """2^x for a float32 vector in [-125, 127], to a relative 3e-7."""
    rounded = x + _ROUND_SINGLE
    return polynomial(x - (rounded - _ROUND_SINGLE), _EXP2) * as_exponent(rounded)


@inline
def _split_by_ln_2(x: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    """(n, 2^n, r), where x = n ln 2 + r and |r| ≤ ln 2 / 2."""
    rounded = fma(x, LOG2_E, _ROUND_DOUBLE)
    n = rounded - _ROUND_DOUBLE
    return n, as_exponent(rounded), fma(n, -LN_2, x)


@inline
def _pade(r: Lanes) -> tuple[Lanes, Lanes]:
    """(even, odd), where e^r = (even + odd) / (even − odd): Padé's approximant of degree 6.

    Its two short chains of operations run side by side, where Taylor's series would be one long one.
    """
    square = r * r
    return polynomial(square, _PADE_EVEN), r * polynomial(square, _PADE_ODD)


@inline
def exp(x: Lanes) -> Lanes:
    """e^x in float64, to a relative 5e-16. Arguments beyond ±700 count as ±700."""
    n, scale, r = _split_by_ln_2(minimum(maximum(x, -700.0), 700.0))
    even, odd = _pade(fma(n, -_LN_2_REST, r))
    return fma(scale, (odd + odd) / (even - odd), scale)


@inline
def tanh(x: Lanes) -> Lanes:
    """tanh of any float64, as (e^2x − 1) / (e^2x + 1), to a relative 1e-15."""
    _, scale, r = _split_by_ln_2(minimum(maximum(x + x, -40.0), 40.0))
    even, odd = _pade(r)
    less, more = scale - 1.0, scale + 1.0
    return fma(less, even, more * odd) / fma(more, even, less * odd)


@inline
def log(x: Lanes) -> Lanes:
    """ln of a positive, normal float64, to a relative 1e-15."""
    m, n = mantissa(x), exponent(x)
    m, n = where_positive(m - _SQRT_2, m * 0.5, m), where_positive(m - _SQRT_2, n + 1.0, n)
    s = (m - 1.0) / (m + 1.0)
    return fma(n, LN_2, 2.0 * s * polynomial(s * s, _ATANH))


@inline
def sin_cos(x: Lanes) -> tuple[Lanes, Lanes]:
    """Sine and cosine of a float64 within ±1e9, to an absolute 1e-15."""
    half_turns = fma(x, 1 / math.pi, _ROUND_DOUBLE) - _ROUND_DOUBLE
    r = fma(half_turns, -_PI_REST, fma(half_turns, -math.pi, x))
    whole_turns = fma(half_turns, 0.5, _ROUND_DOUBLE) - _ROUND_DOUBLE
    sign = 1.0 - 2.0 * abs(half_turns - 2.0 * whole_turns)
    return sign * r * polynomial(r * r, _SIN), sign * polynomial(r * r, _COS)


@inline
def atan2(y: float, x: float) -> float:
    """The angle of the point (x, y), in [−π, π], to an absolute 2e-15."""
    if y == 0.0:
        return math.pi if x < 0.0 else 0.0
    t = min(abs(x), abs(y)) / max(abs(x), abs(y))
    for _ in range(2):  # halve the angle, so that the series converges fast
        t /= 1.0 + math.sqrt(1.0 + t * t)
    angle = 4.0 * t * polynomial(t * t, _ATAN)
    if abs(y) > abs(x):
        angle = math.pi / 2 - angle
    if x < 0.0:
        angle = math.pi - angle
    return angle if y > 0.0 else -angle

"""The exponential, sigmoid and logarithm on vectors, to within a few units in the last place.

The first two write x = k ln 2 + r with whole k, and take e^r from a Padé approximant p(r) / p(-r).
The sigmoid then needs only one division.
"""

import math
from functools import partial
from typing import Any

from llvmlite import ir
from numba.extending import intrinsic

from .vector import Vector, VectorType, multiply_add

# Bits: degree of p, bits of mantissa, largest |x|. The limit keeps the square of any result a
# normal number, because arithmetic on subnormal numbers is a hundred times slower.
_FORMATS = {32: (3, 23, 40.0), 64: (6, 52, 300.0)}


def _constant(of: Any, number: float) -> Vector:
    return ir.Constant(of, [number] * of.count)


def _polynomial(builder: Any, coefficients: list[float], at: Vector) -> Vector:
    total = _constant(at.type, coefficients[-1])
    for coefficient in reversed(coefficients[:-1]):
        total = multiply_add(builder, total, at, _constant(at.type, coefficient))
    return total


def _exp_of_minus(builder: Any, x: Vector, kind: VectorType) -> tuple[Vector, Vector, Vector]:
    """Emit 2^-k, p(-r) and p(r). The product of the first two, over the third, is e^-x."""
    bits = kind.dtype.bitwidth
    degree, mantissa, limit = _FORMATS[bits]
    constant, fused = partial(_constant, x.type), partial(multiply_add, builder)

    for symbol, bound in ((">", constant(limit)), ("<", constant(-limit))):
        x = builder.select(builder.fcmp_ordered(symbol, x, bound), bound, x)

    # Adding this rounds to a whole number, and leaves the biased exponent of 2^-k in the low bits.
    shifter = constant(1.5 * 2**mantissa + 2 ** (bits - mantissa - 2) - 1)
    shifted = fused(x, constant(-1 / math.log(2)), shifter)
    r = fused(builder.fsub(shifted, shifter), constant(math.log(2)), x)
    integers = ir.VectorType(ir.IntType(bits), kind.width)
    power = builder.shl(builder.bitcast(shifted, integers), _constant(integers, mantissa))

    p = [math.comb(degree, i) / math.perm(2 * degree, i) for i in range(degree + 1)]
    square = builder.fmul(r, r)
    even = _polynomial(builder, p[::2], square)
    odd = builder.fmul(r, _polynomial(builder, p[1::2], square))
    return builder.bitcast(power, x.type), builder.fsub(even, odd), builder.fadd(even, odd)


@intrinsic
def exp(_: Any, x: Any) -> Any:
    """e^x, with x held within ±40 in float32 and ±300 in float64."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        power, numerator, denominator = _exp_of_minus(builder, builder.fneg(values[0]), x)
        return builder.fdiv(builder.fmul(power, numerator), denominator)

    return x(x), emit


@intrinsic
def sigmoid(_: Any, x: Any) -> Any:
    """1 / (1 + e^-x), with x held within ±40 in float32 and ±300 in float64."""

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        power, numerator, denominator = _exp_of_minus(builder, values[0], x)
        return builder.fdiv(denominator, multiply_add(builder, power, numerator, denominator))

    return x(x), emit


@intrinsic
def log(_: Any, x: Any) -> Any:
    """ln x, or NaN below zero. Zero and subnormal numbers count as about the least normal one.

    With x = 2^k m and m between √½ and √2, ln x = k ln 2 + 2 artanh((m - 1) / (m + 1)).
    """
    bits = x.dtype.bitwidth
    degree, mantissa, _ = _FORMATS[bits]

    def emit(_: Any, builder: Any, __: Any, values: Any) -> Any:
        floats, integers = values[0].type, ir.VectorType(ir.IntType(bits), x.width)
        constant, shift = partial(_constant, floats), _constant(integers, mantissa)
        raw = builder.bitcast(values[0], integers)
        k = builder.ashr(builder.sub(raw, builder.bitcast(constant(0.5**0.5), integers)), shift)
        m = builder.bitcast(builder.sub(raw, builder.shl(k, shift)), floats)
        z = builder.fdiv(builder.fsub(m, constant(1.0)), builder.fadd(m, constant(1.0)))
        series = [2 / (2 * n + 1) for n in range(2 * degree - 1)]
        log_m = builder.fmul(z, _polynomial(builder, series, builder.fmul(z, z)))
        total = multiply_add(builder, builder.sitofp(k, floats), constant(math.log(2)), log_m)
        valid = builder.fcmp_ordered(">=", values[0], constant(0.0))
        return builder.select(valid, total, constant(math.nan))

    return x(x), emit

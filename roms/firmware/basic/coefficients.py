"""Prints coefficients.s: BASIC's constants, and polynomials that interpolate its functions at Chebyshev nodes."""

import math
from collections.abc import Callable
from fractions import Fraction

PI = Fraction("3.14159265358979323846264338327950288")
LN_2 = Fraction("0.69314718055994530941723212145817657")


def nearest(value: Fraction) -> Fraction:
    unit = Fraction(2) ** (math.frexp(value)[1] - 32)
    return round(value / unit) * unit


def row(value: Fraction) -> str:
    mantissa, exponent = math.frexp(nearest(value))
    bits = int(abs(mantissa) * 2**32) & 0x7FFFFFFF | (value < 0) << 31
    packed = ", ".join(f"${byte:02X}" for byte in (exponent + 128, *bits.to_bytes(4, "big")))
    return f"    .byte {packed}   ; {float(value):.10g}"


def interpolate(function: Callable[[float], float], low: float, high: float, count: int) -> list[Fraction]:
    """The coefficients, lowest first, of the polynomial that meets the function at `count` nodes."""
    nodes = [Fraction((low + high + (high - low) * math.cos(math.pi * (n + 0.5) / count)) / 2) for n in range(count)]
    total = [Fraction(0)] * count
    for node in nodes:
        basis = [Fraction(function(float(node)))]
        for other in nodes:
            if other != node:
                pairs = zip([Fraction(0), *basis], [*basis, Fraction(0)])
                basis = [(lower - other * same) / (node - other) for lower, same in pairs]
        total = [sum(pair, Fraction(0)) for pair in zip(total, basis)]
    return total


def odd(function: Callable[[float], float], slope: int, reach: float, count: int) -> list[Fraction]:
    """For x P(x^2). The first term is exact, so that a small argument gives an exact result."""
    rest = interpolate(lambda u: (function(math.sqrt(u)) / math.sqrt(u) - slope) / u, 0, reach**2, count - 1)
    return [Fraction(slope), *rest]


def main() -> None:
    constants = {
        "HALF": [Fraction(1, 2)],
        "HALF_PI": [PI / 2, PI / 2 - nearest(PI / 2)],
        "LN_2": [LN_2, LN_2 - nearest(LN_2)],
        "LOG_2_OF_E": [1 / LN_2],
        "LOG_10_OF_E": [Fraction(math.log10(math.e))],
        "RIGHT_ANGLES_IN_RADIAN": [2 / PI],
        "DEGREES_IN_RADIAN": [180 / PI],
        # Rounded down, as the results of RAD on a BBC Micro show.
        "RADIANS_IN_DEGREE": [PI / 180 - Fraction(1, 2**38)],
    }
    polynomials = {
        "EXP": [Fraction(1), *interpolate(lambda x: math.expm1(x) / x, -0.347, 0.3471, 7)],
        "LOG": odd(lambda z: 2 * math.atanh(z), 2, 0.172, 5),
        "SINE": odd(math.sin, 1, math.pi / 4, 5),
        "COSINE": [Fraction(1), *interpolate(lambda u: (math.cos(u**0.5) - 1) / u, 0, (math.pi / 4) ** 2, 5)],
        "ARCTANGENT": odd(math.atan, 1, 1, 13),
    }
    print("; Constants, and polynomials from the lowest term up, each named by its slot.")
    print("; coefficients.py prints this file.\n")
    print("constants:")
    for name, values in constants.items():
        print(f"{name} = <(* - constants)", *map(row, values), sep="\n")
    for name, values in polynomials.items():
        print(f"\n{name}_TERMS = <(* - constants)", *map(row, values), f"LAST_{name}_TERM = <(* - 5 - constants)",
              sep="\n")
    print("\nONE = EXP_TERMS\n.assert * - constants <= TEMP_1, error")


if __name__ == "__main__":
    main()

"""Prints coefficients.s: BASIC's constants, and polynomials that interpolate its functions at Chebyshev nodes."""

import math
from collections.abc import Callable
from fractions import Fraction

PI = Fraction("3.14159265358979323846264338327950288")
LN_2 = Fraction("0.69314718055994530941723212145817657")
COS_HALF_PI = Fraction(34207, 2**49)  # what a BBC Micro gives for COS(PI/2): how far beyond PI/2 its right angle lies


def last_bit(value: Fraction) -> Fraction:
    return Fraction(2) ** (math.frexp(value)[1] - 32)


def nearest(value: Fraction) -> Fraction:
    return round(value / last_bit(value)) * last_bit(value)


def moved(value: float, steps: int) -> Fraction:
    return nearest(Fraction(value)) + steps * last_bit(Fraction(value))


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


def odd(function: Callable[[float], float], reach: float, count: int) -> list[Fraction]:
    """For x P(x^2). The first term is exactly 1, so that a small argument gives an exact result."""
    rest = interpolate(lambda u: (function(math.sqrt(u)) / math.sqrt(u) - 1) / u, 0, reach**2, count - 1)
    return [Fraction(1), *rest]


def main() -> None:
    head = Fraction(round(PI / 2 * 2**15), 2**15)  # short, so that its multiples are exact
    # Four of these are not the nearest real, but the one that a BBC Micro's results show.
    constants = {
        "HALF": Fraction(1, 2),
        "TWO": Fraction(2),
        "FIVE": Fraction(5),
        "RIGHT_ANGLE": PI / 2,
        "RIGHT_ANGLE_HEAD": head,
        "RIGHT_ANGLE_TAIL": nearest(PI / 2) + COS_HALF_PI - head,
        "LN_2": LN_2,
        "BASE_E": moved(math.e, -1),
        "LOG_10_OF_E": moved(math.log10(math.e), 1),
        "DEGREES_IN_RADIAN": 180 / PI,
        "RADIANS_IN_DEGREE": moved(math.pi / 180, -1),
    }
    polynomials = {
        "EXP": [Fraction(1),
                *interpolate(lambda u: (math.sqrt(u) / 2 / math.tanh(math.sqrt(u) / 2) - 1) / u, 0, 0.25, 4)],
        "LOG": interpolate(lambda u: 2 * (math.atanh(math.sqrt(u)) / math.sqrt(u) - 1) / u, 0, 0.172**2, 5),
        "SINE": odd(math.sin, math.pi / 4, 6),
        "ARCTANGENT": odd(math.atan, 1, 14),
    }
    print("; Constants, and polynomials from the lowest term up, each named by its slot.")
    print("; coefficients.py prints this file.\n")
    print("constants:")
    for name, value in constants.items():
        print(f"{name} = <(* - constants)", row(value), sep="\n")
    for name, values in polynomials.items():
        print(f"\n{name}_TERMS = <(* - constants)", *map(row, values), f"LAST_{name}_TERM = <(* - 5 - constants)",
              sep="\n")
    print("\nONE = EXP_TERMS\n.assert * - constants <= TEMP_1, error")


if __name__ == "__main__":
    main()

"""Reals and RND against Python's arithmetic."""

import math
import random
import subprocess
import sys
import unittest
from fractions import Fraction

import harness
from session import BasicTest

SOURCE = harness.SOURCE / "roms/firmware/basic"
# Each function's range, and the error allowed, in units of the last of the 32 bits. Like a BBC Micro's, EXP loses up
# to a unit for each factor of e, and ASN and ACS lose more near 1.
FUNCTIONS = {
    "SIN": (math.sin, -7, 7, 2), "COS": (math.cos, -7, 7, 2), "TAN": (math.tan, -1.5, 1.5, 3),
    "ATN": (math.atan, -9, 9, 2), "ASN": (math.asin, -0.9, 0.9, 3), "ACS": (math.acos, -0.9, 0.9, 3),
    "LN": (math.log, 0.01, 999, 2), "LOG": (math.log10, 0.01, 999, 3), "EXP": (math.exp, -2.5, 2.5, 4),
    "SQR": (math.sqrt, 0, 9999, 0.76), "DEG": (math.degrees, -7, 7, 1), "RAD": (math.radians, -360, 360, 2)}


def register_values(seed):
    """The documented generator: 33 bits, fed with bit 20 EOR bit 33, and moved 32 places a number."""
    while True:
        for _ in range(32):
            seed = (seed << 1 | (seed >> 19 ^ seed >> 32) & 1) & (2**33 - 1)
        yield seed & 0xFFFFFFFF


class Numbers(BasicTest):
    def stored(self, expressions):
        """The exact value of each, from its five bytes."""
        lines = ["CLEAR:r=0:R%=(!2 AND &FFFF)-5", *(f"r={text}:PRINT ?R%,R%?1,R%?2,R%?3,R%?4" for text in expressions)]
        for answer in self.answers(lines)[1:]:
            exponent, *mantissa = map(int, answer.split())
            size = (int.from_bytes(bytes(mantissa), "big") | 2**31) * Fraction(2) ** (exponent - 160) if exponent else 0
            yield -size if mantissa[0] & 128 else size

    def assert_close(self, cases):
        for (text, expected, allowed), found in zip(cases, self.stored([case[0] for case in cases]), strict=True):
            unit = Fraction(2) ** (math.frexp(expected)[1] - 32)
            self.assertLessEqual(abs(found - Fraction(expected)) / unit, allowed, text)

    def test_functions(self):
        draw = random.Random(1)
        self.assert_close([(f"{name}({n}/4096)", function(n / 4096), allowed) for name,
                           (function, low, high, allowed) in FUNCTIONS.items()
                           for n in (draw.randint(int(low * 4096), int(high * 4096)) for _ in range(20))])

    def test_literals_products_and_quotients_are_the_nearest_real(self):
        draw = random.Random(2)
        literals = ["0.1", "1.7E38", "123456789012345.678"]
        literals += [f"{draw.randrange(10**9)}E{draw.randrange(-30, 20)}" for _ in range(40)]
        pairs = [(draw.randrange(1, 2**31), draw.randrange(1, 2**31)) for _ in range(40)]
        self.assert_close([*((text, Fraction(text), 0.6) for text in literals),
                           *((f"{a}*{b}", a * b, 0.51) for a, b in pairs),
                           *((f"{a}/{b}", Fraction(a, b), 0.52) for a, b in pairs)])

    def test_exact_results(self):
        exact = {"COS 0": 1, "SIN(PI/2)": 1, "COS PI": -1, "EXP 0": 1, "LN 1": 0, "SQR 152399025": 12345,
                 "2^30": 2**30, "(-3)^5": -243, "4^-2": 1 / 16, "1E-30*1E-30": 0}
        self.assertEqual(exact, dict(zip(exact, self.stored(list(exact)))))

    def test_what_a_bbc_micro_prints_where_it_is_inexact(self):
        self.check(("PRINT ;TAN(PI/2)", "1.64571565E10"), ("PRINT ;SIN PI", "1.21527677E-10"),
                   ("PRINT ;ACS 1", "6.07638384E-11"), ("PRINT ;EXP 88", "1.65163622E38"),
                   ("PRINT ;EXP -89.4", "1.49304646E-39"), ("@%=&300:PRINT 12550", "1.25E4"),
                   ("@%=&A00:PRINT 36130581.875:@%=&90A", "36130581.87"))

    def test_rnd(self):
        values = register_values(2**32 - 1234)
        whole = next(values)
        first, second = (Fraction(int.from_bytes(next(values).to_bytes(4, "little"), "big"), 2**32) for _ in range(2))
        self.assertEqual([-1234, whole - (whole >> 31 << 32), first, first, int(second * 1000) + 1],
                         list(self.stored(["RND(-1234)", "RND", "RND(1)", "RND(0)", "RND(1000)"])))

    def test_the_coefficients_are_those_derived(self):
        derived = subprocess.run([sys.executable, SOURCE / "coefficients.py"], capture_output=True, text=True,
                                 check=True).stdout
        committed = (SOURCE / "coefficients.s").read_text()
        # The last terms of the longer fits can move a few bits with the host's maths library.
        self.assertEqual(*([line[:23] for line in text.splitlines()] for text in (committed, derived)))


if __name__ == "__main__":
    unittest.main()

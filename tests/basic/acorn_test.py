"""The same lines, typed into Acorn's BASIC and ours, print and store the same.

PITWALL_BASIC_LINES sets how many random lines there are of each kind, and PITWALL_BASIC_SEED which.
"""

import math
import os
import unittest
from decimal import Decimal
from pathlib import Path

import harness
import random_basic
import random_edges
import random_reals
from session import OPEN, BasicTest

ACORN = ("--firmware", "acorn", "--roms", harness.need_acorn_roms())
COUNT = int(os.environ.get("PITWALL_BASIC_LINES", 150))
SEED = int(os.environ.get("PITWALL_BASIC_SEED", 1))
BATCH = 500  # lines that are sure to fit on the disc


def batches(kind, writer_class=random_basic.Writer):
    writer = writer_class(SEED)
    return (kind(writer, min(BATCH, COUNT - done)) for done in range(0, COUNT, BATCH))


def magnified(text, a, b, result):
    """How much more the ill-conditioned cases that docs/basic.md lists may differ. It is 0 for all others."""
    if text in ("LN a", "LOG a", "a^b") and 0 < a < 2.1E-39:
        return 6E-7 * (abs(b * result) if text == "a^b" else 1)
    if text == "a^b" and a > 0:
        by_logarithm = b if abs(b) >= 64 else b - round(b)
        return by_logarithm and 1E-9 * (1 + abs(by_logarithm * math.log(a))) * abs(result)
    if text == "ACS a" and a > 0.995:
        return 2**-31
    if text == "TAN a" and 0.9 < abs(result) < 1:
        return 1E-9
    return 0


class Comparison(BasicTest):
    maxDiff = None

    def both(self, lines):
        return zip(lines, self.answers(lines, ACORN), self.answers(lines, OPEN), strict=True)

    def compare(self, *batches_of_lines):
        self.assertEqual([],
                         [case for lines in batches_of_lines for case in self.both(lines) if case[1] != case[2]][:5])

    def test_corners(self):
        self.compare(Path(__file__).with_name("corners.txt").read_text().splitlines())

    def test_expressions(self):
        self.compare(*batches(random_basic.Writer.expressions))

    def test_every_bit_of_arithmetic(self):
        self.compare(*batches(random_reals.Writer.arithmetic, random_reals.Writer))

    def test_programs(self):
        self.compare(*batches(random_basic.Writer.programs))

    def test_stored_lines(self):
        self.compare(*batches(random_basic.Writer.stored_lines))

    def test_every_abbreviation(self):
        starts = sorted({word[:length] for word in random_basic.KEYWORDS for length in range(1, len(word) + 1)})
        self.compare([*(f"{number} {start}." for number, start in enumerate(starts)), "LIST"])

    def test_instructions(self):
        self.compare(*batches(random_basic.Writer.instructions))

    def test_limits_and_mistakes(self):
        edges = random_edges.Writer
        for kind in (edges.integer_edges, edges.string_edges, edges.mistakes, edges.evaluations, edges.calls,
                     edges.inputs, edges.reads, edges.assemblies, edges.listings, edges.file_work):
            with self.subTest(kind.__name__):
                self.compare(*batches(kind, edges))

    def test_decimals(self):
        self.compare(*batches(random_reals.Writer.decimals, random_reals.Writer))

    def test_transcendentals(self):
        """The same error, or within one in the ninth digit."""
        for cases in batches(random_reals.Writer.functions, random_reals.Writer):
            lines = [f"{random_reals.poke('a', a)}:{random_reals.poke('b', b)}:PRINT {text}" for text, a, b in cases]
            for case, (line, *answers) in zip(cases, list(self.both([random_reals.SET_UP, *lines]))[1:]):
                if answers[0] != answers[1]:
                    acorns, ours = map(Decimal, answers)
                    unit = Decimal(1).scaleb(max(acorns.adjusted(), ours.adjusted()) - 8)
                    self.assertLessEqual(abs(acorns - ours), unit + Decimal(magnified(*case, float(acorns))), line)

    def test_files(self):
        writer = random_basic.Writer(SEED)
        lines = [random_basic.VARIABLES, 'F%=OPENOUT"DATA"',
                 *(f"PRINT#F%,{writer.number(0)},{writer.string(0)}" for _ in range(60)),
                 "CLOSE#F%", *writer.program(), 'SAVE"PROG"']
        files = []
        for firmware in (ACORN, OPEN):
            self.transcript(lines, firmware)
            for name in ("DATA", "PROG"):
                self.pitwall("disc", "get", "keys.ssd", name, f"{name}{len(files)}")
                files.append((self.folder / f"{name}{len(files)}").read_bytes())
            files.append(self.pitwall("disc", "ls", "keys.ssd").stdout)
        self.assertEqual(files[:3], files[3:])


if __name__ == "__main__":
    unittest.main()

"""The same lines, typed into Acorn's BASIC and ours, print and store the same.

PITWALL_BASIC_LINES sets how many random lines there are of each kind, and PITWALL_BASIC_SEED which.
"""

import os
import unittest
from decimal import Decimal
from pathlib import Path

import harness
import random_basic
from session import OPEN, BasicTest

ACORN = ("--firmware", "acorn", "--roms", harness.need_acorn_roms())
COUNT = int(os.environ.get("PITWALL_BASIC_LINES", 150))
SEED = int(os.environ.get("PITWALL_BASIC_SEED", 1))
BATCH = 500  # lines that are sure to fit on the disc


def batches(kind):
    writer = random_basic.Writer(SEED)
    return (kind(writer, min(BATCH, COUNT - done)) for done in range(0, COUNT, BATCH))


class Comparison(BasicTest):
    maxDiff = None

    def both(self, lines):
        return zip(lines, self.answers(lines, ACORN), self.answers(lines, OPEN), strict=True)

    def compare(self, *batches_of_lines):
        self.assertEqual([],
                         [case for lines in batches_of_lines for case in self.both(lines) if case[1] != case[2]][:5])

    def unlike(self, kind):
        return [case for lines in batches(kind) for case in self.both(lines) if case[1] != case[2]]

    def compare_but_for_ties(self, kind):
        """Exactly half way between two ninth digits, Acorn's mostly prints the lower, as ours always does."""
        unlike = self.unlike(kind)
        for line, acorns, ours in unlike:
            self.assertEqual([1], [ord(a) - ord(b) for a, b in zip(acorns, ours, strict=True) if a != b], line)
        self.assertLessEqual(len(unlike), COUNT // 1000, unlike)

    def assert_within(self, line, acorns, ours, units, digit):
        unit = Decimal(1).scaleb(Decimal(acorns).adjusted() + 1 - digit)
        self.assertLessEqual(abs(Decimal(acorns) - Decimal(ours)), units * unit, line)

    def test_corners(self):
        self.compare(Path(__file__).with_name("corners.txt").read_text().splitlines())

    def test_expressions(self):
        self.compare_but_for_ties(random_basic.Writer.expressions)

    def test_every_bit_of_arithmetic(self):
        """Only a product that is very near half way between two reals may round the other way."""
        unlike = self.unlike(random_basic.Writer.arithmetic)
        for line, *answers in unlike:
            acorns, ours = (int.from_bytes(bytes(map(int, answer.split()[:5])), "big") for answer in answers)
            self.assertEqual(("a*b" in line, abs(acorns - ours)), (True, 1), line)
        self.assertLessEqual(len(unlike), 2 + COUNT // 200)

    def test_programs(self):
        self.compare_but_for_ties(random_basic.Writer.programs)

    def test_stored_lines(self):
        self.compare(*batches(random_basic.Writer.stored_lines))

    def test_every_abbreviation(self):
        starts = sorted({word[:length] for word in random_basic.KEYWORDS for length in range(1, len(word) + 1)})
        self.compare([*(f"{number} {start}." for number, start in enumerate(starts)), "LIST"])

    def test_instructions(self):
        self.compare(*batches(random_basic.Writer.instructions))

    def test_decimals(self):
        """Five bytes hold nine digits. The tenth, which @% can ask for, may differ."""
        for line, acorns, ours in self.unlike(random_basic.Writer.decimals):
            self.assertIn(10, [len(Decimal(answer).as_tuple().digits) for answer in (acorns, ours)], line)
            self.assert_within(line, acorns, ours, 5, 10)

    def test_transcendentals(self):
        """Acorn's EXP, on which its powers rest, is itself out by a few in the ninth digit."""
        for line, acorns, ours in self.unlike(random_basic.Writer.transcendentals):
            self.assert_within(line, acorns, ours, 4 if "EXP" in line or "^" in line else 1, 9)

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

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

    def compare_numbers(self, kind, places):
        for lines in batches(kind):
            for line, acorns, ours in self.both(lines):
                if acorns != ours:
                    self.assertLessEqual(abs(Decimal(acorns) - Decimal(ours)), places(line, Decimal(acorns)), line)

    def test_corners(self):
        self.compare(Path(__file__).with_name("corners.txt").read_text().splitlines())

    def test_expressions(self):
        self.compare(*batches(random_basic.Writer.expressions))

    def test_every_bit_of_arithmetic(self):
        self.compare(*batches(random_basic.Writer.arithmetic))

    def test_programs(self):
        self.compare(*batches(random_basic.Writer.programs))

    def test_stored_lines(self):
        self.compare(*batches(random_basic.Writer.stored_lines))

    def test_every_abbreviation(self):
        starts = sorted({word[:length] for word in random_basic.KEYWORDS for length in range(1, len(word) + 1)})
        self.compare([*(f"{number} {start}." for number, start in enumerate(starts)), "LIST"])

    def test_instructions(self):
        self.compare(*batches(random_basic.Writer.instructions))

    def test_decimals(self):
        self.compare(*batches(random_basic.Writer.decimals))

    def test_transcendentals(self):
        """Acorn's EXP, on which its powers rest, is itself out by a few in the ninth digit."""
        self.compare_numbers(random_basic.Writer.transcendentals,
                             lambda line,
                             value: Decimal(4 if "EXP" in line or "^" in line else 1).scaleb(value.adjusted() - 8))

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

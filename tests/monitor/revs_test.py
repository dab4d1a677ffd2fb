"""The monitor on a real game."""

import re
import unittest

import harness
import walkthrough

DISC = harness.need_corpus("revs-acornsoft.ssd")
LISTING = harness.need_corpus("revs-listing.txt")
SOURCE = harness.need_corpus("revs-source.asm")
ROMS = ("--roms", harness.need_acorn_roms())
PRACTICE = (*ROMS, DISC, "--symbols", "docs/examples/revs.sym", "--script", "docs/examples/revs-practice.mon")


def without_numbers(text):
    return re.sub(r"[Nn][Vv]--\w+|(?<=[&=])[0-9A-F]+\b|(?<![+\w])[-+]?\d+\b", "#", text)


class RevsTest(harness.ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "revs.ssd").symlink_to(DISC)
        (self.folder / "compile.txt").symlink_to(LISTING)
        (self.folder / "revs-source.asm").symlink_to(SOURCE)
        (self.folder / "docs").symlink_to(harness.SOURCE / "docs")

    def test_the_tutorial_shows_what_happens(self):
        found = walkthrough.sessions("revs.ssd") + walkthrough.sessions("--restore")
        self.assertEqual(len(found), 3)
        for arguments, lines in found:
            shown = without_numbers(walkthrough.follow(self, [*ROMS, *arguments], lines))
            for line in lines:
                if not line.startswith(walkthrough.PROMPT):
                    self.assertIn(without_numbers(line), shown)
        self.assertRegex((self.folder / "movecar.asm").read_text(),
                         r"(?s)\.MoveCar\n.*LDA velocity.*STA speed +; 46C0  the size of the velocity\n.*RTS")

    def test_going_back_restoring_and_replaying_give_the_same_hash(self):
        commands = "hash\nstep 30000\nback 30000\nhash\nsave a.state\nrun 1s\nrestore a.state\nhash\n"
        first, *others = self.script(commands, *PRACTICE).stdout.split()
        self.pitwall("--headless", *PRACTICE, "--record", "a.rec")
        others += self.pitwall("--headless", *ROMS, "--replay", "a.rec", "-e", "hash").stdout.split()
        self.assertEqual(others, [first] * 3)


if __name__ == "__main__":
    unittest.main()

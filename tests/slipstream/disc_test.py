"""The game's disc as people keep it: saved to, protected, damaged, swapped, and inside a state of the first edition."""

import shutil
import unittest
from pathlib import Path

import harness

DISC = harness.BUILD / "roms/slipstream/slipstream.ssd"
FIRST_EDITION = Path(__file__).with_name("first-edition.state")
RECORDS_SIZE = 33
HFE_WRITE_ALLOWED = 20
TITLE = "until pc==MainLoop within 10s\n"
# The car is carried to the line, for a lap of a little over two seconds.
SET_RECORD = """key press SPACE
until pc==MainLoop && ?gameState==2 within 5s
run 2s
poke carSegment 255
poke carLap 1
poke forwardSpeed 0 30
until pc==MainLoop && ?lapsDone within 2s
"""
LEAVE_AND_RACE_AGAIN = """key press ESCAPE
until pc==MainLoop within 8s
assert ?(lapRecord+1)==2
key press SPACE
until ?gameState==2 within 5s
"""


class Disc(harness.ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copy(DISC, self.folder / "game.ssd")

    def read(self, name):
        return (self.folder / name).read_bytes()

    def test_a_record_is_there_tomorrow_and_the_disc_is_still_known(self):
        self.script(TITLE + SET_RECORD + LEAVE_AND_RACE_AGAIN, "game.ssd", "--write-back")
        self.assertNotEqual(self.read("game.ssd"), DISC.read_bytes())
        self.script(TITLE + "assert ?(lapRecord+1)==2 && ?recordWings==3\nrun 16s",
                    "game.ssd", "--feedback-log", "feedback.csv")
        self.assertGreater(len(self.read("feedback.csv").splitlines()), 20)

    def test_a_record_is_kept_whenever_the_run_ends(self):
        in_its_own_save = "key down ESCAPE\nuntil pc==Watchdog within 2s\n"
        for ending in ["", "run 2s\nrewind 3s\n", *(f"{in_its_own_save}run {n}ms" for n in range(0, 2000, 250))]:
            with self.subTest(ending):
                shutil.copy(DISC, self.folder / "game.ssd")
                self.script(TITLE + SET_RECORD + ending, "game.ssd", "--write-back")
                self.script(TITLE + "assert ?(lapRecord+1)==2 && ?recordWings==3", "game.ssd")

    def test_keeping_a_record_early_leaves_the_machine_alone(self):
        hashes = [self.script(TITLE + SET_RECORD + "run 3s\nhash", "game.ssd", *more).stdout
                  for more in ([], ["--write-back"])]
        self.assertEqual(*hashes)

    def test_a_write_protected_disc_loads_circuits_and_keeps_the_record_for_now(self):
        self.pitwall("disc", "convert", "game.ssd", "game.hfe")
        protected = bytearray(self.read("game.hfe"))
        protected[HFE_WRITE_ALLOWED] = 0
        (self.folder / "game.hfe").write_bytes(protected)
        after = "key press ESCAPE\nkey press 2\n" + TITLE + "assert ?circuitNumber==2\nboot\nrun 1s\n" + TITLE
        self.script(TITLE + SET_RECORD + LEAVE_AND_RACE_AGAIN + after + "assert word(lapRecord)==0", "game.hfe")

    def test_play_goes_on_with_no_disc(self):
        self.script(TITLE + "eject\n" + SET_RECORD + LEAVE_AND_RACE_AGAIN)

    def test_another_disc_is_left_alone(self):
        self.pitwall("disc", "new", "other.ssd")
        for files in ([], ["RECORDS", "TRACK2"]):
            for name in files:
                (self.folder / name).write_bytes(b"x" * RECORDS_SIZE)
                self.pitwall("disc", "put", "other.ssd", name)
            before = self.read("other.ssd")
            swap = "insert other.ssd\nkey press 2\n" + TITLE + "assert ?circuitNumber==1\n"
            self.script(TITLE + swap + SET_RECORD + LEAVE_AND_RACE_AGAIN, "game.ssd", "--write-back")
            self.assertEqual(self.read("other.ssd"), before)

    def test_records_that_make_no_sense_are_passed_over(self):
        for damaged in (b"\xff" * RECORDS_SIZE, b"\x01" * 5, b"\x01" * 9000):
            (self.folder / "RECORDS").write_bytes(damaged)
            self.pitwall("disc", "put", "game.ssd", "RECORDS")
            self.script(TITLE + "assert word(lapRecord)==0 && !?bestTitle", "game.ssd")

    def test_the_first_edition_resumes_with_telemetry_and_without_the_new_symbols(self):
        old_speed = "?&06"
        drive = f"restore {FIRST_EDITION}\nkey down S\nrun 2s\nassert {old_speed} > 20\nprint MainLoop"
        for start in ([], ["--restore", FIRST_EDITION]):
            done = self.script(drive, *start, "--feedback-log", "feedback.csv", status=2)
            self.assertIn('unknown name "MainLoop"', done.stderr)
            self.assertGreater(len(self.read("feedback.csv").splitlines()), 20)


if __name__ == "__main__":
    unittest.main()

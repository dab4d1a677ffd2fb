"""The limits on states and recordings, with files that pass their checksum, and runs that come near them."""

import struct
import unittest

import harness
import saved_files
from capped import MIB, CappedTest
from packing import deflated_zeros, tape_of_changes

DISC_SLOTS = 168


def counted(items):
    return struct.pack("<I", len(items)) + b"".join(items)


def disc(number):
    return struct.pack("<BIII", 0, 0, 4, number) + bytes(DISC_SLOTS)


def tape(image):
    return struct.pack("<I", len(image)) + image


def acorn():
    if not any(harness.ACORN_ROMS.glob("*")):
        raise unittest.SkipTest("tapes need Acorn's ROMs")
    return "--no-boot", "--roms", harness.ACORN_ROMS


class RecordingTest(CappedTest):
    def setUp(self):
        super().setUp()
        self.old = (harness.SOURCE / "tests/history/fixtures/version-1.rec").read_bytes()
        self.header = self.old[:saved_files.HEADER_SIZE]

    def replay(self, contents):
        return "--headless", "--replay", self.file("b.rec", contents)

    def version_1_with(self, **changes):
        chunks = dict(saved_files.parts(self.old)[0])
        return self.replay(saved_files.part(self.header, list((chunks | changes).items())))

    def test_a_file(self):
        for option in "--restore", "--replay":
            self.refuses("the limit is 64", "--headless", option, self.file("big", self.header, size=64 * MIB + 1))

    def test_a_file_when_unpacked(self):
        bomb = b"\x78\x9c" + deflated_zeros(2048)
        self.refuses("the limit of 256 MiB", *self.replay(saved_files.sealed(self.header, 256 * MIB + 1, bomb)))
        self.refuses("do not unpack", *self.replay(saved_files.sealed(self.header, MIB, bomb)))

    def test_a_count_is_not_believed_before_its_items_are_seen(self):
        most = struct.pack("<I", 0xffffffff)
        self.refuses("damaged", *self.version_1_with(INPT=bytes(8) + most))
        self.refuses("damaged", *self.version_1_with(DSCS=counted([struct.pack("<BI", 0, 0) + most])))
        self.refuses("damaged", *self.version_1_with(TAPS=counted([most])))

    def test_discs(self):
        self.refuses("10000 discs", *self.version_1_with(DSCS=counted([disc(number) for number in range(10001)])))

    def test_tapes_that_are_each_within_the_limit_on_changes_of_tone(self):
        tapes = [tape(tape_of_changes(3000000 + extra)) for extra in range(21)]
        self.refuses("more changes of tone", *self.version_1_with(TAPS=counted(tapes)))

    def test_parts_must_fit_on_to_those_before(self):
        self.script("", "--no-boot", "--record", "a.rec")
        good = (self.folder / "a.rec").read_bytes()
        for scene, kept in (1, 0), (0, 1):
            chunks = [("PART", struct.pack("<IIB", scene, kept, 0)), ("INPT", bytes(12)), ("HASH", bytes(8))]
            self.refuses("damaged", *self.replay(good + saved_files.part(b"", chunks)))

    def test_a_recording_of_many_tapes_is_read(self):
        for number in range(17):
            self.file(f"{number}.csw", tape_of_changes(number + 1))
        commands = "".join(f"insert {number}.csw\nrun 1f\n" for number in range(17))
        made = self.script(commands + "hash", *acorn(), "--record", "a.rec")
        self.assertEqual(self.script("hash", "--replay", "a.rec", *acorn()[1:]).stdout, made.stdout)

    def test_a_state_just_after_swapping_two_long_tapes_is_read(self):
        for number in range(2):
            self.file(f"{number}.csw", tape_of_changes(3100000 + number))
        made = self.script("insert 0.csw\nrun 1s\ninsert 1.csw\nrun 1f\nsave a.state\nhash", *acorn())
        self.assertEqual(self.script("hash", "--restore", "a.state", *acorn()[1:]).stdout, made.stdout)


if __name__ == "__main__":
    unittest.main()

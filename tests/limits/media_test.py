"""The limits on discs, tapes and ROMs."""

import io
import struct
import tarfile
import unittest
import zipfile

from capped import KIB, MIB, CappedTest
from packing import UEF, gzip_bomb, tape_of_changes, uef_chunk


def zip_of(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, contents in members:
            archive.writestr(name, contents)
    return data.getvalue()


def hfe_with_track(cells):
    header = b"HXCPICFE" + struct.pack("<BBBBHHBBH", 0, 1, 1, 2, 250, 300, 7, 1, 1)
    table = struct.pack("<HH", 2, cells // 8 * 2)
    return header.ljust(512, b"\xff") + table.ljust(512, b"\xff") + bytes(32 * KIB)


def adfs_with_nested_folders(depth, files=0, length=0):
    """Each adds 8 characters to the path. Its files all start at sector 0."""
    file = b"FILE".ljust(18, b"\0") + struct.pack("<II", length, 0)
    disc = bytes(512)
    for level in range(depth + 1):
        entry = b"FOL\xc4ERS\r\r\r" + bytes(12) + struct.pack("<I", 7 + 5 * level)
        disc += (b"\0Hugo" + file * files + (entry if level < depth else b"")).ljust(0x500, b"\0")
    return disc


class DiscTest(CappedTest):
    def test_a_file(self):
        self.refuses("the limit is 64", "disc", "ls", self.file("a.hfe", size=64 * MIB + 1))
        self.refuses("the limit is 64", "disc", "ls", "/dev/zero")

    def test_a_file_when_unpacked(self):
        self.refuses("when unpacked; the limit is 64 MiB", "disc", "ls", self.file("a.ssd.gz", gzip_bomb()))
        halves = zip_of((name, bytes(32 * MIB + 1)) for name in ("a.ssd", "b.ssd"))
        self.refuses("when unpacked; the limit is 64 MiB", "disc", "ls", self.file("a.zip", halves))

    def test_files_in_a_zip(self):
        members = [("a.ssd", bytes(512))] + [(str(number), b"") for number in range(10000)]
        self.pitwall("disc", "ls", self.file("a.zip", zip_of(members[:-1])))
        self.refuses("more than 10000 files", "disc", "ls", self.file("a.zip", zip_of(members)))

    def test_a_sector_image(self):
        self.pitwall("disc", "ls", self.file("a.dsd", size=84 * 2 * 2560))
        self.refuses("too large for a BBC Micro disc", "disc", "ls", self.file("a.dsd", size=84 * 2 * 2560 + 1))

    def test_an_hfe_track(self):
        self.obeys("insert 0 " + self.file("a.hfe", hfe_with_track(114680)))
        self.refuses_script("the limit is 114687 cells", "insert 0 " + self.file("a.hfe", hfe_with_track(114696)))

    def test_an_adfs_path(self):
        self.pitwall("disc", "ls", self.file("a.adf", adfs_with_nested_folders(127)))
        self.refuses("longer than 1024 characters", "disc", "ls", self.file("a.adf", adfs_with_nested_folders(128)))

    def test_adfs_files_that_overlap(self):
        self.pitwall("disc", "ls", self.file("a.adf", adfs_with_nested_folders(15, 32, 128 * KIB), size=160 * KIB))
        self.file("a.adf", adfs_with_nested_folders(15, 32, 128 * KIB + 1), size=160 * KIB)
        self.refuses("over 64 MiB", "disc", "get", "a.adf", "*", "out")

    def test_files_with_equal_contents(self):
        inserts = [f"insert 0 {self.file(f'{number}.ssd')}\n" for number in range(129)]
        self.script("".join(inserts[1:]), "--no-boot", "--write-back")
        self.assertIn("no more than 128", self.script("".join(inserts), "--no-boot", "--write-back", status=2).stderr)

    def test_what_is_put_on_a_disc(self):
        self.pitwall("disc", "new", "a.ssd")
        self.refuses("the limit is 1", "disc", "put", "a.ssd", self.file("big", size=MIB + 1), "BIG")
        self.file("small.inf", size=64 * KIB + 1)
        self.refuses("the limit is 64", "disc", "put", "a.ssd", self.file("small"), "SMALL")


class TapeTest(CappedTest):
    def test_a_file(self):
        self.refuses_script("the limit is 64", "insert 0 " + self.file("a.uef", UEF, size=64 * MIB + 1))
        header = b"Compressed Square Wave\x1a\2\0" + struct.pack("<IIB", 44100, 0, 2)
        self.file("a.csw", header.ljust(0x34, b"\0") + gzip_bomb())
        self.refuses_script("limit is 64 MiB", "insert 0 a.csw")

    def test_length(self):
        def tape(seconds):
            return self.file("a.uef", UEF + uef_chunk(0x100, b"*") + uef_chunk(0x116, struct.pack("<f", seconds)))
        self.script("insert 0 " + tape(7199), "--no-boot")
        self.refuses_script("limit of 120 minutes", "insert 0 " + tape(7200))

    def test_changes_of_tone(self):
        self.refuses_script("6000000 changes of tone", "insert 0 " + self.file("a.uef", tape_of_changes(6000001)))


class RomTest(CappedTest):
    def search(self):
        """A file of a ROM's size is named in the message, if the search reaches it."""
        return self.script("", "--no-boot", "--roms", "roms", "--firmware", "acorn", status=2).stderr

    def test_depth_of_folders(self):
        self.file("roms/" + "a/" * 12 + "deep", size=16 * KIB)
        self.assertNotIn("deep has", self.search())
        self.file("roms/" + "a/" * 11 + "deep", size=16 * KIB)
        self.assertIn("deep has", self.search())

    def test_links_in_a_circle_end_at_the_limit_on_files(self):
        (self.folder / "roms").mkdir()
        for name in "abcdefgh":
            (self.folder / "roms" / name).symlink_to(".")
        self.assertIn("not found", self.search())

    def test_an_archive(self):
        self.refuses("the limit is 64", "roms", "import", self.file("a.tgz", size=64 * MIB + 1))
        for padding, is_reached in (64 * MIB, True), (64 * MIB + 1, False):
            with tarfile.open(self.folder / "a.tgz", "w:gz", compresslevel=1) as archive:
                archive.add(self.folder / self.file("padding", size=padding), "padding")
                archive.add(self.folder / self.file("last", size=16 * KIB), "last")
            self.assertEqual("last has" in self.pitwall("roms", "import", "a.tgz", status=2).stderr, is_reached)


if __name__ == "__main__":
    unittest.main()

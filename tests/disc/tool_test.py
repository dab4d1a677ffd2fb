"""`pitwall disc`, and through it the forms in which people have their discs."""

import gzip
import io
import lzma
import struct
import subprocess
import unittest
import zipfile
import zlib

from discs import CODE, DISC, DiscTest, adfs_disc, dfs_disc, zipped
from harness import PITWALL


def relabelled(stream, method):
    """A zip that holds DISC as a.ssd, given what that method packs it to."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("a.ssd", stream)
    data = bytearray(data.getvalue())
    for method_at in 8, data.rindex(b"PK\1\2") + 10:
        struct.pack_into("<H4xI4xI", data, method_at, method, zlib.crc32(DISC), len(DISC))
        struct.pack_into("<I", data, method_at + 10, len(stream))
    return bytes(data)


class Forms(DiscTest):
    def test_each_form_gives_the_same_file(self):
        forms = {
            "SHORT.SSD": DISC[:-1],
            "long.ssd": DISC.ljust(81 * 2560, b"\xe5") + b"\x1a",
            "odd-catalogue.ssd": dfs_disc((b"REVS   $", CODE), sectors=182),
            "disc.img": DISC,
            "disc.ssd.GZ": gzip.compress(DISC[:600]) + gzip.compress(DISC[600:]),
            "mac.zip": zipped({"__MACOSX/a/._é.ssd": b"x", "a/": b"", "a/read.me": b"x", "a/é.ssd": DISC}),
            "copies.zip": zipped({"a.ssd": DISC, "b/a.ssd": DISC}),
            "nameless.zip": zipped({"read.me": b"x" * 999, "DISC": DISC}),
            "zip.ssd": zipped({"a.ssd.gz": gzip.compress(DISC)}),
        }
        for name, data in forms.items():
            with self.subTest(name):
                self.disc("get", self.write(name, data), "revs", "out")
                self.assertEqual(self.read("out"), CODE)

    def test_a_zip_member_is_typed_by_its_own_name(self):
        self.write("a.zip", zipped({"A.DSD": DISC.ljust(2560, b"\0") + dfs_disc((b"BACK   $", b"2"))}))
        self.assertEqual(self.disc("get", "a.zip", ":2.BACK", "-"), "2")

    def test_a_zip_of_several_lists_them_and_says_how_to_pick(self):
        self.write("a.zip", zipped({"x/one.ssd": DISC, "two.ssd": dfs_disc()}))
        self.refused("more than one image: x/one.ssd, two.ssd; pick one with --member", "ls", "a.zip")
        self.assertIn("$.REVS", self.disc("ls", "a.zip", "--member", "ONE.SSD"))
        self.refused("no member three", "ls", "a.zip", "--member", "three")

    def test_each_refusal_names_its_cause(self):
        packed, archive = gzip.compress(DISC), zipped({"a.ssd": DISC})
        causes = {
            "no disc or tape image": zipped({"read.me": b"x"}),
            "truncated or damaged zip": archive[:-30],
            "damaged or truncated zip": archive[:60] + b"????" + archive[64:],
            "compressed data stops short": packed[:-20],
            "damaged compressed data": packed[:-8] + b"????" + packed[-4:],
            "too large when unpacked": gzip.compress(bytes(1 << 20)) * 65,
            "more than 10000 files": zipped({str(number): b"" for number in range(10001)}),
        }
        for cause, data in causes.items():
            with self.subTest(cause):
                self.refused(cause, "ls", self.write("a.ssd", data))

    def test_a_zip_may_be_packed_by_a_rarer_method(self):
        # Python packs by neither, so their streams are stored, and then relabelled.
        zstd = b"\x28\xB5\x2F\xFD\xA0" + struct.pack("<I", len(DISC)) + (len(DISC) << 3 | 1).to_bytes(3, "little")
        archives = [relabelled(zstd + DISC, 93), relabelled(lzma.compress(DISC), 95)]
        for method in zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA:
            with zipfile.ZipFile(self.folder / "a.zip", "w", method) as archive:
                archive.writestr("read.me", "first")
                archive.writestr("a.ssd", DISC)
            archives.append(self.read("a.zip"))
        for data in archives:
            self.assertIn("$.REVS", self.disc("ls", self.write("a.zip", data)))
            at = data.rindex(b"PK\1\2") + 16
            self.refused("bad data", "ls", self.write("a.zip", data[:at] + b"????" + data[at + 4:]))

    def test_a_zip_that_cannot_be_unpacked_says_why(self):
        self.refused("a.ssd: it is compressed by an unusual method", "ls", self.write("a.zip", relabelled(DISC, 98)))
        locked = bytearray(zipped({"a.ssd": DISC}))
        locked[locked.index(b"PK\1\2") + 8] |= 1
        self.refused("a.ssd: it needs a password", "ls", self.write("a.zip", locked))

    def test_over_64_megabytes_is_refused_unread(self):
        with open(self.folder / "a.ssd", "wb") as sparse:
            sparse.truncate(1 << 36)
        self.refused("too large", "ls", "a.ssd")
        archive = bytearray(zipped({"a.ssd": DISC}))
        for size_at in (22, archive.index(b"PK\1\2") + 24):
            struct.pack_into("<I", archive, size_at, (64 << 20) + 1)
        self.refused("too large when unpacked", "ls", self.write("a.zip", archive))


class Tool(DiscTest):
    def test_ls_shows_the_catalogue(self):
        self.assertEqual(self.disc("ls", self.write("a.ssd", DISC)),
                         'DFS drive 0 "BRANDS HATCH": 800 sectors, 793 free, boot option 3 (EXEC)\n'
                         "name     load      exec      length  sector\n"
                         "T.NOTES  FFFF1900  FFFF8023  00000C  006  L\n"
                         "$.REVS   FFFF1900  FFFF8023  000303  002\n")

    def test_get_then_put_rebuilds_the_disc(self):
        self.disc("get", self.write("a.ssd", DISC), "*", "files")
        self.assertEqual(self.read("files/T.NOTES.inf"), b"T.NOTES FFFF1900 FFFF8023 0000000C 08\n")
        self.disc("new", "b.ssd", "--title", "BRANDS HATCH", "--boot", "3")
        self.disc("put", "b.ssd", "files/REVS")
        self.disc("put", "b.ssd", "files/T.NOTES")
        built = self.read("b.ssd")
        self.assertEqual(len(built), 204800)
        self.assertEqual(built[:0x503], DISC[:0x104] + b"\x02" + DISC[0x105:0x503])

    def test_inf_files_as_other_tools_write_them(self):
        self.write("f", b"x")
        forms = {
            b"\xef\xbb\xbf\r\n$.Go\tFF0E00  ff0e10 Locked CRC=1234\r\n": "$.Go  FFFF0E00  FFFF0E10  000001  002  L",
            b'"A.50%25" 00001900 00001900 00000001 08': "A.50%25  00001900  00001900  000001  002  L",
            b"TAPE FACE FFFF1900 FFFF8023 NEXT TWO": "$.FACE  FFFF1900  FFFF8023",
            b"TAPE 1900 8023 0001": "$.TAPE  00001900  00008023",
            b"Go &1900 8023 000001 NEXT LOADER": "$.Go  00001900  00008023  000001  002\n",
        }
        for inf, row in forms.items():
            self.write("f.INF", inf)
            self.disc("put", self.write("a.ssd", b""), "f")
            self.assertIn(row, self.disc("ls", "a.ssd"))
        self.write("f.INF", b"$.Go somewhere")
        self.refused("f.INF: expected a name", "put", "a.ssd", "f")

    def test_text_is_converted_both_ways(self):
        self.disc("get", self.write("a.ssd", DISC), "t.notes", "notes", "--text", "--no-inf")
        self.assertEqual(self.read("notes"), "Lap £5\nBox\n".encode())
        self.assertFalse((self.folder / "notes.inf").exists())
        self.disc("put", "a.ssd", self.write("in", "\ufeffA £\r\nB\n".encode()), "!BOOT", "--text")
        self.disc("get", "a.ssd", "!BOOT", "out")
        self.assertEqual(self.read("out"), b"A `\rB\r")
        self.refused("line 2", "put", "a.ssd", self.write("in", "A\né".encode()), "X", "--text")

    def test_get_looks_on_both_sides_unless_one_is_given(self):
        self.disc("new", "a.dsd")
        for name in ("BOTH", ":2.BOTH", ":2.BACK"):
            (self.folder / "f").write_text(name)
            self.disc("put", "a.dsd", "f", name)
        self.disc("get", "a.dsd", "both", "one")
        self.disc("get", "a.dsd", "back", "two")
        self.disc("get", "a.dsd", "*", "all")
        names = ("one", "two", "all/BOTH", "all/second-side/BOTH", "all/second-side/BACK")
        self.assertEqual([(self.folder / name).read_text() for name in names],
                         ["BOTH", ":2.BACK", "BOTH", ":2.BOTH", ":2.BACK"])
        self.refused("not found", "get", "a.dsd", ":0.BACK", "three")

    def test_each_side_has_its_own_files(self):
        self.disc("new", "a.dsd", "--tracks", "40")
        self.disc("put", "a.dsd", self.write("f", CODE * 9), ":2.BIG", "--load", "&3000")
        self.assertEqual(self.read("a.dsd")[3 * 2560:4 * 2560], (CODE * 9)[2048:4608])
        self.assertIn(":2.$.BIG  00003000", self.disc("ls", "a.dsd"))
        self.disc("get", "a.dsd", "BIG", "out", "--side", "1")
        self.assertEqual(self.read("out"), CODE * 9)
        self.refused("not found", "get", "a.dsd", "BIG", "out", "--side", "0")

    def test_put_replaces_a_file_and_fills_gaps(self):
        self.disc("put", self.write("a.ssd", DISC), self.write("f", b"new"), "revs")
        self.disc("put", "a.ssd", self.write("f", CODE), "FOUR")
        self.disc("put", "a.ssd", self.write("f", CODE[:768]), "THREE")
        rows = [row.split() for row in self.disc("ls", "a.ssd").splitlines()[2:]]
        self.assertEqual([(row[0], row[4]) for row in rows],
                         [("$.FOUR", "007"), ("T.NOTES", "006"), ("$.THREE", "003"), ("$.revs", "002")])

    def test_puts_in_parallel_lose_nothing(self):
        self.disc("new", "a.ssd")
        self.write("f", CODE)
        puts = [subprocess.Popen([PITWALL, "disc", "put", "a.ssd", "f", f"F{number}"], cwd=self.folder)
                for number in range(24)]
        self.assertEqual([put.wait() for put in puts], [0] * 24)
        self.assertEqual(self.disc("ls", "a.ssd").count("$.F"), 24)

    def test_get_writes_over_no_image(self):
        self.write("a.ssd", DISC)
        for name in ("b.ssd", "b.img", "c.inf"):
            self.write(name, DISC)
            self.refused("nothing was written", "get", "a.ssd", "REVS", name.removesuffix(".inf"))
            self.assertEqual(self.read(name), DISC)

    def test_a_refusal_leaves_the_image_alone(self):
        self.write("a.ssd", DISC)
        self.write("f", b"x")
        self.refused("locked", "put", "a.ssd", "f", "T.NOTES")
        self.refused("not a DFS name", "put", "a.ssd", "f", "TOOLONGX")
        self.refused("disc is full", "put", "a.ssd", self.write("big", bytes(793 * 256 + 1)))
        self.refused("no side 1", "put", "a.ssd", "f", ":2.F")
        self.refused("already exists", "new", "a.ssd")
        self.refused("the image itself", "get", "a.ssd", "REVS", "./a.ssd")
        self.assertEqual(self.read("a.ssd"), DISC)
        self.refused("unpack it first", "put", self.write("a.zip", zipped({"a.ssd": DISC})), "f")
        full = dfs_disc(*((b"%-7d$" % number, b"x") for number in range(31)))
        self.refused("catalogue is full", "put", self.write("b.ssd", full), "f")

    def test_names_stay_in_the_folder_and_off_the_terminal(self):
        names = (b"/../../.", b"..     $", b"\x1b[2J\x07  $", b"SAME   $", b"SAME   $", b"inf    A", b"A      $")
        self.write("a.ssd", dfs_disc(*((name, name) for name in names)))
        self.assertIn("$.%1B[2J%07", self.disc("ls", "a.ssd"))
        self.assertEqual(self.disc("get", "a.ssd", "%1b[2J%07", "-"), "\x1b[2J\x07  $")
        paths = self.disc("get", "a.ssd", "*", "out").splitlines()
        self.assertEqual(sorted(self.read(path) for path in paths), sorted(names))
        self.assertEqual({(self.folder / path).resolve().parent.name for path in paths}, {"out"})
        self.assertNotIn("\x1b", self.disc("get", "a.ssd", "*", "\x1b[2J"))

    def test_adfs_has_directories_and_runs_on_to_the_second_side(self):
        for name in ("a.adl", "a.adf", "a.img"):
            listing = self.disc("ls", self.write(name, adfs_disc()))
            self.assertIn('ADFS "Pits": 2560 sectors', listing)
            self.assertIn("$.Cars.RaltRT3  00000E00  00000E10  000303  500  R", listing)
            self.disc("get", name, "cars", "out")
            self.assertEqual(self.read("out/Cars/RaltRT3"), CODE)
        self.refused("directory $.Cars is broken", "ls", self.write("loop.adl", adfs_disc(inner_sector=2)))

    def test_get_says_when_a_short_image_lacks_part_of_a_file(self):
        done = self.pitwall("disc", "get", self.write("a.ssd", DISC[:1024]), "REVS", "out")
        self.assertIn("some sectors of $.REVS are missing", done.stderr)
        self.assertEqual(self.read("out"), CODE[:512].ljust(len(CODE), b"\0"))

    def test_a_watford_disc_shows_both_catalogues_and_is_not_changed(self):
        second = bytearray(b"\xaa" * 8 + dfs_disc((b"MORE   $", b"32nd"))[8:])
        second[0x10F] = 4
        self.write("a.ssd", dfs_disc() + second)
        self.assertEqual(self.disc("get", "a.ssd", "MORE", "-"), "32nd")
        self.refused("Watford", "put", "a.ssd", self.write("f", b"x"))

    def test_a_new_hfe_has_a_catalogue(self):
        self.disc("new", "a.hfe", "--title", "FLUX", "--tracks", "40")
        self.assertIn('DFS drive 2 "FLUX": 400 sectors', self.disc("ls", "a.hfe"))


if __name__ == "__main__":
    unittest.main()

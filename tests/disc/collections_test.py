"""Images as collectors have them: double density, sides in either order, MMB and FSD; and converting between them."""

import binascii
import gzip
import struct
import unittest

from discs import CODE, DISC, DiscTest, adfs_directory, adfs_disc, dfs_disc, fsd, usual_tracks, zipped

# 48 sectors, each filled with its number from 1, so that it spans tracks at any density.
DATA = b"".join(bytes([number]) * 256 for number in range(1, 49))


def side(track_sectors, tracks, data=DATA):
    return dfs_disc((b"DATA   $", data), sectors=track_sectors * tracks).ljust(track_sectors * tracks * 256, b"\xe5")


def interleaved(front, back, track_sectors):
    size = track_sectors * 256
    return b"".join(front[at:at + size] + back[at:at + size] for at in range(0, len(front), size))


def mmb(discs):
    """`discs` has a title, a status and the bytes by each number."""
    index = bytearray(bytes(16) + (bytes(15) + b"\xf0") * 511)
    body = bytearray(204800 * (max(discs) + 1))
    for number, (title, status, disc) in discs.items():
        index[16 * number + 16:16 * number + 32] = title.ljust(15, b"\0") + bytes([status])
        body[204800 * number:204800 * number + len(disc)] = disc
    return index + body


class Layouts(DiscTest):
    def test_each_density_and_order_of_sides_is_told_from_the_catalogues(self):
        for sectors, one, two in ((10, "ssd", "dsd"), (16, "sdd", "ddd"), (18, "sdd", "ddd")):
            for tracks in (40, 80):
                front, back = side(sectors, tracks), side(sectors, tracks, DATA[::-1])
                forms = [(one, front + back), ("img", front + back), (two, interleaved(front, back, sectors)),
                         ("img", interleaved(front, back, sectors)),
                         (two, front + back), (one, interleaved(front, back, sectors))]
                for number, (extension, data) in enumerate(forms):
                    with self.subTest(sectors=sectors, tracks=tracks, form=number):
                        self.disc("get", self.write("a." + extension, data), "*", "out")
                        self.assertEqual((self.read("out/DATA"), self.read("out/second-side/DATA")), (DATA, DATA[::-1]))
                        (self.folder / "out/second-side/DATA").unlink()
                with self.subTest(sectors=sectors, tracks=tracks, form="one side"):
                    self.assertEqual(self.file(self.write("a.img.gz", gzip.compress(front)), "DATA"), DATA)

    def test_padding_and_a_file_that_looks_like_a_catalogue_make_no_second_side(self):
        self.assertNotIn("drive 2", self.disc("ls", self.write("a.ssd", side(10, 40).ljust(204800, b"\0"))))
        data = bytes(2048) + dfs_disc()
        self.assertEqual(self.file(self.write("a.ssd", side(10, 80, data)), "DATA"), data)
        self.assertEqual(self.file(self.write("a.img", dfs_disc((b"DATA   $", data))), "DATA"), data)

    def test_a_layout_that_cannot_be_told_is_refused_by_its_cause(self):
        both = side(10, 80, bytes(2048) + dfs_disc()) + side(10, 80)
        self.refused("both after the first track and after the first side; give --format ssd", "ls",
                     self.write("a.img", both))
        self.assertIn("drive 2", self.disc("ls", "a.img", "--format", "ssd"))
        self.refused("no catalogue for a second", "ls", self.write("a.img", side(10, 80) + CODE * 200))
        self.refused("named as two sides", "ls", self.write("a.dsd", side(10, 80)))
        self.disc("ls", "a.dsd", "--format", "dsd")
        self.refused("16 sectors a track from 18; give --format sdd16 or sdd18", "ls", self.write("a.sdd", DATA))

    def test_each_maker_has_its_own_place_for_an_eleventh_bit(self):
        for sectors, at, bits in ((1440, 14, 0x80), (1280, 0x10E, 0x04)):
            disc = bytearray(dfs_disc((b"FAR    $", CODE), sectors=sectors)[:512])
            disc[0x10E] = 0xC0
            disc[at] |= bits
            self.assertEqual(self.file(self.write("a.sdd", disc.ljust(1026 * 256, b"\0") + CODE), "FAR"), CODE)

    def test_solidisk_chains_its_catalogues(self):
        first, second = bytearray(dfs_disc((b"ONE    $", b"1"))), bytearray(dfs_disc((b"GONE   \xff", b""),
                                                                                     (b"TWO    $", b"2")))
        first[0x102:0x104], second[0x10F] = b"\xc0\x03", 5
        listing = self.disc("ls", self.write("a.ssd", first + second))
        self.assertEqual([row.split()[0] for row in listing.splitlines()[2:]], ["$.ONE", "$.TWO"])
        self.assertEqual(self.file("a.ssd", "TWO"), b"2")
        self.refused("Solidisk", "put", "a.ssd", self.write("f", b"x"))

    def test_opus_has_volumes(self):
        volume = bytearray(dfs_disc((b"SAME   $", b"?"), sectors=18)[:512])
        volume[0x10F] = 0
        table = b"\x20\x05\xa0\x12\x50\0\0\0" + struct.pack("<3H", 1, 0, 2)
        track_0 = (volume + bytes(512) + volume).ljust(4096, b"\0") + table.ljust(512, b"\0")
        self.assertIn(":0C.$.SAME", self.disc("ls", self.write("a.img", track_0 + b"A".ljust(4608) + b"C")))
        self.assertEqual([self.file("a.img", name) for name in ("SAME", ":0c.SAME")], [b"A", b"C"])
        self.assertEqual(self.disc("get", "a.img", "*", "out"), "out/SAME\nout/opus-volume-C/SAME\n")

    def test_adfs_with_one_side_after_the_other(self):
        start = (bytes(0xFC) + b"\x00\x0a\x00").ljust(512, b"\0") + adfs_directory((b"Cars", 16, 0))
        disc = start.ljust(4096, b"\0") + adfs_directory((b"Ralt", 1280, len(CODE)))
        self.write("a.adf", disc.ljust(327680, b"\0") + CODE.ljust(327680, b"\0"))
        self.assertEqual(self.file("a.adf", "Cars.Ralt"), CODE)

    def test_the_machine_reads_and_writes_the_second_of_two_40_track_sides(self):
        self.write("a.ssd", side(10, 40) + side(10, 40, DATA[::-1]))
        self.script('run 1s\ntype "*LOAD :2.DATA 3000\\r*SAVE :2.COPY 3000+3000\\r"\nrun 9s', "a.ssd", "--no-boot",
                    "--write-back")
        self.assertEqual(self.file("a.ssd", ":2.COPY"), DATA[::-1])
        self.assertEqual(self.read("a.ssd")[:102400], side(10, 40))


class Mmb(DiscTest):
    def setUp(self):
        super().setUp()
        other = dfs_disc((b"OTHER  $", b"other"))
        self.write("BEEB.MMB", mmb({0: (b"3", 0x0F, other), 2: (b"gone", 0xF0, other), 3: (b"Revs", 0, DISC),
                                    4: (b"\x1b[2J", 0, other), 5: (b"TWIN", 0, other), 6: (b"TWIN", 0, other)}))

    def test_ls_lists_the_discs_that_are_formatted(self):
        self.assertEqual(self.disc("ls", "BEEB.MMB"),
                         "disc  title\n   0  3\n   3  Revs\n   4  ?[2J\n   5  TWIN\n   6  TWIN\n")

    def test_a_disc_is_picked_by_number_or_title_even_in_a_zip(self):
        self.write("a.zip", zipped({"read.me": b"x", "BEEB.MMB": self.read("BEEB.MMB")}))
        for name in ("BEEB.MMB", "a.zip"):
            for member in ("3", "003", "rEVS"):
                self.assertEqual(self.file(name, "REVS", "--member", member), CODE)
            self.assertIn("$.REVS", self.disc("ls", name, "revs"))
        self.assertIn("REVS", self.script('run 1s\ntype "*CAT\\r"\nrun 3s\ntext', "BEEB.MMB", "--member", "3",
                                          "--no-boot").stdout)

    def test_each_refusal_names_its_cause(self):
        self.refused('more than one disc: 0 "3", 3 "Revs"', "get", "BEEB.MMB", "REVS", "out")
        self.refused('of that title: 5 "TWIN", 6 "TWIN"', "ls", "BEEB.MMB", "twin")
        self.refused("no disc numbered or titled 2", "ls", "BEEB.MMB", "2")
        self.refused("index is cut short", "ls", self.write("a.mmb", bytes(8191)))
        self.refused("not an MMB file", "ls", self.write("a.mmb", DATA))
        self.refused("no formatted disc", "ls", self.write("a.mmb", mmb({0: (b"", 0xF0, b"")})))
        with open(self.folder / "a.mmb", "wb") as sparse:
            sparse.truncate((512 << 20) + 1)
        self.refused("the limit is 512", "ls", "a.mmb")


class Fsd(DiscTest):
    def read_sector(self, track, sector, size_code):
        """What OSWORD &7F gives for 'read data and deleted data': the 8271's result, and the bytes."""
        block = " ".join(map(str, (0, 0, 0x30, 255, 255, 3, 0x57, track, sector, size_code << 5 | 1, 255)))
        done = self.script(f'run 1s\npoke &2000 {block}\ntype "A%=&7F:X%=0:Y%=&20:CALL&FFF1\\r"\nrun 5s\n'
                           f"dump &3000 {128 << size_code} out\nprint ?&200A", "a.fsd", "--no-boot")
        return int(done.stdout.split()[-1]), self.read("out")

    def test_an_ordinary_disc_reads_by_any_name(self):
        for name in ("a.FSD", "a.log", "a.ssd"):
            self.assertEqual(self.file(self.write(name, fsd(*usual_tracks(side(10, 5)))), "DATA"), DATA)
        self.assertIn('"FSD"', self.disc("ls", self.write("a.ssd", b"FSD".ljust(8, b"\0") + dfs_disc()[8:])))

    def test_the_8271_finds_what_was_recorded(self):
        self.write("a.fsd", fsd(*usual_tracks(DISC),
                                [((1, 0, 200, 1), 0x20, CODE[:256]), ((1, 0, 7, 0), 0x0E, CODE[:128])],
                                [((2, 0, 0, 1),)], []))
        self.assertEqual(self.read_sector(1, 200, 1), (0x20, CODE[:256]))
        self.assertEqual(self.read_sector(1, 7, 0), (0x0E, CODE[:128]))
        self.assertEqual(self.read_sector(2, 0, 1), (0, b"\xe5" * 256))
        self.assertEqual(self.read_sector(3, 0, 1)[0], 0x18)

    def test_readings_that_ran_past_their_sectors_still_fit_on_a_track(self):
        reading = CODE[:256] + struct.pack(">H", binascii.crc_hqx(b"\xfb" + CODE[:256], 0xFFFF)) + b"hid".ljust(254)
        self.write("a.fsd", fsd(*usual_tracks(DISC), [((1, 0, sector, 2), 0xE1, reading) for sector in range(10)]))
        self.assertEqual(self.read_sector(1, 9, 1), (0, CODE[:256]))
        result, data = self.read_sector(1, 3, 2)
        self.assertEqual((result, data[:261]), (0x0E, reading[:261]))

    def test_each_refusal_names_its_cause(self):
        good = fsd(*usual_tracks(DISC))
        causes = {
            "lacks the signature": DISC,
            "stops before its first track": good[:12],
            "track 0: it runs past the end": good[:-1],
            "unknown result &77": fsd([((0, 0, 0, 1), 0x77, bytes(256))]),
            "it has 33 sectors": fsd([((0, 0, 0, 0),)] * 33),
            "do not fit on a track": fsd([((0, 0, 0, 4), 0, bytes(2048))] * 2),
            "85 tracks": fsd(*[[]] * 85),
        }
        for cause, data in causes.items():
            with self.subTest(cause):
                self.refused(cause, "ls", self.write("a.fsd", data))
        self.write("a.fsd", good)
        self.assertIn("cannot write back to FSD", self.script("", "a.fsd", "--write-back", status=2).stderr)


class Convert(DiscTest):
    def test_each_sector_format_comes_back_from_hfe_unchanged(self):
        discs = {"ssd": side(10, 40), "dsd": interleaved(side(10, 80), side(10, 80, CODE), 10), "sdd": side(18, 80),
                 "ddd": interleaved(side(16, 40), side(16, 40, CODE), 16), "adl": adfs_disc().ljust(655360, b"\0")}
        for extension, data in discs.items():
            with self.subTest(extension):
                self.disc("convert", self.write("a." + extension, data), "a.hfe", "--force")
                self.disc("convert", "a.hfe", "b." + extension)
                self.assertEqual(self.read("b." + extension), data)

    def test_sides_are_joined_and_parted(self):
        front, back = side(10, 40), side(10, 40, CODE)
        self.disc("convert", self.write("a.ssd", front + back), "a.dsd")
        self.assertEqual(self.read("a.dsd"), interleaved(front, back, 10))
        self.refused("second side is in use", "convert", "a.dsd", "b.ssd")
        self.disc("convert", "a.dsd", "b.hfe", "--side", "2")
        self.disc("convert", "b.hfe", "b.ssd")
        self.assertEqual(self.read("b.ssd"), back)
        self.disc("new", "blank.dsd")
        self.disc("convert", "blank.dsd", "blank.ssd")

    def test_what_the_target_cannot_hold_is_refused_by_its_cause(self):
        tracks = usual_tracks(DISC)
        self.write("a.fsd", fsd(*tracks, [((1, 0, 0, 1), 0x20, bytes(256))]))
        self.refused("track 1, side 0: .ssd cannot hold sector 0 marked as deleted", "convert", "a.fsd", "b.ssd")
        self.refused("an unformatted track", "convert", self.write("a.fsd", fsd(*tracks, [], *tracks)), "b.ssd")
        self.refused("double density", "convert", self.write("a.adl", adfs_disc()), "b.dsd")
        self.refused("second side is in use", "convert", "a.adl", "b.adf")
        self.refused("single density", "convert", self.write("a.ssd", DISC), "b.adf")
        self.refused("cannot be written as .fsd", "convert", "a.ssd", "b.fsd")
        self.refused("already exists", "convert", "a.ssd", "a.adl", "--format", "adl")
        self.refused("the image itself", "convert", "a.ssd", "./a.ssd", "--force")
        self.assertEqual(list(self.folder.glob("b.*")), [])

    def test_each_hfe_track_starts_with_an_index_and_a_bit_rate(self):
        """Greaseweazle refuses one that has no bit rate. In ticks of 36 MHz, a cell of 2 us is 72."""
        self.disc("convert", self.write("a.fsd", fsd(*usual_tracks(DISC), [], *usual_tracks(DISC))), "a.hfe")
        image = self.read("a.hfe")
        for cylinder in range(3):
            start = 512 * struct.unpack_from("<H", image, 512 + 4 * cylinder)[0]
            self.assertEqual([int(f"{byte:08b}"[::-1], 2) for byte in image[start:start + 3]], [0xF1, 0xF2, 72])


if __name__ == "__main__":
    unittest.main()

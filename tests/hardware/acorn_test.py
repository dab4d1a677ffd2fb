"""Shift is up once a boot starts, so paged mode pauses; and Revs is the same on either core, drawn or not."""

import unittest

from harness import CASES, ProgramTest, need_acorn_roms, need_corpus


class AcornMachineTest(ProgramTest):
    def test_a_boot_that_turns_on_paged_mode_stops_after_a_page(self):
        disc = bytearray(3 * 256)
        text = b"VDU 14:REPEAT A%=A%+1:PRINT A%:UNTIL 0\r"
        disc[8:16] = b"!BOOT  $"
        disc[0x105:0x110] = bytes([8, 0x33, 0x20, 0, 0, 0, 0, len(text), 0, 0, 2])
        disc[512:512 + len(text)] = text
        (self.folder / "paged.ssd").write_bytes(disc)
        lines = self.script("run 5s\nprint word(&404)\n", "--roms", ROMS, "paged.ssd").stdout
        self.assertIn(int(lines), range(10, 40))

    def revs_hash(self, commands, *options):
        cases = CASES / "revs"
        return self.script(commands + "until cycles>=start+6000000\nhash\n", "--roms", ROMS, REVS, *options,
                           "--symbols", cases / "revs.sym", "--script", cases / "to-track.mon",
                           "--script", cases / "pull-away.mon", "-e", "let start = cycles").stdout

    def test_revs_is_the_same_however_it_is_run(self):
        plain = self.revs_hash("run 2900ms\n")
        self.assertRegex(plain, r"^\w{16}\n$")
        self.assertEqual(self.revs_hash("trace /dev/null\nrun 2900ms\n"), plain, "on the exact core alone")
        self.assertEqual(self.revs_hash("run 2900ms\n", "--render-all", "--no-history"), plain, "drawn and heard")
        self.assertEqual(self.revs_hash("break ApplyTyreForces if 0\nwatch 0..&FF if 0\nrepeat 400\nrun 12345c\nend\n"),
                         plain, "in slices, with idle breakpoints")


if __name__ == "__main__":
    ROMS, REVS = need_acorn_roms(), need_corpus("revs-acornsoft.ssd")
    unittest.main()

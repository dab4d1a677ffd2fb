"""Exports must assemble to the same bytes: with ca65, and with BeebAsm if that is on the PATH."""

import csv
import os
import random
import re
import shutil
import subprocess
import unittest
from xml.etree import ElementTree

import harness

SEEDS = int(os.environ.get("PITWALL_SEEDS", 2))
BARE = "--firmware", "open", "--no-boot", "blank.ssd"  # and so without our game's symbols
AWKWARD_NAMES = ("A x Y s z f sp lda INC Start.loop Start_loop PI TRUE CPU fill_count L2000 D0070 __STACKSTART__ "
                 "included Angle ORDER ANDY NOT LO EOR1 org equb for next if MOD DIVIDE stz bra @cheap TIME").split()
AWKWARD_CODE = bytes.fromhex(
    "AD7000 BD7000 B97000 BE7000 BC7000 8E0000 207E20"  # absolute addressing of zero page
    "A770 0F7000 1A 8000 EB01 0CFF00"  # undocumented
    "D001 2CA900 F080 A570 ADFF00 AD0001"  # a branch into an operand, and one out of the range
    "B003 6CFF20 4C7000")


class ExportTest(harness.ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "blank.ssd").write_bytes(bytes(512))

    def reassembles(self, first, last, commands, *arguments, bank=""):
        """Returns the BeebAsm source."""
        self.script(f"{commands}\nexport {first}..{last} {bank} out.asm\nexport {first}..{last} out.s ca65 {bank}\n"
                    f"dump {first} {last - first + 1} out.bin {bank}\n", *arguments or BARE)
        for command in ["cl65", "-t", "none", "out.s"], ["beebasm", "-i", "out.asm"]:
            with self.subTest(command[0]):
                if command[0] == "beebasm" and not shutil.which("beebasm"):
                    self.skipTest("beebasm is not on the PATH")
                done = subprocess.run([*command, "-o", "again.bin"], cwd=self.folder, capture_output=True, text=True)
                self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
                self.assertTrue((self.folder / "again.bin").read_bytes() == (self.folder / "out.bin").read_bytes(),
                                command[0])
                (self.folder / "again.bin").unlink()
        return (self.folder / "out.asm").read_text()

    def random_programs(self, *arguments):
        for seed in range(SEEDS):
            chance = random.Random(seed)
            ram = bytes(chance.choice((0, 0xFF, *chance.randbytes(4))) for _ in range(0x8000))
            (self.folder / "ram.bin").write_bytes(bytes(byte + 3 * (byte & 15 == 2) for byte in ram))
            places = [chance.randrange(chance.choice((0x100, 0x400, 0x8000))) for _ in AWKWARD_NAMES]
            (self.folder / "names.sym").write_text("".join(map("al {:X} .{}\n".format, places, AWKWARD_NAMES)))
            bursts = "".join(f"set pc = {chance.randrange(0x8000)}\nrun 60c\n" for _ in range(300))
            first = chance.choice((0, chance.randrange(0x200)))
            with self.subTest(seed=seed):
                self.reassembles(first, chance.randrange(0x6000, 0x8000),
                                 f"symbols names.sym\nload ram.bin 0\ncoverage start\n{bursts}", *arguments)

    def test_random_programs(self):
        self.random_programs()

    @unittest.skipUnless(harness.ACORN_ROMS.is_dir(), "a Master needs Acorn's ROMs")
    def test_random_programs_on_a_65c12(self):
        master = "--model", "master", "--roms", harness.ACORN_ROMS
        self.random_programs(*master)
        self.assertIn("STZ", self.reassembles(0x8000, 0xBFFF, "coverage start\nrun 1s", *master, bank="bank 15"))

    def test_awkward_code_under_every_awkward_name(self):
        (self.folder / "code.bin").write_bytes(AWKWARD_CODE)
        uses = "".join(f'"ASL &{0x3000 + 2 * i:X}" "LDA (&{2 * i:X}),Y" ' for i in range(len(AWKWARD_NAMES)))
        for base in 0, 0x3000:
            (self.folder / "names.sym").write_text(
                "".join(f"al {base + 2 * i:X} .{name}\n" for i, name in enumerate(AWKWARD_NAMES)))
            source = self.reassembles(0x2000, 0x3100, f'symbols names.sym\nasm &207E {uses} "RTS"\n'
                                      "load code.bin &2000\ncoverage start\nset pc = &2000\nuntil pc==&2027")
        self.assertRegex(source, r"EQUB &AD : EQUW &0070 +; 2000  LDA &0070 \(absolute\)")
        self.assertRegex(source, r"EQUB &A7,&70 +; 2015  LAX &70 \(undocumented\)")
        self.assertIn("ASL included ", source)

    def test_all_of_memory_and_single_bytes(self):
        self.reassembles(0, 0xFFFF, "coverage start\nrun 1s")
        for address in 0, 0xFFFF:
            self.reassembles(address, address, "")
        self.assertIn("round the end", self.reassembles(0, 3, "poke 0 &D0 &80 &EA &60"))

    def test_forward_references_from_zero_page_and_from_the_end_of_a_page(self):
        self.reassembles(0xF0, 0x210, 'asm &F0 "LDA &208,X" "JMP &1FF"\nasm &1FF "JMP (&204)"')

    def test_code_is_told_from_data_without_running_it(self):
        source = self.reassembles(0x2000, 0x2013, 'asm &2000 "LDA &2009,X" "BEQ &2008" "JSR &FFEE" "RTS"\n'
                                  f"poke &2009 {' '.join(map(str, b'Hello there'))}")
        self.assertRegex(source, r"LDA D2009,X .*\n +BEQ L2008 [^\0]*\.D2009\n +EQUS \"Hello there\"")

    def test_labels_and_comments_come_along(self):
        source = self.reassembles(0x2000, 0x2007, 'poke &2000 &A9 1 &60 0 1 2 3 4\nlabel One &2000\n'
                                  'comment &2000 "one: \\"RTS \\\\"\ncomment &2005 "a table"')
        self.assertRegex(source, r'\.One\n +LDA #&01 +; 2000  one: "RTS \\\n')
        self.assertRegex(source, r"EQUB &02,&03,&04 +; 2005  a table\n")

    def test_our_game_with_its_lcov_and_a_plot(self):
        source = self.reassembles(0x0E00, 0x7FFF, "run 8s\ncoverage start\nrun 4s\ncoverage lcov out.info\n"
                                  "plot out.svg fields, fields<300 && 1 over 2s", "--firmware", "open")
        self.assertIn("; Called from ", source)
        counts = [int(count) for count in re.findall(r"^DA:\d+,(\d+)$", (self.folder / "out.info").read_text(), re.M)]
        self.assertTrue(0 in counts and max(counts) >= 200)
        texts = [text.text for text in ElementTree.parse(self.folder / "out.svg").iterfind(".//{*}text")]
        self.assertIn("fields<300 && 1", texts)

    @unittest.skipUnless((harness.CORPUS / "revs-acornsoft.ssd").exists(), "needs Revs")
    def test_revs_after_a_lap_and_its_five_bands(self):
        cases = harness.CASES / "revs"
        laps = "".join(f'include "{cases}/{name}.mon"\n' for name in ("to-track", "take-the-stick", "drive-a-lap"))
        laps += f'include "{cases}/drive-a-lap.mon"\n'
        source = self.reassembles(0, 0x7FFF, f'coverage start\n{laps}raster bands.csv',
                                  harness.CORPUS / "revs-acornsoft.ssd", "--firmware", "open",
                                  "--symbols", cases / "revs.sym")
        self.assertRegex(source, r"\.ApplyTyreForces\n +LDA xVelocityLo +; 4A91\n")
        with open(self.folder / "bands.csv") as file:
            lines = [int(row["line"]) for row in csv.DictReader(file) if row["address"] == "FE21"]
        self.assertEqual(sum(line - before > 2 for before, line in zip([0, *lines], lines)), 5)


if __name__ == "__main__":
    unittest.main()

"""Finding and importing Acorn's ROMs."""

import shutil
import unittest
from pathlib import Path

from harness import CORPUS, ProgramTest, need_acorn_roms


class AcornRomsTest(ProgramTest):
    def test_roms_are_known_whatever_their_names_and_folders(self):
        (self.folder / "a/b").mkdir(parents=True)
        for number, rom in enumerate(path for path in ROMS.rglob("*") if path.is_file()):
            shutil.copy(rom, self.folder / "a/b" / f"{number}.dat")
        self.script('wait "BASIC" within 2s', "--no-boot", "--roms", "a")
        self.environment["PITWALL_ROMS"] = "a"
        self.script('wait "Acorn MOS" within 2s', "--no-boot", "--model", "master")

    def test_a_state_resumes_on_its_own_firmware_whichever_the_machine_had(self):
        hashes = {}
        for firmware in "open", "acorn":
            hashes[firmware] = self.script(f"run 1s\nsave {firmware}\nrun 1s\nhash", "--no-boot", "--roms", ROMS,
                                           "--firmware", firmware).stdout
        for first, other in ("open", "acorn"), ("acorn", "open"):
            done = self.script(f"restore {other}\nrun 1s\nhash\nrestore {first}\nrun 1s\nhash", "--no-boot",
                               "--roms", ROMS, "--firmware", first, "--record", "both.rec")
            self.assertEqual(done.stdout, hashes[other] + hashes[first])
            self.assertEqual(done.stderr.count("The machine now has"), 2)
            self.assertEqual(self.script("hash", "--roms", ROMS, "--replay", "both.rec").stdout, hashes[first])
        self.assertIn("roms fetch", self.script("restore acorn", "--no-boot", status=2).stderr)

    def test_an_import_from_a_zip_makes_acorn_the_default(self):
        self.script('wait "Acorn DFS" within 2s', "--no-boot", status=1)
        self.pitwall("roms", "import", shutil.make_archive(str(self.folder / "roms"), "zip", ROMS))
        self.assertNotIn("missing", self.pitwall("roms", "list").stdout)
        self.script('wait "Acorn DFS" within 2s', "--no-boot")

    def test_the_masters_rom_can_be_imported_a_part_at_a_time(self):
        whole = next(path for path in ROMS.rglob("*") if path.stat().st_size == 0x20000).read_bytes()
        for at in range(0, len(whole), 0x4000):
            said = self.pitwall("--headless", "--model", "master", status=2).stderr
            self.assertEqual(f"{8 - at // 0x4000} of the 8 parts" in said, at > 0)
            (self.folder / "part").write_bytes(whole[at:at + 0x4000])
            self.pitwall("roms", "import", "part")
        self.script('wait "Acorn MOS" within 2s', "--no-boot", "--model", "master")

    def test_the_true_mos_320_is_preferred_and_opens_states_of_the_altered_one(self):
        parts = [CORPUS / f"mos-3.20-{part}.rom" for part in ("mos", "terminal")]
        if not all(map(Path.exists, parts)):
            self.skipTest("the true MOS 3.20 is not in the corpus")
        self.pitwall("roms", "import", ROMS)
        self.script('wait "Acorn MOS" within 2s\nsave m.state', "--no-boot", "--model", "master")
        for part in parts:
            self.pitwall("roms", "import", part)
        # With TST set, the credits show through I/O space. The altered copy has &FF there.
        shown = self.script("poke &FE34 &40\nprint ?&FC00", "--restore", "m.state").stdout
        self.assertEqual(int(shown), parts[0].read_bytes()[0x3c00])


if __name__ == "__main__":
    ROMS = need_acorn_roms()
    unittest.main()

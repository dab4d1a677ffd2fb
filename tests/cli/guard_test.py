"""No output replaces something that the user would miss, and replacing a file keeps its mode."""

import os
import shutil
import unittest

from harness import ACORN_ROMS, SOURCE, ProgramTest

OUTPUTS = ("trace {}", "save {}", "dump &2000 100 {}", "log &FFEE {} a", "screenshot {}",
           "profile start\nrun 1f\nprofile stacks {}")


class GuardTest(ProgramTest):
    def assert_no_output_replaces(self, name, what, outputs=OUTPUTS):
        before = (self.folder / name).read_bytes()
        for output in outputs:
            with self.subTest(f"{output} over {name}"):
                self.assertIn(what, self.script(output.format(name), "--no-boot", status=2).stderr)
                self.assertEqual((self.folder / name).read_bytes(), before)

    def test_a_disc_is_known_by_its_name_or_its_contents_whether_or_not_it_is_in_use(self):
        (self.folder / "flag").write_text("green")
        self.pitwall("disc", "new", "g.ssd")
        self.pitwall("disc", "put", "g.ssd", "flag")
        shutil.copy(self.folder / "g.ssd", self.folder / "backup")
        (self.folder / "link.txt").symlink_to("g.ssd")
        (self.folder / "BLANK.DSD").touch()
        shutil.move(shutil.make_archive(str(self.folder / "data"), "zip", self.folder, "g.ssd"), self.folder / "packed")
        for name in ("g.ssd", "backup", "packed", "link.txt", "BLANK.DSD"):
            self.assert_no_output_replaces(name, "a disc or tape image")
        self.assertIn("image", self.pitwall("disc", "get", "g.ssd", "flag", "backup", status=2).stderr)

    def test_a_script_is_not_replaced_by_its_own_output(self):
        for output in OUTPUTS:
            self.assertIn("script", self.script(output.format("./commands.mon"), status=2).stderr)

    def test_a_state_is_replaced_only_by_a_state(self):
        self.script("save s\nrestore s\nrun 1f\nsave s")
        self.assert_no_output_replaces("s", "another kind", [line for line in OUTPUTS if line != "save {}"])

    def test_acorns_roms_are_kept(self):
        rom = next(ACORN_ROMS.glob("*.rom"), None)
        if not rom:
            self.skipTest("Acorn's ROMs are missing")
        shutil.copy(rom, self.folder / "chip")
        self.assert_no_output_replaces("chip", "Acorn's ROMs")

    def test_a_script_can_be_run_again_over_its_own_outputs(self):
        commands = "\n".join(output.format(f"out{number}") for number, output in enumerate(OUTPUTS))
        self.script(commands)
        (self.folder / "out2").write_bytes(b"stale")
        self.script(commands)
        self.assertEqual((self.folder / "out2").stat().st_size, 100)

    def test_a_wrong_command_line_spoils_an_older_report_and_nothing_else(self):
        jam = SOURCE / "tests/traces/jam.json"
        (self.folder / "mine").write_text("notes")
        for wrong in [jam, "--bogus"], []:
            self.pitwall("cputest", jam, "--junit", "report")
            for name in "report", "mine":
                self.pitwall("cputest", *wrong, "--junit", name, status=2)
            self.assertIn('errors="1"', (self.folder / "report").read_text())
            self.assertEqual((self.folder / "mine").read_text(), "notes")

    def test_a_replaced_file_keeps_its_mode_whatever_the_umask(self):
        self.addCleanup(os.umask, os.umask(0o077))
        for mode in (0o664, 0o755, 0o600):
            (self.folder / "out").touch()
            (self.folder / "out").chmod(mode)
            self.script("dump 0 1 out")
            self.assertEqual((self.folder / "out").stat().st_mode & 0o777, mode)


if __name__ == "__main__":
    unittest.main()

"""No ROM of ours shares a run of instructions with any of Acorn's."""

import subprocess
import sys
import unittest

import harness

TOOL = harness.SOURCE / "tools" / "common-runs"
OURS = sorted((harness.BUILD / "roms" / "firmware").rglob("*.rom"))
ACORNS = sorted(path for path in harness.need_acorn_roms().iterdir() if path.is_file())


def common_runs(*arguments):
    return subprocess.run([sys.executable, TOOL, *arguments], capture_output=True, text=True, check=False)


class OwnCode(harness.ProgramTest):
    def test_every_rom_against_all_of_acorns(self):
        self.assertLessEqual({"os.rom", "dfs.rom", "tape.rom"}, {rom.name for rom in OURS})
        done = common_runs(*OURS, "--against", *ACORNS)
        self.assertEqual(0, done.returncode, done.stdout + done.stderr)

    def test_moved_code_is_found(self):
        [dfs] = (rom for rom in OURS if rom.name == "dfs.rom")
        (self.folder / "part.rom").write_bytes(bytes(256) + dfs.read_bytes()[0x2000:0x2040])
        done = common_runs(self.folder / "part.rom", "--against", dfs)
        self.assertEqual(1, done.returncode, done.stderr)
        self.assertIn("part.rom &8", done.stdout)


if __name__ == "__main__":
    unittest.main()

"""States and recordings from outside, on the open firmware."""

import struct
import unittest
import zlib

import harness
import resuming
import saved_files

FIXTURES = harness.SOURCE / "tests/history/fixtures"
OPEN = ["--firmware", "open"]


class StatesTest(resuming.ResumingTest):
    def test_a_disc_read_resumes(self):
        self.assert_resumes(self.make_disc(), OPEN, resuming.LOADING)

    def test_a_disc_write_resumes(self):
        self.assert_resumes(self.make_disc(), OPEN, resuming.SAVING, resuming.RELOADING)

    def test_a_screenshot_is_the_same_after_a_restore(self):
        self.script('run 1s\ntype "HELLO"\nrun 12345c\nscreenshot before.png\nsave s.state', "--no-boot")
        self.script("screenshot after.png", "--restore", "s.state")
        self.assertEqual((self.folder / "before.png").read_bytes(), (self.folder / "after.png").read_bytes())

    def test_a_bad_file_is_named_with_its_cause(self):
        self.script("save good.state", "--no-boot")
        (self.folder / "bad.state").write_bytes((self.folder / "good.state").read_bytes()[:100])
        for done in (self.script("restore bad.state", "--no-boot", status=2),
                     self.script("", "--restore", "bad.state", status=2)):
            self.assertIn("bad.state: the state is truncated", done.stderr)

    def test_a_file_that_would_unpack_past_the_limit_is_refused(self):
        data = struct.pack("<8sIBBII", b"PITWALLS", 2, 0, 1, 256 * 2 ** 20 + 1, 0)
        (self.folder / "bomb.state").write_bytes(data + struct.pack("<I", zlib.crc32(data)))
        self.assertIn("the limit of 256 MiB", self.script("", "--restore", "bomb.state", status=2).stderr)

    def test_files_are_laid_out_as_documented(self):
        self.script(f"run 1f\ninsert 0 {self.make_disc()}\nsave s.state", "--no-boot", "--record", "r.rec")
        state, recording = ((self.folder / name).read_bytes() for name in ("s.state", "r.rec"))
        self.assertEqual((state[:14], recording[:14]), (b"PITWALLS\2\0\0\0\0\1", b"PITWALLR\2\0\0\0\0\1"))
        self.assertEqual([[tag for tag, _ in part] for part in saved_files.parts(state)],
                         [["ROMS", "DISC", "FRST", "INPT", "LAST"]])
        self.assertEqual([[tag for tag, _ in part] for part in saved_files.parts(recording)],
                         [["ROMS", "FRST", "INPT", "HASH"], ["PART", "DISC", "INPT", "HASH"]])

    def test_every_version_has_fixtures_that_still_load_their_file(self):
        self.script("save s.state", "--no-boot")
        newest, = struct.unpack_from("<I", (self.folder / "s.state").read_bytes(), 8)
        expected = "".join(f"{number}\n" for number in range(1, 2001)).encode()
        dump = f"dump &3000 {len(expected)} got.bin"
        for version in range(1, newest + 1):
            for option, suffix, commands in (("--restore", "state", f"run 2s\n{dump}"), ("--replay", "rec", dump)):
                with self.subTest(version=version, kind=suffix):
                    self.script(commands, option, FIXTURES / f"version-{version}.{suffix}")
                    self.assertEqual((self.folder / "got.bin").read_bytes(), expected)


if __name__ == "__main__":
    unittest.main()

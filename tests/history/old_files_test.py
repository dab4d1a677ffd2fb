"""What each format's first release saved gives the memory that it gave there."""

import unittest

import harness
import old_files
import saved_files

ROMS = harness.need_acorn_roms()


class OldFilesTest(harness.ProgramTest):
    def test_every_version_and_model_gives_the_same_memory(self):
        self.script("save s.state", "--no-boot")
        for version in range(1, (self.folder / "s.state").read_bytes()[8] + 1):
            for model in old_files.MODELS:
                for option, kind in ("--restore", "state"), ("--replay", "rec"):
                    with self.subTest(version=version, model=model, kind=kind):
                        file = old_files.FOLDER / f"version-{version}-{model}.{kind}"
                        self.script(old_files.checking(model, kind), option, file, "--roms", ROMS)
                        self.assertEqual(old_files.digest(self.folder) + "\n",
                                         file.with_name(f"{file.name}.sha256").read_text())

    def test_they_hold_nothing_of_acorns(self):
        runs = {rom[at:at + 12] for rom in (path.read_bytes() for path in ROMS.glob("*.rom"))
                for at in range(0, len(rom), 4) if len(set(rom[at:at + 12])) > 8}
        for file in [*old_files.FOLDER.glob("version-*-*.state"), *old_files.FOLDER.glob("version-*-*.rec")]:
            contents = b"".join(body for part in saved_files.parts(file.read_bytes()) for tag, body in part
                                if tag in ("FRST", "LAST"))
            self.assertFalse(any(contents[at:at + 12] in runs for at in range(len(contents))), file.name)


if __name__ == "__main__":
    unittest.main()

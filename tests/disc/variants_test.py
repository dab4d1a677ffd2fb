"""Every form that disc_variants.py writes boots, or is refused by its cause."""

import unittest

from disc_variants import write_variants
from harness import ProgramTest, need_acorn_roms

ROMS = need_acorn_roms()


class Variants(ProgramTest):
    def test_each_form_boots_or_is_refused(self):
        (self.folder / "boot").write_text("*TYPE FLAG\n")
        (self.folder / "flag").write_text("Green flag\n")
        self.pitwall("disc", "new", "good.ssd", "--boot", "3")
        self.pitwall("disc", "put", "good.ssd", "boot", "!BOOT", "--text")
        self.pitwall("disc", "put", "good.ssd", "flag", "--text")
        write_variants((self.folder / "good.ssd").read_bytes(), self.folder)
        for image in (self.folder / "ok").iterdir():
            with self.subTest(image.name):
                self.script('wait "Green flag" within 10s', "--roms", ROMS, image)
        for row in (self.folder / "causes.tsv").read_text().splitlines()[1:]:
            name, _, pattern = row.split("\t")
            message = self.script("", f"refuse/{name}", status=2).stderr
            self.assertRegex(message.replace(f"refuse/{name}", ""), "(?i)" + pattern)


if __name__ == "__main__":
    unittest.main()

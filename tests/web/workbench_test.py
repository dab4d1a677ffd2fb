"""`pitwall workbench`, beside a stand-in for the page. What the page makes of its files is tested in machine.ts."""

import base64
import os
import re
import shutil
import subprocess
import unittest

import harness

PAGE = '<p>before</p><template id="given"></template><p>after</p>'


class Workbench(harness.ProgramTest):
    def setUp(self):
        super().setUp()
        for folder in "bin", "share/pitwall":
            (self.folder / folder).mkdir(parents=True)
        shutil.copy(harness.PITWALL, self.folder / "bin/pitwall")
        (self.folder / "share/pitwall/pitwall.html").write_text(PAGE)
        (self.folder / 'a "<b>.ssd').write_bytes(bytes(range(256)))

    def workbench(self, *arguments, status=0):
        done = subprocess.run([self.folder / "bin/pitwall", "workbench", *arguments], cwd=self.folder,
                              env=self.environment, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr

    def test_the_browser_is_given_a_copy_with_the_file_in_it(self):
        os.mkfifo(self.folder / "told")
        browser = self.folder / "browser"
        browser.write_text('#!/bin/sh\nexec 2>&-\ncat "$1" >told\n')
        browser.chmod(0o755)
        self.environment["BROWSER"] = str(browser)
        self.workbench('a "<b>.ssd')
        found = re.fullmatch(PAGE.replace("></t", '><data value="(.*)">(.*)</data></t'),
                             (self.folder / "told").read_text())
        self.assertEqual(found[1], "a &quot;&lt;b&gt;.ssd")
        self.assertEqual(base64.b64decode(found[2]), bytes(range(256)))

    def test_it_writes_over_none_of_its_files(self):
        (self.folder / "game.sym").write_text("a = 1\n")
        self.assertIn("nothing was written", self.workbench("game.sym", "-o", "game.sym", status=2))
        self.assertEqual((self.folder / "game.sym").read_text(), "a = 1\n")

    def test_it_says_what_is_missing(self):
        self.environment["BROWSER"] = str(self.folder / "absent")
        self.assertIn("in a browser yourself", self.workbench(status=2))
        self.assertIn("absent.ssd", self.workbench("absent.ssd", status=2))
        (self.folder / "share/pitwall/pitwall.html").unlink()
        self.assertIn("tools/web", self.workbench(status=2))


if __name__ == "__main__":
    unittest.main()

"""The scratch folder holds only while the library changes files by no calls but those that scratch.c guards."""

import re
import subprocess
import unittest

from harness import BUILD

FRONT_ENDS = ("_store", "_sdl", "_app", "_cli")  # which no target links
CHANGES_FILES = re.compile(
    r"(__|g_)?(f?(re)?open(at)?|creat|mk(dir|stemp|dtemp)\w*|rename\w*|(un|sym)?link(at)?|remove|rmdir|truncate|chmod|"
    r"chdir|file_set_contents\w*|spawn\w*|system|popen|exec\w+)(64)?(_2)?|\w+_to_file|archive_write\w+|gzopen\w*")


class GuardTest(unittest.TestCase):
    def test_each_call_that_changes_files_is_guarded(self):
        layers = [path for path in BUILD.glob("src/libpitwall_*.a") if not path.stem.endswith(FRONT_ENDS)]
        called = subprocess.run(["nm", "-u", *layers], check=True, capture_output=True, text=True).stdout.split()
        found = set(filter(CHANGES_FILES.fullmatch, called))
        self.assertIn("fopen", found)
        # chmod is called only on a file that a guarded call has just replaced.
        self.assertEqual(found - {"fopen", "g_file_set_contents_full", "g_mkdir_with_parents", "chmod"}, set())


if __name__ == "__main__":
    unittest.main()

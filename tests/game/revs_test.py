"""Each Revs disc reaches each of its tracks without its loader."""

import unittest

from harness import ProgramTest, need_corpus

# How many segments a lap has, as the game's own loaders leave it.
SEGMENTS = {"Brands Hatch": 914, "Donington Park": 719, "Nurburgring": 982, "Oulton Park": 819, "Silverstone": 1024,
            "Snetterton": 686}
FOUR = ["Brands Hatch", "Donington Park", "Oulton Park", "Snetterton"]
DISCS = [(need_corpus("revs-acornsoft.ssd"), "Revs (Acornsoft)", ["Silverstone"]),
         (need_corpus("revs-4tracks.ssd"), "Revs 4 Tracks", FOUR),
         (need_corpus("revs-superior.ssd"), "Revs (Superior Software)", ["Silverstone", *FOUR]),
         (need_corpus("revs-plus.ssd"), "Revs+", ["Silverstone", "Nurburgring", *FOUR])]
TO_TRACK = """
wait "COMPETITION"
key press 1
key press SPACE
wait "rear"
run 200ms
type "20\\r"
run 200ms
type "20\\r"
run 200ms
key press SPACE
run 1s
assert word(&204)==&4E5C  # the game's own interrupt handler, which it has only on the track
print word(&59FC)
"""


class RevsTest(ProgramTest):
    def test_every_track(self):
        for disc, title, tracks in DISCS:
            for track in tracks:
                with self.subTest(disc=disc.name, track=track):
                    done = self.script(TO_TRACK, disc, "--firmware", "open", "--track", track)
                    self.assertEqual(int(done.stdout), SEGMENTS[track])
                    self.assertTrue(done.stderr.startswith(f"{title} at {track}"), done.stderr)
                    self.assertEqual(len(done.stderr.splitlines()), 1)


if __name__ == "__main__":
    unittest.main()

"""Laps of Revs, against the game's own times and the tracks' lengths."""

import math
import os
import unittest

from driving import LapTest
from harness import CASES, need_corpus

REVS = CASES / "revs"
START = f"include {REVS}/to-track.mon\ninclude {REVS}/take-the-stick.mon\n"
LAP = f"include {REVS}/drive-a-lap.mon\n"
BEST = ("print bcd(?(bestLapMinutes+?currentPlayer))*6000 + bcd(?(bestLapSeconds+?currentPlayer))*100"
        " + bcd(?(bestLapTenths+?currentPlayer))\n")
FOUR = ["Brands Hatch", "Donington Park", "Oulton Park", "Snetterton"]
DISCS = {need_corpus("revs-acornsoft.ssd"): ["Silverstone"], need_corpus("revs-4tracks.ssd"): FOUR,
         need_corpus("revs-plus.ssd"): ["Silverstone", "Nurburgring", *FOUR]}
ACORNSOFT, FOUR_TRACKS, PLUS = DISCS
# The pace at which the script stays on the road, and the segments of a lap. Silverstone's are 2.932 miles.
TRACKS = {"Silverstone": (36, 1024), "Oulton Park": (32, 819), "Brands Hatch": (33, 914),
          "Donington Park": (23, 719), "Snetterton": (22, 686), "Nurburgring": (30, 982)}


class Revs(LapTest):
    def drive_revs(self, commands, disc, track, *arguments):
        return self.drive(commands, disc, "--track", track, "--symbols", REVS / "revs.sym", *arguments,
                          folder=f"{disc.stem} {track}")

    def check_lap(self, disc, track):
        pace, segments = TRACKS[track]
        miles = 2.932 * segments / 1024
        [lap] = self.drive_revs(START + f"let pace = {pace}\n" + LAP * 2 + BEST, disc, track)
        self.assertEqual((lap["track"], lap["valid"], lap["setup"]), (track, "1", "wings 20 rear, 20 front"))
        self.assertEqual(round(float(lap["seconds"]) * 100), int(self.printed[-1]))
        samples = self.samples(lap["file"])
        steps = list(zip(samples, samples[1:]))
        self.assertTrue(all(b["seconds"] > a["seconds"] and b["metres"] >= a["metres"] for a, b in steps))
        by_map = sum(math.hypot(b["x"] - a["x"], b["y"] - a["y"]) for a, b in steps) / 1609.344
        by_speed = sum(a["speed_mph"] * (b["seconds"] - a["seconds"]) for a, b in steps) / 3600
        for measured in (by_map, by_speed):
            self.assertAlmostEqual(measured, miles, delta=miles * 0.05)
        self.pitwall("laps", "verify", lap["file"])

    def test_silverstone(self):
        self.check_lap(ACORNSOFT, "Silverstone")

    def test_oulton_park(self):
        self.check_lap(FOUR_TRACKS, "Oulton Park")

    @unittest.skipUnless(os.environ.get("PITWALL_ALL_LAPS"), "it takes ten seconds; set PITWALL_ALL_LAPS")
    def test_every_track(self):
        for track in TRACKS:
            with self.subTest(track):
                self.check_lap(PLUS, track)

    def test_every_release_of_every_track_is_known_until_it_is_altered(self):
        """The game is told of crossings that were never made. Those are pokes, but an alteration is named first."""
        crossing = "poke driverLapNumber+?currentPlayer ?(driverLapNumber+?currentPlayer)+1\nrun 300ms\n"
        minutes, seconds, hundredths = (f"{at}+?currentPlayer" for at in ("&4DC", "&8AC", "&898"))  # of the last one
        start = f"include {REVS}/to-track.mon\npoke {minutes} 0\npoke {seconds} 0\npoke {hundredths} 0\n" + crossing
        lap = f"poke {seconds} ?({seconds})+1\n" + crossing
        altering = "poke &5A06 1\n"  # a gear ratio
        for disc, tracks in DISCS.items():
            for track in tracks:
                with self.subTest(disc=disc.name, track=track):
                    laps = self.drive_revs(start + lap + altering + lap, disc, track)
                    self.assertEqual([(each["track"], "altered" in each["flaw"]) for each in laps],
                                     [(track, False), (track, True)])


if __name__ == "__main__":
    unittest.main()

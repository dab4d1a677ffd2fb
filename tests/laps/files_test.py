"""Keeping laps, and `pitwall laps`."""

import math
import signal
import subprocess
import time
import unittest
from xml.etree import ElementTree

from driving import (GAME_AT, HEAD_SIZE, ID_AT, LAST_LAP, SECONDS_AT, SECTORS_AT, SETUP_AT, TO_LINE, TRACK_AT,
                     Forgery, LapTest, to_practice)
from harness import PITWALL, SOURCE

FIXTURE = SOURCE / "tests/laps/version-1.lap"
ONE_LAP = to_practice() + TO_LINE * 2


class Keeping(LapTest):
    def test_each_circuit_by_the_games_own_clock_and_measure(self):
        for circuit, name in enumerate(["Highmoor", "Mirage", "Harbour"], 1):
            with self.subTest(name):
                [lap] = self.drive(to_practice(circuit) + TO_LINE * 2 + LAST_LAP, folder=name)
                self.assertEqual([lap[column] for column in ("game", "track", "valid", "setup", "controller")],
                                 ["Slipstream", name, "1", "wing 3", "joystick"])
                self.assertEqual(round(float(lap["seconds"]) * 100), int(self.printed[-1]))
                self.assertAlmostEqual(sum(float(lap[f"sector_{n}"]) for n in (1, 2, 3)), float(lap["seconds"]))
                samples = self.samples(lap["file"])
                steps = list(zip(samples, samples[1:]))
                by_map = sum(math.hypot(b["x"] - a["x"], b["y"] - a["y"]) for a, b in steps)
                by_speed = sum(a["speed_mph"] * 0.44704 * (b["seconds"] - a["seconds"]) for a, b in steps)
                for metres in (by_map, by_speed, samples[-1]["metres"]):
                    self.assertAlmostEqual(metres, 1758, delta=88)
                self.pitwall("laps", "verify", lap["file"])

    def test_it_never_changes_the_machine_and_keeps_nothing_unasked(self):
        plain = self.script(ONE_LAP + "hash\n", "--firmware", "open", "--record", "a.rec").stdout.split()
        self.assertFalse(list(self.folder.rglob("*.lap")))
        [driven] = self.drive(ONE_LAP + "hash\n")
        self.assertEqual(self.printed, plain)
        first, again = self.drive("", "--replay", "a.rec")
        self.assertEqual(first, driven)
        self.assertEqual((again["seconds"], again["controller"]), (driven["seconds"], "recording"))

    def test_a_lap_survives_a_kill(self):
        (self.folder / "a.mon").write_text(ONE_LAP + "run 1s\ndump 0 1 past\nrun 100000s\n")
        with subprocess.Popen([PITWALL, "--headless", "--firmware", "open", "--laps", "laps", "--script", "a.mon"],
                              cwd=self.folder, env=self.environment) as run:
            while not (self.folder / "past").exists() and run.poll() is None:
                time.sleep(0.01)
            run.send_signal(signal.SIGKILL)
        self.pitwall("laps", "verify", self.laps()[0]["file"])

    def test_a_folder_that_cannot_be_made_is_refused_at_once(self):
        (self.folder / "file").write_text("mine")
        self.assertIn("file", self.pitwall("--headless", "--laps", "file", status=2).stderr)
        self.assertEqual((self.folder / "file").read_text(), "mine")

    def test_a_profile_with_no_hash_is_told_the_one_that_it_needs(self):
        profile = self.folder / "config/pitwall/profiles/slipstream.ini"
        profile.parent.mkdir(parents=True)
        profile.write_text("[laps]\nfixed = sines..sines + 9\n")
        notices = self.script(ONE_LAP, "--firmware", "open", "--laps", "laps").stderr
        profile.write_text(profile.read_text() + notices.split("`")[1] + "\n")
        self.assertEqual([lap["valid"] for lap in self.drive(ONE_LAP)], ["0", "1"])


class Forging(LapTest):
    def test_nothing_that_a_lap_claims_can_be_changed(self):
        [lap] = self.drive(ONE_LAP)
        path, forged = self.folder / lap["file"], self.folder / "forged.lap"
        self.pitwall("laps", "verify", Forgery(path).write(forged))
        self.assert_fails_proof(Forgery(path).set_number(SECONDS_AT, 50000).write(forged), "its time as 50.000 s")
        self.assert_fails_proof(Forgery(path).set_number(SECTORS_AT, 9000).write(forged), "a sector")
        self.assert_fails_proof(Forgery(path).set_text(TRACK_AT, "Mirage").write(forged), "track")
        self.assert_fails_proof(Forgery(path).set_text(SETUP_AT, "wing 1").write(forged), "set-up")
        self.assert_fails_proof(Forgery(path).set_number(ID_AT, 1).write(forged), "id")
        speed = Forgery(path)
        speed.planes[4 * 4 * speed.count + 700] += 2
        self.assert_fails_proof(speed.write(forged), "sample at")
        swapped = Forgery(path)
        swapped.recording = Forgery(FIXTURE).recording[:-9]
        self.assert_fails_proof(swapped.write(forged), "cannot be driven again")


class Reading(LapTest):
    def test_the_first_format_opens_whole(self):
        (self.folder / "laps").mkdir()
        (self.folder / "laps/A.LAP").write_bytes(FIXTURE.read_bytes())
        [lap] = self.laps()
        self.assertEqual((lap["track"], lap["valid"], lap["firmware"]), ("Highmoor", "1", "open"))
        self.assertEqual(self.samples(lap["file"])[-1]["seconds"], float(lap["seconds"]))
        # The game's own lastLap, where that build had it.
        hundredths = self.pitwall("--headless", "--replay", lap["file"], "-e", "print bcd(word(&0034))").stdout
        self.assertEqual(int(hundredths), round(float(lap["seconds"]) * 100))

    def test_damage_is_refused_by_its_cause(self):
        good = FIXTURE.read_bytes()
        too_many = Forgery(FIXTURE)
        too_many.count = 100001
        cases = [(b"", "empty"), (b"PITWALLS" + good[8:], "not a pitwall lap"), (good[:100], "truncated"),
                 (good[:-5], "truncated"), (good + b"\0", "after its end"), (bytes(9 << 20), "limit"),
                 (good[:SECONDS_AT] + b"\1" + good[SECONDS_AT + 1:], "checksum"),
                 (good[:HEAD_SIZE + 99] + b"??" + good[HEAD_SIZE + 101:], "checksum"),
                 (Forgery(FIXTURE).set_text(GAME_AT, "\x1b[2J").write(self.folder / "a").read_bytes(), "out of range"),
                 (too_many.write(self.folder / "a").read_bytes(), "limit of 100000 samples")]
        for data, cause in cases:
            with self.subTest(cause):
                (self.folder / "bad.lap").write_bytes(data)
                self.assertIn(cause, self.pitwall("laps", "export", "bad.lap", "a.csv", status=2).stderr)
                self.assert_fails_proof("bad.lap", cause)
        Forgery(FIXTURE).set_number(8, 2).write(self.folder / "bad.lap")
        self.assertIn("newer pitwall", self.pitwall("laps", "verify", "bad.lap", status=2).stderr)
        self.assertIn("bad.lap", self.pitwall("laps", "list", ".").stderr)

    def test_text_stays_text(self):
        (self.folder / "=laps").mkdir()
        forgery = Forgery(FIXTURE).set_text(GAME_AT, '=1+1,"%s"').set_text(TRACK_AT, "<b>&\ufffe")
        forgery.write(self.folder / "=laps/a, b.lap")
        [lap] = self.laps("=laps")
        self.assertEqual((lap["file"], lap["game"]), ("./=laps/a, b.lap", "'=1+1,\"%s\""))
        self.pitwall("laps", "compare", lap["file"], lap["file"], "a.svg")
        self.assertIn("<b>&", list(ElementTree.parse(self.folder / "a.svg").getroot().itertext()))

    def test_an_export_never_replaces_a_lap(self):
        lap = Forgery(FIXTURE).write(self.folder / "a.lap")
        before = lap.read_bytes()
        self.pitwall("laps", "export", lap, lap, status=2)
        self.pitwall("laps", "compare", FIXTURE, FIXTURE, lap, status=2)
        self.pitwall("--headless", "--firmware", "open", "-e", "screenshot a.lap", status=2)
        self.assertEqual(lap.read_bytes(), before)


class Comparing(LapTest):
    def test_it_says_where_the_time_went(self):
        timid = TO_LINE.replace("?carTargetSpeed - ", "?carTargetSpeed - 12*(?carSegment>100 && ?carSegment<160) - ")
        _, quick, slow = self.drive(ONE_LAP + TO_LINE + timid)
        table = self.pitwall("laps", "compare", quick["file"], slow["file"], "a.svg").stdout
        gaps = [float(line.split()[-1]) for line in table.splitlines()[1:]]
        self.assertAlmostEqual(gaps[3], float(slow["seconds"]) - float(quick["seconds"]))
        self.assertGreater(gaps[1], 0.8 * gaps[3])
        texts = [text for text in ElementTree.parse(self.folder / "a.svg").getroot().itertext() if text.strip()]
        worst, lesson = texts[texts.index("Where B won and lost most") + 2:][:2]
        self.assertTrue(100 < int(worst.split()[-2]) * 256 / 1758 < 165, worst)
        self.assertIn("mph less at the apex", lesson)

    def test_two_tracks_cannot_be_compared(self):
        other = Forgery(FIXTURE).set_text(TRACK_AT, "Mirage").write(self.folder / "a.lap")
        self.assertIn("different tracks", self.pitwall("laps", "compare", FIXTURE, other, "a.svg", status=2).stderr)


if __name__ == "__main__":
    unittest.main()

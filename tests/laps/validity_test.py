"""What spoils a lap and what does not, and that `verify` sees through a file which claims otherwise."""

import unittest

from driving import FLAWS_AT, LAST_LAP, TO_LINE, Forgery, LapTest, drive_until, to_practice, to_segment

START = to_practice() + TO_LINE


class Validity(LapTest):
    def assert_flaws(self, commands, *expected, arguments=()):
        laps = self.drive(commands, *arguments)
        self.assertEqual(len(laps), len(expected), laps)
        for lap, flaw in zip(laps, expected):
            self.assertEqual(lap["valid"], "0" if flaw else "1", lap)
            self.assertIn(flaw, lap["flaw"])
            if flaw:
                self.assert_fails_proof(lap["file"], flaw)
            else:
                self.pitwall("laps", "verify", lap["file"])
        return laps

    def assert_cannot_be_passed_off(self, lap, cause):
        forgery = Forgery(self.folder / lap["file"]).set_number(FLAWS_AT, 0)
        self.assert_fails_proof(forgery.write(self.folder / "forged.lap"), cause)

    def test_a_poke_spoils_its_own_lap_alone(self):
        laps = self.assert_flaws(START + to_segment(60) + "poke &7FFF 1\n" + TO_LINE * 2, "poked", "")
        self.assert_cannot_be_passed_off(laps[0], "poked")

    def test_a_register_that_is_set_just_before_the_line_spoils_the_next_lap_too(self):
        self.assert_flaws(START + to_segment(240) + "set a = 1\n" + TO_LINE * 2, "poked", "poked")

    def test_a_poke_spoils_every_lap_in_which_the_game_reads_it(self):
        self.assert_flaws(START + "poke wing 4\n" + TO_LINE * 2, "poked", "poked")

    def test_code_that_was_altered_in_another_run(self):
        self.script(to_practice() + "poke torqueCurve ?torqueCurve+1\nsave altered.state\n", "--firmware", "open")
        laps = self.assert_flaws(TO_LINE * 2, "altered", arguments=["--restore", "altered.state"])
        self.assert_cannot_be_passed_off(laps[0], "altered")

    def test_a_track_that_was_altered_in_another_run(self):
        self.script(to_practice(2) + "poke segmentSlope 1\nsave a.state\n", "--firmware", "open")
        self.assert_flaws(TO_LINE * 2, "altered", arguments=["--restore", "a.state"])

    def test_a_rom_that_could_be_helping(self):
        (self.folder / "extra.rom").write_bytes(bytes(0x4000))
        laps = self.assert_flaws(START + TO_LINE, "ROMs", arguments=["--rom", "9=extra.rom"])
        self.assert_cannot_be_passed_off(laps[0], "ROMs")

    def test_a_rewound_lap_keeps_only_what_led_to_the_line(self):
        laps = self.assert_flaws(START + to_segment(120) + "rewind 6s\n" + TO_LINE + LAST_LAP, "rewound")
        samples = self.samples(laps[0]["file"])
        self.assertEqual(round(float(laps[0]["seconds"]) * 100), int(self.printed[-1]))
        self.assertLess(samples[0]["metres"], 5)
        self.assertTrue(all(0 < b["seconds"] - a["seconds"] < 0.1 for a, b in zip(samples, samples[1:])))

    def test_one_step_back(self):
        self.assert_flaws(START + to_segment(120) + "back\n" + TO_LINE, "rewound")

    def test_inputs_that_are_played_again_over_the_line(self):
        self.assert_flaws(START + to_segment(40) + "rewind 12s\nrun 11s\n" + TO_LINE, "rewound")

    def test_a_restore_to_the_very_same_moment(self):
        self.assert_flaws(START + to_segment(120) + "save a.state\nrestore a.state\n" + TO_LINE, "restored")

    def test_a_run_that_starts_in_the_middle_of_a_lap(self):
        self.script(START + to_segment(120) + "save a.state\n", "--firmware", "open")
        laps = self.assert_flaws(TO_LINE * 2, "start was not seen", "", arguments=["--restore", "a.state"])
        self.assertEqual([bool(laps[0][f"sector_{n}"]) for n in (1, 2, 3)], [False, False, True])
        self.assert_cannot_be_passed_off(laps[0], "all the way round")

    def test_the_demonstration(self):
        laps = self.assert_flaws("until ?demoMode && ?lapsDone==1 within 200s\nrun 1s\n", "drove it itself")
        self.assert_cannot_be_passed_off(laps[0], "drove it itself")

    def test_a_lap_that_the_game_does_not_count(self):
        recovery = "key press T\nuntil pc==MainLoop && ?lapSpoiled within 5s\n"
        self.assert_flaws(START + to_segment(60) + recovery + TO_LINE, "does not count")

    def test_a_short_cut(self):
        self.script(START + "poke carSegment 200\nsave a.state\n", "--firmware", "open")
        laps = self.drive(TO_LINE, "--restore", "a.state")
        self.assert_cannot_be_passed_off(laps[0], "all the way round")

    def test_what_only_looks_and_what_comes_before_the_line_spoil_nothing(self):
        before = "save a.state\nrun 100ms\nrestore a.state\nrun 100ms\nrewind 50ms\n"
        looking = "screenshot a.png\nsave b.state\nbreak DriveCar\ncontinue\ndelete\nstep 20\nhash\n"
        self.assert_flaws(to_practice() + before + TO_LINE + to_segment(60) + looking + TO_LINE, "")

    def test_a_pause_that_outlasts_the_history(self):
        pause = ("key down SHIFT\nkey down COPY\nuntil ?paused\nkey up COPY\nkey up SHIFT\nrun 20s\n"
                 "key down DELETE\nuntil !?paused\nkey up DELETE\n")
        lap = drive_until("?lapNumber==2") + LAST_LAP
        laps = self.assert_flaws(START + pause + lap, "", arguments=["--no-history"])
        self.assertEqual(round(float(laps[0]["seconds"]) * 100), int(self.printed[-1]))


if __name__ == "__main__":
    unittest.main()

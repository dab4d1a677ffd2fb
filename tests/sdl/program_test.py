"""The window as the program opens it, on SDL's drivers that show and play nothing."""

import signal
import subprocess
import time
import unittest

from harness import PITWALL, SOURCE, ProgramTest


class WindowTest(ProgramTest):
    def use_drivers(self, audio):
        self.environment |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": audio}

    def test_no_display_points_to_headless(self):
        self.environment |= {"SDL_VIDEODRIVER": "", "XDG_RUNTIME_DIR": str(self.folder)}
        self.assertIn("--headless", self.pitwall("--no-boot", "-e", "quit", status=2).stderr)

    def test_no_audio_device_is_mentioned_and_play_goes_on(self):
        self.use_drivers("none")
        done = self.pitwall("--no-boot", "-e", "run 3f", "-e", "print 7", "-e", "quit")
        self.assertIn("no audio device", done.stderr)
        self.assertEqual(done.stdout, "7\n")

    def test_bad_settings_are_named_up_to_a_limit(self):
        self.use_drivers("dummy")
        settings = self.folder / "config/pitwall/settings.ini"
        settings.parent.mkdir(parents=True)
        settings.write_text("volume = \x1b[2J\n" * 50)
        errors = self.pitwall("--no-boot", "-e", "quit").stderr
        self.assertIn("settings.ini:20: volume is", errors)
        self.assertNotIn("settings.ini:21", errors)
        self.assertNotIn("\x1b", errors)

    def test_resume_goes_on_from_the_last_window_even_if_its_disc_was_written_back(self):
        self.use_drivers("dummy")
        self.pitwall("disc", "new", "work.ssd")
        commands = ["run 1500ms", 'type "*SAVE NEW 3000 3100\\r"', "run 3s", "poke &3000 77", "quit"]
        self.pitwall("work.ssd", "--write-back", *(word for line in commands for word in ("-e", line)))
        self.assertIn("NEW", self.pitwall("disc", "ls", "work.ssd").stdout)
        for image in ([], ["work.ssd"]):
            done = self.pitwall(*image, "--resume", "-e", "print ?&3000", "-e", "quit")
            self.assertEqual(done.stdout.split()[0], "77")

    def test_resume_passes_over_damaged_saves(self):
        self.use_drivers("dummy")
        self.pitwall("disc", "new", "work.ssd")
        for mark in (77, 88):
            self.pitwall("work.ssd", "-e", "run 1500ms", "-e", f"poke &3000 {mark}", "-e", "quit")
        for all_are_damaged in (False, True):
            saves = sorted(self.folder.rglob("automatic-*.state"), key=lambda path: path.stat().st_mtime_ns)
            for path in saves if all_are_damaged else saves[-1:]:
                path.write_bytes(path.read_bytes()[:-1])
            done = self.pitwall("work.ssd", "--resume", "-e", "print ?&3000", "-e", "quit")
            self.assertIn(f"{saves[-1].name} cannot be read", done.stderr)
            self.assertEqual("fresh start" in done.stderr, all_are_damaged)
            self.assertEqual(done.stdout.split()[0] == "77", not all_are_damaged)

    def test_a_lap_in_place_of_an_image_is_imported(self):
        self.use_drivers("dummy")
        self.pitwall("--headless", "--laps", "friend", "-e", "until pc==MainLoop", "-e", "key press SPACE",
                     "--script", SOURCE / "docs/examples/slipstream-lap.mon", "-e", "run 1s")
        lap, = (self.folder / "friend").iterdir()
        self.assertIn("is a lap: --replay", self.pitwall("--headless", lap, status=2).stderr)
        with subprocess.Popen([PITWALL, lap], env=self.environment, stderr=subprocess.DEVNULL) as window:
            imported = self.folder / "data/pitwall/laps/imported" / lap.name
            for _ in range(1200):
                if imported.exists() or window.poll() is not None:
                    break
                time.sleep(0.1)
            window.terminate()
        self.assertEqual(imported.read_bytes(), lap.read_bytes())

    def test_a_signal_ends_a_pause(self):
        # This driver's window never has the focus, so the setting pauses it for good.
        self.use_drivers("dummy")
        settings = self.folder / "config/pitwall/settings.ini"
        settings.parent.mkdir(parents=True)
        settings.write_text("pause-unfocused = on\n")
        with subprocess.Popen([PITWALL, "--no-boot", "-e", "print 1", "-e", "run 2f", "-e", "quit"],
                              env=self.environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as process:
            try:
                self.assertEqual(process.stdout.readline(), b"1\n")
                self.assertRaises(subprocess.TimeoutExpired, process.wait, 0.3)
                process.terminate()
                self.assertEqual(process.wait(120), 128 + signal.SIGTERM)
            finally:
                process.kill()


if __name__ == "__main__":
    unittest.main()

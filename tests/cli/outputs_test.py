"""--wav, --record and --feedback-log lose nothing, whatever they are pointed at and however the run ends."""

import shutil
import signal
import subprocess
import unittest
import wave

import saved_files
from harness import PITWALL, SOURCE, ProgramTest

OPTIONS = ("--wav", "--record", "--feedback-log")
ALL_THREE = ("--wav", "out.wav", "--record", "out.rec", "--feedback-log", "out.csv")


class GuardTest(ProgramTest):
    def contents(self):
        return {path: path.read_bytes() for path in self.folder.iterdir() if path.is_file()}

    def assert_refused(self, *arguments, said="would overwrite"):
        before = self.contents()
        self.assertIn(said, self.pitwall("--headless", "--no-boot", *arguments, status=2).stderr)
        self.assertEqual(self.contents(), before, arguments)

    def test_no_output_replaces_what_the_run_reads_now_or_later(self):
        self.pitwall("disc", "new", "game.ssd")
        self.script("save start\n", "--no-boot", "--record", "race")
        for name, text in {"main": "include inner\nsymbols names", "inner": "print 1", "names": "a = 1"}.items():
            (self.folder / name).write_text(text)
        (self.folder / "link").symlink_to("inner")
        for option in OPTIONS:
            for name in "game.ssd", "main", "inner", "link", "names":
                self.assert_refused(option, name, "--script", "./main")
            self.assert_refused(option, "start", "--restore", "start")
        for option in "--wav", "--feedback-log":
            self.assert_refused(option, "race", "--replay", "race")

    def test_a_file_that_is_read_later_is_kept_even_if_it_is_named_like_the_output(self):
        for option, name in ("--wav", "x.wav"), ("--record", "x.rec"), ("--printer", "x.txt"):
            (self.folder / name).write_text("print 1")
            for command in "include", "symbols", "beebasm", "rom 3", "load", "notes":
                (self.folder / "inner").write_text(f"if 1\n  {command} {name}\nend")
                (self.folder / "main").write_text("include inner")
                self.assert_refused(option, name, "-e", "print 1", "--script", "main")
                self.assert_refused(option, name, "-e", f"{command} {name}")
        self.assert_refused("-e", "trace x.txt", "-e", "include x.txt", said="a script of this run")

    def test_a_script_may_come_down_a_pipe(self):
        self.assertEqual(self.pitwall("--headless", "--script", "/dev/stdin", stdin="print 6*7").stdout, "42\n")

    def test_no_two_outputs_share_a_file(self):
        (self.folder / "link").symlink_to("new")
        self.assert_refused("--printer", "link", "--serial-out", "new")
        for first, second in (0, 1), (0, 2), (1, 2):
            self.assert_refused(OPTIONS[first], "new", OPTIONS[second], "./new")

    def test_one_bad_output_leaves_the_others_alone(self):
        self.script("run 5f\n", "--no-boot", *ALL_THREE)
        for option in OPTIONS:
            self.assert_refused(*ALL_THREE, option, "none/out", said="none/out")

    def test_commands_cannot_write_over_them(self):
        for name in ALL_THREE[1::2]:
            self.assertIn("of this run", self.script(f"save {name}\n", "--no-boot", *ALL_THREE, status=2).stderr)

    def test_each_replaces_its_own_kind_under_any_name(self):
        for option in OPTIONS:
            sizes = set()
            for fields in 5, 0:
                self.script(f"run {fields}f\nkey down A\n", "--no-boot", option, option[2:])
                sizes.add((self.folder / option[2:]).read_bytes())
            self.assertEqual(len(sizes), 2)


class ReplayTest(ProgramTest):
    def test_one_that_diverges_fails_whatever_follows_it(self):
        good = (SOURCE / "tests/history/fixtures/version-1.rec").read_bytes()
        chunks = dict(saved_files.parts(good)[0]) | {"HASH": bytes(8)}
        (self.folder / "good").write_bytes(good)
        (self.folder / "bad").write_bytes(saved_files.part(good[:saved_files.HEADER_SIZE], list(chunks.items())))
        self.pitwall("--headless", "--replay", "good")
        for commands in [], ["-e", "quit 0"]:
            self.assertIn("did not end", self.pitwall("--headless", "--replay", "bad", *commands, status=1).stderr)

    def test_one_goes_on_through_restores_and_survives_being_recorded_over(self):
        self.script('run 1s\ntype "A"\nsave other', "--no-boot")
        end = self.script('run 1s\ntype "B"\nrestore other\ntype "C"\nhash', "--no-boot", "--record", "race").stdout
        self.pitwall("--headless", "--monitor", "--replay", "race", "--record", "race", stdin="run 10f\n")
        self.assertEqual(self.script("hash", "--replay", "race").stdout, end)
        self.script('type "D"\nrewind 10ms', "--replay", "race", "--record", "race")
        self.assertEqual(list(self.folder.glob("race-*")), [])

    def test_one_that_is_recorded_over_and_cut_is_first_copied(self):
        self.script('run 1s\ntype "A"\nrun 1s', "--no-boot", "--record", "whole")
        whole = (self.folder / "whole").read_bytes()
        cuts = "run 10f\nkey press B\n", "run 1500ms\nkey down B\nrun 900ms\n", "run 3s\nrewind 2s\nfire 0 down"
        for number, commands in enumerate(cuts, 1):
            (self.folder / "race.rec").write_bytes(whole)
            self.pitwall("--headless", "--monitor", "--replay", "race.rec", "--record", "./race.rec", stdin=commands)
            self.assertEqual((self.folder / f"race-00{number}.rec").read_bytes(), whole)


class EndingTest(ProgramTest):
    def end_by(self, number):
        """Ends a run that has typed a key and gone on for three seconds."""
        commands = ["-e", "run 1s", "-e", "key press Q", "-e", "run 2s", "-e", "print 1", "-e", "run 100000s"]
        with subprocess.Popen([PITWALL, "--headless", "--no-boot", *ALL_THREE, *commands], cwd=self.folder,
                              env=self.environment, stdout=subprocess.PIPE) as process:
            process.stdout.readline()
            process.send_signal(number)
        with wave.open(str(self.folder / "out.wav")) as sound:
            self.assertGreater(sound.getnframes(), 2.9 * 48000)
            self.assertEqual(len(sound.readframes(sound.getnframes())), 2 * sound.getnframes())
        self.assertGreaterEqual((self.folder / "out.csv").read_text().count("\n"), 150)
        self.script('assert cycles >= 6000000\nwait "Q" within 1f\n', "--replay", "out.rec")
        return process.returncode

    def test_a_signal_finishes_the_files(self):
        self.assertEqual(self.end_by(signal.SIGTERM), 128 + signal.SIGTERM)

    def test_a_kill_leaves_them_good(self):
        self.assertEqual(self.end_by(signal.SIGKILL), -signal.SIGKILL)

    @unittest.skipUnless(shutil.which("Xvfb"), "it needs Xvfb")
    def test_losing_the_display_finishes_them(self):
        with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL, text=True) as server:
            self.addCleanup(server.kill)
            self.environment |= {"DISPLAY": f":{server.stdout.readline().strip()}", "SDL_VIDEODRIVER": "x11",
                                 "SDL_AUDIODRIVER": "dummy", "SDL_RENDER_DRIVER": "software"}
            with subprocess.Popen([PITWALL, "--no-boot", *ALL_THREE, "-e", "run 10f", "-e", "print 1"], cwd=self.folder,
                                  env=self.environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                  stderr=subprocess.DEVNULL) as process:
                process.stdout.readline()
                server.terminate()
                self.assertGreater(process.wait(60), 0)
        with wave.open(str(self.folder / "out.wav")) as sound:
            self.assertGreater(sound.getnframes(), 9 * 960)
        self.script("assert cycles >= 400000\n", "--replay", "out.rec")


if __name__ == "__main__":
    unittest.main()

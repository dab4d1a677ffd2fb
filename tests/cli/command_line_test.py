"""Options, exit statuses and messages, on a machine with none of Acorn's ROMs."""

import os
import pty
import subprocess
import unittest

from harness import PITWALL, ProgramTest


class CommandLineTest(ProgramTest):
    def refusal(self, *arguments):
        done = self.pitwall(*arguments, status=2)
        self.assertEqual(done.stdout, "")
        return done.stderr

    def test_version_and_help(self):
        self.assertRegex(self.pitwall("--version").stdout, r"^pitwall \d+\.\d+\.\d+\n$")
        self.assertIn("--feedback-log", self.pitwall("--help").stdout)

    def test_bad_usage_names_its_cause(self):
        for arguments, said in [(["--fast"], "--fast"), (["--model"], "--model"), (["--model", "z"], "choose b,"),
                                (["--firmware", "z"], "acorn or open"), (["a.ssd", "b.ssd"], "more than one image"),
                                (["none.ssd"], "none.ssd: No such file"), (["--symbols", "none"], "none: No such"),
                                (["--script", "none"], "none: No such"), (["--restore", "."], "folder"),
                                (["--wav", "no/x.wav"], "no/x.wav"), (["--record", "no/x"], "no/x"),
                                (["-e", "repeat 2"], "`end`"), (["-e", "print %s%n"], "%s%n"),
                                (["--model=master", "--firmware=open"], "only on model b"),
                                (["--resume"], "needs a window")]:
            self.assertIn(said, self.refusal("--headless", *arguments))

    def test_junit_never_overwrites_a_trace(self):
        (self.folder / "a9.json").write_text("[]")
        self.assertIn("would overwrite", self.refusal("cputest", "--junit", "a9.json", "."))

    def test_traces_with_and_without_symbols_agree(self):
        (self.folder / "names").write_text("table = &400\n")
        for name, options, low in (("a", [], 0), ("b", ["--symbols", "names"], 0), ("c", ["--symbols", "names"], 1)):
            self.script(f"poke &900 &BD {low} 4\nset pc = &900\ntrace {name}\nstep\n", "--no-boot", *options)
        self.assertIn("table,X", (self.folder / "b").read_text())
        self.pitwall("tracediff", "a", "b")
        self.pitwall("tracediff", "a", "c", status=1)

    def test_wait_finds_the_pound_sign_that_was_typed(self):
        self.script('run 1s\ntype "£9"\nwait "£9" within 1s\n', "--no-boot")

    def test_commands_run_in_the_order_given(self):
        (self.folder / "two.mon").write_text("print 2")
        done = self.pitwall("--headless", "-e", "print 1", "--script", "two.mon", "-e", "quit 7", "-e", "print 3",
                            status=7)
        self.assertEqual(done.stdout, "1\n2\n")

    def test_a_failing_script_names_its_line(self):
        self.assertIn("commands.mon:2", self.script("print 1\nassert 1==2\n", status=1).stderr)
        self.assertIn("commands.mon:2", self.script("print 1\nfly\n", status=2).stderr)

    def test_with_no_display_it_points_to_headless(self):
        self.assertIn("--headless", self.refusal())

    def test_a_jam_stops_the_cpu_and_not_the_program(self):
        done = self.script("run 1s\npoke &2000 2\nset pc = &2000\nrun 1s\nrun 1s\nprint cycles>4000000, pc\n",
                           "--no-boot")
        self.assertEqual(done.stdout, "1 8192\n")
        self.assertRegex(done.stderr, r"(?i)jam.*2000")

    def test_missing_roms_are_named_with_how_to_get_them(self):
        said = self.refusal("--headless", "--firmware", "acorn")
        for part in ("MOS 1.20", "BASIC II", "DFS 1.20", "pitwall roms fetch"):
            self.assertIn(part, said)
        self.assertIn("MOS 3.20", self.refusal("--headless", "--model", "master"))
        self.assertEqual(self.pitwall("roms", "list").stdout.count("missing"), 8)

    def test_a_wrong_rom_is_named(self):
        (self.folder / "os12.rom").write_bytes(bytes(16384))
        self.assertIn("os12.rom has CRC-32 ab54d286", self.refusal("--headless", "--firmware=acorn", "--roms=."))
        self.assertIn("ab54d286", self.refusal("roms", "import", "os12.rom"))
        self.assertIn("Using the open firmware", self.pitwall("--headless", "--roms=.").stderr)

    def fake_npm(self):
        npm = self.folder / "npm"
        npm.write_text(f"#!/bin/sh\necho \"$@\" > '{self.folder}/asked'\necho forged > jsbeeb-1.13.1.tgz\n")
        npm.chmod(0o755)
        self.environment["PATH"] = str(self.folder)

    def test_a_fetched_package_must_pass_its_integrity_check(self):
        self.fake_npm()
        said = self.refusal("roms", "fetch")
        self.assertIn("copyright", said)
        self.assertIn("integrity", said)

    def test_a_fetch_is_offered_only_at_a_terminal_and_run_only_on_yes(self):
        self.fake_npm()
        self.refusal("--headless", "--firmware=acorn")
        for answer, is_fetched in [(b"\n", False), (b"y\n", True)]:
            ours, theirs = pty.openpty()
            os.write(ours, answer)
            subprocess.run([PITWALL, "--headless", "--firmware=acorn"], env=self.environment, stdin=theirs,
                           stderr=theirs)
            self.assertIn(b"[y/N]", os.read(ours, 4096))
            self.assertEqual((self.folder / "asked").exists(), is_fetched)
            os.close(ours)
            os.close(theirs)


if __name__ == "__main__":
    unittest.main()

"""The prompt, at a terminal and on a pipe, and the tutorial as it is typed there."""

import csv
import os
import pty
import select
import subprocess
import termios
import time
import tty
import unittest

import harness
import walkthrough

BARE = ("--no-boot", "--monitor")


class PipeTest(harness.ProgramTest):
    def test_an_empty_line_repeats_only_a_step(self):
        typed = "poke &900 &E8 &E8 &E8 &E8\nset pc=&900\nset x=0\ns\n\r\n \nprint x\n\nprint x"
        shown = self.pitwall("--headless", *BARE, stdin=typed).stdout
        self.assertEqual(shown.splitlines()[-2:], ["3", "3"])
        self.assertNotIn("\x1b", shown)

    def test_an_empty_line_goes_on_with_a_listing(self):
        typed = "poke &900 &A9 1 &E8 &C8 &CA\ndis &900 2\n\nmem &900 2\n\n\nprint 5\n\n"
        lines = self.pitwall("--headless", *BARE, stdin=typed).stdout.splitlines()[-8:]
        self.assertEqual([line.split()[0] for line in lines],
                         ["&0900", "&0902", "&0903", "&0904", "&0900", "&0902", "&0904", "5"])

    def test_abbreviations_and_gdb_names_are_for_the_prompt_only(self):
        done = self.pitwall("--headless", *BARE, stdin="pri 42\ninfo registers\nre\nexit 3\n", status=3)
        self.assertIn("42\nPC=", done.stdout)
        self.assertIn('unknown command "re"', done.stderr)
        self.assertIn('did you mean "print"', self.script("prin 42\n", "--no-boot", status=2).stderr)

    def test_a_stop_counts_cycles_from_a_restore(self):
        self.script("run 1s\npoke &900 &E8\nset pc = &900\nset p = 4\nsave s\n", "--no-boot")
        self.assertIn("(+2)", self.script("step\n", "--restore", "s").stderr)

    def test_an_error_does_not_end_the_session(self):
        done = self.pitwall("--headless", *BARE, stdin="assert 0\nquit 5\nprint 77\n", status=5)
        self.assertIn("error: assert failed", done.stderr)
        self.assertNotIn("77", done.stdout)

    def test_an_endless_line_is_refused(self):
        self.assertIn("longer than", self.pitwall("--headless", *BARE, stdin="#" * (2**20 + 1)).stderr)

    def test_a_script_keeps_results_apart_from_stops(self):
        done = self.script("step\nprint 6*7\nuntil 0 within 1f\nprint 1\n", "--no-boot", status=1)
        self.assertEqual(done.stdout, "42\n")
        self.assertIn("commands.mon:3: timed out", done.stderr)

    def test_discs_can_be_changed(self):
        self.pitwall("disc", "new", "blank.ssd")
        hashes = self.script("hash\ninsert 1 blank.ssd\nhash\neject 1\nhash\n", "--no-boot").stdout.split()
        self.assertNotIn(hashes[1], (hashes[0], hashes[2]))
        self.assertIn("missing.ssd", self.script("insert missing.ssd\n", "--no-boot", status=2).stderr)

    def test_the_tutorial_on_the_bundled_game(self):
        [(arguments, lines)] = walkthrough.sessions(None)
        self.assertIn("wrote &80", walkthrough.follow(self, arguments, lines))
        with open(self.folder / "forces.csv") as file:
            rows = list(csv.DictReader(file))
        self.assertEqual({row["x"] for row in rows}, {"0", "1"})


class TerminalTest(harness.ProgramTest):
    def start(self):
        self.terminal, other_end = pty.openpty()
        self.addCleanup(os.close, self.terminal)
        environment = self.environment | {"TERM": "xterm", "NO_COLOR": ""}
        self.process = subprocess.Popen(["setsid", "--ctty", harness.PITWALL, "--headless", *BARE], env=environment,
                                        stdin=other_end, stdout=other_end, stderr=other_end)
        os.close(other_end)
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)
        self.shown = ""
        self.type("", "(pitwall) ")

    def type(self, keys, *answers):
        """Waits for each answer in turn."""
        os.write(self.terminal, keys.encode())
        for answer in answers:
            while answer not in self.shown:
                self.assertTrue(select.select([self.terminal], [], [], 60)[0], f"no {answer!r} in {self.shown!r}")
                self.shown += os.read(self.terminal, 4096).decode(errors="replace")
            self.shown = self.shown.split(answer, 1)[1]
            # libedit prints a prompt just before it takes the terminal, which would meanwhile act on Ctrl+C and Ctrl+D.
            while answer in ("(pitwall) ", "... ") and termios.tcgetattr(self.terminal)[tty.LFLAG] & termios.ICANON:
                time.sleep(0.001)

    def test_completion_breaking_in_and_recall(self):
        self.start()
        self.type("let wheelbase = 6*7\r", "(pitwall) ")
        self.type("pri\t wheel\t+1\r", "43\r\n", "(pitwall) ")
        self.type("until 1 wi\t1s\r", "cycle 0 (+0)", "(pitwall) ")
        self.type("reverse-\t", "reverse-continue  reverse-finish")
        self.type("\x03", "^C", "(pitwall) ")
        self.type("repeat 1\r", "... ")
        self.type("print 111*5\r", "... ")
        self.type("continue\r", "... ")
        self.type("end\r", "555")
        self.type("\x03", "\x1b[1;33mInterrupted", "(pitwall) ")
        self.type("print 12*12\r", "144", "(pitwall) ")
        self.type("\x04")
        self.assertEqual(self.process.wait(60), 0)

        self.start()
        self.type("\x1b[A\r", "144")


if __name__ == "__main__":
    unittest.main()

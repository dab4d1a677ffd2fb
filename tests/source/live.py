"""A monitor that stays open while its files are changed."""

import contextlib
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

import harness


class LiveTest(harness.ProgramTest):
    @contextlib.contextmanager
    def prompt(self, *arguments: str | Path) -> Iterator[Callable[[str], str]]:
        """Gives a function that types lines, none of which may fail, and returns what they printed."""
        with subprocess.Popen([harness.PITWALL, "--headless", "--monitor", *arguments], cwd=self.folder, text=True,
                              env=self.environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT) as program:
            def enter(lines: str) -> str:
                print(lines, "print 987654321", sep="\n", file=program.stdin, flush=True)
                shown = ""
                for line in program.stdout or ():
                    if line.startswith("987654321"):
                        break
                    shown += line
                self.assertNotIn("error", shown)
                self.assertIsNone(program.poll(), shown)
                return shown

            yield enter

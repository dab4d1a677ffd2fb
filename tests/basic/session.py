"""Types lines at BASIC's prompt, by *EXEC, and gives back every byte that each one sent to the screen."""

from collections.abc import Sequence
from pathlib import Path

import harness

OPEN = ("--firmware", "open")
LAST_LINE = "?&8F=77"


class BasicTest(harness.ProgramTest):
    def transcript(self, lines: Sequence[str], firmware: Sequence[str | Path] = OPEN) -> str:
        """New lines come back as \\n. The disc, keys.ssd, keeps what was written to it."""
        (self.folder / "keys").write_bytes("".join(f"{line}\r" for line in (*lines, LAST_LINE)).encode("latin-1"))
        (self.folder / "keys.ssd").unlink(missing_ok=True)
        self.pitwall("disc", "new", "keys.ssd")
        self.pitwall("disc", "put", "keys.ssd", "keys")
        self.script(f'''wait ">"
                        type "*EXEC KEYS"
                        log word(&20E) output.csv a
                        type "\\r"
                        until ?&8F==77 within {60 + len(lines)}s''',
                    *firmware, "--no-history", "--no-boot", "--write-back", "keys.ssd")
        output = bytes(map(int, (self.folder / "output.csv").read_text().split()[1:]))
        return output.decode("latin-1").replace("\n\r", "\n")

    def answers(self, lines: Sequence[str], firmware: Sequence[str | Path] = OPEN) -> list[str]:
        """What each line printed, without its echo. A line that INPUT takes must be joined to the last by \\r."""
        rest = self.transcript(lines, firmware).removeprefix("\n>")
        found = []
        for line, following in zip(lines, (*lines[1:], LAST_LINE)):
            echo, next_echo = (text.split("\r")[0] + "\n" for text in (line, following))
            self.assertTrue(rest.startswith(echo), f"expected {echo!r} but found {rest[:300]!r}")
            end = rest.find(">" + next_echo, len(echo))
            self.assertGreaterEqual(end, 0, f"no prompt after {rest[:300]!r}")
            found.append(rest[len(echo):end])
            rest = rest[end + 1:]
        return found

    def check(self, *cases: Sequence[str]) -> None:
        """Each case is lines to type after NEW, and then what they print, spaces at the ends of rows aside."""
        answers = iter(self.answers([line for case in cases for line in ("NEW", *case[:-1])]))
        for *lines, expected in cases:
            printed = "".join(next(answers) for _ in ("NEW", *lines))
            with self.subTest(lines=lines):
                self.assertEqual(expected, "\n".join(row.strip(" ") for row in printed.strip("\n").split("\n")))

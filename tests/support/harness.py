"""What the Python tests share: the program, a scratch folder for each test, and skipping."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import NoReturn

SOURCE = Path(__file__).resolve().parents[2]
CASES = SOURCE / "tests/cases"
BUILD = Path(os.environ.get("PITWALL_BUILD", SOURCE / "build"))
PITWALL = Path(os.environ.get("PITWALL", BUILD / "pitwall"))
CORPUS = Path(os.environ.get("PITWALL_CORPUS", Path.home() / ".cache/pitwall-corpus"))
DATA_HOME = Path(os.environ.get("XDG_DATA_HOME", Path.home() / ".local/share"))
ACORN_ROMS = Path(os.environ.get("PITWALL_ROMS", DATA_HOME / "pitwall/roms"))
SKIPPED = 77


def skip(why: str) -> NoReturn:
    """Ends the whole test program, so that ctest counts it as skipped and not as passed."""
    print(f"skipped: {why}")
    sys.exit(SKIPPED)


def need_corpus(name: str) -> Path:
    if not (CORPUS / name).is_file():
        skip(f"{name} is not in {CORPUS}")
    return CORPUS / name


def need_acorn_roms() -> Path:
    if not any(ACORN_ROMS.glob("*")):
        skip(f"Acorn's ROMs are not in {ACORN_ROMS}")
    return ACORN_ROMS


def private_environment(home: Path) -> dict[str, str]:
    """An environment with none of the user's ROMs, settings, profiles or display."""
    hidden = ("PITWALL_ROMS", "DISPLAY", "WAYLAND_DISPLAY")
    folders = {f"XDG_{kind}_HOME": str(home / kind.lower()) for kind in ("DATA", "CONFIG", "STATE", "CACHE")}
    return {name: value for name, value in os.environ.items() if name not in hidden} | folders


class ProgramTest(unittest.TestCase):
    """Runs pitwall in self.folder. It finds Acorn's ROMs only if given `--roms`."""

    def run(self, result: unittest.TestResult | None = None) -> unittest.TestResult | None:
        """ctest sees only a program's status, so what is skipped within one is said for summarise.py."""
        known = len(result.skipped) if result else 0
        outcome = super().run(result)
        for why in dict.fromkeys(why for _, why in (outcome.skipped[known:] if outcome else [])):
            print(f"\nskipped in part: {why}")
        return outcome

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.environment = private_environment(self.folder)

    def pitwall(self, *arguments: str | Path, status: int = 0, stdin: str = "") -> subprocess.CompletedProcess[str]:
        done = subprocess.run([PITWALL, *arguments], cwd=self.folder, env=self.environment, input=stdin,
                              capture_output=True, text=True, errors="replace", timeout=240)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def script(self, commands: str, *arguments: str | Path, status: int = 0) -> subprocess.CompletedProcess[str]:
        """Runs monitor commands, one a line, headless."""
        (self.folder / "commands.mon").write_text(commands)
        return self.pitwall("--headless", *arguments, "--script", "commands.mon", status=status)

"""Runs one monitor script as a test, in a scratch folder: CASE [MORE ARGUMENTS FOR PITWALL...]

`# run: ARGS` gives the arguments that go before `--script CASE`. A file named there or by `load` is taken from
beside the case, or else from the corpus. Acorn's ROMs are hidden, unless the case says `# needs: acorn` or the
arguments say `--firmware acorn`. With `# picture: exact|teletext DIGEST [X,Y...]` the case ends by writing shot.png,
which must have that digest once the teletext cells at each X,Y are left out.
"""

import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import harness
import pictures

FILE_NAME = re.compile(r"\.(ssd|dsd|hfe|adf|adl|uef|bin|txt|sym|mon)$", re.IGNORECASE)


def directive(text: str, name: str) -> list[str]:
    found = re.search(rf"^# {name}:(.*)$", text, re.MULTILINE)
    return shlex.split(found[1]) if found else []


def shows(shot: Path, kind: str, expected: str, *places: str) -> bool:
    cells = [(int(x), int(y)) for x, y in (place.split(",") for place in places)]
    found = pictures.digest(kind, pictures.read(shot), cells)
    if found != expected:
        print(f"the picture's digest is {found}, not {expected}")
    return found == expected


def main(case: Path, more: list[str]) -> int:
    text = case.read_text()
    arguments = directive(text, "run") + more
    if "acorn" in directive(text, "needs") + more:
        arguments += ["--roms", str(harness.need_acorn_roms())]
    with tempfile.TemporaryDirectory() as scratch:
        for name in filter(FILE_NAME.search, arguments + re.findall(r"^load (\S+)", text, re.MULTILINE)):
            beside = case.parent / name
            shutil.copyfile(beside if beside.is_file() else harness.need_corpus(name), Path(scratch, name))
        done = subprocess.run([str(harness.PITWALL), "--headless", *arguments, "--script", str(case)], cwd=scratch,
                              env=harness.private_environment(Path(scratch)), stdin=subprocess.DEVNULL)
        picture = directive(text, "picture")
        return done.returncode or int(bool(picture) and not shows(Path(scratch, "shot.png"), *picture))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))

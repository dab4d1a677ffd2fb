"""Follows the terminal sessions of docs/tutorial.md."""

import re
import shlex

import harness

PROMPT = "(pitwall) "


def sessions(image: str | None) -> list[tuple[list[str], list[str]]]:
    """The arguments and the lines of each session that starts with this image or option."""
    blocks = re.findall(r"^```\n(.*?)^```", (harness.SOURCE / "docs/tutorial.md").read_text(), re.M | re.S)
    found = [text.splitlines() for text in "".join(blocks).split("$ pitwall ")[1:]]
    return [(shlex.split(lines[0]), lines[1:]) for lines in found if lines[0].startswith(image or "--monitor")]


def follow(test: harness.ProgramTest, arguments: list[str], lines: list[str]) -> str:
    """Types the commands at a prompt on a pipe. None may fail."""
    commands = "".join(line.removeprefix(PROMPT) + "\n" for line in lines if line.startswith(PROMPT))
    done = test.pitwall("--headless", *arguments, stdin=commands)
    test.assertNotIn("error", done.stderr)
    test.assertNotIn("start of history", done.stdout)
    return done.stdout

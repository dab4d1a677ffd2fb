"""The states and recordings that each format's first release made, on each model, and how they are made and checked.

They need Acorn's ROMs but hold nothing of them. The recordings start at power-on, when RAM is blank. In the states the
operating system has never run: a program of ours takes the machine at its first instruction.
"""

import hashlib
import random
from pathlib import Path

import harness

FOLDER = harness.SOURCE / "tests/history/fixtures"
MODELS = ("b", "b-1770", "master")
DATA = bytes(random.Random(2).choices(range(1, 256), k=200))

PROGRAM = [
    (0x900, "SEI; LDA #5; STA &FE30; LDA #3; STA &FE08; LDA #&85; STA &FE10; LDA #&55; STA &FE08; JMP &A00"),
    # Each byte from the tape goes to the screen's RAM and to sideways RAM, with the time at which it came.
    (0xA00, "LDA &FE08; LSR A; LDA &FE09; BCC &A00; STA &3000,X; STA &8000,X; LDA &FE44; STA &3100,X; INX; JMP &A00"),
]


def assembled() -> str:
    commands = ""
    for address, instructions in PROGRAM:
        for instruction in instructions.split("; "):
            commands += f'asm {address} "{instruction}"\n'
            operand = instruction.partition(" ")[2]
            address += 1 if operand in ("", "A") else 2 if operand[0] == "#" or instruction[:3] == "BCC" else 3
    return commands


def pokes(*pairs: tuple[int, int]) -> str:
    return "".join(f"poke {0xFE40 + register} {value}\n" for register, value in pairs)


SELECT_SETTING = pokes((2, 0xFF), (0, 0x02), (0, 0x82), (3, 0xFF), (15, 0x30), (0, 0xC2), (0, 0x42))
WRITE_SETTING = SELECT_SETTING + pokes((0, 0x41), (0, 0x4A), (15, 0xA7), (0, 0x42), (0, 0x02))
READ_SETTING = SELECT_SETTING + pokes((0, 0x49), (3, 0x00), (0, 0x4A)) + "poke &70 ?&FE4F\n"


def making_state(model: str) -> str:
    extra = WRITE_SETTING + "poke &FE34 5\n" if model == "master" else ""
    return f"insert data.uef\n{assembled()}{extra}set pc = &900\nrun 2500ms\nsave made.state\n"


def making_recording(model: str) -> str:
    """It ends with what format 1's machine does differently: empty sockets, a printer that is not there, and so on."""
    extra = "*CONFIGURE DELAY 33\\rMODE 132\\r" if model == "master" else "MODE 4\\r"
    return (f'run 2s\ntype "{extra}*SAVE COPY 2000+100\\r*CAT\\r"\nrun 6s\ninsert data.uef\n'
            'type "*TAPE\\r*LOAD DATA\\r"\nrun 6s\ntype "?&70=?&FE18:?&71=?&FE20:VDU 2:PRINT STRING$(99,\\"P\\")\\r"\n'
            "run 5s\n")


def since_version_2() -> str:
    """A sideways ROM, and a second scene."""
    return "rom 3 a.rom\nrun 1f\nrestore made.state\nrom 5 a.rom\nrun 1s\n"


def checking(model: str, kind: str) -> str:
    commands = "run 2s\n" if kind == "state" else ""
    if model == "master":
        commands += READ_SETTING + "poke &FE34 4\ndump &3000 &5000 shadow.bin\npoke &FE34 0\n"
    return commands + "dump 0 &8000 main.bin\npoke &FE30 5\ndump &8000 &4000 sideways.bin\n"


def digest(folder: Path) -> str:
    """Of what `checking` has dumped there, which it removes."""
    dumps = sorted(folder.glob("*.bin"))
    found = hashlib.sha256(b"".join(dump.read_bytes() for dump in dumps)).hexdigest()
    for dump in dumps:
        dump.unlink()
    return found

"""Makes OS calls from outside, on either firmware, through a few bytes of 6502 poked into RAM.

A probe is a function that drives a Machine. It names the values that it looks at, and says what the documentation
has them be. One run of the program serves any number of probes.
"""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

import harness

OSRDRM, OSEVEN, GSINIT, GSREAD = 0xFFB9, 0xFFBF, 0xFFC2, 0xFFC5
OSFIND, OSGBPB, OSBPUT, OSBGET, OSARGS, OSFILE = 0xFFCE, 0xFFD1, 0xFFD4, 0xFFD7, 0xFFDA, 0xFFDD
OSRDCH, OSWRCH, OSWORD, OSBYTE, OSCLI = 0xFFE0, 0xFFEE, 0xFFF1, 0xFFF4, 0xFFF7

DRIVER, IDLE, ON_ERROR, PRINTER, HANDLER = 0x2000, 0x2010, 0x2020, 0x2030, 0x2080
BLOCK, TEXT, DATA = 0x2100, 0x2200, 0x2300
A, X, Y, CARRY, OVERFLOW, ERROR = "?&70", "?&71", "?&72", "?&73&1", "?&73>>6&1", "?&74"

CODE = {
    # JSR call: STA &70: STX &71: STY &72: PHP: PLA: STA &73: CLI: NOP: NOP, then the idle loop
    DRIVER: "20 00 00 85 70 86 71 84 72 08 68 85 73 58 EA EA 4C 10 20",
    # LDY #0: LDA (&FD),Y: STA &74: LDX #&FF: TXS: JMP idle
    ON_ERROR: "A0 00 B1 FD 85 74 A2 FF 9A 4C 10 20",
    # Writes X bytes from TEXT: LDY #0: LDA TEXT,Y: JSR OSWRCH: INY: DEX: BNE back: RTS
    PRINTER: "A0 00 B9 00 22 20 EE FF C8 CA D0 F6 60",
    0x202: "20 20",
}


def word(value: int) -> bytes:
    return (value & 0xFFFF).to_bytes(2, "little")


def long(value: int) -> bytes:
    return value.to_bytes(4, "little")


class Machine:
    def __init__(self) -> None:
        self.lines = ["run 1s"]
        self.names: list[str] = []
        self.documented: dict[str, int] = {}
        self.subject = ""
        self.take_over()

    def take_over(self) -> None:
        for address, code in CODE.items():
            self.poke(address, bytes.fromhex(code))
        self.do("until (p&4)==0", "set s = 255", f"set pc = {IDLE}")

    def do(self, *commands: str) -> None:
        self.lines += commands

    def poke(self, address: int, data: Iterable[int]) -> None:
        self.do(f"poke {address} " + " ".join(map(str, data)))

    def start(self, entry: int, a: int | str = 0, x: int | str = 0, y: int | str = 0, carry: int = 0) -> None:
        self.do(f"until pc=={IDLE} within 1s", "poke &74 0")
        self.poke(DRIVER + 1, word(entry))
        self.do(f"set a = {a}", f"set x = {x}", f"set y = {y}", f"set p = {0x20 | carry}", f"set pc = {DRIVER}")

    def finish(self) -> None:
        self.do(f"until pc=={IDLE} within 30s")

    def call(self, entry: int, a: int | str = 0, x: int | str = 0, y: int | str = 0, carry: int = 0) -> None:
        self.start(entry, a, x, y, carry)
        self.finish()

    def osbyte(self, a: int, x: int = 0, y: int = 0) -> None:
        self.call(OSBYTE, a, x & 255, y & 255)

    def with_block(self, entry: int, a: int, block: Iterable[int]) -> None:
        self.poke(BLOCK, (value & 255 for value in block))
        self.call(entry, a, BLOCK & 255, BLOCK >> 8)

    def osword(self, a: int, block: Iterable[int]) -> None:
        self.with_block(OSWORD, a, block)

    def with_text(self, entry: int, a: int, text: str) -> None:
        self.poke(TEXT, text.encode() + b"\r")
        self.call(entry, a, TEXT & 255, TEXT >> 8)

    def star(self, command: str) -> None:
        self.with_text(OSCLI, 0, command)

    def vdu(self, *items: int | str | bytes) -> None:
        data = b"".join(bytes([i]) if isinstance(i, int) else i.encode() if isinstance(i, str) else i for i in items)
        for at in range(0, len(data), 255):
            self.poke(TEXT, data[at:at + 255])
            self.call(PRINTER, x=len(data[at:at + 255]))

    def plot(self, code: int, x: int, y: int) -> None:
        self.vdu(25, code, word(x), word(y))

    def sound(self, *parameters: int) -> None:
        self.osword(7, b"".join(map(word, parameters)))

    def see(self, what: str, expression: str, documented: int | None = None) -> None:
        """With no documented value, it is only compared between the two firmwares."""
        name = f"{self.subject} {len(self.names)}: {what}"
        self.names.append(name)
        self.do(f"print {expression}")
        if documented is not None:
            self.documented[name] = documented

    def see_xy(self, what: str, x: int, y: int) -> None:
        self.see(f"{what}, X", X, x)
        self.see(f"{what}, Y", Y, y)

    def see_bytes(self, what: str, address: int, documented: Iterable[int]) -> None:
        for offset, value in enumerate(documented):
            self.see(f"{what} +{offset}", f"?{address + offset}", value)

    def see_memory(self, what: str, start: int, end: int) -> None:
        """Compares a checksum of it."""
        self.do("let sum = 0", f"let at = {start}", f"repeat {(end - start) // 4}",
                "let sum = (sum*31 + word(at)*65536 + word(at+2)) % 1000000007", "let at = at+4", "end")
        self.see(what, "sum")


Probe = Callable[[Machine], None]


def run(test: harness.ProgramTest, probes: Iterable[Probe], *options: str | Path) -> tuple[dict[str, int], Machine]:
    """What the probes saw, by name. The machine has a blank disc."""
    machine = Machine()
    for probe in probes:
        machine.subject = probe.__name__
        probe(machine)
    (test.folder / "blank.ssd").unlink(missing_ok=True)
    test.pitwall("disc", "new", "blank.ssd")
    printed = test.script("\n".join(machine.lines), "--no-boot", "blank.ssd", *options).stdout.split()
    return dict(zip(machine.names, map(int, printed), strict=True)), machine


def differences(seen: dict[str, int], wanted: dict[str, int]) -> list[str]:
    return [f"{name} is {seen[name]}, not {value}" for name, value in wanted.items() if seen[name] != value]


def heard(test: harness.ProgramTest, machine: Machine, channel: int, *options: str | Path) -> list[tuple[int, int]]:
    """A tone channel's period and attenuation (0-15) at each `info sound` in the machine's commands."""
    printed = test.script("\n".join(machine.lines), "--no-boot", *options).stdout
    found = re.findall(rf"\(SOUND {channel}\)\W+period\W+(\d+).*volume\W+(?:off|(\d+) dB)", printed)
    return [(int(period), int(decibels or 30) // 2) for period, decibels in found]


def periods(test: harness.ProgramTest, channel: int, pitches: Iterable[int], *options: str | Path) -> list[int]:
    machine = Machine()
    for pitch in pitches:
        machine.sound(0x10 + channel, -15, pitch, 255)
        machine.do("run 20ms", "info sound")
    return [period for period, _ in heard(test, machine, channel, *options)]

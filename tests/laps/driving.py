"""Driving laps of Slipstream, and reading and forging their files by the layout in docs/laps.md."""

import csv
import io
import struct
import zlib
from pathlib import Path

from harness import SOURCE, ProgramTest

EXAMPLE = (SOURCE / "docs/examples/slipstream-lap.mon").read_text()
STEERING = EXAMPLE[EXAMPLE.index("    # The game works out"):EXAMPLE.index("  end\nend")]
HEAD_SIZE = 328
GAME_AT, TRACK_AT, SETUP_AT, SECONDS_AT, SECTORS_AT, FLAWS_AT, ID_AT = 12, 76, 140, 284, 288, 304, 316


def drive_until(condition: str) -> str:
    return f"repeat 3000\n  repeat !({condition})\n{STEERING}  end\nend\nassert {condition}\n"


def to_segment(segment: int) -> str:
    return drive_until(f"?carSegment>={segment} && ?carSegment<{segment + 4}")


def to_practice(circuit: int = 1) -> str:
    """Ends in the run up to the line."""
    return (f"until pc==MainLoop within 10s\nkey press {circuit}\nuntil pc==MainLoop && ?circuitNumber=={circuit}\n"
            "run 500ms\nkey press RETURN\nrun 500ms\nkey press RIGHT\nkey press SPACE\n"
            "until pc==MainLoop && ?gameState==2 within 5s\nkey down SHIFT\nkey press F2\nkey up SHIFT\n")


TO_LINE = "let lap = ?lapNumber\n" + drive_until("?lapNumber>lap")
LAST_LAP = "print bcd(?(lastLap+2))*6000 + bcd(word(lastLap))\n"


class LapTest(ProgramTest):
    def drive(self, commands: str, *arguments: str | Path, folder: str = "laps") -> list[dict[str, str]]:
        self.printed = self.script(commands, "--firmware", "open", "--laps", folder, *arguments).stdout.split()
        return self.laps(folder)

    def laps(self, folder: str = "laps") -> list[dict[str, str]]:
        return list(csv.DictReader(io.StringIO(self.pitwall("laps", "list", "--csv", "--", folder).stdout)))

    def samples(self, lap: str | Path) -> list[dict[str, float]]:
        self.pitwall("laps", "export", lap, "samples.csv")
        with open(self.folder / "samples.csv", newline="") as file:
            return [{name: float(value) for name, value in row.items()} for row in csv.DictReader(file)]

    def assert_fails_proof(self, lap: str | Path, cause: str) -> None:
        self.assertIn(cause, self.pitwall("laps", "verify", lap, status=1).stderr)


def with_checksum(data: bytes) -> bytes:
    return data + struct.pack("<I", zlib.crc32(data))


class Forgery:
    """A lap file in pieces. It is put together again with good checksums."""

    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        self.head = bytearray(data[:HEAD_SIZE - 4])
        self.count, self.start, size = struct.unpack_from("<IQI", data, HEAD_SIZE)
        at = HEAD_SIZE + 16
        self.planes = bytearray(zlib.decompress(data[at:at + size]))
        self.recording = data[at + size + 4:-4]

    def set_number(self, at: int, value: int) -> "Forgery":
        struct.pack_into("<I", self.head, at, value)
        return self

    def set_text(self, at: int, text: str) -> "Forgery":
        self.head[at:at + 64] = text.encode().ljust(64, b"\0")
        return self

    def write(self, path: Path) -> Path:
        packed = zlib.compress(self.planes)
        body = struct.pack("<IQI", self.count, self.start, len(packed)) + packed
        body += struct.pack("<I", len(self.recording)) + self.recording
        path.write_bytes(with_checksum(with_checksum(bytes(self.head)) + body))
        return path

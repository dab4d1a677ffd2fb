"""Discs laid out by hand, and a test case that runs `pitwall disc`."""

import io
import struct
import zipfile
from typing import Any

from harness import ProgramTest

Sector = tuple[Any, ...]
CODE = bytes(range(256)) * 3 + b"end"


def dfs_disc(*files: tuple[bytes, bytes], sectors: int = 800) -> bytes:
    """Each file is (eight bytes of name, contents). Laid out by hand, as the DFS user guide describes."""
    names, addresses, data = b"", b"", b""
    for name, contents in files:
        names = name + names
        addresses = struct.pack("<HHHBB", 0x1900, 0x8023, len(contents), 0xCC, 2 + len(data) // 256) + addresses
        data += contents + bytes(-len(contents) % 256)
    facts = bytes([0, len(names), 0x30 | sectors >> 8, sectors & 255])
    return (b"BRANDS H" + names).ljust(256, b"\0") + (b"ATCH" + facts + addresses).ljust(256, b"\0") + data


def adfs_directory(*entries: tuple[bytes, int, int]) -> bytes:
    """Each entry is (name, sector, length); one with no length is a directory."""
    body = b"\0Hugo"
    for name, sector, length in entries:
        letters = bytearray((name + b"\r").ljust(10, b"\0"))
        letters[0] |= 0x80
        letters[3] |= 0 if length else 0x80
        body += letters + struct.pack("<IIII", 0xE00, 0xE10, length or 0x500, sector)
    return (body.ljust(0x4D9, b"\0") + b"Pits\r").ljust(0x4FB, b"\0") + b"Hugo\0"


def adfs_disc(inner_sector: int = 7) -> bytes:
    """640K, with its one file at the start of side 1, which is the image's second track."""
    start = (bytes(0xFC) + b"\x00\x0a\x00").ljust(512, b"\0")
    start += adfs_directory((b"Cars", inner_sector, 0)) + adfs_directory((b"RaltRT3", 1280, len(CODE)))
    return start.ljust(4096, b"\0") + CODE


def fsd(*tracks: list[Sector]) -> bytes:
    """Each track is a list of sectors: an ID, and unless it is unreadable a result and the bytes that were read."""
    image = b"FSD\x12\x34\x56\x78\x9aA title\0" + bytes([len(tracks) - 1])
    for number, sectors in enumerate(tracks):
        image += bytes([number, len(sectors)]) + (bytes([0xFF if len(sectors[0]) > 1 else 0]) if sectors else b"")
        for identity, *reading in sectors:
            image += bytes(identity)
            if reading:
                image += bytes([(len(reading[1]) // 128).bit_length() - 1, reading[0]]) + reading[1]
    return image


def usual_tracks(disc: bytes) -> list[list[Sector]]:
    return [[((track, 0, sector, 1), 0, disc[(10 * track + sector) * 256:][:256].ljust(256, b"\0"))
             for sector in range(10)] for track in range(-(-len(disc) // 2560))]


def zipped(members: dict[str, bytes]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


DISC = dfs_disc((b"REVS   $", CODE), (b"NOTES  \xd4", b"Lap `5\rBox\n\r"))


class DiscTest(ProgramTest):
    def write(self, name: str, data: bytes) -> str:
        (self.folder / name).write_bytes(data)
        return name

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def disc(self, *arguments: str) -> str:
        return self.pitwall("disc", *arguments).stdout

    def file(self, image: str, name: str, *options: str) -> bytes:
        self.disc("get", image, name, "got", "--no-inf", *options)
        return (self.folder / "got").read_bytes()

    def refused(self, cause: str, *arguments: str) -> None:
        self.assertIn(cause, self.pitwall("disc", *arguments, status=2).stderr)

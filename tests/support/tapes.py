"""Tape images, made from the description of the cassette format."""

import binascii
import struct
import zlib


def checked(data: bytes) -> bytes:
    return data + struct.pack(">H", binascii.crc_hqx(data, 0))


def blocks(name: str, data: bytes, address: int = 0xFFFF0E00, entry: int = 0xFFFF8023,
           locked: bool = False) -> list[bytes]:
    parts = [data[at:at + 256] for at in range(0, len(data), 256)]
    return [b"*" + checked(name.encode() + struct.pack("<xIIHHB4x", address, entry, number, len(part),
                                                       (0x80 if number == len(parts) - 1 else 0) + locked))
            + checked(part) for number, part in enumerate(parts)]


def uef(tape: list[bytes], baud: int = 1200) -> bytes:
    def chunk(kind: int, body: bytes) -> bytes:
        return struct.pack("<HI", kind, len(body)) + body

    carrier = chunk(0x110, struct.pack("<H", 3600))
    recording = carrier.join(chunk(0x100, block) for block in tape)
    return b"UEF File!\0\x0a\0" + chunk(0x117, struct.pack("<H", baud)) + carrier + recording + carrier


def csw(tape: list[bytes], speed: float) -> bytes:
    leader = "1" * 1800
    bits = leader + "".join("".join("0" + f"{byte:08b}"[::-1] + "1" for byte in block) + leader
                            for block in tape)
    pulses = bytearray()
    quarters = 0
    for length in (length for bit in bits for length in ((1, 1, 1, 1) if bit == "1" else (2, 2))):
        pulses.append(int((quarters + length) * 44100 / 4800 / speed) - int(quarters * 44100 / 4800 / speed))
        quarters += length
    return b"Compressed Square Wave\x1a\2\0" + struct.pack("<IIB18x", 44100, len(pulses), 2) + zlib.compress(pulses)

"""States and recordings, taken apart and put together from the description in docs/states.md."""

import struct
import zlib

HEADER_SIZE = 14
Chunks = list[tuple[str, bytes]]


def chunks(contents: bytes) -> Chunks:
    found = []
    while contents:
        tag, size = struct.unpack_from("<4sI", contents)
        found.append((tag.decode(), contents[8:8 + size]))
        contents = contents[8 + size:]
    return found


def parts(file: bytes) -> list[Chunks]:
    found = []
    checked_from, at = 0, HEADER_SIZE
    while at < len(file):
        size, packed = struct.unpack_from("<II", file, at)
        end = at + 8 + packed
        contents = zlib.decompress(file[at + 8:end])
        if len(contents) != size or file[end:end + 4] != struct.pack("<I", zlib.crc32(file[checked_from:end])):
            raise ValueError(f"the part at {at} is damaged")
        found.append(chunks(contents))
        checked_from = at = end + 4
    return found


def sealed(header: bytes, size: int, packed: bytes) -> bytes:
    """A part. Any but the first has no header."""
    body = header + struct.pack("<II", size, len(packed)) + packed
    return body + struct.pack("<I", zlib.crc32(body))


def part(header: bytes, its_chunks: Chunks) -> bytes:
    contents = b"".join(struct.pack("<4sI", tag.encode(), len(body)) + body for tag, body in its_chunks)
    return sealed(header, len(contents), zlib.compress(contents, 1))

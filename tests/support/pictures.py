"""Screenshots, and the digests by which a case names the picture that another emulator drew."""

import hashlib
import subprocess
from pathlib import Path

Rows = list[bytes]
CELL_WIDTH, CELL_HEIGHT = 16, 20


def read(path: Path) -> Rows:
    """One byte a pixel: the BBC's colour number."""
    _, size, _, rgb = subprocess.run(["pngtopnm", path], capture_output=True, check=True).stdout.split(b"\n", 3)
    planes = (rgb[bit::3].translate(bytes(128) + bytes([1 << bit]) * 128) for bit in range(3))
    pixels = bytes(map(sum, zip(*planes)))
    width = int(size.split()[0])
    return [pixels[at:at + width] for at in range(0, len(pixels), width)]


def crop(rows: Rows) -> Rows:
    lit = [y for y, row in enumerate(rows) if any(row)]
    if not lit:
        return []
    left = min(len(row) - len(row.lstrip(b"\0")) for row in rows)
    right = max(len(row.rstrip(b"\0")) for row in rows)
    return [row[left:right] for row in rows[lit[0]:lit[-1] + 1]]


def without_cell(rows: Rows, left: int, top: int) -> Rows:
    return [row[:left] + bytes(CELL_WIDTH) + row[left + CELL_WIDTH:] if top <= y < top + CELL_HEIGHT else row
            for y, row in enumerate(rows)]


def digest(kind: str, rows: Rows, cells_left_out: list[tuple[int, int]]) -> str:
    """Borders do not count. Three teletext half-dots share four pixels, and emulators differ on the middle two."""
    for left, top in cells_left_out:
        rows = without_cell(rows, left, top)
    if kind == "teletext":
        rows = [row[0::4] + row[3::4] for row in rows]
    return hashlib.sha256(b"\xff".join(crop(rows))).hexdigest()[:16]

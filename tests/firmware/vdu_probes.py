"""The VDU driver. Whole screens are compared between firmwares, so text is in characters that the probes define."""

import random

from calls import BLOCK, CARRY, DATA, IDLE, OSWRCH, X, Y, Machine, word

SHAPE = bytes([0x81, 0x42, 0x24, 0x18, 0xF0, 0x0F, 0xAA, 0x55])
MODES = ((0x30, 80, 32, 0x9C), (0x30, 40, 32, 0xD8), (0x30, 20, 32, 0xF4), (0x40, 80, 25, 0x9C),
         (0x58, 40, 32, 0x88), (0x58, 20, 32, 0xC4), (0x60, 40, 25, 0x88), (0x7C, 40, 25, 0x4B))


def see_cursor(m: Machine, what: str, x: int, y: int) -> None:
    m.osbyte(134)
    m.see_xy(what, x, y)


def see_screen(m: Machine, what: str, mode: int) -> None:
    m.see_memory(f"MODE {mode} {what}", MODES[mode][0] << 8, 0x8000)


def see_point(m: Machine, x: int, y: int, colour: int) -> None:
    m.osword(9, word(x) + word(y))
    m.see(f"POINT({x},{y})", f"?{BLOCK + 4}", colour)


def text(m: Machine) -> None:
    m.vdu(23, 224, SHAPE)
    m.osword(10, [224])
    m.see_bytes("OSWORD 10", BLOCK + 1, SHAPE)
    m.see_bytes("user characters", 0xC00, SHAPE)
    for mode, (page, columns, rows, ula) in enumerate(MODES):
        m.vdu(22, mode)
        m.see_bytes("text window", 0x308, (0, rows - 1, columns - 1, 0))
        m.see("ULA control", "?&248&254", ula & 254)
        m.osbyte(132)
        m.see("HIMEM", Y, page)
        for address in (*range(0x34E, 0x35D), *range(0x35F, 0x364)):
            m.see(f"MODE {mode} variable {address:X}", f"?{address}")
        for character in "A#_`":
            m.vdu(character, 8)
            m.osbyte(135)
            m.see_xy("OSBYTE 135", ord(character), mode)
        m.vdu(17, 2, 17, 129, 12, 31, columns - 1, 3, 224, 224)
        see_cursor(m, "wrapping", 1, 4)
        m.vdu(8, 8, 11, 31, columns, 0)
        see_cursor(m, "backing up", columns - 1, 2)
        m.vdu(31, 2, rows - 1, 224, 10, 10, 224, 224, 127, 30, 11, 224)
        m.see("screen start", "word(&350)")
        see_screen(m, "scrolled", mode)
        m.vdu(28, 3, 9, 8, 6, 17, 128, 12, bytes([224]) * 27, 30, 11, 9, 224)
        see_cursor(m, "in a window", 2, 0)
        see_screen(m, "scrolled in a window", mode)
    m.vdu(22, 7, 21, "AB", 6, "#")
    m.see_bytes("VDU 21, and teletext's hash", 0x7C00, (95, 32))


def colours(m: Machine) -> None:
    for mode, defaults in ((4, (0, 7)), (5, (0, 1, 3, 7)), (2, range(16))):
        m.vdu(22, mode)
        for logical, physical in enumerate(defaults):
            m.osword(11, [logical])
            m.see(f"MODE {mode} colour {logical}", f"?{BLOCK + 1}", physical)
    m.vdu(19, 3, 6, 0, 0, 0)
    m.osword(12, [4, 1, 0, 0, 0])
    m.see_bytes("palette", 0x36F + 3, (6, 1))
    m.vdu(17, 1, 23, 224, SHAPE, 224)
    m.see_bytes("red dots in MODE 2", 0x3000, (2, 1, 0, 0, 3, 0, 2, 1))


def points(m: Machine) -> None:
    m.vdu(22, 1)
    for action, colour, result in ((0, 1, 1), (1, 2, 3), (2, 2, 2), (3, 3, 1), (4, 0, 2)):
        m.vdu(18, action, colour)
        m.plot(69, 100, 200)
        see_point(m, 103, 203, result)
    see_point(m, 104, 200, 0)
    see_point(m, 1280, 0, 255)
    m.vdu(29, word(100), word(100), 24, word(0), word(0), word(200), word(200), 18, 0, 131, 16)
    for x, y, colour in ((0, 0, 3), (200, 200, 3), (-4, 0, 255)):
        see_point(m, x, y, colour)
    m.plot(4, 40, 80)
    m.plot(0, 8, -12)
    m.osword(13, bytes(8))
    m.see_bytes("the last two points", BLOCK, word(40) + word(80) + word(48) + word(68))
    m.vdu(26)
    see_point(m, 96, 100, 0)
    m.osbyte(160, 0x55)
    m.see("OSBYTE 160", X, 1)


def shapes(m: Machine) -> None:
    ends = ((1279, 512), (640, 0), (1040, 912), (900, 600), (700, 1000), (100, 700), (500, 30), (-300, 200), (652, 520))
    for mode in (0, 2, 5):
        for code in (5, 14, 21):
            m.vdu(22, mode)
            for x, y in ends:
                m.plot(4, 640, 512)
                m.plot(code, x, y)
            see_screen(m, f"lines by PLOT {code}", mode)
        m.vdu(22, mode)
        for code, x, y in ((4, 100, 100), (4, 500, 100), (85, 100, 400), (85, 500, 400)):
            m.plot(code, x, y)
        for x, y, inside in ((104, 100, 1), (496, 400, 1), (300, 250, 1), (512, 250, 0), (300, 404, 0)):
            m.osword(9, word(x) + word(y))
            m.see("a rectangle of two triangles", f"?{BLOCK + 4}!=0", inside)
        m.plot(77, 700, 200)
        m.see("where a row fill ends", "word(&324)")
        m.see("where it began", "word(&314)")
        m.plot(94, 200, 300)
        see_screen(m, "rectangle and row fills", mode)
        m.vdu(22, mode)
        for code, x, y in ((4, 30, 50), (4, 1400, 300), (85, 610, 1100), (86, 200, 700)):
            m.plot(code, x, y)
        for x, y, inside in ((1270, 300, 1), (400, 800, 1), (200, 120, 1), (200, 40, 0), (40, 400, 0)):
            m.osword(9, word(x) + word(y))
            m.see("clipped triangles, the second inverting the first", f"?{BLOCK + 4}!=0", inside)
        m.vdu(22, mode, 5, 18, 3, 1)
        m.plot(4, 1100, 500)
        m.vdu(bytes([224]) * 14, 127, 10, 224, 13, 11, 224, 30, 224, 8, 8, 224, 4)
        see_screen(m, "text at the graphics cursor", mode)
    m.vdu(22, 7)


def see_last_points(m: Machine, what: str, *coordinates: int) -> None:
    m.osword(13, bytes(8))
    m.see_bytes(what, BLOCK, b"".join(map(word, coordinates)))


def edges(m: Machine) -> None:
    """The expected values were observed on Acorn's OS."""
    for code in 65, 13, 12:
        m.call(OSWRCH, code, carry=1)
        m.see("OSWRCH clears the carry", CARRY, 0)
    m.vdu(22, 4, 5)
    for x, y, code, after in ((-40, 500, 8, (-72, 500)), (1300, 500, 9, (1332, 500)), (600, 1032, 11, (600, 1064)),
                              (1260, -12, 224, (1292, -12)), (600, -12, 10, (600, -44)), (1260, 500, 9, (0, 468))):
        m.plot(4, x, y)
        m.vdu(code)
        m.see_bytes(f"VDU 5 wraps only inside the window: {x},{y}", 0x310, word(after[0]) + word(after[1]))
    m.vdu(4)
    for action, code, end in ((0, 13, 1), (3, 13, 0), (0, 14, 0), (0, 29, 1)):
        m.vdu(12, 18, action, 1)
        m.plot(4, 100, 100)
        m.plot(code, 400, 300)
        see_point(m, 400, 300, end)
    m.vdu(12)
    m.plot(69, 400, 300)
    for code, x, points in ((77, 400, (400, 304, 400, 300)), (77, 1400, (1400, 304, 1400, 300)),
                            (93, 500, (500, 300, 496, 300)), (93, 1400, (1400, 304, 1400, 300))):
        m.plot(code, x, 300)
        see_last_points(m, f"PLOT {code} with nothing to fill", *points)
    m.vdu(22, 7)


def inner_routines(m: Machine) -> None:
    """Those of MOS 1.20 that games call. The expected values were observed there."""
    m.call(0xCB1D, 4)
    m.see("&CB1D sets the mode", "?&355", 4)
    m.poke(0x35D, word(0xCCB3))
    m.call(0xD371, 0x55)
    m.see_bytes("&CCB3 fills from &6B00", 0x6AFF, (0, 0x55))
    m.see("to the top", "?&7FFF", 0x55)
    m.poke(DATA, b"\x20\x49\xfaAB\r\0\x60")
    for wanted, row in (0, 0), (1, 1):
        m.call(DATA, wanted)
        see_cursor(m, "&FA49 prints what follows", 0, row)
    m.call(0xC300, 7)
    m.see("&C300 sets the mode", "?&355", 7)
    for first, end in (0xC375, 0xC41C), (0xC43A, 0xC448), (0xC44B, 0xC454), (0xC459, 0xC4AA), (0xD940, 0xD976):
        for address in range(first, end):
            m.see(f"the table at {address:X}", f"?{address}")


def scribbles(m: Machine) -> None:
    """Seeded shapes, some off the screen, inverting each other so that one wrong pixel shows."""
    chance = random.Random(1)
    for mode in (0, 1, 2, 4, 5):
        m.vdu(22, mode, 18, 3, 7, 31, 0, 31, 10, 10, 24, word(40), word(20), word(1200), word(1000))
        for _ in range(40):
            m.plot(chance.choice((4, 5, 13, 21, 29, 85, 86, 77, 94)), *(chance.randint(-100, 1350) for _ in "xy"))
        see_screen(m, "scribbled on", mode)
    m.vdu(22, 7)


def stripes(m: Machine) -> None:
    """GCOL's undefined actions, over a background that has every pair of bits."""
    for mode in (1, 2, 4):
        m.vdu(22, mode, 17, 129, 28, 0, 31, 9, 0, 12, 26)
        for row in range(64):
            m.vdu(18, 5 + row // 4, row * 7 % 16)
            m.plot(4, 0, row * 8)
            m.plot(5, 1279, row * 8)
        see_screen(m, "GCOL 5 to 20", mode)
    m.vdu(22, 4, 18, 7, 1)
    m.plot(5, 1279, 0)
    m.see("a striped line", "?&7EC7!=0 && ?&7EC7!=255", 1)


def points_without_graphics(m: Machine) -> None:
    for mode in (3, 6, 7):
        m.vdu(22, mode)
        see_point(m, 1270, 1020, 0)
        see_point(m, 1280, 0, 255)


def scrolling(m: Machine) -> None:
    """A window, wherever the end of the screen's memory falls in it."""
    for mode, bottom, right in ((4, 31, 39), (2, 31, 19)):
        m.vdu(22, mode, 23, 224, SHAPE, 23, 225, SHAPE[::-1])
        for left in (0, 1, 3):
            m.vdu(26, 31, 0, bottom, bytes([10]) * 7, 28, left, bottom, right - left, 2)
            m.vdu(bytes([224, 225, 32, 224, 224, 32, 225] * 150), 30, 11, 11, 224)
            see_screen(m, f"scrolled from column {left}", mode)


def no_scrolling(m: Machine) -> None:
    """With bit 1 of the status set, the cursor goes round to the other edge."""
    m.vdu(22, 4)
    m.poke(0xD0, [2])
    m.vdu(31, 39, 31, "A")
    see_cursor(m, "after the last cell", 0, 0)
    m.vdu(8)
    see_cursor(m, "before the first", 39, 31)
    m.see("screen start", "word(&350)", 0x5800)
    m.vdu(22, 7)
    m.see("the status in a new mode", "?&D0", 2)
    m.poke(0xD0, [0])


def unfinished_code(m: Machine) -> None:
    for call, buffer, wanted in ((15, 1, 0), (21, 0, 0), (21, 5, 2)):
        m.vdu(19, 1, 6, 0)
        m.osbyte(call, buffer)
        m.see(f"parameters wanted after *FX{call},{buffer}", "-?&26A&255", wanted)
        m.vdu(0, 0, 20)


def pace(m: Machine) -> None:
    """Within a third of the cycles that a BBC Micro takes, which is what a loader allows between bytes of tape."""
    window = (28, 1, 20, 18, 5, 31, 0, 15)
    for setting, code, usual in (((22, 7, *window), 10, 8900), ((22, 4, *window), 10, 44900), ((22, 2), 12, 105200)):
        m.vdu(*setting)
        m.do("let before = cycles")
        m.call(OSWRCH, code)
        m.see(f"VDU {code} after {setting}", f"abs(cycles-before-{usual}) < {usual // 3}", 1)


def paging(m: Machine) -> None:
    """A page ends only where the window would scroll, and keeps a quarter of the screen from the last."""
    for mode, window, first, later in ((7, (), 24, 18), (4, (), 31, 24), (7, (28, 0, 20, 39, 10), 10, 5)):
        m.vdu(22, mode, *window, 14)
        for lines in (first, later - 1):
            m.vdu(bytes([10]) * lines)
            m.start(OSWRCH, 10)
            m.do("run 100ms")
            m.see(f"waiting after {lines} lines", f"pc!={IDLE} && s<250", 1)
            m.do("key press SHIFT")
        m.vdu(15)


PROBES = [text, colours, points, shapes, edges, inner_routines, scribbles, stripes, points_without_graphics, scrolling,
          no_scrolling, unfinished_code, pace, paging]

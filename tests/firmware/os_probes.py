"""The OS's calls, with their documented results."""

from calls import (A, BLOCK, CARRY, DATA, ERROR, GSINIT, GSREAD, HANDLER, IDLE, OSBYTE, OSEVEN, OSRDCH, OSWORD,
                   OVERFLOW, TEXT, X, Y, Machine, word)

DEFAULTS = {177: 0, 179: 0x19, 180: 0x19, 189: 4, 190: 0, 194: 25, 195: 25, 196: 50, 197: 8, 198: 0, 199: 0,
            200: 0, 201: 0, 202: 0x20, 210: 0, 211: 3, 212: 0x90, 214: 6, 218: 0, 219: 9, 220: 27, 221: 1, 222: 0xD0,
            223: 0xE0, 224: 0xF0, 225: 1, 226: 0x80, 227: 0x90, 228: 0, 229: 0, 230: 0, 231: 255, 233: 255, 234: 0,
            235: 0, 236: 0, 237: 0, 241: 0, 245: 1, 246: 10, 247: 0, 253: 1, 254: 0x80, 255: 255}


def variables(m: Machine) -> None:
    for number, value in DEFAULTS.items():
        m.osbyte(number, 0, 255)
        m.see(f"OSBYTE {number}", X, value)
        m.see(f"where OSBYTE {number} is kept", f"?{0x190 + number}", value)
    for number, address in ((166, 0x190), (168, 0xD9F), (170, 0x2A1), (174, 0x300)):
        m.osbyte(number, 0, 255)
        m.see_xy(f"OSBYTE {number}", *word(address))
    for register in (0xFE42, 0xFE46, 0xFE47, 0xFE4B, 0xFE4C, 0xFE4E, 0xFE63, 0xFE6B, 0xFE6C, 0xFE6E):
        m.see(f"VIA register {register:X}", f"?{register}")
    m.osbyte(241, 0x5A, 0)
    m.osbyte(241, 0x01, 0x0F)
    m.see("(old AND Y) EOR X", "?&281", 0x0B)
    m.see("length of the default vectors", "?&FFB6", 54)
    m.see("default WRCHV", "word(word(&FFB7)+14)==word(&20E)", 1)


def simple_calls(m: Machine) -> None:
    for call, variable in ((4, 237), (5, 245), (6, 246), (9, 195), (10, 194), (11, 196), (12, 197), (16, 189)):
        m.osbyte(call, 2)
        m.see(f"OSBYTE {call} returns the old value", X, DEFAULTS[variable])
        m.see(f"OSBYTE {call} sets {variable}", f"?{0x190 + variable}", 2)
        m.see(f"OSBYTE {call} keeps A", A, call)
        m.osbyte(call, DEFAULTS[variable])
    m.osbyte(1, 1)
    m.osbyte(1, 3, 1)
    m.see("OSBYTE 1 ignores Y", "?&281", 3)
    m.osbyte(1)
    for call, x, old in ((8, 1, 0x64), (7, 1, 0x67), (137, 1, 0x7F), (137, 0, 0xFF)):
        m.osbyte(call, x)
        m.see_xy(f"OSBYTE {call} returns the serial ULA's old setting", old, old)
    m.osbyte(0, 1, 9)
    m.see_xy("OS version", 1, 0)
    m.osbyte(0, 0)
    m.see("OS version as an error", ERROR, 247)
    m.see("which ends .20", "word(word(&FD)+5)", 0x322E)
    m.osbyte(129, 0, 255)
    m.see("machine type", X, 255)
    m.osbyte(130)
    m.see_xy("high order address", 255, 255)
    m.osbyte(131)
    m.see_xy("OSHWM", 0, 0x19)
    for mode, page in enumerate((0x30, 0x30, 0x30, 0x40, 0x58, 0x58, 0x60, 0x7C)):
        m.osbyte(133, mode)
        m.see_xy(f"HIMEM for MODE {mode}", 0, page)
    m.osbyte(114, 1, 2)
    m.see("an unknown call sets V", OVERFLOW, 1)
    m.see("X after an unknown call", X)
    m.osbyte(151, 0x62, 0xA5)
    m.osbyte(150, 0x62)
    m.see("SHEILA", Y, 0xA5)
    m.osword(6, word(DATA) + b"\xff\xff\x77")
    m.osword(5, word(DATA) + b"\xff\xff\0")
    m.see("OSWORD 5 and 6", f"?{BLOCK + 4}", 0x77)


def buffers(m: Machine) -> None:
    for buffer, room in ((3, 63), (4, 15), (7, 15)):
        m.osbyte(128, -1 - buffer, 255)
        m.see(f"room in buffer {buffer}", X, room)
    for count in range(32):
        m.osbyte(138, 0, 65 + count)
    m.see("the keyboard buffer is full", CARRY, 1)
    m.osbyte(128, -1, 255)
    m.see("keys waiting", X, 31)
    m.osbyte(152, 0)
    m.see("OSBYTE 152 finds one", CARRY, 0)
    m.see("and points at it", "?(word(&FA)+?&72)")
    m.osbyte(145, 0)
    m.see("first out", Y, 65)
    m.call(OSRDCH, x=3, y=4)
    m.see("second out", A, 66)
    m.see_xy("OSRDCH keeps registers", 3, 4)
    for buffer in (4, 5, 6, 7, 0):
        m.osbyte(21, buffer)
        m.see("OSBYTE 21 keeps X", X, buffer)
    m.osbyte(145, 0)
    m.see("flushed", CARRY, 1)
    m.osbyte(152, 0, 77)
    m.see("OSBYTE 152 keeps Y when there is nothing", Y, 77)


def read_key(m: Machine, what: str, code: int) -> None:
    m.osbyte(129, 2, 0)
    m.see_xy(what, code, 0)


def hold(m: Machine, *keys: str) -> None:
    m.do(*(f"key down {key}" for key in keys), "run 40ms", *(f"key up {key}" for key in keys), "run 40ms")


def keyboard(m: Machine) -> None:
    text = "Az09 !#$%&'()*+,-./:;<=>?@[]^_{|}~"
    for character in text:
        m.do(f'type "{character}"')
        read_key(m, f"typing {character}", ord(character))
    for keys, code in ((("CTRL", "B"), 2), (("TAB",), 9), (("DELETE",), 127), (("SHIFT", "UNDERSCORE"), 96),
                       (("SHIFT", "F3"), 0x83), (("CTRL", "F3"), 0x93)):
        hold(m, *keys)
        read_key(m, "+".join(keys), code)
    m.osbyte(4, 1)
    for code, key in enumerate(("COPY", "LEFT", "RIGHT", "DOWN", "UP"), 135):
        hold(m, key)
        read_key(m, key, code)
    m.osbyte(4, 0)
    for key, inkey in (("SHIFT", -1), ("CTRL", -2), ("SPACE", -99), ("L", -87), ("SEMICOLON", -88), ("RETURN", -74)):
        m.do(f"key down {key}", "run 20ms")
        m.osbyte(129, inkey, 255)
        m.see_xy(f"{key} down", 255, 255)
        m.osbyte(122)
        m.see(f"OSBYTE 122 with {key}", X, -inkey - 1 if inkey < -16 else 255)
        m.osbyte(121, (-inkey - 1) | 128)
        m.see(f"OSBYTE 121 with {key}", f"{X}>>7", 1)
        m.see("&EC", "?&EC", (-inkey - 1) | 128 if inkey < -16 else 0)
        m.do(f"key up {key}", "run 40ms")
        m.osbyte(129, inkey, 255)
        m.see_xy(f"{key} up", 0, 0)
    m.osbyte(15, 1)
    m.do("key down A", "run 780ms", "key up A", "run 20ms")
    m.osbyte(128, -1, 255)
    m.see("repeats after 50 cs, then every 8", X, 5)
    m.osbyte(15, 1)
    m.osbyte(129, 5, 0)
    m.see("INKEY times out", Y, 255)
    m.see("with C set", CARRY, 1)
    m.see("and X as it was", X)


def escape(m: Machine) -> None:
    m.osbyte(138, 0, 65)
    hold(m, "ESCAPE")
    m.see("the Escape flag", "?&FF>>7", 1)
    m.call(OSRDCH)
    m.see("OSRDCH", A, 27)
    m.see("OSRDCH's carry", CARRY, 1)
    m.osbyte(129, 9, 0)
    m.see("INKEY", Y, 27)
    m.osbyte(126)
    m.see("acknowledged", X, 255)
    m.osbyte(126)
    m.see("nothing to acknowledge", X, 0)
    m.osbyte(145, 0)
    m.see("buffers were flushed", CARRY, 1)
    m.osbyte(229, 1)
    hold(m, "ESCAPE")
    read_key(m, "Escape as a character", 27)
    m.osbyte(229, 0)
    m.osbyte(200, 1)
    hold(m, "ESCAPE")
    m.see("Escape disabled", "?&FF>>7", 0)
    m.osbyte(200, 0)
    m.osbyte(15, 1)


def function_keys_and_lines(m: Machine) -> None:
    for command in ("KEY 1 old", 'KEY2 "B|M"', "K.1 A|!A"):
        m.star(command)
    hold(m, "F1")
    hold(m, "F2")
    for code in (65, 0xC1, 66, 13):
        read_key(m, "function key text", code)
    m.osbyte(18)
    m.do('type "ABX"')
    hold(m, "DELETE")
    m.do('type "CDE\\r"')
    m.poke(BLOCK, word(DATA) + bytes([4, 32, 126]))
    m.call(OSWORD, 0, BLOCK & 255, BLOCK >> 8)
    m.see("line length", Y, 4)
    m.see_bytes("line", DATA, b"ABCD\r")


def strings_and_commands(m: Machine) -> None:
    m.poke(TEXT, b'  "a |G||""" x\r')
    m.poke(0xF2, word(TEXT))
    m.call(GSINIT)
    for code in b'a \x07|"':
        m.call(GSREAD, y=Y)
        m.see("GSREAD", A, code)
    m.call(GSREAD, y=Y)
    m.see("end of the string", CARRY, 1)
    m.see("where it ends", Y)
    for command, value in (("FX241,7", 7), ("** fx 241 8", 8), ("F.241, 1 ,255", 9), ("| FX241,1", 9), ("FX241", 0)):
        m.star(command)
        m.see(command, "?&281", value)
    for command, error in (("FX", 254), ("FX 256", 254), ("FX 114", 254), ("NOSUCH", 254), ("KEY 16 A", 251),
                           ('KEY 1 "A', 253), ("LOAD A X", 252), ("CODE", 254), ("", 0)):
        m.star(command)
        m.see(f"*{command}", ERROR, error)


def clocks_and_events(m: Machine) -> None:
    m.osword(2, [250, 255, 0, 0, 0])
    m.do("run 1s")
    m.osword(1, bytes(5))
    m.see("a second on the clock", f"word({BLOCK})==94 || word({BLOCK})==95", 1)
    m.see("its carry", f"?{BLOCK + 2}", 1)
    # Counts events by number at &80, and keeps their Y at &7F: PHP: STX &7E: TAX: INC &80,X: STY &7F: LDX &7E: PLP: RTS
    m.poke(HANDLER, bytes.fromhex("08 86 7E AA F6 80 84 7F A6 7E 28 60"))
    m.poke(0x80, bytes(10))
    m.finish()
    m.poke(0x220, word(HANDLER))
    m.osbyte(19)
    for event in (2, 4, 5, 6, 9):
        m.osbyte(14, event)
    m.osword(4, [246, 255, 255, 255, 255])
    m.do("run 1010ms")
    m.osbyte(13, 4)
    m.see("it was enabled", f"{X}!=0", 1)
    m.do('type "K"')
    m.see("the character", "?&7F", ord("K"))
    hold(m, "ESCAPE")
    m.see("an Escape event replaces the flag", "?&FF>>7", 0)
    m.call(OSEVEN, y=9)
    m.see_bytes("events", 0x82, (1, 0, 50, 1, 1, 0, 0, 1))
    for event in (2, 5, 6, 9):
        m.osbyte(13, event)
    m.osbyte(15, 1)


def interrupts(m: Machine) -> None:
    # LDA &FC: STA &80: INC &81: BIT &FE64: RTI
    m.poke(HANDLER + 16, bytes.fromhex("A5 FC 85 80 E6 81 2C 64 FE 40"))
    m.poke(0x80, bytes(2))
    m.finish()
    m.poke(0x206, word(HANDLER + 16))
    m.do("set a = 77", "poke &FE64 100 0", "poke &FE6E &C0", "run 5ms", "poke &FE6E &40")
    m.see_bytes("IRQ2V gets the user VIA, with A in &FC", 0x80, (77, 1))
    m.poke(DATA, b"\0\x2aoops\0")
    m.call(DATA)
    m.see("BRK", ERROR, 42)
    m.see("&FD", "word(&FD)", DATA + 1)


def flashing(m: Machine) -> None:
    for call, flash in ((9, 0), (10, 1)):
        m.osbyte(call, 0)
        m.do("run 1100ms")
        m.see(f"*FX{call},0 holds one colour", "?&248&1", flash)
        m.osbyte(call, 25)
    m.osbyte(9, 0)
    m.do("run 1100ms")
    m.osbyte(19)
    m.osbyte(9, 3)
    m.osbyte(10, 7)
    m.do("run 10ms")
    for _ in range(14):
        m.see("flash", "?&248&1")
        m.do("run 1f")


def joystick(m: Machine) -> None:
    m.do("analog 0 &1280", "analog 1 &3480", "analog 2 &5680", "analog 3 &FF80", "fire 1 down", "run 100ms")
    for channel, high in enumerate((0x12, 0x34, 0x56, 0xFF), 1):
        m.osbyte(128, channel)
        m.see(f"channel {channel}", Y, high)
    m.osbyte(128, 0)
    m.see("buttons", f"{X}&3", 2)
    m.do("fire 1 up")
    for precision in (8, 12, 32, 0):
        m.osbyte(190, precision)
        m.do("run 50ms")
        m.see(f"the converter's mode after *FX190,{precision}", "?&FEC0&8")


def sound_queues(m: Machine) -> None:
    for _ in range(4):
        m.sound(1, -15, 100, 4)
    m.do("run 30ms")
    m.osbyte(128, -6, 255)
    m.see("three notes wait", X, 6)
    m.do("run 200ms")
    m.osbyte(128, -6, 255)
    m.see("a note lasts four twentieths", X, 9)
    m.sound(0x11, -15, 100, 4)
    m.do("run 30ms")
    m.osbyte(128, -6, 255)
    m.see("flushed", X, 15)
    m.osword(8, range(2, 16))
    m.see_bytes("envelope 2", 0x8D0, range(3, 16))


def remembered_vectors(m: Machine) -> None:
    """A program may put back the addresses that the vectors hold on MOS 1.20, without having read them."""
    m.finish()
    for vector, address in ((0x200, 0xE310), (0x204, 0xDC93), (0x206, 0xDE89), (0x208, 0xDF89), (0x20A, 0xE772),
                            (0x20C, 0xE7EB), (0x20E, 0xE0A4), (0x210, 0xDEC5), (0x228, 0xEF02), (0x22A, 0xE4B3),
                            (0x22C, 0xE464), (0x22E, 0xE1D1)):
        m.poke(vector, word(address))
    m.star("FX15,1")
    m.do('type "K"')
    m.call(OSRDCH)
    m.see("a key", A, ord("K"))
    m.vdu(22, 7, "V")
    m.osword(5, word(0x7C00) + b"\xff\xff\0")
    m.see("a character", f"?{BLOCK + 4}", ord("V"))
    m.star("CODE")
    m.see("*CODE", ERROR, 254)
    m.do("set pc = &D9CD", "run 1s")
    m.see("a reset", "?&28D", 0)
    m.take_over()


def break_key(m: Machine) -> None:
    for keys, effect, kind, kept in ((["BREAK"], 0, 0, 99), (["CTRL", "BREAK"], 0, 2, 99), (["BREAK"], 2, 0, 0)):
        m.poke(0x4001, [99])
        m.call(OSBYTE, 200, effect)
        m.do(*(f"key down {key}" for key in keys), "run 50ms", "key up BREAK", "run 1s", "key up CTRL")
        m.see("kind of Break", "?&28D", kind)
        m.see("memory", "?&4001", kept)
        m.see("BRKV is reset", f"word(&202)!={IDLE + 16}", 1)
        m.take_over()


def chords(m: Machine) -> None:
    """A note leaves its queue when it starts, and an empty queue has room for 15."""
    def see_started(what: str, *channels: int) -> None:
        m.do("run 40ms")
        for channel in (1, 2, 3):
            m.osbyte(128, -5 - channel, -1)
            m.see(f"{what}: channel {channel}", f"{X}==15", int(channel in channels))

    m.osbyte(15)
    m.sound(0x201, -9, 0, 200)
    see_started("one of three", 2, 3)
    m.sound(0x202, -9, 0, 200)
    see_started("two of three", 3)
    m.sound(0x203, -9, 0, 200)
    see_started("all three", 1, 2, 3)
    m.osbyte(15)
    for channel in (0x201, 0x202, 0x203, 0x101, 0x102, 0x103):
        m.sound(channel, -9, 0, 1)
    m.do("run 200ms")
    m.sound(0x101, -9, 0, 1)
    see_started("a note too many partners the next", 1, 2, 3)
    m.osbyte(15)
    for _ in range(5):
        for channel in (0x101, 0x102, 3):
            m.sound(channel, -9, 0, 2)
    m.do("run 385ms")
    see_started("chords keep time with single notes", 1, 2, 3)
    m.osbyte(15)


def high_codes(m: Machine) -> None:
    """From &80 up, a code that ends in &B is Copy, and not function key 11."""
    m.star("KEY 11 X")
    for cursor_keys, code, read in ((0, 0xCB, 65), (0, 0xDB, 65), (1, 0xCB, 0x87), (2, 0xCB, 88), (2, 0xDB, 0xDB)):
        m.osbyte(4, cursor_keys)
        m.osbyte(21)
        for key in (code, 65):
            m.osbyte(138, 0, key)
        m.call(OSRDCH)
        m.see(f"&{code:X} after *FX4,{cursor_keys}", A, read)
    m.osbyte(4)
    m.osbyte(21)


def idle_carry(m: Machine) -> None:
    """These calls leave C undefined, but a loader may go on to decode itself with it."""
    for call, x, carry in ((15, 0, 1), (4, 0, 0), (16, 4, 1), (13, 4, 0), (124, 0, 0), (131, 0, 1), (137, 0, 1)):
        for before in (0, 1):
            m.call(OSBYTE, call, x, 0, before)
            m.see(f"C after OSBYTE {call}", CARRY, carry)


def borrowed_memory(m: Machine) -> None:
    """Games keep code in the workspace of the disc, the tape and the VDU, while they select the tape or a mode."""
    places = (0xE2, 0xE3, 0x330, 0x349, 0x3D1, 0x1000, 0x1005)
    for address in places:
        m.do(f"let kept_{address} = ?{address}")
        m.poke(address, [0xA5])
    m.star("OPT 1,0")
    m.star("TAPE")
    m.vdu(22, 7)
    for address in places:
        m.see(f"&{address:X}", f"?{address}", 0xA5)
        m.do(f"poke {address} kept_{address}")
    m.star("DISC")
    m.poke(0x800, b"mine")
    for channel in range(4):
        m.sound(channel, -15, 4, 1)
    m.do("run 20ms")
    m.see_bytes("the start of the sound's page", 0x800, b"mine")


PROBES = [variables, simple_calls, buffers, keyboard, escape, function_keys_and_lines, strings_and_commands,
          clocks_and_events, interrupts, flashing, joystick, sound_queues, chords, high_codes, idle_carry,
          borrowed_memory, remembered_vectors, break_key]

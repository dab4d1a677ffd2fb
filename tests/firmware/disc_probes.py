"""The filing system's calls, with their documented results."""

from calls import (A, BLOCK, CARRY, DATA, ERROR, OSARGS, OSBGET, OSBPUT, OSFILE, OSFIND, OSGBPB, OSRDCH, TEXT, X,
                   Machine, long, word)

READ, WRITE, UPDATE = 0x40, 0x80, 0xC0
HOST = 0xFFFF0000


def osfile(m: Machine, action: int, name: str, *fields: int) -> None:
    m.poke(TEXT, name.encode() + b"\r")
    m.with_block(OSFILE, action, word(TEXT) + b"".join(map(long, fields)).ljust(16, b"\0"))


def open_file(m: Machine, mode: int, name: str) -> None:
    m.with_text(OSFIND, mode, name)
    m.do(f"let handle = {A}")


def see_catalogue(m: Machine, what: str, files: int) -> None:
    m.osword(0x7F, b"\0" + long(HOST + DATA) + bytes([3, 0x53, 0, 0, 0x22, 0xEE]))
    m.see("OSWORD &7F", f"?{BLOCK + 10}", 0)
    m.see(f"{what}: files", f"?{DATA + 0x105}", files * 8)
    m.see_memory(f"{what}: names", DATA, DATA + 8 + files * 8)
    m.see_memory(f"{what}: addresses", DATA + 0x108, DATA + 0x108 + files * 8)


def whole_files(m: Machine) -> None:
    m.do("let at = 0", "repeat 3000", "poke &3000+at (at*7+at/256)&255", "let at = at+1", "end")
    osfile(m, 0, "Block", HOST + 0x4000, HOST + 0x4321, HOST + 0x3000, HOST + 0x3000 + 3000)
    m.star("SAVE B.SMALL 3000+5 1234 5000")
    m.star('SA. ":0.$.THIRD" 3100 3300')
    see_catalogue(m, "saved", 3)
    m.poke(0x4000 + 3000, [0xEE])
    osfile(m, 255, "BLOCK", 0, 1)
    m.see_bytes("its details", BLOCK + 2, long(HOST + 0x4000) + long(HOST + 0x4321) + long(3000) + long(0))
    for at in (1, 2047, 2048, 2999):
        m.see("loaded", f"?{0x4000 + at}", (at * 7 + at // 256) & 255)
    m.see("nothing past its end", f"?{0x4000 + 3000}", 0xEE)
    m.star("L.b.small 5800")
    m.see_bytes("loaded elsewhere", 0x5800, (0, 7, 14, 21, 28))
    for name, found in (("$.B.SMALL", 1), ("B.:0.SMALL", 1), ("B.$.SMALL", 0)):
        osfile(m, 5, name)
        m.see(f"the last directory counts in {name}", A, found)
    osfile(m, 5, "NONE")
    m.see("no such file", A, 0)
    osfile(m, 2, "THIRD", 0x1900)
    m.star("ACCESS TH* L")
    osfile(m, 5, "THIRD")
    m.see("a file", A, 1)
    m.see("its new load address", f"word({BLOCK + 2})", 0x1900)
    m.see("locked", f"?{BLOCK + 14}&8", 8)
    m.see("its attributes", f"?{BLOCK + 14}")
    for command, error in (("LOAD NONE", 214), ("RUN NONE", 254), ("EXEC NONE", 214), ("LOAD TOOLONGNAME", 204),
                           ("DELETE THIRD", 195), ("SAVE THIRD 0+1", 195), ("DRIVE 4", 205),
                           ("RENAME BLOCK THIRD", 196), ("DELETE B.SMALL", 0), ("RENAME BLOCK C.NEW", 0),
                           ("TITLE PITWALL-TEST", 0), ("OPT 4,2", 0), ("DIR C", 0), ("SAVE GAP 3000+100", 0),
                           ("DIR $", 0)):
        m.star(command)
        m.see(f"*{command}", ERROR, error)
    see_catalogue(m, "changed", 3)
    m.see("boot option", f"?{DATA + 0x106}>>4", 2)
    m.osword(0x7F, b"\0" + long(HOST + DATA) + bytes([3, 0x53, 5, 10, 0x21, 0xEE]))
    m.see("there is no sector 10", f"?{BLOCK + 10}", 0x18)


def odd_commands(m: Machine) -> None:
    """The expected values were observed on Acorn's DFS."""
    for name in ("V1.2", "G#1", "A.B.C", "X:Y", "STAR*"):
        m.star(f"SAVE {name} 3000,3005,1234,5678")
        osfile(m, 5, name)
        m.see_bytes(name, BLOCK + 2, long(0x5678) + long(0x1234) + long(5))
        m.star("LOAD G21")
        m.see("# is not wild in loading", ERROR, 214)
        m.star(f"DELETE {name}")
        m.see(f"*DELETE {name}", ERROR, 0)
    for command, error in (("SAVE BACK 3100 3000", 198), ("SAVE A 3000", 254), ("SAVE X. 0+1", 204), ("DIR", 0)):
        m.star(command)
        m.see(f"*{command}", ERROR, error)


def running(m: Machine) -> None:
    # INC &80, then OSARGS 1 for the rest of the command line: LDA #1: LDX #&84: LDY #0: JMP OSARGS
    m.poke(0x5000, bytes.fromhex("E6 80 A9 01 A2 84 A0 00 4C DA FF"))
    m.star("SAVE PROG 5000+B")
    m.poke(0x80, [0])
    for count, command in enumerate(("RUN PROG x", "/PROG x", "prog  x", 'R."PROG" x'), 1):
        m.star(command)
        m.see(command, "?&80", count)
        m.see("its argument", "?word(&84)", ord("x"))


def open_files(m: Machine) -> None:
    open_file(m, READ, "NONE")
    m.see("no such file", A, 0)
    open_file(m, WRITE, "BYTES")
    m.see("the first handle", A, 0x11)
    m.call(OSBPUT, 65, y="handle")
    m.with_block(OSGBPB, 2, b"\x11" + long(HOST + 0x3000) + long(600) + long(0))
    m.see_bytes("OSGBPB's block", BLOCK + 5, long(0) + long(601))
    m.star("DELETE BYTES")
    m.see("it is open", ERROR, 194)
    m.call(OSFIND, 0, y="handle")
    open_file(m, READ, "BYTES")
    m.call(OSARGS, 2, 0x80, "handle")
    m.see_bytes("its length", 0x80, long(601))
    m.call(OSBGET, x=9, y="handle")
    m.see("its first byte", A, 65)
    m.see_xy("OSBGET keeps registers", 9, 0x11)
    m.poke(0x80, long(600))
    m.call(OSARGS, 1, 0x80, "handle")
    for what, carry, error, ended in (("last byte", 0, 0, 255), ("end", 1, 0, 255)):
        m.call(OSBGET, y="handle")
        m.see(what, A, 254 if carry else (599 * 7 + 2) & 255)
        m.see(f"{what}, C", CARRY, carry)
        m.see(f"{what}, error", ERROR, error)
        m.osbyte(127, 0x11)
        m.see("OSBYTE 127", X, ended)
    m.call(OSBGET, y="handle")
    m.see("past the end", ERROR, 223)
    m.call(OSBPUT, y="handle")
    m.see("read only", ERROR, 193)
    m.call(OSFIND, 0, y=0)
    m.call(OSBGET, y="handle")
    m.see("closed", ERROR, 222)
    open_file(m, UPDATE, "BYTES")
    m.poke(0x80, long(1000))
    m.call(OSARGS, 1, 0x80, "handle")
    m.call(OSBPUT, 66, y="handle")
    m.with_block(OSGBPB, 3, b"\x11" + long(HOST + DATA) + long(5) + long(999))
    m.see("it ran out", CARRY, 1)
    m.see_bytes("grown with zeros", DATA, (0, 66))
    m.call(OSFIND, 0, y=0)
    open_file(m, UPDATE, "THIRD")
    m.see("a locked file can be opened for update", A, 0x11)
    m.call(OSBPUT, y="handle")
    m.see("but not written", ERROR, 195)
    m.call(OSFIND, 0, y=0)
    see_catalogue(m, "closed", 5)
    m.with_block(OSGBPB, 5, b"\0" + long(HOST + DATA) + bytes(8))
    m.see_bytes("title and option", DATA, b"\x0cPITWALL-TEST\x02")


def streams_and_systems(m: Machine) -> None:
    m.star("SPOOL KEYS")
    m.vdu("HI")
    m.star("SPOOL")
    m.star("EXEC KEYS")
    m.osbyte(138, 0, 33)
    for character in "HI!":
        m.call(OSRDCH)
        m.see("*EXEC, then the keyboard", A, ord(character))
    for command, system in (("TAPE", 1), ("DISC", 4)):
        m.star(command)
        m.call(OSARGS)
        m.see(f"filing system after *{command}", A, system)


def filling_up(m: Machine) -> None:
    open_file(m, WRITE, "LONG")
    m.with_block(OSGBPB, 2, b"\x11" + long(HOST + 0x3000) + long(0x4100) + long(0))
    m.call(OSFIND, 0, y=0)
    osfile(m, 5, "LONG")
    m.see_bytes("a file grows past its first 16K", BLOCK + 10, long(0x4100))
    for number in range(7):
        m.star(f"SAVE BIG{number} 0+7000")
        m.see(f"big file {number}", ERROR, 198 if number == 6 else 0)
    for number in range(19):
        m.star(f"SAVE N{number} 3000+1")
    m.see("the 32nd file", ERROR, 190)
    see_catalogue(m, "full", 31)


PROBES = [whole_files, running, open_files, streams_and_systems, odd_commands, filling_up]

"""What someone types at BASIC's prompt, with a disc or tape, and what the User Guide and the DFS manual have appear.

Each session clears the screen first, so that its screens can also be compared between firmwares.
"""

from dataclasses import dataclass, field

import harness
from tapes import blocks, uef

ESCAPE = "@key press ESCAPE"


@dataclass
class Session:
    lines: list[str]  # typed, with Return; or a monitor command after an @
    shows: list[str] = field(default_factory=list)
    tape: bytes | None = None


def script(lines: list[str]) -> str:
    return "\n".join(line[1:] if line[:1] == "@" else 'type "' + line.replace('"', '\\"') + '\\r"' for line in lines)


def run(test: harness.ProgramTest, session: Session, *options: object) -> str:
    for disc in "a.ssd", "b.ssd":
        (test.folder / disc).unlink(missing_ok=True)
        test.pitwall("disc", "new", disc)
    lines = ["@run 1s", "@insert 1 b.ssd"]
    if session.tape:
        (test.folder / "a.uef").write_bytes(session.tape)
        lines += ["@insert a.uef", "*TAPE"]
    lines += ["CLS", *session.lines, "@run 1s", "@text"]
    return test.script(script(lines), "--no-boot", "a.ssd", *map(str, options)).stdout


def slowly(*lines: str) -> list[str]:
    return [step for line in lines for step in (line, "@run 4s")]


DATA = bytes(range(256)) * 2 + b"END"
FILE = blocks("Data", DATA, 0x3000, 0x3456)
OTHER = blocks("OTHER", b"x" * 300, 0x4000, 0x4000)
SPOILT = FILE[1][:-9] + b"?" + FILE[1][-8:]
RUNS = bytes.fromhex("a9 2a 85 70 60")  # LDA #42: STA &70: RTS
LOCKED = blocks("LOCKED", RUNS, 0x3000, 0x3000, locked=True)
TRAP = 'ON ERROR REPORT:PRINT " ";ERR:END'

DISC = {
    "texts": Session(["*BUILD T", "@run 3s", "HELLO there", "two", ESCAPE, "@run 4s",
                      *slowly("*LIST T", "*TYPE T", "*DUMP T")],
                     ["0001 HELLO there\n0002 two\n0003\nEscape", ">*LIST T\n0001 HELLO there\n0002 two",
                      ">*TYPE T\nHELLO there\ntwo", "0008 65 72 65 0D 74 77 6F 0D ere.two."]),
    "line feeds": Session(['F=OPENOUT"T":FOR I=1 TO 6:BPUT#F,VAL MID$("651066101367",I*2-1,2):NEXT:CLOSE#F', "@run 5s",
                           *slowly("*LIST T")], ["0001 AB\n0002 C"]),
    "compact": Session(["$&3200=\"KEPT\"", *slowly("*SAVE A 2000+300", "*SAVE B 3000+300", "*SAVE C 0+6800",
                                                   "*DELETE A", "*COMPACT"), "@run 12s", *slowly("*LOAD B 4000"),
                        "PRINT $&4200"],
                       ["$.B           003000 003000 000300 002", "2B3 free sectors", "\nKEPT"]),
    "wipe": Session([*slowly("*SAVE A1 0+1", "*SAVE A2 0+1", "*SAVE A3 0+1", "*SAVE A4 0+1", "*ACCESS A4 L",
                             "*WIPE A*"), '@type "Y"', "@run 3s", '@type "n"', "@run 3s", '@type "y"', "@run 3s",
                     *slowly("*INFO *")],
                    [">*INFO *\n$.A4       L  000000 000000 000001 005\n$.A2          000000 000000 000001 003\n>"]),
    "destroy": Session([*slowly("*SAVE A1 0+1", "*SAVE A2 0+1", "*SAVE B 0+1", "*ENABLE", "*DESTROY A*"),
                        '@type "Y"', "@run 3s", *slowly("*INFO *")],
                       [">*INFO *\n$.B           000000 000000 000001 004\n>"]),
    "copy": Session(["$&3200=\"KEPT\"", *slowly("*SAVE A1 3000+300 FFFF1234", "*SAVE A2 0+101", "*SAVE B 0+1",
                                                "*ACCESS A1 L", "*COPY 0 1 A*"), "@run 8s",
                     *slowly("*INFO :1.$.*", "*LOAD :1.A1 4000"), "PRINT $&4200"],
                    ["Copying from :0 to :1", "003000 FF1234 000300", "\nKEPT"]),
    "backup": Session(["$&3200=\"KEPT\"", *slowly("*SAVE BIG 0+7000", "*SAVE A 3000+300", "*ENABLE", "*BACKUP 0 1"),
                       "@run 90s", *slowly("*LOAD :1.A 4000"), "PRINT $&4200"], ["Copying from :0 to :1", "\nKEPT"]),
    "pointer": Session(["5 " + TRAP, '10 F=OPENOUT"F":BPUT#F,1:CLOSE#F:F=OPENIN"F":PTR#F=5', *slowly("RUN"),
                        "PRINT PTR#F"], ["Read only 193", "         1"]),
    "errors": Session(["10 " + TRAP, "20 *DRIVE 7", *slowly("RUN"), "REPORT:PRINT"], ["Bad drive 205", "Bad drive\n>"]),
    "catalogue": Session(slowly("*TITLE MINE", "*SAVE ZED 0+1", "*SAVE B.X 0+1", "*SAVE ABC 0+1", "*SAVE MID 0+1",
                                "*SAVE A.Y 0+1", "*ACCESS ZED L", "*OPT 4,3", "*CAT", "*OPT 1,1", "*LOAD ZED 3000"),
                         ["Option 3 (EXEC)", "$.ZED      L  000000 000000 000001 002"]),
}

TAPE = {
    "load": Session(["*LOAD data", "@run 20s", "PRINT ?&31FF,?&3202"],
                    ["OTHER      01 012C", "Loading\n\nData       02 0203", "255        68"], uef(OTHER + FILE)),
    "elsewhere": Session(["*OPT 1,2", '*LOAD "" 5000', "@run 12s", "PRINT ?&5202,?&3202"],
                         ["Data       02 0203    00003000 00003456", "68         0"], uef(FILE)),
    "quiet": Session(["*OPT 1,0", "*LOAD", "@run 12s", "PRINT ?&3202"], [">*LOAD\n>PRINT"], uef(FILE)),
    "slow": Session(["*TAPE 3", "*LOAD", "@run 30s", "PRINT ?&3202"], ["68"], uef(FILE, 300)),
    "catalogue": Session(["*CAT", "@run 20s", ESCAPE], ["OTHER      01 012C\nData       02 0203", "Escape"],
                         uef(OTHER + FILE)),
    "rewind": Session(["*LOAD", "@run 25s", "PRINT ?&31F9"], ["Data?", "Rewind tape", "249"],
                      uef([FILE[0], SPOILT, FILE[2], *FILE])),
    "abort": Session(["*OPT 2,2", "10 " + TRAP, "20 *LOAD", "RUN", "@run 12s"], ["Data? 216"], uef([FILE[0], SPOILT])),
    "missing block": Session(["*OPT 2,2", "10 " + TRAP, "20 *LOAD", "RUN", "@run 12s"], ["Block? 218"], uef(FILE[::2])),
    "wrong file": Session(["*OPT 2,2", "10 " + TRAP, "20 *LOAD", "RUN", "@run 12s"], ["File? 219"],
                          uef([FILE[0], OTHER[1]])),
    "ignore": Session(["*OPT 2,0", "*LOAD", "@run 12s", "PRINT ?&3202"], ["68"], uef([FILE[0], SPOILT, FILE[2]])),
    "locked": Session(["*LOAD", "@run 3s", "*RUN", "@run 6s", "PRINT ?&70,?&258"], ["Locked", "42         3"],
                      uef(LOCKED + LOCKED)),
    "bytes": Session(['F%=OPENIN"DATA":T%=0:REPEAT T%=T%+BGET#F%:UNTIL EOF#F%:PRINT F%,T%', "@run 25s",
                      "PRINT BGET#F%", "PRINT BGET#F%", "CLOSE#F%:PRINT BGET#F%"],
                     [f"1     {sum(DATA)}", "254", "EOF", "Channel"], uef(OTHER + FILE)),
    "exec": Session(["*EXEC KEYS", "@run 6s"], ["42"], uef(blocks("KEYS", b"PRINT 6*7\r"))),
    "save": Session(["*SAVE X 2000+234", "", "@run 25s", "*SAVE", "*NOSUCH", "*OPT 9"],
                    ["RECORD then RETURN\nX          02 0234", "Bad command"], uef(FILE)),
}

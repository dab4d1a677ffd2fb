"""Seeded random lines of BASIC, for typing into two interpreters."""

import random
import re
from collections.abc import Callable

import harness

Maker = str | Callable[[], str]

KEYWORDS = re.findall(r'keyword \$\w+, "([^"]+)"', (harness.SOURCE / "roms/firmware/basic/keywords.s").read_text())
VARIABLES = ('A%=7:B%=-300:big%=123456789:x=2.5:y1=-0.375:_z=1E6:s$="Pit wall":t$="":DIM v(3),w%(2,3),n$(2),m% 40:'
             '$m%=STRING$(30,"q"):k=RND(-3)')
NUMBERS = ("A%", "B%", "big%", "w%(1,2)", "w%(A% MOD 3,0)", "x", "y1", "_z", "v(1)", "v(A% AND 3)")
STRINGS = ("s$", "t$", "n$(1)")
COMPARISONS = ("=", "<>", "<", ">", "<=", ">=")
OPERATORS = (*"+-*/+-*", " DIV ", " MOD ", " AND ", " OR ", " EOR ", *COMPARISONS)
ROUTINES = ('9000 PRINT "first":RETURN', '9010 PRINT "second":RETURN',
            "9020 DEF PROCshow(x,s$):LOCAL A%,t$:PRINT x,s$,A%,t$:t$=s$:A%=3:ENDPROC",
            "9030 DEF FNsum(A%):IF A%=0 THEN =0 ELSE =A%+FNsum(A%-1)", "9040 DEF FNtwice(t$)=t$+t$",
            "9050 DATA 1,2.5, 3 ,-4,&10,7*6")
GRAPHICS = {"MOVE": 2, "DRAW": 2, "PLOT": 3, "GCOL": 2, "COLOUR": 1, "CLG": 0, "VDU 19,1;0,": 2}
MNEMONICS = """ADC AND ASL BCC BCS BEQ BIT BMI BNE BPL BRK BVC BVS CLC CLD CLI CLV CMP CPX CPY DEC DEX DEY EOR INC INX
INY JMP JSR LDA LDX LDY LSR NOP ORA PHA PHP PLA PLP ROL ROR RTI RTS SBC SEC SED SEI STA STX STY TAX TAY TSX TXA TXS
TYA""".split()
OPERANDS = ("", "A", "#5", "#300", "&70", "&1234", "&70,X", "&70,Y", "&1234,X", "&1234,Y", "(&70,X)", "(&70),Y",
            "(&1234)", "(&1234),Y", "P%+20", "P%-126", "P%+130", "(&70)+1", "&70 , X", "&70,Z")
LONGEST_LINE = 200


class Writer(random.Random):
    """The methods that take a count give about that many lines."""

    def one_of(self, *makers: Maker) -> str:
        maker = self.choice(makers)
        return maker if isinstance(maker, str) else maker()

    def fitting(self, maker: Callable[[], str]) -> str:
        while len(line := maker()) > LONGEST_LINE:
            pass
        return line

    def literal(self) -> str:
        return self.one_of(
            str(self.randrange(10)), str(self.randrange(10)), str(self.randrange(300)), str(self.randrange(4000) / 16),
            str(self.getrandbits(self.randrange(1, 33))), f"&{self.getrandbits(self.choice((8, 16, 32))):X}",
            f"{self.randrange(99)}E{self.randrange(-8, 8)}", str(self.randrange(10**5) / 1000))

    def operand(self, depth: int) -> str:
        if depth <= 0:
            return self.one_of(self.literal, self.choice(NUMBERS))
        depth -= 1
        return self.one_of(
            self.operand(0), self.operand(0), lambda: f"({self.number(depth)})", lambda: f"-{self.operand(depth)}",
            lambda: f"{self.one_of('ABS', 'INT', 'SGN', 'NOT')}({self.number(depth)})",
            lambda: f"{self.one_of('LEN', 'ASC', 'VAL')}({self.string(depth)})",
            lambda: f"INSTR({self.string(depth)},{self.string(0)}{self.one_of('', ',0', ',2', ',9')})",
            lambda: f"({self.string(depth)}{self.choice(COMPARISONS)}{self.string(depth)})",
            self.one_of("TRUE", "FALSE", "PI", "RND", "RND(1)", "RND(100)", "RND(0)", "m%?3", "m%!4", "?m%", "COUNT"),
            f"({self.randrange(-9, 10)})^{self.randrange(9)}", lambda: f'EVAL("{self.number(0)}")')

    def number(self, depth: int) -> str:
        rest = (self.choice(OPERATORS) + self.operand(depth - 1) for _ in range(self.choice((0, 1, 1, 2, 3))))
        return self.operand(depth) + "".join(rest)

    def string(self, depth: int) -> str:
        if depth <= 0:
            return self.one_of(*STRINGS, '""', '"a""b"', '"12.5E1x"', '" -3"', '"l"', '"wall"', '"Pit"')
        inner, count = self.string(depth - 1), self.randrange(11)
        return self.one_of(
            self.string(0), lambda: f"{inner}+{self.string(depth - 1)}", f"CHR$({self.randrange(32, 127)})",
            f"{self.one_of('LEFT$', 'RIGHT$', 'MID$')}({inner},{count})", f"STRING$({count},{inner})",
            f"MID$({inner},{count},{self.randrange(-1, 5)})", lambda: f"STR$(INT({self.number(depth - 1)}))",
            lambda: f"STR$~({self.number(depth - 1)})")

    def print_item(self) -> str:
        return self.one_of(self.number(1), self.string(1), f"TAB({self.randrange(30)})", "'", "SPC3", "~A%", "TAB(3,4)")

    def print_list(self) -> str:
        items = (self.print_item() + self.one_of(";", ",", " ;") for _ in range(self.randrange(4)))
        return f"PRINT {''.join(items)}{self.print_item()}"

    def graphics(self) -> str:
        name = self.one_of(*GRAPHICS)
        return f"{name} " + ",".join(self.number(0) for _ in range(GRAPHICS[name]))

    def simple_statement(self) -> str:
        return self.one_of(
            self.print_list, self.print_list, self.graphics, "GOSUB 9000", "RESTORE",
            lambda: f"{self.choice(NUMBERS)}={self.number(1)}", lambda: f"{self.choice(STRINGS)}={self.string(2)}",
            f"m%{self.choice('?!')}{self.randrange(8)}={self.number(0)}", f"READ {self.choice(NUMBERS + STRINGS)}",
            lambda: f"$(m%+16)=LEFT$({self.string(1)},20):PRINT $(m%+16)",
            lambda: f"PROCshow({self.number(0)},{self.string(1)})",
            f"PRINT FNsum({self.randrange(6)}),FNtwice({self.string(0)})",
            f'ON {self.randrange(4)} GOSUB 9000,9010 ELSE PRINT "neither"')

    def statement(self) -> str:
        name, first, second = self.one_of("I%", "i", "count%"), self.simple_statement(), self.simple_statement()
        step = self.one_of("", " STEP 2", " STEP -1", " STEP 1.5")
        return self.one_of(
            first, f"{first}:{second}", f"IF {self.number(1)} {self.one_of('THEN ', ':')}{first} ELSE {second}",
            f"FOR {name}={self.randrange(-3, 4)} TO {self.randrange(-3, 4)}{step}:PRINT {name};:{first}:"
            f"NEXT {self.one_of('', name)}", f"k=0:REPEAT k=k+1:{first}:UNTIL k>{self.randrange(3)}")

    def expressions(self, count: int) -> list[str]:
        def line() -> str:
            return "PRINT " + self.one_of(lambda: self.number(3), lambda: self.number(2), lambda: self.string(3))
        return [VARIABLES, *(self.fitting(line) for _ in range(count))]

    def program(self) -> list[str]:
        """An error goes on at the next line, so that the whole of it is tried."""
        return [f"1 {VARIABLES}", "2 ON ERROR REPORT:PRINT ERR,ERL:GOTO L%+10",
                *(f"{number} L%={number}:{self.fitting(self.statement)}" for number in range(10, 210, 10)),
                "210 PRINT (!2 AND &FFFF)-TOP:END", *ROUTINES]

    def programs(self, count: int) -> list[str]:
        return [line for _ in range(max(1, count // 33))
                for line in ("NEW", *self.program(), "RUN", f"LISTO {self.randrange(8)}",
                             self.one_of("RENUMBER", "RENUMBER 300,7", "RENUMBER 20000"), "LIST")]

    def stored_lines(self, count: int) -> list[str]:
        """Any jumble of words is stored alike, whether or not it would run."""
        def word() -> str:
            keyword = self.choice(KEYWORDS)
            return self.one_of(keyword, keyword, keyword[:self.randrange(1, 5)] + ".", self.choice(' :,"*&.=(_$%aEZ'),
                               " ", ":", str(self.randrange(10 ** self.randrange(1, 6))))

        def line() -> str:
            return f"{self.randrange(1, 20) * 7} " + "".join(word() for _ in range(self.randrange(9)))
        commands = ("DELETE 20,60", "LIST 30,90", "LIST ,50", "LIST 70,", "LIST 14")
        return [text for _ in range(max(1, count // 15))
                for text in ("NEW", "0 REM", *(line() for _ in range(10)), self.choice(commands),
                             'FOR I%=PAGE TO TOP-1:PRINT ;~?I%;" ";:NEXT', "LIST")]

    def instructions(self, count: int) -> list[str]:
        return [f"P%=&3000:[OPT 3:{self.one_of(name, name, name.lower())} {self.choice(OPERANDS)}:]"
                for name in self.choices(MNEMONICS, k=count)]

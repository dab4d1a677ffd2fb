"""Seeded random lines of BASIC, for typing into two interpreters. Each generator gives a list of lines."""

import random
import re

import harness

KEYWORDS = re.findall(r'keyword \$\w+, "([^"]+)"', (harness.SOURCE / "roms/firmware/basic/keywords.s").read_text())
VARIABLES = 'A%=7:B%=-300:big%=123456789:x=2.5:y1=-0.375:_z=1E6:s$="Pit wall":t$="":DIM v(3),w%(2,3),n$(2),m% 40'
INTEGERS = ("A%", "B%", "big%", "w%(1,2)", "w%(A% MOD 3,0)")
REALS = ("x", "y1", "_z", "v(1)", "v(A% AND 3)")
STRINGS = ("s$", "t$", "n$(1)")
OPERATORS = ("+", "-", "*", "/", "+", "-", "*", " DIV ", " MOD ", " AND ", " OR ", " EOR ", "=", "<>", "<", ">", "<=", ">=")
LONGEST_LINE = 200
MNEMONICS = """ADC AND ASL BCC BCS BEQ BIT BMI BNE BPL BRK BVC BVS CLC CLD CLI CLV CMP CPX CPY DEC DEX DEY EOR INC INX INY
JMP JSR LDA LDX LDY LSR NOP ORA PHA PHP PLA PLP ROL ROR RTI RTS SBC SEC SED SEI STA STX STY TAX TAY TSX TXA TXS TYA""".split()
OPERANDS = ("", "A", "#5", "#300", "&70", "&1234", "&70,X", "&70,Y", "&1234,X", "&1234,Y", "(&70,X)", "(&70),Y", "(&1234)",
            "(&1234),Y", "P%+20", "P%-126", "P%+130", "(&70)+1", "&70 , X", "&70,Z")


class Writer(random.Random):
    def one_of(self, *makers):
        maker = self.choice(makers)
        return maker() if callable(maker) else maker

    def literal(self):
        """Only those that five bytes hold exactly; see `decimals` for the rest."""
        return self.one_of(lambda: str(self.randrange(10)), lambda: str(self.randrange(300)), lambda: str(self.randrange(10)),
                           lambda: str(self.getrandbits(self.randrange(1, 33))), lambda: f"&{self.getrandbits(self.choice((8, 16, 32))):X}",
                           lambda: str(self.randrange(4000) / 16), lambda: f"{self.randrange(99)}E{self.randrange(8)}")

    def operand(self, depth):
        if depth <= 0:
            return self.one_of(self.literal, self.literal, self.choice(INTEGERS), self.choice(REALS))
        depth -= 1
        return self.one_of(
            lambda: self.operand(0), lambda: self.operand(0), lambda: f"({self.number(depth)})", lambda: f"-{self.operand(depth)}",
            lambda: f"{self.choice(('ABS', 'INT', 'SGN', 'NOT'))}({self.number(depth)})",
            lambda: f"{self.choice(('LEN', 'ASC', 'VAL'))}({self.string(depth)})",
            lambda: f"INSTR({self.string(depth)},{self.string(0)}{self.choice(('', ',0', ',2', ',9'))})",
            lambda: f"({self.string(depth)}{self.choice(OPERATORS[-6:])}{self.string(depth)})",
            lambda: self.choice(("TRUE", "FALSE", "PI", "RND", "RND(1)", "RND(100)", "RND(0)", "m%?3", "m%!4", "?m%", "COUNT")),
            lambda: f"({self.randrange(-9, 10)})^{self.randrange(9)}", lambda: f'EVAL("{self.number(0)}")')

    def number(self, depth):
        text = self.operand(depth)
        for _ in range(self.choice((0, 1, 1, 2, 3))):
            text += self.choice(OPERATORS) + self.operand(depth - 1)
        return text

    def string(self, depth):
        if depth <= 0:
            return self.one_of(self.choice(STRINGS), '""', '"a""b"', '"12.5E1x"', '" -3"', '"l"', '"wall"', '"Pit"')
        depth -= 1
        count = self.randrange(11)
        return self.one_of(
            lambda: self.string(0), lambda: f"{self.string(depth)}+{self.string(depth)}", lambda: f"CHR$({self.randrange(32, 127)})",
            lambda: f"{self.choice(('LEFT$', 'RIGHT$', 'MID$'))}({self.string(depth)},{count})",
            lambda: f"MID$({self.string(depth)},{count},{self.randrange(-1, 5)})", lambda: f"STRING$({count},{self.string(depth)})",
            lambda: f"STR$(INT({self.number(depth)}))", lambda: f"STR$~({self.number(depth)})")

    def print_list(self):
        items = (lambda: self.number(1), lambda: self.string(1), lambda: f"TAB({self.randrange(30)})", "'", "SPC3", "~A%", "TAB(3,4)")
        return "PRINT " + "".join(self.one_of(*items) + self.choice((";", ",", ";", " ;")) for _ in range(self.randrange(4))) + self.one_of(*items)

    def graphics(self):
        name, count = self.choice((("MOVE", 2), ("DRAW", 2), ("PLOT", 3), ("GCOL", 2), ("COLOUR", 1), ("CLG", 0), ("VDU 29,1;", 2)))
        return f"{name} " + ",".join(self.number(0) for _ in range(count))

    def simple_statement(self):
        return self.one_of(
            self.print_list, self.print_list, lambda: f"{self.choice(INTEGERS + REALS)}={self.number(1)}",
            lambda: f"{self.choice(STRINGS)}={self.string(2)}", lambda: f"m%{self.choice('?!')}{self.randrange(8)}={self.number(0)}",
            lambda: f"$(m%+16)=LEFT$({self.string(1)},20):PRINT $(m%+16)", lambda: f"READ {self.choice(REALS + STRINGS)}",
            lambda: f"PROCshow({self.number(0)},{self.string(1)})", lambda: f"PRINT FNsum({self.randrange(6)}),FNtwice$x({self.string(0)})".replace("$x", ""),
            self.graphics, "GOSUB 9000", "RESTORE", lambda: f"ON {self.randrange(4)} GOSUB 9000,9010 ELSE PRINT \"neither\"")

    def statement(self):
        name = self.choice(("I%", "i", "count%"))
        return self.one_of(
            self.simple_statement, self.simple_statement, lambda: f"{self.simple_statement()}:{self.simple_statement()}",
            lambda: f"IF {self.number(1)} {self.choice(('THEN ', 'THEN ', ':'))}{self.simple_statement()} ELSE {self.simple_statement()}",
            lambda: f"FOR {name}={self.randrange(-3, 4)} TO {self.randrange(-3, 4)}{self.choice(('', ' STEP 2', ' STEP -1', ' STEP 1.5'))}:"
                    f"PRINT {name};:{self.simple_statement()}:NEXT {self.choice(('', name))}",
            lambda: f"k=0:REPEAT k=k+1:{self.simple_statement()}:UNTIL k>{self.randrange(3)}")

    def fitting(self, maker):
        while len(line := maker()) > LONGEST_LINE:
            pass
        return line

    def expressions(self, count):
        def line():
            return "PRINT " + self.one_of(lambda: self.number(3), lambda: self.number(2), lambda: self.string(3))
        return [VARIABLES, "$m%=STRING$(30,\"q\"):x=RND(-7)*0+x", *(self.fitting(line) for _ in range(count))]

    def programs(self, count):
        """An error goes on at the next line, so that the whole of each program is tried."""
        lines = []
        for _ in range(max(1, count // 25)):
            lines += ["NEW", f"1 {VARIABLES}:$m%=STRING$(30,\"q\"):k=RND(-3)", "2 ON ERROR REPORT:PRINT ERR,ERL:GOTO L%+10"]
            lines += [f"{10 * n} L%={10 * n}:{self.fitting(self.statement)}" for n in range(1, 21)]
            lines += ["210 PRINT (!2 AND &FFFF)-TOP:END", "9000 PRINT \"first\":RETURN", "9010 PRINT \"second\":RETURN",
                      "9020 DEF PROCshow(x,s$):LOCAL A%,t$:PRINT x,s$,A%,t$:t$=s$:A%=3:ENDPROC",
                      "9030 DEF FNsum(A%):IF A%=0 THEN =0 ELSE =A%+FNsum(A%-1)", "9040 DEF FNtwice(t$)=t$+t$",
                      "9050 DATA 1,2.5, 3 ,-4,&10,7*6", "RUN", f"LISTO {self.randrange(8)}", "LIST", "LISTO 0"]
        return lines

    def arithmetic(self, count):
        """Operands are poked, and the result peeked, so that every bit shows."""
        def poke(name):
            mantissa = self.getrandbits(32) & self.choice((0xFFFFFFFF, 0xFFFFFFFF, 0xFFFF, 0xFF))
            return f"?{name}={self.randrange(110, 150)}:{name}!1=&{mantissa:X}"
        return ["CLEAR:a=0:A%=(!2 AND &FFFF)-5:b=0:B%=(!2 AND &FFFF)-5:c=0:C%=(!2 AND &FFFF)-5",
                *(f"{poke('A%')}:{poke('B%')}:c=a{self.choice('+-*/')}b:PRINT ~?C%,~C%!1,a<b" for _ in range(count))]

    def decimal(self):
        digits = str(self.randrange(10 ** self.randrange(1, 9)))
        point = self.randrange(len(digits) + 1)
        return f"{self.choice(('', '-'))}{digits[:point]}.{digits[point:]}{self.choice(('', '', f'E{self.randrange(-25, 25)}'))}"

    def decimals(self, count):
        return [f"@%=&{self.choice((0x90A, 0x90A, self.randrange(3) << 16 | self.randrange(10) << 8 | self.randrange(14))):X}:"
                f"PRINT {self.decimal()}" for _ in range(count)] + ["@%=&90A"]

    def transcendentals(self, count):
        def call():
            name, low, high = self.choice((("SIN", -7, 7), ("COS", -7, 7), ("TAN", -1.3, 1.3), ("ATN", -9, 9), ("ASN", -0.95, 0.95),
                                           ("ACS", -0.95, 0.95), ("LN", 0, 999), ("LOG", 0, 999), ("EXP", -9, 9), ("SQR", 0, 9999),
                                           ("DEG", -7, 7), ("RAD", -360, 360), ("2.5^", -6, 6)))
            return f"{name}({self.randrange(int(low * 256), int(high * 256))}/256)"
        return [f"PRINT {call()}" for _ in range(count)]

    def stored_lines(self, count):
        """Any jumble of words is stored alike, whether or not it would run."""
        def word():
            keyword = self.choice(KEYWORDS)
            return self.one_of(keyword, keyword, keyword[:self.randrange(1, 5)] + ".", lambda: self.choice(' :,"*&.=(_$%aEZ'), " ", ":",
                               lambda: str(self.randrange(10 ** self.randrange(1, 6))))
        lines = []
        for _ in range(max(1, count // 10)):
            lines += ["NEW", *(f"{self.randrange(20) * 7} " + "".join(word() for _ in range(self.randrange(9))) for _ in range(10)),
                      self.choice(("DELETE 20,60", "RENUMBER", "RENUMBER 300,7", "LIST 30,90", "LIST ,50", "LIST 70,", "LIST 14")),
                      'FOR I%=PAGE TO TOP-1:PRINT ;~?I%;" ";:NEXT', "LIST"]
        return lines

    def instructions(self, count):
        every = [f"{name} {operand}" for name in MNEMONICS for operand in OPERANDS]
        return [f"P%=&3000:[OPT 3:{self.choice((text, text, text.lower()[:3] + text[3:]))}:]"
                for text in self.sample(every, min(count, len(every)))]

"""Seeded random lines of BASIC at its limits, and with mistakes in them."""

import re

import random_basic
from random_basic import COMPARISONS, NUMBERS, OPERATORS, ROUTINES, STRINGS, VARIABLES

EDGES = (0, 1, 2, 127, 128, 255, 256, 257, 32767, 32768, 65535, 65536, 46340, 46341, 2**24, 2**30, 2**31 - 1, 2**31)
FIELDS = ("1", "-2.5", " 3 ", "", "1E3x", "&FF", "A%", '"a,b"', '"q""r" s', "two words ", '"open', "+ 4", "1e2", ".",
          "7*6", "-", "a:b", "99999999999")
# Nothing here can wait for a key, loop for ever or poke.
INTRUDERS = (*'(),;:="$%#&\'~-+*^<.1x ', "TO", "THEN", "ELSE", "STEP", "AND", "NOT", "LEN", "FN", "PROC", "TAB(",
             "SPC", "OFF", "LINE", "ERROR", "PI", "s$", "A%", "v(", "1E9", '"a"')
STATEMENTS = ("DIM d%(2,3),e$(1),f% 9", "LET x=1", "ON A%-6 GOTO 9000,9010 ELSE PRINT 1", "RESTORE 9050", "CLS",
              "SOUND 1,0,1,0", "ENVELOPE 1,1,0,0,0,0,0,0,0,0,0,0,0,0", "PRINT POINT(-1,2),ADVAL(-1),POS", "CLEAR",
              "PRINT INSTR(s$,t$,2),MID$(s$,2,3),STRING$(2,s$)", "PRINT ERR,ERL:REPORT", "TRACE OFF", "STOP", "END",
              "PRINT EOF#9", "CLOSE#9", "ON ERROR OFF", "LOCAL x", "ENDPROC", "RETURN", "NEXT i", "UNTIL TRUE",
              "DEF PROCa:PRINT 1", "DATA 1:PRINT 2", "REM x:PRINT 1", "GOTO 9000", "PRINT SQR 4,EXP 0,STR$~9")
# What might poke, loop for long or call the OS.
UNSAFE = re.compile(r"^$|[?!]|\$\(m|REPEAT|STEP|FOR.*1E9|VDU|^\W*\d|(^|:|THEN|ELSE)\s*\*")
STRING_SUBSCRIPT = re.compile(r'(v|w%|n\$)\([^)]*["$]')  # with a bracket missing too, either may be reported


class Writer(random_basic.Writer):
    """The methods that take a count give about that many lines."""

    def edge(self) -> str:
        value = self.choice(EDGES) * self.choice((1, 1, -1))
        return self.one_of(f"&{value % 2**32:X}", f"&{value % 2**32:X}", f"({value})", f"({value + 0.5})")

    def integer_edges(self, count: int) -> list[str]:
        def expression() -> str:
            return self.one_of(
                f"{self.edge()}{self.choice(OPERATORS)}{self.edge()}",
                f"{self.edge()}{self.choice(OPERATORS)}{self.edge()}{self.choice(OPERATORS)}{self.edge()}",
                self.one_of("-", "ABS", "INT", "SGN", "NOT", "RND(-1)*0+RND", "VAL STR$", "EVAL STR$")
                + f"({self.edge()})+{self.edge()}")
        return [self.one_of(f"PRINT STR$({expression()})", f"A%={expression()}:PRINT ~A%", f"?&70={self.edge()}:P.?&70",
                            f"N%=0:FOR I%={self.edge()} TO {self.edge()} STEP {self.edge()}:PRINT ~I%;:N%=N%+1:"
                            "IF N%<4 NEXT:PRINT ~I%") for _ in range(count)]

    def long_string(self, depth: int) -> str:
        size = self.one_of("0", "1", "2", "127", "128", "254", "255", "256", "-1", self.edge())
        if depth == 0:
            return self.one_of("a$", "b$", "c$", '""', '"yz"', f"CHR$({size})", "$m%")
        inner = self.long_string(depth - 1)
        return self.one_of(inner, f"{inner}+{self.long_string(0)}", f"STRING$({size},{inner})",
                           f"{self.one_of('LEFT$', 'RIGHT$', 'MID$')}({inner},{size})",
                           f"MID$({inner},{size},{self.edge()})")

    def string_edges(self, count: int) -> list[str]:
        def line() -> str:
            first, second = self.long_string(2), self.long_string(1)
            return self.one_of(
                f"r$={first}:PRINT LEN r$,ASC r$,ASC RIGHT$(r$,1),(!2 AND &FFFF)-TOP",
                f"PRINT {first}{self.choice(COMPARISONS)}{second}", f"PRINT VAL({first})",
                f"PRINT INSTR({first},{second}{self.one_of('', f',{self.edge()}')})",
                f"$n%={first}:PRINT LEN$n%")
        return ['a$=STRING$(85,"xyz"):b$=STRING$(127,"12"):c$=LEFT$(a$,128):DIM m% 256,n% 256:$m%=b$',
                *(line() for _ in range(count))]

    def spoilt(self, text: str) -> str:
        """With one word dropped, added or changed, or the end cut off."""
        words = re.findall(r"[A-Z]{2,}\$?\(?|[\w.]+[%$]?|.", text)
        at, intruder = self.randrange(len(words)), self.choice(INTRUDERS)
        before, after = "".join(words[:at]), "".join(words[at + 1:])
        spoilt: str = before + self.choice((after, words[at], intruder + words[at] + after, intruder + after))
        return text if STRING_SUBSCRIPT.search(spoilt) else spoilt

    def mistake(self) -> str:
        line = self.spoilt(self.one_of(self.statement, self.simple_statement, self.choice(STATEMENTS)))
        return self.mistake() if UNSAFE.search(line) else line

    def mistakes(self, count: int) -> list[str]:
        return [f"1 {VARIABLES}", "2 ON ERROR REPORT:PRINT ERR,ERL:END", "20 END", *ROUTINES,
                *(line for _ in range(count // 2) for line in (f"10 {self.fitting(self.mistake)}", "RUN"))]

    def evaluations(self, count: int) -> list[str]:
        def line() -> str:
            text = self.one_of(self.number(1), self.string(2), "FNsum(3)+FNtwice(s$)", "FNsum(A%)", "PAGE+LOMEM")
            text = self.one_of(text, self.spoilt(text), f'EVAL("{text.replace(chr(34), chr(34) * 2)}")')
            return 'A%=7:PRINT EVAL("' + text.replace('"', '""') + '")'
        return [*ROUTINES, VARIABLES, *(self.fitting(line) for _ in range(count))]

    def variable(self) -> str:
        """Not ?m% or $m%, with which a call corrupts the memory of Acorn's BASIC."""
        return self.choice((*NUMBERS, *STRINGS, "m%!4"))

    def calls(self, count: int) -> list[str]:
        """Any kind of variable as a parameter or a LOCAL, and errors within calls."""
        show = 'PRINT A%,B%,big%,x,y1,v(1),w%(1,2),s$,t$,n$(1),?m%,m%!4'

        def value(name: str) -> str:
            return self.string(1) if ("$" in name) != (self.random() < 0.03) else self.number(0)

        def program() -> list[str]:
            parameters, own = ([self.variable() for _ in range(self.randrange(1, 4))] for _ in range(2))
            arguments = ",".join(map(value, parameters))
            kind, call, end = self.choice((("PROC", "PROC", "ENDPROC"), ("FN", "PRINT 1,FN", f"={self.variable()}")))
            body = self.one_of(f"{(name := self.variable())}={value(name)}", "FOR I%=1 TO 2", "REPEAT", "GOSUB 9000",
                               "PRINT 1/0", f"IF D%<3 D%=D%+1:{call}p({arguments})", "ON ERROR PRINT ERL:END")
            return [f"10 D%=0:{call}p({arguments})", f"100 DEF {kind}p({','.join(parameters)})",
                    f"110 LOCAL {','.join(own)}", f"130 {body}", f"150 {end}", "RUN"]
        return [f"1 {VARIABLES}", "2 ON ERROR REPORT:PRINT ERR,ERL:IF ERL=20 END ELSE 20", f"20 {show}:END",
                f"120 {show}", *ROUTINES, *(line for _ in range(count // 6) for line in program())]

    def fields(self, count: int) -> str:
        return ",".join(self.choices(FIELDS, k=count))

    def inputs(self, count: int) -> list[str]:
        """Each INPUT is given lines to spare. Those that it leaves reach the prompt, as mistakes or program lines."""
        def line() -> str:
            items = (self.one_of("", "", '"Go"', '"Go",', '"Go";', "TAB(9)", "'", "SPC2,")
                     + self.one_of("x", "A%", "s$", "t$") for _ in range(self.randrange(1, 4)))
            statement = f"INPUT {self.one_of('', '', 'LINE ')}{self.one_of(',', ';', ' ').join(items)}"
            replies = (self.fields(self.randrange(1, 4)) for _ in range(3))
            return "\r".join((f'{statement}:PRINT x,A%,s$"/"t$"/"COUNT:REPEAT INPUT LINE k$:UNTIL k$="REM"',
                              *(f" {reply}" if self.random() < 0.2 else reply for reply in replies), "REM"))
        return [text for _ in range(count // 6) for text in ("NEW", 'x=0:s$="":t$=""', line())]

    def reads(self, count: int) -> list[str]:
        def program() -> list[str]:
            data = (f"{number}{self.one_of('', ' ', ' ', ':', ' REM:')}DATA{self.one_of('', ' ')}"
                    + self.fields(self.randrange(4)) for number in (30, 40, 50))
            restore = self.one_of("", "RESTORE", "RESTORE 40", "RESTORE 20", "RESTORE (A%*0+50)", "RESTORE 45")
            names = ",".join(self.choices(("x", "A%", "s$", "s$", "t$"), k=self.randrange(1, 3)))
            return [*data, f"10 {restore}", f'20 READ {names}:PRINT x,A%,s$"/"t$"/"', "RUN"]
        return ['1 x=0:s$="":t$="":N%=0:ON ERROR REPORT:PRINT ERL:GOTO 25', "25 N%=N%+1:IF N%<6 GOTO 20",
                *(line for _ in range(count // 6) for line in program())]

    def assemblies(self, count: int) -> list[str]:
        def instruction() -> str:
            text = self.one_of(
                f"{self.choice(random_basic.MNEMONICS)} {self.choice(random_basic.OPERANDS)}", "LDA later,X",
                "BNE later", "JMP first", "INX", "LDA #later AND 255", "STA (zero),Y", "OPT FNmacro", ".here%", "",
                f"EQU{self.choice('BWD')} {self.edge()}", f'EQUS STRING$({self.randrange(9)},"ab")', ".v(1) RTS",
                "\\ a remark")
            return self.one_of(text, text, text, f".l{self.randrange(3)} {text}", f"{text} \\ why", f"  {text} ",
                               self.spoilt(text + " "))

        def program() -> list[str]:
            first, origin = self.randrange(8), self.one_of("3000", "30FE", "FFFF3000")
            return [f"10 FOR pass={first & 5} TO {first | 2} STEP 2:P%=&{origin}:O%=&3010",
                    *(f"{number} {instruction()}:{instruction()}" for number in (30, 40)), "RUN"]
        return ["1 DIM v(1):zero=&70:FOR I%=0 TO &140 STEP 4:I%!&3000=0:NEXT", "20 [OPT pass:.first",
                "50 .later:]:NEXT", "60 PRINT ~P%,O%,!&3000,!&3004,!&3010,!&3014,!&3100:END",
                "70 DEF FNmacro:[OPT pass:NOP:]:=pass", *(line for _ in range(count // 4) for line in program())]

    def listings(self, count: int) -> list[str]:
        """Loops that open and close anyhow, for LISTO; references for RENUMBER; and jumps for TRACE."""
        def line(number: int) -> str:
            ahead = [str(self.randrange(number + 10, 110, 10)) for _ in range(3)]
            return f"{number}{self.one_of('', ' ', '  ')}" + ":".join(self.one_of(
                "FOR I=1 TO 2", "NEXT", "NEXT I,J", "REPEAT", "UNTIL RND(2)=1", 'PRINT "FOR"', "REM NEXT GOTO 10",
                "PROCp", "x=FNf", f"GOTO {ahead[0]}", "GOSUB 110", f"ON 2 GOTO {','.join(ahead)}",
                f"IF 0 THEN {ahead[0]} ELSE {ahead[1]}", f"RESTORE {ahead[0]}", f"GOTO {ahead[0]}+0", "TRACE OFF",
                "TRACE ON") for _ in range(self.randrange(1, 4)))

        def program() -> list[str]:
            return ["NEW", *map(line, range(10, 100, 10)), "100 END", "110 RETURN", "120 DEF PROCp", "130 ENDPROC",
                    "140 DEF FNf", "150 =1", self.one_of("TRACE ON", "TRACE 50", "TRACE 125"), "x=RND(-1):RUN",
                    "TRACE OFF", f"LISTO {self.randrange(8)}", f"WIDTH {self.choice((0, 0, 20))}",
                    self.one_of("RENUMBER", "RENUMBER 0,1", "RENUMBER 1000,255", "RENUMBER 32700"), "LIST", "WIDTH 0"]
        return [text for _ in range(max(1, count // 24)) for text in program()]

    def file_work(self, count: int) -> list[str]:
        def line() -> str:
            place = self.choice((0, 0, 0, 1, 5, 6, 255, 256, 300))
            return self.one_of(
                f"PRINT#F%,{self.number(0)},{self.string(1)}", f"PRINT#F%,{self.edge()}", f"BPUT#F%,{self.edge()}",
                f"PTR#F%={place}", "PRINT PTR#F%,EXT#F%,EOF#F%", "PRINT BGET#F%",
                f"PRINT BGET#{self.choice((1, 16, 19, 23))}",
                *(f"P%=PTR#F%:PRINT#F%,{value}:PTR#F%=P%:INPUT#F%,{name}:PRINT {name},PTR#F%"
                  for value in (self.number(0), self.string(1)) for name in (self.choice(NUMBERS + STRINGS),)),
                f'CLOSE#F%:F%={self.one_of("OPENIN", "OPENUP", "OPENUP", "OPENOUT")}"DATA"',
                f'G%={self.one_of("OPENIN", "OPENUP")}"{self.one_of("DATA", "NONE")}":PRINT G%:IF G% CLOSE#G%')
        return [VARIABLES, 'F%=OPENOUT"DATA":PRINT#F%,STRING$(255,"a"),STRING$(255,"b")',
                *(line() for _ in range(count))]

"""BASIC gives the results that the User Guide documents. No Acorn ROM is needed."""

import unittest

from session import OPEN, BasicTest


class Expressions(BasicTest):
    def test_operators(self):
        self.check(
            ("PRINT 2+3*4^2", "50"), ("PRINT -2^2", "4"), ("PRINT 2^3^2", "64"), ("PRINT 7-2-1", "4"),
            ("PRINT 7/2", "3.5"),
            ('PRINT ;14 DIV 5;" ";-14 DIV 5;" ";14 MOD 5;" ";-14 MOD 5', "2 -2 4 -4"),
            ('PRINT ;12 AND 10;" ";12 OR 10;" ";12 EOR 10;" ";NOT 12', "8 14 6 -13"),
            ("PRINT 1 OR 2 AND 4", "1"), ("PRINT 1<2 AND 2.5>=2.5 AND 3<>4", "-1"), ("PRINT -1>1", "0"),
            ('PRINT ;"AB"<"ABC";"B">"ABC";"A"="a"', "-1-10"), ("PRINT &7FFFFFFF+1=&80000000", "-1"),
            ("PRINT 100000*100000", "1E10"), ("PRINT -300*200", "-60000"), ("A%=-2.9:PRINT A%", "-2"),
            ('PRINT ;INT 2.9;" ";INT-2.1;" ";ABS-3;" ";SGN-.5', "2 -3 3 -1"))

    def test_strings(self):
        self.check(
            ('A$="CATASTROPHE":PRINT LEFT$(A$,3);"/";RIGHT$(A$,4);"/";MID$(A$,4,2);"/";MID$(A$,9)', "CAT/OPHE/AS/PHE"),
            ('PRINT LEFT$("AB",9)+RIGHT$("AB",9)+MID$("AB",9)', "ABAB"), ('PRINT "say ""hi"""', 'say "hi"'),
            ('PRINT ;INSTR("HELLO","L");INSTR("HELLO","L",4);INSTR("L","HELLO")', "340"),
            ('PRINT STRING$(3,"-=")', "-=-=-="),
            ('PRINT ;LEN"FRED";ASC"NO";ASC"";CHR$65', "478-1A"), ('PRINT VAL"-27.35X"+VAL"X"', "-27.35"),
            ("PRINT STR$ 4.6+STR$~255", "4.6FF"), ('X=3:PRINT EVAL("X^2+LEN""AB""")', "11"))

    def test_arrays_and_indirection(self):
        self.check(
            ("DIM A(2,3),B$(1):FOR I=0 TO 2:FOR J=0 TO 3:A(I,J)=I*10+J:NEXT,:PRINT ;A(2,1);A(1,3);B$(1)", "2113"),
            ('DIM M% 9:!M%=&12345678:PRINT ;~?M%;" ";~M%?3;" ";~M%!1 AND &FFFF', "78 12 3456"),
            ('DIM M% 9:$M%="ABC":PRINT $(M%+1);M%?3', "BC13"), ("DIM A% 9,B% -1:PRINT B%-A%", "10"),
            ("new=new+1:PRINT new", "1"))

    def test_nesting_goes_deep_and_then_has_no_room(self):
        self.check(("PRINT " + "1+2*(" * 12 + "1" + ")" * 12, "8191"), ('A$="EVAL A$":PRINT EVAL A$', "No room"),
                   ("DIM a(1):PRINT " + "a(" * 60 + "0" + ")" * 60, "No room"), ("PRINT " + "?" * 200 + "0", "No room"))

    def test_number_formats(self):
        self.check(
            ("PRINT 1,2;3", "1         23"), ("PRINT 1/3", "0.333333333"), ("PRINT .01", "1E-2"), ("PRINT 1E9", "1E9"),
            ("PRINT 999999999", "999999999"), ("PRINT ~-1", "FFFFFFFF"),
            ('PRINT "A";TAB(4);"B";SPC2;COUNT\'"C"', "A   B  7\nC"),
            ("@%=&20209:PRINT 1,PI,9.999:@%=&90A", "1.00     3.14    10.00"),
            ("@%=&1030A:PRINT 1234:@%=&90A", "1.23E3"),
            ("@%=&1020105:PRINT STR$ PI:@%=&90A", "3.1"), ('WIDTH 4:PRINT "ABCDEF":WIDTH 0', "ABCD\nEF"))


class Statements(BasicTest):
    def test_loops_and_choices(self):
        self.check(
            ("FOR I%=3 TO 1 STEP -1:PRINT ;I%;:NEXT I%", "321"), ("FOR X=5 TO 1:PRINT X:NEXT", "5"),
            ('FOR X=0 TO 1 STEP .5:PRINT ;X;" ";:NEXT', "0 0.5 1"), ("I=0:REPEAT I=I+1:UNTIL I=4:PRINT I", "4"),
            ("IF 0 THEN PRINT 1 ELSE IF 1 PRINT 2 ELSE PRINT 3", "2"),
            ("10 FOR I=1 TO 3:ON I GOSUB 30,40 ELSE PRINT ;0", "20 NEXT:END", "30 PRINT ;1;:RETURN",
             "40 PRINT ;2;:RETURN", "RUN", "120"),
            ("10 GOTO (10*3)", "20 PRINT 2", "30 IF 1 THEN 50", "40 PRINT 4", "50 PRINT 5", "TRACE ON", "RUN",
             "[10] [30] [50]          5"))

    def test_procedures(self):
        self.check(
            ("10 DEF FNf(N) IF N=1 =1 ELSE =N*FNf(N-1)", "PRINT FNf(10)", "3628800"),
            ("10 DEF FNdeep(N%) IF N%=0 THEN =0 ELSE =1+FNdeep(N%-1)", "PRINT FNdeep(400)", "400"),
            ("10 DEF PROCswap(A,B):PRINT ;A;B;:ENDPROC", "A=1:B=2:PROCswap(B,A):PRINT ;A;B", "2112"),
            ('10 DEF FNs(A$):LOCAL B$,C%:B$=B$+"in":=A$+B$+STR$C%', 'A$="a":B$="b":C%=5:PRINT FNs("w")+A$+B$;C%',
             "win0ab5"),
            ("10 DEF FNtwo=2", "DIM A(FNtwo):A(2)=7:PRINT A(FNtwo)", "7"))

    def test_data_and_input(self):
        self.check(
            ('10 DATA 1, two words,"a,b"', "20 DATA 2*3", "READ A,B$,C$,D:RESTORE 20:READ E$:PRINT ;A;B$;C$;D;E$",
             "1two wordsa,b62*3"),
            ('INPUT "Who",A$,B:PRINT A$;B\r Jim,4', "Who? Jim,4\nJim4"), ('INPUT "Go" A:PRINT ;A\rx', "Gox\n0"),
            ('INPUT LINE A$:PRINT "<"A$\r a,"b', '? a,"b\n< a,"b'), ("PRINT ;GET;GET$;GET\rAB", "65B13"))

    def test_quirks_that_a_bbc_micro_shows(self):
        self.check(
            ('PRINT VAL"- 4"', "-4"), ("PRINT &80000000 DIV 2", "0"),
            ("10 REM one,two", "20 DATA three", "RESTORE 10:READ A$:PRINT A$", "two"),
            ("10 ON ERROR", "20 PRINT 2", "30 PRINT 3", "RUN", "3"),
            ("10 FOR I=1 TO 3", "20 NEXT", "30 END", "TRACE ON", "RUN", "[10] [20] [30]"),
            ('10 PRINT EVAL("FNa(1,2)")', "20 DEF FNa(A)=A", "RUN", "Arguments at line 10"))

    def test_errors_are_caught(self):
        self.check(
            ("10 ON ERROR PRINT ;ERR;\" \";ERL;:REPORT:END", "20 PRINT 1/0", "RUN", "18 20\nDivision by zero"),
            ("10 ON ERROR PRINT 1", "20 ON ERROR OFF", "30 PRINT EVAL\"1/0\"", "RUN", "Division by zero at line 30"),
            ("10 ON ERROR PRINT 1", "20 STOP", "RUN", "STOP at line 20"),
            ("10 READ A", "20 DATA nobody", "RUN", "No such variable at line 10"),
            ("10 DEF PROCa:PROCa", "PROCa", "No room at line 10"), ("?(PAGE+1)=0:?(PAGE+3)=0", "LIST", "Bad program"))

    def test_error_numbers_and_messages(self):
        errors = {
            1: ("P%=&3000:[OPT 2:BNE 0", "Out of range"), 2: ("[OPT 2:LDA #256", "Byte"),
            3: ("[OPT 2:LDA (1,Y)", "Index"),
            4: ("PRIN 1", "Mistake"), 5: ("MOVE 1", "Missing ,"), 6: ('A="a"', "Type mismatch"), 7: ("=1", "No FN"),
            8: ('$1="a"', "$ range"), 9: ('A$="a', 'Missing "'), 10: ("DIM A(-1)", "Bad DIM"),
            11: ("DIM A(9999)", "DIM space"),
            12: ("LOCAL A", "Not LOCAL"), 13: ("ENDPROC", "No PROC"), 14: ("A(1)=1", "Array"),
            15: ("DIM A(1):A(2)=1", "Subscript"),
            16: ("CLS 1", "Syntax error"), 18: ("A=1 MOD 0", "Division by zero"),
            19: ('A$=STRING$(128,"ab")', "String too long"),
            20: ("A%=1E10", "Too big"), 21: ("A=SQR-1", "-ve root"), 22: ("A=LN 0", "Log range"),
            23: ("A=SIN 1E7", "Accuracy lost"),
            24: ("A=EXP 99", "Exp range"), 25: ("DIM A 9999:MODE 0", "Bad MODE"), 26: ("A=B", "No such variable"),
            27: ("A=(1", "Missing )"), 28: ("A=&G", "Bad HEX"), 29: ("PROCb", "No such FN/PROC"),
            30: ("PROC", "Bad call"),
            31: ("PROCa(1,2)", "Arguments"), 32: ("NEXT", "No FOR"), 33: ("FOR I=1 TO 2:NEXT J%", "Can't Match FOR"),
            34: ("FOR A$=1 TO 2", "FOR variable"), 35: ("FOR I=1 TO 2:GOTO 10", "Too many FORs"),
            36: ("FOR I=1", "No TO"),
            37: ("GOSUB 10", "Too many GOSUBs"), 38: ("RETURN", "No GOSUB"), 39: ("ON 1 PRINT", "ON syntax"),
            40: ("ON 2 GOTO 10", "ON range"), 41: ("GOTO 11", "No such line"), 42: ("READ A", "Out of DATA"),
            43: ("UNTIL 0", "No REPEAT"), 44: ("REPEAT GOTO 10", "Too many REPEATs"), 45: ("CLOSE 1", "Missing #")}
        self.check(*((f"10 {line}", "20 DEF PROCa(A)", "RUN", "PRINT ERR", f"{message} at line 10\n{number}")
                     for number, (line, message) in errors.items()))

    def test_graphics_are_vdu_codes(self):
        lines = {"MOVE 1,-1": (25, 4, 1, 0, 255, 255), "DRAW 258,3": (25, 5, 2, 1, 3, 0),
                 "PLOT 69,1,2": (25, 69, 1, 0, 2, 0),
                 "GCOL 3,1": (18, 3, 1), "COLOUR 129": (17, 129), "CLS:CLG": (12, 16), "PRINT TAB(3,4);": (31, 3, 4),
                 "VDU 29,640;512;": (29, 128, 2, 0, 2), "MODE 4": (22, 4)}
        self.assertEqual([bytes(codes).decode("latin-1") for codes in lines.values()], self.answers(list(lines)))

    def test_the_machine_answers(self):
        self.check(
            ("MODE 5:GCOL 0,2:PLOT 69,8,8:A=POINT(8,8):B=POINT(-9,0):H=HIMEM:MODE 7", "PRINT ;A;B;~H",
             "\x16\x05\x12\0\2\x19E\b\0\b\0\x16\x072-15800"),
            ("TIME=1000:PRINT TIME DIV 10", "100"), ('CLS:PRINT "ab";POS;VPOS', "\fab20"), ("PRINT INKEY-99", "0"),
            ("ENVELOPE 1,2,3,4,5,6,7,8,9,10,11,12,13,14:PRINT ;?&8C0;?&8CC", "214"),
            ("A=ADVAL-6:FOR I=1 TO 2:SOUND 1,0,0,99:NEXT:PRINT A>ADVAL-6", "-1"),
            ('OSCLI "FX 1,"+"42":PRINT ?&281', "42"))

    def test_files(self):
        self.check(
            ('F=OPENOUT"D":PRINT#F,258,1.5,"AB":BPUT#F,7:CLOSE#F',
             'F=OPENIN"D":REPEAT PRINT ;~BGET#F;" ";:UNTIL EOF#F:CLOSE#F',
             "40 0 0 1 2 FF 0 0 0 40 81 0 2 42 41 7"),
            ('F=OPENUP"D":INPUT#F,A,B%,C$:PRINT ;A;B%;C$;PTR#F;EXT#F:PTR#F=4:PRINT ;BGET#F:CLOSE#F', "2581AB1516\n2"),
            ('PRINT OPENIN"NONE"', "0"),
            ("10 PRINT A%", 'SAVE "P"', "NEW", 'A%=6:CHAIN "P"', "NEW", 'LOAD "P"', "LIST", "6\n10 PRINT A%"))


class Editing(BasicTest):
    def test_commands(self):
        program = ("30 P.3", "10 F.I=1TO2", "20 G.30", "40 N.")
        self.check(
            (*program, "LIST 20,30", "20 GOTO30\n30 PRINT3"), (*program, "20", "DELETE 30,40", "L.", "10 FORI=1TO2"),
            (*program, "RENUMBER 100,5", "LIST ,110", "100 FORI=1TO2\n105 GOTO110\n110 PRINT3"),
            ("5 GOTO 7", "RENUMBER", "Failed at 10"), (*program, "NEW", "OLD", "LIST 40", "40 NEXT"),
            (*program, "LISTO 7", "LIST 10,20", "LISTO 0", "10  FORI=1TO2\n20    GOTO30"),
            ("AUTO 32700,40\rREM a\rREM b", "LIST", "32700 REM a\n32740 REM b\n32700REM a\n32740REM b"))

    def test_escape_and_break(self):
        self.script(r'''wait ">"
                        type "AUTO\rREPEAT UNTIL GET=0\r"
                        key press ESCAPE
                        type "RUN\r"
                        key press ESCAPE
                        wait "Escape at line 10" within 1s
                        key press BREAK
                        wait ">"
                        type "OLD\rLIST\r"
                        wait "10REPEAT UNTIL GET=0" within 1s''', *OPEN, "--no-boot")

    def test_stored_form(self):
        self.check(('10IF TIME THEN 300 ELSE TIME=TIMER:REM IF', 'FOR I=PAGE TO TOP-1:PRINT ;~?I;" ";:NEXT',
                    "D 0 A 1D E7 20 91 20 8C 20 8D 54 6C 41 20 8B 20 D1 3D 54 49 4D 45 52 3A F4 20 49 46 D FF"))


class Assembler(BasicTest):
    def test_two_passes(self):
        self.check(
            ("10 FOR I=0 TO 3 STEP 3:P%=&3000:[OPT I AND 2", "20 .go LDX #0:BEQ on \\ forward",
             "30 EQUS \"AB\":EQUW &102", "40 .on STA &70,X",
             "50 ORA (&70),Y:JMP (go):]:NEXT", 'RUN', 'FOR I=&3000 TO P%-1:PRINT ;~?I;" ";:NEXT',
             "A2 0 F0 4 41 42 2 1 95 70 11 70 6C 0 30"),
            ("P%=&900:O%=&3000:[OPT 7:.a JSR a:]", "PRINT ;~!&3000 AND &FFFFFF;\" \";~O%",
             "0900          OPT 7\n0900 20 00 09 .a JSR a\n90020 3003"))

    def test_call_and_usr(self):
        self.check(
            ("P%=&3000:[OPT 2:ADC #0:INX:DEY:RTS:]", "A%=1:X%=2:Y%=5:C%=1:PRINT ~USR &3000 AND &1FFFFFF", "40302"),
            ("?&3000=&60:CALL &3000,B%,?&70,$&900:!&70=!&600:!&74=!&604:!&78=!&608",
             'FOR I=0 TO 9:PRINT ;~I?&70;" ";:NEXT',
             "3 8 4 4 70 0 0 0 9 80"))


if __name__ == "__main__":
    unittest.main()

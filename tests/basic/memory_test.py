"""What programs lean on beyond the language: addresses, sizes and the time that a loop takes."""

import unittest

from session import BasicTest

WORKOUT = ('10 DIM a(3),b$(2),c% 9:b$(1)=STR$ SIN 1+"x":READ a(1):P%=c%:[OPT 2:RTS:]:CALL c%',
           '20 FOR I=1 TO 2:REPEAT:GOSUB 40:UNTIL FNa(EVAL"2^.5"):NEXT',
           '25 SOUND 1,0,0,0:F=OPENOUT"F":PRINT#F,I:CLOSE#F:RETURN',
           "30 DEF FNa(x)=RND(9)", "40 RETURN", "50 DATA 5")


class Memory(BasicTest):
    def test_pointers_and_residents(self):
        self.check(
            ("10 REM", "DIM A% 9:PRINT ;(!0 AND &FFFF)=LOMEM;(!2 AND &FFFF)-A%;"
                       "(!6 AND &FFFF)=HIMEM;(!&12 AND &FFFF)=TOP;?&18*256=PAGE",
             "-110-1-1-1"),
            ("B%=5:!&468=6", "CLEAR", "PRINT ;!&408;Z%;~!&400", "5690A"), ("PRINT CHR$?&8015", "2"))

    def test_variables_take_their_documented_room(self):
        sizes = {"a=1": 8, "abc%=1": 10, 'a$="1234567"': 15, 'a$="12345678"': 24, 'a$="1":a$="123"': 11, "DIM a(9)": 57,
                 "DIM a%(1,2)": 34}
        self.check(*((f"{line}:PRINT (!2 AND &FFFF)-LOMEM", str(size)) for line, size in sizes.items()))

    def test_records_have_their_documented_form(self):
        show = 'FOR I%=LOMEM+1 TO LOMEM+{}:PRINT ;~?I%;" ";:NEXT'.format
        self.check(("abc%=7", show(9), "0 62 63 25 0 7 0 0 0"), ("DIM a(1,2)", show(8), "0 28 0 5 2 0 3 0"),
                   ("z=1:zz=2:PRINT (!&4F4 AND &FFFF)=LOMEM,(!LOMEM AND &FFFF)-LOMEM", "-1         8"),
                   ("10 DEF PROCgo:ENDPROC", "PROCgo", show(4), "0 67 6F 0"))

    def test_a_program_can_bring_its_own_records(self):
        self.check(('!&3000=0:$&3002="x%(":!&3005=&20300:!&3009=5:!&300D=6:?&4C2=0:?&4C3=&30:PRINT ax%(1)', "6"))

    def test_names_that_start_alike_are_kept_apart(self):
        self.check(("a=0:abc=0:ab=2:abcdef=3:abc=4:a%=5:PRINT ;a;ab;abc;abcdef;a%", "02435"))

    def test_a_new_record_leaves_its_first_byte(self):
        self.check(("?LOMEM=162:a=1:PRINT ?LOMEM", "162"))

    def test_top_is_left_where_a_bad_program_goes_wrong(self):
        self.check(("10 REM", "20 REM", "?(PAGE+6)=0:END", "PRINT TOP-PAGE", "Bad program\n6"))

    def test_a_loop_that_overruns_page_4_ends(self):
        self.check(("FOR I%=0 TO 8 STEP 4:I%!&4FC=0:NEXT:PRINT 1", "1"))

    def test_machine_code_finds_zeros_in_the_last_of_the_workspace(self):
        self.check(("!&3000=&490548A5:?&3004=&60:name=1:PRINT USR(&2FFF+name) AND 255", "0"))

    def test_a_program_leaves_the_users_memory_alone(self):
        self.check((*WORKOUT, "1 FOR I%=0 TO 62:I%?&50=I%:NEXT:FOR I%=0 TO 255:I%?&700=I%:NEXT:GOSUB 10:B%=0",
                    "2 FOR I%=0 TO 62:B%=B%+(I%?&50<>I%):NEXT:FOR I%=0 TO 255:B%=B%+(I%?&700<>I%):NEXT:PRINT B%:END",
                    "RUN", "0"))

    def test_a_running_program_can_move_itself_down(self):
        self.check(("10 IF PAGE=&3000 PRINT TOP-PAGE=L%:PAGE=&1900:END",
                    "20 L%=TOP-PAGE:FORI%=0TOTOP-PAGE STEP4:I%!&3000=I%!PAGE:NEXT:"
                    "?&13=?&13+&17:PAGE=&3000:LOMEM=TOP:RUN", "RUN", "-1"))

    def test_a_byte_beyond_a_dim_does_no_harm(self):
        self.check(("DIM a% 0,b%0:b%=7:a%?1=9:PRINT b%", "7"))

    def test_a_fixed_string_without_an_end_is_saved_as_empty(self):
        self.check(("10 DEF PROCa($&3000):?&3080=1:ENDPROC", '$&3000=STRING$(255,"x"):?&30FF=0:PROCa("a")',
                    "PRINT ;LEN$&3000;?&3080", "01"))

    def test_a_command_reaches_the_os_with_its_star(self):
        self.check(("10 P%=&3000:[OPT 2:STX &70:STY &71:RTS:]:V%=!&208:?&208=0:?&209=&30:*HOOK",
                    "20 !&208=V%:PRINT $(!&70 AND &FFFF)", "RUN", "*HOOK"))

    def test_machine_code_can_call_rnd(self):
        self.check(
            ("P%=&3000:[OPT 2:JSR &AF51:LDA &2A:RTS:]", "A=RND(-9):A=RND AND 255:B=RND(-9):PRINT A=(USR &3000 AND 255)",
             "-1"),
            ("P%=&3000:[OPT 2:LDY #0:LDA #200:JSR &AEEA:JSR &AF12:LDA &2A:RTS:]",
             "A=RND(-9):A=RND(200):B=RND(-9):PRINT A=(USR &3000 AND 255)", "-1"))

    def test_machine_code_can_step_rnd_and_print(self):
        self.check(("P%=&3000:[OPT 2:JSR &AF87:LDA &0D:RTS:]",
                    "A=RND(-9):A=RND AND 255:B=RND(-9):PRINT A=(USR &3000 AND 255)", "-1"),
                   ("P%=&3000:[OPT 2:LDY #8:JSR &AF89:LDY #0:LDA #99:JSR &AEEA:JSR &AF24:LDA &2A:RTS:]",
                    "A=RND(-9):A=USR &3000 AND 255:B=RND(-9):Y%=8:CALL &AF89", "PRINT A=RND(99)",
                    "-1"),
                   ("P%=&3000:[OPT 2:LDY #&C3:LDA #&50:JSR &AEEA:JMP &991F:]", "CALL &3000:PRINT ;~?&8000", "50000C9"))

    def test_machine_code_can_steer_the_program(self):
        """At a CALL, &0B points at the statement's end."""
        self.check(("10 P%=&3000:[OPT 2:LDA &0B:CLC:ADC #2:STA &0B:RTS:]:CALL &3000:END:PRINT 2", "RUN", "2"))

    def test_the_language_entry_starts_afresh_only_for_a_1(self):
        self.check(("10 REM", "A%=0:CALL &8000", "LIST", "10 REM"), ("10 REM", "A%=1:CALL &8000", "LIST", ""))

    def test_an_empty_loop_is_the_usual_delay(self):
        """Emulated time, against the 178 and 512 microseconds a turn by which CLOCKSP knows a BBC Micro."""
        answers = self.answers([f"TIME=0:FOR {name}=1 TO 10000:NEXT:PRINT TIME" for name in ("I%", "I")])
        for answer, usual in zip(answers, (178, 512), strict=True):
            self.assertAlmostEqual(int(answer), usual, delta=usual / 10)


if __name__ == "__main__":
    unittest.main()

"""BASIC as text: running a listing, `disc get --basic` and `disc put --basic`."""

import os
import random
import re
import struct
import unittest

import harness
import sessions

KEYWORDS = re.findall(r'keyword \$\w+, "([^"]+)"', (harness.SOURCE / "roms/firmware/basic/keywords.s").read_text())
SEEDS = range(int(os.environ.get("PITWALL_SEEDS", "2")))
HELLO = '10 MODE 7\n20 FOR I%=1 TO 2\n30 PRINT "HELLO ";I%\n40 NEXT\n'


def stored(*lines, end=b"\xff"):
    return b"".join(struct.pack(">BHB", 13, number, len(body) + 4) + body for number, body in lines) + b"\r" + end


def random_line(chance):
    def piece():
        word = chance.choice(KEYWORDS)
        return chance.choice((word, word, word[:chance.randint(1, len(word))] + ".", str(chance.randrange(40000)),
                              chance.choice(("THEN", "ELSE", "GOTO", "TIME", "PAGE", "FN", "PROC")),
                              chance.choice(" ,:"), chance.choice(' ,:"&*.=(_`@%$aAEF1')))
    return " " + "".join(piece() for _ in range(chance.randint(1, 7))) + chance.choice(("X", "1", "X "))


class ListingTest(harness.ProgramTest):
    def setUp(self):
        super().setUp()
        self.pitwall("disc", "new", "a.ssd")

    def write(self, name, contents):
        (self.folder / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return name

    def tokenised(self, text):
        self.pitwall("disc", "put", "--basic", "a.ssd", self.write("p.bas", text))
        self.pitwall("disc", "get", "a.ssd", "p", "got")
        return (self.folder / "got").read_bytes()

    def listed(self, program):
        self.pitwall("disc", "put", "a.ssd", self.write("Q", program))
        return self.pitwall("disc", "get", "--basic", "a.ssd", "Q", "-").stdout


class Converting(ListingTest):
    def test_the_user_guides_tokens(self):
        self.assertEqual(stored((10, b" \xf1 \"PRINT\":\xd1=\x91"), (20, b" \xe5 \x8d\x54\x4a\x40:\xf4 GOTO")),
                         self.tokenised('20 GOTO 10:REM GOTO\n10 P. "PRINT":TIME=TIME'))

    def check_against(self, *firmware):
        for seed in SEEDS:
            chance = random.Random(seed)
            lines = [f"{number * 101}{random_line(chance)}" for number in range(1, 301)]
            self.pitwall("disc", "put", "a.ssd", self.write("KEYS", "\r".join([*lines, "?&70=1", ""])))
            typing = ["@run 1s", "*EXEC KEYS", "@until ?&70 within 600s", "@dump &1900 word(&12)-&1900 typed"]
            self.script(sessions.script(typing), "--no-boot", "a.ssd", *firmware)
            typed = (self.folder / "typed").read_bytes()
            self.assertEqual(self.listed(typed), self.listed(self.tokenised("\n".join(lines))), f"seed {seed}")

    def test_random_lines_are_stored_as_our_basic_stores_them(self):
        self.check_against("--firmware", "open")

    @unittest.skipUnless(any(harness.ACORN_ROMS.glob("*")), "needs Acorn's ROMs")
    def test_random_lines_are_stored_as_acorns_basic_stores_them(self):
        self.check_against("--firmware", "acorn", "--roms", harness.ACORN_ROMS)

    def test_awkward_programs_are_readable_and_come_back_whole(self):
        program = stored((10, b'\xf1"\x81RED`\\x41"'), (20, b"A=B\x80C:TOTAL=1"), (5, b"\xf4\r"), (30, b"1"),
                         end=b"\xff\xa9\0")
        text = self.listed(program)
        self.assertEqual(['   10PRINT"\\x81RED£\\x5Cx41"', "   20A=B\\{AND}C:\\x54OTAL=1", "\\{5}REM\\x0D",
                          "   30\\x31", "\\{end} FF A9 00"], text.splitlines())
        self.assertEqual(program, self.tokenised(text))

    def test_any_bytes_come_back_whole(self):
        for seed in SEEDS:
            chance = random.Random(seed)
            program = stored(*((chance.randrange(32768), chance.randbytes(chance.choice((0, 3, 8, 30, 251))))
                               for _ in range(200)))
            self.assertEqual(program, self.tokenised(self.listed(program)), f"seed {seed}")

    def test_files_as_people_save_them(self):
        clean = self.tokenised(HELLO)
        spooled = ">LIST\n\r" + "".join(f"   {line}\n\r" for line in HELLO.splitlines()) + ">*SPOOL\n\r"
        for text in ("\ufeff" + HELLO.replace("\n", "\r\n") + "\x1a", "\r" + HELLO.replace("\n", "\r"), spooled,
                     HELLO.replace(" ", "\t").rstrip(), HELLO.replace(" ", "\u00a0"), clean):
            self.assertEqual(clean, self.tokenised(text), text)

    def test_lines_with_no_number_take_the_editors(self):
        self.assertEqual(stored((1, b"\xdb"), (3, b"\xda"), (100, b" \xe0"), (101, b"\xfa")),
                         self.tokenised("CLS\n\nCLG\n100 END\nSTOP\n"))

    def test_refusals_name_the_line_and_leave_the_disc_alone(self):
        before = (self.folder / "a.ssd").read_bytes()
        for text, cause in (("10 A\n10 B", "lines 1 and 2 are both numbered 10"),
                            ("10 A\nRUN", "line 2: it has no number"),
                            ("A\nB\n2 C", "line 3: its number must be above 2"), ("32768 A", "stop at 32767"),
                            ("1 REM" + "x" * 250, "holds 251"), ("1 PRINT \u201cA", "has no \u201c"),
                            (b'1 P."\x81"', "\\x81"), (HELLO.encode("utf-16"), "UTF-16"), ("\n", "no lines"),
                            ("\\{end} 0", "hex digits"), (("REM" + "x" * 200 + "\n") * 400, "64K")):
            done = self.pitwall("disc", "put", "--basic", "a.ssd", self.write("p.bas", text), status=2)
            self.assertIn(cause, done.stderr)
        self.assertEqual(before, (self.folder / "a.ssd").read_bytes())

    def test_of_many_files_only_the_programs_are_listed(self):
        self.tokenised(HELLO)
        self.pitwall("disc", "put", "a.ssd", self.write("CODE", b"\xa9\0\x60"))
        done = self.pitwall("disc", "get", "--basic", "a.ssd", "CODE", "-", status=2)
        self.assertIn("not a BASIC program", done.stderr)
        self.pitwall("disc", "get", "--basic", "a.ssd", "*", "out")
        self.assertIn("FOR I%=1 TO 2", (self.folder / "out/p").read_text())
        self.assertEqual(b"\xa9\0\x60", (self.folder / "out/CODE").read_bytes())


class Running(ListingTest):
    def test_a_listing_or_a_program_runs_by_its_name_or_its_contents(self):
        for name, contents in (("hello.bas", HELLO), ("My game.BAS", re.sub(r"(?m)^\d+ ", "", HELLO)),
                               ("hello.txt", "\ufeff" + HELLO), ("HELLO", self.tokenised(HELLO))):
            with self.subTest(name):
                self.script('wait "HELLO 2" within 10s', self.write(name, contents))

    def test_an_error_names_the_line_of_the_file(self):
        self.script('wait "No such variable at line 3" within 10s', self.write("a.bas", "CLS\n\nPRINT nothing\n"))

    def test_what_cannot_run_is_refused(self):
        for name, contents, cause in (("a.bas", ("REM" + "x" * 200 + "\n") * 130, "room for 25344"),
                                      ("a.txt", "1 2 3\n4 5 6\n", "not a disc or tape")):
            self.assertIn(cause, self.script("", self.write(name, contents), status=2).stderr)

    def test_the_listing_is_never_written(self):
        self.script("", self.write("a.bas", HELLO), "--write-back", status=2)
        self.pitwall("disc", "put", "a.bas", "a.ssd", "X", status=2)
        self.assertEqual(HELLO, (self.folder / "a.bas").read_text())


if __name__ == "__main__":
    unittest.main()

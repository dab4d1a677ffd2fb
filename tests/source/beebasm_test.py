"""BeebAsm source beside its listing. The addresses expected are those of the real assembler's listing and dump."""

import re
import shutil
import unittest
from pathlib import Path

from live import LiveTest

PROGRAM = Path(__file__).parent / "program"
LISTING = (PROGRAM / "main.lst").read_text()
DUMP = {name: int(value) for name, value in re.findall(r"'(\w+)':(\d+)L", (PROGRAM / "main.dump").read_text())}
POKES = "".join(f"poke &{address} &{' &'.join(shown.split())}\n"
                for address, shown in re.findall(r"^ +(\w{4})   ((?:\w\w )*\w\w)\b", LISTING, re.M))
START = POKES + 'asm &FFE "RTS"\nset pc = Start\nset p = &24\n'


def line_of(text, file="main.asm"):
    return f"{file}:{next(n for n, line in enumerate((PROGRAM / file).read_text().splitlines(), 1) if text in line)}"


class SourceTest(LiveTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(PROGRAM, self.folder, dirs_exist_ok=True)

    def obey(self, commands, *more, status=0):
        return self.script(commands, "--no-boot", "--symbols", "main.lst", "--source", "main.asm", *more, status=status)

    def edit(self, old, new, file="main.asm"):
        text = (self.folder / file).read_text()
        self.assertIn(old, text)
        (self.folder / file).write_text(text.replace(old, new))

    def assert_labels_are_true(self, *more):
        self.obey("".join(f"assert {name} == {value}\n" for name, value in DUMP.items()), *more)

    def test_labels_have_the_addresses_of_the_dump(self):
        self.assert_labels_are_true()
        self.obey("assert Double.again == &2028 && skip == &2032\n")

    def test_constants_have_values_and_name_operands(self):
        shown = self.obey(START + "assert ulaPal == &FE21 && TURNS == 3 && CHOSEN == 10\ndis Start 30\n").stdout
        for instruction in ("STA ulaPal", "JSR oswrch", "ASL speed", "INC speed+1", "ROL count,X"):
            self.assertIn(instruction, shown)

    def test_each_address_has_its_line(self):
        for address, text, file in [(0x2002, "LDX #TURNS", "main.asm"), (0x2006, "PUT 'A'", "main.asm"),
                                    (0x2019, "LDA #1", "main.asm"), (0x2021, "ASL speed", "main.asm"),
                                    (0x2033, "INC speed", "lib/more.asm"), (0x203a, "EQUS", "main.asm")]:
            self.assertIn(line_of(text, file) + ":", self.obey(START + f"dis {address} 1\n").stdout)

    def test_a_breakpoint_on_a_line_is_at_each_copy(self):
        for place, addresses in [(line_of("ASL speed"), ["201D", "201F", "2021"]), (line_of("DEX:BNE"), ["2009"]),
                                 (line_of("LDA #letter", "lib/system.asm"), ["2004", "2014"]),
                                 (line_of("LDA #2"), ["201B"]), ("more.asm:1", ["2033"])]:
            self.assertEqual(re.findall(r"break &(\w+)", self.obey(f"break {place}\nbreaks\n").stdout), addresses)

    def test_a_stop_shows_the_whole_comment(self):
        shown = self.obey(START + "step\nlist\n")
        self.assertIn("goes on: here", shown.stderr)
        self.assertRegex(shown.stdout, r"> +\d+ +LDX #TURNS")

    def test_data_is_shown_and_exported_as_data_with_comments(self):
        self.assertIn("EQUB &78, &56, &34, &12", self.obey(START + "dis long 1\n").stdout)
        self.obey(START + "export Start..Later out.asm\n")
        exported = (self.folder / "out.asm").read_text()
        self.assertRegex(exported, r"INC speed\+1 .*never run")
        self.assertRegex(exported, r"two on a line, with a comment that goes on: here")
        self.assertNotRegex(exported.split(".Text")[1], r"\n +(?!EQU|FOR|SAVE)[A-Z]")

    def test_a_source_that_has_changed_is_refused_at_its_line(self):
        for old, new, said in [("LDA #7", "LDA #8", "LDA #7"), ("ulaPal\n", "ulaPal,X\n", "LDA #7"),
                               ("bmi skip", "bmi Inside", "bmi skip"), ("    nop\n", "", "    nop"),
                               ("1, 3", "1, 4", "ASL speed"), ("ALIGN 4", "ALIGN 16", "EQUB 1"),
                               ('"left"', '"lift"', "EQUS"), ("speed = &70", "speed = &71", "STA speed")]:
            with self.subTest(new):
                shutil.copy(PROGRAM / "main.asm", self.folder)
                self.edit(old, new)
                error = self.obey("", status=2).stderr
                self.assertIn("does not match", error)
                self.assertIn(line_of(said) + " has", error)

    def test_comments_and_blank_lines_may_change(self):
        self.edit(".Start\n", "\n; new\n.Start\n")
        self.edit("\n", "\r\n")
        self.assert_labels_are_true()

    def test_missing_includes_are_passed_over(self):
        shutil.rmtree(self.folder / "lib")
        done = self.obey(START + "dis &2009 1\nassert zpEnd == &74 && Text == &2036 && buffer == &3000\n")
        self.assertIn("passed over lib/system.asm", done.stderr)
        self.assertIn(line_of("DEX:BNE"), done.stdout)

    def test_an_included_file_may_be_named_too(self):
        self.assert_labels_are_true("--source", "lib/more.asm")

    def test_a_default_may_have_been_overridden(self):
        self.edit("TURNS =? 3", "TURNS =? 9")
        self.assertIn("TURNS", self.obey("assert Start == &2000\nprint TURNS\n", status=2).stderr)

    def test_what_the_listing_cannot_decide_is_left_out(self):
        self.edit("LDA #2", "LDA #1")
        done = self.obey("print CHOSEN\n", status=2)
        self.assertIn(line_of("LDA #1") + ": the listing does not show", done.stderr)

    def test_a_listing_with_a_dump_or_of_several_assemblies(self):
        other = ".Loader\n     0900   60         RTS\nSaving file 'A'\n"
        for text in (LISTING + (PROGRAM / "main.dump").read_text(), other + LISTING + other):
            (self.folder / "main.lst").write_text(text)
            self.assert_labels_are_true()
            self.assertIn(line_of("JMP Done"), self.obey(START + "dis Done 1\n").stdout)

    def test_a_source_needs_a_listing_and_must_end(self):
        self.assertIn("needs its listing", self.pitwall("--headless", "--source", "main.asm", status=2).stderr)
        for text, said in [("FOR i, 1, 1E30 : NEXT", "too long"), ('INCLUDE "main.asm"', "nested"),
                           ("IF 1", "never")]:
            (self.folder / "main.asm").write_text(text)
            self.assertIn(said, self.obey("", status=2).stderr)

    def test_no_output_replaces_a_source(self):
        self.assertIn("a source file of this run", self.obey("dump 0 1 lib/more.asm\n", status=2).stderr)

    def test_without_source_no_label_is_wrong_in_silence(self):
        for name, value in DUMP.items():
            done = self.pitwall("--headless", "--no-boot", "--symbols", "main.lst", "--monitor",
                                stdin=f"print {name}\n")
            if not re.search(rf"^{value}\b", done.stdout, re.M):
                self.assertRegex(done.stdout + done.stderr, rf"{name}\W.*ORG, ALIGN or SKIPTO")

    def test_reload_takes_a_rebuilt_disc_and_moves_breakpoints(self):
        def build(folder, padding):
            (self.folder / folder).mkdir()
            code = bytes([0xea] * padding + [0xa9, padding, 0x4c, padding, 0x20])
            rows = "".join(f"     {0x2000 + n:04X}   EA         NOP\n" for n in range(padding))
            catalogue = (bytes(8) + b"!BOOT  $").ljust(256, b"\0") + bytes([0, 0, 0, 0, 0, 8, 0x21, 0x90])
            catalogue += bytes([0, 0x20, 0, 0x20, len(code), 0, 0, 2])
            (self.folder / folder / "g.ssd").write_bytes(catalogue.ljust(512, b"\0") + code.ljust(256, b"\0"))
            (self.folder / folder / "g.asm").write_text(
                f"ORG &2000\n{'NOP:' * padding}\n.Loop\nLDA #{padding}\nJMP Loop")
            (self.folder / folder / "g.lst").write_text(
                f"{rows}.Loop\n {0x2000 + padding:04X} A9 0{padding} LDA #&0{padding}\n"
                f" {0x2002 + padding:04X} 4C 0{padding} 20 JMP &200{padding}\n")

        build("build", 1)
        build("next", 3)
        with self.prompt("build/g.ssd", "--symbols", "build/g.lst", "--source", "build/g.asm") as prompt:
            prompt("break Loop if a == 3\nbreak g.asm:5\ncontinue within 5s\nassert a == 1 && pc == &2003")
            shutil.copytree(self.folder / "next", self.folder / "build", dirs_exist_ok=True)
            prompt("reload\ncontinue within 5s\nassert a == 3 && pc == &2005\ncontinue within 1s\nassert pc == &2003")


if __name__ == "__main__":
    unittest.main()

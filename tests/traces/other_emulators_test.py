"""What pitwall offers other emulators' authors: tracegen, the extras of `trace`, and tracediff on their traces."""

import json
import re
import unittest

from harness import SOURCE, ProgramTest

LOGS = SOURCE / "tests/traces/logs"
OURS = LOGS / "pitwall.txt"


class TracediffTest(ProgramTest):
    def diff(self, text, *options, status=0):
        (self.folder / "theirs").write_text(text)
        return self.pitwall("tracediff", *options, OURS, "theirs", status=status).stdout

    def test_real_traces_of_one_program_agree_through_loops_and_interrupts(self):
        for name, columns, options in [("beebjit", "operand a x y s p address cycles", []), ("mame", "operand", []),
                                       ("mame-registers", "operand a x y s p", ["--ignore-cycles"])]:
            shown = self.diff((LOGS / f"{name}.txt").read_text(), "--find-start", *options)
            self.assertRegex(shown, rf"same: 11[34] instructions\n.* by: pc mnemonic {columns}\n")
        shown = self.pitwall("tracediff", LOGS / "mame.txt", LOGS / "beebjit.txt").stdout
        self.assertIn("55 instructions in MAME's folded", shown)

    def test_a_difference_in_any_shared_column_is_found(self):
        for name, old, new, said in [("beebjit", "Y=05", "Y=15", "y is &05 in the first and &15"),
                                     ("beebjit", "addr=3004", "addr=3104", "address is &3004"),
                                     ("beebjit", "F=  I  1 N", "F=  I  1  ", "p is"),
                                     ("mame", "for 34", "for 30", "pc is"),
                                     ("mame", "lda $fc", "ldx $fc", "instructions differ"),
                                     ("mame", "#$40", "#$41", "operand"),
                                     ("mame-registers", "", "", "only the cycles differ, by -2")]:
            text = (LOGS / f"{name}.txt").read_text()
            self.assertIn(said, self.diff(text.replace(old, new), "--find-start", status=1))
        self.diff((LOGS / "beebjit.txt").read_text().replace("Y=05", "Y=15"), "--find-start", "--ignore", "y")

    def test_b2_has_its_registers_a_line_early(self):
        theirs = (LOGS / "b2.txt").read_text()
        self.assertIn("its line before", self.diff(theirs.replace("Y=05", "Y=15"), "--find-start", status=1))

    def test_b2_in_each_form_that_its_manuals_show(self):
        for name, columns in ("b2", "p cycles"), ("b2-bare", "p"):
            theirs = (LOGS / f"{name}.txt").read_text()
            for host, address in [("H", r"\g<0>"), ("H", r"\2`$\1"), ("H", r"\2`\1"), ("", r"\2.\1"), ("", r"\1")]:
                older = re.sub(r"(?m)^H", host, re.sub(r"\$(\w{4})`(\w) ?", address, theirs))
                self.assertRegex(self.diff(older, "--find-start"),
                                 rf"same: 113 instructions.*\n.* with b2 by: pc mnemonic a x y s {columns}\n")

    def test_cycles_can_be_offset_and_either_may_start_later(self):
        later = re.sub(r"(?m)^\d+", lambda cycle: str(int(cycle[0]) + 7), OURS.read_text())
        self.diff(later, status=1)
        self.diff(later, "--cycle-offset=7")
        self.diff(later, "--cycle-offset=auto")
        self.diff(later, "--cycle-offset=-7", status=1)
        part = "".join(later.splitlines(keepends=True)[40:90])
        self.assertRegex(self.diff(part, "--find-start"), "line 41 of .* line 1 of theirs\n.*until theirs ends")
        self.assertIn("line 1 of theirs", self.pitwall("tracediff", "--find-start", "theirs", OURS).stdout)
        self.assertIn("no common start", self.diff(part.replace("S=F", "S=E"), "--find-start", status=1))

    def test_an_unknown_format_is_refused(self):
        for text in ("hello\n", "0000: a9 05 85 70\n", "pc,a,x\n8192,0,0\n"):
            (self.folder / "t").write_text(text)
            self.assertIn("t: unknown format", self.pitwall("tracediff", "t", "t", status=2).stderr)


class TraceTest(ProgramTest):
    def test_addresses_data_and_interrupts(self):
        program = '"STA (&70),Y" "INC &70" "LDA #&C0" "STA &FE6E" "STA &FE64" "STY &FE65" "LDX &FE6E" "CLI" "JMP &913"'
        self.script(f"run 1s\nasm &900 {program}\npoke &70 &70 0\npoke &FE4E &7F\nset a = 9\nset y = 0\nset p = &24\n"
                    "set pc = &900\ntrace all.txt all\nstepi 200\ntrace data.txt data\nstepi 20\n", "--no-boot")
        self.assertRegex((self.folder / "all.txt").read_text(),
                         r"STA \(.* EA=0070 data=09\n.*INC.* EA=0070 data=0A\n.*P=..\n(.*\n){3}"
                         r".*LDX.* EA=FE6E data=C0\n(.*\n)+.* 0913 +IRQ ")
        self.assertNotRegex((self.folder / "data.txt").read_text(), "EA=|IRQ ")
        self.pitwall("tracediff", "all.txt", "all.txt")


class TracegenTest(ProgramTest):
    def test_every_opcode_of_both_cpus_passes_cputest(self):
        for cpu in ("6502", "65c12"):
            self.pitwall("tracegen", cpu, "--cpu", cpu, "--cases", "4")
            self.assertEqual(self.pitwall("cputest", "--cpu", cpu, cpu).stdout, "1024 passed, 0 failed\n")
        self.pitwall("cputest", "--opcode", "6c", "65c12", status=1)

    def test_cases_are_right_by_the_data_sheet(self):
        self.pitwall("tracegen", "out", "--opcode", "49")
        for case in json.loads((self.folder / "out/49.json").read_text()):
            before, after = case["initial"], case["final"]
            next_byte = (before["pc"] + 1) % 65536
            operand = dict(before["ram"])[next_byte]
            self.assertEqual(after["a"], before["a"] ^ operand)
            self.assertEqual(case["cycles"], [[before["pc"], 0x49, "read"], [next_byte, operand, "read"]])

    def test_a_seed_gives_the_same_cases_whatever_else_is_asked_for(self):
        def made(*options):
            self.pitwall("tracegen", "out", *options)
            return (self.folder / "out/69.json").read_text()

        self.assertEqual(made("--opcode", "69", "--seed", "5"), made("--opcode", "ADC,01", "--seed", "5"))
        self.assertNotEqual(made("--opcode", "69", "--seed", "5"), made("--opcode", "69", "--seed", "6"))

    def test_other_traces_are_not_replaced_and_bad_options_make_nothing(self):
        (self.folder / "ff.json").write_text("[]")
        for options in (["."], ["out", "--cases", "0"], ["out", "--cpu", "z80"], ["out", "--opcode", "XYZ"],
                        ["out", "--seed=-1"]):
            self.pitwall("tracegen", *options, status=2)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["ff.json"])


if __name__ == "__main__":
    unittest.main()

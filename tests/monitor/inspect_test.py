"""dis, list, mem, info, bt, profile, asm, find and changes, on small programs whose behaviour is known by counting."""

import re
import shutil
import unittest

import harness

SAMPLE = harness.SOURCE / "tests/monitor/symbols"
NAMES = "Main = &2000\nOuter = &2100\nInner = &2200\nHandler = &2300\ncount = &70\n"
# By the data sheet, Inner takes 2 + 2*(2+3) + (2+2) + 6 = 22 cycles and Outer 6 + 6 + 6 = 18 of its own.
PROGRAM = """
asm Main "JSR Outer" "JMP Main"
asm Outer "JSR Inner" "JSR Inner" "RTS"
asm Inner "LDX #3" "DEX" "BNE Inner+2" "RTS"
set pc = Main
"""


class InspectTest(harness.ProgramTest):
    def output(self, commands, *arguments, status=0):
        (self.folder / "names.sym").write_text(NAMES)
        start = "run 1s\nstep\nset p = 4\nset s = &FF\n" + PROGRAM
        done = self.script(start + commands, "--no-boot", "--symbols", "names.sym", *arguments, status=status)
        return done.stderr if status else done.stdout

    def words(self, commands):
        return [line.split() for line in self.output(commands).splitlines()]

    def test_dis_shows_labels_symbolic_operands_and_pc(self):
        self.assertEqual(self.words("dis Outer 1\ndis pc+3 1\ndis Main 1"), [
            ["Outer:"], ["&2100", "20", "00", "22", "JSR", "Inner"],
            ["Main+3:"], ["&2003", "4C", "00", "20", "JMP", "Main"],
            ["Main:"], [">", "&2000", "20", "00", "21", "JSR", "Outer"]])

    def test_source_lines_come_from_a_debug_file(self):
        for name in ("sample.dbg", "sample.s"):
            shutil.copy(SAMPLE / name, self.folder)
        text = self.output("dis &2002 1\nlist sample.s:12 1\nlist &2000 3", "--symbols", "sample.dbg")
        self.assertIn("; sample.s:13:   put 'A'\n", text)
        self.assertIn("sample.s:\n    12  loop:\n", text)
        self.assertIn("    10  .proc Start\n>   11    ldx #COUNT\n    12  loop:\n", text)
        (self.folder / "sample.s").unlink()
        self.assertIn("sample.s: cannot be read", self.output("list", "--symbols", "sample.dbg", status=2))
        self.assertIn("no source line is known for &2000", self.output("list", status=2))

    def test_mem_shows_hex_and_text_and_ends_at_the_top_of_memory(self):
        rows = self.words("poke &70 72 105 7\nmem &70 3\nmem &70..&71\nmem &FFFE")
        self.assertEqual(rows[:2], [["&0070", "48", "69", "07", "Hi."], ["&0070", "48", "69", "Hi"]])
        self.assertEqual([row[0] for row in rows[2:]], ["&FFFE"])

    def test_looking_disturbs_nothing(self):
        devices = self.output("info").split(":")[1].split(",")
        looks = "".join(f"info {name}\n" for name in devices) + "mem &FC00 768\ndis &FE40\nfind 1 2 3\nchanges start\n"
        lines = self.output(f"run 1f\nhash\n{looks}hash").splitlines()
        self.assertEqual(lines[0], lines[-1])
        self.assertIn("there is no device called `tube`", self.output("info tube", status=2))

    def test_bt_lists_calls_innermost_first(self):
        self.assertEqual(self.words("until pc==Outer+3\nstep 2\nbt"), [
            ["#1", "&2103", "Outer+3", "JSR", "Inner"], ["#2", "&2000", "Main", "JSR", "Outer"]])

    def test_bt_is_not_fooled_by_dropped_forged_or_changed_return_addresses(self):
        outer = ["&2000", "Main", "JSR", "Outer"]
        dropped = 'asm Inner "PLA" "PLA" "NOP"\nstep 4\nbt'
        self.assertEqual(self.words(dropped), [["#1"] + outer])
        forged = 'asm Outer "LDA #>Main" "PHA" "LDA #2" "PHA" "NOP"\nstep 5\nbt'
        self.assertEqual(self.words(forged), [["#1"] + outer])
        changed = self.words("step\npoke &1FE &FF &22\nbt")
        self.assertEqual(changed, [["#1"] + outer + "(changed to return to Handler)".split()])

    def test_a_return_address_that_is_pulled_and_pushed_again_is_still_a_call(self):
        pull, push = '"PLA" "STA &70" "PLA" "STA &71"', '"LDA &71" "PHA" "LDA &70" "PHA" "NOP" "RTS"'
        calls = [["#1", "&2100", "Outer", "JSR", "Inner"], ["#2", "&2000", "Main", "JSR", "Outer"]]
        for between, steps in (("", 10), ('"JSR Handler"', 12), ('"PHA" "PHA" "PHA"', 13)):
            with self.subTest(between):
                start = f'asm Handler RTS\nasm Inner {pull} {between} {push}\nstep {steps}\n'
                moves = "finish\nassert pc==Outer+3\nback\nreverse-finish\nassert pc==Outer\n"
                over = f"step {steps + 1}\nreverse-next\nassert pc==Outer"
                self.assertEqual(self.words(start + "bt\n" + moves + over), calls)
        skipping = self.words(f'asm Inner {pull} "INC &70" {push}\nstep 11\nbt')
        self.assertEqual(skipping, [calls[0] + "(changed to return to Outer+4)".split(), calls[1]])

    def test_bt_shows_interrupts(self):
        rows = self.words('asm Outer "BRK"\nstepi 2\nbt')
        self.assertEqual([row[1:4] for row in rows], [["&2100", "Outer", "BRK"], ["&2000", "Main", "JSR"]])

    def profile(self, commands):
        rows = self.words(f"profile start\n{commands}\nprofile report\nprofile stacks out.folded")
        return {row[5]: (int(row[0]), int(row[1]), int(row[3])) for row in rows[1:-1]}

    def test_the_profile_has_the_data_sheets_cycles(self):
        profile = self.profile("repeat 10\nnext 2\nend\nprofile stop\nrun 1f")
        self.assertEqual(profile, {"Inner": (20, 440, 440), "Outer": (10, 180, 620), "[top]": (0, 90, 710)})
        self.assertEqual((self.folder / "out.folded").read_text(), "[top] 90\n[top];Outer 180\n[top];Outer;Inner 440\n")

    def test_a_recursive_routine_counts_once_in_its_total(self):
        profile = self.profile('asm Outer "DEX" "BEQ Outer+6" "JSR Outer" "RTS"\nset x = 3\nnext')
        self.assertEqual(profile["Outer"], (3, 2 * 16 + 11, 2 * 16 + 11))

    def test_the_profile_follows_vectors_calls_by_hand_and_going_back(self):
        self.assertEqual(self.profile("call Inner")["Inner"], (1, 22, 22))
        self.assertEqual(self.profile("step 3\nback 1\nfinish")["Inner"], (1, 22, 22))
        vectored = self.profile('poke &80 0 &22\nasm Outer "JMP (&80)"\nnext')
        self.assertEqual((vectored["Outer"], vectored["Inner"]), ((1, 5, 27), (1, 22, 22)))

    def test_interrupts_are_profiled_apart(self):
        profile = self.profile("set p = 0\nrun 10f\nuntil pc==Main")
        calls, _, total = profile["Inner"]
        self.assertEqual(total, calls * 22)
        self.assertGreaterEqual(profile["[IRQ]"][0], 10)

    def test_paths_past_the_limit_lose_no_cycles(self):
        branching = '"DEX" "BEQ {0}+9" "JSR Outer" "JSR Inner" "INX" "RTS"'
        program = "".join(f"asm {name} {branching.format(name)}\n" for name in ("Outer", "Inner"))
        profile = self.profile(program + "set x = 17\nnext")
        callers, leaves = 2 ** 16 - 1, 2 ** 16
        self.assertEqual(profile["Outer"][2], 24 * callers + 13 * leaves)
        self.assertEqual(len((self.folder / "out.folded").read_text().splitlines()), 100000)

    def test_a_symbol_file_past_the_limit_is_refused(self):
        with open(self.folder / "huge.sym", "wb") as file:
            file.truncate(16 * 2 ** 20 + 1)
        self.assertIn("huge.sym: too large; the limit is 16", self.output("symbols huge.sym", status=2))

    def test_asm_writes_all_or_nothing(self):
        self.assertEqual(self.output("asm Handler INC count\nprint/x ?Handler, ?(Handler+1)"), "&E6 &70\n")
        self.assertIn("does not fit in a byte", self.output('asm Handler "NOP" "LDA #300"', status=2))
        self.assertIn("&C000 is not RAM", self.output('asm &C000 "JAM" "JAM"', status=2))
        self.assertIn("starts a comment", self.output("asm Handler LDA #1", status=2))

    def test_find_takes_bytes_text_and_wildcards(self):
        self.assertEqual(self.words("find &2000..&22FF &20 any &22"), [["&2100", "Outer"], ["&2103", "Outer+3"]])
        self.assertEqual(self.words('poke &3000 122 46 46 113 7\nfind "z..q" 7'), [["&3000"]])
        self.assertIn("the limit is 256", self.output(f'find "{"x" * 257}"', status=2))

    def test_changes_narrows_to_the_variable(self):
        text = self.output("poke count 5 5 5 5\nchanges start &70..&73\npoke count 6 7 4 6\nchanges up\n"
                           "poke count 5 6 3 6\nchanges by -1\nchanges same\nchanges is 5")
        self.assertEqual(re.findall(r"^&00(..)", text, re.MULTILINE), ["70", "71", "73", "70", "71", "70", "71", "70"])
        self.assertIn("changes start", self.output("changes up", status=2))


if __name__ == "__main__":
    unittest.main()

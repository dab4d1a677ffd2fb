"""`pitwall cputest` and `pitwall tracediff`, as their users run them."""

import json
import unittest
from xml.etree import ElementTree

from harness import SOURCE, ProgramTest

TRACES = SOURCE / "tests/traces"


def load_five(name="lda"):
    state = {"s": 253, "x": 0, "y": 0, "p": 36, "ram": [[512, 169], [513, 5]]}
    return {"name": name, "initial": state | {"pc": 512, "a": 0}, "final": state | {"pc": 514, "a": 5},
            "cycles": [[512, 169, "read"], [513, 5, "read"]]}


class CputestTest(ProgramTest):
    def cputest(self, text, *options, status=0):
        (self.folder / "t.json").write_bytes(text.encode() if isinstance(text, str) else json.dumps(text).encode())
        return self.pitwall("cputest", *options, "t.json", status=status)

    def test_the_shipped_traces_pass_and_cover_every_traced_opcode(self):
        count = sum(len(json.loads(path.read_text())) for path in TRACES.rglob("*.json"))
        self.assertEqual(self.pitwall("cputest", TRACES).stdout, f"{count} passed, 0 failed\n")
        self.assertEqual(len(list(TRACES.glob("opcodes/*.json"))), 237)

    def test_a_failure_shows_the_instruction_and_marks_the_first_difference(self):
        case = load_five("wrong")
        case["cycles"][1][0] = 600
        lines = self.cputest([load_five(), case], status=1).stdout.splitlines()
        self.assertIn('t.json: case 2 ("wrong")', lines[0])
        self.assertIn("LDA #&05", lines[1])
        self.assertRegex(lines[4], r"1 +read +&0258 &05 +read +&0201 &05 +<-- first difference")
        self.assertEqual(lines[-1], "1 passed, 1 failed")

    def test_a_wrong_register_byte_or_length_fails(self):
        for key, change, said in [("final", {"a": 6}, "final a: expected &06, actual &05"),
                                  ("final", {"ram": [[513, 9]]}, "final ?&0201: expected &09"),
                                  ("cycles", None, "cycle 1 differs")]:
            case = load_five()
            case[key] = case[key] | change if change else case[key][:1]
            self.assertIn(said, self.cputest([case], status=1).stdout)

    def test_the_filter_takes_codes_and_mnemonics(self):
        def count(*names):
            return sum(len(json.loads((TRACES / "opcodes" / f"{name}.json").read_text())) for name in names)
        done = self.pitwall("cputest", "--opcode", "&A9,jmp", "--opcode=0xea", TRACES / "opcodes")
        self.assertEqual(done.stdout, f"{count('a9', '4c', '6c', 'ea')} passed, 0 failed\n")
        self.assertIn("neither", self.pitwall("cputest", "--opcode=XYZ", TRACES, status=2).stderr)
        self.assertIn("no case", self.cputest([load_five()], "--opcode=00", status=2).stderr)

    def test_junit_is_well_formed_whatever_the_names(self):
        bad = load_five('<a & "b">\x1b\uffff\ufffe')
        bad["final"] = bad["final"] | {"a": 6}
        self.assertNotIn("\x1b", self.cputest([load_five(), bad], "--junit", "out.xml", status=1).stdout)
        root = ElementTree.parse(self.folder / "out.xml").getroot()
        self.assertEqual((root.get("tests"), root.get("failures")), ("2", "1"))
        self.assertIn('<a & "b">', root.findall(".//testcase")[1].get("name"))
        self.assertIn("LDA #&05", root.findtext(".//failure"))

    def test_a_run_that_cannot_finish_leaves_no_passing_report(self):
        for text, options in [("[", []), ([], []), ([load_five()], ["--cpu=z80"]), ([load_five()], ["none.json"])]:
            self.cputest([load_five()], "--junit", "out.xml")
            said = self.cputest(text, "--junit", "out.xml", *options, status=2).stderr
            root = ElementTree.parse(self.folder / "out.xml").getroot()
            self.assertEqual(root.get("errors"), "1")
            self.assertIn(root.find(".//error").get("message"), said)

    def test_all_twelve_jams_read_as_the_chip_does(self):
        text = (TRACES / "jam.json").read_text()
        cases = [json.loads(text.replace("[512, 2", f"[512, {code}"))[0]
                 for code in bytes.fromhex("02 12 22 32 42 52 62 72 92 b2 d2 f2")]
        for case in cases:
            case["cycles"] += [[65535, 9, "read"]] * 5
        self.assertEqual(self.cputest(cases).stdout, "12 passed, 0 failed\n")

    def test_a_file_as_windows_saves_it_passes(self):
        text = "\ufeff" + json.dumps([load_five()], indent="\t").replace("\n", "\r\n") + "\r\n\r\n"
        self.assertEqual(self.cputest(text).stdout, "1 passed, 0 failed\n")

    def test_a_full_sized_file_passes(self):
        self.assertEqual(self.cputest([load_five()] * 10000).stdout, "10000 passed, 0 failed\n")

    def test_a_malformed_file_is_named_with_its_case(self):
        good = json.dumps(load_five())
        for text, said in [(f"[{good},{good[:40]}", "case 2: it is not valid JSON"),
                           (f"[{good}", "after case 1: the file is cut short"),
                           (f"[{good}] x", "text follows"),
                           ("", "not a JSON list"),
                           ("[" * 100000, "case 1"),
                           ([load_five(), load_five("odd") | {"cycles": [[1, 2, "peek"]]}],
                            'case 2 ("odd"): cycles[0]'),
                           ([load_five() | {"initial": {"a": 256}}], "initial.a must be"),
                           ([load_five() | {"pins": {"irq": [[3]]}}], "pins.irq"),
                           ([load_five() | {"cycles": [[0, 0, "read"]] * 4097}], "more than 4096 cycles")]:
            error = self.cputest(text, status=2).stderr
            self.assertIn("t.json", error)
            self.assertIn(said, error)
        self.assertIn("No such file", self.pitwall("cputest", "none.json", status=2).stderr)


class TracediffTest(ProgramTest):
    def trace(self, name, operand):
        self.script(f"poke &2000 &A2 3 &CA &D0 &FD &A9 {operand} &EA &EA\nset pc = &2000\ntrace {name}\nstep 10\n",
                    "--no-boot")
        return (self.folder / name).read_text()

    def test_the_first_difference_is_shown_in_context(self):
        self.trace("a", 1)
        self.trace("b", 2)
        lines = self.pitwall("tracediff", "--context=2", "a", "b", status=1).stdout.splitlines()
        self.assertEqual(lines[:3], ["the traces differ after 7 instructions", "- a, line 8", "+ b, line 8"])
        self.assertRegex("\n".join(lines[4:]), r"^ .*DEX.*\n .*BNE.*\n-.*LDA #&01.*\n-.*\n-.*\n\+.*LDA #&02.*\n +\^\n")

    def test_how_a_trace_was_saved_does_not_count(self):
        text = self.trace("a", 1)
        (self.folder / "b").write_bytes(("\ufeff" + text.lower().replace("\n", " \r\n\r\n").rstrip()).encode())
        self.assertEqual(self.pitwall("tracediff", "a", "b").stdout, "the traces are the same: 10 instructions\n")

    def test_a_shorter_trace_differs_and_cycles_can_be_left_out(self):
        lines = self.trace("a", 1).splitlines(keepends=True)
        (self.folder / "b").write_text("".join(lines[:4]))
        self.assertIn("+ (the trace ends)", self.pitwall("tracediff", "a", "b", status=1).stdout)
        (self.folder / "b").write_text("".join("9" + line.lstrip() for line in lines))
        self.pitwall("tracediff", "a", "b", status=1)
        self.pitwall("tracediff", "--ignore-cycles", "a", "b")

    def test_unusable_files_are_refused(self):
        (self.folder / "long").write_text("x" * 5000)
        (self.folder / "empty").write_text("\n")
        self.assertIn("no instructions", self.pitwall("tracediff", "empty", "empty", status=2).stderr)
        for name, said in [("long", "longer than 4096"), ("none", "No such file"), ("/dev/zero", "NUL"),
                           (".", "directory")]:
            self.assertIn(said, self.pitwall("tracediff", name, "long", status=2).stderr)


if __name__ == "__main__":
    unittest.main()

"""The limits of cputest and tracediff."""

import json
import unittest

from capped import MIB, CappedTest


def nop(ram=1, cycles=2, name=""):
    """It passes only with two cycles."""
    state = {"s": 0, "a": 0, "x": 0, "y": 0, "p": 32, "ram": [[address, 0xea] for address in range(max(ram, 2))]}
    return json.dumps([{"name": name, "initial": state | {"pc": 0}, "final": state | {"pc": 1},
                        "cycles": [[cycle, 0xea, "read"] for cycle in range(cycles)]}])


class CputestTest(CappedTest):
    def test_a_file(self):
        self.refuses("the limit is 256", "cputest", self.file("a.json", size=256 * MIB + 1))

    def test_a_case(self):
        self.pitwall("cputest", self.file("a.json", nop(name="n" * (MIB + 2 - len(nop())))))
        self.refuses("over 1 MiB", "cputest", self.file("a.json", nop(name="n" * (MIB + 3 - len(nop())))))
        self.refuses("not valid JSON", "cputest", self.file("a.json", "[" * MIB))

    def test_bytes_of_ram(self):
        self.pitwall("cputest", self.file("a.json", nop(ram=4096)))
        self.refuses("more than 4096 bytes", "cputest", self.file("a.json", nop(ram=4097)))

    def test_cycles(self):
        self.pitwall("cputest", self.file("a.json", nop(cycles=4096)), status=1)
        self.refuses("more than 4096 cycles", "cputest", self.file("a.json", nop(cycles=4097)))

    def test_depth_of_folders(self):
        self.file("a/" * 16 + "a.json", nop())
        self.pitwall("cputest", "a")
        self.file("a/" * 17 + "a.json", nop())
        self.refuses("more than 16 deep", "cputest", "a")


class TracediffTest(CappedTest):
    def test_a_line(self):
        self.pitwall("tracediff", self.file("a", "0 2000 EA NOP ".ljust(4096, "x") + "\n"), "a")
        self.refuses("longer than 4096 bytes", "tracediff", self.file("a", "x" * 4097 + "\n"), "a")

    def test_context(self):
        self.pitwall("tracediff", "--context", "1000", self.file("a", "0 2000 EA NOP\n"), "a")
        self.refuses("0 to 1000 lines", "tracediff", "--context", "1001", "a", "a")


if __name__ == "__main__":
    unittest.main()

"""What the OS sends to the printer, to RS423 and to tape, seen at the far end."""

import unittest

import harness
import sessions

# The Advanced User Guide's *FX3, *FX5 and *FX6, and VDU 1 to 3.
PRINTING = {
    "VDU 2 prints text but no parameters or line feeds": ('VDU 2,17,65:PRINT "AB":VDU 3,67', b"AB\r", b""),
    "VDU 1 goes to the printer alone, and only when it is on": ("VDU 1,65,2,1,27,1,10,3", b"\x1b\n", b""),
    "*FX6 names the character to drop": ('OSCLI "FX6,66":VDU 2,65,66,10,3', b"A\n", b""),
    "*FX3,4 keeps everything from it": ('OSCLI "FX3,4":VDU 2,65,1,66,3', b"", b""),
    "*FX3,8 needs no VDU 2": ('OSCLI "FX3,8":VDU 65,17,1:OSCLI "FX3"', b"A\x11\1", b""),
    "*FX3,64 leaves only VDU 1": ('OSCLI "FX3,64":VDU 2,65,1,66,3', b"B", b""),
    "*FX5,0 is a sink": ('OSCLI "FX5,0":VDU 2:PRINT STRING$(99,"A"):VDU 3', b"", b""),
    "more than a bufferful": ('VDU 2:PRINT STRING$(200,"A");:VDU 3', b"A" * 200, b""),
    "*FX5,2 prints by RS423": ('OSCLI "FX5,2":VDU 2:PRINT STRING$(200,"A");:VDU 3', b"", b"A" * 200),
    "*FX3,3 is RS423 alone": ('OSCLI "FX3,3":PRINT STRING$(250,"A"):OSCLI "FX3"', b"", b"A" * 250 + b"\n\r"),
}


class Outputs(harness.ProgramTest):
    firmware = ("--firmware", "open")

    def at_prompt(self, lines, *options):
        return self.script(sessions.script(["@run 1s", *lines]), "--no-boot", *self.firmware, *options).stdout

    def test_printer_and_serial_line(self):
        for what, (line, printed, sent) in PRINTING.items():
            with self.subTest(what):
                self.at_prompt([line, "@run 2s"], "--printer", "printed.txt", "--serial-out", "sent.txt")
                self.assertEqual((printed, sent), ((self.folder / "printed.txt").read_bytes(),
                                                   (self.folder / "sent.txt").read_bytes()))

    def record(self, speed):
        lines = [f"*TAPE {speed}", "10 REM " + "long " * 40, '20 PRINT "CHAINED ";' + "1+" * 80 + "1", 'SAVE "PROG"',
                 "", "@run 30s", 'F=OPENOUT "DATA":FOR I%=1 TO 512:BPUT#F,I%:NEXT:CLOSE#F', "", "@run 60s"]
        self.at_prompt(lines, "--tape-out", f"{speed}.uef")

    def play(self, speed):
        lines = [f"*TAPE {speed}", 'CHAIN "PROG"', '@wait "CHAINED 81"',
                 'F=OPENIN "DATA":T=0:REPEAT T=T+BGET#F:UNTIL EOF#F:PRINT T', '@wait "65280" within 90s']
        self.at_prompt(lines, f"{speed}.uef")

    def test_what_is_saved_to_tape_loads_again(self):
        for speed in 3, 12:
            with self.subTest(speed):
                self.record(speed)
                self.play(speed)


@unittest.skipUnless(any(harness.ACORN_ROMS.glob("*")), "needs Acorn's ROMs")
class OutputsOfAcorns(Outputs):
    firmware = ("--firmware", "acorn", "--roms", harness.ACORN_ROMS)

    def test_what_is_saved_to_tape_loads_again(self):
        """On the other firmware."""
        for recorder, player in (Outputs, OutputsOfAcorns), (OutputsOfAcorns, Outputs):
            self.firmware = recorder.firmware
            self.record(12)
            self.firmware = player.firmware
            self.play(12)
            (self.folder / "12.uef").unlink()


if __name__ == "__main__":
    unittest.main()

"""Sideways ROMs, the printer, the serial line, saving to tape and the links, from outside."""

import binascii
import struct
import unittest

import harness

MACHINES = [("--firmware", "open")]
if any(harness.ACORN_ROMS.glob("*")):
    MACHINES += [("--roms", harness.ACORN_ROMS, "--model", model) for model in ("b", "master")]
START = 'wait ">"\nrun 200ms\n'


def helpful_rom(size=0x2000):
    """A service ROM that answers *HELP with a word."""
    header = bytes([0, 0, 0, 0x4C, 0x20, 0x80, 0x82, 0x0D, 1]) + b"TEST\0(C)\0"
    # CMP #9, BNE out, LDX #0; LDA &8040,X, BEQ done, JSR OSASCI, INX, BNE back; done: LDX &F4, LDA #9; out: RTS
    code = bytes.fromhex("C909 D011 A200 BD4080 F006 20E3FF E8 D0F5 A6F4 A909 60")
    return (header.ljust(0x20, b"\0") + code.ljust(0x20, b"\0") + b"\rGREETINGS\r\0").ljust(size, b"\xAA")


def uef_chunks(image):
    found, at = [], 12
    while at < len(image):
        kind, size = struct.unpack_from("<HI", image, at)
        found.append((kind, image[at + 6:at + 6 + size]))
        at += 6 + size
    return found


class PeripheralsTest(harness.ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "a.rom").write_bytes(helpful_rom())

    def basic(self, line, *options, before="", after="run 1s\n", status=0):
        typed = line.replace('"', '\\"')
        return self.script(f'{START}{before}type "{typed}\\r"\n{after}', "--no-boot", *options, status=status)

    def test_a_rom_answers_help_in_an_empty_slot_and_in_place_of_ram(self):
        for machine in MACHINES:
            for slot in 2, 5:
                with self.subTest(machine=machine, slot=slot):
                    self.basic("*HELP TEST", *machine, "--rom", f"{slot}=a.rom", after='wait "GREETINGS" within 3s')

    def test_an_8k_rom_appears_twice_and_cannot_be_written(self):
        self.script("poke &FE30 5\nassert ?&8009==84 && ?&A009==84 && ?&BFFF==&AA\nrom 5 off\nassert ?&8009==0",
                    "--no-boot", "--rom", "5=a.rom")
        self.script("poke &FE30 5\npoke &8009 0", "--no-boot", "--rom", "5=a.rom", status=2)

    def test_states_and_recordings_hold_their_roms_and_a_rewind_takes_one_out(self):
        check = "poke &FE30 11\nassert ?&8009==84\n"
        self.script(f"run 1s\nrom 11 a.rom\nrun 1f\nsave s.state\n{check}", "--no-boot", "--record", "r.rec")
        self.script("step 5\nrom 11 a.rom\nstep 5\nback 8\npoke &FE30 11\nassert ?&8009!=84", "--no-boot")
        (self.folder / "a.rom").unlink()
        self.script(check, "--restore", "s.state")
        self.script(check, "--replay", "r.rec")

    def test_a_bad_rom_is_refused_by_its_cause(self):
        (self.folder / "big.rom").write_bytes(helpful_rom(0x4001))
        (self.folder / "empty.rom").write_bytes(b"")
        for option, cause in (("16=a.rom", "0 to 15"), ("a.rom", "SLOT=FILE"), ("3=", "SLOT=FILE"),
                              ("3=big.rom", "at most 16K"), ("3=empty.rom", "empty"), ("3=none.rom", "none.rom")):
            self.assertIn(cause, self.script("", "--rom", option, status=2).stderr)
        self.assertIn("two ROMs", self.script("", "--rom", "3=a.rom", "--rom", "3=a.rom", status=2).stderr)
        self.script("", "--rom", "3=a.rom", "--printer", "a.rom", status=2)
        self.assertEqual((self.folder / "a.rom").read_bytes(), helpful_rom())

    def test_what_is_printed_and_sent_reaches_its_file(self):
        for machine in MACHINES:
            with self.subTest(machine=machine):
                self.basic('VDU 2:PRINT STRING$(99,"P");:VDU 3:OSCLI "FX3,1":PRINT "SENT";:*FX3,0', *machine,
                           "--printer", "p.txt", "--serial-out", "s.txt")
                self.assertEqual((self.folder / "p.txt").read_bytes(), b"P" * 99)
                self.assertEqual((self.folder / "s.txt").read_bytes(), b"SENT")

    def test_with_no_file_there_is_one_notice(self):
        self.assertEqual(self.basic('VDU 2:PRINT "AB":VDU 3').stderr.count("printed is dropped"), 1)

    def test_what_is_gone_over_again_is_not_printed_twice(self):
        self.basic('VDU 2:PRINT "ONCE";:VDU 3', before="printer p.txt\n",
                   after="run 100ms\nscreenshot s.png\nback 400000\nrun 1s\nsave s.state\nrestore s.state\n")
        self.assertEqual((self.folder / "p.txt").read_bytes(), b"ONCE")

    def test_a_saved_tape_has_the_cassette_format_and_loads(self):
        for number, (machine, speed) in enumerate([*((machine, "") for machine in MACHINES), (MACHINES[-1], "3")]):
            with self.subTest(machine=machine, speed=speed):
                tape = self.folder / f"{number}.uef"
                self.basic(f"*TAPE{speed}\\r*SAVE DATA 3000+103\\r", *machine, "--tape-out", tape,
                           before="poke &3000 1 2 3\npoke &3100 4 5 6\n", after="run 30s\n")
                blocks = b"".join(body for kind, body in uef_chunks(tape.read_bytes()) if kind == 0x100)
                self.assertIn(b"*DATA\0", blocks)
                self.assertTrue(blocks.endswith(b"\4\5\6" + struct.pack(">H", binascii.crc_hqx(b"\4\5\6", 0))))
                self.basic(f"*TAPE{speed}\\r*LOAD DATA 4000", *machine, before=f"insert {tape}\n",
                           after="until ?&4102==6 within 40s\nassert ?&4000==1 && ?&4100==4\n")

    def test_every_block_of_a_long_file_is_whole(self):
        self.basic("*TAPE\\r*SAVE DATA 8000+2800\\r", *MACHINES[:2][-1], "--tape-out", "t.uef", after="run 150s\n")
        blocks = [body for kind, body in uef_chunks((self.folder / "t.uef").read_bytes()) if len(body) > 256]
        self.assertEqual([(block[:6], block[14], len(block)) for block in blocks],
                         [(b"*DATA\0", number, 283) for number in range(40)])

    def test_every_block_is_whole_whenever_it_starts(self):
        program = 'F=OPENOUT "DATA":FOR I%=0 TO 4096:BPUT#F,7:NEXT'
        self.basic(f"*TAPE\\r{program}\\r", *MACHINES[:2][-1], "--tape-out", "t.uef", after="run 150s\n")
        blocks = [body for kind, body in uef_chunks((self.folder / "t.uef").read_bytes()) if len(body) > 256]
        self.assertEqual([(block[:6], len(block)) for block in blocks], [(b"*DATA\0", 283)] * 16)

    def in_window(self, commands, *options):
        self.environment |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        (self.folder / "window.mon").write_text(commands + "quit")
        return self.pitwall("--no-boot", *options, "--script", "window.mon")

    def test_a_window_keeps_a_saved_tape_unasked(self):
        self.script(f'{START}poke &2000 1 2 3 4\ntype "*TAPE\\r*SAVE KEPT 2000+4\\r\\r"\nrun 4500ms\nsave s',
                    "--no-boot")
        self.assertIn("is kept in", self.in_window("run 3s\n", "--restore", "s").stderr)
        [tape] = self.folder.glob("data/pitwall/tapes/*.uef")
        self.basic("*TAPE\\r*LOAD KEPT", tape, after="until word(&2002)==&403 within 20s")

    def test_the_masters_settings_last_from_window_to_window_and_reach_no_headless_run(self):
        if len(MACHINES) == 1:
            self.skipTest("Acorn's ROMs are missing")
        master, mode = MACHINES[-1], 'wait ">"\nassert ?&355=={}\n'
        self.in_window(f'{START}type "*CO.MODE 3\\r"\nrun 100ms\n', *master)
        self.in_window(mode.format(3), *master)
        self.script(mode.format(7), "--no-boot", *master)

    def test_a_boot_by_typing_lets_go_of_the_shift_of_the_boot_before(self):
        self.basic("*TAPE\\r*SAVE A 2000+4\\r", "--tape-out", "a.uef", after="run 9s")
        (self.folder / "boot").write_text("?&70=66\n")
        self.pitwall("disc", "new", "a.ssd", "--boot", "3")
        self.pitwall("disc", "put", "a.ssd", "boot", "!BOOT", "--text")
        for machine in MACHINES:
            self.script('insert a.uef\nboot\nwait "Searching" within 9s\nassert ?&70!=66', "a.ssd", *machine)

    def test_a_tape_is_never_replaced(self):
        (self.folder / "t.uef").write_bytes(b"UEF File!\0\x0a\0")
        self.script("", "--tape-out", "t.uef", status=2)
        self.script("tape-out t.uef", status=2)
        self.assertIn(".uef", self.script("", "--tape-out", "t.csw", status=2).stderr)

    def test_the_links_choose_the_mode(self):
        for machine in MACHINES[:2]:
            with self.subTest(machine=machine):
                self.script("run 2s\nassert ?&355==4 && ?&28F==&FC", "--no-boot", *machine, "--links", "&FC")
        self.assertIn("0 to 255", self.script("", "--links", "256", status=2).stderr)


if __name__ == "__main__":
    unittest.main()

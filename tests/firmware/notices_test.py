"""Starting up, and what is said when a program wants something of Acorn's that the open firmware lacks."""

import unittest

import harness
import sessions

ADVICE = "pitwall roms fetch"
# LDA #'!': STA &7FE7: RTS, which marks the last cell of the MODE 7 screen
MARK = "@poke &3000 &A9 &21 &8D &E7 &7F &60"
# LDX #0: LDA &CC0E,X: INX: BPL back: NOP: NOP
READING = "@poke &3000 &A2 0 &BD &0E &CC &E8 &10 &FA &EA &EA"


class FirmwareTest(harness.ProgramTest):
    def setUp(self):
        super().setUp()
        self.pitwall("disc", "new", "a.ssd")

    def at_prompt(self, *lines, options=("a.ssd",), status=0):
        return self.script(sessions.script(["@run 1s", *lines]), "--firmware", "open", "--no-boot", *options,
                           status=status)

    def address_of(self, label):
        symbols = (harness.BUILD / "roms/firmware/firmware.sym").read_text().split()
        return int(symbols[symbols.index("." + label) - 1], 16)


class Starting(FirmwareTest):
    def prepare_disc(self, *lines):
        self.at_prompt(*lines, "@run 8s", options=("a.ssd", "--write-back"))

    def boot(self, *commands):
        return self.script("\n".join(commands), "--firmware", "open", "a.ssd")

    def test_boot_options_load_and_run(self):
        for option, ran in ((1, 0), (2, 1)):
            self.prepare_disc(MARK, "*SAVE !BOOT 3000+6", f"*OPT 4,{option}")
            self.boot("run 4s", "assert ?&3000==&A9", f"assert (?&7FE7==33)=={ran}")

    def test_boot_file_chains_basic(self):
        (self.folder / "boot").write_bytes(b'*BASIC\rPAGE=&1900\rCLOSE#0:CHAIN "GAME"\r')
        self.pitwall("disc", "put", "a.ssd", "boot", "!BOOT")
        self.prepare_disc("10 PRINT 6*7", 'SAVE "GAME"', "*OPT 4,3")
        self.assertEqual("", self.boot('wait "42"').stderr)

    def test_error_in_booting_is_shown_and_basic_starts(self):
        self.prepare_disc("*OPT 4,2")
        self.assertRegex(self.boot("run 4s", "text").stdout, r"(?s)Bad command.*BASIC\s+>")

    def test_lines_typed_during_a_transfer_are_kept(self):
        done = self.at_prompt("*SAVE BIG 0+7000", "*SA.B 0+1", "*.", "*H.", "@run 6s", "@text")
        self.assertRegex(done.stdout, r"(?s) B +BIG.*COMPACT")

    def test_second_side_has_its_own_catalogue(self):
        self.pitwall("disc", "new", "a.dsd")
        done = self.at_prompt(MARK, "*SAVE :2.MARK 3000+6", "@run 3s", "*DRIVE 2", "*MARK", "*DRIVE 0",
                              "@until ?&7FE7==33 within 3s", "*MARK", "@run 3s", "@text", options=("a.dsd",))
        self.assertEqual(1, done.stdout.count("Bad command"))

    def test_copy_key_repeats_text_from_the_screen(self):
        keys = ["UP"] + ["COPY"] * 8
        self.at_prompt("*FX241,7", "@poke &281 0", *(f"@key press {key}" for key in keys), "", "@assert ?&281==7")

    def test_star_commands_leave_a_games_zero_page_alone(self):
        self.at_prompt("!&A8=1:!&AC=2", "*FX200,0", "*TAPE", "*KEY0 A", "@assert word(&A8)==1 && word(&AA)==0",
                       "@assert word(&AC)==2 && word(&AE)==0")


class Notices(FirmwareTest):
    def notices(self, *lines, status=0):
        return [line for line in self.at_prompt(*lines, status=status).stderr.splitlines() if ADVICE in line]

    def assert_notice(self, about, *lines, status=0):
        [notice] = self.notices(*lines, status=status)
        self.assertIn(about, notice)

    def test_jump_into_unused_rom_takes_the_screen_back(self):
        # SEI, the display off, MODE 2's ULA setting, then JMP
        spoil = "@poke &3000 &78 &A9 1 &8D 0 &FE &A9 0 &8D 1 &FE &A9 &F4 &8D &20 &FE &4C &80 &FF"
        done = self.at_prompt(spoil, "@set pc = &3000", "@run 1s", "@text")
        self.assertRegex(done.stdout, r"no\nroutine at &FF80.\s+BASIC\s+>")
        self.assertIn(ADVICE, done.stderr)
        self.assertEqual(1, done.stderr.count(ADVICE))

    def test_jump_into_our_own_code_is_named_however_it_is_made(self):
        inside = self.address_of("clear_escape")  # harmless, so that the run goes on
        low, high = inside & 255, inside >> 8
        ways = {"JSR": [f"@poke &3000 &20 {low} {high} &60", "CALL &3000"],
                "JMP": [f"@poke &3000 &4C {low} {high}", "CALL &3000"],
                "a pointer": [f"@poke &3000 &6C 3 &30 {low} {high}", "CALL &3000"],
                "a vector": [f"@poke &200 {low} {high}", "*CODE"],
                "CALL": [f"CALL {inside}"]}
        for way, lines in ways.items():
            with self.subTest(way):
                self.assert_notice(f"calls &{inside:04X}", *lines, lines[-1], "@run 100ms")

    def test_rom_filing_system_is_missing(self):
        self.assert_notice("ROM filing system", "*ROM", "*CAT", "@run 1s")

    def test_addresses_that_games_use_are_offered(self):
        lines = ["A%=2:CALL &CB1D:@%=0:A%=0:X%=1", "@assert ?&355==2", "A%=7:CALL &C300", "A%=65:CALL &C4C0",
                 "PRINT LEFT$($&E825,7)", "@run 100ms", "@assert word(&FFFC)==&D9CD && word(&FFFE)==&DC1C",
                 "@assert word(&D940+4)==&DC93 && word(&204)==&DC93", '@wait "OS 1.20"']
        self.assertEqual([], self.notices(*lines))

    def test_rom_as_noise_is_no_cause_for_alarm(self):
        self.assertEqual([], self.notices("FOR I%=&C300 TO &C700:?&7F00=?I%:NEXT", "@run 20s"))

    def test_stopping_after_reading_rom_is_explained(self):
        for way, code in {"a jam": "2", "empty memory": "0 0 0", "a JMP to itself": "&4C 10 &30",
                          "a search with no end": "&4C 0 &30",
                          "wiping memory, with interrupts masked": "&78 &99 0 &40 &C8 &4C 11 &30"}.items():
            with self.subTest(way):
                self.assert_notice("&CC0E", f"{READING} {code}", "CALL &3000", "@run 6s")

    def test_jam_inside_rom_is_explained_however_it_came(self):
        jam = 0xC000 + (harness.BUILD / "roms/firmware/os.rom").read_bytes().index(2)
        by_rts = f"@poke &3000 &A9 {jam - 1 >> 8} &48 &A9 {jam - 1 & 255} &48 &60"
        self.assert_notice(f"crashed on reaching &{jam:04X}", by_rts, "CALL &3000", "@run 1s")

    def test_loops_that_are_no_dead_end_are_no_cause_for_alarm(self):
        loops = {"waiting for a device": "&78 &AD &60 &FE &4C 11 &30",
                 "leaving the work to events": "&A9 &30 &8D &21 2 &4C 15 &30",
                 "a loop with a way out": "&78 &A5 &70 &F0 &FC &60"}
        for way, code in loops.items():
            with self.subTest(way):
                self.assertEqual([], self.notices(f"{READING} {code}", "CALL &3000", "@run 4s"))

    def test_brk_after_drawing_off_the_screen_is_no_cause_for_alarm(self):
        # LDX #0: LDA &8100,X: EOR #1: STA &8100,X: INX: BPL back: BRK
        drawing = "@poke &3000 &A2 0 &BD 0 &81 &49 1 &9D 0 &81 &E8 &10 &F5 0 0 0"
        self.assertEqual([], self.notices(drawing, "CALL &3000", "@run 1s"))

    def test_brk_after_reporting_an_error_of_the_os_is_no_cause_for_alarm(self):
        self.assertEqual([], self.notices("*TAPE", "*NOSUCH", "*KEY 99", "!&3000=0:CALL &3000", "@run 1s"))

    def test_error_after_reading_rom_is_the_programs_own(self):
        self.assertEqual([], self.notices(f"{READING} 0 1 79 75 0", "CALL &3000", '@wait "OK"', "@run 1s"))

    def test_brk_after_a_chance_read_is_no_cause_for_alarm(self):
        self.assertEqual([], self.notices("@poke &3000 &AD &0E &CC 0 0 0", "CALL &3000", "@run 1s"))

    def test_ordinary_errors_are_not_notices(self):
        done = self.at_prompt("*NOSUCH", "@run 4s", "*CAT", "@run 4s", "@text", options=())
        self.assertRegex(done.stdout, r"(?s)Bad command.*Drive empty")
        self.assertNotIn(ADVICE, done.stderr)


if __name__ == "__main__":
    unittest.main()

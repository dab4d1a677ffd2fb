"""Profiles as their authors meet them, with a game of two instructions and tracks of four bytes."""

import csv
import hashlib
import unittest
import zipfile

from harness import SOURCE, ProgramTest

FIXTURE = (SOURCE / "tests/game/version-1.ini").read_text()
GAME = b"\xea\x4c\x00\x20"  # NOP, JMP &2000
FILES = {"GO": (GAME, "2000"), "BEACH": (b"\x0a\0\0\0", "3000"), "T.ISLE": (b"\x14\0\0\0", "3000"),
         "ZAND": (b"\x1e\0\0\0", "3000")}
LOADED = "until pc==&2000 within 10s\n"


class ProfileTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.profiles = self.folder / "config/pitwall/profiles"
        self.profiles.mkdir(parents=True)
        self.write("circuit.ini", FIXTURE)
        self.pitwall("disc", "new", "game.ssd")
        for name, (contents, address) in FILES.items():
            (self.folder / "file").write_bytes(contents)
            self.pitwall("disc", "put", "game.ssd", "file", name, "--load", address, "--exec", address)

    def write(self, name, text):
        (self.profiles / name).write_bytes(text.encode())

    def start(self, *arguments, image="game.ssd"):
        """The first byte of the track that was loaded, and the notices."""
        done = self.script(LOADED + "print ?&3000", image, *arguments)
        return int(done.stdout), done.stderr

    def notices(self, *arguments, status=0):
        return self.script("", *arguments, status=status).stderr

    def feedback(self, commands, *arguments):
        self.script(commands, *arguments, "--feedback-log", "log.csv")
        with open(self.folder / "log.csv", newline="") as log:
            return [{name: float(value) for name, value in row.items()} for row in csv.DictReader(log)]

    def assert_signal(self, row, **expected):
        for name, value in expected.items():
            self.assertAlmostEqual(row[name], value, delta=0.002, msg=name)

    def test_the_fixture_starts_its_usual_track_and_names_the_others(self):
        track, notices = self.start()
        self.assertEqual(track, 30)
        self.assertEqual(notices.splitlines(), [f"using the profile {self.profiles}/circuit.ini",
                                                "Circuit at Zandvoort; --track can choose Long Beach or Long Island"])

    def test_a_track_is_named_loosely_but_not_ambiguously(self):
        self.assertEqual(self.start("--track", "LONG-BEACH")[0], 10)
        self.assertEqual(self.start("--track", "long í")[0], 20)
        for name, cause in (("long", "more than one track"), ("Monza", 'no track "Monza"'), ("", "no track")):
            notices = self.notices("game.ssd", "--track", name, status=2)
            self.assertIn(cause, notices)
            self.assertIn("choose Long Beach, Long Island or Zandvoort", notices)

    def test_a_track_needs_a_boot_and_a_game_that_has_tracks(self):
        self.assertIn("--no-boot", self.notices("game.ssd", "--track", "z", "--no-boot", status=2))
        self.write("circuit.ini", FIXTURE.replace("[tracks]", "[symbols]"))
        self.assertIn("Circuit has no tracks", self.notices("game.ssd", "--track", "z", status=2))
        self.pitwall("disc", "new", "blank.ssd")
        self.assertIn("no profile knows this game", self.notices("blank.ssd", "--track", "z", status=2))

    def test_a_track_may_be_chosen_by_a_key_once_the_game_has_loaded(self):
        self.assertEqual(self.script("run 8s\nprint ?circuitNumber", "--track", "harb").stdout, "3\n")

    def test_name_padding_and_packing_do_not_matter(self):
        with zipfile.ZipFile(self.folder / "other.zip", "w") as archive:
            archive.writestr("X.SSD", (self.folder / "game.ssd").read_bytes()[:2048].ljust(5000, b"\xe5"))
        self.assertEqual(self.start(image="other.zip")[0], 30)

    def test_a_hash_is_that_of_what_disc_get_gives(self):
        self.pitwall("disc", "get", "game.ssd", "GO", "got")
        self.assertIn(hashlib.sha256((self.folder / "got").read_bytes()).hexdigest(), FIXTURE)

    def test_a_file_as_people_type_and_save_it_means_the_same(self):
        (self.profiles / "circuit.ini").unlink()
        shouted = FIXTURE.replace("[start]", "[START]").replace("command =", "  Command\u00a0=")
        shouted = shouted.replace("= Zandvoort", '= "Zandvoort"  # home').replace('"READY?"', '"No #1" # two')
        self.write("CIRCUIT.INI", "\ufeff" + shouted.replace("\n", " \r\n"))
        track, notices = self.start()
        self.assertEqual((track, len(notices.splitlines())), (30, 2))

    def test_each_bad_line_is_named_and_the_rest_applies(self):
        bad = [("[files]", "other = 12ab", "SHA-256"), ("[start]", "command = *RUN {gaem}", "{gaem}"),
               ("[start]", "no sign here", "name = value"), ("[feedback]", "force = -pul", 'did you mean "pull"'),
               ("[feedback]", "froce = 1", '"froce"'), ("[sound]", "level = 1", "[sound]"),
               ("[controls]", "key SHFT = 1", '"SHFT"'), ("[controls]", "analog 4 = 1", "0 to 3"),
               ("[controls]", "let pc = 1", "already has a meaning"), ("[controls]", 'type t = "a\\', "quotes"),
               ("[controls]", 'hint h = "{lap}" if 1', "{lap}"), ("[controls]", "keys k = " + "A " * 17, "16 keys"),
               ("[symbols]", "zero = 1/0", "zero"), ("[profile]", "symbols = lost.sym", "lost.sym"),
               ("[profile]", "title = " + "x" * 200, "longer than 190")]
        self.write("circuit.ini", "".join(f"{section}\n{line}\n" for section, line, _ in bad) + FIXTURE)
        track, notices = self.start()
        self.assertEqual(track, 30)
        for index, (_, line, cause) in enumerate(bad):
            told = [notice for notice in notices.splitlines() if f"circuit.ini:{2 * index + 2}: " in notice]
            self.assertEqual(len(told), 1, line)
            self.assertIn(cause, told[0])

    def test_an_heir_changes_only_what_it_says(self):
        self.write("mine.ini", "[profile]\ninherits = Circuit\n[start]\ntrack = Long Beach\n"
                               "[feedback]\nrumble = 500\nsine_level = oops\n")
        last = self.feedback(LOADED + "run 1s", "game.ssd")[-1]
        self.assert_signal(last, sine_hz=10, sine_level=0.25, rumble=0.5)

    def test_a_users_profile_wins_and_may_extend_the_one_that_it_hides(self):
        self.write("slipstream.ini", "[feedback]\npaused = 0\nrumble = 750\n")
        last = self.feedback("until pc==MainLoop\nrun 200ms\nkey press SPACE\nrun 1s")[-1]
        self.assertEqual(last["rumble"], 0.75)
        self.assertGreater(last["sine_hz"], 0)

    def test_files_that_cannot_be_used_are_named(self):
        self.write("circuit.ini", FIXTURE.replace("version = 1", "version = 2"))
        self.write("huge.ini", ";\n" * 32769)
        self.write("orphan.ini", "[profile]\ninherits = nobody\n")
        self.write("a.ini", "[profile]\ninherits = b\n")
        self.write("b.ini", "[profile]\ninherits = a\n")
        notices = self.notices("game.ssd")
        for cause in ("circuit.ini:4: this profile is version 2", "huge.ini: ", '"nobody"', "a.ini: it inherits in a"):
            self.assertIn(cause, notices)
        self.assertNotIn("Circuit at", notices)

    def test_floods_are_cut_short(self):
        self.write("circuit.ini", FIXTURE + "[help]\n" + "honk = H\n" * 12)
        self.assertEqual(self.notices("game.ssd").count("room for only 12 lines of help"), 1)
        self.write("circuit.ini", FIXTURE)
        self.write("noise.ini", "noise\n" * 25)
        self.assertIn("and 5 more problems", self.notices("game.ssd"))
        self.write("noise.ini", "")
        for number in range(500):
            self.write(f"empty{number}.ini", "")
        self.assertIn("only the first 500 profiles", self.notices("game.ssd"))

    def test_feedback_is_smoothed_and_stops_with_the_game(self):
        rows = self.feedback(LOADED + "run 1s\npoke &3001 50\nrun 1s", "game.ssd")
        self.assertEqual(set(rows[0].values()), {rows[0]["ms"], 0})
        self.assert_signal(rows[-1], force=-0.5, sine_hz=30, sine_level=0.25, rumble=0.125)
        self.assertAlmostEqual(rows[-45]["force"], -0.5 * 0.66, delta=0.03)  # 100 to 120 ms on: about 1 - 1/e
        for stop in ("poke &3000 0\nrun 1f", "poke &3002 1\nrun 1f", "poke &2002 1\nrun 400ms"):
            last = self.feedback(LOADED + "poke &3001 50\nrun 200ms\n" + stop, "game.ssd")[-1]
            self.assertEqual((last["force"], last["sine_level"], last["rumble"]), (0, 0, 0), stop)

    def test_the_game_is_known_after_a_disc_change_a_restore_and_a_replay(self):
        self.script('insert 0 game.ssd\nboot\n' + LOADED + "save state\nrun 200ms", "--record", "recording")
        self.assertEqual(self.feedback("run 200ms", "--restore", "state")[-1]["sine_hz"], 30)
        self.assertEqual(self.feedback("", "--replay", "recording")[-1]["sine_hz"], 30)


if __name__ == "__main__":
    unittest.main()

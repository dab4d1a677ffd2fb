"""Acorn's own filing systems on each controller, and what reaches the image file."""

import resource
import signal
import subprocess
import time
import unittest

from harness import PITWALL, ProgramTest, need_acorn_roms, need_corpus

ROMS = need_acorn_roms()
ELITE = need_corpus("elite.hfe")
BLANK_ADFS = need_corpus("adl.adl")
MODELS = ("b", "b-1770", "master")
AT_PROMPT = 'wait ">"\nrun 200ms\n'
SAVE = AT_PROMPT + 'poke &3000 1 2 3\ntype "*SAVE LAP 3000+1000\\r"\nrun 5s\n'


def osword(*parameters):
    """Sends the controller a command through DFS, with its data at &3000. The result follows the parameters."""
    return (f"poke &A00 0 0 &30 &FF &FF {len(parameters) - 1} {' '.join(map(str, parameters))} &EE\n"
            "set a = &7F\nset x = 0\nset y = &A\ncall &FFF1\n")


class FilingSystems(ProgramTest):
    def machine(self, commands, *arguments, model="b", status=0):
        return self.script(commands, "--roms", ROMS, "--model", model, *arguments, status=status)

    def new(self, name, *options, size=None):
        self.pitwall("disc", "new", name, "--force", *options)
        path = self.folder / name
        path.write_bytes(path.read_bytes()[:size])
        return path

    def assert_saved(self, image, name="LAP"):
        self.pitwall("disc", "get", image, name, "out")
        self.assertEqual((self.folder / "out").read_bytes()[:3], b"\1\2\3")

    def test_a_save_reaches_the_file_only_with_write_back(self):
        for model, name in zip(MODELS * 2, ("a.ssd", "a.dsd", "a.hfe", "a.hfe", "a.ssd", "a.dsd")):
            with self.subTest(model=model, name=name):
                image = self.new(name, size=None if name == "a.hfe" else 512)
                before = image.read_bytes()
                self.machine(SAVE, "--no-boot", image, model=model)
                self.assertEqual(image.read_bytes(), before)
                self.machine(SAVE, "--no-boot", "--write-back", image, model=model)
                self.assert_saved(image)

    def test_adfs_writes_what_the_disc_tool_reads(self):
        image = self.folder / "a.adl"
        commands = 'type "*ADFS\\r"\nrun 3s\ntype "*MOUNT 0\\r"\nrun 3s\ntype "*CDIR PIT\\r"\nrun 3s\n'
        for model in MODELS[1:]:
            image.write_bytes(BLANK_ADFS.read_bytes())
            self.machine(AT_PROMPT + commands + SAVE.replace("LAP", "PIT.LAP"), "--no-boot", "--write-back", image,
                         model=model)
            self.assert_saved(image, "PIT.LAP")

    def test_a_double_density_disc_picks_the_master_and_says_so(self):
        done = self.script('wait "Acorn MOS" within 5s', "--roms", ROMS, BLANK_ADFS)
        self.assertIn("adl.adl is a double-density disc, so the model is master", done.stderr)

    def test_a_game_gets_the_model_in_its_profile_unless_one_is_asked_for(self):
        game = need_corpus("stunt-car-racer.ssd")
        done = self.script("run 1s\ninfo cmos", "--roms", ROMS, game)
        self.assertIn("this is Stunt Car Racer, so the model is master", done.stderr)
        self.assertIn("registers", done.stdout)
        self.script('wait "BBC Master required" within 5s', "--roms", ROMS, "--model", "b", game)

    def test_a_padded_40_track_disc_is_written_back_whole(self):
        image = self.new("a.ssd", "--tracks", "40")
        image.write_bytes(image.read_bytes().ljust(204800, b"\x55"))
        self.machine(SAVE, "--no-boot", "--write-back", image)
        self.assert_saved(image)
        self.assertEqual(image.read_bytes()[102400:], b"\x55" * 102400)

    def test_sector_10_is_reported_and_lands_nowhere(self):
        ids = " ".join(f"1 0 {sector} 1" for sector in range(1, 11))
        commands = (AT_PROMPT + f'type "*CAT\\r"\nrun 3s\npoke &3000 {ids}\n' + osword(0x63, 1, 21, 0x2A, 0, 16)
                    + "assert ?&A0C == 0\n" + osword(0x4B, 1, 10, 0x21) + "assert ?&A0A == 0\n")
        for model in MODELS:
            image = self.new("a.ssd")
            before = image.read_bytes()
            done = self.machine(commands, "--no-boot", "--write-back", image, model=model)
            self.assertIn("cannot hold sector 10", done.stderr)
            self.assertEqual(image.read_bytes(), before)

    def test_busy_always_clears_across_spin_down(self):
        reads = "".join(osword(0x53, 0, 0, 0x21) + f"assert ?&A0A == 0\nrun {pause}ms\n"
                        for pause in (*range(2330, 2400, 2), 1, 5000))
        self.machine(AT_PROMPT + reads, "--no-boot", self.new("a.ssd"))

    def test_the_1770_dfs_formats_a_disc_that_the_8271_fills_from_the_other_drive(self):
        (self.folder / "lap").write_bytes(b"\1\2\3" * 9000)
        self.pitwall("disc", "put", self.new("from.ssd", "--tracks", "40"), "lap")
        image = self.new("to.hfe", "--tracks", "40")
        self.machine(AT_PROMPT + 'type "*FORM 40 0\\r"\nwait "Go"\ntype "Y"\nwait "track 27"\nrun 2s\n',
                     "--no-boot", "--write-back", image, model="b-1770")
        self.machine(AT_PROMPT + 'type "*COPY 1 0 *\\r"\nrun 10s\n',
                     "--no-boot", "--write-back", "--drive1", "from.ssd", image)
        self.assert_saved(image)

    def test_the_protected_original_of_elite_launches(self):
        self.machine('wait "Load New Commander"\nkey press N\nwait "Press Space"\nkey press SPACE\n'
                     'wait "COMMANDER JAMESON"\nrun 2s\nkey press F0\nwait "Front View"\n', ELITE)

    def start(self, commands, image, **options):
        (self.folder / "commands.mon").write_text(commands)
        arguments = ["--headless", "--roms", ROMS, "--no-boot", "--write-back", image, "--script", "commands.mon"]
        return subprocess.Popen([PITWALL, *arguments], cwd=self.folder, env=self.environment, text=True,
                                stderr=subprocess.PIPE, **options)

    def test_a_kill_leaves_a_whole_image_with_what_was_saved(self):
        image = self.new("a.ssd")
        before = image.read_bytes()
        with self.start(SAVE + "run 1000000s\n", image) as running:
            deadline = time.monotonic() + 60
            while image.read_bytes()[512:] == before[512:] and time.monotonic() < deadline:
                time.sleep(0.01)
            running.kill()
        self.assertEqual(image.stat().st_size, len(before))
        self.assert_saved(image)

    def test_a_full_disk_leaves_the_old_image_and_says_so(self):
        def fill_the_disk():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (100000, 100000))

        image = self.new("a.ssd")
        before = image.read_bytes()
        with self.start(SAVE, image, preexec_fn=fill_the_disk) as running:
            self.assertIn("cannot write", running.communicate()[1])
        self.assertEqual(running.returncode, 2)
        self.assertEqual(image.read_bytes(), before)
        self.assertEqual([path.name for path in self.folder.glob("a.*")], ["a.ssd"])


if __name__ == "__main__":
    unittest.main()

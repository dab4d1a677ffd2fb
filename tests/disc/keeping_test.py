"""What the machine writes reaches the right file, whatever is swapped, restored or rewound meanwhile."""

import unittest
import zipfile

import harness
from discs import dfs_disc, fsd, usual_tracks, zipped


def saving(name):
    return f'type "*SAVE {name} 2000+100\\r"\nrun 3s\n'


class Keeping(harness.ProgramTest):
    def setUp(self):
        super().setUp()
        for name in ("a.ssd", "b.ssd"):
            self.pitwall("disc", "new", name)

    def session(self, commands, *options, status=0):
        return self.script("run 1s\n" + commands, "--firmware", "open", "--no-boot", "--write-back", *options,
                           status=status)

    def files_on(self, image):
        listing = self.pitwall("disc", "ls", image).stdout
        return [name for name in ("ONE", "TWO") if name in listing]

    def copies(self):
        return [self.files_on(copy) for copy in sorted(self.folder.glob("data/pitwall/discs/*"))]

    def assert_discs(self, a, b, copies):
        self.assertEqual((self.files_on("a.ssd"), self.files_on("b.ssd"), self.copies()), (a, b, copies))

    def test_equal_discs_are_told_apart_after_a_rewind(self):
        self.session(saving("ONE") + "run 2s\ninsert b.ssd\nrun 1s\nrewind 2s\n" + saving("TWO"), "a.ssd")
        self.assert_discs(["ONE", "TWO"], [], [])

    def test_equal_discs_are_told_apart_after_a_restore(self):
        self.session(saving("ONE") + "save s\ninsert b.ssd\n" + saving("TWO") + "restore s\nrun 2s", "a.ssd")
        self.assert_discs(["ONE"], ["TWO"], [])

    def test_equal_discs_are_told_apart_in_two_drives_and_in_a_replay(self):
        commands = saving(":1.$.ONE") + saving(":0.$.TWO") + "hash"
        recorded = self.session(commands, "a.ssd", "--drive1", "b.ssd", "--record", "r")
        self.assert_discs(["TWO"], ["ONE"], [])
        self.assertEqual(self.script("hash", "--replay", "r").stdout, recorded.stdout)

    def test_a_rewind_to_before_a_disc_was_put_back_still_writes_to_its_file(self):
        self.session(saving("ONE") + "run 2s\neject\ninsert a.ssd\nrun 1s\nrewind 2s\n" + saving("TWO"), "a.ssd")
        self.assert_discs(["ONE", "TWO"], [], [])

    def test_a_disc_that_a_state_replaces_is_kept(self):
        done = self.session("save s\n" + saving("ONE") + "restore s\n" + saving("TWO"), "a.ssd")
        self.assert_discs(["TWO"], [], [["ONE"]])
        self.assertIn("a-1.ssd", done.stderr)

    def test_a_state_from_an_earlier_run_goes_on_writing_to_the_file(self):
        self.session(saving("ONE") + "save s", "a.ssd")
        self.session(saving("TWO"), "a.ssd", "--restore", "s")
        self.assert_discs(["ONE", "TWO"], [], [])

    def test_a_state_older_than_the_file_leaves_it_alone(self):
        self.session("save s\n" + saving("ONE"), "a.ssd")
        self.session(saving("TWO"), "a.ssd", "--restore", "s")
        self.assert_discs(["ONE"], [], [["TWO"]])

    def test_a_swap_that_is_played_again_after_a_rewind_loses_nothing(self):
        self.session(saving("ONE") + "insert b.ssd\nrun 1s\nrewind 4500ms\nrun 6s\ninsert a.ssd\nrun 3s", "a.ssd")
        self.assert_discs(["ONE"], [], [])

    def test_what_a_rewind_undoes_is_kept(self):
        done = self.session(saving("ONE") + "rewind 5s\n" + saving("TWO"), "a.ssd")
        self.assert_discs(["TWO"], [], [["ONE"]])
        self.assertIn("the later disc is kept as", done.stderr)

    def test_a_window_keeps_what_it_saves_to_a_disc_in_a_zip(self):
        with zipfile.ZipFile(self.folder / "a.zip", "w") as archive:
            archive.write(self.folder / "a.ssd", "game.ssd")
        self.environment |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        (self.folder / "save.mon").write_text("run 300ms\n" + saving("ONE") + "quit")
        self.assertIn("kept for next time", self.pitwall("a.zip", "--no-boot", "--script", "save.mon").stderr)
        self.assertIn("--fresh", self.pitwall("a.ssd", "--no-boot", "-e", "quit").stderr)
        self.assertNotIn("--fresh", self.pitwall("a.ssd", "--no-boot", "--fresh", "-e", "quit").stderr)
        self.assertRegex(self.pitwall("disc", "kept").stdout, r"\d\d:\d\d  .*/game.ssd\n")
        for original, copy in (("a.zip", "c.dsd"), ("game", "d.ssd")):
            self.pitwall("disc", "export", original, copy)
            self.assertEqual(self.files_on(copy), ["ONE"])
        self.assertIn("no window has written", self.pitwall("disc", "export", "c.dsd", "e.ssd", status=2).stderr)

    def test_a_window_keeps_as_hfe_what_the_original_cannot_hold(self):
        (self.folder / "a.fsd").write_bytes(fsd(*usual_tracks(dfs_disc())))
        self.environment |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        (self.folder / "save.mon").write_text("run 300ms\n" + saving("ONE") + "quit")
        self.pitwall("a.fsd", "--no-boot", "--script", "save.mon")
        self.assertEqual([self.files_on(path) for path in self.folder.glob("data/pitwall/discs/*/a.hfe")], [["ONE"]])
        (self.folder / "list.mon").write_text('run 300ms\ntype "*CAT\\r"\nwait "ONE" within 3s\nquit')
        self.pitwall("a.fsd", "--no-boot", "--script", "list.mon")

    def test_any_drive_takes_a_member_of_a_zip(self):
        (self.folder / "a.zip").write_bytes(zipped({f"{name}.ssd": dfs_disc((name.ljust(7).encode() + b"$", b"1"))
                                                    for name in ("ONE", "TWO")}))
        listing = 'type "*CAT {}\\r"\nwait "{}" within 3s\n'
        self.script("run 1s\n" + listing.format(1, "TWO") + "insert a.zip member one.ssd\n" + listing.format(0, "ONE")
                    + "reload", "--no-boot", "--drive1", "a.zip", "--drive1-member", "two.ssd")
        self.assertIn("--drive1-member", self.script("", "--drive1", "a.zip", status=2).stderr)
        self.assertIn("`member NAME`", self.script("insert a.zip", status=2).stderr)

    def test_one_file_cannot_be_written_back_from_both_drives(self):
        (self.folder / "link.ssd").symlink_to("a.ssd")
        self.assertIn("already in drive 0", self.session("", "a.ssd", "--drive1", "link.ssd", status=2).stderr)

    def test_there_is_a_limit_to_equal_discs(self):
        for number in range(129):
            (self.folder / f"{number}.ssd").write_bytes((self.folder / "a.ssd").read_bytes()[:512])
        done = self.session("".join(f"insert {number}.ssd\n" for number in range(129)), status=2)
        self.assertIn("128.ssd: a run takes no more than 128", done.stderr)


if __name__ == "__main__":
    unittest.main()

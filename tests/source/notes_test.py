"""Notes last from one run to the next, and no line of their file is ever lost."""

import unittest
from concurrent.futures import ThreadPoolExecutor

from live import LiveTest

BY_HAND = (b"\xef\xbb\xbf# My game \xa3\r\n\r\nLABEL lives  = $72   # how many\r\n"
           b"<<<<<<< HEAD\r\nbreak NotYetKnown\r\n# The top\r\nlabel Top &3000")


class NotesTest(LiveTest):
    def setUp(self):
        super().setUp()
        self.notes = self.folder / "game.notes"

    def obey(self, commands, *more, status=0):
        return self.script(commands, "--no-boot", "--notes", "game.notes", *more, status=status)

    def test_they_come_back_in_the_next_run(self):
        self.obey('label Main &2000\nlabel speed &70\ncomment Main "say \\"#1\\" %s"\nlet here = &2005\n'
                  "break Main if a==1\nbreak here\nwatch speed..speed+1 read\ncatch irq\n"
                  "log Main l.csv a\ndisable 2\ndelete 4\n")
        self.assertEqual(self.notes.read_text(),
                         'label speed &0070\nlabel Main &2000\ncomment &2000 "say \\"#1\\" %s"\n'
                         "break Main if a==1\ndisabled break &2005\nwatch speed..speed+1 read\n")
        before = self.notes.stat()
        shown = self.obey('asm Main "LDA speed"\ndis Main 1\nbreaks\nbreak Main if a==1\n').stdout
        self.assertRegex(shown,
                         r'Main:\n.*LDA speed +; say "#1" %s\n1: .*Main if a==1.*\n2: .*disabled.*\n3: watch read')
        self.assertEqual(self.notes.stat().st_ino, before.st_ino)

    def test_a_note_in_a_bank_belongs_to_it(self):
        self.obey('label Filing 14:&8003\nlabel Language &8003 bank 15\nlabel Anywhere &8000\nlabel low &70\n'
                  'comment Filing "service"\ncomment &8003 "any ROM\'s"\nbreak Filing\n')
        self.assertEqual(self.notes.read_text(),
                         'label low &0070\nlabel Anywhere &8000\ncomment &8003 "any ROM\'s"\nlabel Filing 14:&8003\n'
                         'comment 14:&8003 "service"\nlabel Language 15:&8003\nbreak Filing\n')
        for place, wanted in [("Filing", r"Filing:\n.*; service\n"), ("15:&8003", r"Language:\n.*; any ROM's\n"),
                              ("8:&8003", r"Anywhere\+3:\n.*; any ROM's\n")]:
            self.assertRegex(self.obey(f"dis {place} 1\n", "--firmware", "open").stdout, rf"\A{wanted}\Z")
        done = self.obey("assert word(Filing+6) == word(14:&8009) && word(Language+6) != word(14:&8009)\n"
                         "assert ?(Filing-&8003+&70) == ?&70\ncontinue\nlabel Here pc+1\n"
                         'export 15:&8003..&8005 out.asm\ncomment &8003 ""\nlabel Filing 8:&8003\nbreaks\n',
                         "--firmware", "open")
        self.assertIn("Filing in bank 14  ; service", done.stderr)
        self.assertIn("Filing bank 8", done.stdout)
        self.assertIn(".Language", (self.folder / "out.asm").read_text())
        self.assertIn("label Here 14:&8004", self.notes.read_text())
        self.assertNotIn("service", self.notes.read_text())
        self.assertIn("only &8000..&BFFF", self.obey("label Wrong 14:&7000\n", status=2).stderr)

    def test_changes_touch_only_their_own_lines(self):
        self.notes.write_bytes(BY_HAND)
        done = self.obey("assert lives == &72\nlabel lives &73\nlabel Middle &2000\nlabel Last &4000\ndelete\n")
        self.assertRegex(done.stderr, r"game.notes:4: .*kept.*\n.*game.notes:5: .*NotYetKnown")
        wanted = BY_HAND.replace(b"LABEL lives  = $72", b"label lives &0073") + b"\r\nlabel Last &4000\r\n"
        wanted = wanted.replace(b"# The top", b"label Middle &2000\r\n# The top")
        self.assertEqual(self.notes.read_bytes(), wanted)
        self.obey("unlabel lives\n")
        self.assertEqual(self.notes.read_bytes(), wanted.replace(b"label lives &0073   ", b""))

    def test_what_is_pulled_during_a_run_is_kept_and_used(self):
        self.notes.write_text("label old &70\nbreak &2000\n")
        with self.prompt("--no-boot", "--notes", "game.notes") as prompt:
            prompt("assert old == &70")
            self.notes.write_text("label theirs &71\nbreak &3000\n")
            shown = prompt("label ours &72\nassert theirs == &71\nbreaks")
            self.assertEqual(self.notes.read_text(), "label theirs &71\nlabel ours &0072\nbreak &3000\n")
            self.assertNotIn("&2000", shown)
            self.notes.unlink()
            prompt('comment ours "still here"')
        self.assertEqual(len(self.notes.read_text().splitlines()), 4)

    def test_two_runs_may_share_a_file(self):
        def add(name):
            self.pitwall("--headless", "--no-boot", "--notes", "game.notes",
                         *(f"--execute=label {name}{n} {n}" for n in range(40)))

        self.notes.touch()
        with ThreadPoolExecutor() as pool:
            list(pool.map(add, ["left", "right"]))
        self.assertEqual(len(self.notes.read_text().splitlines()), 80)

    def test_labels_lie_over_symbol_files_and_comments_follow_them(self):
        (self.folder / "a.sym").write_text("Start = &2000\nother = &70\n")
        (self.folder / "b.sym").write_text("Start = &2100\nLater = &2200\n")
        self.notes.write_text("break Later\n")
        shown = self.obey('label other &71\nlabel Mine &2000\ncomment Start+1 "moves"\nsymbols a.sym\n'
                          "assert other == &71\ndis &2000 1\nunlabel other\nassert other == &70\n"
                          "symbols b.sym\ndis &2101 1\nbreaks\n",
                          "--symbols", "a.sym").stdout
        self.assertRegex(shown, r"(?s)^Mine:.*&2101.*; moves.*break &2200 Later")

    def test_a_file_of_notes_runs_no_other_command(self):
        self.notes.write_text("dump 0 1 made\nlog &2000 made a\n")
        self.obey("")
        self.assertFalse((self.folder / "made").exists())

    def test_other_files_are_not_taken_for_notes_nor_notes_overwritten(self):
        (self.folder / "a.sym").write_text("Start = &2000\n")
        done = self.pitwall("--headless", "--symbols", "a.sym", "--notes", "a.sym", status=2)
        self.assertIn("symbol file", done.stderr)
        self.assertIn("notes of this run", self.obey("label a1 1\ndump 0 1 game.notes\n", status=2).stderr)
        self.notes.write_bytes("label a1 1\n".encode("utf-16"))
        self.assertIn("UTF-16", self.obey("label a2 2\n", status=2).stderr)
        self.assertEqual(self.notes.read_bytes(), "label a1 1\n".encode("utf-16"))

    def test_notes_made_before_the_file_is_named_join_it(self):
        self.notes.write_text("label theirs &71\n")
        self.script("label ours &70\nbreak &2000\nnotes game.notes\nassert theirs == &71\n", "--no-boot")
        self.assertEqual(self.notes.read_text(), "label ours &0070\nlabel theirs &71\nbreak &2000\n")
        self.assertIn("differs", self.script("label theirs 5\nnotes game.notes\n", "--no-boot", status=2).stderr)

    def test_bad_names_and_texts_are_refused(self):
        for command in ("label 2nd 1", "label a+b 1", "label ok &10000", "unlabel none", 'comment 1 "a\\rb"'):
            self.obey(command, status=2)
        self.assertEqual(self.notes.read_text(), "")


if __name__ == "__main__":
    unittest.main()

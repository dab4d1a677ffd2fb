"""The same calls on Acorn's ROMs: they give the documented results too, and the rest agrees with ours."""

import re
import unittest

import calls
import disc_probes
import harness
import os_probes
import sessions
import vdu_probes

OPEN = ("--firmware", "open")
ACORN = ("--firmware", "acorn", "--roms", harness.need_acorn_roms())


class Comparison(harness.ProgramTest):
    def compare(self, probes):
        ours, _ = calls.run(self, probes, *OPEN)
        acorns, _ = calls.run(self, probes, *ACORN)
        self.assertEqual("", "\n".join(calls.differences(ours, acorns)))

    def test_os(self):
        self.compare(os_probes.PROBES)

    def test_vdu(self):
        self.compare(vdu_probes.PROBES)

    def test_disc(self):
        self.compare(disc_probes.PROBES)

    def test_disc_and_tape_commands_print_the_same(self):
        for name, session in (*sessions.DISC.items(), *sessions.TAPE.items()):
            with self.subTest(name):
                ours, acorns = (sessions.run(self, session, *options).splitlines() for options in (OPEN, ACORN))
                self.assertEqual(list(filter(None, acorns)), list(filter(None, ours)))

    def test_video_chips_are_set_alike(self):
        machine = calls.Machine()
        for television in ((0, 0), (255, 1)):
            machine.osbyte(144, *television)
            for mode in range(8):
                for codes in ((22, mode), (19, 1, 9, 0, 0, 0), (23, 0, 7, 30, bytes(6)), (23, 1, bytes(8), 10, 9)):
                    machine.vdu(*codes)
                    machine.do("info crtc", "info ula")
        commands = "\n".join(machine.lines)
        ours, acorns = (self.script(commands, "--no-boot", *options).stdout for options in (OPEN, ACORN))
        settings = re.compile(r"R\d+ &\w+|wraps to &\w+|&\w +[a-z/]+")
        self.assertIn("R7 &23", settings.findall(ours))
        self.assertEqual(settings.findall(acorns), settings.findall(ours))

    def test_every_pitch_is_within_a_count_or_a_third_of_a_step(self):
        for channel in (1, 3):
            ours, acorns = (calls.periods(self, channel, range(256), *options) for options in (OPEN, ACORN))
            for pitch, (our, acorn) in enumerate(zip(ours, acorns, strict=True)):
                self.assertAlmostEqual(our, acorn, delta=max(1, acorn / 200), msg=f"pitch {pitch}")


if __name__ == "__main__":
    unittest.main()

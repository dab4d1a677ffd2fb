"""The open firmware gives the documented result for each call."""

import unittest

import calls
import disc_probes
import harness
import os_probes
import sessions
import vdu_probes


class Conformance(harness.ProgramTest):
    def check(self, probes):
        seen, machine = calls.run(self, probes, "--firmware", "open")
        self.assertEqual("", "\n".join(calls.differences(seen, machine.documented)))

    def test_os(self):
        self.check(os_probes.PROBES)

    def test_vdu(self):
        self.check(vdu_probes.PROBES)

    def test_disc(self):
        self.check(disc_probes.PROBES)

    def test_disc_and_tape_commands(self):
        for name, session in (*sessions.DISC.items(), *sessions.TAPE.items()):
            with self.subTest(name):
                screen = sessions.run(self, session, "--firmware", "open")
                for text in session.shows:
                    self.assertIn(text, screen)

    def test_pitches_are_quarter_semitones_with_89_as_concert_a(self):
        for pitch, period in enumerate(calls.periods(self, 1, range(200), "--firmware", "open")):
            hertz = 440 * 2 ** ((pitch - 89) / 48)
            self.assertAlmostEqual(125000 / period / hertz, 1, delta=0.04, msg=f"pitch {pitch}")

    def listen(self, machine, ticks):
        machine.do(f"repeat {ticks}", "run 10ms", "info sound", "end")
        return calls.heard(self, machine, 1, "--firmware", "open")

    def test_envelope_goes_through_attack_decay_sustain_and_release(self):
        machine = calls.Machine()
        machine.osword(8, [1, 0x81, 48, 0, -48, 1, 2, 1, 40, -16, -8, -32, 120, 88])
        machine.sound(1, 1, 48, 2)
        periods, attenuations = zip(*self.listen(machine, 13))
        self.assertEqual([15 - level // 8 for level in (40, 80, 120, 104, 88, 80, 72, 64, 56, 24, 0, 0, 0)],
                         list(attenuations))
        self.assertEqual((periods[4] // 2,) * 3 + (periods[4],) * 10, periods)

    def test_envelope_that_flushes_another_goes_on_from_its_level(self):
        machine = calls.Machine()
        machine.osword(8, [1, 1, 0, 0, 0, 0, 0, 0, 8, 0, 0, -8, 120, 120])
        for _ in range(2):
            machine.sound(0x11, 1, 100, 255)
            machine.do("run 50ms")
        [(_, attenuation)] = self.listen(machine, 1)
        self.assertLessEqual(attenuation, 15 - 11)  # a step louder each tick, for all eleven

    def test_synchronised_note_waits_for_its_partner(self):
        machine = calls.Machine()
        for note in ((2, -15, 0, 2), (0x101, -8, 0, 1), (0x102, -15, 0, 1)):
            machine.sound(*note)
        attenuations = [attenuation for _, attenuation in self.listen(machine, 18)]
        self.assertEqual([15] * 9, attenuations[:9])
        self.assertEqual(4, attenuations.count(7))  # its first tick went in gathering the chord


if __name__ == "__main__":
    unittest.main()

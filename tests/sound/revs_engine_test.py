"""Revs' engine note, measured from --wav while the throttle is opened in neutral."""

import unittest

import harness
from recording import Recording

ROMS = harness.need_acorn_roms()
DISC = harness.need_corpus("revs-acornsoft.ssd")
CASES = harness.CASES / "revs"
START_ENGINE = "key down T\nuntil ?engineStatus==255\nkey up T\nrun 3s\n"
PITCHES = [round(60 * 1.03 ** step) for step in range(80)]


class RevsEngineTest(harness.ProgramTest):
    def test_the_note_rises_with_rev_count(self) -> None:
        samples = "".join(f"until pc==ProcessTime && ?revCount>={revs}\nprint cycles\n" for revs in (70, 90, 110, 130))
        done = self.script(START_ENGINE + "key down S\n" + samples + "run 200ms\n", DISC, "--roms", ROMS, "--symbols",
                           CASES / "revs.sym", "--script", CASES / "to-track.mon", "--wav", "engine.wav")
        recording = Recording(self.folder / "engine.wav")
        notes = [highest_strong_pitch(recording, int(cycles) / 2e6) for cycles in done.stdout.split()]
        self.assertEqual(len(notes), 4)
        for lower, higher in zip(notes, notes[1:]):
            self.assertGreater(higher, 1.05 * lower, notes)


def highest_strong_pitch(recording: Recording, start: float) -> int:
    amplitudes = [recording.amplitude(hz, start, 0.06) for hz in PITCHES]
    return max(hz for hz, amplitude in zip(PITCHES, amplitudes) if amplitude > 0.7 * max(amplitudes))


if __name__ == "__main__":
    unittest.main()

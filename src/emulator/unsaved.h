/* What a game is waiting for a quiet moment to save, which would be lost if the run ended first. */
#ifndef PITWALL_EMULATOR_UNSAVED_H
#define PITWALL_EMULATOR_UNSAVED_H
#include "emulator/emulator.h"

/* The condition that the disc in drive 0 will then have, given its present one; or that one, if nothing is waiting. */
uint64_t emulator_disc_with_unsaved(struct emulator *emulator, uint64_t present);
#endif

/* The bundled game's symbols and source. They belong to this build's program, on whichever disc that is found. */
#ifndef PITWALL_EMULATOR_BUNDLED_SYMBOLS_H
#define PITWALL_EMULATOR_BUNDLED_SYMBOLS_H
#include "emulator/emulator.h"

#define BUNDLED_DISC "slipstream.ssd"

/* After a disc has gone in: loads them if the program is in drive 0. */
void bundled_symbols_follow_disc(struct emulator *emulator);
/* After a restore: the same, but if some other disc is there, such as an earlier release's, they are forgotten. */
void bundled_symbols_follow_state(struct emulator *emulator);
#endif

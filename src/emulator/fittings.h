/* What a user sets inside the case: sideways ROMs and the start-up links. */
#ifndef PITWALL_EMULATOR_FITTINGS_H
#define PITWALL_EMULATOR_FITTINGS_H
#include "emulator/emulator.h"

bool emulator_fit_rom(struct emulator *emulator, unsigned slot, struct bytes image, struct pw_error *error);
/* With NULL for the path, the slot gets back what it had at first. */
bool emulator_fit_rom_file(struct emulator *emulator, unsigned slot, const char *path, struct pw_error *error);
bool emulator_set_links(struct emulator *emulator, unsigned value, struct pw_error *error);
#endif

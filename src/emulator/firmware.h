/* Which ROMs a machine is fitted with. */
#ifndef PITWALL_EMULATOR_FIRMWARE_H
#define PITWALL_EMULATOR_FIRMWARE_H
#include "machine/model.h"

/* `firmware` and `rom_folder` are as in pw_create. If it falls back on the open firmware, `passed_over` says why. */
bool firmware_load(const struct model *model, const char *firmware, const char *rom_folder, struct rom_set *roms,
                   struct pw_error *passed_over, struct pw_error *error);
const char *firmware_name(enum firmware firmware);
/* Whether there is a language to type at, and whether the OS can load from tape. */
bool firmware_has_basic(const struct rom_set *roms);
bool firmware_has_tape(const struct rom_set *roms);

struct machine;
/* Whether it has no ROMs but Acorn's, or ours as some release had them. A state can bring any others. */
bool firmware_is_known(struct machine *machine);
#endif

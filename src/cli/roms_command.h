#ifndef PITWALL_CLI_ROMS_COMMAND_H
#define PITWALL_CLI_ROMS_COMMAND_H
#include <pitwall/types.h>

/* At a terminal, shows the error and asks whether to run `roms fetch` into this folder, which may be NULL. True if the
 * ROMs then came; if not, the error is what is left to say. */
bool roms_offer_to_fetch(const char *chosen_folder, struct pw_error *error);
#endif

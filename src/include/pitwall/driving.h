/* The game in drive 0, as its profile describes it. The manual is profiles.md. */
#ifndef PITWALL_DRIVING_H
#define PITWALL_DRIVING_H
#include <pitwall/types.h>

PW_BEGIN_DECLARATIONS

/* Makes pw_boot start the game by its profile's commands, on that track. */
bool pw_choose_track(struct pw_machine *machine, const char *name, struct pw_error *error);

PW_END_DECLARATIONS
#endif

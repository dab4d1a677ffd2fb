/* Starting a game by star commands, on one of its tracks. */
#ifndef PITWALL_GAME_START_H
#define PITWALL_GAME_START_H
#include "game/profile.h"

/* Whether it can be typed, and each {label} in it is known. */
bool start_check_command(const struct profile *profile, const char *command, struct pw_error *error);

/* The track on the disc whose name is this one, or alone starts with it. Case, accents and spaces do not matter. */
const struct found_file *start_find_track(const struct profile *profile, const char *name, struct pw_error *error);
/* NULL if the disc has no tracks. */
const struct found_file *start_usual_track(const struct profile *profile);
/* "A, B or C": the disc's tracks, less `except`, which may be NULL. Release it with free. */
char *start_list_tracks(const struct profile *profile, const struct found_file *except);

/* What to type, or NULL if the profile has no commands or they need a track and it is NULL. Release it with free. */
char *start_commands(const struct profile *profile, const struct found_file *track);
#endif

/* Keeps track of which game is in drive 0, however it got there, and tells the user what is wrong with any profile. */
#ifndef PITWALL_EMULATOR_RECOGNISER_H
#define PITWALL_EMULATOR_RECOGNISER_H
#include "game/sampler.h"

struct emulator;

/* It reads nothing until it is first asked. */
struct recogniser *recogniser_new(struct emulator *emulator);
void recogniser_free(struct recogniser *recogniser);

/* Each is NULL if the game is not known, and lasts until the disc is changed. */
const struct profile *recogniser_profile(struct recogniser *recogniser);
struct sampler *recogniser_sampler(struct recogniser *recogniser);

/* For the disc that is in the drive now. */
bool recogniser_choose_track(struct recogniser *recogniser, const char *name, struct pw_error *error);
/* What to type to start the game, or NULL if its own loader should. Free it with g_free. */
char *recogniser_start_commands(struct recogniser *recogniser);
#endif

/* A machine of any model whose only ROM is a program made from a script of three-byte steps. */
#ifndef PITWALL_TESTS_FUZZ_GUEST_H
#define PITWALL_TESTS_FUZZ_GUEST_H
#include "machine/machine.h"

#include <glib.h>

enum { GUEST_SCENES = 6 };

/* It has a disc in each drive, and a tape in the deck. */
struct machine *guest_new(enum model_id model, const uint8_t *script, size_t size);
/* About how long the script takes, up to a few turns of a disc. */
uint64_t guest_script_cycles(const uint8_t *script, size_t size);
/* Scripts that leave the chips busy. */
GByteArray *guest_scene(enum model_id model, unsigned scene);

/* Runs with picture and sound, by `run`, and then looks at all there is to see. */
void guest_watch(struct machine *machine, void (*run)(void *context), void *context);
/* Aborts unless the machine's state, saved, loads again as the same state. */
void guest_check_state_loads(struct machine *machine);
#endif

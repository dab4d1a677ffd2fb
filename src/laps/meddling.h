/* Follows pokes for as long as they can matter: a byte that was poked acts again each time that the game reads it,
 * until the game writes over it. */
#ifndef PITWALL_LAPS_MEDDLING_H
#define PITWALL_LAPS_MEDDLING_H
#include "debug/debugger.h"

struct meddling;

struct meddling *meddling_new(struct debugger *debugger);
void meddling_free(struct meddling *meddling);

/* Before each input is applied. */
void meddling_note_input(struct meddling *meddling, struct input input);
/* A state may bring poked bytes back, or take them away. */
void meddling_note_restore(struct meddling *meddling);
/* Between runs, to keep its watchpoints up to date. */
void meddling_attend(struct meddling *meddling);
/* Whether any has acted so lately that the car may still be the better for it. */
bool meddling_is_recent(const struct meddling *meddling);
#endif

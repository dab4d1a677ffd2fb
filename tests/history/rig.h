/* A machine with a history, running a small program whose every byte of RAM depends on its inputs and their timing. */
#ifndef PITWALL_TESTS_HISTORY_RIG_H
#define PITWALL_TESTS_HISTORY_RIG_H
#include "history/history.h"

#include <glib.h>

enum { SECOND = PW_CYCLES_PER_SECOND, FIELD = PW_CYCLES_PER_FIELD };

struct rig {
    struct machine *machine;
    struct history *history;
};

/* ROMs of another edition fill the screen with other bytes. */
struct rig rig_with(enum model_id model, enum firmware firmware, uint8_t edition);
struct rig rig_new(void);
void rig_free(struct rig rig);

uint64_t rig_now(struct rig rig);
void rig_run(struct rig rig, uint64_t cycles);
/* An input that changes everything the program does from then on. */
void rig_stir(struct rig rig, uint8_t value);
/* Stirs and runs by turns, for about that long. */
void rig_play(struct rig rig, uint64_t cycles);
GBytes *rig_save(struct rig rig);
/* All of its history. */
GBytes *rig_recording(struct rig rig);
void rig_restore(struct rig rig, GBytes *state);
uint64_t rig_picture_hash(struct rig rig);
#endif

/* Follows a history and writes it down, only ever appending: going back is a part that says how much to keep. */
#ifndef PITWALL_HISTORY_RECORDER_H
#define PITWALL_HISTORY_RECORDER_H
#include "history/part.h"

/* Where in the recording a moment lies. */
struct recorded_place {
    uint32_t scene;
    uint32_t inputs;
    uint64_t scene_start;
};

/* Each does nothing unless the history is being recorded. */
void recorder_free(struct history *history);
/* Writes down what has happened up to the present. */
void recorder_update(struct history *history);
/* The log is about to lose the inputs from this one on, and the replay any scenes that are still to come. */
void recorder_note_cut(struct history *history, size_t input);
/* The first input of the log that it has yet to write, or SIZE_MAX. */
size_t recorder_first_needed(const struct history *history);

/* The machine has jumped: to somewhere new, to the start of history->replay, or to that replay's next scene. */
void recorder_begin_scene(struct history *history);
void recorder_begin_replay(struct history *history);
void recorder_follow_replay(struct history *history);

/* A state that is saved while recording is marked, so that restoring it can keep just what led there. */
void recorder_mark(struct history *history);
bool recorder_find_mark(const struct history *history, const struct rom_set *roms, const struct machine_state *state,
                        struct recorded_place *place);
void recorder_return_to(struct history *history, struct recorded_place place);
#endif

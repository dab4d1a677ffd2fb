/* What a history is made of. Only this layer sees it. */
#ifndef PITWALL_HISTORY_TIMELINE_H
#define PITWALL_HISTORY_TIMELINE_H
#include "base/containers.h"
#include "base/cycles.h"
#include "history/recorder.h"
#include "history/reel.h"

enum {
    /* Once someone has gone back, keyframes near the present are close together, so that doing it again is quick. */
    KEYFRAME_CYCLES = PW_CYCLES_PER_SECOND / 4,
    /* Further off, only these are sure to be left: few enough to fit even if each holds all of RAM. */
    LASTING_KEYFRAME_CYCLES = 2 * PW_CYCLES_PER_SECOND,
    CLOSE_KEYFRAMES_CYCLES = 10 * PW_CYCLES_PER_SECOND, /* how far into new time that lasts */
    /* A display needs this many starts of vertical sync, which at 50 Hz are well within that many cycles. */
    PICTURE_FIELDS = 3,
    PICTURE_CYCLES = (PICTURE_FIELDS + 2) * PW_CYCLES_PER_FIELD,
};

/* Inputs are numbered in order, and keep their numbers when older ones are dropped. */
struct keyframe {
    uint64_t cycle;
    size_t next_input;
    uint64_t discs[FLOPPY_DRIVES];
    bool lasting;
    struct snapshot *snapshot;
};

struct history {
    struct machine *machine;
    struct machine_state *scratch;
    uint64_t span_cycles;

    struct keyframe *keyframes; /* in order of time, and never empty */
    uint64_t start;             /* a keyframe's cycle. Any before it are only there to draw its picture */
    uint64_t keyframe_due, close_keyframes_end;
    uint64_t furthest, rewritten_from;
    bool is_taking_input;
    history_watcher *watch;
    void *watcher;
    history_listener *hear;
    void *listener;
    uint64_t held_from;

    struct logged_input *log;
    size_t first_input, next_input;
    uint64_t input_due; /* the cycle of next_input, or NEVER */

    struct recorder *recorder;
    struct rom_set *acorn_roms; /* in reserve, while the open firmware is fitted */

    struct reel replay; /* with no scenes unless the history has kept to one */
    size_t replay_scene;
    uint64_t replay_end; /* NEVER once it has been reached */
    bool replay_diverged;

    struct display *own_display;
    const struct display *drawn_on; /* what has been drawn on without a gap up to the present, if anything */
    uint64_t right_from_field;      /* when that has been so for long enough */
};

/* Keyframes and the log */

/* The latest at or before a cycle, or else the first. */
const struct keyframe *keyframe_at(const struct history *history, uint64_t cycle);
/* Adds the present as the grid of times asks, and drops those that are no longer worth their room. */
void keyframes_update(struct history *history);
/* Makes the present a keyframe, and the start. */
void keyframes_start_here(struct history *history);
/* One of the present, off the grid. It is sure to stay only while the history is held from there. */
void keyframes_add_held(struct history *history);
void keyframes_drop_after(struct history *history, uint64_t cycle);
void keyframes_drop_all(struct history *history);

static inline size_t log_end(const struct history *history)
{
    return history->first_input + arrlenu(history->log);
}

static inline struct logged_input *log_entry(const struct history *history, size_t number)
{
    return &history->log[number - history->first_input];
}

/* Moving */

/* Puts the machine in a state, from which the log goes on at that input. */
void timeline_jump(struct history *history, const struct machine_state *state, size_t next_input);
/* Forgets every keyframe, and makes one of the present. */
void timeline_restart(struct history *history);
/* Runs on to a cycle, unheard and past any traps, drawing on this display if it is not NULL. */
void timeline_replay(struct history *history, uint64_t cycle, struct display *display);
/* Once a replay is at its end, applies the last inputs and compares RAM. */
void timeline_notice_replay_end(struct history *history);
/* Of the 32K that the CPU sees: unlike machine_hash, it means the same in every version. */
uint64_t ram_hash(const struct machine *machine);
struct filing timeline_filing(const struct history *history, enum file_kind kind);
#endif

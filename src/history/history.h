/* The machine's past: keyframes, and every input with its cycle. Above this layer the machine is run, stepped and
 * given input only through these calls. */
#ifndef PITWALL_HISTORY_HISTORY_H
#define PITWALL_HISTORY_HISTORY_H
#include "machine/machine.h"

enum {
    HISTORY_SECONDS = 600,
    HISTORY_INPUT_LIMIT = 500000, /* with more than this in those seconds, the history starts afresh */
};

struct history;

struct history *history_new(struct machine *machine);
void history_free(struct history *history);
/* Off, only the last few fields are kept: enough for history_picture. */
void history_set_enabled(struct history *history, bool enabled);

/* It is called before the machine goes back from the present, and, `forgetting`, before a future is given up. Not from
 * within a restore or a replay's jump. */
typedef void history_watcher(void *context, bool forgetting);
void history_set_watcher(struct history *history, history_watcher *watch, void *context);

/* It hears of each input just before it is applied, even if not for the first time, and with NULL of each restore and
 * each scene of a replay. */
typedef void history_listener(void *context, const struct input *input);
void history_set_listener(struct history *history, history_listener *hear, void *context);
/* Keeps all from this cycle on, however old it grows, until it is given another or NEVER. If that is the present, a
 * clip from it needs no replay. */
void history_hold(struct history *history, uint64_t cycle);

/* As machine_run and machine_step. Where the log goes on past the present, after a seek or in a replay, they apply
 * its inputs: those of a cycle as the machine leaves that cycle. */
struct machine_stop history_run(struct history *history, uint64_t until);
struct machine_stop history_step(struct history *history);
/* Applies and logs an input that machine_accepts. Whatever future the log held is forgotten. */
void history_input(struct history *history, struct input input);
/* Applies now whatever inputs the log holds for the present cycle. */
void history_apply_due(struct history *history);
/* The cycle of the next input to be played again, or NEVER. */
uint64_t history_next_input(const struct history *history);
/* Whether what the machine is doing now is being done for the first time, and not gone over again. */
bool history_is_at_frontier(const struct history *history);

uint64_t history_start(const struct history *history);
/* Goes to the first boundary at or after `cycle`, and not before history_start, as it was on arrival there. Passes over
 * traps, makes no sound and draws nothing. */
void history_seek(struct history *history, uint64_t cycle);
/* The latest keyframe before `cycle`, to which a seek costs no replay; history_start if there is none. Searches
 * backwards go a keyframe at a time. */
uint64_t history_keyframe_before(const struct history *history, uint64_t cycle);
void history_forget_future(struct history *history);
/* The earliest cycle after which what had been run has been given up since this was last asked: 0 after a restore or
 * replay, and otherwise NEVER. For whoever must not count a stretch twice. */
uint64_t history_take_rewritten(struct history *history);

/* A display that shows the present, be the machine drawing or not: if need be, the last fields are replayed into it.
 * Valid until the next call here. */
struct display *history_picture(struct history *history);

/* States and recordings. No file is made that could not be read: the call fails instead. */

#define HISTORY_FILE_LIMIT ((size_t)64 << 20)

bool history_save(struct history *history, struct buffer *file, struct pw_error *error);
/* The same in two halves. The second takes most of the time, and needs no machine. */
bool history_capture(struct history *history, struct buffer *unpacked, struct pw_error *error);
bool history_pack(struct bytes unpacked, struct buffer *file, struct pw_error *error);
/* A recording of as much of a span as lies between history_start and the present. It disturbs nothing. */
bool history_clip(struct history *history, uint64_t from, uint64_t to, struct buffer *file, struct pw_error *error);

/* A recording leads to the present: play that was rewound is left out, and a restore begins a further scene unless the
 * state was saved along the way. It takes in the whole of a replay, until an input departs from that. */
void history_start_recording(struct history *history);
/* Appends what has been recorded since the last call, at a cost that does not grow with the recording. All that it has
 * given is a whole file. Fails if the recording has stopped at a limit and there is no more to give. */
bool history_take_recording(struct history *history, struct buffer *bytes, struct pw_error *error);
/* As pw_recording_cuts_replay. */
bool history_recording_cuts_replay(const struct history *history);

/* A restore or replay that fails leaves the machine as it was; one that succeeds starts the history afresh, with the
 * file's firmware. If that is Acorn's, they must be fitted, have been fitted, or have been offered. */
void history_offer_roms(struct history *history, const struct rom_set *acorn);
bool history_restore(struct history *history, const void *bytes, size_t size, struct pw_error *error);
/* Goes to a recording's start, with its inputs as the future, and gives the cycle at which its first scene ends. The
 * inputs of that last cycle are applied on arrival. */
bool history_replay(struct history *history, const void *bytes, size_t size, uint64_t *end, struct pw_error *error);
/* At the end of a scene, goes likewise to the start of the next, if there is one. */
bool history_replay_next(struct history *history, uint64_t *end);
/* Whether there is more of it to come. */
bool history_is_replaying(const struct history *history);
/* Whether a replay has reached the end of a scene with other contents in RAM than the recording had. */
bool history_replay_diverged(const struct history *history);
/* Whether the file ended within a part, which was passed over. */
bool history_replay_was_cut_short(const struct history *history);

enum file_kind { FILE_STATE, FILE_RECORDING };

struct file_header {
    enum file_kind kind;
    uint32_t version;
    enum model_id model;
    enum firmware firmware; /* with which it starts */
};

bool history_identify(const void *bytes, size_t size, struct file_header *header, struct pw_error *error);
#endif

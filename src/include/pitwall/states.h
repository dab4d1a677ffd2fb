/* States, history and recordings. The manual is states.md. */
#ifndef PITWALL_STATES_H
#define PITWALL_STATES_H
#include <pitwall/types.h>

PW_BEGIN_DECLARATIONS

/* The whole machine, discs included, in the format of a state file. Release it with pw_free. */
uint8_t *pw_save(struct pw_machine *machine, size_t *size);
/* The state must be of the same model, and brings its firmware. Breakpoints, symbols and hooks are not part of it, and
 * stay. */
bool pw_restore(struct pw_machine *machine, const uint8_t *bytes, size_t size, struct pw_error *error);
/* The same two, with a file. */
bool pw_save_file(struct pw_machine *machine, const char *path, struct pw_error *error);
bool pw_restore_file(struct pw_machine *machine, const char *path, struct pw_error *error);
/* pw_save in two halves, for saving without a pause. The first is quick, and the second may be done on any thread.
 * Release both results with pw_free. */
uint8_t *pw_capture(struct pw_machine *machine, size_t *size, struct pw_error *error);
uint8_t *pw_pack_capture(const uint8_t *capture, size_t capture_size, size_t *size, struct pw_error *error);
/* One hash of the whole state, the same on every host. */
uint64_t pw_hash(struct pw_machine *machine);

/* The largest state or recording, in bytes. */
enum { PW_STATE_SIZE_LIMIT = 64 << 20 };
/* The model and firmware that a state or recording was made on, as pw_create names them. The names last for ever. */
bool pw_identify(const uint8_t *bytes, size_t size, const char **model, const char **firmware, struct pw_error *error);
/* False for a state, and for anything else. */
bool pw_is_recording(const uint8_t *bytes, size_t size);

/* History is what lets `back` and its like undo the last ten minutes. It starts on; off saves memory. */
void pw_set_history(struct pw_machine *machine, bool enabled);
/* The earliest cycle to which the machine can go back. */
uint64_t pw_history_start(const struct pw_machine *machine);
/* Goes back that far, or fails if the history is shorter. Running on then gives the same inputs again, until you give
 * one of your own. */
bool pw_rewind(struct pw_machine *machine, uint64_t cycles);
/* The same to a cycle, or as near as the history reaches, with the inputs of that cycle given. Going forward is
 * unheard, and passes over breakpoints. */
void pw_seek(struct pw_machine *machine, uint64_t cycle);
/* After a rewind or a restore: forgets what was done next, and lets go of the keys and joysticks held then. */
void pw_take_over(struct pw_machine *machine);

/* Notes every input from now on. During a replay, it starts with the whole of that recording. */
void pw_start_recording(struct pw_machine *machine);
/* What has been recorded since the last call, which may be nothing. One after another these make a recording file,
 * whole after each. Once it has reached a limit, and all has been taken, this fails. Release it with pw_free. */
uint8_t *pw_take_recording(struct pw_machine *machine, size_t *size, struct pw_error *error);
/* Whether what has been taken drops any of the replay that the recording started with. */
bool pw_recording_cuts_replay(const struct pw_machine *machine);
/* A recording file of as much of a span of cycles as the history holds. It disturbs nothing. Release it with pw_free.
 */
uint8_t *pw_clip(struct pw_machine *machine, uint64_t from, uint64_t to, size_t *size, struct pw_error *error);
/* Goes to the start of a recording, whose inputs are then given as the machine runs. `end`, which may be NULL, takes
 * the cycle at which its first scene ends. */
bool pw_replay(struct pw_machine *machine, const uint8_t *bytes, size_t size, uint64_t *end, struct pw_error *error);
/* A recording has a further scene for each restore that it went on through. At the end of one, this goes to the start
 * of the next and gives its end. False if there is none. */
bool pw_replay_next(struct pw_machine *machine, uint64_t *end);
/* Whether a replay has ended a scene with other contents in RAM than the recording had. */
bool pw_replay_diverged(const struct pw_machine *machine);

PW_END_DECLARATIONS
#endif

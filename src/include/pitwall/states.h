/* States, history and recordings. The manual is states.md. */
#ifndef PITWALL_STATES_H
#define PITWALL_STATES_H
#include <pitwall/types.h>

PW_BEGIN_DECLARATIONS

/* The whole machine, discs included, in the format of a state file. Release it with pw_free. */
uint8_t *pw_save(struct pw_machine *machine, size_t *size);
/* The state must be of the same model and ROMs. Breakpoints, symbols and hooks are not part of it, and stay. */
bool pw_restore(struct pw_machine *machine, const uint8_t *bytes, size_t size, struct pw_error *error);
/* The same two, with a file. */
bool pw_save_file(struct pw_machine *machine, const char *path, struct pw_error *error);
bool pw_restore_file(struct pw_machine *machine, const char *path, struct pw_error *error);
/* One hash of the whole state, the same on every host. */
uint64_t pw_hash(struct pw_machine *machine);

/* The largest state or recording, in bytes. */
enum { PW_STATE_SIZE_LIMIT = 64 << 20 };
/* The model and firmware that a state or recording was made on, as pw_create names them. The names last for ever. */
bool pw_identify(const uint8_t *bytes, size_t size, const char **model, const char **firmware, struct pw_error *error);

/* History is what lets `back` and its like undo the last ten minutes. It starts on; off saves memory. */
void pw_set_history(struct pw_machine *machine, bool enabled);
/* The earliest cycle to which the machine can go back. */
uint64_t pw_history_start(const struct pw_machine *machine);
/* Goes back that far, or fails if the history is shorter. Running on then gives the same inputs again, until you give
 * one of your own. */
bool pw_rewind(struct pw_machine *machine, uint64_t cycles);
/* After a rewind or a restore: forgets what was done next, and lets go of the keys and joysticks held then. */
void pw_take_over(struct pw_machine *machine);

/* Notes every input from now on. */
void pw_start_recording(struct pw_machine *machine);
/* What leads from there to the present, in the format of a recording file. Release it with pw_free. */
uint8_t *pw_recording(struct pw_machine *machine, size_t *size);
/* Goes to the start of a recording, whose inputs are then given as the machine runs. `end`, which may be NULL, takes
 * the cycle at which it ends. */
bool pw_replay(struct pw_machine *machine, const uint8_t *bytes, size_t size, uint64_t *end, struct pw_error *error);
/* Whether a replay has reached its end with other contents in RAM than the recording had. */
bool pw_replay_diverged(const struct pw_machine *machine);

PW_END_DECLARATIONS
#endif

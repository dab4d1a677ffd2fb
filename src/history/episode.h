/* What both kinds of file hold: a state, the inputs that followed it, and where they led. */
#ifndef PITWALL_HISTORY_EPISODE_H
#define PITWALL_HISTORY_EPISODE_H
#include "history/envelope.h"
#include "history/timeline.h"

/* A state file starts a little before the state itself, so that the picture can be drawn again. */
enum { LEAD_IN_LIMIT_CYCLES = 2 * LASTING_KEYFRAME_CYCLES };

struct episode {
    enum file_kind kind;
    struct rom_set roms; /* of Acorn's, a file holds only hashes */
    struct machine_state first;
    GArray *inputs; /* of struct logged_input */
    uint64_t end;
    struct machine_state last; /* in a state */
    uint64_t ram_hash;         /* in a recording: at its end */
};

struct episode *episode_new(enum file_kind kind, const struct machine *machine);
void episode_free(struct episode *episode);
void episode_write(struct episode *episode, const struct machine *machine, struct buffer *file);
/* Only if the machine can take it up. Its discs and tapes go on the shelves; nothing else changes. */
bool episode_read(struct episode *episode, const struct machine *machine, const void *bytes, size_t size,
                  struct pw_error *error);
#endif

/* All that a file holds, once read. A scene is a state and the inputs that followed it: a state file has one, which
 * leads up to the state, and a recording has a further one for each time that it went on from somewhere else. */
#ifndef PITWALL_HISTORY_REEL_H
#define PITWALL_HISTORY_REEL_H
#include "history/part.h"
#include "history/snapshot.h"

struct scene {
    struct rom_set *roms;
    struct snapshot *first;
    struct logged_input *inputs;
    uint64_t start, end, ram_hash;
};

/* Starts as all zeros. */
struct reel {
    struct scene *scenes;
    struct rom_set **rom_sets;
    struct snapshot *last; /* in a state */
    bool was_cut_short;
};

void reel_free(struct reel *reel);
/* Succeeds only if the machine can take it up. `acorn` is as in struct filing. Free the reel either way. */
bool reel_read(struct reel *reel, enum file_kind kind, struct bytes file, const struct machine *machine,
               const struct rom_set *acorn, struct pw_error *error);
#endif

/* The inside of one part of a state or recording: its chunks, listed once for saving and loading. */
#ifndef PITWALL_HISTORY_PART_H
#define PITWALL_HISTORY_PART_H
#include "history/envelope.h"
#include "machine/state.h"

/* A state file starts a little before the state itself, so that the picture can be drawn again. */
enum { LEAD_IN_LIMIT_CYCLES = 4 * PW_CYCLES_PER_SECOND };

struct logged_input {
    uint64_t cycle;
    struct input input;
};

/* It begins a scene, or goes on with one. Either way it takes the place of any later scenes.
 * A load needs room at `roms`, `first` and `last`, and leaves NULL in each that the part does not have. */
struct part {
    uint32_t scene;
    uint32_t kept;               /* of the scene's inputs so far, how many come before these */
    struct rom_set *roms;        /* NULL if they are those that the file gave last. Of Acorn's it holds only hashes */
    struct machine_state *first; /* NULL if the scene goes on */
    struct logged_input *inputs; /* after a load, an array to release with arrfree */
    size_t input_count;
    uint64_t end;
    struct machine_state *last; /* in a state */
    uint64_t ram_hash;          /* in a recording: at `end` */
};

/* What the parts of one file have in common. Saving keeps to the same limits as loading, by the same code. */
struct filing {
    struct file_header header;
    const struct machine *machine; /* a load puts discs, tapes and ROMs on its shelves, and changes nothing else */
    const struct rom_set *acorn;   /* for a load; NULL if Acorn's ROMs are not at hand */
    size_t parts;
    uint64_t *media[3]; /* the ids of the discs, tapes and sideways ROMs so far */
    size_t tape_runs;
};

void filing_free(struct filing *filing);
bool part_save(struct filing *filing, struct part part, struct buffer *contents, struct pw_error *error);
bool part_load(struct filing *filing, struct part *part, struct bytes contents, struct pw_error *error);

/* part_media.c: whatever the part needs from the shelves, and no earlier part has given. */
void part_media_serialise(struct serialiser *serialiser, struct filing *filing, const struct part *part);
#endif

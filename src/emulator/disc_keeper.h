/* Sees that what the machine writes to its discs is not lost: by writing it back, or by keeping a copy. */
#ifndef PITWALL_EMULATOR_DISC_KEEPER_H
#define PITWALL_EMULATOR_DISC_KEEPER_H
#include "base/error.h"

struct disc_keeper;
struct emulator;
struct image;

/* What a disc goes into a drive as. It is part of the machine's state, so it still says which disc is there after any
 * rewind or restore. */
struct disc_label {
    uint64_t id;
    unsigned twin;
};

struct disc_keeper *disc_keeper_new(struct emulator *emulator);
void disc_keeper_free(struct disc_keeper *keeper);

/* Call before any disc goes in. With `write_back`, a changed disc that has no file, as from a state, gets a copy. */
void disc_keeper_set_policy(struct disc_keeper *keeper, bool write_back, bool keep_copies);
/* Tells it the file of a disc that is about to go in, given by `label->id`; `path` and `image` are NULL if it has none.
 * Fails if it would have to write back and could not. If the disc has been in before, the label is of it as it was last
 * taken out. */
bool disc_keeper_admit(struct disc_keeper *keeper, unsigned drive, const char *path, const struct image *image,
                       struct disc_label *label, struct pw_error *error);
/* Remembers what the drives now hold. Call it before a disc leaves one. */
void disc_keeper_note(struct disc_keeper *keeper);
/* Call it after a restore, having called disc_keeper_note before. */
void disc_keeper_after_restore(struct disc_keeper *keeper);
/* Writes every disc that has changed since it was last written, unless `finally` is false and a drive is busy. */
bool disc_keeper_save(struct disc_keeper *keeper, bool finally, struct pw_error *error);
#endif

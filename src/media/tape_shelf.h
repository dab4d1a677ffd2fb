/* Every tape that a machine has had, known by the hash of its image. No tape has the id 0. */
#ifndef PITWALL_MEDIA_TAPE_SHELF_H
#define PITWALL_MEDIA_TAPE_SHELF_H
#include "base/serialiser.h"
#include "media/tape.h"

struct tape_shelf;

struct tape_shelf *tape_shelf_new(void);
void tape_shelf_free(struct tape_shelf *shelf);
/* Keeps a copy of a UEF or CSW image, if it decodes. Messages start with the name. */
bool tape_shelf_add(struct tape_shelf *shelf, const char *name, struct bytes image, uint64_t *id,
                    struct pw_error *error);
/* NULL if it is not there. It lasts until another tape is found or added. */
const struct tape *tape_shelf_find(const struct tape_shelf *shelf, uint64_t id);
/* Saves the images of the tapes that are listed. A load adds what was saved, and ignores the list. */
void tape_shelf_serialise(struct serialiser *serialiser, struct tape_shelf *shelf, const uint64_t *ids, size_t count);
#endif

/* The cassette deck, and the shelf of tapes that it can hold. */
#ifndef PITWALL_MACHINE_CASSETTE_H
#define PITWALL_MACHINE_CASSETTE_H
#include "base/readout.h"
#include "base/serialiser.h"
#include "media/tape.h"

/* Resources: every tape that has been in the deck, known by the hash of its image. No tape has the id 0. */
struct tape_shelf;

struct tape_shelf *tape_shelf_new(void);
void tape_shelf_free(struct tape_shelf *shelf);
/* Decodes a UEF or CSW image and keeps it. Messages start with the name. */
bool tape_shelf_add(struct tape_shelf *shelf, const char *name, GBytes *image, uint64_t *id, struct pw_error *error);
/* NULL if it is not there. */
const struct tape *tape_shelf_find(const struct tape_shelf *shelf, uint64_t id);
/* Saves the images of the tapes that are listed. A load adds what was saved, and ignores the list. */
void tape_shelf_serialise(struct serialiser *serialiser, struct tape_shelf *shelf, const uint64_t *ids, size_t count);

struct cassette {
    uint64_t tape_id;
    uint64_t due_at;      /* when the quarter under the head will have passed; NEVER if the tape is not moving */
    uint32_t cycles_left; /* of that quarter, while it is not moving */
    uint32_t run;
    uint16_t quarter;
};

/* Puts a tape, or none, in the deck at its start, not moving. */
void cassette_insert(struct cassette *deck, const struct tape_shelf *shelf, uint64_t tape_id);
void cassette_set_motor(struct cassette *deck, bool on, uint64_t now);
/* Call when due_at has come: gives the quarter that has just passed, and goes on to the next. */
enum tape_tone cassette_play(struct cassette *deck, const struct tape_shelf *shelf);
/* Whether the deck's tape is on the shelf, and reaches to the deck's position. */
bool cassette_is_on_shelf(const struct cassette *deck, const struct tape_shelf *shelf);
void cassette_serialise(struct serialiser *serialiser, struct cassette *deck);
void cassette_describe(const struct cassette *deck, const struct tape_shelf *shelf, struct readout *out);
#endif

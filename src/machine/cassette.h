/* The cassette deck. */
#ifndef PITWALL_MACHINE_CASSETTE_H
#define PITWALL_MACHINE_CASSETTE_H
#include "base/readout.h"
#include "media/tape_shelf.h"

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

/* Little-endian fields to and from bytes. A chip lists its fields once, in a function that takes a serialiser,
 * and that list saves, loads and hashes it. A failed load reads zeros from then on, so only the end is checked. */
#ifndef PITWALL_BASE_SERIALISER_H
#define PITWALL_BASE_SERIALISER_H
#include "base/buffer.h"

#include <stdbool.h>

/* Of states and recordings. docs/states.md says what each version added, and how to make the next. */
enum { FORMAT_VERSION = 2 };

struct serialiser {
    struct buffer *saved; /* NULL when loading */
    unsigned version;     /* FORMAT_VERSION, unless it is set to that of an older file which is being loaded */
    const uint8_t *next;
    size_t left;
    bool failed;
    const char *excess; /* what serialiser_limit failed it for, or NULL */
};

struct serialiser serialiser_saving(struct buffer *to);
struct serialiser serialiser_loading(const uint8_t *bytes, size_t size);

static inline bool serialiser_is_loading(const struct serialiser *serialiser)
{
    return !serialiser->saved;
}

void serialise_bytes(struct serialiser *serialiser, void *bytes, size_t size);
void serialise_bool(struct serialiser *serialiser, bool *field);
void serialise_u8(struct serialiser *serialiser, uint8_t *field);
void serialise_u16(struct serialiser *serialiser, uint16_t *field);
void serialise_u32(struct serialiser *serialiser, uint32_t *field);
void serialise_u64(struct serialiser *serialiser, uint64_t *field);
/* A byte that indexes something: a load fails unless it is below the limit. */
void serialise_u8_below(struct serialiser *serialiser, uint8_t *field, unsigned limit);
/* Fails a load whose fields break a rule that the code relies on. */
void serialiser_require(struct serialiser *serialiser, bool holds);
/* The same for a limit that the docs state. `excess` reads as "more than 16 tapes", and must outlive the serialiser. */
void serialiser_limit(struct serialiser *serialiser, bool holds, const char *excess);

/* A chunk is four letters, a 32-bit length and the fields between begin and end.
 * A load fails on another tag, or if the fields do not fill the length. */
struct serialiser_chunk {
    size_t mark;
};
struct serialiser_chunk serialiser_begin_chunk(struct serialiser *serialiser, const char tag[4]);
void serialiser_end_chunk(struct serialiser *serialiser, struct serialiser_chunk chunk);
/* Whether an optional chunk comes next: in a save, if it is `wanted`; in a load, if its tag is there. One that is left
 * out while it holds only its defaults changes neither the format nor the hash of a machine that has no use for it. */
bool serialiser_has_chunk(const struct serialiser *serialiser, const char tag[4], bool wanted);
#endif

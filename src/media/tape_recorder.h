/* What the readers of the tape formats share: they record tones, one after another. */
#ifndef PITWALL_MEDIA_TAPE_RECORDER_H
#define PITWALL_MEDIA_TAPE_RECORDER_H
#include "media/fields.h"
#include "media/tape.h"

/* Lengths are in fine units, of 1/65536 of a cycle, so that rounding does not add up. */
enum { TAPE_FINE_BITS = 16 };
#define TAPE_FINE_SECOND ((uint64_t)PW_CYCLES_PER_SECOND << TAPE_FINE_BITS)
#define TAPE_FINE_LIMIT (TAPE_FINE_SECOND * 60 * TAPE_MOST_MINUTES)

struct tape_recorder {
    struct tape_run *runs; /* a growing array */
    uint64_t length;
    bool has_tone;
    bool is_full; /* past a limit: nothing more is recorded, and a reader may as well stop */
};

/* A quarter is at least a cycle long. */
void tape_record_tone(struct tape_recorder *recorder, enum tape_tone tone, uint32_t quarters, uint64_t quarter_length);
void tape_record_silence(struct tape_recorder *recorder, uint64_t length);

/* Each is given a whole file that starts with its signature. */
bool tape_read_uef(struct tape_recorder *recorder, const uint8_t *bytes, size_t size, struct pw_error *error);
bool tape_read_csw(struct tape_recorder *recorder, const uint8_t *bytes, size_t size, struct pw_error *error);
#endif

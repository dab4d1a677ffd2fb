/* A cassette, from a UEF or CSW image, as the tones that are on it. */
#ifndef PITWALL_MEDIA_TAPE_H
#define PITWALL_MEDIA_TAPE_H
#include "base/buffer.h"
#include "base/error.h"

enum {
    TAPE_MOST_MEGABYTES = 64, /* of an image, packed or unpacked */
    TAPE_MOST_MINUTES = 120,
    TAPE_MOST_RUNS = 6000000,
    TAPE_QUARTERS_PER_BIT = 4, /* at 1200 baud. A quarter is one half wave of the high tone. */
};

enum tape_tone { TAPE_LOW, TAPE_HIGH, TAPE_SILENCE }; /* 1200 Hz is a 0, and 2400 Hz a 1 */

/* A stretch of one tone, in quarters of equal length. Silence is one long quarter. */
struct tape_run {
    uint32_t cycles; /* at least one a quarter */
    uint16_t quarters;
    uint8_t tone;
};

struct tape {
    struct tape_run *runs;
    uint32_t run_count;
    uint64_t cycles;
};

/* Tells the format from the bytes, which may be gzipped. */
struct tape *tape_decode(struct bytes image, struct pw_error *error);
void tape_free(struct tape *tape);

struct tape_file {
    char name[11];
    bool is_basic;    /* so it wants CHAIN; anything else wants *RUN */
    bool is_300_baud; /* so it wants *TAPE 3 */
};

/* The first file in the operating system's format. False if there is none. */
bool tape_first_file(const struct tape *tape, struct tape_file *file);
#endif

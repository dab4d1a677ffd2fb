/* Turns what the cassette socket puts out into the chunks of a UEF tape image. */
#ifndef PITWALL_EMULATOR_UEF_WRITER_H
#define PITWALL_EMULATOR_UEF_WRITER_H
#include "base/buffer.h"
#include "machine/outlets.h"

/* Starts as all zeros. */
struct uef_writer {
    uint64_t carrier_from;     /* when the last byte ended, or else the carrier began */
    struct buffer block;       /* bytes that have followed one another without a pause */
    struct mc6850_frame frame; /* the last */
    unsigned baud;             /* that the image was last told; 0 at first */
    bool has_begun;            /* a byte has been saved since the motor started */
};

void uef_writer_free(struct uef_writer *writer);
/* Each appends whatever chunks are now whole. A carrier with no bytes in it makes none. */
void uef_writer_take(struct uef_writer *writer, const struct port_signal *signal, struct buffer *chunks);
void uef_writer_stop(struct uef_writer *writer, uint64_t now, struct buffer *chunks);
#endif

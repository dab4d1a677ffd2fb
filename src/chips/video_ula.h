/* Acorn's video ULA: turns each byte into dots through a palette, adds the cursor, and clocks the CRTC.
 * Both registers are write-only. A dot is a 16 MHz period: bit 0 red, bit 1 green, bit 2 blue. */
#ifndef PITWALL_CHIPS_VIDEO_ULA_H
#define PITWALL_CHIPS_VIDEO_ULA_H
#include "base/readout.h"
#include "base/serialiser.h"

enum {
    VIDEO_ULA_FLASH = 0x01,
    VIDEO_ULA_TELETEXT = 0x02,
    VIDEO_ULA_PIXEL_RATE = 0x0c, /* 2, 4, 8 or 16 MHz */
    VIDEO_ULA_FAST_CLOCK = 0x10, /* a byte each 2 MHz cycle, not each 1 MHz one */
    VIDEO_ULA_MAX_DOTS = 16,     /* from one byte */
};

struct video_ula {
    uint64_t palette; /* sixteen nibbles as written, entry 0 lowest */
    uint8_t control;
};

/* Bit 0 of the address chooses between control and palette. */
void video_ula_write(struct video_ula *ula, unsigned address, uint8_t value);
/* The dots of a byte. With the fast clock the next byte replaces the last eight. */
void video_ula_dots(const struct video_ula *ula, uint8_t byte, uint8_t dots[VIDEO_ULA_MAX_DOTS]);
/* Equal for two ULAs if they serialise every byte alike. */
uint64_t video_ula_fingerprint(const struct video_ula *ula);
/* Bit N is set if the cursor inverts the Nth character from the CRTC's cursor pulse. */
unsigned video_ula_cursor_shape(const struct video_ula *ula);
unsigned video_ula_pixels_per_byte(const struct video_ula *ula);
void video_ula_serialise(struct serialiser *serialiser, struct video_ula *ula);
void video_ula_describe(const struct video_ula *ula, struct readout *out);

/* As it was written. */
static inline unsigned video_ula_entry(const struct video_ula *ula, unsigned entry)
{
    return ula->palette >> entry * 4 & 15;
}

/* A character lasts 1 << this many 2 MHz cycles. */
static inline unsigned video_ula_clock_shift(const struct video_ula *ula)
{
    return ula->control & VIDEO_ULA_FAST_CLOCK ? 0 : 1;
}
#endif

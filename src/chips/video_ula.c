#include "chips/video_ula.h"

#include <string.h>

#define EVERY_NIBBLE(value) (UINT64_C(0x1111111111111111) * (value))

void video_ula_write(struct video_ula *ula, unsigned address, uint8_t value)
{
    if (address & 1) {
        unsigned shift = (value >> 4) * 4U;
        ula->palette = (ula->palette & ~(UINT64_C(15) << shift)) | (uint64_t)(value & 15) << shift;
    } else {
        ula->control = value;
    }
}

/* The palette holds colours inverted. Those with bit 3 set are inverted again while the flash bit is on. */
static uint64_t colours(const struct video_ula *ula)
{
    uint64_t flashing = ula->control & VIDEO_ULA_FLASH ? ula->palette >> 3 & EVERY_NIBBLE(1) : 0;
    return (~ula->palette ^ flashing * 7) & EVERY_NIBBLE(7);
}

static unsigned dots_per_pixel(const struct video_ula *ula)
{
    return 8U >> ((ula->control & VIDEO_ULA_PIXEL_RATE) >> 2);
}

/* There are no modes as such: bits 7, 5, 3 and 1 always choose the palette entry, and ones are shifted in. */
void video_ula_dots(const struct video_ula *ula, uint8_t byte, uint8_t dots[VIDEO_ULA_MAX_DOTS])
{
    uint64_t palette = colours(ula);
    unsigned width = dots_per_pixel(ula);
    unsigned shifter = byte;
    for (unsigned dot = 0; dot < VIDEO_ULA_MAX_DOTS; dot += width) {
        unsigned entry = (shifter >> 4 & 8) | (shifter >> 3 & 4) | (shifter >> 2 & 2) | (shifter >> 1 & 1);
        memset(dots + dot, (int)(palette >> entry * 4 & 7), width);
        shifter = shifter << 1 | 1;
    }
}

/* The colours leave bit 3 of each nibble free; the pixel rate takes two of those. */
uint64_t video_ula_fingerprint(const struct video_ula *ula)
{
    return colours(ula) | (ula->control & 0x08U) | (ula->control & 0x04U) << 5;
}

unsigned video_ula_cursor_shape(const struct video_ula *ula)
{
    return (ula->control & 0x80 ? 1 : 0) | (ula->control & 0x40 ? 2 : 0) | (ula->control & 0x20 ? 12 : 0);
}

unsigned video_ula_pixels_per_byte(const struct video_ula *ula)
{
    return (8U << video_ula_clock_shift(ula)) / dots_per_pixel(ula);
}

void video_ula_serialise(struct serialiser *serialiser, struct video_ula *ula)
{
    serialise_u8(serialiser, &ula->control);
    serialise_u64(serialiser, &ula->palette);
}

void video_ula_describe(const struct video_ula *ula, struct readout *out)
{
    static const char *const colours[16] = {"black",       "red",           "green",         "yellow",
                                            "blue",        "magenta",       "cyan",          "white",
                                            "black/white", "red/cyan",      "green/magenta", "yellow/blue",
                                            "blue/yellow", "magenta/green", "cyan/red",      "white/black"};
    readout_group(out, "control");
    readout_byte(out, "register", ula->control);
    readout_either(out, "shows", ula->control & VIDEO_ULA_TELETEXT, "bitmap", "teletext");
    readout_number(out, "pixels", video_ula_pixels_per_byte(ula), "a byte");
    readout_number(out, "characters", 2U >> video_ula_clock_shift(ula), "MHz");
    readout_flag(out, "flash", ula->control & VIDEO_ULA_FLASH);
    readout_number(out, "cursor segments", ula->control >> 5, "");
    for (unsigned entry = 0; entry < 16; entry++) {
        readout_group(out, "palette &%X-&%X", entry & ~3U, entry | 3);
        readout_choice(out, (char[]){'&', "0123456789ABCDEF"[entry], 0}, video_ula_entry(ula, entry) ^ 7, colours);
    }
}

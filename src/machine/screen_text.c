#include "machine/screen_text.h"

#include "base/memory.h"

#include <string.h>

enum { FIRST_GLYPH = ' ', SLOT_BITS = 8, SLOTS = 1 << SLOT_BITS };

/* The OS stores these three where the teletext set has their shapes. */
static char teletext_character(unsigned code)
{
    return (char)(code == 0x23 ? '`' : code == 0x5f ? '#' : code == 0x60 ? '_' : code);
}

static void read_teletext_row(const struct video *video, const uint8_t *ram, unsigned ma, unsigned columns, char *out)
{
    bool graphics = false;
    for (unsigned column = 0; column < columns; column++) {
        unsigned code = ram[video_ram_address(video, (ma + column) & CRTC_ADDRESS_MASK, 0)] & 0x7f;
        if (code < 0x20 && code & 7 && !(code & 8)) /* a colour */
            graphics = code & 0x10;
        bool is_letter = code >= 0x20 && code != 0x7f && !(graphics && code & 0x20);
        out[column] = (char)(is_letter ? teletext_character(code) : ' ');
    }
}

/* Characters by shape. Blank, the commonest by far, is the key of an empty slot. */
struct glyph_index {
    uint64_t shapes[SLOTS];
    char characters[SLOTS];
};

static unsigned slot_of(const struct glyph_index *index, uint64_t shape)
{
    unsigned slot = (unsigned)(shape * UINT64_C(0x9e3779b97f4a7c15) >> (64 - SLOT_BITS));
    while (index->shapes[slot] && index->shapes[slot] != shape)
        slot = (slot + 1) % SLOTS;
    return slot;
}

/* Which colour is the ink cannot be told, so a shape and its inverse are made the same. */
static uint64_t either_way_round(uint64_t shape)
{
    return shape & 1 ? ~shape : shape;
}

static void index_font(struct glyph_index *index, const uint8_t *font)
{
    memset(index->shapes, 0, sizeof index->shapes);
    memset(index->characters, ' ', sizeof index->characters);
    for (unsigned glyph = 0; glyph < SCREEN_TEXT_GLYPHS - 1; glyph++) { /* the last is Delete */
        uint64_t shape;
        memcpy(&shape, font + glyph * 8, sizeof shape);
        shape = either_way_round(shape);
        unsigned slot = slot_of(index, shape);
        if (shape && !index->shapes[slot]) {
            index->shapes[slot] = shape;
            index->characters[slot] = (char)(FIRST_GLYPH + glyph);
        }
    }
}

/* A byte holds one group of bits for each bit of colour. A cell of two colours has its shape, or the inverse, in
 * each of these planes that is not uniform. Any other cell gives 0. */
static uint64_t cell_shape(const struct video *video, const uint8_t *ram, unsigned ma, unsigned depth)
{
    unsigned pixels = 8 / depth;
    uint64_t group_mask = UINT64_C(0x0101010101010101) * ((1U << pixels) - 1);
    uint64_t planes[8] = {0};
    for (unsigned part = 0; part < depth; part++) {
        uint64_t lines;
        memcpy(&lines, ram + (video_ram_address(video, (ma + part) & CRTC_ADDRESS_MASK, 0) & ~7U), sizeof lines);
        for (unsigned plane = 0; plane < depth; plane++)
            planes[plane] |= (lines >> plane * pixels & group_mask) << (depth - 1 - part) * pixels;
    }
    uint64_t shape = 0;
    for (unsigned plane = 0; plane < depth; plane++) {
        uint64_t candidate = either_way_round(planes[plane]);
        if (shape && candidate && candidate != shape)
            return 0;
        shape |= candidate;
    }
    return shape;
}

char *screen_text(const struct video *video, const uint8_t *ram, const uint8_t *font)
{
    const struct crtc *crtc = &video->crtc;
    bool teletext = video->ula.control & VIDEO_ULA_TELETEXT;
    unsigned depth = teletext ? 1 : MAX(8 / video_ula_pixels_per_byte(&video->ula), 1);
    unsigned width = crtc->regs[CRTC_H_DISPLAYED];
    unsigned columns = width / depth;
    unsigned rows = MIN(crtc->regs[CRTC_V_DISPLAYED], crtc->regs[CRTC_V_TOTAL] + 1U);
    struct glyph_index index;
    index_font(&index, font);

    char *text = memory_new(rows * (columns + 1) + 1);
    for (unsigned row = 0; row < rows; row++) {
        char *out = text + row * (columns + 1);
        unsigned ma = crtc_address_in(crtc, CRTC_START_HIGH) + row * width;
        if (teletext)
            read_teletext_row(video, ram, ma, columns, out);
        for (unsigned column = 0; !teletext && column < columns; column++)
            out[column] = index.characters[slot_of(&index, cell_shape(video, ram, ma + column * depth, depth))];
        out[columns] = row + 1 < rows ? '\n' : '\0';
    }
    return text;
}

#include "chips/saa5050.h"

enum control_code {
    ALPHA_RED = 0x01,
    ALPHA_WHITE = 0x07,
    FLASH = 0x08,
    STEADY = 0x09,
    NORMAL_HEIGHT = 0x0c,
    DOUBLE_HEIGHT = 0x0d,
    GRAPHICS = 0x10, /* added to a colour */
    CONCEAL = 0x18,
    CONTIGUOUS = 0x19,
    SEPARATED = 0x1a,
    BLACK_BACKGROUND = 0x1c,
    NEW_BACKGROUND = 0x1d,
    HOLD = 0x1e,
    RELEASE = 0x1f,
    FIRST_CHARACTER = 0x20,
};

enum { CODE_MASK = 0x7f, MOSAIC_BIT = 0x20, SPACE_GLYPH = 0, FLASH_FIELDS = 64, FLASH_HIDDEN_FIELDS = 16 };

/* The font is worked out in half-dots, twelve to a line. */

static unsigned letter_line(unsigned character, int line)
{
    unsigned dots = line >= 1 && line <= SAA5050_ROM_LINES ? saa5050_rom[character][line - 1] : 0;
    unsigned half_dots = 0;
    for (unsigned dot = 0; dot < 5; dot++)
        half_dots |= (dots >> dot & 1) * 3 << 2 * dot;
    return half_dots;
}

/* Character rounding adds half a dot wherever a line and its nearer neighbour meet only at a corner. */
static unsigned letter_row(unsigned character, int row)
{
    unsigned own = letter_line(character, row / 2);
    unsigned other = letter_line(character, row / 2 + (row & 1 ? 1 : -1));
    return own | (own >> 1 & other & ~(other >> 1)) | (own << 1 & other & ~(other << 1));
}

/* Blocks are 3, 4 and 3 lines high. Separating them blanks the left dot and the bottom line of each. */
static unsigned mosaic_row(unsigned code, int row, bool separated)
{
    int line = row / 2;
    if (separated && (line == 2 || line == 6 || line == 9))
        return 0;
    unsigned blocks = line < 3 ? code : line < 7 ? code >> 2 : (code >> 4 & 1) | (code >> 5 & 2);
    unsigned block = separated ? 0x0f : 0x3f;
    return (blocks & 1 ? block << 6 : 0) | (blocks & 2 ? block : 0);
}

/* A 16 MHz dot is lit if any of the half-dots that it overlaps is. */
static uint16_t spread(unsigned half_dots)
{
    unsigned dots = 0;
    for (unsigned dot = 0; dot < 16; dot++)
        dots |= ((half_dots >> dot * 3 / 4 | half_dots >> (dot * 3 + 2) / 4) & 1) << dot;
    return (uint16_t)dots;
}

void saa5050_build_font(struct saa5050_font *font)
{
    for (unsigned glyph = 0; glyph < SAA5050_SETS * SAA5050_CHARACTERS; glyph++) {
        unsigned set = glyph / SAA5050_CHARACTERS;
        unsigned character = glyph % SAA5050_CHARACTERS;
        unsigned code = character + FIRST_CHARACTER;
        bool mosaic = set != SAA5050_LETTERS && code & MOSAIC_BIT;
        for (int row = 0; row < 2 * SAA5050_LINES; row++)
            font->rows[glyph][row] =
                spread(mosaic ? mosaic_row(code, row, set == SAA5050_SEPARATED) : letter_row(character, row));
    }
}

static const struct saa5050_attributes white_letters = {.foreground = 7};

void saa5050_start_field(struct saa5050 *chip, uint64_t field)
{
    *chip = (struct saa5050){.attributes = white_letters, .flash_hidden = field % FLASH_FIELDS < FLASH_HIDDEN_FIELDS};
}

void saa5050_end_line(struct saa5050 *chip)
{
    if (++chip->line == SAA5050_LINES) {
        chip->line = 0;
        chip->in_lower_halves = chip->row_has_double_height && !chip->in_lower_halves;
    }
    chip->row_has_double_height = false;
    chip->attributes = white_letters;
}

/* Codes 0 and 16, black in later teletext, do nothing here. */
static void obey(struct saa5050_attributes *now, unsigned code)
{
    unsigned colour = code & ~(unsigned)GRAPHICS;
    if (colour >= ALPHA_RED && colour <= ALPHA_WHITE) {
        now->foreground = (uint8_t)colour;
        now->graphics = code & GRAPHICS;
        now->conceal = false;
    } else if (code == FLASH || code == STEADY) {
        now->flash = code == FLASH;
    } else if (code == NORMAL_HEIGHT || code == DOUBLE_HEIGHT) {
        now->double_height = code == DOUBLE_HEIGHT;
    } else if (code == CONCEAL) {
        now->conceal = true;
    } else if (code == CONTIGUOUS || code == SEPARATED) {
        now->separated = code == SEPARATED;
    } else if (code == BLACK_BACKGROUND || code == NEW_BACKGROUND) {
        now->background = code == NEW_BACKGROUND ? now->foreground : 0;
    } else if (code == HOLD || code == RELEASE) {
        now->hold = code == HOLD;
    }
}

/* A control code's own cell shows the held mosaic or a space. Colours, Flash and Release act from the next cell;
 * the rest act at once. Unlike the teletext standard's, this chip forgets the mosaic at any code that does not show it.
 */
static unsigned control_glyph(struct saa5050 *chip, unsigned code)
{
    struct saa5050_attributes *now = &chip->attributes;
    struct saa5050_attributes before = *now;
    obey(now, code);
    chip->row_has_double_height |= now->double_height;
    if (!before.graphics || !(before.hold || now->hold) || before.double_height != now->double_height)
        now->held_glyph = SPACE_GLYPH;
    bool hidden = before.conceal || now->conceal || (before.flash && now->flash && chip->flash_hidden);
    return hidden ? SPACE_GLYPH : now->held_glyph;
}

static unsigned character_glyph(struct saa5050 *chip, unsigned code)
{
    struct saa5050_attributes *now = &chip->attributes;
    unsigned glyph = code - FIRST_CHARACTER;
    if (!now->graphics) {
        now->held_glyph = SPACE_GLYPH;
    } else if (code & MOSAIC_BIT) {
        unsigned set = now->separated ? SAA5050_SEPARATED : SAA5050_CONTIGUOUS;
        glyph += set * SAA5050_CHARACTERS;
        now->held_glyph = (uint16_t)glyph;
    }
    return now->conceal || (now->flash && chip->flash_hidden) ? SPACE_GLYPH : glyph;
}

void saa5050_decode(struct saa5050 *restrict chip, const uint8_t *bytes, struct saa5050_character *restrict characters,
                    unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        unsigned code = bytes[i] & CODE_MASK;
        characters[i].foreground = chip->attributes.foreground;
        characters[i].glyph =
            (uint16_t)(code < FIRST_CHARACTER ? control_glyph(chip, code) : character_glyph(chip, code));
        characters[i].background = chip->attributes.background;
        characters[i].double_height = chip->attributes.double_height;
    }
}

static bool has_code(const uint8_t *bytes, unsigned count, enum control_code code)
{
    uint8_t found = 0;
    for (unsigned i = 0; i < count; i++)
        found |= (bytes[i] & CODE_MASK) == code;
    return found;
}

void saa5050_pass_lines(struct saa5050 *chip, const uint8_t *bytes, unsigned count, unsigned lines)
{
    chip->line = (uint8_t)(chip->line + lines - 1);
    chip->row_has_double_height = has_code(bytes, count, DOUBLE_HEIGHT);
    saa5050_end_line(chip);
}

unsigned saa5050_fingerprint(const struct saa5050 *chip, const uint8_t *bytes, unsigned count)
{
    return (chip->in_lower_halves ? 1U : 0U) | (chip->flash_hidden && has_code(bytes, count, FLASH) ? 2U : 0U);
}

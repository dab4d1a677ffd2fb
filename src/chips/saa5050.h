/* Mullard SAA5050 teletext character generator. The processor can read nothing back from it, so it is not part of
 * the machine's state. A cell is 12 half-dots by 20 rows in the two fields together; it is given here 16 dots wide. */
#ifndef PITWALL_CHIPS_SAA5050_H
#define PITWALL_CHIPS_SAA5050_H
#include <stdbool.h>
#include <stdint.h>

enum { SAA5050_CHARACTERS = 96, SAA5050_LINES = 10, SAA5050_ROM_LINES = 9 };
enum saa5050_set { SAA5050_LETTERS, SAA5050_CONTIGUOUS, SAA5050_SEPARATED, SAA5050_SETS };

/* Five dots a line, the leftmost in bit 4, for each character from 32 on. The top line of every cell is blank. */
extern const uint8_t saa5050_rom[SAA5050_CHARACTERS][SAA5050_ROM_LINES];

struct saa5050_font {
    uint16_t rows[SAA5050_SETS * SAA5050_CHARACTERS][2 * SAA5050_LINES]; /* the leftmost dot is bit 15 */
};

struct saa5050_attributes { /* Each line starts afresh. */
    uint16_t held_glyph;
    uint8_t foreground, background;
    bool graphics, separated, hold, flash, conceal, double_height;
};

struct saa5050 {
    struct saa5050_attributes attributes;
    uint8_t line;
    bool row_has_double_height, in_lower_halves, flash_hidden;
};

/* What a byte comes to, which is the same in every line of its row. */
struct saa5050_character {
    uint16_t glyph;
    uint8_t foreground, background;
    bool double_height;
};

struct saa5050_cell {
    uint16_t dots;
    uint8_t foreground, background;
};

void saa5050_build_font(struct saa5050_font *font);
/* The DEW pin. The count of fields sets the phase of flashing. */
void saa5050_start_field(struct saa5050 *chip, uint64_t field);
/* The fall of the LOSE pin: the chip counts lines itself, whatever the CRTC's raster address. */
void saa5050_end_line(struct saa5050 *chip);
/* The next characters of a line. */
void saa5050_decode(struct saa5050 *chip, const uint8_t *bytes, struct saa5050_character *characters, unsigned count);
/* Stands for decoding and ending that many lines of those bytes, from the start of one, and all within the row. */
void saa5050_pass_lines(struct saa5050 *chip, const uint8_t *bytes, unsigned count, unsigned lines);
/* Equal for two chips, each at the start of a line, if they would show a row of those bytes alike. */
unsigned saa5050_fingerprint(const struct saa5050 *chip, const uint8_t *bytes, unsigned count);

/* The present line of a character. `lower_row` is the CRS pin: which of the line's two rows this field shows. */
static inline struct saa5050_cell saa5050_cell(const struct saa5050 *chip, const struct saa5050_font *font,
                                               bool lower_row, struct saa5050_character character)
{
    struct saa5050_cell cell = {0, character.foreground, character.background};
    if (character.double_height)
        cell.dots = font->rows[character.glyph][chip->line + (chip->in_lower_halves ? SAA5050_LINES : 0)];
    else if (!chip->in_lower_halves)
        cell.dots = font->rows[character.glyph][2 * chip->line + lower_row];
    return cell;
}
#endif

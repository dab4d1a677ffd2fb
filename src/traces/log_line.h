/* One line of an instruction trace, as pitwall, beebjit, b2 or MAME writes it: see docs/cputest.md. */
#ifndef PITWALL_TRACES_LOG_LINE_H
#define PITWALL_TRACES_LOG_LINE_H
#include <stdbool.h>
#include <stdint.h>

enum log_format { LOG_PITWALL, LOG_BEEBJIT, LOG_B2, LOG_MAME, LOG_FORMATS };

/* In the order in which a difference is looked for. */
enum log_column {
    COLUMN_PC,
    COLUMN_MNEMONIC, /* only a documented one, as the others go by many names */
    COLUMN_OPERAND,
    COLUMN_BYTES,
    COLUMN_A,
    COLUMN_X,
    COLUMN_Y,
    COLUMN_S,
    COLUMN_P,
    COLUMN_ADDRESS,
    COLUMN_DATA,
    COLUMN_CYCLES,
    COLUMNS
};

enum log_line_kind {
    LINE_INSTRUCTION,
    LINE_INTERRUPT,
    LINE_FOLD, /* stands for instructions that MAME has left out */
};

struct log_line {
    enum log_line_kind kind;
    unsigned has; /* a bit for each column */
    int64_t values[COLUMNS];
    int places[COLUMNS]; /* in the text, or -1 */
    int64_t folded;
};

extern const char *const log_format_names[LOG_FORMATS], *const log_column_names[COLUMNS];

/* False if it is no such line. Registers are as the line has them, which for b2 is after the instruction. */
bool log_line_read(enum log_format format, const char *text, struct log_line *line);

static inline bool log_line_has(const struct log_line *line, enum log_column column)
{
    return line->has >> column & 1;
}

/* As its column holds it. */
static inline int64_t log_mnemonic(const char *letters)
{
    return (letters[0] & ~0x20) << 16 | (letters[1] & ~0x20) << 8 | (letters[2] & ~0x20);
}
#endif

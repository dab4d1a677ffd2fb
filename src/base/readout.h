/* What a device holds, as data: named values in named groups, in the order in which they are best shown. */
#ifndef PITWALL_BASE_READOUT_H
#define PITWALL_BASE_READOUT_H
#include "base/macros.h"

#include <stdbool.h>
#include <stdint.h>

enum reading_form {
    READING_BYTE,   /* `meaning` may name the bits that are set, or what the value does */
    READING_WORD,   /* an address or a 16-bit register */
    READING_NUMBER, /* `meaning` is its unit, if it has one */
    READING_FLAG,   /* 0 or 1 */
    READING_CHOICE, /* `meaning` says which */
};

struct device_reading {
    char group[24]; /* those of one group come together */
    char name[24];  /* unique within the group */
    enum reading_form form;
    int64_t value;
    char meaning[40];
};

/* Starts as all zeros. */
struct readout {
    struct device_reading *readings;
    size_t count;
    char group[24];
};

void readout_free(struct readout *readout);
#define AUTO_READOUT SCOPED(readout_free) struct readout

/* Its value and meaning, such as "&40 T1". Release it with free. */
char *reading_text(const struct device_reading *reading);

/* Names the group of the readings that are added next. */
void readout_group(struct readout *readout, const char *format, ...) PRINTF_LIKE(2);
void readout_add(struct readout *readout, const char *name, enum reading_form form, int64_t value, const char *meaning);
/* A byte, with the names of its bits from the lowest up. Those that are NULL are left out. */
void readout_bits(struct readout *readout, const char *name, unsigned value, const char *const names[8]);

static inline void readout_byte(struct readout *readout, const char *name, unsigned value)
{
    readout_add(readout, name, READING_BYTE, value, "");
}

static inline void readout_word(struct readout *readout, const char *name, unsigned value)
{
    readout_add(readout, name, READING_WORD, value, "");
}

static inline void readout_number(struct readout *readout, const char *name, int64_t value, const char *unit)
{
    readout_add(readout, name, READING_NUMBER, value, unit);
}

static inline void readout_flag(struct readout *readout, const char *name, bool value)
{
    readout_add(readout, name, READING_FLAG, value, "");
}

static inline void readout_choice(struct readout *readout, const char *name, unsigned value, const char *const words[])
{
    readout_add(readout, name, READING_CHOICE, value, words[value]);
}

static inline void readout_either(struct readout *readout, const char *name, bool value, const char *no,
                                  const char *yes)
{
    readout_add(readout, name, READING_CHOICE, value, value ? yes : no);
}
#endif

/* A key is its internal key number: the matrix row in the high nibble, the column in the low. */
#ifndef PITWALL_MACHINE_KEYS_H
#define PITWALL_MACHINE_KEYS_H
#include "base/error.h"

enum {
    KEY_SHIFT = 0x00,
    KEY_CTRL = 0x01,
    KEY_CAPS_LOCK = 0x40,
    KEY_SHIFT_LOCK = 0x50,
    KEY_BREAK = 0x80, /* not in the matrix: it is the reset line */
    KEY_COUNT,
};

static inline unsigned key_row(unsigned key)
{
    return key >> 4;
}

static inline unsigned key_column(unsigned key)
{
    return key & 0xf;
}

/* Any case. Returns -1 if there is no such key. */
int key_by_name(const char *name);
/* NULL if no key has that number. */
const char *key_name(unsigned key);
/* The key that types a character of the BBC's set (in which &60 is the pound sign) with no lock on. */
bool key_for_character(uint8_t character, uint8_t *key, bool *shifted);
/* UTF-8 as characters that keys type, with any form of line end as Return. Release it with free. */
char *keys_encode_text(const char *text, struct pw_error *error);
#endif

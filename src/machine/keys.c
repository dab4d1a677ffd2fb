#include "machine/keys.h"

#include "base/ascii.h"
#include "base/host.h"

#include <string.h>

enum { ROWS = 8, COLUMNS = 13 };

/* Columns 10 to 12 are the Master's keypad. The rest of row 0 is the model B's start-up links. */
// clang-format off
static const char *const names[ROWS][COLUMNS] = {
    {"SHIFT", "CTRL"},
    {"Q", "3", "4", "5", "F4", "8", "F7", "MINUS", "CARET", "LEFT", "PAD6", "PAD7"},
    {"F0", "W", "E", "T", "7", "I", "9", "0", "UNDERSCORE", "DOWN", "PAD8", "PAD9"},
    {"1", "2", "D", "R", "6", "U", "O", "P", "LBRACKET", "UP", "PADPLUS", "PADMINUS", "PADRETURN"},
    {"CAPSLOCK", "A", "X", "F", "Y", "J", "K", "AT", "COLON", "RETURN", "PADSLASH", "PADDELETE", "PADPERIOD"},
    {"SHIFTLOCK", "S", "C", "G", "H", "N", "L", "SEMICOLON", "RBRACKET", "DELETE", "PADHASH", "PADSTAR", "PADCOMMA"},
    {"TAB", "Z", "SPACE", "V", "B", "M", "COMMA", "PERIOD", "SLASH", "COPY", "PAD0", "PAD1", "PAD3"},
    {"ESCAPE", "F1", "F2", "F3", "F5", "F6", "F8", "F9", "BACKSLASH", "RIGHT", "PAD4", "PAD5", "PAD2"},
};

/* What each key types alone and with Shift; \1 where it types nothing. */
static const char *const characters[2][ROWS] = {
    {"", "q345\0018\1-^", "\1wet7i90_", "12dr6uop[", "\1axfyjk@:\r", "\1scghnl;]\177", "\tz vbm,./", "\033\1\1\1\1\1\1\1\\"},
    {"", "Q#$%\1(\1=~", "\1WET'I)\1`", "!\"DR&UOP{", "\1AXFYJK\1*", "\1SCGHNL+}", "\1Z\1VBM<>?", "\1\1\1\1\1\1\1\1|"},
};
// clang-format on

const char *key_name(unsigned key)
{
    if (key == KEY_BREAK)
        return "BREAK";
    return key_row(key) < ROWS && key_column(key) < COLUMNS ? names[key_row(key)][key_column(key)] : NULL;
}

int key_by_name(const char *name)
{
    for (unsigned key = 0; key < KEY_COUNT; key++)
        if (key_name(key) && ascii_equal(key_name(key), name))
            return (int)key;
    return -1;
}

bool key_for_character(uint8_t character, uint8_t *key, bool *shifted)
{
    for (int shift = 0; shift < 2 && character > 1; shift++) {
        for (int row = 0; row < ROWS; row++) {
            const char *found = strchr(characters[shift][row], character);
            if (found) {
                *key = (uint8_t)(row << 4 | (int)(found - characters[shift][row]));
                *shifted = shift;
                return true;
            }
        }
    }
    return false;
}

/* From valid UTF-8. */
static unsigned take_character(const char **text)
{
    unsigned character = (uint8_t) * (*text)++;
    if (character >= 0x80)
        character &= character < 0xe0 ? 0x1f : character < 0xf0 ? 0x0f : 0x07;
    for (; (**text & 0xc0) == 0x80; ++*text)
        character = character << 6 | (**text & 0x3f);
    return character;
}

char *keys_encode_text(const char *text, struct pw_error *error)
{
    enum { UNICODE_POUND = 0xa3, BBC_POUND = 0x60 };
    AUTO_FREE char *valid = host_valid_utf8((struct bytes){(const uint8_t *)text, strlen(text)});
    AUTO_BUFFER typed = {0};
    for (const char *rest = valid; *rest;) {
        unsigned character = take_character(&rest);
        if (character == '\r' && *rest == '\n')
            continue;
        unsigned code = character == '\n' ? '\r' : character == UNICODE_POUND ? BBC_POUND : character;
        uint8_t key;
        bool shifted;
        if (code > 0x7f || !key_for_character((uint8_t)code, &key, &shifted)) {
            error_set(error, PW_ERROR_USAGE, "no key types the character U+%04X", character);
            return NULL;
        }
        buffer_append_byte(&typed, (int)code);
    }
    return buffer_take(&typed);
}

/* Characters as the BBC Micro and our file formats class them. <ctype.h> and strcasecmp would follow the locale of the
 * program that holds the library, in which "I" need not be the capital of "i". */
#ifndef PITWALL_BASE_ASCII_H
#define PITWALL_BASE_ASCII_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline bool ascii_is_digit(int c)
{
    return c >= '0' && c <= '9';
}

static inline bool ascii_is_letter(int c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static inline bool ascii_is_lower(int c)
{
    return c >= 'a' && c <= 'z';
}

static inline bool ascii_is_alphanumeric(int c)
{
    return ascii_is_letter(c) || ascii_is_digit(c);
}

static inline bool ascii_is_space(int c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool ascii_is_printable(int c)
{
    return c >= ' ' && c <= '~';
}

static inline char ascii_lower(int c)
{
    return (char)(ascii_is_letter(c) ? c | 0x20 : c);
}

static inline char ascii_upper(int c)
{
    return (char)(ascii_is_letter(c) ? c & ~0x20 : c);
}

/* Of a hexadecimal digit, or -1. */
static inline int ascii_digit_value(int c)
{
    return ascii_is_digit(c) ? c - '0' : (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : -1;
}

/* As strncmp, whatever the case. */
static inline int ascii_compare(const char *a, const char *b, size_t most)
{
    for (; most > 0 && *a && ascii_lower(*a) == ascii_lower(*b); most--)
        a++, b++;
    return most ? (uint8_t)ascii_lower(*a) - (uint8_t)ascii_lower(*b) : 0;
}

static inline bool ascii_equal(const char *a, const char *b)
{
    return ascii_compare(a, b, SIZE_MAX) == 0;
}
#endif

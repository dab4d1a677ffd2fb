/* Reading the fields of a file that is in memory. */
#ifndef PITWALL_MEDIA_FIELDS_H
#define PITWALL_MEDIA_FIELDS_H
#include "base/buffer.h"

#include <stdbool.h>
#include <string.h>

static inline uint32_t little_endian(const uint8_t *bytes, unsigned size)
{
    uint32_t number = 0;
    while (size-- > 0)
        number = number << 8 | bytes[size];
    return number;
}

/* Empty if the bytes end sooner. */
static inline struct bytes bytes_from(struct bytes bytes, size_t offset)
{
    return offset < bytes.size ? (struct bytes){bytes.data + offset, bytes.size - offset}
                               : (struct bytes){bytes.data, 0};
}

static inline bool bytes_start_with(struct bytes bytes, const char *signature)
{
    return bytes.size >= strlen(signature) && memcmp(bytes.data, signature, strlen(signature)) == 0;
}

static inline bool bytes_are_equal(struct bytes one, struct bytes other)
{
    return one.size == other.size && (one.size == 0 || memcmp(one.data, other.data, one.size) == 0);
}

/* As formatting or padding leaves them. */
static inline bool bytes_are_all_alike(struct bytes bytes)
{
    return bytes.size < 2 || memcmp(bytes.data, bytes.data + 1, bytes.size - 1) == 0;
}
#endif

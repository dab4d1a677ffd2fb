#include "base/serialiser.h"

#include <string.h>

struct serialiser serialiser_saving(GByteArray *to)
{
    return (struct serialiser){.saved = to};
}

struct serialiser serialiser_loading(const uint8_t *bytes, size_t size)
{
    return (struct serialiser){.next = bytes, .left = size};
}

void serialiser_require(struct serialiser *serialiser, bool holds)
{
    if (serialiser_is_loading(serialiser) && !holds)
        serialiser->failed = true;
}

void serialiser_limit(struct serialiser *serialiser, bool holds, const char *excess)
{
    if (serialiser_is_loading(serialiser) && !holds && !serialiser->failed)
        serialiser->excess = excess;
    serialiser_require(serialiser, holds);
}

void serialise_bytes(struct serialiser *serialiser, void *bytes, size_t size)
{
    if (size == 0)
        return;
    if (!serialiser_is_loading(serialiser)) {
        g_byte_array_append(serialiser->saved, bytes, (guint)size);
        return;
    }
    serialiser_require(serialiser, size <= serialiser->left);
    if (serialiser->failed) {
        memset(bytes, 0, size);
        return;
    }
    memcpy(bytes, serialiser->next, size);
    serialiser->next += size;
    serialiser->left -= size;
}

void serialise_u8(struct serialiser *serialiser, uint8_t *field)
{
    serialise_bytes(serialiser, field, 1);
}

void serialise_u8_below(struct serialiser *serialiser, uint8_t *field, unsigned limit)
{
    serialise_u8(serialiser, field);
    serialiser_require(serialiser, *field < limit);
    if (serialiser->failed)
        *field = 0;
}

void serialise_bool(struct serialiser *serialiser, bool *field)
{
    uint8_t byte = !serialiser_is_loading(serialiser) && *field;
    serialise_u8_below(serialiser, &byte, 2);
    *field = byte;
}

void serialise_u16(struct serialiser *serialiser, uint16_t *field)
{
    uint16_t little = GUINT16_TO_LE(*field);
    serialise_bytes(serialiser, &little, sizeof little);
    *field = GUINT16_FROM_LE(little);
}

void serialise_u32(struct serialiser *serialiser, uint32_t *field)
{
    uint32_t little = GUINT32_TO_LE(*field);
    serialise_bytes(serialiser, &little, sizeof little);
    *field = GUINT32_FROM_LE(little);
}

void serialise_u64(struct serialiser *serialiser, uint64_t *field)
{
    uint64_t little = GUINT64_TO_LE(*field);
    serialise_bytes(serialiser, &little, sizeof little);
    *field = GUINT64_FROM_LE(little);
}

struct serialiser_chunk serialiser_begin_chunk(struct serialiser *serialiser, const char tag[4])
{
    char found[4];
    uint32_t length = 0;
    memcpy(found, tag, sizeof found);
    serialise_bytes(serialiser, found, sizeof found);
    serialise_u32(serialiser, &length);
    if (!serialiser_is_loading(serialiser))
        return (struct serialiser_chunk){.mark = serialiser->saved->len};
    serialiser_require(serialiser, memcmp(found, tag, sizeof found) == 0 && length <= serialiser->left);
    return (struct serialiser_chunk){.mark = serialiser->left - length};
}

void serialiser_end_chunk(struct serialiser *serialiser, struct serialiser_chunk chunk)
{
    if (serialiser_is_loading(serialiser)) {
        serialiser_require(serialiser, serialiser->left == chunk.mark);
        return;
    }
    uint32_t length = GUINT32_TO_LE((uint32_t)(serialiser->saved->len - chunk.mark));
    memcpy(serialiser->saved->data + chunk.mark - sizeof length, &length, sizeof length);
}

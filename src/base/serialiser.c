#include "base/serialiser.h"

#include <string.h>

struct serialiser serialiser_saving(struct buffer *to)
{
    return (struct serialiser){.saved = to, .version = FORMAT_VERSION};
}

struct serialiser serialiser_loading(const uint8_t *bytes, size_t size)
{
    return (struct serialiser){.next = bytes, .left = size, .version = FORMAT_VERSION};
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
        buffer_append(serialiser->saved, bytes, size);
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

static void put_little_endian(uint8_t *bytes, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

static uint64_t serialise_number(struct serialiser *serialiser, uint64_t value, size_t size)
{
    uint8_t bytes[sizeof value] = {0};
    put_little_endian(bytes, value, size);
    serialise_bytes(serialiser, bytes, size);
    value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

void serialise_u16(struct serialiser *serialiser, uint16_t *field)
{
    *field = (uint16_t)serialise_number(serialiser, *field, sizeof *field);
}

void serialise_u32(struct serialiser *serialiser, uint32_t *field)
{
    *field = (uint32_t)serialise_number(serialiser, *field, sizeof *field);
}

void serialise_u64(struct serialiser *serialiser, uint64_t *field)
{
    *field = serialise_number(serialiser, *field, sizeof *field);
}

struct serialiser_chunk serialiser_begin_chunk(struct serialiser *serialiser, const char tag[4])
{
    char found[4];
    uint32_t length = 0;
    memcpy(found, tag, sizeof found);
    serialise_bytes(serialiser, found, sizeof found);
    serialise_u32(serialiser, &length);
    if (!serialiser_is_loading(serialiser))
        return (struct serialiser_chunk){.mark = serialiser->saved->size};
    serialiser_require(serialiser, memcmp(found, tag, sizeof found) == 0 && length <= serialiser->left);
    return (struct serialiser_chunk){.mark = serialiser->left - length};
}

void serialiser_end_chunk(struct serialiser *serialiser, struct serialiser_chunk chunk)
{
    if (serialiser_is_loading(serialiser)) {
        serialiser_require(serialiser, serialiser->left == chunk.mark);
        return;
    }
    put_little_endian(serialiser->saved->data + chunk.mark - sizeof(uint32_t), serialiser->saved->size - chunk.mark,
                      sizeof(uint32_t));
}

bool serialiser_has_chunk(const struct serialiser *serialiser, const char tag[4], bool wanted)
{
    if (!serialiser_is_loading(serialiser))
        return wanted;
    return !serialiser->failed && serialiser->left >= 4 && memcmp(serialiser->next, tag, 4) == 0;
}

#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

void buffer_free(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){0};
}

/* Returns the start of the new bytes, which are not set. */
static uint8_t *extend(struct buffer *buffer, size_t count)
{
    size_t size = buffer->size + count;
    if (size >= buffer->capacity) {
        buffer->capacity = MAX(size + 1, 2 * buffer->capacity);
        buffer->data = memory_resize(buffer->data, buffer->capacity);
    }
    buffer->size = size;
    buffer->data[size] = 0;
    return buffer->data + size - count;
}

void buffer_resize(struct buffer *buffer, size_t size)
{
    buffer->size = MIN(buffer->size, size);
    size_t added = size - buffer->size;
    memset(extend(buffer, added), 0, added);
}

void buffer_append(struct buffer *buffer, const void *bytes, size_t size)
{
    if (size)
        memcpy(extend(buffer, size), bytes, size);
}

void buffer_append_byte(struct buffer *buffer, int byte)
{
    *extend(buffer, 1) = (uint8_t)byte;
}

void buffer_append_text(struct buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments)
{
    char usual[256];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(usual, sizeof usual, format, arguments);
    if (length >= (int)sizeof usual)
        vsnprintf((char *)extend(buffer, (size_t)length), (size_t)length + 1, format, again);
    else if (length > 0)
        buffer_append(buffer, usual, (size_t)length);
    va_end(again);
}

void *buffer_take(struct buffer *buffer)
{
    void *data = buffer->data ? buffer->data : memory_new(1);
    *buffer = (struct buffer){0};
    return data;
}

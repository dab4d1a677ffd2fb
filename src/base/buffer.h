/* Bytes and text: borrowed, or owned and growing. */
#ifndef PITWALL_BASE_BUFFER_H
#define PITWALL_BASE_BUFFER_H
#include "base/memory.h"

#include <stdarg.h>
#include <stdint.h>

struct bytes {
    const uint8_t *data;
    size_t size;
};

/* Starts as all zeros. Once it has data, a NUL follows that, so that it can be read as text. */
struct buffer {
    uint8_t *data;
    size_t size, capacity;
};

/* Leaves it empty. */
void buffer_free(struct buffer *buffer);
#define AUTO_BUFFER SCOPED(buffer_free) struct buffer

/* What is added is zeros. */
void buffer_resize(struct buffer *buffer, size_t size);
void buffer_append(struct buffer *buffer, const void *bytes, size_t size);
void buffer_append_byte(struct buffer *buffer, int byte);
void buffer_append_text(struct buffer *buffer, const char *text);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments) __attribute__((format(printf, 2, 0)));
/* Hands the data over, never as NULL, and leaves the buffer empty. Release it with free. */
void *buffer_take(struct buffer *buffer);

static inline const char *buffer_text(const struct buffer *buffer)
{
    return buffer->data ? (const char *)buffer->data : "";
}

static inline struct bytes buffer_bytes(const struct buffer *buffer)
{
    return (struct bytes){(const uint8_t *)buffer_text(buffer), buffer->size};
}
#endif

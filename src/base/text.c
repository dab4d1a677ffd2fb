#include "base/text.h"

#include "base/host.h"

#include <string.h>

char *text_decode(const void *bytes, size_t size, struct pw_error *error)
{
    if (size == 0)
        return text_copy("");
    if (memchr(bytes, 0, size)) {
        error_set(error, PW_ERROR_FORMAT, "holds NUL bytes, so it is UTF-16 or not text; save it as UTF-8");
        return NULL;
    }
    char *text = host_valid_utf8((struct bytes){bytes, size});
    char *to = text;
    const char *from = text_starts_with(text, BYTE_ORDER_MARK) ? text + strlen(BYTE_ORDER_MARK) : text;
    for (; *from; from++) {
        if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    }
    *to = '\0';
    return text;
}

char *text_read_file(const char *path, size_t limit, struct pw_error *error)
{
    AUTO_BUFFER bytes = {0};
    if (!host_read_file(path, limit, &bytes, error))
        return NULL;
    char *text = text_decode(bytes.data, bytes.size, error);
    if (!text)
        error_prefix(error, "%s", path);
    return text;
}

/* In bytes, or 0 if it is none. U+0080 to U+009F are &C2 and a byte below &A0. */
static size_t control_code_length(const uint8_t *at)
{
    if (at[0] == 0xc2 && at[1] < 0xa0)
        return 2;
    return (at[0] < ' ' && at[0] != '\n' && at[0] != '\t') || at[0] == 0x7f;
}

char *text_printable(const char *text)
{
    AUTO_FREE char *valid = host_valid_utf8((struct bytes){(const uint8_t *)text, strlen(text)});
    struct buffer safe = {0};
    for (const uint8_t *at = (const uint8_t *)valid; *at;) {
        size_t control = control_code_length(at);
        if (control)
            buffer_append_text(&safe, REPLACEMENT_CHARACTER);
        else
            buffer_append_byte(&safe, *at);
        at += MAX(control, 1);
    }
    return buffer_take(&safe);
}

char *text_copy(const char *text)
{
    return memory_copy(text, strlen(text) + 1);
}

char *text_copy_part(const char *text, size_t length)
{
    struct buffer copy = {0};
    buffer_append(&copy, text, strnlen(text, length));
    return buffer_take(&copy);
}

char *text_format(const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    return buffer_take(&text);
}

bool text_starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool text_ends_with(const char *text, const char *end)
{
    size_t length = strlen(text), end_length = strlen(end);
    return length >= end_length && strcmp(text + length - end_length, end) == 0;
}

char *text_trim(char *text)
{
    for (size_t length = strlen(text); length > 0 && strchr(WHITE_SPACE, text[length - 1]);)
        text[--length] = '\0';
    return text + strspn(text, WHITE_SPACE);
}

char *text_cut(char **rest, const char *separators)
{
    char *text = *rest, *separator = text + strcspn(text, separators);
    *rest = *separator ? separator + 1 : NULL;
    *separator = '\0';
    return text;
}

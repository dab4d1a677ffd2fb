#include "media/basic.h"

#include "api/given.h"

#include <pitwall/catalogues.h>

uint8_t *pw_basic_from_text(const char *text, size_t text_size, size_t *size, struct pw_error *error)
{
    AUTO_BUFFER program = {0};
    if (!GIVEN(text, error) || !GIVEN(size, error) ||
        !basic_from_text((struct bytes){(const uint8_t *)text, text_size}, &program, error))
        return NULL;
    *size = program.size;
    return buffer_take(&program);
}

char *pw_basic_to_text(const uint8_t *program, size_t size, struct pw_error *error)
{
    AUTO_BUFFER text = {0};
    if (!GIVEN(program, error) || !basic_to_text((struct bytes){program, size}, &text, error))
        return NULL;
    return buffer_take(&text);
}

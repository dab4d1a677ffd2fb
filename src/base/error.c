#include "base/error.h"

#include "base/buffer.h"

#include <stdio.h>

bool error_set(struct pw_error *error, enum pw_error_code code, const char *format, ...)
{
    if (!error)
        return false;
    AUTO_BUFFER message = {0}; /* The old message may be among the arguments. */
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    error->code = code;
    snprintf(error->message, sizeof error->message, "%s", buffer_text(&message));
    return false;
}

bool error_prefix(struct pw_error *error, const char *format, ...)
{
    if (!error)
        return false;
    AUTO_BUFFER place = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&place, format, arguments);
    va_end(arguments);
    return error_set(error, error->code, "%s: %s", buffer_text(&place), error->message);
}

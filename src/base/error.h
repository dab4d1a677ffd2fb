#ifndef PITWALL_BASE_ERROR_H
#define PITWALL_BASE_ERROR_H
#include <pitwall/types.h>

/* Both return false, for `return error_set(...)`, and accept a NULL error. */
bool error_set(struct pw_error *error, enum pw_error_code code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Puts a place, such as a file and line, and ": " in front of the message. */
bool error_prefix(struct pw_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
#endif

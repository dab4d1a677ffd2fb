/* What C11 lacks, and every layer wants. */
#ifndef PITWALL_BASE_MACROS_H
#define PITWALL_BASE_MACROS_H
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MEGABYTES(count) ((size_t)(count) << 20)
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
/* Calls `release` with the variable's address when it goes out of scope. */
#define SCOPED(release) __attribute__((cleanup(release)))

/* These evaluate an argument twice. GLib's and <sys/param.h>'s mean the same. */
#ifndef MIN
#define MIN(a, b) (((a) < (b)) ? (a) : (b))
#define MAX(a, b) (((a) > (b)) ? (a) : (b))
#endif
#ifndef CLAMP
#define CLAMP(value, low, high) MIN(MAX(value, low), high)
#endif
#endif

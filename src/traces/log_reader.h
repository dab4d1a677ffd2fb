/* An instruction trace, an instruction at a time and in constant memory, each with the registers before it. */
#ifndef PITWALL_TRACES_LOG_READER_H
#define PITWALL_TRACES_LOG_READER_H
#include "base/error.h"
#include "traces/log_line.h"

#include <stdio.h>

enum { LOG_LONGEST_LINE = 4096 };

struct log_entry {
    bool exists;        /* not past the end */
    struct log_line is; /* an instruction or a fold */
    bool follows_interrupt;
    size_t line_number;
    char text[LOG_LONGEST_LINE + 1];
};

struct log_reader {
    const char *path;
    FILE *stream;
    enum log_format format;
    size_t lines_read;
    int64_t registers_after[COLUMNS]; /* b2's last line */
    struct log_entry *now, *next, entries[2];
};

/* Finds its format, and reads the first entry. Close it even if this fails. */
bool log_reader_open(struct log_reader *reader, const char *path, struct pw_error *error);
void log_reader_close(struct log_reader *reader);
bool log_reader_advance(struct log_reader *reader, struct pw_error *error);
/* Goes back to the first entry, which a pipe cannot. */
bool log_reader_restart(struct log_reader *reader, struct pw_error *error);
#endif

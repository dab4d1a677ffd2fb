#include "monitor/monitor_parts.h"

struct journal *journal_open(struct monitor *monitor, const char *path, struct pw_error *error)
{
    struct host_stream *stream = host_stream_open(monitor->emulator->files, path, error);
    if (!stream)
        return NULL;
    struct journal *journal = memory_copy(&(struct journal){monitor, stream, text_copy(path), {0}}, sizeof *journal);
    arrput(monitor->journals, journal);
    return journal;
}

void journal_end_line(struct journal *journal)
{
    buffer_append_byte(&journal->line, '\n');
    host_stream_write(journal->stream, buffer_bytes(&journal->line));
    buffer_resize(&journal->line, 0);
}

void journal_close(struct journal *journal)
{
    struct monitor *monitor = journal->monitor;
    for (size_t i = arrlenu(monitor->journals); i--;)
        if (monitor->journals[i] == journal)
            arrdel(monitor->journals, i);
    host_stream_close(journal->stream);
    buffer_free(&journal->line);
    free(journal->path);
    free(journal);
}

bool journals_flush(struct monitor *monitor, struct pw_error *error)
{
    for (size_t i = 0; i < arrlenu(monitor->journals); i++)
        if (!host_stream_flush(monitor->journals[i]->stream, error))
            return false;
    return true;
}

#include "app/recording_file.h"

#include "app/drain.h"
#include "host/file.h"

#include <fcntl.h>
#include <unistd.h>

struct recording_file {
    char *path;
    struct pw_machine *machine;
    int descriptor;
    struct buffer waiting;
};

static bool take_news(struct recording_file *recording, struct pw_error *error)
{
    /* That it has stopped at a limit is told only once all has been taken. */
    for (size_t size = 1; size > 0;) {
        uint8_t *bytes = pw_take_recording(recording->machine, &size, error);
        if (!bytes)
            return error_prefix(error, "%s", recording->path);
        buffer_append(&recording->waiting, bytes, size);
        pw_free(bytes);
    }
    return true;
}

/* The file may be the recording that is being replayed, so it is replaced in one step. */
static bool begin_file(struct recording_file *recording, struct pw_error *error)
{
    if (!file_is_device(recording->path)) {
        if (!host_write_file(NULL, recording->path, buffer_bytes(&recording->waiting), error))
            return false;
        buffer_free(&recording->waiting);
    }
    recording->descriptor = open(recording->path, O_WRONLY | O_APPEND | O_CLOEXEC);
    return recording->descriptor >= 0 || file_fail_by_errno(recording->path, error);
}

struct recording_file *recording_file_open(const char *path, struct pw_machine *machine, struct pw_error *error)
{
    struct recording_file *recording = memory_new(sizeof *recording);
    *recording = (struct recording_file){.path = text_copy(path), .machine = machine, .descriptor = -1};
    pw_start_recording(machine);
    if (take_news(recording, error) && begin_file(recording, error))
        return recording;
    recording_file_close(recording);
    return NULL;
}

bool recording_file_flush(struct recording_file *recording, struct pw_error *error)
{
    bool has_all = take_news(recording, error);
    return (drain_buffer(&recording->waiting, recording->descriptor) || file_fail_by_errno(recording->path, error)) &&
           has_all;
}

void recording_file_close(struct recording_file *recording)
{
    if (!recording)
        return;
    if (recording->descriptor >= 0)
        close(recording->descriptor);
    buffer_free(&recording->waiting);
    free(recording->path);
    free(recording);
}

#include "app/recording_file.h"

#include "host/file.h"

struct recording_file {
    const char *path;
    struct pw_machine *machine;
};

struct recording_file *recording_file_open(const char *path, struct pw_machine *machine, struct pw_error *error)
{
    struct recording_file recording = {path, machine};
    pw_start_recording(machine);
    return recording_file_flush(&recording, error) ? memory_copy(&recording, sizeof recording) : NULL;
}

bool recording_file_flush(struct recording_file *recording, struct pw_error *error)
{
    size_t size;
    AUTO_FREE uint8_t *bytes = pw_recording(recording->machine, &size);
    if (!bytes)
        return error_set(error, PW_ERROR_LIMIT, "%s: the recording is past a limit", recording->path);
    return host_write_file(NULL, recording->path, (struct bytes){bytes, size}, error);
}

void recording_file_close(struct recording_file *recording)
{
    free(recording);
}

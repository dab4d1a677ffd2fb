#include "app/recording_file.h"

#include "app/drain.h"
#include "host/file.h"
#include "store/own_files.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

struct recording_file {
    char *path;
    struct pw_machine *machine;
    int descriptor;
    struct buffer waiting;
    struct buffer replayed; /* what the file held, if that is being replayed, until it has been set aside */
    const struct listener *listener;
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

struct recording_file *recording_file_open(const char *path, bool is_replayed, struct pw_machine *machine,
                                           const struct listener *listener, struct pw_error *error)
{
    struct recording_file *recording = memory_new(sizeof *recording);
    *recording =
        (struct recording_file){.path = text_copy(path), .machine = machine, .descriptor = -1, .listener = listener};
    pw_start_recording(machine);
    if ((!is_replayed || host_read_file(path, PW_STATE_SIZE_LIMIT, &recording->replayed, error)) &&
        take_news(recording, error) && begin_file(recording, error))
        return recording;
    recording_file_close(recording);
    return NULL;
}

static bool set_replay_aside(struct recording_file *recording, struct pw_error *error)
{
    g_autofree char *folder = g_path_get_dirname(recording->path), *stem = g_path_get_basename(recording->path);
    if (g_str_has_suffix(stem, ".rec"))
        stem[strlen(stem) - strlen(".rec")] = '\0';
    g_autofree char *path = own_claim(folder, stem, "rec");
    if (!file_replace(path, recording->replayed.data, recording->replayed.size, error)) {
        unlink(path);
        return false;
    }
    listener_remark(recording->listener, "%s now parts from what it held, which is kept as %s", recording->path, path);
    buffer_free(&recording->replayed);
    return true;
}

bool recording_file_flush(struct recording_file *recording, struct pw_error *error)
{
    bool has_all = take_news(recording, error);
    if (recording->replayed.size && pw_recording_cuts_replay(recording->machine) && !set_replay_aside(recording, error))
        return false;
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
    buffer_free(&recording->replayed);
    free(recording->path);
    free(recording);
}

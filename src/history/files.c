/* States and recordings, out of a history and into one. */
#include "history/episode.h"

#include <string.h>

/* `from` is NULL for the present. */
static struct episode *episode_up_to_present(struct history *history, enum file_kind kind, const struct keyframe *from)
{
    struct episode *episode = episode_new(kind, history->machine);
    episode->end = machine_cycles(history->machine);
    if (!from) {
        episode->first = *machine_state(history->machine);
        return episode;
    }
    snapshot_read(from->snapshot, &episode->first);
    for (size_t number = from->next_input; number < history->next_input; number++)
        g_array_append_vals(episode->inputs, log_entry(history, number), 1);
    return episode;
}

static bool write_and_free(struct episode *episode, const struct machine *machine, struct buffer *file)
{
    episode_write(episode, machine, file);
    episode_free(episode);
    return true;
}

bool history_save(struct history *history, struct buffer *file, struct pw_error *error)
{
    (void)error;
    uint64_t now = machine_cycles(history->machine);
    const struct keyframe *from = keyframe_at(history, now - MIN(now, PICTURE_CYCLES));
    bool is_near = now - from->cycle <= LEAD_IN_LIMIT_CYCLES;
    struct episode *episode = episode_up_to_present(history, FILE_STATE, is_near ? from : NULL);
    episode->last = *machine_state(history->machine);
    if (history->recording.snapshot && !recording_is_ahead(history)) {
        struct bookmark bookmark = {machine_hash(history->machine), history->next_input};
        g_array_append_val(history->bookmarks, bookmark);
    }
    return write_and_free(episode, history->machine, file);
}

bool history_recording(struct history *history, struct buffer *file, struct pw_error *error)
{
    (void)error;
    bool has_begun = history->recording.snapshot && !recording_is_ahead(history);
    struct episode *episode = episode_up_to_present(history, FILE_RECORDING, has_begun ? &history->recording : NULL);
    episode->ram_hash = timeline_ram_hash(history);
    return write_and_free(episode, history->machine, file);
}

static void take_roms(struct history *history, const struct episode *episode)
{
    if (memcmp(episode->roms.banks, machine_roms(history->machine)->banks, sizeof episode->roms.banks) == 0)
        return;
    machine_replace_roms(history->machine, &episode->roms);
    g_array_set_size(history->bookmarks, 0);
}

static void replace_log(struct history *history, const struct episode *episode)
{
    g_array_set_size(history->bookmarks, 0);
    timeline_cut_log(history, history->first_input);
    g_array_append_vals(history->log, episode->inputs->data, episode->inputs->len);
}

/* With its inputs at the end of the log, makes the moments before a saved state the past. After a fix to the emulation
 * they may no longer lead to it. */
static bool follow_lead_in(struct history *history, const struct episode *episode, uint64_t hash)
{
    if (history->log->len < episode->inputs->len)
        return false;
    timeline_jump(history, &episode->first, log_end(history) - episode->inputs->len);
    timeline_restart(history);
    timeline_replay(history, episode->end, NULL);
    history_apply_due(history);
    return machine_hash(history->machine) == hash && history->next_input == log_end(history);
}

static const struct bookmark *find_bookmark(const struct history *history, uint64_t hash)
{
    for (unsigned i = history->bookmarks->len; i-- > 0;)
        if (g_array_index(history->bookmarks, struct bookmark, i).hash == hash)
            return &g_array_index(history->bookmarks, struct bookmark, i);
    return NULL;
}

static void restore(struct history *history, const struct episode *episode)
{
    take_roms(history, episode);
    history->furthest = history->rewritten_from = 0;
    machine_adopt_state(history->machine, &episode->last);
    uint64_t hash = machine_hash(history->machine);
    const struct bookmark *bookmark = find_bookmark(history, hash);
    bool restarts_recording = history->recording.snapshot && !bookmark;
    if (bookmark)
        timeline_cut_log(history, bookmark->next_input);
    else
        replace_log(history, episode);

    if (follow_lead_in(history, episode, hash)) {
        keyframes_start_here(history);
    } else {
        timeline_jump(history, &episode->last, log_end(history));
        timeline_restart(history);
    }
    if (restarts_recording)
        history_start_recording(history);
}

bool history_restore(struct history *history, const void *bytes, size_t size, struct pw_error *error)
{
    struct episode *episode = episode_new(FILE_STATE, history->machine);
    bool read = episode_read(episode, history->machine, bytes, size, error);
    if (read)
        restore(history, episode);
    episode_free(episode);
    return read;
}

static void replay(struct history *history, const struct episode *episode)
{
    take_roms(history, episode);
    history->furthest = history->rewritten_from = 0;
    replace_log(history, episode);
    timeline_jump(history, &episode->first, history->first_input);
    timeline_restart(history);
    if (history->recording.snapshot)
        history_start_recording(history);
    history->replay_end = episode->end;
    history->replay_ram_hash = episode->ram_hash;
    history->replay_diverged = false;
    timeline_notice_replay_end(history);
}

bool history_replay(struct history *history, const void *bytes, size_t size, uint64_t *end, struct pw_error *error)
{
    struct episode *episode = episode_new(FILE_RECORDING, history->machine);
    bool read = episode_read(episode, history->machine, bytes, size, error);
    if (read) {
        replay(history, episode);
        *end = episode->end;
    }
    episode_free(episode);
    return read;
}

bool history_replay_diverged(const struct history *history)
{
    return history->replay_diverged;
}

bool history_identify(const void *bytes, size_t size, enum model_id *model, enum firmware *firmware,
                      struct pw_error *error)
{
    struct envelope envelope;
    if (!envelope_open(&envelope, bytes, size, error))
        return false;
    *model = envelope.model;
    *firmware = envelope.firmware;
    return true;
}

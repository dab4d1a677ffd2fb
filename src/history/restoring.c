/* States and recordings, into a history. */
#include "history/timeline.h"

void history_offer_roms(struct history *history, const struct rom_set *acorn)
{
    free(history->acorn_roms);
    history->acorn_roms = memory_copy(acorn, sizeof *acorn);
}

static bool read_file(struct history *history, struct reel *reel, enum file_kind kind, struct bytes file,
                      struct pw_error *error)
{
    const struct rom_set *fitted = machine_roms(history->machine);
    return reel_read(reel, kind, file, history->machine,
                     fitted->firmware == FIRMWARE_ACORN ? fitted : history->acorn_roms, error);
}

/* Leaves the machine at the start of the scene, with no past and the scene's inputs as its future. */
static void enter_scene(struct history *history, const struct scene *scene)
{
    const struct rom_set *fitted = machine_roms(history->machine);
    if (fitted->firmware == FIRMWARE_ACORN && scene->roms->firmware != FIRMWARE_ACORN)
        history_offer_roms(history, fitted);
    machine_replace_roms(history->machine, scene->roms);
    arrfree(history->log);
    history->first_input = 0;
    for (size_t i = 0; i < arrlenu(scene->inputs); i++)
        arrput(history->log, scene->inputs[i]);
    history->replay_end = NEVER;
    history->rewritten_from = 0;
    snapshot_read(scene->first, history->scratch);
    timeline_jump(history, history->scratch, 0);
    timeline_restart(history);
    if (history->hear)
        history->hear(history->listener, NULL);
}

/* The moments before a saved state become the past, unless after a fix to the emulation they no longer lead to it. */
static void follow_lead_in(struct history *history, const struct scene *scene, const struct machine_state *last)
{
    history->furthest = NEVER;
    enter_scene(history, scene);
    timeline_replay(history, scene->end, NULL);
    history_apply_due(history);
    if (machine_hash(history->machine) == machine_state_hash(last)) {
        keyframes_start_here(history);
    } else {
        timeline_jump(history, last, log_end(history));
        timeline_restart(history);
    }
    history->furthest = last->now;
}

bool history_restore(struct history *history, const void *bytes, size_t size, struct pw_error *error)
{
    SCOPED(reel_free) struct reel reel = {0};
    if (!read_file(history, &reel, FILE_STATE, (struct bytes){bytes, size}, error))
        return false;
    AUTO_FREE struct machine_state *last = memory_new(sizeof *last);
    snapshot_read(reel.last, last);
    struct recorded_place place;
    bool is_marked = recorder_find_mark(history, reel.scenes->roms, last, &place);
    if (!is_marked)
        recorder_update(history);
    reel_free(&history->replay);

    struct recorder *recorder = memory_take(&history->recorder);
    follow_lead_in(history, reel.scenes, last);
    history->recorder = recorder;
    if (is_marked)
        recorder_return_to(history, place);
    else
        recorder_begin_scene(history);
    return true;
}

static uint64_t play_scene(struct history *history, size_t number)
{
    const struct scene *scene = &history->replay.scenes[number];
    struct recorder *recorder = memory_take(&history->recorder);
    enter_scene(history, scene);
    history->recorder = recorder;
    history->replay_scene = number;
    history->replay_end = scene->end;
    history->furthest = scene->start;
    timeline_notice_replay_end(history);
    return scene->end;
}

bool history_replay(struct history *history, const void *bytes, size_t size, uint64_t *end, struct pw_error *error)
{
    struct reel reel = {0};
    if (!read_file(history, &reel, FILE_RECORDING, (struct bytes){bytes, size}, error)) {
        reel_free(&reel);
        return false;
    }
    recorder_update(history);
    reel_free(&history->replay);
    history->replay = reel;
    history->replay_diverged = false;
    *end = play_scene(history, 0);
    recorder_begin_replay(history);
    return true;
}

bool history_replay_next(struct history *history, uint64_t *end)
{
    size_t next = history->replay_scene + 1;
    if (next >= arrlenu(history->replay.scenes) ||
        machine_cycles(history->machine) < history->replay.scenes[next - 1].end)
        return false;
    *end = play_scene(history, next);
    recorder_follow_replay(history);
    return true;
}

bool history_is_replaying(const struct history *history)
{
    const struct reel *replay = &history->replay;
    return replay->scenes && (history->replay_scene + 1 < arrlenu(replay->scenes) ||
                              machine_cycles(history->machine) <= arrlast(replay->scenes).end);
}

bool history_replay_diverged(const struct history *history)
{
    return history->replay_diverged;
}

bool history_replay_was_cut_short(const struct history *history)
{
    return history->replay.was_cut_short;
}

bool history_identify(const void *bytes, size_t size, struct file_header *header, struct pw_error *error)
{
    struct envelope envelope;
    bool is_open = envelope_open(&envelope, (struct bytes){bytes, size}, error);
    *header = envelope.header;
    return is_open;
}

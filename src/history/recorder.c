#include "base/hash.h"
#include "history/timeline.h"

struct mark {
    uint64_t hash;
    struct recorded_place place;
};

struct recorder {
    struct filing filing;
    uint64_t roms_hash;    /* of those that the file gave last */
    size_t size, unpacked; /* of the whole file */
    struct buffer untaken;
    struct pw_error failure; /* if it has a code, the recording has stopped */

    struct recorded_place written; /* the present scene, and how many of its inputs are in the file and still stand */
    int64_t first_input;           /* the number in the log of that scene's first, which may have left the log */
    uint64_t written_end;          /* NEVER if the file goes on past what still stands */
    uint32_t scene_count;          /* more than the present's, if a replay has further ones */
    struct mark *marks;

    struct recorded_place replayed; /* the last scene of a replay that the file began with, and its inputs */
    uint64_t replayed_end;          /* 0 if there was none */
    bool has_cut_replay;
};

static struct recorder *active(const struct history *history)
{
    return history->recorder && !history->recorder->failure.code ? history->recorder : NULL;
}

void recorder_free(struct history *history)
{
    struct recorder *recorder = memory_take(&history->recorder);
    if (recorder) {
        filing_free(&recorder->filing);
        buffer_free(&recorder->untaken);
        arrfree(recorder->marks);
    }
    free(recorder);
}

static void drop_marks_from(struct recorder *recorder, uint32_t scene, uint32_t inputs)
{
    for (size_t i = arrlenu(recorder->marks); i-- > 0;) {
        struct recorded_place place = recorder->marks[i].place;
        if (place.scene > scene || (place.scene == scene && place.inputs >= inputs))
            arrdel(recorder->marks, i);
    }
}

static uint64_t hash_of_roms(const struct rom_set *roms)
{
    return hash_bytes(roms->banks, sizeof roms->banks) + roms->firmware;
}

static bool cuts_replay(const struct recorder *recorder, struct part part)
{
    if (!recorder->replayed_end || part.scene > recorder->replayed.scene)
        return false;
    uint64_t parts_at = part.input_count ? part.inputs[0].cycle : part.end;
    return part.scene < recorder->replayed.scene || part.first || part.kept < recorder->replayed.inputs ||
           parts_at < recorder->replayed_end;
}

/* A part that would take the file past a limit is left out, and the recording ends before it. */
static void write_part(struct recorder *recorder, struct part part)
{
    if (recorder->failure.code)
        return;
    AUTO_BUFFER contents = {0};
    AUTO_BUFFER bytes = {0};
    if (part.roms && recorder->size == 0) {
        recorder->filing.header.firmware = part.roms->firmware;
        envelope_write_header(recorder->filing.header, &bytes);
    }
    uint64_t roms_hash = part.roms ? hash_of_roms(part.roms) : recorder->roms_hash;
    part.roms = recorder->size && roms_hash == recorder->roms_hash ? NULL : part.roms;
    recorder->roms_hash = roms_hash;
    if (!part_save(&recorder->filing, part, &contents, &recorder->failure))
        return;
    envelope_write_part(buffer_bytes(&contents), &bytes, 0);
    recorder->size += bytes.size;
    recorder->unpacked += contents.size;
    if (envelope_is_within_limits(FILE_RECORDING, recorder->size, recorder->unpacked, &recorder->failure))
        buffer_append(&recorder->untaken, bytes.data, bytes.size);
    recorder->has_cut_replay |= cuts_replay(recorder, part);
    drop_marks_from(recorder, part.scene, part.first ? 0 : part.kept + 1);
    recorder->scene_count = part.scene + 1;
}

static void begin_scene_here(struct history *history, struct recorder *recorder, uint32_t scene)
{
    uint64_t now = machine_cycles(history->machine);
    *history->scratch = *machine_state(history->machine);
    write_part(recorder, (struct part){.scene = scene,
                                       .roms = (struct rom_set *)machine_roms(history->machine),
                                       .first = history->scratch,
                                       .end = now,
                                       .ram_hash = ram_hash(history->machine)});
    recorder->written = (struct recorded_place){.scene = scene, .scene_start = now};
    recorder->first_input = (int64_t)history->next_input;
    recorder->written_end = now;
}

void recorder_begin_scene(struct history *history)
{
    struct recorder *recorder = active(history);
    if (recorder)
        begin_scene_here(history, recorder, recorder->scene_count);
}

static void enter_replayed_scene(const struct history *history, struct recorder *recorder, uint32_t number)
{
    const struct scene *scene = &history->replay.scenes[history->replay_scene];
    recorder->written = (struct recorded_place){number, (uint32_t)arrlenu(scene->inputs), scene->start};
    recorder->first_input = (int64_t)(log_end(history) - arrlenu(scene->inputs));
    recorder->written_end = scene->end;
}

void recorder_begin_replay(struct history *history)
{
    struct recorder *recorder = active(history);
    if (!recorder)
        return;
    uint32_t first = recorder->scene_count;
    for (uint32_t i = 0; i < arrlenu(history->replay.scenes); i++) {
        const struct scene *scene = &history->replay.scenes[i];
        snapshot_read(scene->first, history->scratch);
        write_part(recorder, (struct part){.scene = first + i,
                                           .roms = scene->roms,
                                           .first = history->scratch,
                                           .inputs = scene->inputs,
                                           .input_count = arrlenu(scene->inputs),
                                           .end = scene->end,
                                           .ram_hash = scene->ram_hash});
    }
    enter_replayed_scene(history, recorder, first + (uint32_t)history->replay_scene);
}

void recorder_follow_replay(struct history *history)
{
    struct recorder *recorder = active(history);
    if (recorder)
        enter_replayed_scene(history, recorder, recorder->written.scene + 1);
}

static bool is_before_scene(const struct history *history, const struct recorder *recorder)
{
    return machine_cycles(history->machine) < recorder->written.scene_start ||
           (int64_t)history->next_input < recorder->first_input;
}

void recorder_update(struct history *history)
{
    struct recorder *recorder = active(history);
    if (!recorder || history_is_replaying(history))
        return;
    if (is_before_scene(history, recorder)) {
        begin_scene_here(history, recorder, recorder->written.scene);
        return;
    }
    uint64_t now = machine_cycles(history->machine);
    uint32_t count = (uint32_t)((int64_t)history->next_input - recorder->first_input);
    if (count == recorder->written.inputs && now == recorder->written_end)
        return;
    struct part part = {.scene = recorder->written.scene,
                        .kept = MIN(count, recorder->written.inputs),
                        .end = now,
                        .ram_hash = ram_hash(history->machine)};
    part.input_count = count - part.kept;
    part.inputs = part.input_count ? log_entry(history, history->next_input - part.input_count) : NULL;
    write_part(recorder, part);
    recorder->written.inputs = count;
    recorder->written_end = now;
}

void recorder_note_cut(struct history *history, size_t input)
{
    struct recorder *recorder = active(history);
    if (!recorder)
        return;
    if (is_before_scene(history, recorder))
        begin_scene_here(history, recorder, recorder->written.scene);
    uint32_t count = (uint32_t)((int64_t)input - recorder->first_input);
    if (count >= recorder->written.inputs && recorder->scene_count == recorder->written.scene + 1)
        return;
    recorder->written.inputs = MIN(count, recorder->written.inputs);
    recorder->written_end = NEVER;
    drop_marks_from(recorder, recorder->written.scene, count + 1);
}

size_t recorder_first_needed(const struct history *history)
{
    const struct recorder *recorder = active(history);
    return recorder ? (size_t)(recorder->first_input + recorder->written.inputs) : SIZE_MAX;
}

void recorder_mark(struct history *history)
{
    struct recorder *recorder = active(history);
    if (!recorder || history_is_replaying(history))
        return;
    recorder_update(history);
    struct mark mark = {machine_hash(history->machine) ^ hash_of_roms(machine_roms(history->machine)),
                        recorder->written};
    arrput(recorder->marks, mark);
}

bool recorder_find_mark(const struct history *history, const struct rom_set *roms, const struct machine_state *state,
                        struct recorded_place *place)
{
    const struct recorder *recorder = active(history);
    if (!recorder || history_is_replaying(history))
        return false;
    uint64_t hash = machine_state_hash(state) ^ hash_of_roms(roms);
    for (size_t i = arrlenu(recorder->marks); i-- > 0;) {
        if (recorder->marks[i].hash == hash) {
            *place = recorder->marks[i].place;
            return true;
        }
    }
    return false;
}

void recorder_return_to(struct history *history, struct recorded_place place)
{
    struct recorder *recorder = history->recorder;
    recorder->written = place;
    recorder->first_input = (int64_t)history->next_input - place.inputs;
    recorder->written_end = NEVER;
    recorder_update(history);
}

void history_start_recording(struct history *history)
{
    recorder_free(history);
    history->recorder = memory_new(sizeof *history->recorder);
    history->recorder->filing = timeline_filing(history, FILE_RECORDING);
    if (!history->replay.scenes) {
        recorder_begin_scene(history);
        return;
    }
    recorder_begin_replay(history);
    const struct scene *last = &arrlast(history->replay.scenes);
    history->recorder->replayed = (struct recorded_place){(uint32_t)arrlenu(history->replay.scenes) - 1,
                                                          (uint32_t)arrlenu(last->inputs), last->start};
    history->recorder->replayed_end = last->end;
}

bool history_recording_cuts_replay(const struct history *history)
{
    return history->recorder && history->recorder->has_cut_replay;
}

bool history_take_recording(struct history *history, struct buffer *bytes, struct pw_error *error)
{
    struct recorder *recorder = history->recorder;
    if (!recorder)
        return error_set(error, PW_ERROR_USAGE, "nothing is being recorded");
    recorder_update(history);
    if (recorder->failure.code && !recorder->untaken.size)
        return error_set(error, recorder->failure.code, "recording has stopped: %s", recorder->failure.message);
    buffer_append(bytes, recorder->untaken.data, recorder->untaken.size);
    buffer_free(&recorder->untaken);
    return true;
}

/* Files of one part, out of a history: the present as a state, and any span as a recording. */
#include "history/timeline.h"
#include "history/visit.h"

struct filing timeline_filing(const struct history *history, enum file_kind kind)
{
    const struct machine *machine = history->machine;
    return (struct filing){
        .header = {kind, FORMAT_VERSION, machine_model(machine)->id, machine_roms(machine)->firmware},
        .machine = machine};
}

static bool capture(struct history *history, enum file_kind kind, struct part part, struct buffer *unpacked,
                    struct pw_error *error)
{
    SCOPED(filing_free) struct filing filing = timeline_filing(history, kind);
    part.roms = (struct rom_set *)machine_roms(history->machine);
    envelope_write_header(filing.header, unpacked);
    return part_save(&filing, part, unpacked, error);
}

bool history_pack(struct bytes unpacked, struct buffer *file, struct pw_error *error)
{
    if (unpacked.size <= ENVELOPE_HEADER_SIZE)
        return error_set(error, PW_ERROR_USAGE, "this is not a captured state");
    struct bytes contents = {unpacked.data + ENVELOPE_HEADER_SIZE, unpacked.size - ENVELOPE_HEADER_SIZE};
    size_t start = file->size;
    buffer_append(file, unpacked.data, ENVELOPE_HEADER_SIZE);
    envelope_write_part(contents, file, start);
    return envelope_is_within_limits(FILE_STATE, file->size - start, contents.size, error);
}

static void take_inputs(const struct history *history, size_t first, size_t end, struct part *part)
{
    part->input_count = end - first;
    part->inputs = part->input_count ? log_entry(history, first) : NULL;
}

/* Puts a twin at the first boundary at or after a past cycle. Returns the next input from there. */
static size_t revisit(struct history *history, struct visit *visit, uint64_t cycle)
{
    *visit = visit->twin ? *visit : visit_new(history);
    visit_seek(visit, cycle);
    return MIN(visit->next_input, history->next_input);
}

/* The same, but into a state, for which a keyframe needs no twin. */
static size_t recall(struct history *history, struct visit *visit, uint64_t cycle, struct machine_state *state)
{
    const struct keyframe *keyframe = keyframe_at(history, cycle);
    if (keyframe->cycle == cycle) {
        snapshot_read(keyframe->snapshot, state);
        return MIN(keyframe->next_input, history->next_input);
    }
    size_t next_input = revisit(history, visit, cycle);
    *state = *machine_state(visit->twin);
    return next_input;
}

static bool medium_has_changed(const struct history *history, size_t first_input)
{
    for (size_t number = first_input; number < history->next_input; number++)
        if (input_changes_medium(log_entry(history, number)->input))
            return true;
    return false;
}

/* A lead-in is only for the picture, so it must not bring in a disc, tape or ROM that the state has no need of. It
 * starts at a keyframe if that will do, and otherwise as late as it can. */
static void add_lead_in(struct history *history, struct part *part)
{
    uint64_t latest = part->end - MIN(part->end, PICTURE_CYCLES);
    const struct keyframe *keyframe = keyframe_at(history, latest);
    bool will_do =
        part->end - keyframe->cycle <= LEAD_IN_LIMIT_CYCLES && !medium_has_changed(history, keyframe->next_input);
    AUTO_VISIT visit = {0};
    uint64_t from = will_do ? keyframe->cycle : MAX(keyframe->cycle, latest);
    size_t first_input = recall(history, &visit, from, history->scratch);
    if (medium_has_changed(history, first_input))
        return;
    part->first = history->scratch;
    take_inputs(history, first_input, history->next_input, part);
}

bool history_capture(struct history *history, struct buffer *unpacked, struct pw_error *error)
{
    AUTO_FREE struct machine_state *present = memory_copy(machine_state(history->machine), sizeof *present);
    struct part part = {.first = present, .last = present, .end = present->now};
    recorder_mark(history);
    add_lead_in(history, &part);
    return capture(history, FILE_STATE, part, unpacked, error);
}

bool history_save(struct history *history, struct buffer *file, struct pw_error *error)
{
    AUTO_BUFFER unpacked = {0};
    return history_capture(history, &unpacked, error) && history_pack(buffer_bytes(&unpacked), file, error);
}

bool history_clip(struct history *history, uint64_t from, uint64_t to, struct buffer *file, struct pw_error *error)
{
    uint64_t now = machine_cycles(history->machine);
    from = earlier(MAX(from, history->start), now);
    to = MAX(from, to);
    AUTO_VISIT visit = {0};
    size_t end = to < now ? revisit(history, &visit, to) : history->next_input;
    const struct machine *ending = to < now ? visit.twin : history->machine;
    struct part part = {.first = history->scratch, .end = machine_cycles(ending), .ram_hash = ram_hash(ending)};
    take_inputs(history, recall(history, &visit, from, part.first), end, &part);
    AUTO_BUFFER unpacked = {0};
    return capture(history, FILE_RECORDING, part, &unpacked, error) &&
           history_pack(buffer_bytes(&unpacked), file, error);
}

#include "history/reel.h"

#include "base/containers.h"

#include <string.h>

struct room {
    struct rom_set roms;
    struct machine_state first, last;
};

static void keep_scenes(struct reel *reel, size_t count)
{
    while (arrlenu(reel->scenes) > count) {
        struct scene scene = arrpop(reel->scenes);
        snapshot_free(scene.first);
        arrfree(scene.inputs);
    }
}

void reel_free(struct reel *reel)
{
    keep_scenes(reel, 0);
    arrfree(reel->scenes);
    for (size_t i = 0; i < arrlenu(reel->rom_sets); i++)
        free(reel->rom_sets[i]);
    arrfree(reel->rom_sets);
    snapshot_free(reel->last);
    *reel = (struct reel){0};
}

static bool begin_scene(struct reel *reel, const struct part *part)
{
    if (part->roms)
        arrput(reel->rom_sets, memory_copy(part->roms, sizeof *part->roms));
    if (part->scene > arrlenu(reel->scenes) || !reel->rom_sets)
        return false;
    keep_scenes(reel, part->scene);
    struct scene scene = {.roms = arrlast(reel->rom_sets), .start = part->first->now};
    scene.first = snapshot_new(part->first, part->scene ? arrlast(reel->scenes).first : NULL);
    arrput(reel->scenes, scene);
    return true;
}

/* False if the part does not fit on to those before it. */
static bool add_part(struct reel *reel, const struct part *part)
{
    if (part->first ? !begin_scene(reel, part) : part->roms != NULL)
        return false;
    if (part->scene >= arrlenu(reel->scenes) || part->kept > arrlenu(reel->scenes[part->scene].inputs))
        return false;
    keep_scenes(reel, part->scene + 1);
    struct scene *scene = &reel->scenes[part->scene];
    arrsetlen(scene->inputs, part->kept);
    uint64_t latest = part->kept ? arrlast(scene->inputs).cycle : scene->start;
    for (size_t i = 0; i < part->input_count; i++) {
        if (part->inputs[i].cycle < latest)
            return false;
        latest = part->inputs[i].cycle;
        arrput(scene->inputs, part->inputs[i]);
    }
    scene->end = part->end;
    scene->ram_hash = part->ram_hash;
    if (part->last)
        reel->last = snapshot_new(part->last, scene->first);
    return latest <= part->end &&
           (!part->last || (part->last->now == part->end && part->end - scene->start <= LEAD_IN_LIMIT_CYCLES));
}

static bool read_part(struct reel *reel, struct envelope *envelope, struct filing *filing, struct room *room,
                      struct pw_error *error)
{
    AUTO_BUFFER contents = {0};
    struct part part = {.roms = &room->roms, .first = &room->first, .last = &room->last};
    bool read =
        envelope_read_part(envelope, &contents, error) && part_load(filing, &part, buffer_bytes(&contents), error) &&
        (add_part(reel, &part) || envelope_fail_as_damaged(envelope, "it holds a value that is out of range", error));
    arrfree(part.inputs);
    return read;
}

static bool suits_machine(struct file_header header, enum file_kind wanted, const struct machine *machine,
                          struct pw_error *error)
{
    const char *kind = file_kind_name(header.kind);
    const char *model = model_by_id(header.model)->name;
    if (header.kind != wanted)
        return error_set(error, PW_ERROR_FORMAT, "this is a %s, not a %s; open it with %s", kind,
                         file_kind_name(wanted), wanted == FILE_STATE ? "--replay" : "--restore");
    return header.model == machine_model(machine)->id ||
           error_set(error, PW_ERROR_ROMS, "the %s was made on model %s, but this is model %s; use --model %s", kind,
                     model, machine_model(machine)->name, model);
}

bool reel_read(struct reel *reel, enum file_kind kind, struct bytes file, const struct machine *machine,
               const struct rom_set *acorn, struct pw_error *error)
{
    struct envelope envelope;
    if (!envelope_open(&envelope, file, error) || !suits_machine(envelope.header, kind, machine, error))
        return false;
    SCOPED(filing_free) struct filing filing = {.header = envelope.header, .machine = machine, .acorn = acorn};
    AUTO_FREE struct room *room = memory_new(sizeof *room);
    while (envelope_has_part(&envelope))
        if (!read_part(reel, &envelope, &filing, room, error))
            return false;
    reel->was_cut_short = envelope.next < file.size;
    return true;
}

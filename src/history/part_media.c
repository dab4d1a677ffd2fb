#include "base/containers.h"
#include "history/part.h"

enum medium { MEDIUM_DISC, MEDIUM_TAPE, MEDIUM_ROM, MEDIA };

static const struct {
    const char *tag;
    size_t most;
    const char *excess;
} media[MEDIA] = {
    {"DISC", 10000, "more than 10000 discs"},
    {"TAPE", 1000, "more than 1000 tapes"},
    {"SROM", 1000, "more than 1000 sideways ROMs"},
};

/* A few hundred bytes can stand for the longest tape, so the size of the file is no bound on the work. */
enum { MOST_TAPE_RUNS = 10 * TAPE_MOST_RUNS };

static bool is_on_shelf(const struct machine *machine, enum medium medium, uint64_t id)
{
    static const uint8_t inputs[MEDIA] = {INPUT_DISC, INPUT_TAPE, INPUT_ROM};
    return id && machine_accepts(machine, (struct input){.kind = inputs[medium], .value = id});
}

static bool is_filed(const struct filing *filing, enum medium medium, uint64_t id)
{
    for (size_t i = 0; i < arrlenu(filing->media[medium]); i++)
        if (filing->media[medium][i] == id)
            return true;
    return false;
}

static void list_serialise(struct serialiser *serialiser, const struct machine *machine, enum medium medium,
                           uint64_t id)
{
    if (medium == MEDIUM_DISC)
        disc_shelf_serialise(serialiser, machine_disc_shelf(machine), &id, 1);
    else if (medium == MEDIUM_TAPE)
        tape_shelf_serialise(serialiser, machine_tape_shelf(machine), &id, 1);
    else
        rom_shelf_serialise(serialiser, machine_rom_shelf(machine), id);
}

static bool is_list_of_one(struct serialiser ahead)
{
    uint32_t count = 0;
    serialise_u32(&ahead, &count);
    return count == 1;
}

static void limit(struct serialiser *serialiser, bool holds, const char *excess)
{
    if (!holds && !serialiser->failed) {
        serialiser->excess = excess;
        serialiser->failed = true;
    }
}

static void medium_serialise(struct serialiser *serialiser, struct filing *filing, enum medium medium, uint64_t id)
{
    const struct machine *machine = filing->machine;
    struct serialiser_chunk chunk = serialiser_begin_chunk(serialiser, media[medium].tag);
    serialise_u64(serialiser, &id);
    if (serialiser_is_loading(serialiser))
        serialiser_require(serialiser,
                           !is_filed(filing, medium, id) && (medium == MEDIUM_ROM || is_list_of_one(*serialiser)));
    list_serialise(serialiser, machine, medium, id);
    serialiser_end_chunk(serialiser, chunk);
    serialiser_require(serialiser, is_on_shelf(machine, medium, id));
    if (serialiser->failed)
        return;
    arrput(filing->media[medium], id);
    filing->tape_runs += medium == MEDIUM_TAPE ? tape_shelf_find(machine_tape_shelf(machine), id)->run_count : 0;
    limit(serialiser, arrlenu(filing->media[medium]) <= media[medium].most, media[medium].excess);
    limit(serialiser, filing->tape_runs <= MOST_TAPE_RUNS,
          "tapes with more changes of tone between them than ten may have");
}

static void save_once(struct serialiser *serialiser, struct filing *filing, enum medium medium, uint64_t id)
{
    if (!serialiser->failed && is_on_shelf(filing->machine, medium, id) && !is_filed(filing, medium, id))
        medium_serialise(serialiser, filing, medium, id);
}

static void save_media_in(struct serialiser *serialiser, struct filing *filing, const struct machine_state *state)
{
    for (unsigned drive = 0; drive < FLOPPY_DRIVES; drive++) {
        save_once(serialiser, filing, MEDIUM_DISC, state->floppy.drives[drive].disc);
        save_once(serialiser, filing, MEDIUM_DISC, state->floppy.drives[drive].inserted);
    }
    save_once(serialiser, filing, MEDIUM_TAPE, state->serial.deck.tape_id);
    for (unsigned slot = 0; slot < SIDEWAYS_SLOTS; slot++)
        save_once(serialiser, filing, MEDIUM_ROM, state->fitted_roms[slot]);
}

static void save_media(struct serialiser *serialiser, struct filing *filing, const struct part *part)
{
    if (part->first)
        save_media_in(serialiser, filing, part->first);
    if (part->last)
        save_media_in(serialiser, filing, part->last);
    for (size_t i = 0; i < part->input_count; i++) {
        struct input input = part->inputs[i].input;
        if (input_changes_medium(input))
            save_once(serialiser, filing,
                      input.kind == INPUT_DISC   ? MEDIUM_DISC
                      : input.kind == INPUT_TAPE ? MEDIUM_TAPE
                                                 : MEDIUM_ROM,
                      input.value);
    }
}

static void load_media(struct serialiser *serialiser, struct filing *filing)
{
    for (size_t left = SIZE_MAX; serialiser->left < left;) {
        left = serialiser->left;
        for (enum medium medium = 0; medium < MEDIA; medium++)
            if (serialiser_has_chunk(serialiser, media[medium].tag, false))
                medium_serialise(serialiser, filing, medium, 0);
    }
}

static void load_version_1_list(struct serialiser *serialiser, const struct filing *filing, const char *tag,
                                enum medium medium)
{
    struct serialiser_chunk chunk = serialiser_begin_chunk(serialiser, tag);
    list_serialise(serialiser, filing->machine, medium, 0);
    serialiser_end_chunk(serialiser, chunk);
}

void part_media_serialise(struct serialiser *serialiser, struct filing *filing, const struct part *part)
{
    if (!serialiser_is_loading(serialiser)) {
        save_media(serialiser, filing, part);
    } else if (serialiser->version > 1) {
        load_media(serialiser, filing);
    } else {
        load_version_1_list(serialiser, filing, "DSCS", MEDIUM_DISC);
        load_version_1_list(serialiser, filing, "TAPS", MEDIUM_TAPE);
    }
}

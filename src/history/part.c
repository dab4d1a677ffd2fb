#include "history/part.h"

#include "base/containers.h"
#include "base/hash.h"
#include "machine/acorn_roms.h"

#include <string.h>

enum { BANKS = SIDEWAYS_SLOTS + 1, NO_BANK = -1, FILED_INPUT_SIZE = 19 };

void filing_free(struct filing *filing)
{
    for (size_t i = 0; i < COUNT_OF(filing->media); i++)
        arrfree(filing->media[i]);
}

/* The first part has no need of it: the header gives its firmware. */
static void place_serialise(struct serialiser *serialiser, struct part *part, uint8_t *firmware)
{
    struct serialiser_chunk chunk = serialiser_begin_chunk(serialiser, "PART");
    serialise_u32(serialiser, &part->scene);
    serialise_u32(serialiser, &part->kept);
    serialise_u8_below(serialiser, firmware, FIRMWARE_OPEN + 1);
    serialiser_end_chunk(serialiser, chunk);
}

/* Returns a bank whose hash in the file is not that of its contents. The open firmware changes from release to release
 * and is free to pass on, so it goes in the file. */
static int roms_serialise(struct serialiser *serialiser, struct rom_set *roms)
{
    int differing = NO_BANK;
    struct serialiser_chunk chunk = serialiser_begin_chunk(serialiser, "ROMS");
    if (roms->firmware == FIRMWARE_OPEN)
        serialise_bytes(serialiser, roms->banks, sizeof roms->banks);
    for (int bank = 0; bank < BANKS; bank++) {
        uint64_t own = hash_bytes(roms->banks[bank], ROM_SIZE);
        uint64_t filed = own;
        serialise_u64(serialiser, &filed);
        differing = filed == own || acorn_banks_are_alike(filed, own) ? differing : bank;
    }
    serialiser_end_chunk(serialiser, chunk);
    serialiser_require(serialiser, differing == NO_BANK || roms->firmware != FIRMWARE_OPEN);
    return differing;
}

static bool load_roms(struct serialiser *serialiser, const struct filing *filing, struct rom_set *roms,
                      enum firmware firmware, struct pw_error *error)
{
    const char *kind = file_kind_name(filing->header.kind);
    if (firmware == FIRMWARE_ACORN && !filing->acorn)
        return error_set(error, PW_ERROR_ROMS, "the %s was made with other ROMs (Acorn's); use --firmware acorn", kind);
    if (firmware == FIRMWARE_ACORN)
        *roms = *filing->acorn;
    roms->firmware = firmware;
    int bank = roms_serialise(serialiser, roms);
    if (serialiser->failed || bank == NO_BANK)
        return true;
    if (bank == OS_SLOT)
        return error_set(error, PW_ERROR_ROMS, "the %s was made with other ROMs: the operating system differs", kind);
    return error_set(error, PW_ERROR_ROMS, "the %s was made with other ROMs: slot %d differs", kind, bank);
}

static void load_state(struct serialiser *serialiser, struct machine_state *state, const struct machine *machine)
{
    memset(state, 0, sizeof *state);
    machine_state_serialise(serialiser, state);
    serialiser_require(serialiser, !serialiser->failed && machine_can_adopt(machine, state));
}

/* Only a load checks a state's fields, so one is tried. */
static void save_state(struct serialiser *serialiser, struct machine_state *state, const struct machine *machine)
{
    size_t start = serialiser->saved->size;
    machine_state_serialise(serialiser, state);
    struct serialiser trial = serialiser_loading(serialiser->saved->data + start, serialiser->saved->size - start);
    AUTO_FREE struct machine_state *scratch = memory_new(sizeof *scratch);
    load_state(&trial, scratch, machine);
    serialiser->failed |= trial.failed;
}

static void state_serialise(struct serialiser *serialiser, const char *tag, struct machine_state *state,
                            const struct machine *machine)
{
    struct serialiser_chunk chunk = serialiser_begin_chunk(serialiser, tag);
    (serialiser_is_loading(serialiser) ? load_state : save_state)(serialiser, state, machine);
    serialiser_end_chunk(serialiser, chunk);
}

static void inputs_serialise(struct serialiser *serialiser, struct part *part, const struct machine *machine)
{
    struct serialiser_chunk chunk = serialiser_begin_chunk(serialiser, "INPT");
    uint32_t count = (uint32_t)part->input_count;
    serialise_u64(serialiser, &part->end);
    serialiser->failed |= part->end >= LATEST_TIME;
    serialise_u32(serialiser, &count);
    serialiser_require(serialiser, count <= serialiser->left / FILED_INPUT_SIZE);
    part->input_count = serialiser->failed ? 0 : count;
    for (size_t i = 0; i < part->input_count && !serialiser->failed; i++) {
        if (serialiser_is_loading(serialiser))
            arrput(part->inputs, (struct logged_input){0});
        struct logged_input *entry = &part->inputs[i];
        serialise_u64(serialiser, &entry->cycle);
        serialise_u8_below(serialiser, &entry->input.kind, INPUT_KIND_COUNT);
        serialise_u16(serialiser, &entry->input.target);
        serialise_u64(serialiser, &entry->input.value);
        serialiser_require(serialiser, machine_accepts(machine, entry->input));
    }
    serialiser_end_chunk(serialiser, chunk);
}

static void story_serialise(struct serialiser *serialiser, struct filing *filing, struct part *part)
{
    part_media_serialise(serialiser, filing, part);
    if (serialiser_has_chunk(serialiser, "FRST", part->first))
        state_serialise(serialiser, "FRST", part->first, filing->machine);
    else
        part->first = NULL;
    inputs_serialise(serialiser, part, filing->machine);
    if (filing->header.kind == FILE_STATE) {
        state_serialise(serialiser, "LAST", part->last, filing->machine);
    } else {
        struct serialiser_chunk chunk = serialiser_begin_chunk(serialiser, "HASH");
        serialise_u64(serialiser, &part->ram_hash);
        serialiser_end_chunk(serialiser, chunk);
        part->last = NULL;
    }
    serialiser_require(serialiser, serialiser->left == 0);
}

bool part_save(struct filing *filing, struct part part, struct buffer *contents, struct pw_error *error)
{
    struct serialiser serialiser = serialiser_saving(contents);
    if (filing->parts++ > 0)
        place_serialise(&serialiser, &part, &(uint8_t){part.roms ? (uint8_t)part.roms->firmware : 0});
    if (part.roms)
        roms_serialise(&serialiser, part.roms);
    story_serialise(&serialiser, filing, &part);
    return !serialiser.failed || error_set(error, PW_ERROR_LIMIT, "the %s would be past a limit: it would hold %s",
                                           file_kind_name(filing->header.kind),
                                           serialiser.excess ? serialiser.excess : "a value that is out of range");
}

bool part_load(struct filing *filing, struct part *part, struct bytes contents, struct pw_error *error)
{
    const char *kind = file_kind_name(filing->header.kind);
    struct serialiser serialiser = serialiser_loading(contents.data, contents.size);
    serialiser.version = filing->header.version;
    uint8_t firmware = (uint8_t)filing->header.firmware;
    if (filing->parts++ > 0)
        place_serialise(&serialiser, part, &firmware);
    if (!serialiser_has_chunk(&serialiser, "ROMS", false))
        part->roms = NULL;
    else if (!load_roms(&serialiser, filing, part->roms, firmware, error))
        return false;
    story_serialise(&serialiser, filing, part);
    if (serialiser.excess)
        return error_set(error, PW_ERROR_LIMIT, "the %s is past a limit: it holds %s", kind, serialiser.excess);
    return !serialiser.failed ||
           error_set(error, PW_ERROR_FORMAT, "the %s is damaged: it holds a value that is out of range", kind);
}

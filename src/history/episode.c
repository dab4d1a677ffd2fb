#include "history/episode.h"

#include "base/hash.h"
#include "machine/acorn_roms.h"

#include <string.h>

enum { BANKS = SIDEWAYS_SLOTS + 1, ARCHIVED_INPUT_SIZE = 19 };
#define RECORDING_LIMIT_CYCLES ((uint64_t)RECORDING_HOURS_LIMIT * 3600 * PW_CYCLES_PER_SECOND)

struct episode *episode_new(enum file_kind kind, const struct machine *machine)
{
    struct episode *episode = g_new0(struct episode, 1);
    episode->kind = kind;
    episode->roms = *machine_roms(machine);
    episode->inputs = g_array_new(FALSE, TRUE, sizeof(struct logged_input));
    return episode;
}

void episode_free(struct episode *episode)
{
    g_array_unref(episode->inputs);
    g_free(episode);
}

static struct logged_input *input_at(const struct episode *episode, unsigned index)
{
    return &g_array_index(episode->inputs, struct logged_input, index);
}

/* Returns a bank whose hash in the file is not that of its contents, or -1. The open firmware changes from release to
 * release and is free to pass on, so it goes in the file. */
static int roms_serialise(struct serialiser *serialiser, struct rom_set *roms)
{
    int differing = -1;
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
    serialiser_require(serialiser, differing < 0 || roms->firmware != FIRMWARE_OPEN);
    return differing;
}

static void add_id(GArray *ids, uint64_t id)
{
    for (unsigned i = 0; i < ids->len; i++)
        if (g_array_index(ids, uint64_t, i) == id)
            return;
    if (id)
        g_array_append_val(ids, id);
}

static void list_media(const struct episode *episode, GArray *discs, GArray *tapes)
{
    const struct machine_state *states[] = {&episode->first, &episode->last};
    for (size_t i = 0; i < G_N_ELEMENTS(states); i++) {
        add_id(tapes, states[i]->serial.deck.tape_id);
        for (unsigned drive = 0; drive < FLOPPY_DRIVES; drive++) {
            add_id(discs, states[i]->floppy.drives[drive].disc);
            add_id(discs, states[i]->floppy.drives[drive].inserted);
        }
    }
    for (unsigned i = 0; i < episode->inputs->len; i++) {
        struct input input = input_at(episode, i)->input;
        if (input.kind == INPUT_DISC || input.kind == INPUT_TAPE)
            add_id(input.kind == INPUT_DISC ? discs : tapes, input.value);
    }
}

static void media_serialise(struct serialiser *serialiser, const struct episode *episode, const struct machine *machine)
{
    g_autoptr(GArray) discs = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_autoptr(GArray) tapes = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    list_media(episode, discs, tapes);

    struct serialiser_chunk chunk = serialiser_begin_chunk(serialiser, "DSCS");
    disc_shelf_serialise(serialiser, machine_disc_shelf(machine), (const void *)discs->data, discs->len);
    serialiser_end_chunk(serialiser, chunk);

    chunk = serialiser_begin_chunk(serialiser, "TAPS");
    tape_shelf_serialise(serialiser, machine_tape_shelf(machine), (const void *)tapes->data, tapes->len);
    serialiser_end_chunk(serialiser, chunk);
}

static void state_serialise(struct serialiser *serialiser, const char *tag, struct machine_state *state,
                            const struct machine *machine)
{
    struct serialiser_chunk chunk = serialiser_begin_chunk(serialiser, tag);
    machine_state_serialise(serialiser, state);
    serialiser_end_chunk(serialiser, chunk);
    serialiser_require(serialiser, !serialiser->failed && state->model == machine_model(machine)->id &&
                                       floppy_is_on_shelf(&state->floppy, machine_disc_shelf(machine)) &&
                                       serial_is_on_shelf(&state->serial, machine_tape_shelf(machine)));
}

static void inputs_serialise(struct serialiser *serialiser, struct episode *episode, const struct machine *machine)
{
    struct serialiser_chunk chunk = serialiser_begin_chunk(serialiser, "INPT");
    uint32_t count = episode->inputs->len;
    serialise_u64(serialiser, &episode->end);
    serialise_u32(serialiser, &count);
    serialiser_require(serialiser,
                       episode->end >= episode->first.now && count <= serialiser->left / ARCHIVED_INPUT_SIZE);
    g_array_set_size(episode->inputs, serialiser->failed ? 0 : count);
    uint64_t previous = episode->first.now;
    for (unsigned i = 0; i < episode->inputs->len && !serialiser->failed; i++) {
        struct logged_input *entry = input_at(episode, i);
        serialise_u64(serialiser, &entry->cycle);
        serialise_u8_below(serialiser, &entry->input.kind, INPUT_KIND_COUNT);
        serialise_u16(serialiser, &entry->input.target);
        serialise_u64(serialiser, &entry->input.value);
        serialiser_require(serialiser, entry->cycle >= previous && entry->cycle <= episode->end &&
                                           machine_accepts(machine, entry->input));
        previous = entry->cycle;
    }
    serialiser_end_chunk(serialiser, chunk);
}

static void ending_serialise(struct serialiser *serialiser, struct episode *episode, const struct machine *machine)
{
    if (episode->kind == FILE_STATE) {
        state_serialise(serialiser, "LAST", &episode->last, machine);
        serialiser_require(serialiser, episode->last.now == episode->end &&
                                           episode->end - episode->first.now <= LEAD_IN_LIMIT_CYCLES);
        return;
    }
    struct serialiser_chunk chunk = serialiser_begin_chunk(serialiser, "HASH");
    serialise_u64(serialiser, &episode->ram_hash);
    serialiser_end_chunk(serialiser, chunk);
}

static void story_serialise(struct serialiser *serialiser, struct episode *episode, const struct machine *machine)
{
    media_serialise(serialiser, episode, machine);
    state_serialise(serialiser, "FRST", &episode->first, machine);
    inputs_serialise(serialiser, episode, machine);
    ending_serialise(serialiser, episode, machine);
    serialiser_require(serialiser, serialiser->left == 0);
}

void episode_write(struct episode *episode, const struct machine *machine, struct buffer *file)
{
    AUTO_BUFFER contents = {0};
    struct serialiser serialiser = serialiser_saving(&contents);
    roms_serialise(&serialiser, &episode->roms);
    story_serialise(&serialiser, episode, machine);
    struct envelope envelope = {
        .kind = episode->kind, .model = machine_model(machine)->id, .firmware = episode->roms.firmware};
    envelope_seal(envelope, &contents, file);
}

static bool suits_machine(const struct envelope *envelope, enum file_kind wanted, const struct machine *machine,
                          struct pw_error *error)
{
    const char *kind = file_kind_name(envelope->kind);
    const char *model = model_by_id(envelope->model)->name;
    if (envelope->kind != wanted)
        return error_set(error, PW_ERROR_FORMAT, "this is a %s, not a %s; open it with %s", kind,
                         file_kind_name(wanted), wanted == FILE_STATE ? "--replay" : "--restore");
    if (envelope->model != machine_model(machine)->id)
        return error_set(error, PW_ERROR_ROMS, "the %s was made on model %s, but this is model %s; use --model %s",
                         kind, model, machine_model(machine)->name, model);
    if (envelope->firmware == machine_roms(machine)->firmware)
        return true;
    bool is_open = envelope->firmware == FIRMWARE_OPEN;
    return error_set(error, PW_ERROR_ROMS, "the %s was made with other ROMs (%s); use --firmware %s", kind,
                     is_open ? "the open firmware" : "Acorn's", is_open ? "open" : "acorn");
}

static bool read_contents(struct episode *episode, const struct machine *machine, const struct envelope *envelope,
                          GBytes *contents, struct pw_error *error)
{
    struct serialiser serialiser = serialiser_loading(g_bytes_get_data(contents, NULL), g_bytes_get_size(contents));
    int bank = roms_serialise(&serialiser, &episode->roms);
    if (!serialiser.failed && bank >= 0) {
        g_autofree char *which = bank == OS_SLOT ? g_strdup("the operating system") : g_strdup_printf("slot %d", bank);
        return error_set(error, PW_ERROR_ROMS, "the %s was made with other ROMs: %s differs",
                         file_kind_name(episode->kind), which);
    }
    story_serialise(&serialiser, episode, machine);
    if (serialiser.excess)
        return error_set(error, PW_ERROR_LIMIT, "the %s is past a limit: it holds %s", file_kind_name(episode->kind),
                         serialiser.excess);
    if (serialiser.failed)
        return envelope_fail_as_damaged(envelope, "it holds a value that is out of range", error);
    if (episode->end - episode->first.now > RECORDING_LIMIT_CYCLES)
        return error_set(error, PW_ERROR_LIMIT, "the recording lasts longer than the limit of %d hours",
                         RECORDING_HOURS_LIMIT);
    return true;
}

bool episode_read(struct episode *episode, const struct machine *machine, const void *bytes, size_t size,
                  struct pw_error *error)
{
    struct envelope envelope;
    if (!envelope_open(&envelope, bytes, size, error) || !suits_machine(&envelope, episode->kind, machine, error))
        return false;
    g_autoptr(GBytes) contents = envelope_contents(&envelope, error);
    return contents && read_contents(episode, machine, &envelope, contents, error);
}

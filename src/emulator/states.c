/* Going to a saved state or the start of a recording, with all that has to follow the machine there. */
#include "emulator/bundled_symbols.h"
#include "emulator/disc_box.h"
#include "emulator/emulator.h"
#include "emulator/firmware.h"
#include "emulator/ports.h"
#include "game/game.h"

static enum firmware firmware_of(const struct emulator *emulator)
{
    return machine_roms(emulator->machine)->firmware;
}

/* After a failure. True if the file may want Acorn's ROMs, and they have been found. They are not looked for until
 * then, as a machine on the open firmware seldom needs them. */
static bool find_acorn_roms(struct emulator *emulator, struct bytes file, struct pw_error *failure)
{
    const struct model *model = machine_model(emulator->machine);
    struct file_header header;
    if (failure->code != PW_ERROR_ROMS || firmware_of(emulator) == FIRMWARE_ACORN ||
        !history_identify(file.data, file.size, &header, NULL) || header.model != model->id)
        return false;
    AUTO_FREE struct rom_set *roms = memory_new(sizeof *roms);
    if (!firmware_load(model, "acorn", emulator->rom_folder, roms, NULL, failure))
        return error_prefix(failure, "it was made with other ROMs");
    history_offer_roms(emulator->history, roms);
    return true;
}

/* `end` is NULL for a state. */
static bool read_into_history(struct emulator *emulator, struct bytes file, uint64_t *end, struct pw_error *error)
{
    return end ? history_replay(emulator->history, file.data, file.size, end, error)
               : history_restore(emulator->history, file.data, file.size, error);
}

static bool go_to(struct emulator *emulator, struct bytes file, uint64_t *end, struct pw_error *error)
{
    enum firmware before = firmware_of(emulator);
    struct pw_error failure;
    if (!read_into_history(emulator, file, end, &failure) &&
        !(find_acorn_roms(emulator, file, &failure) && read_into_history(emulator, file, end, &failure)))
        return error_set(error, failure.code, "%s", failure.message);
    if (firmware_of(emulator) != before)
        emulator_notice(emulator, "The machine now has %s, on which this was saved.",
                        before == FIRMWARE_ACORN ? "the open firmware" : "Acorn's ROMs");
    return true;
}

static void follow_state(struct emulator *emulator)
{
    bundled_symbols_follow_state(emulator);
    game_note_jump(emulator->game);
}

bool emulator_restore(struct emulator *emulator, struct bytes state, struct pw_error *error)
{
    disc_box_note(emulator->discs);
    if (!go_to(emulator, state, NULL, error))
        return false;
    disc_box_restored(emulator->discs, false);
    follow_state(emulator);
    ports_plug_in(emulator->ports);
    return true;
}

bool emulator_replay(struct emulator *emulator, struct bytes recording, uint64_t *end, struct pw_error *error)
{
    disc_box_note(emulator->discs);
    if (!go_to(emulator, recording, end, error))
        return false;
    history_apply_due(emulator->history); /* One that begins at power-on has its disc put in by these. */
    disc_box_restored(emulator->discs, true);
    if (history_replay_was_cut_short(emulator->history))
        emulator_notice(emulator,
                        "The recording was cut short; it is played up to the last moment that it holds whole.");
    follow_state(emulator);
    return true;
}

bool emulator_replay_next(struct emulator *emulator, uint64_t *end)
{
    disc_box_note(emulator->discs);
    if (!history_replay_next(emulator->history, end))
        return false;
    disc_box_restored(emulator->discs, false);
    follow_state(emulator);
    return true;
}

bool emulator_restore_file(struct emulator *emulator, const char *path, struct pw_error *error)
{
    AUTO_BUFFER state = {0};
    return host_read_file(path, HISTORY_FILE_LIMIT, &state, error) &&
           (emulator_restore(emulator, buffer_bytes(&state), error) || error_prefix(error, "%s", path));
}

bool emulator_save_file(struct emulator *emulator, const char *path, struct pw_error *error)
{
    AUTO_BUFFER state = {0};
    return history_save(emulator->history, &state, error) &&
           host_write_file(emulator->files, path, buffer_bytes(&state), error);
}

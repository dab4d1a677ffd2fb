/* Going to a saved state or the start of a recording, with all that has to follow the machine there. */
#include "emulator/disc_keeper.h"
#include "emulator/emulator.h"
#include "emulator/media.h"

bool emulator_restore(struct emulator *emulator, struct bytes state, struct pw_error *error)
{
    disc_keeper_note(emulator->keeper);
    if (!history_restore(emulator->history, state.data, state.size, error))
        return false;
    disc_keeper_after_restore(emulator->keeper);
    emulator_recognise_bundled_game(emulator);
    return true;
}

bool emulator_replay(struct emulator *emulator, struct bytes recording, uint64_t *end, struct pw_error *error)
{
    if (!history_replay(emulator->history, recording.data, recording.size, end, error))
        return false;
    if (history_replay_was_cut_short(emulator->history))
        emulator_notice(emulator,
                        "The recording was cut short; it is played up to the last moment that it holds whole.");
    emulator_recognise_bundled_game(emulator);
    return true;
}

bool emulator_replay_next(struct emulator *emulator, uint64_t *end)
{
    if (!history_replay_next(emulator->history, end))
        return false;
    emulator_recognise_bundled_game(emulator);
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

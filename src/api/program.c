#include "api/program.h"

#include "api/disc_keeper.h"
#include "api/parts.h"
#include "host/file.h"
#include "machine/audio.h"

void program_keep_discs(struct pw_machine *machine, bool write_back, bool keep_copies)
{
    disc_keeper_set_policy(machine->keeper, write_back, keep_copies);
}

bool program_save_discs(struct pw_machine *machine, bool finally, struct pw_error *error)
{
    return disc_keeper_save(machine->keeper, finally, error);
}

GBytes *program_read_saved_file(const char *path, const char **model, const char **firmware, struct pw_error *error)
{
    g_autoptr(GBytes) bytes = file_read(path, HISTORY_FILE_LIMIT, error);
    enum model_id model_id;
    enum firmware kind;
    if (!bytes)
        return NULL;
    if (!history_identify(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &model_id, &kind, error)) {
        error_prefix(error, "%s", path);
        return NULL;
    }
    *model = model_by_id(model_id)->name;
    *firmware = kind == FIRMWARE_ACORN ? "acorn" : "open";
    return g_steal_pointer(&bytes);
}

bool program_replay(struct pw_machine *machine, GBytes *recording, uint64_t *end, struct pw_error *error)
{
    return history_replay(machine->history, g_bytes_get_data(recording, NULL), g_bytes_get_size(recording), end, error);
}

bool program_replay_diverged(const struct pw_machine *machine)
{
    return history_replay_diverged(machine->history);
}

void program_start_recording(struct pw_machine *machine)
{
    history_start_recording(machine->history);
}

bool program_save_recording(struct pw_machine *machine, const char *path, struct pw_error *error)
{
    AUTO_BUFFER file = {0};
    return history_recording(machine->history, &file, error) && file_replace(path, file.data, file.size, error);
}

bool program_has_acorn_firmware(const struct pw_machine *machine)
{
    return machine_roms(machine->machine)->firmware == FIRMWARE_ACORN;
}

bool program_in_block(const struct pw_machine *machine)
{
    return monitor_in_block(machine->monitor);
}

void program_set_search_hook(struct pw_machine *machine, pw_field_function *hook, void *context)
{
    monitor_set_search_hook(machine->monitor, hook, context);
}

void program_flush_sound(struct pw_machine *machine)
{
    if (machine->audio)
        audio_flush(machine->audio);
}

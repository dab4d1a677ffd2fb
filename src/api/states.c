#include "api/handle.h"
#include "emulator/firmware.h"
#include "game/game.h"

_Static_assert(PW_STATE_SIZE_LIMIT == HISTORY_FILE_LIMIT, "the limits agree");

static uint8_t *hand_over(struct buffer *file, size_t *size)
{
    *size = file->size;
    return buffer_take(file);
}

uint8_t *pw_save(struct pw_machine *machine, size_t *size)
{
    AUTO_BUFFER file = {0};
    return machine && size && history_save(machine->emulator->history, &file, NULL) ? hand_over(&file, size) : NULL;
}

uint8_t *pw_capture(struct pw_machine *machine, size_t *size, struct pw_error *error)
{
    AUTO_BUFFER capture = {0};
    bool made =
        GIVEN(machine, error) && GIVEN(size, error) && history_capture(machine->emulator->history, &capture, error);
    return made ? hand_over(&capture, size) : NULL;
}

uint8_t *pw_pack_capture(const uint8_t *capture, size_t capture_size, size_t *size, struct pw_error *error)
{
    AUTO_BUFFER file = {0};
    bool made = GIVEN(capture, error) && GIVEN(size, error) &&
                history_pack((struct bytes){capture, capture_size}, &file, error);
    return made ? hand_over(&file, size) : NULL;
}

static bool note_jump(struct pw_machine *machine, bool jumped)
{
    if (jumped)
        monitor_forget_last_stop(machine->monitor);
    return jumped;
}

bool pw_restore(struct pw_machine *machine, const uint8_t *bytes, size_t size, struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(bytes, error) &&
           note_jump(machine, emulator_restore(machine->emulator, (struct bytes){bytes, size}, error));
}

bool pw_save_file(struct pw_machine *machine, const char *path, struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(path, error) && emulator_save_file(machine->emulator, path, error);
}

bool pw_restore_file(struct pw_machine *machine, const char *path, struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(path, error) &&
           note_jump(machine, emulator_restore_file(machine->emulator, path, error));
}

uint64_t pw_hash(struct pw_machine *machine)
{
    return machine ? machine_hash(machine->emulator->machine) : 0;
}

bool pw_identify(const uint8_t *bytes, size_t size, const char **model, const char **firmware, struct pw_error *error)
{
    struct file_header header;
    if (!GIVEN(bytes, error) || !GIVEN(model, error) || !GIVEN(firmware, error) ||
        !history_identify(bytes, size, &header, error))
        return false;
    *model = model_by_id(header.model)->name;
    *firmware = firmware_name(header.firmware);
    return true;
}

bool pw_is_recording(const uint8_t *bytes, size_t size)
{
    struct file_header header;
    return bytes && history_identify(bytes, size, &header, NULL) && header.kind == FILE_RECORDING;
}

void pw_set_history(struct pw_machine *machine, bool enabled)
{
    if (machine)
        history_set_enabled(machine->emulator->history, enabled);
}

uint64_t pw_history_start(const struct pw_machine *machine)
{
    return machine ? history_start(machine->emulator->history) : 0;
}

static void seek(struct pw_machine *machine, uint64_t cycle)
{
    uint64_t from = pw_cycles(machine);
    game_seek(machine->emulator->game, cycle);
    breakpoints_follow_seek(machine->emulator->debugger, from);
}

bool pw_rewind(struct pw_machine *machine, uint64_t cycles)
{
    if (!machine || cycles > pw_cycles(machine) - pw_history_start(machine))
        return false;
    seek(machine, pw_cycles(machine) - cycles);
    return true;
}

void pw_seek(struct pw_machine *machine, uint64_t cycle)
{
    if (!machine)
        return;
    seek(machine, cycle);
    history_apply_due(machine->emulator->history);
}

void pw_take_over(struct pw_machine *machine)
{
    enum { CHANNELS = 4, AT_REST = 32768, BUTTONS = 2 };
    if (!machine)
        return;
    history_forget_future(machine->emulator->history);
    for (int key = 0; key < PW_KEY_COUNT; key++)
        if (pw_key_is_down(machine, key))
            pw_set_key(machine, key, false);
    for (unsigned channel = 0; channel < CHANNELS; channel++)
        pw_set_analog(machine, channel, AT_REST);
    for (unsigned button = 0; button < BUTTONS; button++)
        pw_set_fire(machine, button, false);
    game_forget_controls(machine->emulator->game);
}

void pw_start_recording(struct pw_machine *machine)
{
    if (machine)
        history_start_recording(machine->emulator->history);
}

bool pw_recording_cuts_replay(const struct pw_machine *machine)
{
    return machine && history_recording_cuts_replay(machine->emulator->history);
}

uint8_t *pw_take_recording(struct pw_machine *machine, size_t *size, struct pw_error *error)
{
    AUTO_BUFFER bytes = {0};
    bool made = GIVEN(machine, error) && GIVEN(size, error) &&
                history_take_recording(machine->emulator->history, &bytes, error);
    return made ? hand_over(&bytes, size) : NULL;
}

uint8_t *pw_clip(struct pw_machine *machine, uint64_t from, uint64_t to, size_t *size, struct pw_error *error)
{
    AUTO_BUFFER file = {0};
    bool made =
        GIVEN(machine, error) && GIVEN(size, error) && history_clip(machine->emulator->history, from, to, &file, error);
    return made ? hand_over(&file, size) : NULL;
}

bool pw_replay(struct pw_machine *machine, const uint8_t *bytes, size_t size, uint64_t *end, struct pw_error *error)
{
    uint64_t unwanted;
    return GIVEN(machine, error) && GIVEN(bytes, error) &&
           note_jump(machine,
                     emulator_replay(machine->emulator, (struct bytes){bytes, size}, end ? end : &unwanted, error));
}

bool pw_replay_next(struct pw_machine *machine, uint64_t *end)
{
    uint64_t unwanted;
    return machine && note_jump(machine, emulator_replay_next(machine->emulator, end ? end : &unwanted));
}

bool pw_replay_diverged(const struct pw_machine *machine)
{
    return machine && history_replay_diverged(machine->emulator->history);
}

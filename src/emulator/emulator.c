#include "emulator/emulator.h"

#include "av/audio.h"
#include "av/display.h"
#include "base/text.h"
#include "emulator/bundled.h"
#include "emulator/disc_box.h"
#include "emulator/media.h"
#include "emulator/ports.h"
#include "game/game.h"
#include "machine/keys.h"

#include <string.h>

static void pass_on_notice(void *emulator, const char *line)
{
    emulator_notice(emulator, "%s", line);
}

struct emulator *emulator_new(const struct model *model, const struct rom_set *roms)
{
    struct emulator *emulator = memory_new(sizeof *emulator);
    emulator->files = host_files_new();
    emulator->machine = machine_new(model, roms);
    emulator->history = history_new(emulator->machine);
    emulator->ports = ports_new(emulator);
    emulator->debugger = debugger_new(emulator->machine, emulator->history);
    debugger_set_notices(emulator->debugger, pass_on_notice, emulator);
    emulator->discs = disc_box_new(emulator->machine, emulator->history);
    emulator->game = game_new((struct game_surroundings){emulator->machine, emulator->history, emulator->debugger,
                                                         emulator->files, pass_on_notice, emulator});
    for (const struct bundled_file *file = bundled_files; file->name; file++)
        game_add_built_in(emulator->game, file->name, (struct bytes){file->bytes, file->size});
    return emulator;
}

void emulator_free(struct emulator *emulator)
{
    ports_free(emulator->ports);
    game_free(emulator->game);
    disc_box_free(emulator->discs);
    debugger_free(emulator->debugger);
    history_free(emulator->history);
    machine_free(emulator->machine);
    if (emulator->display)
        display_free(emulator->display);
    if (emulator->audio)
        audio_free(emulator->audio);
    host_files_free(emulator->files);
    for (size_t i = 0; i < COUNT_OF(emulator->origins); i++)
        emulator_free_image(emulator->origins[i]);
    free(emulator->rom_folder);
    free(emulator);
}

void emulator_notice(struct emulator *emulator, const char *format, ...)
{
    if (!emulator->output)
        return;
    AUTO_BUFFER text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    AUTO_FREE char *safe = text_printable(buffer_text(&text));
    text_trim(safe);
    AUTO_FREE char *line = text_format("%s\n", safe);
    emulator->output(emulator->output_context, PW_NOTICE, line);
}

void emulator_input(struct emulator *emulator, enum input_kind kind, unsigned target, uint64_t value)
{
    struct input input = {.kind = (uint8_t)kind, .target = (uint16_t)target, .value = value};
    if (target <= UINT16_MAX && machine_accepts(emulator->machine, input))
        history_input(emulator->history, input);
}

bool emulator_type(struct emulator *emulator, const char *text, struct pw_error *error)
{
    AUTO_FREE char *characters = keys_encode_text(text, error);
    if (!characters)
        return false;
    size_t room = machine_typist_room(emulator->machine);
    if (strlen(characters) > room)
        return error_set(error, PW_ERROR_LIMIT, "too much to type: there is room for %zu more characters", room);
    for (const char *character = characters; *character; character++)
        emulator_input(emulator, INPUT_TYPE, 0, (uint8_t)*character);
    return true;
}

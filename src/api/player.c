#include "api/player.h"

#include "api/parts.h"
#include "base/cycles.h"
#include "host/file.h"
#include "machine/display.h"
#include "machine/keys.h"
#include "machine/state.h"
#include "monitor/png_file.h"

_Static_assert((int)PLAYER_KEY_COUNT == KEY_COUNT, "the front end has a place for every key");
_Static_assert(1 << PLAYER_CASSETTE == LIGHT_CASSETTE && 1 << PLAYER_DRIVE_1 == LIGHT_DRIVE_1, "the lights agree");

const char *player_key_name(unsigned key)
{
    return key_name(key);
}

bool player_key_for_character(uint32_t character, int *key, bool *shifted)
{
    char text[8] = "";
    g_unichar_to_utf8(character, text);
    g_autofree char *code = keys_encode_text(text, NULL);
    uint8_t found;
    if (!code || !key_for_character((uint8_t)*code, &found, shifted))
        return false;
    *key = found;
    return true;
}

bool player_has_keypad(const struct pw_machine *machine)
{
    return machine_model(machine->machine)->id == MODEL_MASTER;
}

bool player_is_typing(const struct pw_machine *machine)
{
    return machine_typist_next_event(machine->machine) != NEVER;
}

void player_cancel_typing(struct pw_machine *machine)
{
    parts_input(machine, INPUT_TYPE, 0, TYPIST_CANCEL);
}

unsigned player_lights(const struct pw_machine *machine)
{
    return machine_lights(machine->machine);
}

bool player_tape_is_moving(struct pw_machine *machine)
{
    return machine_lights(machine->machine) & LIGHT_CASSETTE &&
           serial_tape_moving(&machine_state(machine->machine)->serial);
}

const uint8_t *player_picture_so_far(struct pw_machine *machine, int *beam_x, int *beam_y)
{
    return display_picture_so_far(history_picture(machine->history), beam_x, beam_y);
}

bool player_screenshot(struct pw_machine *machine, const char *path, struct pw_error *error)
{
    return png_file_write(path, pw_pixels(machine), error);
}

bool player_restore(struct pw_machine *machine, const char *path, struct pw_error *error)
{
    g_autoptr(GBytes) state = file_read(path, HISTORY_FILE_LIMIT, error);
    return state && (pw_restore(machine, g_bytes_get_data(state, NULL), g_bytes_get_size(state), error) ||
                     error_prefix(error, "%s", path));
}

bool player_rewind(struct pw_machine *machine, uint64_t cycles)
{
    uint64_t now = pw_cycles(machine);
    if (now < history_start(machine->history) + cycles)
        return false;
    history_seek(machine->history, now - cycles);
    return true;
}

void player_take_over(struct pw_machine *machine)
{
    history_forget_future(machine->history);
    for (int key = 0; key < KEY_COUNT; key++) {
        if (key_name((unsigned)key) && machine_key_is_down(machine->machine, (unsigned)key))
            pw_set_key(machine, key, false);
    }
    for (unsigned channel = 0; channel < 4; channel++)
        pw_set_analog(machine, channel, 32768);
    for (unsigned button = 0; button < 2; button++)
        pw_set_fire(machine, button, false);
}

#include "api/handle.h"
#include "game/game.h"

bool pw_add_profile(struct pw_machine *machine, const char *name, const uint8_t *bytes, size_t size,
                    struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(name, error) && GIVEN(bytes, error) &&
           game_add_users(machine->emulator->game, name, (struct bytes){bytes, size}, error);
}

struct pw_game pw_get_game(struct pw_machine *machine)
{
    return machine ? game_describe(machine->emulator->game) : (struct pw_game){0};
}

bool pw_choose_track(struct pw_machine *machine, const char *name, struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(name, error) && game_choose_track(machine->emulator->game, name, error);
}

void pw_drive(struct pw_machine *machine, const struct pw_controls *controls)
{
    if (!machine || !controls)
        return;
    game_drive(machine->emulator->game, controls);
    if (machine->timer)
        timer_note_device(machine->timer, controls->device);
}

const char *pw_get_hint(const struct pw_machine *machine)
{
    return machine ? game_hint(machine->emulator->game) : NULL;
}

int pw_key_for_game(struct pw_machine *machine, int key)
{
    return machine ? game_key_for(machine->emulator->game, key) : key;
}

struct pw_feedback pw_get_feedback(struct pw_machine *machine)
{
    return machine ? game_feedback(machine->emulator->game) : (struct pw_feedback){0};
}

struct pw_telemetry pw_get_telemetry(struct pw_machine *machine)
{
    return machine ? game_telemetry(machine->emulator->game) : (struct pw_telemetry){0};
}

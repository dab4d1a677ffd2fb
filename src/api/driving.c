#include "api/handle.h"
#include "base/hash.h"
#include "emulator/media.h"
#include "game/game.h"
#include "machine/state.h"

bool pw_add_profile(struct pw_machine *machine, const char *name, const uint8_t *bytes, size_t size,
                    struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(name, error) && GIVEN(bytes, error) &&
           game_add_users(machine->emulator->game, name, (struct bytes){bytes, size}, error);
}

static uint64_t id_of(const struct image *image)
{
    return image ? MAX(hash_bytes(image->bytes.data, image->bytes.size), 1) : 0;
}

uint64_t pw_game_id(struct pw_machine *machine)
{
    if (!machine)
        return 0;
    struct emulator *emulator = machine->emulator;
    const struct machine_state *state = machine_state(emulator->machine);
    uint64_t disc = id_of(disc_shelf_image(machine_disc_shelf(emulator->machine), state->floppy.drives[0].disc));
    return emulator->boots_from_tape || !disc ? state->serial.deck.tape_id : disc;
}

uint64_t pw_image_id(const struct pw_image *image)
{
    return image ? id_of(&image->image) : 0;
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

int pw_key_standing_for(struct pw_machine *machine, int key)
{
    return machine ? game_key_standing_for(machine->emulator->game, key) : -1;
}

struct pw_feedback pw_get_feedback(struct pw_machine *machine)
{
    return machine ? game_feedback(machine->emulator->game) : (struct pw_feedback){0};
}

struct pw_telemetry pw_get_telemetry(struct pw_machine *machine)
{
    return machine ? game_telemetry(machine->emulator->game) : (struct pw_telemetry){0};
}

#include "api/driving.h"

#include "api/handle.h"
#include "emulator/recogniser.h"
#include "game/controls.h"

struct driving {
    struct pw_machine *machine;
    bool in_use; /* a device has been moved */
    struct controls_memory memory;
    struct controls_outputs given;
};

struct driving *driving_new(struct pw_machine *machine)
{
    struct driving *driving = g_new0(struct driving, 1);
    driving->machine = machine;
    driving_forget(driving);
    return driving;
}

void driving_free(struct driving *driving)
{
    if (driving)
        g_free(driving->given.hint);
    g_free(driving);
}

void driving_forget(struct driving *driving)
{
    g_free(driving->given.hint);
    driving->given = (struct controls_outputs){0};
    for (unsigned channel = 0; channel < CONTROLS_CHANNELS; channel++)
        driving->given.channels[channel] = CONTROLS_AT_REST;
}

static void give_changes(struct pw_machine *machine, const struct controls_outputs *now,
                         const struct controls_outputs *before)
{
    for (unsigned channel = 0; channel < CONTROLS_CHANNELS; channel++)
        if (now->channels[channel] != before->channels[channel])
            pw_set_analog(machine, channel, now->channels[channel]);
    for (unsigned button = 0; button < CONTROLS_FIRE_BUTTONS; button++)
        if (now->fire[button] != before->fire[button])
            pw_set_fire(machine, button, now->fire[button]);
    /* A key that should be held is pressed again if the player has let go of the same one on the keyboard. */
    for (unsigned key = 0; key < KEY_COUNT; key++)
        if (now->keys[key] != before->keys[key] ||
            (now->keys[key] && !machine_key_is_down(machine->emulator->machine, key)))
            pw_set_key(machine, (int)key, now->keys[key]);
}

void driving_apply(struct driving *driving, const struct driving_controls *controls)
{
    struct pw_machine *machine = driving->machine;
    driving->in_use |= controls->device != DRIVING_NO_DEVICE;
    if (!driving->in_use)
        return;
    struct controls_outputs outputs = controls_map(
        &driving->memory, controls, recogniser_profile(machine->emulator->recogniser), machine->emulator->machine);
    give_changes(machine, &outputs, &driving->given);
    if (outputs.typed)
        pw_type(machine, outputs.typed, NULL);
    g_clear_pointer(&outputs.typed, g_free);
    g_free(driving->given.hint);
    driving->given = outputs;
}

const char *driving_hint(const struct driving *driving)
{
    return driving->given.hint;
}

struct driving_feedback driving_feedback(struct pw_machine *machine)
{
    struct sampler *sampler = recogniser_sampler(machine->emulator->recogniser);
    return sampler ? sampler_feedback(sampler) : (struct driving_feedback){0};
}

struct driving_telemetry driving_telemetry(struct pw_machine *machine)
{
    struct sampler *sampler = recogniser_sampler(machine->emulator->recogniser);
    return sampler ? sampler_telemetry(sampler) : (struct driving_telemetry){0};
}

struct driving_game driving_game(struct pw_machine *machine)
{
    const struct profile *profile = recogniser_profile(machine->emulator->recogniser);
    return profile ? (struct driving_game){profile->title, profile->help->str, profile->layout}
                   : (struct driving_game){0};
}

bool pw_choose_track(struct pw_machine *machine, const char *name, struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(name, error) &&
           recogniser_choose_track(machine->emulator->recogniser, name, error);
}

#include "api/handle.h"
#include "av/audio.h"
#include "av/display.h"
#include "machine/state.h"

_Static_assert(1 << PW_LIGHT_CASSETTE == LIGHT_CASSETTE && 1 << PW_LIGHT_DRIVE_1 == LIGHT_DRIVE_1, "the lights agree");

const uint8_t *pw_pixels(struct pw_machine *machine)
{
    return machine ? display_picture(history_picture(machine->emulator->history)) : NULL;
}

const uint8_t *pw_pixels_so_far(struct pw_machine *machine, int *beam_x, int *beam_y)
{
    int unwanted;
    return machine ? display_picture_so_far(history_picture(machine->emulator->history), beam_x ? beam_x : &unwanted,
                                            beam_y ? beam_y : &unwanted)
                   : NULL;
}

struct pw_area pw_picture_area(struct pw_machine *machine)
{
    return machine ? display_area(history_picture(machine->emulator->history)) : (struct pw_area){0};
}

void pw_set_drawing(struct pw_machine *machine, bool drawing)
{
    if (!machine || drawing == (machine->emulator->display != NULL))
        return;
    struct emulator *emulator = machine->emulator;
    struct display *old = emulator->display;
    emulator->display = drawing ? display_new() : NULL;
    machine_set_display(emulator->machine, emulator->display);
    if (old)
        display_free(old);
}

bool pw_screenshot(struct pw_machine *machine, const char *path, struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(path, error) && emulator_screenshot(machine->emulator, path, error);
}

bool pw_set_sample_rate(struct pw_machine *machine, unsigned rate, struct pw_error *error)
{
    if (!GIVEN(machine, error))
        return false;
    struct audio *audio = rate ? audio_new(rate, error) : NULL;
    if (rate && !audio)
        return false;
    machine_set_audio(machine->emulator->machine, audio);
    if (machine->emulator->audio)
        audio_free(machine->emulator->audio);
    machine->emulator->audio = audio;
    return true;
}

size_t pw_take_samples(struct pw_machine *machine, int16_t *samples, size_t most)
{
    return machine && machine->emulator->audio && samples ? audio_take(machine->emulator->audio, samples, most) : 0;
}

void pw_flush_samples(struct pw_machine *machine)
{
    if (machine && machine->emulator->audio)
        audio_flush(machine->emulator->audio);
}

unsigned pw_lights(const struct pw_machine *machine)
{
    return machine ? machine_lights(machine->emulator->machine) : 0;
}

bool pw_tape_is_moving(struct pw_machine *machine)
{
    return pw_lights(machine) & LIGHT_CASSETTE &&
           serial_tape_moving(&machine_state(machine->emulator->machine)->serial);
}

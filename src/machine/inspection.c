/* Looking at a machine without disturbing it. */
#include "machine/board.h"
#include "machine/keys.h"
#include "machine/screen_text.h"

// clang-format off
uint64_t machine_cycles(const struct machine *machine) { return machine->state.now; }
uint64_t machine_fields(const struct machine *machine) { return machine->state.video.fields; }
const struct cpu *machine_cpu(const struct machine *machine) { return &machine->state.cpu; }
const struct model *machine_model(const struct machine *machine) { return machine->model; }
const struct rom_set *machine_roms(const struct machine *machine) { return &machine->roms; }
unsigned machine_sideways_slot(const struct machine *machine) { return machine->state.romsel & ROMSEL_SLOT; }
const char *machine_notice(const struct machine *machine) { return machine->notice.text; }
struct display *machine_display(const struct machine *machine) { return machine->display; }
struct audio *machine_audio(const struct machine *machine) { return machine->audio; }
struct disc_shelf *machine_disc_shelf(const struct machine *machine) { return machine->discs; }
struct tape_shelf *machine_tape_shelf(const struct machine *machine) { return machine->tapes; }
struct rom_shelf *machine_rom_shelf(const struct machine *machine) { return machine->rom_shelf; }
// clang-format on

uint64_t machine_cycles_within_field(const struct machine *machine)
{
    return machine->deadlines[EVENT_VIDEO] - MIN(machine->deadlines[EVENT_VIDEO], machine->state.now);
}

bool machine_key_is_down(const struct machine *machine, unsigned key)
{
    const struct keyboard *keyboard = &machine->state.keyboard;
    return key >= KEY_BREAK ? keyboard->break_is_down : keyboard_rows(keyboard, key_column(key)) >> key_row(key) & 1;
}

char *machine_screen_text(const struct machine *machine)
{
    const uint8_t *font = machine->roms.banks[machine->model->font_slot] + machine->model->font_offset;
    return screen_text(&machine->state.video, board_displayed_ram(machine), font);
}

unsigned machine_lights(const struct machine *machine)
{
    const struct machine_state *state = &machine->state;
    return (state->latch & LATCH_CAPS_LOCK ? 0U : LIGHT_CAPS_LOCK) |
           (state->latch & LATCH_SHIFT_LOCK ? 0U : LIGHT_SHIFT_LOCK) |
           (serial_motor_on(&state->serial) ? LIGHT_CASSETTE : 0U) |
           (floppy_motor_on(&state->floppy, 0) ? LIGHT_DRIVE_0 : 0U) |
           (floppy_motor_on(&state->floppy, 1) ? LIGHT_DRIVE_1 : 0U);
}

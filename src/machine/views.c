/* Looking at a machine without disturbing it. */
#include "base/ascii.h"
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

static void describe_vias(const struct machine *machine, struct buffer *out)
{
    const struct machine_state *state = &machine->state;
    buffer_printf(out, "System VIA at &FE40, with &%02X in the addressable latch\n", state->latch);
    via_describe(&state->system_via, via_tick(state->now), out);
    buffer_append_text(out, "User VIA at &FE60\n");
    via_describe(&state->user_via, via_tick(state->now), out);
}

static void describe_paging(const struct machine *machine, struct buffer *out)
{
    const struct machine_state *state = &machine->state;
    unsigned slot = machine_sideways_slot(machine);
    buffer_printf(out, "ROMSEL &%02X  slot %u, %s%s\n", state->romsel, slot,
                  machine->model->ram_slots >> slot & 1 ? "RAM" : "ROM",
                  state->romsel & ROMSEL_ANDY ? ", with ANDY at &8000" : "");
    if (machine->model->has_shadow_ram)
        buffer_printf(out, "ACCCON &%02X  displayed: %s  VDU driver: %s  other code: %s  &C000: %s\n", state->acccon,
                      state->acccon & ACCCON_D ? "shadow" : "main", state->acccon & ACCCON_E ? "shadow" : "main",
                      state->acccon & ACCCON_X ? "shadow" : "main", state->acccon & ACCCON_Y ? "HAZEL" : "MOS");
}

static void describe_cmos(const struct machine *machine, struct buffer *out)
{
    if (machine->model->has_cmos)
        mc146818_describe(&machine->state.cmos, machine->state.now, out);
    else
        buffer_append_text(out, "This model has no CMOS clock.\n");
}

// clang-format off
static void describe_crtc(const struct machine *m, struct buffer *out) { video_describe_crtc(&m->state.video, out); }
static void describe_ula(const struct machine *m, struct buffer *out) { video_describe_ula(&m->state.video, out); }
static void describe_beam(const struct machine *m, struct buffer *out) { video_describe_beam(&m->state.video, out); }
static void describe_sound(const struct machine *m, struct buffer *out) { sn76489_describe(&m->state.sound, m->state.now, out); }
static void describe_fdc(const struct machine *m, struct buffer *out) { floppy_describe(&m->state.floppy, m->state.now, out); }
static void describe_adc(const struct machine *m, struct buffer *out) { upd7002_describe(&m->state.adc, m->state.now, out); }
static void describe_serial(const struct machine *m, struct buffer *out) { serial_describe(&m->state.serial, m->tapes, m->state.now, out); }
// clang-format on

static const struct {
    const char *name;
    void (*describe)(const struct machine *machine, struct buffer *out);
} devices[] = {
    {"via", describe_vias},      {"crtc", describe_crtc}, {"ula", describe_ula},   {"sound", describe_sound},
    {"fdc", describe_fdc},       {"adc", describe_adc},   {"beam", describe_beam}, {"serial", describe_serial},
    {"paging", describe_paging}, {"cmos", describe_cmos},
};

const char *machine_device_name(size_t index)
{
    return index < COUNT_OF(devices) ? devices[index].name : NULL;
}

bool machine_describe(struct machine *machine, const char *device, struct buffer *out)
{
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        if (ascii_equal(devices[i].name, device)) {
            machine_state(machine);
            devices[i].describe(machine, out);
            return true;
        }
    }
    return false;
}

#include "machine/devices.h"

#include "base/ascii.h"
#include "machine/board.h"

#include <stdio.h>

/* The video hardware lags until something needs it. */
static struct video present_video(const struct machine *machine)
{
    struct video video = machine->state.video;
    video_advance(&video, (struct video_bus){0}, machine->state.now);
    return video;
}

struct beam machine_beam(const struct machine *machine)
{
    struct video video = present_video(machine);
    return video_beam(&video);
}

static void read_vias(const struct machine *machine, struct readout *out)
{
    const struct machine_state *state = &machine->state;
    via_describe(&state->system_via, "system", via_tick(state->now), out);
    readout_group(out, "system latch");
    readout_byte(out, "IC32", state->latch);
    via_describe(&state->user_via, "user", via_tick(state->now), out);
}

static void read_crtc(const struct machine *machine, struct readout *out)
{
    struct video video = present_video(machine);
    video_describe_crtc(&video, out);
}

static void read_ula(const struct machine *machine, struct readout *out)
{
    video_ula_describe(&machine->state.video.ula, out);
}

static void read_sound(const struct machine *machine, struct readout *out)
{
    sn76489_describe(&machine->state.sound, machine->state.now, out);
}

static void read_fdc(const struct machine *machine, struct readout *out)
{
    floppy_describe(&machine->state.floppy, machine->state.now, out);
}

static void read_adc(const struct machine *machine, struct readout *out)
{
    upd7002_describe(&machine->state.adc, machine->state.now, out);
}

static void read_beam(const struct machine *machine, struct readout *out)
{
    static const char *const areas[] = {
        [BEAM_BORDER] = "border", [BEAM_DISPLAY] = "display", [BEAM_SYNC] = "vertical sync"};
    struct beam beam = machine_beam(machine);
    readout_group(out, "time");
    readout_number(out, "field", (int64_t)beam.field, "");
    readout_number(out, "line", (int64_t)beam.line, "");
    readout_number(out, "since vertical sync", (int64_t)beam.cycles_since_vsync, "cycles");
    readout_group(out, "place");
    readout_number(out, "row", beam.row, "");
    readout_number(out, "raster", beam.raster, "");
    readout_number(out, "column", beam.column, "");
    readout_choice(out, "in", beam.area, areas);
    if (beam.area == BEAM_DISPLAY)
        readout_word(out, "address", beam.address);
}

static void read_serial(const struct machine *machine, struct readout *out)
{
    serial_describe(&machine->state.serial, machine->tapes, machine->state.now, out);
}

static void read_paging(const struct machine *machine, struct readout *out)
{
    static const char *const kinds[] = {[MEMORY_ABSENT] = "empty", [MEMORY_RAM] = "RAM", [MEMORY_ROM] = "ROM"};
    const struct machine_state *state = &machine->state;
    const struct paging *paging = machine->model->paging;
    readout_group(out, "sideways");
    readout_byte(out, "ROMSEL", state->romsel);
    readout_number(out, "slot", machine_sideways_slot(machine), "");
    readout_choice(out, "holds", machine->banks[machine_sideways_slot(machine)].kind, kinds);
    if (paging->romsel_mask & ROMSEL_ANDY)
        readout_flag(out, "ANDY", state->romsel & ROMSEL_ANDY);
    if (paging->acccon_mask) {
        readout_group(out, "shadow");
        readout_byte(out, "ACCCON", state->acccon);
        readout_either(out, "displayed", state->acccon & ACCCON_D, "main", "shadow");
        readout_either(out, "VDU driver", state->acccon & ACCCON_E, "main", "shadow");
        readout_either(out, "other code", state->acccon & ACCCON_X, "main", "shadow");
        readout_either(out, "&C000", state->acccon & ACCCON_Y, "MOS", "HAZEL");
    }
    for (unsigned slot = 0; slot < SIDEWAYS_SLOTS; slot++) {
        char name[8];
        snprintf(name, sizeof name, "%u", slot);
        readout_group(out, "slots %u-%u", slot & 8, slot | 7);
        readout_choice(out, name, machine->banks[slot].kind, kinds);
    }
}

static void read_cmos(const struct machine *machine, struct readout *out)
{
    if (machine->model->has_cmos)
        mc146818_describe(&machine->state.cmos, machine->state.now, out);
}

static const struct {
    const char *name;
    void (*read)(const struct machine *machine, struct readout *out);
} devices[] = {
    {"via", read_vias}, {"crtc", read_crtc}, {"ula", read_ula},       {"sound", read_sound},   {"fdc", read_fdc},
    {"adc", read_adc},  {"beam", read_beam}, {"serial", read_serial}, {"paging", read_paging}, {"cmos", read_cmos},
};

const char *machine_device_name(size_t index)
{
    return index < COUNT_OF(devices) ? devices[index].name : NULL;
}

bool machine_read_device(const struct machine *machine, const char *name, struct readout *readout)
{
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        if (ascii_equal(devices[i].name, name)) {
            devices[i].read(machine, readout);
            return true;
        }
    }
    return false;
}

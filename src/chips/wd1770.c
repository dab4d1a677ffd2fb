#include "base/cycles.h"
#include "chips/wd1770_internal.h"

enum { SPIN_UP_PULSES = 6, MOTOR_OFF_PULSES = 10, RESTORE_FROM = 255 };
enum { MILLISECOND = 2000, START_CYCLES = 64 };

/* The 1772's figures are those of Jean Louis-Guerin's corrected edition of its data sheet. */
static const struct {
    const char *name;
    uint8_t step_ms[4], settle_ms;
} variants[] = {
    [WD1770] = {"1770", {6, 12, 20, 30}, 30},
    [WD1772] = {"1772", {6, 12, 2, 3}, 15},
};

static void count_index_pulses(struct wd1770 *fdc, enum wd1770_phase phase, uint16_t count)
{
    fdc->phase = (uint8_t)phase;
    fdc->count = count;
    fdc->head.at = index_pulse_after(fdc->head.at, 1);
}

/* An empty drive gives no index pulses, so then a count never ends. */
static void pass_index(struct wd1770 *fdc, bool turning)
{
    fdc->intrq |= turning && fdc->interrupt_at_index;
    if (!turning || --fdc->count != 0) {
        fdc->head.at += TURN_CYCLES;
    } else if (fdc->phase == SPINNING_UP) {
        fdc->phase = STARTING;
    } else {
        fdc->status &= (uint8_t) ~(WD1770_MOTOR_ON | (fdc->shows_drive_lines ? WD1770_SPUN_UP : 0));
        fdc->phase = STOPPED;
    }
}

static void go_idle(struct wd1770 *fdc)
{
    fdc->status &= (uint8_t)~WD1770_BUSY;
    count_index_pulses(fdc, IDLING, MOTOR_OFF_PULSES);
}

static void settle(struct wd1770 *fdc)
{
    bool settles = fdc->command & FLAG_SETTLE;
    fdc->head.at += settles ? variants[fdc->variant].settle_ms * (unsigned)MILLISECOND : 0;
    fdc->phase = settles || !wd1770_is_positioning(fdc) ? ON_TRACK : FINISHING;
}

static void step(struct wd1770 *fdc, const struct cable *cable, bool updates_track, enum wd1770_phase next)
{
    if (!fdc->inwards && cable->sense(cable->drives).track_zero) {
        fdc->track = 0;
        settle(fdc);
        return;
    }
    if (updates_track)
        fdc->track = (uint8_t)(fdc->track + (fdc->inwards ? 1 : -1));
    cable->step(cable->drives, fdc->inwards);
    fdc->head.at += variants[fdc->variant].step_ms[fdc->command & 3] * (uint64_t)MILLISECOND;
    fdc->phase = (uint8_t)next;
}

static void seek(struct wd1770 *fdc, const struct cable *cable)
{
    if (fdc->track == fdc->data) {
        settle(fdc);
        return;
    }
    fdc->inwards = fdc->data > fdc->track;
    step(fdc, cable, true, SEEKING);
}

static void start(struct wd1770 *fdc, const struct cable *cable)
{
    unsigned operation = wd1770_operation(fdc);
    if (!wd1770_is_positioning(fdc)) {
        settle(fdc);
        return;
    }
    fdc->status |= WD1770_SPUN_UP;
    if (operation == RESTORE) {
        fdc->track = RESTORE_FROM;
        fdc->data = 0;
    }
    if (operation == RESTORE || operation == SEEK) {
        seek(fdc, cable);
        return;
    }
    if (operation != STEP)
        fdc->inwards = operation == STEP_IN;
    step(fdc, cable, fdc->command & FLAG_UPDATE_TRACK, STEPPED);
}

static void act(struct wd1770 *fdc, const struct cable *cable)
{
    switch (fdc->phase) {
    case IDLING:
    case SPINNING_UP:
        pass_index(fdc, cable->sense(cable->drives).turning);
        break;
    case STARTING:
        start(fdc, cable);
        break;
    case SEEKING:
        seek(fdc, cable);
        break;
    case STEPPED:
        settle(fdc);
        break;
    case FINISHING:
        fdc->intrq = true;
        go_idle(fdc);
        break;
    default:
        wd1770_work_on_track(fdc, cable);
    }
}

static void force_interrupt(struct wd1770 *fdc, uint8_t command)
{
    if (!(fdc->status & WD1770_BUSY)) {
        fdc->status = WD1770_MOTOR_ON;
        fdc->shows_drive_lines = true;
    }
    fdc->interrupt_at_index = command & FLAG_INTERRUPT_AT_INDEX;
    /* Only &D0 lets go of an immediate interrupt, and even then it lasts until the next command or read of the status.
     */
    fdc->intrq = fdc->interrupt_held || (command & FLAG_INTERRUPT_NOW);
    fdc->interrupt_held = fdc->intrq && (command & (FLAG_INTERRUPT_NOW | FLAG_INTERRUPT_AT_INDEX));
    go_idle(fdc);
}

static void take_command(struct wd1770 *fdc, uint8_t command, uint64_t now)
{
    bool forces = (command & 0xf0) == FORCE_INTERRUPT;
    if (fdc->held_in_reset || (!forces && (fdc->status & WD1770_BUSY)))
        return;
    fdc->head.at = now + START_CYCLES;
    if (forces) {
        force_interrupt(fdc, command);
        return;
    }
    fdc->phase = STARTING;
    if (!(fdc->status & WD1770_MOTOR_ON) && !(command & FLAG_NO_SPIN_UP))
        count_index_pulses(fdc, SPINNING_UP, SPIN_UP_PULSES);
    fdc->command = command;
    fdc->status = WD1770_MOTOR_ON | WD1770_BUSY;
    fdc->shows_drive_lines = wd1770_is_positioning(fdc);
    fdc->intrq = fdc->interrupt_held;
    fdc->interrupt_at_index = false;
}

void wd1770_power_on(struct wd1770 *fdc, enum wd1770_variant variant)
{
    *fdc = (struct wd1770){.variant = (uint8_t)variant};
}

void wd1770_set_pins(struct wd1770 *fdc, bool reset, bool double_density)
{
    if (reset)
        *fdc = (struct wd1770){.variant = fdc->variant, .track = fdc->track, .sector = 1, .data = fdc->data};
    fdc->held_in_reset = reset;
    fdc->head.double_density = double_density;
}

uint64_t wd1770_next_event(const struct wd1770 *fdc)
{
    return fdc->phase == STOPPED ? NEVER : fdc->head.at;
}

void wd1770_advance(struct wd1770 *fdc, const struct cable *cable, uint64_t now)
{
    while (fdc->phase != STOPPED && fdc->head.at <= now)
        act(fdc, cable);
}

uint8_t wd1770_peek(const struct wd1770 *fdc, struct drive_lines lines, enum wd1770_port port, uint64_t now)
{
    uint8_t status = fdc->status;
    if (fdc->shows_drive_lines && (status & WD1770_MOTOR_ON))
        status |= (lines.write_protected ? WD1770_WRITE_PROTECT : 0) | (lines.track_zero ? WD1770_TRACK_ZERO : 0) |
                  (index_is_passing(lines, now) ? WD1770_INDEX : 0);
    const uint8_t values[] = {status, fdc->track, fdc->sector, fdc->data};
    return values[port];
}

uint8_t wd1770_read(struct wd1770 *fdc, const struct cable *cable, enum wd1770_port port, uint64_t now)
{
    wd1770_advance(fdc, cable, now);
    if (port == WD1770_STATUS)
        fdc->intrq = fdc->interrupt_held;
    else if (port == WD1770_DATA)
        fdc->status &= (uint8_t)~WD1770_DRQ;
    return wd1770_peek(fdc, cable->sense(cable->drives), port, now);
}

void wd1770_write(struct wd1770 *fdc, const struct cable *cable, enum wd1770_port port, uint8_t value, uint64_t now)
{
    wd1770_advance(fdc, cable, now);
    switch (port) {
    case WD1770_COMMAND:
        take_command(fdc, value, now);
        break;
    case WD1770_TRACK:
        fdc->track = value;
        break;
    case WD1770_SECTOR:
        if (!fdc->held_in_reset)
            fdc->sector = value;
        break;
    case WD1770_DATA:
        fdc->data = value;
        fdc->status &= (uint8_t)~WD1770_DRQ;
        break;
    }
}

void wd1770_serialise(struct serialiser *serialiser, struct wd1770 *fdc, uint64_t now)
{
    serialise_u8_below(serialiser, &fdc->variant, COUNT_OF(variants));
    serialise_u8_below(serialiser, &fdc->phase, PHASES);
    head_serialise(serialiser, &fdc->head, fdc->phase != STOPPED, now);
    serialise_u64(serialiser, &fdc->give_up_at);
    serialiser_require(serialiser, is_soon(fdc->give_up_at, now));
    serialise_u16(serialiser, &fdc->count);
    serialise_bytes(serialiser, fdc->id, sizeof fdc->id);
    uint8_t *const bytes[] = {&fdc->status, &fdc->command, &fdc->track, &fdc->sector, &fdc->data, &fdc->shifted};
    for (size_t i = 0; i < COUNT_OF(bytes); i++)
        serialise_u8(serialiser, bytes[i]);
    bool *const flags[] = {&fdc->intrq,         &fdc->shows_drive_lines,  &fdc->inwards,       &fdc->held_in_reset,
                           &fdc->has_read_data, &fdc->interrupt_at_index, &fdc->interrupt_held};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        serialise_bool(serialiser, flags[i]);
}

void wd1770_describe(const struct wd1770 *fdc, struct readout *out)
{
    static const char *const operations[] = {[RESTORE >> 4] = "restore",
                                             [SEEK >> 4] = "seek",
                                             [STEP >> 4] = "step",
                                             [STEP_IN >> 4] = "step in",
                                             [STEP_OUT >> 4] = "step out",
                                             [READ_SECTOR >> 4] = "read sector",
                                             [WRITE_SECTOR >> 4] = "write sector",
                                             [READ_ADDRESS >> 4] = "read address",
                                             [FORCE_INTERRUPT >> 4] = "force interrupt",
                                             [READ_TRACK >> 4] = "read track",
                                             [WRITE_TRACK >> 4] = "write track"};
    readout_group(out, "%s", variants[fdc->variant].name);
    readout_add(out, "status", READING_BYTE, fdc->status,
                fdc->held_in_reset          ? "in reset"
                : fdc->status & WD1770_BUSY ? "busy"
                                            : "idle");
    readout_either(out, "density", fdc->head.double_density, "single", "double");
    readout_flag(out, "INTRQ", fdc->intrq);
    readout_flag(out, "DRQ", wd1770_drq(fdc));
    readout_group(out, "registers");
    readout_add(out, "command", READING_BYTE, fdc->command, operations[wd1770_operation(fdc) >> 4]);
    readout_number(out, "track", fdc->track, "");
    readout_number(out, "sector", fdc->sector, "");
    readout_byte(out, "data", fdc->data);
}

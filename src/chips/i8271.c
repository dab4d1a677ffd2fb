#include "base/cycles.h"
#include "chips/i8271_internal.h"

enum { SELECTS = I8271_SELECT_0 | I8271_SELECT_1 };

/* The drive control input port. Bits 0 and 7 read as 1 on a BBC Micro. */
enum {
    IN_FIXED = 0x81,
    IN_TRACK_ZERO = 0x02,
    IN_READY_0 = 0x04,
    IN_WRITE_PROTECT = 0x08,
    IN_INDEX = 0x10,
    IN_READY_1 = 0x40,
};

/* The data sheet's units, doubled by the slower clock for 5.25 inch drives. */
enum { STEP_UNIT_CYCLES = 4000, SETTLE_UNIT_CYCLES = 4000, LOAD_UNIT_CYCLES = 16000 };
enum { FASTEST_STEP_CYCLES = 6000, START_CYCLES = 200 };
enum { CURRENT_TRACK = 2, FIRST_INNER_TRACK = 43, RECALIBRATION_STEPS = 255, NEVER_UNLOAD = 15, SPECIFIED_VALUES = 3 };

static uint8_t input_port(const struct i8271 *fdc, const struct cable *cable, uint64_t now)
{
    struct drive_lines lines = cable->sense(cable->drives);
    unsigned ready = fdc->outputs & I8271_SELECT_1 ? IN_READY_1 : IN_READY_0;
    return (uint8_t)(IN_FIXED | (lines.track_zero ? IN_TRACK_ZERO : 0) | (lines.turning ? ready : 0) |
                     (lines.write_protected ? IN_WRITE_PROTECT : 0) | (index_is_passing(lines, now) ? IN_INDEX : 0));
}

static uint8_t read_special(const struct i8271 *fdc, const struct cable *cable, unsigned address, uint64_t now)
{
    address &= 0x3f;
    if (address < I8271_REGISTERS)
        return fdc->registers[address];
    return address == INPUT_PORT ? input_port(fdc, cable, now) : address == OUTPUT_PORT ? fdc->outputs : 0;
}

static void write_special(struct i8271 *fdc, unsigned address, uint8_t value)
{
    address &= 0x3f;
    if (address < I8271_REGISTERS)
        fdc->registers[address] = value;
    else if (address == OUTPUT_PORT)
        fdc->outputs = value;
}

static void unload_head(struct i8271 *fdc)
{
    fdc->outputs &= I8271_OPTIONAL_OUTPUT;
    fdc->unload_at = NEVER;
}

static void go_idle(struct i8271 *fdc, uint64_t now)
{
    unsigned turns = fdc->registers[UNLOAD_AND_LOAD] >> 4;
    fdc->phase = IDLE;
    fdc->status &= (uint8_t)~I8271_BUSY;
    if (turns == 0 && i8271_operation(fdc) != WRITE_SPECIAL)
        unload_head(fdc);
    else if (turns != 0 && turns != NEVER_UNLOAD)
        fdc->unload_at = index_pulse_after(now, turns);
}

static void answer(struct i8271 *fdc, uint8_t result, uint64_t now)
{
    fdc->result = result;
    fdc->status |= I8271_RESULT_FULL;
    go_idle(fdc, now);
}

static void load_head(struct i8271 *fdc, bool has_stepped)
{
    if (!(fdc->outputs & I8271_LOAD_HEAD))
        fdc->head.at += (fdc->registers[UNLOAD_AND_LOAD] & 0x0fU) * LOAD_UNIT_CYCLES;
    else if (has_stepped)
        fdc->head.at += (uint64_t)fdc->registers[SETTLING_TIME] * SETTLE_UNIT_CYCLES;
    fdc->outputs |= I8271_LOAD_HEAD;
    fdc->phase = ON_TRACK;
}

static uint8_t *selected_surface(struct i8271 *fdc)
{
    return &fdc->registers[fdc->outputs & I8271_SELECT_1 ? SURFACE_1 : SURFACE_0];
}

/* Track 0 is found by the drive's sensor, and every other by counting. The data sheet has the sensor end any seek, and
 * low current start at track 44; both follow beebjit instead, whose seek is drawn from the chip's microcode. */
static void step(struct i8271 *fdc, const struct cable *cable, bool has_stepped)
{
    bool recalibrating = selected_surface(fdc)[CURRENT_TRACK] == 0;
    if (recalibrating ? cable->sense(cable->drives).track_zero : fdc->count == 0) {
        load_head(fdc, has_stepped);
    } else if (fdc->count == 0) {
        i8271_end(fdc, NO_TRACK_ZERO);
    } else {
        unsigned rate = fdc->registers[STEP_RATE];
        cable->step(cable->drives, fdc->outputs & I8271_DIRECTION);
        fdc->count--;
        fdc->head.at += rate ? rate * STEP_UNIT_CYCLES : FASTEST_STEP_CYCLES;
        fdc->phase = STEPPING;
    }
}

static void seek(struct i8271 *fdc, const struct cable *cable)
{
    uint8_t *surface = selected_surface(fdc);
    uint8_t from = surface[CURRENT_TRACK], to = (uint8_t)(fdc->registers[TRACK] + fdc->tracks_slipped);
    for (unsigned bad = 0; bad < CURRENT_TRACK; bad++)
        if (to != 0 && surface[bad] <= to)
            to++;

    fdc->count = (uint8_t)(to == 0 ? RECALIBRATION_STEPS : to > from ? to - from : from - to);
    fdc->outputs &= (uint8_t) ~(I8271_DIRECTION | I8271_LOW_CURRENT);
    fdc->outputs |= (to > from ? I8271_DIRECTION : 0) | (to >= FIRST_INNER_TRACK ? I8271_LOW_CURRENT : 0);
    surface[CURRENT_TRACK] = to;
    if (fdc->registers[MODE] & MODE_SINGLE_ACTUATOR)
        fdc->registers[SURFACE_0 + CURRENT_TRACK] = fdc->registers[SURFACE_1 + CURRENT_TRACK] = to;
    step(fdc, cable, false);
}

static uint8_t latched_input_port(struct i8271 *fdc, const struct cable *cable, uint64_t now)
{
    fdc->ready_latch &= input_port(fdc, cable, now);
    return input_port(fdc, cable, now) & (fdc->ready_latch | (uint8_t) ~(IN_READY_0 | IN_READY_1));
}

static void act(struct i8271 *fdc, const struct cable *cable)
{
    switch (fdc->phase) {
    case SEEKING:
        seek(fdc, cable);
        break;
    case STEPPING:
        step(fdc, cable, true);
        break;
    case FINISHING:
        fdc->status = (uint8_t)((fdc->status & ~I8271_DATA_REQUEST) | I8271_INT);
        answer(fdc, fdc->result, fdc->head.at);
        break;
    default:
        if (latched_input_port(fdc, cable, fdc->head.at) & (IN_READY_0 | IN_READY_1))
            i8271_work_on_track(fdc, cable);
        else
            i8271_end(fdc, NOT_READY);
    }
}

static void execute(struct i8271 *fdc, const struct cable *cable, uint64_t now)
{
    /* Choosing another drive unloads the head. */
    latched_input_port(fdc, cable, now);
    if ((fdc->command & SELECTS) != (fdc->outputs & SELECTS))
        fdc->outputs = (fdc->command & SELECTS) | (fdc->outputs & I8271_OPTIONAL_OUTPUT);

    switch (i8271_operation(fdc)) {
    case READ_DRIVE_STATUS: {
        uint8_t status = latched_input_port(fdc, cable, now);
        fdc->ready_latch = input_port(fdc, cable, now) & (IN_READY_0 | IN_READY_1);
        answer(fdc, status, now);
        break;
    }
    case SPECIFY:
        fdc->count = 0;
        fdc->phase = TAKING_SPECIFICATION;
        break;
    case WRITE_SPECIAL:
        write_special(fdc, fdc->registers[SPECIAL_ADDRESS], fdc->registers[SPECIAL_VALUE]);
        go_idle(fdc, now);
        break;
    case READ_SPECIAL:
        answer(fdc, read_special(fdc, cable, fdc->registers[SPECIAL_ADDRESS], now), now);
        break;
    default:
        fdc->result = GOOD;
        fdc->tracks_slipped = 0;
        fdc->head.at = now + START_CYCLES;
        fdc->phase = SEEKING;
    }
}

/* The scans and Format, which take five, are the commands with bits 3 and 4 clear. */
static unsigned parameter_count(uint8_t command)
{
    return command & 0x18 ? command & 3 : 5;
}

static void take_command(struct i8271 *fdc, const struct cable *cable, uint8_t command, uint64_t now)
{
    fdc->command = command;
    fdc->status = (uint8_t)((fdc->status & ~I8271_RESULT_FULL) | I8271_BUSY);
    fdc->unload_at = NEVER;
    fdc->count = 0;
    fdc->phase = TAKING_PARAMETERS;
    /* The short forms leave these out: one sector of 128 bytes. */
    fdc->registers[SIZE_AND_COUNT] = fdc->registers[SCAN_TYPE_AND_STEP] = 1;
    if (parameter_count(command) == 0)
        execute(fdc, cable, now);
}

static void take_parameter(struct i8271 *fdc, const struct cable *cable, uint8_t value, uint64_t now)
{
    if (fdc->phase == TAKING_PARAMETERS) {
        write_special(fdc, (unsigned)TRACK - fdc->count, value);
        if (++fdc->count >= parameter_count(fdc->command))
            execute(fdc, cable, now);
    } else if (fdc->phase == TAKING_SPECIFICATION) {
        write_special(fdc, fdc->registers[SPECIAL_ADDRESS] + fdc->count, value);
        if (++fdc->count >= SPECIFIED_VALUES)
            go_idle(fdc, now);
    }
}

void i8271_reset(struct i8271 *fdc)
{
    fdc->phase = IDLE;
    fdc->status = fdc->outputs = fdc->registers[MODE] = 0;
    fdc->unload_at = NEVER;
    fdc->held_in_reset = fdc->has_read_data = false;
}

uint64_t i8271_next_event(const struct i8271 *fdc)
{
    return fdc->phase >= SEEKING ? fdc->head.at : fdc->unload_at;
}

void i8271_advance(struct i8271 *fdc, const struct cable *cable, uint64_t now)
{
    while (fdc->phase >= SEEKING && fdc->head.at <= now)
        act(fdc, cable);
    if (fdc->unload_at <= now)
        unload_head(fdc);
}

uint8_t i8271_peek(const struct i8271 *fdc, unsigned port)
{
    if (port & I8271_DATA)
        return fdc->data;
    /* Ports 2 and 3 are not in the data sheet, but show the byte count on a real chip. */
    const uint8_t values[] = {fdc->status, fdc->result, fdc->registers[BLOCKS_LEFT], fdc->registers[BYTES_LEFT]};
    return values[port & 3];
}

uint8_t i8271_read(struct i8271 *fdc, const struct cable *cable, unsigned port, uint64_t now)
{
    i8271_advance(fdc, cable, now);
    if (port & I8271_DATA)
        fdc->status &= (uint8_t) ~(I8271_INT | I8271_DATA_REQUEST);
    else if (port == I8271_RESULT)
        fdc->status &= (uint8_t) ~(I8271_INT | I8271_RESULT_FULL);
    return i8271_peek(fdc, port);
}

void i8271_write(struct i8271 *fdc, const struct cable *cable, unsigned port, uint8_t value, uint64_t now)
{
    i8271_advance(fdc, cable, now);
    if (port & I8271_DATA) {
        fdc->data = value;
        fdc->status &= (uint8_t) ~(I8271_INT | I8271_DATA_REQUEST);
    } else if (port == I8271_RESET) {
        if (value & 1)
            i8271_reset(fdc);
        fdc->held_in_reset = value & 1;
    } else if (port == I8271_COMMAND && !fdc->held_in_reset) {
        take_command(fdc, cable, value, now);
    } else if (port == I8271_PARAMETER) {
        take_parameter(fdc, cable, value, now);
    }
}

void i8271_serialise(struct serialiser *serialiser, struct i8271 *fdc, uint64_t now)
{
    serialise_u8_below(serialiser, &fdc->phase, PHASES);
    head_serialise(serialiser, &fdc->head, fdc->phase >= SEEKING, now);
    serialise_u64(serialiser, &fdc->give_up_at);
    serialise_u64(serialiser, &fdc->unload_at);
    serialiser_require(serialiser, is_soon(fdc->give_up_at, now) && !fdc->head.double_density);
    serialise_bytes(serialiser, fdc->registers, sizeof fdc->registers);
    serialise_bytes(serialiser, fdc->id, sizeof fdc->id);
    uint8_t *const bytes[] = {&fdc->status,         &fdc->command,      &fdc->result,     &fdc->data,
                              &fdc->outputs,        &fdc->ready_latch,  &fdc->count,      &fdc->shifted,
                              &fdc->tracks_slipped, &fdc->key_position, &fdc->key_verdict};
    for (size_t i = 0; i < COUNT_OF(bytes); i++)
        serialise_u8(serialiser, bytes[i]);
    serialise_bool(serialiser, &fdc->held_in_reset);
    serialise_bool(serialiser, &fdc->has_read_data);
}

void i8271_describe(const struct i8271 *fdc, struct readout *out)
{
    static const char *const operations[] = {"scan",
                                             "scan with deleted",
                                             "write",
                                             "write deleted",
                                             "read",
                                             "read with deleted",
                                             "read ID",
                                             "verify",
                                             "format",
                                             "undefined",
                                             "seek",
                                             "read drive status",
                                             "undefined",
                                             "specify",
                                             "write special register",
                                             "read special register"};
    const uint8_t *registers = fdc->registers;
    readout_group(out, "8271");
    readout_add(out, "status", READING_BYTE, fdc->status, fdc->status & I8271_BUSY ? "busy" : "idle");
    readout_byte(out, "result", fdc->result);
    readout_byte(out, "data", fdc->data);
    readout_flag(out, "NMI", i8271_interrupt(fdc));
    readout_group(out, "command");
    readout_add(out, "code", READING_BYTE, fdc->command, operations[i8271_operation(fdc) >> 2]);
    readout_byte(out, "track", registers[TRACK]);
    readout_byte(out, "sector", registers[SECTOR]);
    readout_byte(out, "size and count", registers[SIZE_AND_COUNT]);
    readout_group(out, "registers");
    readout_number(out, "track 0", registers[SURFACE_0 + CURRENT_TRACK], "");
    readout_number(out, "track 1", registers[SURFACE_1 + CURRENT_TRACK], "");
    readout_byte(out, "outputs", fdc->outputs);
    readout_byte(out, "mode", registers[MODE]);
    readout_number(out, "step", 2 * (int64_t)registers[STEP_RATE], "ms");
    readout_number(out, "settle", 2 * (int64_t)registers[SETTLING_TIME], "ms");
}

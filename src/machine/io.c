/* Address decoding for pages &FC to &FE, and what a read gives where nothing answers. */
#include "machine/board.h"

/* Keeps each device's work out of the choice between them, which then saves no registers. */
#define APART __attribute__((noinline))

static enum via_reg via_register(uint16_t address)
{
    return (enum via_reg)(address & 0xf);
}

static uint8_t fetched_by_video(const struct machine *machine)
{
    return board_displayed_ram(machine)[machine_beam(machine).address];
}

/* The data bus keeps its last byte: on a model B the CPU's, and on a Master the video's. But the B's slow chips have
 * time to drain it, and the 1 MHz bus has pull-ups. Sources: measurements of real machines, in b2's issues 70 and 104
 * and in beebjit's bbc.c. Tests: empty-rom-slot.mon, master-open-bus.mon, sheila-fe18.mon. */
static uint8_t unanswered(const struct machine *machine, uint16_t address, uint8_t last_read)
{
    unsigned page = address >> 8;
    if (page >= FRED_PAGE && page < SHEILA_PAGE)
        return 0xff;
    if (!machine->state.bus_floats)
        return SHEILA_PAGE;
    if (machine->model->video_shares_bus)
        return fetched_by_video(machine);
    return page == SHEILA_PAGE && machine->sheila[address & 0xff].slow ? 0 : last_read;
}

/* A device that drives the bus for a read. The rest leave it floating. */
static enum device answering_device(const struct machine *machine, uint16_t address)
{
    enum device device = board_device_at(machine, address);
    bool is_write_only = device == DEVICE_FLOPPY_LATCH || (device == DEVICE_VIDEO && video_is_ula((uint8_t)address));
    return is_write_only || device == DEVICE_ROMSEL ? DEVICE_NONE : device;
}

static bool reads_rom_behind(const struct machine *machine, uint16_t address)
{
    return machine->state.acccon & ACCCON_TST && address >> 8 >= FRED_PAGE;
}

static bool serial_ula_floats(const struct machine *machine, uint16_t address)
{
    return machine->state.bus_floats && machine->model->video_shares_bus && serial_is_ula((uint8_t)address);
}

static uint8_t peek(const struct machine *machine, uint16_t address, uint8_t last_read)
{
    const struct machine_state *state = &machine->state;
    uint8_t low = (uint8_t)address;
    if (reads_rom_behind(machine, address))
        return machine->map.read[address >> 8][low];
    switch (answering_device(machine, address)) {
    case DEVICE_VIDEO:
        return video_peek(&state->video, low);
    case DEVICE_SERIAL:
        return serial_ula_floats(machine, address) ? fetched_by_video(machine)
                                                   : serial_peek(&state->serial, machine->tapes, low, state->now);
    case DEVICE_READABLE_ROMSEL:
        return state->romsel;
    case DEVICE_ACCCON:
        return state->acccon;
    case DEVICE_SYSTEM_VIA:
        return via_peek(&state->system_via, via_register(address), via_tick(state->now));
    case DEVICE_USER_VIA:
        return via_peek(&state->user_via, via_register(address), via_tick(state->now));
    case DEVICE_FLOPPY:
        return floppy_peek(&state->floppy, low, state->now);
    case DEVICE_ADC:
        return upd7002_peek(&state->adc, low, state->now);
    default:
        return unanswered(machine, address, last_read);
    }
}

uint8_t io_peek(const struct machine *machine, uint16_t address)
{
    return peek(machine, address, (uint8_t)(address >> 8));
}

/* Reading. Where a register only reports, nothing can have changed that needs wiring to the other chips. */

static APART uint8_t read_unclaimed(struct machine *machine, uint16_t address, uint8_t last_read)
{
    /* So that a loop of such reads does not follow the beam from further back each time. */
    if (machine->model->video_shares_bus)
        board_advance_video(machine, machine->state.now);
    return peek(machine, address, last_read);
}

/* The serial ULA has no read/write pin, so a read loads it with what is on the bus. */
static APART uint8_t read_serial(struct machine *machine, uint16_t address)
{
    struct machine_state *state = &machine->state;
    uint8_t low = (uint8_t)address, value;
    if (serial_is_status(low) && machine->deadlines[EVENT_SERIAL] > state->now)
        return mc6850_status(&state->serial.acia);
    if (serial_ula_floats(machine, address))
        serial_write(&state->serial, machine->tapes, low, value = fetched_by_video(machine), state->now);
    else
        value = serial_read(&state->serial, machine->tapes, low, state->now);
    wire_serial(machine);
    return value;
}

static APART uint8_t read_system_via(struct machine *machine, enum via_reg reg)
{
    uint8_t value = via_read(&machine->state.system_via, reg, via_tick(machine->state.now));
    if (!via_only_reports(reg))
        wire_system_via(machine, machine->state.now);
    return value;
}

static bool printer_strobe(struct machine *machine)
{
    via_advance(&machine->state.user_via, via_tick(machine->state.now));
    return via_c2_output(&machine->state.user_via, VIA_A);
}

static APART uint8_t read_user_via(struct machine *machine, enum via_reg reg)
{
    if (via_only_reports(reg))
        return via_read(&machine->state.user_via, reg, via_tick(machine->state.now));
    bool strobe = reg == VIA_ORA && printer_strobe(machine);
    uint8_t value = via_read(&machine->state.user_via, reg, via_tick(machine->state.now));
    ports_work_printer(machine, strobe);
    wire_user_via(machine);
    return value;
}

static APART uint8_t read_floppy(struct machine *machine, uint8_t low)
{
    uint8_t value = floppy_read(&machine->state.floppy, machine->discs, low, machine->state.now);
    wire_floppy(machine, machine->state.now);
    return value;
}

static APART uint8_t read_adc(struct machine *machine, uint8_t low)
{
    uint8_t value = upd7002_read(&machine->state.adc, low, machine->state.now);
    wire_adc(machine, machine->state.now);
    return value;
}

static enum device device_read_at(const struct machine *machine, uint16_t address)
{
    return reads_rom_behind(machine, address) ? DEVICE_NONE : board_device_at(machine, address);
}

uint8_t io_read(struct machine *machine, uint16_t address, uint8_t last_read)
{
    switch (device_read_at(machine, address)) {
    case DEVICE_SERIAL:
        return read_serial(machine, address);
    case DEVICE_SYSTEM_VIA:
        return read_system_via(machine, via_register(address));
    case DEVICE_USER_VIA:
        return read_user_via(machine, via_register(address));
    case DEVICE_FLOPPY:
        return read_floppy(machine, (uint8_t)address);
    case DEVICE_ADC:
        return read_adc(machine, (uint8_t)address);
    default:
        return read_unclaimed(machine, address, last_read);
    }
}

uint64_t io_is_steady_until(void *context, uint16_t address)
{
    const struct machine *machine = context;
    const struct machine_state *state = &machine->state;
    uint8_t low = (uint8_t)address;
    switch (device_read_at(machine, address)) {
    case DEVICE_SERIAL:
        return serial_is_status(low) ? NEVER : 0;
    case DEVICE_SYSTEM_VIA:
        return via_register(address) == VIA_IFR ? via_tick_time(via_next_flag(&state->system_via)) : 0;
    case DEVICE_USER_VIA:
        return via_register(address) == VIA_IFR ? via_tick_time(via_next_flag(&state->user_via)) : 0;
    case DEVICE_FLOPPY:
        return floppy_changes_only_at_events(&state->floppy, low) ? NEVER : 0;
    case DEVICE_ADC:
        return NEVER;
    default:
        return 0;
    }
}

/* Writing */

static APART void write_video(struct machine *machine, uint8_t low, uint8_t value)
{
    enum video_effect effect = video_write_at(&machine->state.video, board_video_bus(machine),
                                              &machine->video_foresight, low, value, machine->state.now);
    if (effect == VIDEO_RETIMES)
        wire_video(machine, machine->state.now);
    if (effect >= VIDEO_SCROLLS)
        memory_map_displayed(machine);
}

static APART void write_romsel(struct machine *machine, uint8_t value)
{
    if (value == machine->state.romsel)
        return;
    machine->state.romsel = value;
    memory_map_sideways(machine);
}

static APART void write_acccon(struct machine *machine, uint8_t value)
{
    if (value == machine->state.acccon)
        return;
    board_advance_video(machine, machine->state.now);
    machine->state.acccon = value;
    memory_map_all(machine);
    wire_irq(machine);
}

static APART void write_serial(struct machine *machine, uint8_t low, uint8_t value)
{
    serial_write(&machine->state.serial, machine->tapes, low, value, machine->state.now);
    wire_serial(machine);
}

static APART void write_user_via(struct machine *machine, enum via_reg reg, uint8_t value)
{
    bool strobe = (reg == VIA_ORA || reg == VIA_PCR) && printer_strobe(machine);
    via_write(&machine->state.user_via, reg, value, via_tick(machine->state.now));
    if (strobe)
        ports_work_printer(machine, strobe);
    wire_user_via(machine);
}

static APART void write_floppy(struct machine *machine, uint8_t low, uint8_t value)
{
    floppy_write(&machine->state.floppy, machine->discs, low, value, machine->state.now);
    wire_floppy(machine, machine->state.now);
}

static APART void write_adc(struct machine *machine, uint8_t low, uint8_t value)
{
    upd7002_write(&machine->state.adc, low, value, machine->state.now);
    wire_adc(machine, machine->state.now);
}

static APART void write_unclaimed(struct machine *machine, uint16_t address, uint8_t value)
{
    if (address == FIRMWARE_NOTICE_LATCH && machine->roms.firmware == FIRMWARE_OPEN &&
        firmware_notice_put(&machine->notice, value)) {
        machine->stop.reasons |= STOP_NOTICE;
        machine->must_leave = true;
    }
}

void io_write(struct machine *machine, uint16_t address, uint8_t value)
{
    uint8_t low = (uint8_t)address;
    switch (board_device_at(machine, address)) {
    case DEVICE_VIDEO:
        write_video(machine, low, value);
        break;
    case DEVICE_SERIAL:
        write_serial(machine, low, value);
        break;
    case DEVICE_ROMSEL:
    case DEVICE_READABLE_ROMSEL:
        write_romsel(machine, value & machine->model->paging->romsel_mask);
        break;
    case DEVICE_ACCCON:
        write_acccon(machine, value);
        break;
    case DEVICE_SYSTEM_VIA:
        slow_bus_write(machine, via_register(address), value);
        break;
    case DEVICE_USER_VIA:
        write_user_via(machine, via_register(address), value);
        break;
    case DEVICE_FLOPPY:
    case DEVICE_FLOPPY_LATCH:
        write_floppy(machine, low, value);
        break;
    case DEVICE_ADC:
        write_adc(machine, low, value);
        break;
    case DEVICE_NONE:
        write_unclaimed(machine, address, value);
        break;
    }
}

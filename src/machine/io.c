/* Address decoding for pages &FC to &FE, and what a read gives where nothing answers. */
#include "machine/board.h"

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

/* The serial ULA has no read/write pin, so a read loads it with what is on the bus. */
static uint8_t read_serial(struct machine *machine, uint16_t address)
{
    struct machine_state *state = &machine->state;
    if (!serial_ula_floats(machine, address))
        return serial_read(&state->serial, machine->tapes, (uint8_t)address, state->now);
    uint8_t value = fetched_by_video(machine);
    serial_write(&state->serial, machine->tapes, (uint8_t)address, value, state->now);
    return value;
}

static bool printer_strobe(struct machine *machine)
{
    via_advance(&machine->state.user_via, via_tick(machine->state.now));
    return via_c2_output(&machine->state.user_via, VIA_A);
}

static uint8_t read_user_via(struct machine *machine, enum via_reg reg)
{
    bool strobe = reg == VIA_ORA && printer_strobe(machine);
    uint8_t value = via_read(&machine->state.user_via, reg, via_tick(machine->state.now));
    ports_work_printer(machine, strobe);
    return value;
}

static void write_user_via(struct machine *machine, enum via_reg reg, uint8_t value)
{
    bool strobe = (reg == VIA_ORA || reg == VIA_PCR) && printer_strobe(machine);
    via_write(&machine->state.user_via, reg, value, via_tick(machine->state.now));
    ports_work_printer(machine, strobe);
}

uint8_t io_read(struct machine *machine, uint16_t address, uint8_t last_read)
{
    struct machine_state *state = &machine->state;
    uint8_t low = (uint8_t)address;
    uint8_t value;
    switch (reads_rom_behind(machine, address) ? DEVICE_NONE : board_device_at(machine, address)) {
    case DEVICE_SERIAL:
        value = read_serial(machine, address);
        wire_serial(machine);
        return value;
    case DEVICE_SYSTEM_VIA:
        value = via_read(&state->system_via, via_register(address), via_tick(state->now));
        wire_system_via(machine, state->now);
        return value;
    case DEVICE_USER_VIA:
        value = read_user_via(machine, via_register(address));
        wire_user_via(machine);
        return value;
    case DEVICE_FLOPPY:
        value = floppy_read(&state->floppy, machine->discs, low, state->now);
        wire_floppy(machine, state->now);
        return value;
    case DEVICE_ADC:
        value = upd7002_read(&state->adc, low, state->now);
        wire_adc(machine, state->now);
        return value;
    default:
        /* So that a loop of such reads does not follow the beam from further back each time. */
        if (machine->model->video_shares_bus)
            board_advance_video(machine, state->now);
        return peek(machine, address, last_read);
    }
}

static void write_video(struct machine *machine, uint8_t low, uint8_t value)
{
    struct video *video = &machine->state.video;
    enum video_effect effect = video_effect_of(video, low, value);
    if (effect >= (machine->display ? VIDEO_RECOLOURS : VIDEO_SCROLLS))
        board_advance_video(machine, machine->state.now);
    video_write(video, low, value);
    if (effect == VIDEO_SCROLLS)
        video_foresee_scroll(video, &machine->video_foresight);
    if (effect == VIDEO_RETIMES)
        wire_video(machine, machine->state.now);
    if (effect >= VIDEO_SCROLLS)
        memory_map_displayed(machine);
}

static void write_romsel(struct machine *machine, uint8_t value)
{
    if (value == machine->state.romsel)
        return;
    machine->state.romsel = value;
    memory_map_sideways(machine);
}

static void write_acccon(struct machine *machine, uint8_t value)
{
    if (value == machine->state.acccon)
        return;
    board_advance_video(machine, machine->state.now);
    machine->state.acccon = value;
    memory_map_all(machine);
    wire_irq(machine);
}

void io_write(struct machine *machine, uint16_t address, uint8_t value)
{
    struct machine_state *state = &machine->state;
    uint8_t low = (uint8_t)address;
    switch (board_device_at(machine, address)) {
    case DEVICE_VIDEO:
        write_video(machine, low, value);
        break;
    case DEVICE_SERIAL:
        serial_write(&state->serial, machine->tapes, low, value, state->now);
        wire_serial(machine);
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
        wire_system_via(machine, state->now);
        break;
    case DEVICE_USER_VIA:
        write_user_via(machine, via_register(address), value);
        wire_user_via(machine);
        break;
    case DEVICE_FLOPPY:
    case DEVICE_FLOPPY_LATCH:
        floppy_write(&state->floppy, machine->discs, low, value, state->now);
        wire_floppy(machine, state->now);
        break;
    case DEVICE_ADC:
        upd7002_write(&state->adc, low, value, state->now);
        wire_adc(machine, state->now);
        break;
    case DEVICE_NONE:
        if (address == FIRMWARE_NOTICE_LATCH && machine->roms.firmware == FIRMWARE_OPEN &&
            firmware_notice_put(&machine->notice, value))
            machine->stop.reasons |= STOP_NOTICE;
        break;
    }
}

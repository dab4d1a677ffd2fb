/* Address decoding for pages &FC to &FE. */
#include "machine/board.h"

/* The 1 MHz bus has pull-ups. In page &FE an unanswered read finds the address's high byte still on the data bus. */
enum { EMPTY_1MHZ_BUS = 0xff, EMPTY_SHEILA = SHEILA_PAGE };

static enum via_reg via_register(uint16_t address)
{
    return (enum via_reg)(address & 0xf);
}

static enum device device_at(const struct machine *machine, uint16_t address)
{
    return address >> 8 == SHEILA_PAGE ? machine->sheila[address & 0xff].device : DEVICE_NONE;
}

uint8_t io_peek(const struct machine *machine, uint16_t address)
{
    const struct machine_state *state = &machine->state;
    uint8_t low = (uint8_t)address;
    if (state->acccon & ACCCON_TST)
        return machine->map.read[address >> 8][low];
    switch (device_at(machine, address)) {
    case DEVICE_VIDEO:
        return video_peek(&state->video, low);
    case DEVICE_SERIAL:
        return serial_peek(&state->serial, machine->tapes, low, state->now);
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
    case DEVICE_ROMSEL:
    case DEVICE_NONE:
        break;
    }
    return address >> 8 == SHEILA_PAGE ? EMPTY_SHEILA : EMPTY_1MHZ_BUS;
}

uint8_t io_read(struct machine *machine, uint16_t address)
{
    struct machine_state *state = &machine->state;
    uint8_t low = (uint8_t)address;
    uint8_t value;
    switch (state->acccon & ACCCON_TST ? DEVICE_NONE : device_at(machine, address)) {
    case DEVICE_SERIAL:
        value = serial_read(&state->serial, machine->tapes, low, state->now);
        wire_serial(machine);
        return value;
    case DEVICE_SYSTEM_VIA:
        value = via_read(&state->system_via, via_register(address), via_tick(state->now));
        wire_system_via(machine, state->now);
        return value;
    case DEVICE_USER_VIA:
        value = via_read(&state->user_via, via_register(address), via_tick(state->now));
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
        return io_peek(machine, address);
    }
}

static void write_video(struct machine *machine, uint8_t low, uint8_t value)
{
    if (machine->display || !video_is_palette(low))
        board_advance_video(machine, machine->state.now);
    bool retimed = video_write(&machine->state.video, low, value);
    if (retimed) {
        wire_video(machine, machine->state.now);
        memory_map_displayed(machine);
    }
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

bool io_write_moves_pages(const struct machine *machine, uint16_t address)
{
    enum device device = device_at(machine, address);
    return device == DEVICE_ROMSEL || device == DEVICE_READABLE_ROMSEL || device == DEVICE_ACCCON;
}

void io_write(struct machine *machine, uint16_t address, uint8_t value)
{
    struct machine_state *state = &machine->state;
    uint8_t low = (uint8_t)address;
    switch (device_at(machine, address)) {
    case DEVICE_VIDEO:
        write_video(machine, low, value);
        break;
    case DEVICE_SERIAL:
        serial_write(&state->serial, machine->tapes, low, value, state->now);
        wire_serial(machine);
        break;
    case DEVICE_ROMSEL:
    case DEVICE_READABLE_ROMSEL:
        state->romsel = value & machine->model->paging->romsel_mask;
        machine->model->paging->map_sideways(machine);
        break;
    case DEVICE_ACCCON:
        write_acccon(machine, value);
        break;
    case DEVICE_SYSTEM_VIA:
        slow_bus_write(machine, via_register(address), value);
        wire_system_via(machine, state->now);
        break;
    case DEVICE_USER_VIA:
        via_write(&state->user_via, via_register(address), value, via_tick(state->now));
        wire_user_via(machine);
        break;
    case DEVICE_FLOPPY:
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

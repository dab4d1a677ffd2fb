/* The system VIA's port A is a slow data bus to the keyboard, the sound chip and the Master's CMOS clock. Port B
 * works the addressable latch that selects among them, and reads the fire buttons. */
#include "machine/board.h"
#include "machine/keys.h"

enum { PB_LATCH_ADDRESS = 0x07, PB_LATCH_DATA = 0x08, PB_FIRE_SHIFT = 4, PB_CMOS_ENABLE = 0x40, PB_CMOS_STROBE = 0x80 };
enum { PA_KEY_DOWN = 0x80 };

/* The links are in row 0, with bit 7 in column 2 and bit 0 in column 9. */
static unsigned rows_down(const struct machine *machine, unsigned column)
{
    if (column >= machine->model->key_columns)
        return 0;
    return keyboard_rows(&machine->state.keyboard, column) | ((unsigned)machine->state.links << column >> 9 & 1);
}

/* Row 0, which has Shift, Ctrl and the links, does not reach CA2. */
static bool rows_interrupt(unsigned rows)
{
    return rows > 1;
}

/* Left to itself the keyboard counts through its 16 columns at 1 MHz, and pulses CA2 at each that has a key down. */
uint64_t slow_bus_next_key_scan(const struct machine *machine, uint64_t now)
{
    const struct machine_state *state = &machine->state;
    if (!(state->latch & LATCH_KEYBOARD) || (state->system_via.ifr & VIA_FLAG_CA2) ||
        keyboard_is_untouched(&state->keyboard))
        return NEVER;
    for (uint64_t tick = via_tick(now) + 1; tick <= via_tick(now) + KEYBOARD_COLUMNS; tick++)
        if (rows_interrupt(rows_down(machine, tick % KEYBOARD_COLUMNS)))
            return via_tick_time(tick);
    return NEVER;
}

static bool cmos_is_enabled(const struct machine *machine)
{
    return machine->model->has_cmos && (via_port_output(&machine->state.system_via, VIA_B) & PB_CMOS_ENABLE);
}

static bool cmos_is_read(const struct machine *machine)
{
    return cmos_is_enabled(machine) && (machine->state.latch & LATCH_CMOS_DATA) &&
           (machine->state.latch & LATCH_CMOS_READ);
}

void slow_bus_drive(struct machine *machine, uint64_t now)
{
    struct machine_state *state = &machine->state;
    struct via *via = &state->system_via;
    unsigned key = via_port_output(via, VIA_A) & ~(unsigned)PA_KEY_DOWN;
    bool asks_for_key = !(state->latch & LATCH_KEYBOARD);
    unsigned rows = asks_for_key ? rows_down(machine, key_column(key)) : 0;
    uint8_t data = cmos_is_read(machine) ? state->cmos_data : 0xff;
    if (asks_for_key && !(rows >> key_row(key) & 1))
        data &= (uint8_t)~PA_KEY_DOWN;
    via_set_port(via, VIA_A, data, via_tick(now));
    via_set_port(via, VIA_B, (uint8_t) ~(state->fire_buttons << PB_FIRE_SHIFT), via_tick(now));
    via_set_c2(via, VIA_A, rows_interrupt(rows), via_tick(now));
}

static void update_latch(struct machine *machine)
{
    struct machine_state *state = &machine->state;
    unsigned port = via_port_output(&state->system_via, VIA_B);
    unsigned bit = 1U << (port & PB_LATCH_ADDRESS);
    uint8_t old = state->latch;
    state->latch = (uint8_t)(port & PB_LATCH_DATA ? old | bit : old & ~bit);
    if ((old ^ state->latch) & LATCH_SCREEN_SIZE) {
        board_advance_video(machine, state->now);
        board_show_latch_to_video(state);
        memory_map_displayed(machine);
    }
}

/* The clock takes an address as AS falls, gives data while DS is high, and takes data as DS falls. */
static void work_cmos(struct machine *machine, uint8_t old_latch, bool was_read)
{
    struct machine_state *state = &machine->state;
    uint8_t bus = via_port_output(&state->system_via, VIA_A);
    bool strobe = via_port_output(&state->system_via, VIA_B) & PB_CMOS_STROBE;
    bool takes_address = cmos_is_enabled(machine) && state->cmos_strobe && !strobe;
    state->cmos_strobe = strobe;
    if (takes_address)
        mc146818_strobe_address(&state->cmos, bus);
    if (cmos_is_read(machine) && (!was_read || takes_address))
        state->cmos_data = mc146818_read(&state->cmos, state->now);
    if (cmos_is_enabled(machine) && (old_latch & ~state->latch & LATCH_CMOS_DATA) && !(state->latch & LATCH_CMOS_READ))
        mc146818_write(&state->cmos, bus, state->now);
}

static void work_sound(struct machine *machine)
{
    struct machine_state *state = &machine->state;
    bool write_enable = !(state->latch & LATCH_SOUND);
    if (!write_enable && !state->sound.write_enable)
        return;
    audio_advance(machine->audio, &state->sound, state->now);
    sn76489_set_pins(&state->sound, write_enable, via_port_output(&state->system_via, VIA_A), state->now);
}

static void write_port(struct machine *machine, enum via_reg reg, uint8_t value)
{
    struct machine_state *state = &machine->state;
    uint8_t old_latch = state->latch;
    bool cmos_was_read = cmos_is_read(machine);
    via_write(&state->system_via, reg, value, via_tick(state->now));
    update_latch(machine);
    if (machine->model->has_cmos)
        work_cmos(machine, old_latch, cmos_was_read);
    slow_bus_drive(machine, state->now);
    work_sound(machine);
    wire_system_via_ports(machine);
}

/* CB2 is joined to the CRTC's light pen input, so a program can strobe it. */
static void write_control(struct machine *machine, enum via_reg reg, uint8_t value)
{
    struct machine_state *state = &machine->state;
    bool cb2_was_high = via_c2_output(&state->system_via, VIA_B);
    via_write(&state->system_via, reg, value, via_tick(state->now));
    if (!cb2_was_high && via_c2_output(&state->system_via, VIA_B)) {
        board_advance_video(machine, state->now);
        video_strobe_light_pen(&state->video);
    }
    wire_system_via(machine, state->now);
}

void slow_bus_write(struct machine *machine, enum via_reg reg, uint8_t value)
{
    via_advance(&machine->state.system_via, via_tick(machine->state.now));
    if (reg <= VIA_DDRA || reg == VIA_ORA_NO_HANDSHAKE)
        write_port(machine, reg, value);
    else
        write_control(machine, reg, value);
}

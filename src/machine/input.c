#include "machine/board.h"
#include "machine/keys.h"

bool machine_accepts(const struct machine *machine, struct input input)
{
    switch ((enum input_kind)input.kind) {
    case INPUT_KEY:
        return key_name(input.target) && input.value <= 1;
    case INPUT_ANALOG:
        return input.target < UPD7002_CHANNELS && input.value <= UINT16_MAX;
    case INPUT_FIRE:
        return input.target <= 1 && input.value <= 1;
    case INPUT_POKE:
        return input.value >> 8 < SPACE_COUNT;
    case INPUT_TYPE:
        return input.value <= UINT8_MAX;
    case INPUT_REGISTER:
        return input.target <= PW_PC && input.value <= UINT16_MAX;
    case INPUT_DISC:
        return input.target < FLOPPY_DRIVES * DISC_TWINS &&
               (!input.value || disc_shelf_image(machine->discs, input.value));
    case INPUT_TAPE:
        return !input.value || tape_shelf_find(machine->tapes, input.value);
    case INPUT_BOOT:
        return input.target < KEY_BREAK;
    case INPUT_ROM:
        return input.target < SIDEWAYS_SLOTS && (!input.value || rom_shelf_find(machine->rom_shelf, input.value));
    case INPUT_LINKS:
        return !machine->model->has_cmos && input.value <= UINT8_MAX;
    case INPUT_CMOS:
        return machine->model->has_cmos && input.target < MC146818_RAM_SIZE && input.value <= UINT8_MAX;
    case INPUT_CALL:
    case INPUT_PERIPHERALS:
        return true;
    case INPUT_KIND_COUNT:
        break;
    }
    return false;
}

static void call(struct machine *machine, uint16_t target)
{
    struct cpu *cpu = &machine->state.cpu;
    uint16_t pushed = (uint16_t)(cpu->pc - 1);
    cpu->entries[cpu->s] = ENTRY_JSR;
    cpu->frames[cpu->s] = (struct cpu_frame){.site = cpu->pc, .target = target};
    bus_store(machine, STACK_PAGE | cpu->s--, (uint8_t)(pushed >> 8));
    cpu->entries[cpu->s] = ENTRY_NONE;
    bus_store(machine, STACK_PAGE | cpu->s--, (uint8_t)pushed);
    cpu_set_register(cpu, PW_PC, target);
}

static void set_key(struct machine *machine, unsigned key, bool down)
{
    if (key == KEY_BREAK && down && !machine->state.keyboard.break_is_down)
        board_reset(machine);
    keyboard_set_key(&machine->state.keyboard, key, down);
}

static void boot(struct machine *machine, uint8_t key, bool is_alone)
{
    struct machine_state *state = &machine->state;
    if (state->now > 0)
        board_reset(machine);
    state->keyboard.boot_key = key;
    state->keyboard.boot_shift_ends_at = is_alone ? NEVER : state->now + PW_CYCLES_PER_SECOND;
}

void machine_apply(struct machine *machine, struct input input)
{
    struct machine_state *state = &machine->state;
    switch ((enum input_kind)input.kind) {
    case INPUT_KEY:
        set_key(machine, input.target, input.value);
        break;
    case INPUT_ANALOG:
        upd7002_set_input(&state->adc, input.target, (uint16_t)input.value);
        break;
    case INPUT_FIRE:
        state->fire_buttons = (uint8_t)((state->fire_buttons & ~(1U << input.target)) | input.value << input.target);
        break;
    case INPUT_POKE:
        space_store(machine, (enum memory_space)(input.value >> 8), input.target, (uint8_t)input.value);
        break;
    case INPUT_REGISTER:
        cpu_set_register(&state->cpu, (enum pw_register)input.target, (uint16_t)input.value);
        break;
    case INPUT_DISC:
        floppy_insert(&state->floppy, machine->discs, input.target % FLOPPY_DRIVES, input.value, state->now);
        state->floppy.drives[input.target % FLOPPY_DRIVES].twin = (uint8_t)(input.target / FLOPPY_DRIVES);
        wire_floppy(machine, state->now);
        break;
    case INPUT_TAPE:
        serial_insert_tape(&state->serial, machine->tapes, input.value, state->now);
        wire_serial(machine);
        break;
    case INPUT_TYPE:
        keyboard_queue(&state->keyboard, (uint8_t)input.value, state->now);
        break;
    case INPUT_BOOT:
        boot(machine, (uint8_t)input.target, input.value == BOOT_ALONE);
        break;
    case INPUT_CALL:
        call(machine, input.target);
        break;
    case INPUT_ROM:
        state->fitted_roms[input.target] = input.value;
        memory_find_banks(machine);
        rom_watch_arm(machine);
        memory_map_all(machine);
        break;
    case INPUT_LINKS:
        state->links = (uint8_t)~input.value;
        break;
    case INPUT_CMOS:
        state->cmos.bytes[MC146818_RAM + input.target] = (uint8_t)input.value;
        break;
    case INPUT_PERIPHERALS:
        state->has_peripherals = true;
        serial_connect_line(&state->serial);
        wire_serial(machine);
        break;
    case INPUT_KIND_COUNT:
        break;
    }
    wire_keyboard(machine, state->now);
    run_events(machine, state->now);
    memory_note_code_address(machine, state->cpu.pc);
}

size_t machine_typist_room(const struct machine *machine)
{
    return (size_t)(TYPIST_QUEUE_SIZE - machine->state.keyboard.typist.length);
}

uint64_t machine_typist_next_event(const struct machine *machine)
{
    return machine->state.keyboard.typist.next_move_at;
}

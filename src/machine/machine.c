/* A machine's life: power-on, reset, and taking or giving its state. */
#include "base/hash.h"
#include "base/memory.h"
#include "base/serialiser.h"
#include "machine/board.h"
#include "machine/cmos_defaults.h"

#include <string.h>

static bool is_blank(const uint8_t bank[ROM_SIZE])
{
    return bank[0] == 0xff && memcmp(bank, bank + 1, ROM_SIZE - 1) == 0;
}

static void find_banks(struct machine *machine)
{
    for (unsigned slot = 0; slot < SIDEWAYS_SLOTS; slot++) {
        const uint8_t *rom = machine->roms.banks[slot];
        if (machine->model->ram_slots >> slot & 1)
            machine->banks[slot] = (struct bank){machine->state.sideways_ram[slot], MEMORY_RAM};
        else
            machine->banks[slot] = (struct bank){rom, is_blank(rom) ? MEMORY_ABSENT : MEMORY_ROM};
    }
}

static void derive_from_state(struct machine *machine)
{
    find_banks(machine);
    machine->state.video.teletext_tied_high = machine->model->teletext_tied_high;
    memory_map_all(machine);
    memory_note_code_address(machine, machine->state.cpu.pc);
    wire_all(machine);
    if (machine->display)
        machine->display->resume(machine->display, &machine->state.video);
}

static void power_on(struct machine_state *state, const struct model *model)
{
    state->model = (uint8_t)model->id;
    state->latch = 0xff;
    cpu_power_on(&state->cpu, model->cpu);
    via_power_on(&state->system_via);
    via_power_on(&state->user_via);
    video_power_on(&state->video);
    board_show_latch_to_video(state);
    sn76489_power_on(&state->sound);
    upd7002_power_on(&state->adc);
    serial_power_on(&state->serial);
    keyboard_power_on(&state->keyboard);
    floppy_power_on(&state->floppy, (enum floppy_board)model->floppy_board);
    if (model->has_cmos)
        mc146818_power_on(&state->cmos, cmos_defaults);
}

static uint8_t read_before_time_starts(void *context, uint16_t address, enum cpu_access access)
{
    (void)access;
    return machine_peek(context, address);
}

struct machine *machine_new(const struct model *model, const struct rom_set *roms)
{
    struct machine *machine = memory_new(sizeof(struct machine));
    machine->model = model;
    machine->roms = *roms;
    machine->discs = disc_shelf_new();
    machine->tapes = tape_shelf_new();
    machine->first_displayed_page = RAM_SIZE >> 8;
    power_on(&machine->state, model);
    bus_connect(machine);
    rom_watch_arm(machine);
    derive_from_state(machine);
    /* Cycle 0 is the first opcode fetch, so that a monitor finds an instruction waiting. */
    cpu_step(&machine->state.cpu, &(struct cpu_bus){.read = read_before_time_starts, .context = machine});
    memory_note_code_address(machine, machine->state.cpu.pc);
    wire_video(machine, 0);
    wire_keyboard(machine, 0);
    /* Those were the pins' first levels, not edges. */
    machine->state.system_via.ifr = 0;
    return machine;
}

void machine_free(struct machine *machine)
{
    if (!machine)
        return;
    disc_shelf_free(machine->discs);
    tape_shelf_free(machine->tapes);
    free(machine);
}

/* Break does not reach the system VIA: the OS tells it from power-on by that chip's interrupt enables. */
void board_reset(struct machine *machine)
{
    struct machine_state *state = &machine->state;
    board_advance_video(machine, state->now);
    state->cpu.reset_due = true;
    state->acccon = 0;
    rom_watch_arm(machine);
    memory_map_all(machine);
    via_reset(&state->user_via, via_tick(state->now));
    wire_user_via(machine);
    floppy_reset(&state->floppy, machine->discs, state->now);
    wire_floppy(machine, state->now);
}

const struct machine_state *machine_state(struct machine *machine)
{
    struct machine_state *state = &machine->state;
    via_advance(&state->system_via, via_tick(state->now));
    via_advance(&state->user_via, via_tick(state->now));
    board_advance_video(machine, state->now);
    audio_advance(machine->audio, &state->sound, state->now);
    upd7002_advance(&state->adc, state->now);
    serial_advance(&state->serial, machine->tapes, state->now);
    floppy_advance(&state->floppy, machine->discs, state->now);
    return state;
}

void machine_adopt_state(struct machine *machine, const struct machine_state *state)
{
    machine->state = *state;
    machine->notice.length = 0;
    derive_from_state(machine);
}

void machine_replace_roms(struct machine *machine, const struct rom_set *roms)
{
    machine->roms = *roms;
    rom_watch_arm(machine);
}

uint64_t machine_hash(struct machine *machine)
{
    AUTO_BUFFER bytes = {0};
    struct serialiser serialiser = serialiser_saving(&bytes);
    machine_state(machine);
    machine_state_serialise(&serialiser, &machine->state);
    return hash_bytes(bytes.data, bytes.size);
}

void machine_set_display(struct machine *machine, struct display *display)
{
    if (display == machine->display)
        return;
    board_advance_video(machine, machine->state.now);
    machine->display = display;
    if (display)
        display->resume(display, &machine->state.video);
    memory_map_displayed(machine);
}

void machine_set_audio(struct machine *machine, struct audio *audio)
{
    audio_advance(machine->audio, &machine->state.sound, machine->state.now);
    machine->audio = audio;
}

/* A machine's life: power-on, reset, and taking or giving its state. */
#include "base/memory.h"
#include "machine/board.h"
#include "machine/cmos_defaults.h"

#include <stddef.h>
#include <string.h>

static void derive_from_state(struct machine *machine)
{
    machine->was_recording = serial_is_recording(&machine->state.serial);
    memory_find_banks(machine);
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
    /* Real RAM comes up holding anything, but mostly &FF, and games rely on bytes that the OS leaves alone: Eagle
     * Empire on &FF at &800, and Clogger on 0 in page zero. Source: jsbeeb's issues 105 and 194. */
    memset(state->ram + STACK_PAGE, 0xff, RAM_SIZE - STACK_PAGE);
    state->bus_floats = state->has_peripherals = true;
    state->latch = 0xff;
    cpu_power_on(&state->cpu, model->cpu);
    via_power_on(&state->system_via);
    via_power_on(&state->user_via);
    video_power_on(&state->video);
    board_show_latch_to_video(state);
    sn76489_power_on(&state->sound);
    upd7002_power_on(&state->adc);
    serial_power_on(&state->serial);
    serial_connect_line(&state->serial);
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

bool machine_set_translation(struct machine *machine, enum translator_zeal zeal)
{
    struct machine_state *state = &machine->state;
    _Static_assert(offsetof(struct machine_state, now) == TRANSLATOR_LARGEST_RAM, "all of the RAM comes first");
    size_t fixed_pages = machine->model->paging->shadow_ram_size ? SHADOW_PAGE : SIDEWAYS_PAGE;
    struct translator_board board = {&state->cpu,      &machine->bus,          &machine->map,
                                     (uint8_t *)state, TRANSLATOR_LARGEST_RAM, fixed_pages << 8};
    translator_free(machine->translator);
    machine->translator = translator_new(board, zeal);
    translator_set_ledger(machine->translator, machine->ledger);
    return machine->translator;
}

struct machine *machine_new(const struct model *model, const struct rom_set *roms)
{
    struct machine *machine = memory_new(sizeof(struct machine));
    machine->model = model;
    machine->roms = *roms;
    machine->discs = disc_shelf_new();
    machine->tapes = tape_shelf_new();
    machine->rom_shelf = rom_shelf_new();
    machine->first_floating_page = OS_PAGE;
    machine->first_displayed_page = RAM_SIZE >> 8;
    power_on(&machine->state, model);
    bus_connect(machine);
    machine_set_translation(machine, TRANSLATE_WHEN_WORTHWHILE);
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

static void free_shelves(struct machine *machine)
{
    disc_shelf_free(machine->discs);
    tape_shelf_free(machine->tapes);
    rom_shelf_free(machine->rom_shelf);
}

struct machine *machine_new_twin(const struct machine *machine)
{
    struct machine *twin = machine_new(machine->model, &machine->roms);
    free_shelves(twin);
    twin->discs = machine->discs;
    twin->tapes = machine->tapes;
    twin->rom_shelf = machine->rom_shelf;
    twin->borrows_shelves = true;
    return twin;
}

void machine_free(struct machine *machine)
{
    if (!machine)
        return;
    if (!machine->borrows_shelves)
        free_shelves(machine);
    translator_free(machine->translator);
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

uint64_t machine_inserted_disc(const struct machine *machine, unsigned drive)
{
    return machine->state.floppy.drives[drive].inserted;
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

bool machine_can_adopt(const struct machine *machine, const struct machine_state *state)
{
    for (unsigned slot = 0; slot < SIDEWAYS_SLOTS; slot++)
        if (state->fitted_roms[slot] && !rom_shelf_find(machine->rom_shelf, state->fitted_roms[slot]))
            return false;
    return state->model == machine->model->id && floppy_is_on_shelf(&state->floppy, machine->discs) &&
           serial_is_on_shelf(&state->serial, machine->tapes);
}

void machine_adopt_state(struct machine *machine, const struct machine_state *state)
{
    bool changes_roms = memcmp(machine->state.fitted_roms, state->fitted_roms, sizeof state->fitted_roms) != 0;
    machine->state = *state;
    if (changes_roms)
        rom_watch_arm(machine);
    machine->notice.length = 0;
    translator_note_new_ram(machine->translator);
    derive_from_state(machine);
}

void machine_replace_roms(struct machine *machine, const struct rom_set *roms)
{
    machine->roms = *roms;
    translator_note_new_roms(machine->translator);
    rom_watch_arm(machine);
}

uint64_t machine_hash(struct machine *machine)
{
    return machine_state_hash(machine_state(machine));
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

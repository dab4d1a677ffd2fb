/* How each model decodes addresses: the page tables, from ROMSEL and ACCCON. */
#include "machine/board.h"

#include <string.h>

enum { PAGES = 0x100 };

static void set_flag(struct machine *machine, unsigned first, unsigned end, unsigned flag, bool set)
{
    for (unsigned page = first; page < end; page++)
        machine->map.flags[page] = (uint8_t)((machine->map.flags[page] & ~flag) | (set ? flag : 0));
}

static void map_pages(struct machine *machine, unsigned first, unsigned end, const uint8_t *read, uint8_t *write)
{
    for (size_t page = first; page < end; page++) {
        machine->map.read[page] = read + ((page - first) << 8);
        machine->map.write[page] = write + ((page - first) << 8);
    }
}

static void map_ram(struct machine *machine, unsigned first, unsigned end, uint8_t *ram)
{
    map_pages(machine, first, end, ram, ram);
}

static void end_region_before(struct machine *machine, unsigned page)
{
    machine->map.flags[page - 1] |= PAGE_LAST;
}

void memory_prepare_map(struct machine *machine)
{
    cpu_map_prepare(&machine->map);
    machine->has_new_traps = false;
    translator_note_new_map(machine->translator);
    machine->must_leave = true;
}

/* The model B */

static void map_b_sideways(struct machine *machine)
{
    unsigned slot = machine->state.romsel & ROMSEL_SLOT;
    const struct bank *bank = &machine->banks[slot];
    map_pages(machine, SIDEWAYS_PAGE, OS_PAGE, bank->bytes,
              bank->kind == MEMORY_RAM ? machine->state.sideways_ram[slot] : machine->ignored_writes);
}

static void map_b(struct machine *machine)
{
    set_flag(machine, FRED_PAGE, SHEILA_PAGE + 1, PAGE_IO, true);
    end_region_before(machine, SIDEWAYS_PAGE);
    end_region_before(machine, OS_PAGE);
    end_region_before(machine, FRED_PAGE);
    end_region_before(machine, PAGES);
    map_ram(machine, 0, SIDEWAYS_PAGE, machine->state.ram);
    map_b_sideways(machine);
    map_pages(machine, OS_PAGE, PAGES, machine->roms.banks[OS_SLOT], machine->ignored_writes);
}

const struct paging paging_b = {.romsel_mask = ROMSEL_SLOT, .map = map_b, .map_sideways = map_b_sideways};

/* The Master lays a second 32K over that. */

static void map_master_sideways(struct machine *machine)
{
    map_b_sideways(machine);
    if (machine->state.romsel & ROMSEL_ANDY)
        map_ram(machine, SIDEWAYS_PAGE, ANDY_END, machine->state.shadow_ram);
}

static bool screen_depends_on_code(const struct machine *machine)
{
    unsigned bits = machine->state.acccon & (ACCCON_E | ACCCON_X | ACCCON_Y);
    return bits == ACCCON_E || bits == ACCCON_X;
}

static void map_master_screen(struct machine *machine)
{
    struct machine_state *state = &machine->state;
    bool depends = screen_depends_on_code(machine);
    bool in_driver = machine->in_vdu_driver;
    bool shadow = state->acccon & (depends && in_driver ? ACCCON_E : ACCCON_X);
    map_ram(machine, SHADOW_PAGE, SIDEWAYS_PAGE, (shadow ? state->shadow_ram : state->ram) + (SHADOW_PAGE << 8));
    /* The exact core then makes the first fetch on the other side of the border, and so comes back here. */
    set_flag(machine, 0, PAGES, PAGE_EXACT_CODE, depends && in_driver);
    set_flag(machine, OS_PAGE, VDU_DRIVER_END, PAGE_EXACT_CODE, depends && !in_driver);
}

static void follow_master_code(struct machine *machine)
{
    if (!screen_depends_on_code(machine))
        return;
    map_master_screen(machine);
    memory_prepare_map(machine);
}

static void map_master(struct machine *machine)
{
    map_b(machine);
    end_region_before(machine, SHADOW_PAGE);
    end_region_before(machine, ANDY_END);
    end_region_before(machine, VDU_DRIVER_END);
    map_master_screen(machine);
    map_master_sideways(machine);
    if (machine->state.acccon & ACCCON_Y)
        map_ram(machine, OS_PAGE, VDU_DRIVER_END, machine->state.shadow_ram + HAZEL_OFFSET);
}

const struct paging paging_master = {.romsel_mask = ROMSEL_SLOT | ROMSEL_ANDY,
                                     .acccon_mask = 0xff,
                                     .shadow_ram_size = RAM_SIZE,
                                     .map = map_master,
                                     .map_sideways = map_master_sideways,
                                     .follow_code = follow_master_code};

/* Either */

static bool is_blank(const uint8_t bank[ROM_SIZE])
{
    return bank[0] == 0xff && memcmp(bank, bank + 1, ROM_SIZE - 1) == 0;
}

void memory_find_banks(struct machine *machine)
{
    for (unsigned slot = 0; slot < SIDEWAYS_SLOTS; slot++) {
        const uint8_t *fitted = rom_shelf_find(machine->rom_shelf, machine->state.fitted_roms[slot]);
        const uint8_t *own = machine->roms.banks[slot];
        if (fitted)
            machine->banks[slot] = (struct bank){fitted, MEMORY_ROM};
        else if (machine->model->ram_slots >> slot & 1)
            machine->banks[slot] = (struct bank){machine->state.sideways_ram[slot], MEMORY_RAM};
        else
            machine->banks[slot] = (struct bank){own, is_blank(own) ? MEMORY_ABSENT : MEMORY_ROM};
    }
}

/* What an empty socket gives depends on the moment, so the cores are told that it is I/O. */
static void map_floating_pages(struct machine *machine)
{
    const struct machine_state *state = &machine->state;
    bool floats = state->bus_floats && machine->banks[state->romsel & ROMSEL_SLOT].kind == MEMORY_ABSENT;
    unsigned first = !floats ? OS_PAGE : state->romsel & ROMSEL_ANDY ? ANDY_END : SIDEWAYS_PAGE;
    if (first == machine->first_floating_page)
        return;
    machine->first_floating_page = first;
    set_flag(machine, SIDEWAYS_PAGE, first, PAGE_IO, false);
    set_flag(machine, first, OS_PAGE, PAGE_IO, true);
    memory_prepare_map(machine);
}

void memory_map_sideways(struct machine *machine)
{
    machine->model->paging->map_sideways(machine);
    translator_note_paging(machine->translator);
    machine->must_leave = true;
    map_floating_pages(machine);
}

void memory_map_all(struct machine *machine)
{
    machine->model->paging->map(machine);
    map_floating_pages(machine);
    memory_prepare_map(machine);
    memory_map_displayed(machine);
}

void memory_map_displayed(struct machine *machine)
{
    unsigned first = machine->display ? video_lowest_address(&machine->state.video) >> 8U : SIDEWAYS_PAGE;
    if (first == machine->first_displayed_page)
        return;
    machine->first_displayed_page = first;
    set_flag(machine, 0, first, PAGE_DISPLAYED, false);
    set_flag(machine, first, SIDEWAYS_PAGE, PAGE_DISPLAYED, true);
    memory_prepare_map(machine);
}

void memory_before_displayed_store(void *context, uint16_t address, uint64_t now)
{
    struct machine *machine = context;
    struct video *video = &machine->state.video;
    struct video_span *span = &machine->video_foresight.span;
    if (!video_span_holds_until(span, video, now + 1) || video_span_has(span, address))
        video_advance_for_store(video, board_video_bus(machine), span, address, now + 1);
}

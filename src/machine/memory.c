/* The page tables. */
#include "machine/board.h"

enum { SHADOW_PAGE = 0x30, SIDEWAYS_PAGE = 0x80, ANDY_END = 0x90, PAGES = 0x100 };
enum { HAZEL_OFFSET = 0x1000 };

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

void memory_map_sideways(struct machine *machine)
{
    struct machine_state *state = &machine->state;
    unsigned slot = state->romsel & ROMSEL_SLOT;
    if (machine->model->ram_slots >> slot & 1)
        map_ram(machine, SIDEWAYS_PAGE, OS_PAGE, state->sideways_ram[slot]);
    else
        map_pages(machine, SIDEWAYS_PAGE, OS_PAGE, machine->roms.banks[slot], machine->ignored_writes);
    if (state->romsel & ROMSEL_ANDY)
        map_ram(machine, SIDEWAYS_PAGE, ANDY_END, state->shadow_ram);
}

static bool map_depends_on_code(const struct machine *machine)
{
    unsigned bits = machine->state.acccon & (ACCCON_E | ACCCON_X | ACCCON_Y);
    return bits == ACCCON_E || bits == ACCCON_X;
}

static void map_shadow(struct machine *machine)
{
    struct machine_state *state = &machine->state;
    bool depends = map_depends_on_code(machine);
    bool in_driver = machine->in_vdu_driver;
    bool shadow = state->acccon & (depends && in_driver ? ACCCON_E : ACCCON_X);
    map_ram(machine, SHADOW_PAGE, SIDEWAYS_PAGE, (shadow ? state->shadow_ram : state->ram) + (SHADOW_PAGE << 8));
    /* The exact core then makes the first fetch on the other side of the border, and so comes back here. */
    set_flag(machine, 0, PAGES, PAGE_EXACT_CODE, depends && in_driver);
    set_flag(machine, OS_PAGE, VDU_DRIVER_END, PAGE_EXACT_CODE, depends && !in_driver);
    cpu_map_prepare(&machine->map);
}

void memory_note_code_address(struct machine *machine, uint16_t pc)
{
    bool in_driver = memory_is_vdu_driver(pc);
    if (in_driver == machine->in_vdu_driver)
        return;
    machine->in_vdu_driver = in_driver;
    if (map_depends_on_code(machine))
        map_shadow(machine);
}

void memory_map_displayed(struct machine *machine)
{
    unsigned first = machine->display ? video_lowest_address(&machine->state.video) >> 8U : SIDEWAYS_PAGE;
    if (first == machine->first_displayed_page)
        return;
    machine->first_displayed_page = first;
    set_flag(machine, 0, first, PAGE_DISPLAYED, false);
    set_flag(machine, first, SIDEWAYS_PAGE, PAGE_DISPLAYED, true);
    cpu_map_prepare(&machine->map);
}

void memory_before_displayed_store(void *context, uint16_t address, uint64_t now)
{
    struct machine *machine = context;
    if (video_store_matters(&machine->state.video, address, now + 1))
        board_advance_video(machine, now + 1);
}

void memory_map_all(struct machine *machine)
{
    static const unsigned region_ends[] = {SIDEWAYS_PAGE, OS_PAGE, FRED_PAGE, PAGES};
    static const unsigned shadow_region_ends[] = {SHADOW_PAGE, ANDY_END, VDU_DRIVER_END};
    struct machine_state *state = &machine->state;
    set_flag(machine, FRED_PAGE, SHEILA_PAGE + 1, PAGE_IO, true);
    for (size_t i = 0; i < COUNT_OF(region_ends); i++)
        machine->map.flags[region_ends[i] - 1] |= PAGE_LAST;
    for (size_t i = 0; machine->model->has_shadow_ram && i < COUNT_OF(shadow_region_ends); i++)
        machine->map.flags[shadow_region_ends[i] - 1] |= PAGE_LAST;

    map_ram(machine, 0, SHADOW_PAGE, state->ram);
    map_shadow(machine);
    memory_map_sideways(machine);
    map_pages(machine, OS_PAGE, PAGES, machine->roms.banks[OS_SLOT], machine->ignored_writes);
    if (state->acccon & ACCCON_Y)
        map_ram(machine, OS_PAGE, VDU_DRIVER_END, state->shadow_ram + HAZEL_OFFSET);
    memory_map_displayed(machine);
}

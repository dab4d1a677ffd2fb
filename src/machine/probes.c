#include "machine/board.h"

/* Main RAM, the OS and I/O have the cells of their addresses. Shadow RAM has the next 64K, and the banks follow. */
enum { SHADOW_CELLS = 0x10000, BANK_CELLS = 0x20000 };
_Static_assert(BANK_CELLS + SIDEWAYS_SLOTS * ROM_SIZE == LEDGER_CELLS, "every byte has a cell");

uint32_t machine_cell(const struct machine *machine, enum memory_space space, uint16_t address)
{
    space = space == SPACE_CPU ? machine_space_at(machine, address) : space;
    if (space >= SPACE_BANK)
        return BANK_CELLS + (uint32_t)(space - SPACE_BANK) * ROM_SIZE + address % ROM_SIZE;
    return (space == SPACE_SHADOW ? SHADOW_CELLS : 0U) + address;
}

enum memory_space cell_space(uint32_t cell)
{
    unsigned page = cell >> 8;
    if (cell >= SHADOW_CELLS)
        return cell < BANK_CELLS ? SPACE_SHADOW : SPACE_BANK + (cell - BANK_CELLS) / ROM_SIZE;
    return page < SIDEWAYS_PAGE ? SPACE_MAIN : page >= FRED_PAGE && page <= SHEILA_PAGE ? SPACE_CPU : SPACE_OS;
}

uint16_t cell_address(uint32_t cell)
{
    return (uint16_t)(cell < BANK_CELLS ? cell : (SIDEWAYS_PAGE << 8) + cell % ROM_SIZE);
}

void machine_set_ledger(struct machine *machine, struct ledger *ledger)
{
    machine->ledger = ledger;
    translator_set_ledger(machine->translator, ledger);
}

void probes_page_ledger(struct machine *machine)
{
    struct ledger *ledger = machine->ledger;
    const struct machine_state *state = &machine->state;
    unsigned latches = 1U << 17 | (unsigned)machine->in_vdu_driver << 16 | (unsigned)state->acccon << 8 | state->romsel;
    if (latches == ledger->paging_latches)
        return;
    ledger->paging_latches = latches;
    static const uint8_t starts[] = {0, SHADOW_PAGE, SIDEWAYS_PAGE, ANDY_END, OS_PAGE, VDU_DRIVER_END};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        unsigned first = starts[i], end = i + 1 < COUNT_OF(starts) ? starts[i + 1] : COUNT_OF(ledger->pages);
        unsigned cells = machine_cell(machine, SPACE_CPU, (uint16_t)(first << 8)) >> 8;
        if (ledger->pages[end - 1] != cells + end - 1 - first)
            for (unsigned page = first; page < end; page++)
                ledger->pages[page] = (uint16_t)(cells + page - first);
    }
}

enum device machine_device_at(const struct machine *machine, uint16_t address)
{
    return board_device_at(machine, address);
}

/* Lines */

void machine_trap_line(struct machine *machine, unsigned line)
{
    machine->trapped_lines[line] = machine->traps_lines = true;
}

static uint64_t line_start(const struct machine *machine)
{
    const struct machine_state *state = &machine->state;
    return state->now - (state->now - state->video.vsync_at) % VIDEO_LINE_CYCLES;
}

static uint64_t present_line(const struct machine *machine)
{
    return (machine->state.now - machine->state.video.vsync_at) / VIDEO_LINE_CYCLES;
}

uint64_t probes_next_line_stop(const struct machine *machine)
{
    uint64_t line = present_line(machine) + 1;
    while (line < TRAPPED_LINE_LIMIT && !machine->trapped_lines[line])
        line++;
    uint64_t start = line < TRAPPED_LINE_LIMIT ? machine->state.video.vsync_at + line * VIDEO_LINE_CYCLES : NEVER;
    return MAX(earlier(start, machine->deadlines[EVENT_VIDEO]), machine->state.now + 1);
}

bool probes_reached_line(const struct machine *machine, uint64_t since)
{
    uint64_t line = present_line(machine);
    /* Vertical sync is seen only once its first cycle is over. */
    return line < TRAPPED_LINE_LIMIT && machine->trapped_lines[line] && line_start(machine) + !line > since;
}

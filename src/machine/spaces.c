#include "machine/board.h"

const char *memory_space_name(enum memory_space space)
{
    static const char *const names[SPACE_COUNT] = {
        "cpu",    "main",   "shadow", "os",     "bank 0",  "bank 1",  "bank 2",  "bank 3",  "bank 4",  "bank 5",
        "bank 6", "bank 7", "bank 8", "bank 9", "bank 10", "bank 11", "bank 12", "bank 13", "bank 14", "bank 15"};
    return names[space];
}

static const uint8_t *shadow_byte(const struct machine *machine, uint16_t address)
{
    const uint8_t *ram = machine->state.shadow_ram;
    unsigned page = address >> 8;
    if (!machine->model->paging->shadow_ram_size || page < SHADOW_PAGE)
        return NULL;
    if (page < ANDY_END)
        return ram + address % RAM_SIZE;
    return memory_is_vdu_driver(address) ? ram + HAZEL_OFFSET + address % ROM_SIZE : NULL;
}

/* In any space but the CPU's; NULL outside it. */
static const uint8_t *byte_in(const struct machine *machine, enum memory_space space, uint16_t address)
{
    unsigned page = address >> 8;
    if (space == SPACE_MAIN)
        return page < SIDEWAYS_PAGE ? machine->state.ram + address : NULL;
    if (space == SPACE_SHADOW)
        return shadow_byte(machine, address);
    if (space == SPACE_OS)
        return page >= OS_PAGE ? machine->roms.banks[OS_SLOT] + address % ROM_SIZE : NULL;
    return page >= SIDEWAYS_PAGE && page < OS_PAGE ? machine->banks[space - SPACE_BANK].bytes + address % ROM_SIZE
                                                   : NULL;
}

enum memory_space machine_space_at(const struct machine *machine, uint16_t address)
{
    unsigned page = address >> 8;
    if (page >= FRED_PAGE && page <= SHEILA_PAGE)
        return SPACE_CPU;
    if (machine->map.read[page] + (address & 0xff) == shadow_byte(machine, address))
        return SPACE_SHADOW;
    return page < SIDEWAYS_PAGE ? SPACE_MAIN : page >= OS_PAGE ? SPACE_OS : SPACE_BANK + machine_sideways_slot(machine);
}

enum memory_kind machine_memory_kind(const struct machine *machine, enum memory_space space, uint16_t address)
{
    space = space == SPACE_CPU ? machine_space_at(machine, address) : space;
    if (space == SPACE_CPU)
        return MEMORY_IO;
    if (!byte_in(machine, space, address))
        return MEMORY_ABSENT;
    return space >= SPACE_BANK ? machine->banks[space - SPACE_BANK].kind : space == SPACE_OS ? MEMORY_ROM : MEMORY_RAM;
}

uint8_t machine_peek_in(const struct machine *machine, enum memory_space space, uint16_t address)
{
    if (space == SPACE_CPU)
        return machine_peek(machine, address);
    const uint8_t *byte = byte_in(machine, space, address);
    return byte ? *byte : 0xff;
}

void space_store(struct machine *machine, enum memory_space space, uint16_t address, uint8_t value)
{
    if (space == SPACE_CPU) {
        bus_store(machine, address, value);
    } else if (machine_memory_kind(machine, space, address) == MEMORY_RAM) {
        board_advance_video(machine, machine->state.now);
        *(uint8_t *)byte_in(machine, space, address) = value;
        translator_note_new_ram(machine->translator);
    }
}

#include "base/ascii.h"
#include "machine/board.h"

const char *memory_space_name(enum memory_space space)
{
    static const char *const names[SPACE_COUNT] = {
        "cpu",    "main",   "shadow", "os",     "bank 0",  "bank 1",  "bank 2",  "bank 3",  "bank 4",  "bank 5",
        "bank 6", "bank 7", "bank 8", "bank 9", "bank 10", "bank 11", "bank 12", "bank 13", "bank 14", "bank 15"};
    return names[space];
}

const char *space_short_name(enum memory_space space)
{
    static const char *const names[SPACE_COUNT] = {"",  "main", "shadow", "os", "0",  "1",  "2",  "3",  "4",  "5",
                                                   "6", "7",    "8",      "9",  "10", "11", "12", "13", "14", "15"};
    return names[space];
}

bool space_by_name(const char *name, enum memory_space *space)
{
    for (enum memory_space each = SPACE_MAIN; each < SPACE_COUNT; each++) {
        if (ascii_equal(name, space_short_name(each))) {
            *space = each;
            return true;
        }
    }
    return false;
}

bool space_can_have(enum memory_space space, uint16_t address)
{
    unsigned page = address >> 8;
    switch (space) {
    case SPACE_CPU:
        return true;
    case SPACE_MAIN:
        return page < SIDEWAYS_PAGE;
    case SPACE_SHADOW:
        return (page >= SHADOW_PAGE && page < ANDY_END) || memory_is_vdu_driver(address);
    case SPACE_OS:
        return page >= OS_PAGE;
    default:
        return page >= SIDEWAYS_PAGE && page < OS_PAGE;
    }
}

static const uint8_t *shadow_byte(const struct machine *machine, uint16_t address)
{
    const uint8_t *ram = machine->state.shadow_ram;
    if (!machine->model->paging->shadow_ram_size || !space_can_have(SPACE_SHADOW, address))
        return NULL;
    return address >> 8 < ANDY_END ? ram + address % RAM_SIZE : ram + HAZEL_OFFSET + address % ROM_SIZE;
}

/* In any space but the CPU's; NULL outside it. */
static const uint8_t *byte_in(const struct machine *machine, enum memory_space space, uint16_t address)
{
    if (!space_can_have(space, address))
        return NULL;
    if (space == SPACE_MAIN)
        return machine->state.ram + address;
    if (space == SPACE_SHADOW)
        return shadow_byte(machine, address);
    return (space == SPACE_OS ? machine->roms.banks[OS_SLOT] : machine->banks[space - SPACE_BANK].bytes) +
           address % ROM_SIZE;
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

enum memory_space machine_space_with(const struct machine *machine, enum memory_space paged, uint16_t address)
{
    bool reaches = paged == SPACE_SHADOW ? shadow_byte(machine, address) != NULL : space_can_have(paged, address);
    return paged != SPACE_CPU && reaches ? paged : machine_space_at(machine, address);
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

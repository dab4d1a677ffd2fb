#include "debug/memory.h"

#include "debug/debugger.h"

unsigned space_room(const struct machine *machine, enum memory_space space, uint16_t first)
{
    unsigned end = space == SPACE_CPU ? ADDRESS_COUNT : first;
    while (end < ADDRESS_COUNT && machine_memory_kind(machine, space, (uint16_t)end) != MEMORY_ABSENT)
        end++;
    return end - first;
}

bool space_holds(const struct machine *machine, enum memory_space space, uint16_t first, size_t size,
                 struct pw_error *error)
{
    if (size > (size_t)(ADDRESS_COUNT - first))
        return error_set(error, PW_ERROR_USAGE, "%zu bytes at &%04X would run past &FFFF", size, first);
    unsigned room = space_room(machine, space, first), beyond = first + room;
    if (size <= room)
        return true;
    if (space < SPACE_BANK)
        return error_set(error, PW_ERROR_USAGE, "this machine has no %s memory at &%04X", space_short_name(space),
                         beyond);
    if (beyond >= SIDEWAYS_FIRST && beyond <= SIDEWAYS_LAST)
        return error_set(error, PW_ERROR_USAGE, "%s is an empty socket", memory_space_name(space));
    return error_set(error, PW_ERROR_USAGE, "only &8000..&BFFF is in a sideways bank, not &%04X", beyond);
}

bool debugger_poke(struct debugger *debugger, enum memory_space space, uint16_t first, struct bytes bytes,
                   struct pw_error *error)
{
    const struct machine *machine = debugger_machine(debugger);
    if (!space_holds(machine, space, first, bytes.size, error))
        return false;
    for (size_t i = 0; i < bytes.size; i++) {
        uint16_t address = (uint16_t)(first + i);
        enum memory_kind kind = machine_memory_kind(machine, space, address);
        if (kind == MEMORY_ROM || kind == MEMORY_ABSENT)
            return error_set(error, PW_ERROR_USAGE, "&%04X is not RAM but %s (%s), so nothing was changed", address,
                             kind == MEMORY_ROM ? "ROM" : "an empty socket",
                             memory_space_name(space == SPACE_CPU ? machine_space_at(machine, address) : space));
    }
    for (size_t i = 0; i < bytes.size; i++)
        history_input(debugger_history(debugger), input_poke(space, (uint16_t)(first + i), bytes.data[i]));
    return true;
}

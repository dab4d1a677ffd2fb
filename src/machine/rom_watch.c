#include "machine/rom_watch.h"

#include "machine/board.h"
#include "machine/code_shape.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char MARK[] = "pitwall offers";

enum use { USE_CALL = 1, USE_READ };
enum { ROW_SIZE = 5, ROMS_START = 0x8000, OS_START = 0xc000, VECTORS_START = 0x200, VECTORS_END = 0x236 };
enum { STRAY_TRAPS = TRAP_STRAY_JUMP | TRAP_STRAY_READ, NO_SLOT = OS_SLOT + 1 };
enum { IRQ1V = 0x204, EVNTV = 0x220, ERROR_POINTER = 0xfd, LONGEST_MESSAGE = 40 };
enum { LATELY_CYCLES = 60000000 /* half a minute */, FEWEST_RELIED_ON = 8 };
enum { LOOK_CYCLES = 200000 /* a tenth of a second */, LOOKS_TO_BE_STUCK = 20 };
enum { SEARCH_CYCLES = 10000000 /* five seconds */, SMALL_LOOP = 12 };

static uint16_t find_list(const uint8_t rom[ROM_SIZE])
{
    const size_t length = sizeof MARK - 1;
    const uint8_t *end = rom + ROM_SIZE - length;
    for (const uint8_t *at = rom; (at = memchr(at, MARK[0], (size_t)(end - at))); at++)
        if (memcmp(at, MARK, length) == 0)
            return (uint16_t)(at + length - rom);
    return 0;
}

/* The ROM that is at this address now, if it has a list. */
static unsigned watched_slot(const struct machine *machine, uint16_t address)
{
    unsigned slot = address >= OS_START ? OS_SLOT : machine->state.romsel & ROMSEL_SLOT;
    bool is_rom = address >= OS_START || (address >= ROMS_START && machine->banks[slot].kind == MEMORY_ROM);
    return is_rom && machine->watch.lists[slot] ? slot : NO_SLOT;
}

static bool is_stray(const struct machine *machine, enum use use, uint16_t address)
{
    unsigned slot = watched_slot(machine, address);
    if (slot == NO_SLOT)
        return false;
    const uint8_t *rom = machine->roms.banks[slot];
    for (size_t at = machine->watch.lists[slot]; at + ROW_SIZE <= ROM_SIZE && rom[at]; at += ROW_SIZE)
        if (rom[at] == use && address >= (rom[at + 1] | rom[at + 2] << 8) &&
            address <= (rom[at + 3] | rom[at + 4] << 8))
            return false;
    return true;
}

void rom_watch_arm(struct machine *machine)
{
    struct cpu_map *map = &machine->map;
    machine->watch = (struct rom_watch){0};
    bool is_wanted = machine->roms.firmware == FIRMWARE_OPEN;
    for (size_t slot = 0; is_wanted && slot <= OS_SLOT; slot++)
        machine->watch.lists[slot] =
            slot < SIDEWAYS_SLOTS && machine->state.fitted_roms[slot] ? 0 : find_list(machine->roms.banks[slot]);
    unsigned traps = machine->watch.lists[OS_SLOT] ? STRAY_TRAPS : 0;
    for (size_t address = ROMS_START; address < sizeof map->traps; address++)
        map->traps[address] = (uint8_t)((map->traps[address] & ~(unsigned)STRAY_TRAPS) | traps);
    for (size_t page = ROMS_START >> 8; page < sizeof map->flags; page++) {
        bool is_io = page >= FRED_PAGE && page <= SHEILA_PAGE;
        map->flags[page] =
            (uint8_t)((map->flags[page] & ~(unsigned)TRAP_STRAY_READ) | (is_io ? 0 : traps & TRAP_STRAY_READ));
    }
}

static void give_notice(struct machine *machine, const char *deed, uint16_t address)
{
    snprintf(machine->notice.text, sizeof machine->notice.text,
             "This program %s &%04X in Acorn's %s, which the open firmware does not have. For Acorn's ROMs, run: "
             "pitwall roms fetch",
             deed, address, address >= OS_START ? "operating system" : "sideways ROMs");
    machine->notice.length = 0;
    machine->stop.reasons |= STOP_NOTICE;
}

static uint16_t peek_word(const struct machine *machine, uint16_t address)
{
    return (uint16_t)(machine_peek(machine, address) | machine_peek(machine, (uint16_t)(address + 1)) << 8);
}

/* Our ROMs know each other's insides. But where they jump through a pointer, a program may have chosen the address:
 * by setting a vector, or with BASIC's CALL. */
static bool program_chose_jump(const struct machine *machine, uint16_t from, uint16_t to)
{
    uint8_t opcode = machine_peek(machine, from);
    unsigned slot = watched_slot(machine, from);
    if (slot == NO_SLOT || opcode != JUMP_INDIRECT)
        return slot == NO_SLOT;
    uint16_t pointer = peek_word(machine, (uint16_t)(from + 1));
    return slot == OS_SLOT ? pointer >= VECTORS_START && pointer < VECTORS_END : to >= OS_START;
}

void rom_watch_arrival(struct machine *machine)
{
    uint16_t from = machine->stop.from_pc, to = machine->state.cpu.pc;
    if (machine->state.cpu.jammed && watched_slot(machine, to) != NO_SLOT) {
        machine->map.traps[to] &= (uint8_t)~TRAP_STRAY_JUMP;
        machine->watch.stray_read = 0;
        give_notice(machine, "has crashed on reaching", to);
        return;
    }
    bool was_interrupted = machine->stop.entered != ENTRY_NONE && machine->stop.entered != ENTRY_JSR;
    if (was_interrupted || !cpu_jump_may_stray(machine_peek(machine, from), from, to))
        return;
    machine->map.traps[to] &= (uint8_t)~TRAP_STRAY_JUMP;
    /* Unused ROM is all BRKs, and from there the firmware can take the machine back and speak for itself. */
    bool is_unused = machine_peek(machine, to) == 0 && peek_word(machine, (uint16_t)(to + 1)) == 0;
    if (program_chose_jump(machine, from, to) && is_stray(machine, USE_CALL, to) && !is_unused)
        give_notice(machine, "calls", to);
}

static bool has_read_lately(const struct machine *machine)
{
    return machine->watch.stray_read && machine->state.now - machine->watch.stray_read_at < LATELY_CYCLES;
}

static bool is_last_error(const struct machine *machine, uint16_t address)
{
    return (uint16_t)(address - peek_word(machine, ERROR_POINTER)) <= LONGEST_MESSAGE;
}

void rom_watch_read(struct machine *machine, uint16_t address)
{
    machine->map.traps[address] &= (uint8_t)~TRAP_STRAY_READ;
    unsigned reader = watched_slot(machine, machine->stop.from_pc);
    if (reader == OS_SLOT || reader == watched_slot(machine, address) || !is_stray(machine, USE_READ, address))
        return;
    if (is_last_error(machine, address) || (reader == NO_SLOT && code_writes_back(machine, machine->stop.from_pc)))
        return;
    if (!has_read_lately(machine)) {
        machine->watch.stray_read = address;
        machine->watch.stray_count = 0;
    }
    machine->watch.stray_count++;
    machine->watch.reader = machine->stop.from_pc;
    machine->watch.stray_read_at = machine->state.now;
}

/* A program may idle for ever while its interrupts do the work. */
static bool may_be_interrupted(const struct machine *machine)
{
    bool has_handler = peek_word(machine, IRQ1V) < ROMS_START || peek_word(machine, EVNTV) < ROMS_START;
    return has_handler && !(machine->state.cpu.p & FLAG_I);
}

/* It must last, since a loop that decodes a program may end by overwriting itself. */
static bool has_stopped_for_good(struct machine *machine)
{
    struct rom_watch *watch = &machine->watch;
    const struct cpu *cpu = &machine->state.cpu;
    if (machine->state.now - watch->looked_at < LOOK_CYCLES || cpu->pc >= ROMS_START)
        return false;
    watch->looked_at = machine->state.now;
    bool is_stuck = !may_be_interrupted(machine) && code_is_dead_end(machine, cpu->pc);
    watch->stuck_looks = is_stuck ? watch->stuck_looks + 1 : 0;
    return watch->stuck_looks >= LOOKS_TO_BE_STUCK;
}

/* A search of ROM that finds nothing goes round for ever, and every interrupt finds it beside its read. */
static bool is_still_searching(struct machine *machine)
{
    struct rom_watch *watch = &machine->watch;
    if (machine->stop.entered != ENTRY_IRQ)
        return false;
    if (abs(machine->stop.from_pc - watch->reader) > SMALL_LOOP)
        watch->reader = 0;
    return watch->reader && machine->state.now - watch->stray_read_at > SEARCH_CYCLES;
}

void rom_watch_after_step(struct machine *machine)
{
    const struct machine_stop *stop = &machine->stop;
    bool ran_into_brk =
        stop->entered == ENTRY_BRK && stop->from_pc < ROMS_START && !code_raises_error(machine, stop->from_pc);
    /* Some loaders end by running through data to a BRK, reading a byte of ROM here and there on the way. */
    bool relied_on_it = has_read_lately(machine) && machine->watch.stray_count >= FEWEST_RELIED_ON;
    if (!machine->state.cpu.jammed &&
        !(relied_on_it && (ran_into_brk || has_stopped_for_good(machine) || is_still_searching(machine))))
        return;
    give_notice(machine, "has stopped after reading", machine->watch.stray_read);
    machine->watch.stray_read = 0;
}

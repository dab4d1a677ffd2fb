/* The bus as the cores see it: the length of each cycle, the events due within it, and traps. */
#include "machine/board.h"

static bool is_io(const struct machine *machine, uint16_t address)
{
    return machine->map.flags[address >> 8] & PAGE_IO;
}

static bool is_slow(const struct machine *machine, uint16_t address, bool is_write)
{
    if (!is_io(machine, address) || address >> 8 < FRED_PAGE || (!is_write && (machine->state.acccon & ACCCON_TST)))
        return false;
    return address >> 8 == SHEILA_PAGE ? machine->sheila[address & 0xff].slow : !(machine->state.acccon & ACCCON_IFJ);
}

/* An access on the 1 MHz bus waits for that clock's next whole period, so it takes 2 or 3 cycles and ends on an even
 * time. */
static uint64_t cycle_length(const struct machine *machine, uint16_t address, bool is_write, uint64_t now)
{
    return is_slow(machine, address, is_write) ? 2 + (now & 1) : 1;
}

/* Devices see the bus at the end of a cycle, and the CPU sees the events before that end but not what
 * the access itself does to the lines: DEC &FE65 is interrupted by a flag that its first write clears.
 * Test: irq-test-timings.mon. */
static void run_cycle(struct machine *machine, uint16_t address, bool is_write)
{
    uint64_t *now = &machine->state.now;
    *now += cycle_length(machine, address, is_write, *now);
    if (machine->next_deadline < *now)
        run_events(machine, *now - 1);
    board_show_lines_to_cpu(machine);
}

static bool is_trapped(const struct machine *machine, uint16_t address, enum cpu_access access, unsigned trap)
{
    return (machine->map.flags[address >> 8] & trap) && (machine->map.traps[address] & trap) &&
           (access == ACCESS_DATA || (access == ACCESS_DUMMY && is_io(machine, address) && address >> 8 >= FRED_PAGE));
}

static void note_access(struct machine *machine, struct trapped_access access)
{
    machine->stop.reasons |= STOP_ACCESS;
    machine->stop.accesses[machine->stop.access_count++] = access;
}

uint8_t machine_peek(const struct machine *machine, uint16_t address)
{
    return is_io(machine, address) ? io_peek(machine, address) : machine->map.read[address >> 8][address & 0xff];
}

/* Runs the cycle if no event is due in it and its page has none of `flags`, which is so of most. */
static bool run_plain_cycle(struct machine *machine, uint16_t address, unsigned flags)
{
    if ((machine->map.flags[address >> 8] & flags) || machine->next_deadline <= machine->state.now)
        return false;
    machine->state.now++;
    board_show_lines_to_cpu(machine);
    return true;
}

static __attribute__((noinline)) uint8_t eventful_read(struct machine *machine, uint16_t address,
                                                       enum cpu_access access)
{
    run_cycle(machine, address, false);
    if (access == ACCESS_OPCODE) {
        memory_note_code_address(machine, address);
        /* As after a jump. The other core may have run the last instruction, and both must agree. */
        machine->last_read = (uint8_t)(address >> 8);
    }
    uint8_t value =
        is_io(machine, address) ? io_read(machine, address, machine->last_read) : machine_peek(machine, address);
    if (access == ACCESS_DATA && is_trapped(machine, address, access, TRAP_STRAY_READ))
        rom_watch_read(machine, address);
    if (is_trapped(machine, address, access, TRAP_READ))
        note_access(machine, (struct trapped_access){.address = address, .value = value, .old_value = value});
    return value;
}

static uint8_t read_cycle(void *context, uint16_t address, enum cpu_access access)
{
    struct machine *machine = context;
    bool moves_map = access == ACCESS_OPCODE && memory_is_vdu_driver(address) != machine->in_vdu_driver;
    unsigned flags = PAGE_IO | TRAP_READ | (access == ACCESS_DATA ? TRAP_STRAY_READ : 0);
    if (moves_map || !run_plain_cycle(machine, address, flags))
        return machine->last_read = eventful_read(machine, address, access);
    return machine->last_read = machine->map.read[address >> 8][address & 0xff];
}

void bus_store(struct machine *machine, uint16_t address, uint8_t value)
{
    if (is_io(machine, address)) {
        io_write(machine, address, value);
        return;
    }
    uint8_t *byte = &machine->map.write[address >> 8][address & 0xff];
    if ((machine->map.flags[address >> 8] & PAGE_DISPLAYED) && *byte != value)
        board_advance_video(machine, machine->state.now);
    *byte = value;
    translator_note_store(machine->translator, byte);
}

static void write_cycle(void *context, uint16_t address, uint8_t value, enum cpu_access access)
{
    struct machine *machine = context;
    run_cycle(machine, address, true);
    if (is_trapped(machine, address, access, TRAP_WRITE))
        note_access(machine, (struct trapped_access){address, value, machine_peek(machine, address), true});
    bus_store(machine, address, value);
}

/* No event can fall due within the fast core's cycles, and it has looked for traps. */
static void fast_io_cycle(void *context, struct cpu_io *io)
{
    struct machine *machine = context;
    uint8_t romsel = machine->state.romsel, acccon = machine->state.acccon;
    machine->state.now = io->now += cycle_length(machine, io->address, io->is_write, io->now);
    if (io->is_write) {
        machine->stop.from_pc = io->pc;
        machine->stop.entered = ENTRY_NONE;
        memory_note_code_address(machine, io->pc);
        io_write(machine, io->address, io->value);
    } else {
        io->value = io_read(machine, io->address, (uint8_t)(io->address >> 8));
    }
    board_show_lines_to_cpu(machine);
    bool moved_pages = romsel != machine->state.romsel || acccon != machine->state.acccon;
    bool must_leave = machine->stop.reasons || moved_pages || board_traps_values(machine);
    io->limit = must_leave ? io->now : board_fast_limit(machine);
}

void bus_connect(struct machine *machine)
{
    machine->bus = (struct cpu_bus){.read = read_cycle, .write = write_cycle, .context = machine};
    machine->map.before_displayed_store = memory_before_displayed_store;
    machine->map.access_io = fast_io_cycle;
    machine->map.context = machine;
    for (size_t i = 0; i < machine->model->io_range_count; i++)
        for (size_t low = machine->model->io_ranges[i].first; low < COUNT_OF(machine->sheila); low++)
            machine->sheila[low] = machine->model->io_ranges[i];
}

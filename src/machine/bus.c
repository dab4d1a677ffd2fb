/* The bus as the cores see it: the length of each cycle, the events due within it, and traps. */
#include "machine/board.h"

static bool is_io(const struct machine *machine, uint16_t address)
{
    return machine->map.flags[address >> 8] & PAGE_IO;
}

/* Of an address in a page of I/O. */
static inline bool is_slow(const struct machine *machine, uint16_t address, bool is_write)
{
    if (!is_write && (machine->state.acccon & ACCCON_TST))
        return false;
    if (address >> 8 == SHEILA_PAGE)
        return machine->sheila[address & 0xff].slow;
    return address >> 8 >= FRED_PAGE && !(machine->state.acccon & ACCCON_IFJ);
}

/* An access on the 1 MHz bus waits for that clock's next whole period, so it takes 2 or 3 cycles and ends on an even
 * time. */
static uint64_t slow_cycle_length(uint64_t now)
{
    return 2 + (now & 1);
}

/* Devices see the bus at the end of a cycle, and the CPU sees the events before that end but not what
 * the access itself does to the lines: DEC &FE65 is interrupted by a flag that its first write clears.
 * Test: irq-test-timings.mon. */
static void run_cycle(struct machine *machine, uint16_t address, bool is_write)
{
    uint64_t *now = &machine->state.now;
    *now += is_io(machine, address) && is_slow(machine, address, is_write) ? slow_cycle_length(*now) : 1;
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

static uint8_t read_cycle(void *context, uint16_t address, enum cpu_access access)
{
    struct machine *machine = context;
    run_cycle(machine, address, false);
    /* An opcode is fetched as after a jump. The other core may have run the last instruction, and both must agree. */
    uint8_t last_read = access == ACCESS_OPCODE ? (uint8_t)(address >> 8) : machine->bus.last_read;
    uint8_t value = is_io(machine, address) ? io_read(machine, address, last_read) : machine_peek(machine, address);
    if (access == ACCESS_DATA && is_trapped(machine, address, access, TRAP_STRAY_READ))
        rom_watch_read(machine, address);
    if (is_trapped(machine, address, access, TRAP_READ))
        note_access(machine, (struct trapped_access){.address = address, .value = value, .old_value = value});
    board_offer_quiet_cycles(machine);
    return value;
}

void bus_store(struct machine *machine, uint16_t address, uint8_t value)
{
    if (is_io(machine, address)) {
        io_write(machine, address, value);
        return;
    }
    uint8_t *byte = &machine->map.write[address >> 8][address & 0xff];
    if ((machine->map.flags[address >> 8] & PAGE_DISPLAYED) && *byte != value)
        memory_before_displayed_store(machine, address, machine->state.now - 1);
    *byte = value;
    translator_note_store(machine->translator, byte);
}

static __attribute__((noinline)) void eventful_write(struct machine *machine, uint16_t address, uint8_t value,
                                                     enum cpu_access access)
{
    run_cycle(machine, address, true);
    if (is_trapped(machine, address, access, TRAP_WRITE))
        note_access(machine, (struct trapped_access){address, value, machine_peek(machine, address), true});
    bus_store(machine, address, value);
    board_offer_quiet_cycles(machine);
}

static void write_cycle(void *context, uint16_t address, uint8_t value, enum cpu_access access)
{
    struct machine *machine = context;
    if (machine->state.now >= machine->bus.quiet_until ||
        (machine->map.flags[address >> 8] & (PAGE_IO | TRAP_WRITE | PAGE_DISPLAYED))) {
        eventful_write(machine, address, value, access);
        return;
    }
    machine->state.now++;
    uint8_t *byte = &machine->map.write[address >> 8][address & 0xff];
    *byte = value;
    translator_note_store(machine->translator, byte);
}

/* The fast core's I/O. No event can fall due within its cycles, and it has looked for traps. */

static void start_fast_io(struct machine *machine, uint16_t address, bool is_write, uint64_t now)
{
    machine->state.now = now + (is_slow(machine, address, is_write) ? slow_cycle_length(now) : 1);
}

static __attribute__((noinline)) void give_news(struct machine *machine)
{
    bool may_go_on = !machine->must_leave && !board_traps_values(machine);
    board_show_lines_to_cpu(machine);
    machine->bus.new_limit = may_go_on ? board_fast_limit(machine) : machine->state.now;
    board_offer_last_cycles(machine, may_go_on);
}

static inline struct cpu_io finish_fast_io(struct machine *machine, uint64_t old_deadline, uint8_t value)
{
    bool has_news = machine->must_leave || old_deadline != machine->next_deadline || !board_lines_are_shown(machine);
    if (has_news)
        give_news(machine);
    return (struct cpu_io){machine->state.now, value, has_news};
}

static struct cpu_io fast_read(void *context, uint16_t address, uint64_t now)
{
    struct machine *machine = context;
    uint64_t deadline = machine->next_deadline;
    start_fast_io(machine, address, false, now);
    return finish_fast_io(machine, deadline, io_read(machine, address, (uint8_t)(address >> 8)));
}

static struct cpu_io fast_write(void *context, uint16_t address, uint64_t now, uint8_t value, uint16_t pc)
{
    struct machine *machine = context;
    uint64_t deadline = machine->next_deadline;
    start_fast_io(machine, address, true, now);
    machine->stop.from_pc = pc;
    machine->stop.entered = ENTRY_NONE;
    if (machine->model->paging->follow_code)
        memory_note_code_address(machine, pc);
    io_write(machine, address, value);
    return finish_fast_io(machine, deadline, value);
}

void bus_connect(struct machine *machine)
{
    machine->bus = (struct cpu_bus){
        .read = read_cycle, .write = write_cycle, .context = machine, .map = &machine->map, .now = &machine->state.now};
    machine->map.before_displayed_store = memory_before_displayed_store;
    machine->map.read_io = fast_read;
    machine->map.write_io = fast_write;
    machine->map.io_is_steady_until = io_is_steady_until;
    machine->map.context = machine;
    for (size_t i = 0; i < machine->model->io_range_count; i++)
        for (size_t low = machine->model->io_ranges[i].first; low < COUNT_OF(machine->sheila); low++)
            machine->sheila[low] = machine->model->io_ranges[i];
}

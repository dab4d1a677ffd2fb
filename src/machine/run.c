/* The run loop, which hands each instruction to one core or the other, and the traps that end it. */
#include "machine/board.h"

#include <string.h>

static bool cpu_is_halted(const struct machine *machine)
{
    return machine->state.keyboard.break_is_down || (machine->state.cpu.jammed && !machine->state.cpu.reset_due);
}

static bool is_at_trap(const struct machine *machine)
{
    const struct cpu *cpu = &machine->state.cpu;
    return (machine->map.flags[cpu->pc >> 8] & TRAP_EXECUTE) && (machine->map.traps[cpu->pc] & TRAP_EXECUTE) &&
           cpu_next_is_instruction(cpu);
}

static bool is_at_goal(const struct machine *machine)
{
    const struct cpu *cpu = &machine->state.cpu;
    const uint8_t *values = machine->trapped_values;
    return machine->trapped_registers &&
           ((values[cpu->a] & 1 << PW_A) || (values[cpu->x] & 1 << PW_X) || (values[cpu->y] & 1 << PW_Y) ||
            (values[cpu->s] & 1 << PW_S) || (values[cpu->p] & 1 << PW_P) ||
            (machine->trapped_registers >> PW_PC && cpu->pc == machine->trapped_pc));
}

static unsigned reasons_here(const struct machine *machine)
{
    return (is_at_trap(machine) ? STOP_EXECUTE : 0U) | (is_at_goal(machine) ? STOP_GOAL : 0U);
}

static enum cpu_entry step_and_post(struct machine *machine)
{
    struct cpu *cpu = &machine->state.cpu;
    probes_page_ledger(machine);
    bool is_instruction = cpu_next_is_instruction(cpu);
    struct ledger_entry entry = ledger_open_entry(cpu, &machine->map);
    enum cpu_entry entered = cpu_step(cpu, &machine->bus);
    if (is_instruction)
        ledger_post_entry(machine->ledger, cpu, entry);
    if (entered > ENTRY_JSR)
        ledger_post_interrupt(machine->ledger, cpu, entered);
    return entered;
}

static inline void step_exactly(struct machine *machine)
{
    struct cpu *cpu = &machine->state.cpu;
    struct machine_stop *stop = &machine->stop;
    stop->from_pc = cpu->pc;
    stop->from_cycle = machine->state.now;
    memory_note_code_address(machine, cpu->pc);
    board_show_lines_to_cpu(machine);
    board_offer_quiet_cycles(machine);
    stop->entered = machine->ledger ? step_and_post(machine) : cpu_step(cpu, &machine->bus);
    if (machine->trapped_entries >> stop->entered & 1)
        stop->reasons |= STOP_INTERRUPT;
    if (cpu->jammed)
        stop->reasons |= STOP_JAM;
    if (machine->map.traps[cpu->pc] & TRAP_STRAY_JUMP)
        rom_watch_arrival(machine);
    if (machine->watch.stray_read)
        rom_watch_after_step(machine);
}

/* Returns false if the exact core must take the next step. */
static bool run_fast(struct machine *machine)
{
    struct machine_state *state = &machine->state;
    uint64_t limit = board_fast_limit(machine);
    if (limit == state->now)
        return false;
    board_show_lines_to_cpu(machine);
    machine->must_leave = false;
    bool is_single = board_traps_values(machine) && !machine->translator;
    limit = is_single ? state->now + 1 : limit;
    board_offer_last_cycles(machine, !board_traps_values(machine));
    if (machine->ledger)
        probes_page_ledger(machine);
    if (machine->translator)
        state->now = translator_run(machine->translator, state->now, limit);
    else if (machine->ledger)
        state->now = cpu_run_noting(&state->cpu, &machine->bus, &machine->map, state->now, limit, machine->ledger,
                                    (struct cpu_store_listener){0});
    else
        state->now = cpu_run_fast(&state->cpu, &machine->bus, &machine->map, state->now, limit);
    return state->now >= machine->run_ends_at || machine->stop.reasons || (is_single && state->now >= limit);
}

static void start_run(struct machine *machine)
{
    machine->stop.reasons = machine->stop.access_count = 0;
    machine->stop.entered = ENTRY_NONE;
    machine->stop.from_pc = machine->state.cpu.pc;
}

static struct machine_stop finish_run(struct machine *machine)
{
    struct machine_state *state = &machine->state;
    run_events(machine, state->now);
    memory_note_code_address(machine, state->cpu.pc);
    if (machine->display)
        board_advance_video(machine, state->now);
    if (machine->audio)
        audio_advance(machine->audio, &state->sound, state->now);
    return machine->stop;
}

static bool may_go_on(const struct machine *machine)
{
    return machine->state.now < machine->run_ends_at && !machine->stop.reasons;
}

/* One step at least, and on through any deadline or interrupt that is too near for a faster core to be worth starting.
 */
static void run_exactly(struct machine *machine)
{
    do {
        step_exactly(machine);
        machine->stop.reasons |= reasons_here(machine);
    } while (may_go_on(machine) && (machine->state.cpu.interrupt_due ||
                                    machine->next_deadline <= machine->state.now + CPU_LONGEST_INSTRUCTION_CYCLES));
}

/* It may end sooner while lines are trapped. */
static void run_until(struct machine *machine, uint64_t until)
{
    uint64_t *now = &machine->state.now;
    machine->run_ends_at = until;
    if (cpu_is_halted(machine))
        *now = MAX(*now, until);
    while (may_go_on(machine)) {
        uint64_t before = *now;
        bool is_done = run_fast(machine);
        if (*now != before)
            machine->stop.reasons |= reasons_here(machine);
        if (!is_done && !machine->stop.reasons)
            run_exactly(machine);
    }
}

static void look_at_lines(struct machine *machine, uint64_t since)
{
    run_events(machine, machine->state.now);
    if (probes_reached_line(machine, since))
        machine->stop.reasons |= STOP_LINE;
}

struct machine_stop machine_run(struct machine *machine, uint64_t until)
{
    if (machine->has_new_traps)
        memory_prepare_map(machine);
    start_run(machine);
    if (!machine->traps_lines)
        run_until(machine, until);
    while (machine->traps_lines && machine->state.now < until && !machine->stop.reasons) {
        uint64_t since = machine->state.now;
        run_until(machine, earlier(until, probes_next_line_stop(machine)));
        look_at_lines(machine, since);
    }
    return finish_run(machine);
}

struct machine_stop machine_step(struct machine *machine)
{
    uint64_t since = machine->state.now;
    start_run(machine);
    if (cpu_is_halted(machine))
        machine->state.now++;
    else
        step_exactly(machine);
    if (is_at_trap(machine))
        machine->stop.reasons |= STOP_EXECUTE;
    if (machine->traps_lines)
        look_at_lines(machine, since);
    return finish_run(machine);
}

void machine_add_traps(struct machine *machine, uint16_t first, uint16_t last, unsigned traps)
{
    for (unsigned address = first; address <= last; address++) {
        machine->map.traps[address] |= (uint8_t)traps;
        machine->map.flags[address >> 8] |= (uint8_t)traps;
    }
    machine->has_new_traps = true;
}

void machine_trap_interrupts(struct machine *machine, unsigned entries)
{
    machine->trapped_entries = entries & (1U << ENTRY_BRK | 1U << ENTRY_IRQ | 1U << ENTRY_NMI);
}

void machine_trap_register(struct machine *machine, enum pw_register name, uint16_t value)
{
    machine->trapped_registers |= 1U << name;
    if (name == PW_PC) {
        machine->trapped_pc = value;
        machine_add_traps(machine, value, value, TRAP_EXECUTE);
        return;
    }
    machine->trapped_values[value] |= (uint8_t)(1U << name);
    translator_trap_registers(machine->translator, machine->trapped_registers & ~(1U << PW_PC),
                              machine->trapped_values);
}

void machine_clear_traps(struct machine *machine)
{
    enum { ANY_TRAP = TRAP_EXECUTE | TRAP_READ | TRAP_WRITE };
    for (size_t page = 0; page < sizeof machine->map.flags; page++) {
        if (machine->map.flags[page] & ANY_TRAP)
            for (size_t low = 0; low < 256; low++)
                machine->map.traps[(page << 8) + low] &= (uint8_t)~ANY_TRAP;
        machine->map.flags[page] &= (uint8_t)~ANY_TRAP;
    }
    machine->has_new_traps = true;
    machine->trapped_entries = machine->trapped_registers = 0;
    memset(machine->trapped_values, 0, sizeof machine->trapped_values);
    translator_trap_registers(machine->translator, 0, machine->trapped_values);
    if (machine->traps_lines)
        memset(machine->trapped_lines, 0, sizeof machine->trapped_lines);
    machine->traps_lines = false;
}

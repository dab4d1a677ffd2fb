#include "debug/debugger_parts.h"
#include "history/visit.h"
#include "machine/probes.h"
#include "symbols/symbols.h"

static void note_change(struct debugger *debugger)
{
    debugger->traps_stale = true;
    debugger->changes++;
}

void breakpoint_discard(struct breakpoint *breakpoint)
{
    expression_free(breakpoint->anchor.first);
    expression_free(breakpoint->anchor.last);
    free(breakpoint->anchor.file);
    free(breakpoint->commands);
    expression_free(breakpoint->condition);
    if (breakpoint->free_context)
        breakpoint->free_context(breakpoint->context);
    *breakpoint = (struct breakpoint){0};
}

struct breakpoint *breakpoint_add(struct debugger *debugger, struct breakpoint breakpoint, struct pw_error *error)
{
    if (!breakpoint.hidden && !breakpoint_can_be_added(debugger, &breakpoint, error)) {
        breakpoint_discard(&breakpoint);
        return NULL;
    }
    debugger_catch_up(debugger);
    breakpoint.number = breakpoint.hidden ? 0 : ++debugger->last_number;
    breakpoint.hits = 0;
    struct kept_breakpoint *kept = memory_new(sizeof *kept);
    *kept = (struct kept_breakpoint){breakpoint, .witness.since = debugger->known_cycle};
    arrput(debugger->breakpoints, kept);
    note_change(debugger);
    return &kept->is;
}

bool breakpoint_can_be_added(const struct debugger *debugger, const struct breakpoint *breakpoint,
                             struct pw_error *error)
{
    uint16_t first = breakpoint->first, last = MAX(first, breakpoint->last);
    if (breakpoint->kind == BREAK_EXECUTE && machine_memory_kind(debugger->machine, SPACE_CPU, first) == MEMORY_IO)
        return error_set(error, PW_ERROR_USAGE, "&%04X is I/O, where no code runs; `watch` stops at an access", first);
    if (breakpoint->kind == BREAK_LINE && first >= TRAPPED_LINE_LIMIT)
        return error_set(error, PW_ERROR_USAGE, "a line must be below %d", TRAPPED_LINE_LIMIT);
    /* A socket may be empty now, and filled by a restore. */
    if (breakpoint->space >= SPACE_BANK && (first < SIDEWAYS_FIRST || last > SIDEWAYS_LAST))
        return error_set(error, PW_ERROR_USAGE, "only &8000..&BFFF is in a sideways bank");
    if (breakpoint->space < SPACE_BANK &&
        !space_holds(debugger->machine, breakpoint->space, first, last - first + 1U, error))
        return false;
    return !breakpoint_at(debugger, BREAKPOINT_LIMIT - 1) ||
           error_set(error, PW_ERROR_LIMIT, "there can be no more than %d breakpoints", BREAKPOINT_LIMIT);
}

struct breakpoint *breakpoint_add_probe(struct debugger *debugger, uint16_t address, arrival_function *action,
                                        void *context)
{
    struct breakpoint probe = {.first = address, .action = action, .context = context, .hidden = true};
    return breakpoint_add(debugger, probe, NULL);
}

void breakpoint_delete(struct debugger *debugger, struct breakpoint *breakpoint)
{
    struct kept_breakpoint *kept = (struct kept_breakpoint *)breakpoint;
    for (size_t i = arrlenu(debugger->breakpoints); i--;)
        if (debugger->breakpoints[i] == kept)
            arrdel(debugger->breakpoints, i);
    breakpoint_discard(breakpoint);
    witness_free(&kept->witness);
    free(kept);
    note_change(debugger);
}

void breakpoint_enable(struct debugger *debugger, struct breakpoint *breakpoint, bool enabled)
{
    struct witness *witness = &((struct kept_breakpoint *)breakpoint)->witness;
    debugger_catch_up(debugger);
    if (breakpoint->acts_once && !breakpoint->disabled)
        witness_note(witness, debugger->known_cycle);
    witness->since = debugger->known_cycle;
    breakpoint->disabled = !enabled;
    note_change(debugger);
}

struct breakpoint *breakpoint_find(const struct debugger *debugger, unsigned number)
{
    for (size_t i = 0; number && i < arrlenu(debugger->breakpoints); i++)
        if (debugger->breakpoints[i]->is.number == number)
            return &debugger->breakpoints[i]->is;
    return NULL;
}

struct breakpoint *breakpoint_at(const struct debugger *debugger, size_t index)
{
    for (size_t i = 0; i < arrlenu(debugger->breakpoints); i++)
        if (!debugger->breakpoints[i]->is.hidden && !index--)
            return &debugger->breakpoints[i]->is;
    return NULL;
}

/* Following symbols */

static bool locate_end(const struct debugger *debugger, struct expression *expression, uint16_t *address,
                       struct pw_error *error)
{
    int64_t value = *address;
    if (expression && !(expression_rebind(expression, debugger->symbols, error) &&
                        expression_evaluate(expression, debugger->machine, &value, error)))
        return false;
    *address = (uint16_t)value;
    return value == *address || error_set(error, PW_ERROR_USAGE, "%s is not an address", expression_text(expression));
}

static bool locate(const struct debugger *debugger, const struct breakpoint *breakpoint, uint16_t *first,
                   uint16_t *last, struct pw_error *error)
{
    const struct anchor *anchor = &breakpoint->anchor;
    struct source_place place = {.address = breakpoint->first};
    if (anchor->file && !symbols_source_find(debugger->symbols, anchor->file, anchor->line, &place, error))
        return false;
    AUTO_ARRAY uint16_t *copies = anchor->file ? symbols_source_addresses(debugger->symbols, &place) : NULL;
    if (anchor->copy && anchor->copy >= arrlenu(copies))
        return error_set(error, PW_ERROR_USAGE, "%s:%u now has fewer copies", anchor->file, anchor->line);
    *first = anchor->copy ? copies[anchor->copy] : place.address;
    if (!locate_end(debugger, anchor->first, first, error))
        return false;
    int length = MAX(breakpoint->last - breakpoint->first, 0);
    *last = (uint16_t)MIN(*first + length, UINT16_MAX);
    return locate_end(debugger, anchor->last, last, error) &&
           (*first <= *last || error_set(error, PW_ERROR_USAGE, "its range now ends before it starts")) &&
           (!breakpoint->condition || expression_rebind(breakpoint->condition, debugger->symbols, error));
}

static enum memory_space named_space(const struct breakpoint *breakpoint, uint16_t address)
{
    return breakpoint->anchor.first ? expression_space(breakpoint->anchor.first, address) : SPACE_CPU;
}

void debugger_symbols_changed(struct debugger *debugger)
{
    note_change(debugger);
    struct breakpoint *breakpoint;
    for (size_t i = 0; (breakpoint = breakpoint_at(debugger, i)); i++) {
        uint16_t first = 0, last = 0;
        struct pw_error error;
        enum memory_space named = named_space(breakpoint, breakpoint->first);
        if (!locate(debugger, breakpoint, &first, &last, &error)) {
            if (!breakpoint->disabled)
                debugger_notice(debugger, "Breakpoint %u is disabled: %s", breakpoint->number, error.message);
            breakpoint->is_lost |= !breakpoint->disabled;
            breakpoint_enable(debugger, breakpoint, false);
            continue;
        }
        if (breakpoint->is_lost) {
            debugger_notice(debugger, "Breakpoint %u is enabled again, at &%04X", breakpoint->number, first);
            breakpoint_enable(debugger, breakpoint, true);
        } else if (first != breakpoint->first) {
            debugger_notice(debugger, "Breakpoint %u has moved to &%04X", breakpoint->number, first);
        }
        if (named_space(breakpoint, first) != named)
            breakpoint->space = named_space(breakpoint, first);
        breakpoint->is_lost = false;
        breakpoint->first = first;
        breakpoint->last = last;
    }
}

/* Arrivals */

static const struct {
    unsigned traps;
    enum cpu_entry entry;
} kinds[] = {
    [BREAK_EXECUTE] = {.traps = TRAP_EXECUTE}, [BREAK_READ] = {.traps = TRAP_READ},
    [BREAK_WRITE] = {.traps = TRAP_WRITE},     [BREAK_ACCESS] = {.traps = TRAP_READ | TRAP_WRITE},
    [BREAK_IRQ] = {.entry = ENTRY_IRQ},        [BREAK_NMI] = {.entry = ENTRY_NMI},
    [BREAK_BRK] = {.entry = ENTRY_BRK},
};

unsigned breakpoint_add_traps(const struct breakpoint *breakpoint, struct machine *machine)
{
    uint16_t last = breakpoint->kind == BREAK_EXECUTE ? breakpoint->first : breakpoint->last;
    if (breakpoint->kind == BREAK_LINE)
        machine_trap_line(machine, breakpoint->first);
    else if (kinds[breakpoint->kind].traps)
        machine_add_traps(machine, breakpoint->first, last, kinds[breakpoint->kind].traps);
    else
        return 1U << kinds[breakpoint->kind].entry;
    return 0;
}

void breakpoints_set_traps(struct debugger *debugger)
{
    unsigned entries = 0;
    machine_clear_traps(debugger->machine);
    for (size_t i = 0; i < arrlenu(debugger->breakpoints); i++)
        if (!debugger->breakpoints[i]->is.disabled)
            entries |= breakpoint_add_traps(&debugger->breakpoints[i]->is, debugger->machine);
    machine_trap_interrupts(debugger->machine, entries);
    if (debugger->goal)
        goal_add_traps(debugger->goal, debugger->machine);
    debugger->traps_stale = false;
}

static bool is_arrival(const struct breakpoint *breakpoint, const struct machine *machine,
                       const struct machine_stop *stop, struct trapped_access *access)
{
    if (breakpoint->kind == BREAK_EXECUTE)
        return stop->reasons & STOP_EXECUTE && machine_cpu(machine)->pc == breakpoint->first;
    if (breakpoint->kind == BREAK_LINE)
        return stop->reasons & STOP_LINE && machine_beam(machine).line == breakpoint->first;
    unsigned traps = kinds[breakpoint->kind].traps;
    if (!traps)
        return stop->reasons & STOP_INTERRUPT && stop->entered == kinds[breakpoint->kind].entry;
    /* Latest first: of an instruction that reads and then writes, the write says more. */
    for (unsigned i = stop->reasons & STOP_ACCESS ? stop->access_count : 0; i--;) {
        *access = stop->accesses[i];
        if (access->address >= breakpoint->first && access->address <= breakpoint->last &&
            traps & (access->is_write ? TRAP_WRITE : TRAP_READ))
            return true;
    }
    return false;
}

bool breakpoint_is_reached(const struct breakpoint *breakpoint, const struct machine *machine,
                           const struct machine_stop *stop, struct trapped_access *access)
{
    *access = (struct trapped_access){.address = breakpoint->first};
    return !breakpoint->disabled && is_arrival(breakpoint, machine, stop, access) &&
           (breakpoint->space == SPACE_CPU || breakpoint->space == machine_space_at(machine, access->address));
}

void breakpoints_follow_seek(struct debugger *debugger, uint64_t from)
{
    uint64_t now = machine_cycles(debugger->machine), end = MAX(from, now);
    if (!breakpoint_at(debugger, 0) || from == now)
        return;
    AUTO_VISIT visit = visit_new(debugger->history);
    visit_seek(&visit, MIN(from, now));
    unsigned entries = 0;
    for (size_t i = 0; i < arrlenu(debugger->breakpoints); i++)
        entries |= breakpoint_add_traps(&debugger->breakpoints[i]->is, visit.twin);
    machine_trap_interrupts(visit.twin, entries);
    while (machine_cycles(visit.twin) < end) {
        struct machine_stop stop = visit_run(&visit, end);
        for (size_t i = 0; i < arrlenu(debugger->breakpoints); i++)
            if (breakpoint_is_reached(&debugger->breakpoints[i]->is, visit.twin, &stop, &(struct trapped_access){0}))
                debugger->breakpoints[i]->is.hits += now > from ? 1 : -1;
    }
}

static bool is_news(const struct debugger *debugger, const struct kept_breakpoint *kept, enum judgement judgement)
{
    return judgement == JUDGE_ANEW ||
           (judgement == JUDGE_LIVE && !witness_has_seen(&kept->witness, machine_cycles(debugger->machine)));
}

/* Most stops are at one address, and need not cost more for breakpoints elsewhere. */
static struct kept_breakpoint **shortlist(struct debugger *debugger, const struct machine_stop *stop)
{
    unsigned reasons = stop->reasons & ~(unsigned)STOP_GOAL;
    bool is_access = reasons == STOP_ACCESS;
    uint16_t address = is_access ? stop->accesses[0].address : machine_cpu(debugger->machine)->pc;
    for (unsigned i = 1; is_access && i < stop->access_count; i++)
        is_access = stop->accesses[i].address == address;
    if (!is_access && reasons != STOP_EXECUTE)
        return reasons ? debugger->breakpoints : NULL;
    uint32_t key = reasons << 16 | address;
    struct shortlist *list = &debugger->shortlists[address % COUNT_OF(debugger->shortlists)];
    if (list->key == key && list->changes == debugger->changes)
        return list->breakpoints;
    arrfree(list->breakpoints);
    *list = (struct shortlist){.key = key, .changes = debugger->changes};
    for (size_t i = 0; i < arrlenu(debugger->breakpoints); i++) {
        const struct breakpoint *breakpoint = &debugger->breakpoints[i]->is;
        if (address == breakpoint->first || (address > breakpoint->first && address <= breakpoint->last))
            arrput(list->breakpoints, debugger->breakpoints[i]);
    }
    return list->breakpoints;
}

bool breakpoints_judge(struct debugger *debugger, const struct machine_stop *stop, enum judgement judgement,
                       struct halt *halt)
{
    bool hit = false;
    struct kept_breakpoint **candidates = shortlist(debugger, stop);
    for (size_t i = 0; i < arrlenu(candidates); i++) {
        struct breakpoint *breakpoint = &candidates[i]->is;
        struct trapped_access access;
        if (!breakpoint_is_reached(breakpoint, debugger->machine, stop, &access))
            continue;
        if (judgement == JUDGE_UNCOUNT) {
            breakpoint->hits--;
            hit = hit || !breakpoint->action;
            continue;
        }
        debugger->arrival = (struct arrival){++breakpoint->hits, access.value, access.address};
        int64_t holds = 1;
        bool failed =
            breakpoint->condition && !expression_evaluate(breakpoint->condition, debugger->machine, &holds, NULL);
        if (!holds && !failed)
            continue;
        if (breakpoint->action && is_news(debugger, candidates[i], judgement))
            breakpoint->action(breakpoint->context);
        struct halt here = {HALT_BREAKPOINT, breakpoint->number, breakpoint->kind, failed, access, stop->from_pc};
        if (breakpoint->commands && judgement >= JUDGE_LIVE) {
            arrput(debugger->due_hits, ((struct due_hit){here, debugger->arrival}));
        } else if (!breakpoint->action && !hit) {
            *halt = here;
            hit = true;
        }
    }
    return hit;
}

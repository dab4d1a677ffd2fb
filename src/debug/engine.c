#include "debug/engine_parts.h"

static void free_breakpoint(void *pointer)
{
    struct breakpoint *breakpoint = pointer;
    expression_free(breakpoint->condition);
    if (breakpoint->free_context)
        breakpoint->free_context(breakpoint->context);
    g_free(breakpoint);
}

struct engine *engine_new(struct machine *machine, struct history *history)
{
    struct engine *engine = g_new(struct engine, 1);
    *engine = (struct engine){
        .machine = machine,
        .history = history,
        .breakpoints = g_ptr_array_new_with_free_func(free_breakpoint),
        .observers = g_array_new(false, false, sizeof(struct observer)),
        .walks = g_array_new(false, false, sizeof(struct walk)),
        .cycles_to_field_hook = PW_CYCLES_PER_FIELD,
    };
    return engine;
}

void engine_free(struct engine *engine)
{
    g_ptr_array_unref(engine->breakpoints);
    g_array_unref(engine->observers);
    g_array_unref(engine->walks);
    g_free(engine);
}

struct breakpoint *engine_add(struct engine *engine, struct breakpoint breakpoint)
{
    breakpoint.number = breakpoint.hidden ? 0 : ++engine->last_number;
    breakpoint.hits = 0;
    struct breakpoint *copy = g_memdup2(&breakpoint, sizeof breakpoint);
    g_ptr_array_add(engine->breakpoints, copy);
    engine->traps_stale = true;
    return copy;
}

void engine_delete(struct engine *engine, struct breakpoint *breakpoint)
{
    g_ptr_array_remove(engine->breakpoints, breakpoint);
    engine->traps_stale = true;
}

void engine_enable(struct engine *engine, struct breakpoint *breakpoint, bool enabled)
{
    breakpoint->disabled = !enabled;
    engine->traps_stale = true;
}

struct breakpoint *engine_find(const struct engine *engine, unsigned number)
{
    for (unsigned i = 0; i < engine->breakpoints->len; i++) {
        struct breakpoint *breakpoint = engine->breakpoints->pdata[i];
        if (!breakpoint->hidden && breakpoint->number == number)
            return breakpoint;
    }
    return NULL;
}

struct breakpoint *engine_breakpoint(const struct engine *engine, size_t index)
{
    for (unsigned i = 0; i < engine->breakpoints->len; i++) {
        struct breakpoint *breakpoint = engine->breakpoints->pdata[i];
        if (!breakpoint->hidden && !index--)
            return breakpoint;
    }
    return NULL;
}

const int64_t *engine_hits(const struct engine *engine)
{
    return &engine->hits;
}

void engine_add_observer(struct engine *engine, step_function *observer, void *context)
{
    g_array_append_vals(engine->observers, &(struct observer){observer, context}, 1);
}

void engine_remove_observer(struct engine *engine, void *context)
{
    for (unsigned i = engine->observers->len; i--;)
        if (g_array_index(engine->observers, struct observer, i).context == context)
            g_array_remove_index(engine->observers, i);
}

void engine_set_field_hook(struct engine *engine, pw_field_function *hook, void *context)
{
    engine->field_hook = (struct hook){hook, context};
}

void engine_set_search_hook(struct engine *engine, pw_field_function *hook, void *context)
{
    engine->search_hook = (struct hook){hook, context};
}

bool engine_may_go_on(const struct engine *engine)
{
    return hook_allows(engine->search_hook);
}

void engine_set_notice_hook(struct engine *engine, void (*hook)(void *context, const char *text), void *context)
{
    engine->notice_hook = hook;
    engine->notice_context = context;
}

static const struct {
    unsigned traps;
    enum cpu_entry entry;
} kinds[] = {
    [BREAK_EXECUTE] = {.traps = TRAP_EXECUTE}, [BREAK_READ] = {.traps = TRAP_READ},
    [BREAK_WRITE] = {.traps = TRAP_WRITE},     [BREAK_ACCESS] = {.traps = TRAP_READ | TRAP_WRITE},
    [BREAK_IRQ] = {.entry = ENTRY_IRQ},        [BREAK_NMI] = {.entry = ENTRY_NMI},
    [BREAK_BRK] = {.entry = ENTRY_BRK},
};

void engine_set_traps(struct engine *engine)
{
    unsigned entries = 0;
    machine_clear_traps(engine->machine);
    for (unsigned i = 0; i < engine->breakpoints->len; i++) {
        const struct breakpoint *breakpoint = engine->breakpoints->pdata[i];
        uint16_t last = breakpoint->kind == BREAK_EXECUTE ? breakpoint->first : breakpoint->last;
        if (breakpoint->disabled)
            continue;
        if (kinds[breakpoint->kind].traps)
            machine_add_traps(engine->machine, breakpoint->first, last, kinds[breakpoint->kind].traps);
        else
            entries |= 1U << kinds[breakpoint->kind].entry;
    }
    machine_trap_interrupts(engine->machine, entries);
    if (engine->goal)
        goal_add_traps(engine->goal, engine->machine);
    engine->traps_stale = false;
}

static bool is_arrival(const struct engine *engine, const struct breakpoint *breakpoint,
                       const struct machine_stop *stop, struct trapped_access *access)
{
    if (breakpoint->kind == BREAK_EXECUTE)
        return stop->reasons & STOP_EXECUTE && machine_cpu(engine->machine)->pc == breakpoint->first;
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

static bool is_armed(const struct engine *engine, const struct breakpoint *breakpoint)
{
    return !breakpoint->disabled &&
           (breakpoint->bank == ANY_BANK || (unsigned)breakpoint->bank == machine_sideways_slot(engine->machine));
}

bool engine_judge(struct engine *engine, const struct machine_stop *stop, enum judgement judgement, struct halt *halt)
{
    bool hit = false;
    for (unsigned i = 0; i < engine->breakpoints->len; i++) {
        struct breakpoint *breakpoint = engine->breakpoints->pdata[i];
        struct trapped_access access = {0};
        if (!is_arrival(engine, breakpoint, stop, &access) || !is_armed(engine, breakpoint))
            continue;
        if (judgement == JUDGE_UNCOUNT) {
            breakpoint->hits--;
            hit = hit || !breakpoint->action;
            continue;
        }
        engine->hits = ++breakpoint->hits;
        int64_t holds = 1;
        bool failed =
            breakpoint->condition && !expression_evaluate(breakpoint->condition, engine->machine, &holds, NULL);
        if (!holds && !failed)
            continue;
        if (breakpoint->action && judgement == JUDGE_LIVE)
            breakpoint->action(breakpoint->context);
        if (!breakpoint->action && !hit) {
            *halt = (struct halt){HALT_BREAKPOINT, breakpoint, failed, access, stop->from_pc};
            hit = true;
        }
    }
    return hit;
}

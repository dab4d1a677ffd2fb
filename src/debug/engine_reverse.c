/* Going back is finding a cycle, by replaying stretches of the past, and then seeking to it. */
#include "base/cycles.h"
#include "cpu/opcodes.h"
#include "debug/backtrace.h"
#include "debug/engine_parts.h"

enum { FIRST_STRETCH_CYCLES = 2000, LONGEST_STRETCH_CYCLES = 500000, ANY_SLOT = -1 };

struct journey {
    struct engine *engine;
    struct display *display;
    struct audio *audio;
    uint64_t counted; /* the cycle for which the breakpoints' hits are right */
    struct halt halt;
};

static struct journey journey_start(struct engine *engine)
{
    struct machine *machine = engine->machine;
    struct journey journey = {engine, machine_display(machine), machine_audio(machine), machine_cycles(machine), {0}};
    machine_set_display(machine, NULL);
    machine_set_audio(machine, NULL);
    engine_set_traps(engine);
    engine_trim_walks(engine);
    return journey;
}

/* Takes the arrivals after `cycle` off the hits, and says whether any of them might be a stop. */
static bool uncount_to(struct journey *journey, uint64_t cycle)
{
    struct engine *engine = journey->engine;
    bool any = false;
    history_seek(engine->history, cycle);
    while (machine_cycles(engine->machine) < journey->counted) {
        struct machine_stop stop = history_run(engine->history, journey->counted);
        any |= engine_judge(engine, &stop, JUDGE_UNCOUNT, NULL);
    }
    journey->counted = cycle;
    return any;
}

static struct halt journey_end(struct journey *journey, uint64_t cycle)
{
    struct engine *engine = journey->engine;
    if (engine_breakpoint(engine, 0) && cycle < journey->counted)
        uncount_to(journey, cycle);
    machine_set_display(engine->machine, journey->display);
    machine_set_audio(engine->machine, journey->audio);
    history_seek(engine->history, cycle);
    /* A step is undone, but not the pokes and keys that came before it. */
    if (journey->halt.reason != HALT_BREAKPOINT)
        history_apply_due(engine->history);
    engine_trim_walks(engine);
    return journey->halt;
}

static bool may_search_before(struct journey *journey, uint64_t cycle)
{
    if (cycle <= history_start(journey->engine->history))
        journey->halt.reason = HALT_START;
    else if (!engine_may_go_on(journey->engine))
        journey->halt.reason = HALT_INTERRUPTED;
    return journey->halt.reason == HALT_DONE;
}

/* Stepping back */

struct footprint {
    uint64_t cycle;
    uint16_t site;         /* of the frame that it made or returned from */
    int16_t slot;          /* of that frame's return address */
    uint8_t entered, left; /* enum cpu_entry */
    bool is_instruction, is_idle;
};

static int16_t slot_of(const struct backtrace_frame *frame)
{
    return (int16_t)(frame->is_pushed_again ? ANY_SLOT : frame->slot);
}

static struct footprint take_footprint(struct engine *engine)
{
    history_apply_due(engine->history);
    const struct cpu *cpu = machine_cpu(engine->machine);
    struct footprint print = {machine_cycles(engine->machine), cpu->pc, cpu->s,
                              .is_instruction = cpu_next_is_instruction(cpu)};
    uint8_t code = machine_peek(engine->machine, cpu->pc);
    struct backtrace_frame frame;
    if (print.is_instruction && (code == OPCODE_RTS || code == OPCODE_RTI) &&
        backtrace_frame_at(engine->machine, (uint8_t)(cpu->s + (code == OPCODE_RTS ? 2 : 3)), &frame)) {
        print.site = frame.site;
        print.slot = slot_of(&frame);
        print.left = (uint8_t)frame.entry;
    }
    print.entered = (uint8_t)history_step(engine->history).entered;
    print.is_idle = !print.is_instruction && print.entered == ENTRY_NONE;
    return print;
}

struct retreat {
    enum stride stride;
    uint64_t count;
    /* A frame that is being passed over, back to its entry. One that was pushed again is known by its site. */
    bool in_frame;
    int slot;
    uint16_t site;
};

/* Whether undoing this step completes a stride. */
static bool ends_stride(struct retreat *retreat, const struct footprint *print)
{
    if (retreat->in_frame) {
        if (print->entered == ENTRY_NONE ||
            (retreat->slot == ANY_SLOT ? print->site != retreat->site : print->slot != retreat->slot))
            return false;
        retreat->in_frame = false;
    }
    if (retreat->stride == STRIDE_ANY)
        return !print->is_idle;
    if (print->left == ENTRY_IRQ || print->left == ENTRY_NMI ||
        (print->left == ENTRY_JSR && retreat->stride == STRIDE_OVER)) {
        *retreat = (struct retreat){retreat->stride, retreat->count, true, print->slot, print->site};
        return false;
    }
    return print->is_instruction || print->entered == ENTRY_RESET;
}

/* Returns the cycle at which the strides are all undone, or at which it had to give up. */
static uint64_t retreat_from(struct journey *journey, uint64_t cycle, struct retreat retreat)
{
    struct engine *engine = journey->engine;
    g_autoptr(GArray) prints = g_array_new(false, false, sizeof(struct footprint));
    for (uint64_t stretch = FIRST_STRETCH_CYCLES; retreat.count && may_search_before(journey, cycle);
         stretch = earlier(stretch * 4, LONGEST_STRETCH_CYCLES)) {
        history_seek(engine->history, cycle - earlier(stretch, cycle));
        g_array_set_size(prints, 0);
        while (machine_cycles(engine->machine) < cycle) {
            struct footprint print = take_footprint(engine);
            g_array_append_val(prints, print);
        }
        for (unsigned i = prints->len; retreat.count && i--;) {
            const struct footprint *print = &g_array_index(prints, struct footprint, i);
            if (ends_stride(&retreat, print))
                retreat.count--;
            cycle = print->cycle;
        }
    }
    return cycle;
}

/* Undoes as many as it can of the strides that ended at `cycle`, and returns the cycle that leaves. */
static uint64_t undo_walks(struct engine *engine, uint64_t cycle, struct retreat *retreat)
{
    for (unsigned i = engine->walks->len; retreat->count && i--;) {
        struct walk *walk = &g_array_index(engine->walks, struct walk, i);
        if (walk->end != cycle || walk->stride != retreat->stride || walk->start < history_start(engine->history))
            break;
        uint64_t undone = earlier(retreat->count, walk->count);
        retreat->count -= undone;
        cycle = walk->start;
        if (undone < walk->count) {
            walk->count -= undone;
            history_seek(engine->history, walk->start);
            engine_retrace(engine, walk->stride, walk->count);
            cycle = walk->end = machine_cycles(engine->machine);
        }
    }
    return cycle;
}

struct halt engine_back(struct engine *engine, enum stride stride, uint64_t count)
{
    struct journey journey = journey_start(engine);
    struct retreat retreat = {.stride = stride, .count = count};
    uint64_t cycle = undo_walks(engine, journey.counted, &retreat);
    return journey_end(&journey, retreat_from(&journey, cycle, retreat));
}

bool engine_in_routine(const struct engine *engine)
{
    return backtrace_innermost(engine->machine, &(struct backtrace_frame){0});
}

struct halt engine_reverse_finish(struct engine *engine)
{
    struct journey journey = journey_start(engine);
    struct backtrace_frame frame = {0};
    bool in_frame = backtrace_innermost(engine->machine, &frame);
    struct retreat retreat = {STRIDE_ANY, 1, in_frame, slot_of(&frame), frame.site};
    return journey_end(&journey, retreat_from(&journey, journey.counted, retreat));
}

struct halt engine_rewind(struct engine *engine, uint64_t cycles)
{
    struct journey journey = journey_start(engine);
    uint64_t held = journey.counted - history_start(engine->history);
    journey.halt.reason = cycles > held ? HALT_START : HALT_DONE;
    return journey_end(&journey, journey.counted - earlier(cycles, held));
}

/* Searching back */

static int64_t *hits_of(const struct engine *engine, unsigned index)
{
    return &((struct breakpoint *)engine->breakpoints->pdata[index])->hits;
}

/* The cycle of the last hit from the counted cycle to `end`, and before `origin`; or NEVER. */
static uint64_t find_last_hit(struct journey *journey, uint64_t end, uint64_t origin)
{
    struct engine *engine = journey->engine;
    g_autoptr(GArray) hits = g_array_new(false, false, sizeof(int64_t));
    for (unsigned i = 0; i < engine->breakpoints->len; i++)
        g_array_append_vals(hits, hits_of(engine, i), 1);
    uint64_t found = NEVER;
    history_seek(engine->history, journey->counted);
    while (machine_cycles(engine->machine) < end) {
        struct machine_stop stop = history_run(engine->history, end);
        struct halt halt;
        if (engine_judge(engine, &stop, JUDGE_SEARCH, &halt) && machine_cycles(engine->machine) < origin) {
            found = machine_cycles(engine->machine);
            journey->halt = halt;
        }
    }
    if (found != NEVER)
        journey->counted = end;
    for (unsigned i = 0; found == NEVER && i < hits->len; i++)
        *hits_of(engine, i) = g_array_index(hits, int64_t, i);
    return found;
}

/* A stretch is run once to learn what `hits` was at its start, and if anything arrived, again to test conditions. */
struct halt engine_reverse_continue(struct engine *engine)
{
    if (!engine_breakpoint(engine, 0))
        return engine_rewind(engine, NEVER);
    struct journey journey = journey_start(engine);
    uint64_t origin = journey.counted, found = NEVER;
    while (found == NEVER && may_search_before(&journey, journey.counted)) {
        uint64_t end = journey.counted;
        if (uncount_to(&journey, history_keyframe_before(engine->history, end)))
            found = find_last_hit(&journey, end, origin);
    }
    return journey_end(&journey, earlier(found, journey.counted));
}

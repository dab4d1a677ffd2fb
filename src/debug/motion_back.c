/* Going back is finding a cycle, by replaying stretches of the past, and then seeking to it. */
#include "cpu/opcodes.h"
#include "debug/backtrace.h"
#include "debug/motion_parts.h"

enum { FIRST_STRETCH_CYCLES = 2000, LONGEST_STRETCH_CYCLES = 500000, ANY_SLOT = -1 };
/* How many cycles are replayed for each one of the budget. */
enum { RUNNING_PACE = 64, STEPPING_PACE = 8 };

struct retreat {
    enum stride stride;
    uint64_t count;
    /* A frame that is being passed over, back to its entry. One that was pushed again is known by its site. */
    bool in_frame;
    int slot;
    uint16_t site;
};

struct journey {
    uint64_t origin;
    bool inputs_were_due; /* at the origin, and not yet applied */
    uint64_t cycle;       /* how far back it has looked */
    bool is_found;        /* and that is where it is going */
    uint64_t counted;     /* the cycle for which the breakpoints' hits are right */
    struct halt halt;
    struct retreat retreat;
    uint64_t stretch;
    struct walk shortened; /* what is left of one that is undone in part */
};

static void spend(struct motion *motion, uint64_t cycles)
{
    motion->budget -= earlier(cycles + 1, motion->budget);
}

/* Takes the arrivals after `cycle` off the hits, and says whether any of them might be a stop. */
static bool uncount_to(struct motion *motion, uint64_t cycle)
{
    struct debugger *debugger = motion->debugger;
    struct journey *journey = motion->journey;
    bool any = false;
    history_seek(debugger->history, cycle);
    while (machine_cycles(debugger->machine) < journey->counted) {
        struct machine_stop stop = history_run(debugger->history, journey->counted);
        any |= breakpoints_judge(debugger, &stop, JUDGE_UNCOUNT, NULL);
    }
    spend(motion, (journey->counted - cycle) / RUNNING_PACE);
    journey->counted = cycle;
    return any;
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

static struct footprint take_footprint(struct debugger *debugger)
{
    history_apply_due(debugger->history);
    const struct cpu *cpu = machine_cpu(debugger->machine);
    struct footprint print = {machine_cycles(debugger->machine), cpu->pc, cpu->s,
                              .is_instruction = cpu_next_is_instruction(cpu)};
    uint8_t code = machine_peek(debugger->machine, cpu->pc);
    struct backtrace_frame frame;
    if (print.is_instruction && (code == OPCODE_RTS || code == OPCODE_RTI) &&
        backtrace_frame_at(debugger->machine, (uint8_t)(cpu->s + (code == OPCODE_RTS ? 2 : 3)), &frame)) {
        print.site = frame.site;
        print.slot = slot_of(&frame);
        print.left = (uint8_t)frame.entry;
    }
    print.entered = (uint8_t)history_step(debugger->history).entered;
    print.is_idle = !print.is_instruction && print.entered == ENTRY_NONE;
    return print;
}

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

static void retreat_a_stretch(struct motion *motion)
{
    struct debugger *debugger = motion->debugger;
    struct journey *journey = motion->journey;
    AUTO_ARRAY struct footprint *prints = NULL;
    history_seek(debugger->history, journey->cycle - earlier(journey->stretch, journey->cycle));
    while (machine_cycles(debugger->machine) < journey->cycle)
        arrput(prints, take_footprint(debugger));
    for (size_t i = arrlenu(prints); journey->retreat.count && i--;) {
        if (ends_stride(&journey->retreat, &prints[i]))
            journey->retreat.count--;
        journey->cycle = prints[i].cycle;
    }
    spend(motion, journey->stretch / STEPPING_PACE);
    journey->stretch = earlier(journey->stretch * 4, LONGEST_STRETCH_CYCLES);
    journey->is_found = !journey->retreat.count;
}

/* Undoes as many as it can of the strides that led to the origin. */
static void undo_walks(struct debugger *debugger, struct journey *journey)
{
    struct retreat *retreat = &journey->retreat;
    for (size_t i = arrlenu(debugger->walks); retreat->count && i--;) {
        struct walk walk = debugger->walks[i];
        if (walk.end != journey->cycle || walk.stride != retreat->stride ||
            walk.start < history_start(debugger->history))
            break;
        uint64_t undone = earlier(retreat->count, walk.count);
        retreat->count -= undone;
        journey->cycle = walk.start;
        if (undone < walk.count) {
            walk.count -= undone;
            history_seek(debugger->history, walk.start);
            steps_retrace(debugger, walk.stride, walk.count);
            journey->cycle = walk.end = machine_cycles(debugger->machine);
            journey->shortened = walk;
        }
    }
    journey->is_found = !retreat->count;
}

/* Searching for a hit */

/* From the counted cycle to `end`, and before the origin. */
static void find_last_hit(struct motion *motion, uint64_t end)
{
    struct debugger *debugger = motion->debugger;
    struct journey *journey = motion->journey;
    AUTO_ARRAY int64_t *hits = NULL;
    for (size_t i = 0; i < arrlenu(debugger->breakpoints); i++)
        arrput(hits, debugger->breakpoints[i]->is.hits);
    history_seek(debugger->history, journey->counted);
    while (machine_cycles(debugger->machine) < end) {
        struct machine_stop stop = history_run(debugger->history, end);
        uint64_t now = machine_cycles(debugger->machine);
        struct halt halt;
        if (breakpoints_judge(debugger, &stop, JUDGE_SEARCH, &halt) && now < journey->origin) {
            journey->is_found = true;
            journey->cycle = now;
            journey->halt = halt;
        }
    }
    spend(motion, (end - journey->counted) / RUNNING_PACE);
    if (journey->is_found)
        journey->counted = end;
    for (size_t i = 0; !journey->is_found && i < arrlenu(hits); i++)
        debugger->breakpoints[i]->is.hits = hits[i];
}

/* A stretch is run once to learn what `hits` was at its start, and if anything arrived, again to test conditions. */
static void search_a_stretch(struct motion *motion)
{
    struct journey *journey = motion->journey;
    uint64_t end = journey->cycle;
    journey->cycle = history_keyframe_before(motion->debugger->history, end);
    if (uncount_to(motion, journey->cycle))
        find_last_hit(motion, end);
}

/* The whole journey */

static void set_out(struct motion *motion)
{
    struct debugger *debugger = motion->debugger;
    struct journey *journey = motion->journey;
    struct motion_plan plan = motion->plan;
    uint64_t now = machine_cycles(debugger->machine), held = now - history_start(debugger->history);
    *journey = (struct journey){.origin = now,
                                .inputs_were_due = history_next_input(debugger->history) <= now,
                                .cycle = now,
                                .counted = now,
                                .stretch = FIRST_STRETCH_CYCLES};
    for (size_t i = 0; i < arrlenu(debugger->breakpoints); i++)
        debugger->breakpoints[i]->other_hits = debugger->breakpoints[i]->is.hits;

    if (plan.kind == MOTION_BACK) {
        journey->retreat = (struct retreat){.stride = plan.stride, .count = plan.count};
        undo_walks(debugger, journey);
    } else if (plan.kind == MOTION_REVERSE_FINISH) {
        struct backtrace_frame frame = {0};
        bool in_frame = backtrace_innermost(debugger->machine, &frame);
        journey->retreat = (struct retreat){STRIDE_ANY, 1, in_frame, slot_of(&frame), frame.site};
    } else if (plan.kind == MOTION_REWIND || !breakpoint_at(debugger, 0)) {
        uint64_t cycles = plan.kind == MOTION_REWIND ? plan.cycles : NEVER;
        journey->halt.reason = cycles > held ? HALT_START : HALT_DONE;
        journey->cycle = now - earlier(cycles, held);
        journey->is_found = true;
    }
}

static bool can_land(const struct motion *motion)
{
    const struct journey *journey = motion->journey;
    return journey->is_found && (journey->counted <= journey->cycle || !breakpoint_at(motion->debugger, 0));
}

static void travel(struct motion *motion)
{
    struct history *history = motion->debugger->history;
    struct journey *journey = motion->journey;
    if (journey->is_found) {
        uint64_t keyframe = history_keyframe_before(history, journey->counted);
        uncount_to(motion, MAX(keyframe, journey->cycle));
    } else if (journey->cycle <= history_start(history)) {
        journey->halt.reason = HALT_START;
        journey->is_found = true;
    } else if (motion->plan.kind == MOTION_REVERSE_CONTINUE) {
        search_a_stretch(motion);
    } else {
        retreat_a_stretch(motion);
    }
}

static void land(struct motion *motion)
{
    struct debugger *debugger = motion->debugger;
    const struct journey *journey = motion->journey;
    history_seek(debugger->history, journey->cycle);
    /* A step is undone, but not the pokes and keys that came before it. */
    if (journey->halt.reason != HALT_BREAKPOINT)
        history_apply_due(debugger->history);
    debugger_catch_up(debugger);
    debugger->changes++;
    if (journey->shortened.count)
        arrput(debugger->walks, journey->shortened);
    motion->halt = journey->halt;
}

static void swap_hits(struct debugger *debugger)
{
    for (size_t i = 0; i < arrlenu(debugger->breakpoints); i++) {
        struct kept_breakpoint *kept = debugger->breakpoints[i];
        int64_t hits = kept->is.hits;
        kept->is.hits = kept->other_hits;
        kept->other_hits = hits;
    }
}

/* Until the next advance all is as it was, so that an input cannot cut off the history that is being searched. */
static void wait_at_origin(struct motion *motion)
{
    struct debugger *debugger = motion->debugger;
    swap_hits(debugger);
    history_seek(debugger->history, motion->journey->origin);
    if (!motion->journey->inputs_were_due)
        history_apply_due(debugger->history);
    debugger->changes++; /* Any other search has lost its hits. */
    motion_halt(motion, HALT_BUDGET);
}

void motion_go_back(struct motion *motion)
{
    struct debugger *debugger = motion->debugger;
    struct machine *machine = debugger->machine;
    struct display *display = machine_display(machine);
    struct audio *audio = machine_audio(machine);
    machine_set_display(machine, NULL);
    machine_set_audio(machine, NULL);
    debugger->goal = NULL;
    breakpoints_set_traps(debugger);

    if (!motion->journey)
        motion->journey = memory_new(sizeof *motion->journey);
    if (motion->has_begun && motion->changes == debugger->changes && motion->cycle == machine_cycles(machine))
        swap_hits(debugger);
    else
        set_out(motion);
    while (!can_land(motion) && motion->budget)
        travel(motion);

    machine_set_display(machine, display);
    machine_set_audio(machine, audio);
    (can_land(motion) ? land : wait_at_origin)(motion);
}

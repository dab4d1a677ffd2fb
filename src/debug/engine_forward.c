#include "base/cycles.h"
#include "cpu/opcodes.h"
#include "debug/backtrace.h"
#include "debug/engine_parts.h"

enum { WALK_LIMIT = 65536, STEPS_BEFORE_TRAPS = 200 };
enum { OPCODE_JMP = 0x4c, OPCODE_JMP_INDIRECT = 0x6c, OPCODE_TXS = 0x9a };

enum manner {
    STOPPING,
    PASSING,   /* over breakpoints and jams */
    RETRACING, /* nothing sees it */
};

/* Each function that takes one returns false once `halt` says why it can go no further. */
struct run {
    struct engine *engine;
    const struct cpu *cpu;
    enum manner manner;
    uint64_t cycles_left;
    struct step step; /* the last that was taken singly */
    struct halt halt;
};

static struct run run_start(struct engine *engine, enum manner manner, uint64_t limit)
{
    return (struct run){.engine = engine, .cpu = machine_cpu(engine->machine), .manner = manner, .cycles_left = limit};
}

static bool halt_for(struct run *run, enum halt_reason reason)
{
    run->halt = (struct halt){.reason = reason};
    return false;
}

static bool pass_field(struct run *run)
{
    struct engine *engine = run->engine;
    if (engine->cycles_to_field_hook > 0 || run->manner == RETRACING)
        return true;
    engine->cycles_to_field_hook += PW_CYCLES_PER_FIELD;
    return hook_allows(engine->field_hook) || halt_for(run, HALT_INTERRUPTED);
}

static bool prepare(struct run *run)
{
    if (!run->cycles_left)
        return halt_for(run, HALT_LIMIT);
    if (!pass_field(run)) /* The hook waits while a breakpoint is reported. */
        return false;
    if (run->engine->traps_stale)
        engine_set_traps(run->engine);
    return true;
}

static void give_notice(const struct engine *engine, const char *text)
{
    if (engine->notice_hook)
        engine->notice_hook(engine->notice_context, text);
}

static bool heed(struct run *run, const struct machine_stop *stop)
{
    struct engine *engine = run->engine;
    if (stop->reasons & STOP_NOTICE)
        give_notice(engine, machine_notice(engine->machine));
    struct halt hit;
    if (engine_judge(engine, stop, JUDGE_LIVE, &hit) && run->manner == STOPPING) {
        run->halt = hit;
        return false;
    }
    if (stop->reasons & STOP_JAM) {
        if (run->manner == STOPPING)
            return halt_for(run, HALT_JAM);
        g_autofree char *text = g_strdup_printf("The CPU has jammed at &%04X", run->cpu->pc);
        give_notice(engine, text);
    }
    return true;
}

static bool account(struct run *run, uint64_t start, const struct machine_stop *stop)
{
    uint64_t cycles = machine_cycles(run->engine->machine) - start;
    if (run->manner == RETRACING)
        return true;
    if (run->cycles_left != NEVER)
        run->cycles_left -= earlier(cycles, run->cycles_left);
    run->engine->cycles_to_field_hook -= (int64_t)cycles;
    return (!stop->reasons || heed(run, stop)) && pass_field(run);
}

static bool single_step(struct run *run)
{
    if (!prepare(run))
        return false;
    struct engine *engine = run->engine;
    const struct cpu *cpu = run->cpu;
    struct step *step = &run->step;
    unsigned observers = run->manner == RETRACING ? 0 : engine->observers->len;

    history_apply_due(engine->history);
    *step = (struct step){.pc = cpu->pc, .a = cpu->a, .x = cpu->x, .y = cpu->y, .s = cpu->s, .p = cpu->p};
    step->is_instruction = cpu_next_is_instruction(cpu);
    step->cycle = machine_cycles(engine->machine);
    for (unsigned i = 0; i < (observers ? sizeof step->bytes : 1); i++)
        step->bytes[i] = machine_peek(engine->machine, (uint16_t)(cpu->pc + i));

    struct machine_stop stop = history_step(engine->history);
    step->entered = stop.entered;
    for (unsigned i = 0; i < observers; i++) {
        struct observer observer = g_array_index(engine->observers, struct observer, i);
        observer.function(observer.context, step);
    }
    return account(run, step->cycle, &stop);
}

/* To the next trap, the end of the field or `most` cycles on, and for at least a step. */
static bool run_slice(struct run *run, uint64_t most)
{
    struct engine *engine = run->engine;
    if (engine->observers->len || !most)
        return single_step(run);
    if (!prepare(run))
        return false;
    uint64_t start = machine_cycles(engine->machine);
    most = earlier(most, earlier(run->cycles_left, (uint64_t)engine->cycles_to_field_hook));
    struct machine_stop stop = history_run(engine->history, start + most);
    return account(run, start, &stop);
}

static struct halt run_for(struct engine *engine, enum manner manner, uint64_t limit)
{
    struct run run = run_start(engine, manner, limit);
    while (run_slice(&run, NEVER))
        continue;
    return run.halt;
}

struct halt engine_run(struct engine *engine, uint64_t limit)
{
    return run_for(engine, STOPPING, limit);
}

struct halt engine_run_through(struct engine *engine, uint64_t limit)
{
    return run_for(engine, PASSING, limit);
}

static uint64_t cycles_short_of_goal(const struct engine *engine)
{
    if (!engine->goal)
        return 0;
    uint64_t now = machine_cycles(engine->machine), input = history_next_input(engine->history);
    return earlier(goal_distance(engine->goal, engine->machine), input - earlier(input, now));
}

struct halt engine_until(struct engine *engine, const struct expression *expression, uint64_t limit)
{
    struct run run = run_start(engine, STOPPING, limit);
    for (uint64_t steps = 0;; steps++) {
        bool testable = cpu_next_is_instruction(run.cpu) || run.cpu->jammed;
        int64_t value;
        if (testable && (!expression_evaluate(expression, engine->machine, &value, NULL) || value))
            break;
        if (steps == STEPS_BEFORE_TRAPS) { /* A short wait is over sooner than the traps could be set. */
            engine->goal = goal_new(expression, engine->machine);
            engine->traps_stale = true;
        }
        if (!run_slice(&run, testable ? cycles_short_of_goal(engine) : 0))
            break;
    }
    engine->traps_stale |= engine->goal != NULL;
    g_clear_pointer(&engine->goal, goal_free);
    return run.halt;
}

/* Stepping */

static bool step_unjammed(struct run *run)
{
    return run->cpu->jammed && !run->cpu->reset_due ? halt_for(run, HALT_JAM) : single_step(run);
}

static bool pass_reset(struct run *run)
{
    while (run->cpu->reset_due)
        if (!single_step(run))
            return false;
    return true;
}

static int bytes_pushed(const struct run *run)
{
    int fall = run->step.s - run->cpu->s;
    /* Only TXS moves S far: otherwise it has wrapped round its page. */
    return run->step.is_instruction && run->step.bytes[0] == OPCODE_TXS ? fall : (fall + 384) % 256 - 128;
}

static bool can_leave_a_routine(uint8_t code)
{
    return code == OPCODE_RTS || code == OPCODE_RTI || code == OPCODE_JMP || code == OPCODE_JMP_INDIRECT ||
           code == OPCODE_TXS;
}

/* Runs until `depth` bytes are off the stack and the routine has gone elsewhere. One that pulls its return address to
 * find its arguments may go on to make calls of its own, and their returns do not count. */
static bool leave_frame(struct run *run, int depth)
{
    bool in_later_call = false;
    int later_call_depth = 0;
    while (step_unjammed(run)) {
        int before = depth;
        depth += bytes_pushed(run);
        if (run->step.entered == ENTRY_RESET)
            return true;
        if (!in_later_call && run->step.entered != ENTRY_NONE && before <= 0) {
            in_later_call = true;
            later_call_depth = before;
        }
        bool inside = in_later_call && depth >= later_call_depth;
        in_later_call = in_later_call && depth > later_call_depth;
        if (!inside && depth <= 0 && run->step.is_instruction && can_leave_a_routine(run->step.bytes[0]))
            return true;
    }
    return false;
}

static bool pass_interrupts(struct run *run)
{
    while (run->cpu->interrupt_due && !run->cpu->reset_due && !run->cpu->jammed)
        if (!single_step(run) || !leave_frame(run, bytes_pushed(run)))
            return false;
    return true;
}

static bool take_stride(struct run *run, enum stride stride)
{
    history_apply_due(run->engine->history);
    if (run->cpu->reset_due)
        return pass_reset(run);
    if (stride == STRIDE_ANY)
        return step_unjammed(run);
    if (!pass_interrupts(run) || !step_unjammed(run))
        return false;
    if (stride == STRIDE_OVER && run->step.entered == ENTRY_JSR && !leave_frame(run, bytes_pushed(run)))
        return false;
    return pass_interrupts(run);
}

void engine_trim_walks(struct engine *engine)
{
    GArray *walks = engine->walks;
    while (walks->len && g_array_index(walks, struct walk, walks->len - 1).end > machine_cycles(engine->machine))
        g_array_set_size(walks, walks->len - 1);
}

static void remember_walk(struct engine *engine, struct walk walk)
{
    if (engine->walks->len == WALK_LIMIT)
        g_array_remove_range(engine->walks, 0, WALK_LIMIT / 2);
    if (walk.end > walk.start)
        g_array_append_val(engine->walks, walk);
}

struct halt engine_step(struct engine *engine, enum stride stride, uint64_t count, uint64_t limit)
{
    struct run run = run_start(engine, STOPPING, limit);
    engine_trim_walks(engine);
    struct walk walk = {.start = machine_cycles(engine->machine), .stride = stride};
    for (bool going = true; going && count--;) {
        run.cycles_left = limit;
        going = take_stride(&run, stride);
        walk.count++;
        walk.end = machine_cycles(engine->machine);
        /* Short walks keep `back` quick, since it retraces the last from its start. */
        if (!going || !count || walk.end - walk.start >= PW_CYCLES_PER_FIELD) {
            remember_walk(engine, walk);
            walk = (struct walk){.start = walk.end, .stride = stride};
        }
    }
    return run.halt;
}

void engine_retrace(struct engine *engine, enum stride stride, uint64_t count)
{
    struct run run = run_start(engine, RETRACING, NEVER);
    while (count-- && take_stride(&run, stride))
        continue;
}

struct halt engine_finish(struct engine *engine, uint64_t limit)
{
    struct run run = run_start(engine, STOPPING, limit);
    history_apply_due(engine->history);
    struct backtrace_frame frame;
    if (leave_frame(&run, backtrace_innermost(engine->machine, &frame) ? frame.slot - run.cpu->s : 1))
        pass_interrupts(&run);
    return run.halt;
}

static void set_i_flag(struct run *run, unsigned flag)
{
    history_input(run->engine->history, (struct input){INPUT_REGISTER, PW_P, (run->cpu->p & ~(unsigned)FLAG_I) | flag});
}

struct halt engine_call(struct engine *engine, uint16_t address, uint64_t limit)
{
    struct run run = run_start(engine, PASSING, limit);
    if (!pass_reset(&run))
        return run.halt;
    const struct cpu *cpu = run.cpu;
    uint16_t pc = cpu->pc;
    uint8_t s = cpu->s, i_flag = cpu->p & FLAG_I;

    set_i_flag(&run, FLAG_I);
    history_input(engine->history, (struct input){INPUT_CALL, address, 0});
    if (cpu_next_is_instruction(cpu))
        heed(&run, &(struct machine_stop){.reasons = STOP_EXECUTE});
    while (cpu->pc != pc || cpu->s != s)
        if (!step_unjammed(&run))
            return run.halt;
    set_i_flag(&run, i_flag);
    return run.halt;
}

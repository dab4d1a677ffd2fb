/* The motions that follow the program's structure: steps of each stride, finish and call. */
#include "cpu/opcodes.h"
#include "debug/backtrace.h"
#include "debug/motion_parts.h"

enum { WALK_LIMIT = 65536 };
enum { OPCODE_JMP = 0x4c, OPCODE_JMP_INDIRECT = 0x6c, OPCODE_TXS = 0x9a };

static uint64_t now(const struct motion *motion)
{
    return machine_cycles(motion->debugger->machine);
}

/* Frames */

static int bytes_pushed(const struct motion *motion)
{
    int fall = motion->step.s - motion->cpu->s;
    /* Only TXS moves S far: otherwise it has wrapped round its page. */
    return motion->step.is_instruction && motion->step.bytes[0] == OPCODE_TXS ? fall : (fall + 384) % 256 - 128;
}

static bool can_leave_a_routine(uint8_t code)
{
    return code == OPCODE_RTS || code == OPCODE_RTI || code == OPCODE_JMP || code == OPCODE_JMP_INDIRECT ||
           code == OPCODE_TXS;
}

/* Whether the last step has the frame off the stack and has gone elsewhere. A routine that pulls its return address to
 * find its arguments may go on to make calls of its own, and their returns do not count. */
static bool has_left(struct motion *motion)
{
    struct leaving *frame = &motion->leaving;
    const struct step *step = &motion->step;
    int before = frame->depth;
    frame->depth += bytes_pushed(motion);
    if (step->entered == ENTRY_RESET)
        return true;
    if (!frame->in_later_call && step->entered != ENTRY_NONE && before <= 0) {
        frame->in_later_call = true;
        frame->later_call_depth = before;
    }
    bool inside = frame->in_later_call && frame->depth >= frame->later_call_depth;
    frame->in_later_call = frame->in_later_call && frame->depth > frame->later_call_depth;
    return !inside && frame->depth <= 0 && step->is_instruction && can_leave_a_routine(step->bytes[0]);
}

static void start_leaving(struct motion *motion, int depth)
{
    motion->leaving = (struct leaving){.is_under_way = true, .depth = depth};
}

/* Walks */

static void close_walk(struct motion *motion)
{
    struct debugger *debugger = motion->debugger;
    if (arrlenu(debugger->walks) == WALK_LIMIT)
        arrdeln(debugger->walks, 0, WALK_LIMIT / 2);
    if (motion->walk.end > motion->walk.start && motion->manner != RETRACING)
        arrput(debugger->walks, motion->walk);
    motion->walk = (struct walk){.start = now(motion), .stride = motion->plan.stride};
}

static void count_stride(struct motion *motion)
{
    motion->walk.count++;
    motion->walk.end = now(motion);
    /* Short walks keep `back` quick, since it retraces the last from its start. */
    if (motion->walk.start == NEVER || motion->walk.end - motion->walk.start >= PW_CYCLES_PER_FIELD)
        close_walk(motion);
}

void steps_end(struct motion *motion)
{
    if (motion->plan.kind != MOTION_STEP)
        return;
    if (motion->halt.reason != HALT_DONE)
        count_stride(motion);
    close_walk(motion);
}

void steps_resume(struct motion *motion)
{
    if (!motion->has_begun) {
        motion->walk = (struct walk){.start = now(motion), .stride = motion->plan.stride};
        return;
    }
    motion->leaving.depth += motion->s - motion->cpu->s;
    if (motion->cycle != now(motion))
        motion->walk.start = NEVER;
}

/* Calls */

static void set_i_flag(struct motion *motion, unsigned flag)
{
    unsigned p = (motion->cpu->p & ~(unsigned)FLAG_I) | flag;
    history_input(motion->debugger->history, (struct input){.kind = INPUT_REGISTER, .target = PW_P, .value = p});
}

static bool settle_call(struct motion *motion)
{
    const struct cpu *cpu = motion->cpu;
    if (motion->phase != PHASE_IN_CALL) {
        if (cpu->reset_due)
            return true;
        motion->phase = PHASE_IN_CALL;
        motion->caller = (struct step){.pc = cpu->pc, .s = cpu->s, .p = cpu->p, .cycle = now(motion)};
        set_i_flag(motion, FLAG_I);
        history_input(motion->debugger->history, (struct input){.kind = INPUT_CALL, .target = motion->plan.address});
        debugger_catch_up(motion->debugger);
        if (cpu_next_is_instruction(cpu))
            motion_heed(motion, &(struct machine_stop){.reasons = STOP_EXECUTE}, JUDGE_ANEW);
    }
    if (now(motion) < motion->caller.cycle)
        return motion_halt(motion, HALT_INTERRUPTED);
    if (cpu->pc != motion->caller.pc || cpu->s != motion->caller.s)
        return true;
    set_i_flag(motion, motion->caller.p & FLAG_I);
    return motion_halt(motion, HALT_DONE);
}

/* Strides. `finish` is the second half of a stride over a call. */

static enum phase first_phase(struct motion *motion)
{
    history_apply_due(motion->debugger->history);
    motion->cycles_left = motion->plan.cycles;
    if (motion->plan.kind == MOTION_FINISH) {
        struct backtrace_frame frame;
        bool is_known = backtrace_innermost(motion->debugger->machine, &frame);
        start_leaving(motion, is_known ? frame.slot - motion->cpu->s : 1);
        return PHASE_INTERRUPTS_AFTER;
    }
    if (motion->cpu->reset_due)
        return PHASE_RESET;
    return motion->plan.stride == STRIDE_ANY ? PHASE_INSTRUCTION : PHASE_INTERRUPTS_BEFORE;
}

bool steps_settle(struct motion *motion)
{
    const struct cpu *cpu = motion->cpu;
    if (motion->plan.kind == MOTION_CALL)
        return settle_call(motion);
    while (!motion->leaving.is_under_way) {
        switch (motion->phase) {
        case PHASE_START:
            if (motion->plan.kind == MOTION_STEP && !motion->plan.count)
                return motion_halt(motion, HALT_DONE);
            motion->phase = first_phase(motion);
            break;
        case PHASE_RESET:
            if (cpu->reset_due)
                return true;
            motion->phase = PHASE_END;
            break;
        case PHASE_INTERRUPTS_BEFORE:
        case PHASE_INTERRUPTS_AFTER:
            if (cpu->interrupt_due && !cpu->reset_due && !cpu->jammed)
                return true;
            motion->phase = motion->phase == PHASE_INTERRUPTS_BEFORE ? PHASE_INSTRUCTION : PHASE_END;
            break;
        case PHASE_END:
            if (motion->plan.kind == MOTION_FINISH)
                return motion_halt(motion, HALT_DONE);
            count_stride(motion);
            motion->plan.count--;
            motion->phase = PHASE_START;
            break;
        default:
            return true;
        }
    }
    return true;
}

bool steps_move(struct motion *motion)
{
    if (motion->cpu->jammed && !motion->cpu->reset_due)
        return motion_halt(motion, HALT_JAM);
    if (!motion_single_step(motion))
        return false;
    if (motion->leaving.is_under_way) {
        motion->leaving.is_under_way = !has_left(motion);
    } else if (motion->phase == PHASE_INSTRUCTION) {
        motion->phase = motion->plan.stride == STRIDE_ANY ? PHASE_END : PHASE_INTERRUPTS_AFTER;
        if (motion->plan.stride == STRIDE_OVER && motion->step.entered == ENTRY_JSR)
            start_leaving(motion, bytes_pushed(motion));
    } else if (motion->phase == PHASE_INTERRUPTS_BEFORE || motion->phase == PHASE_INTERRUPTS_AFTER) {
        start_leaving(motion, bytes_pushed(motion));
    }
    return true;
}

void steps_retrace(struct debugger *debugger, enum stride stride, uint64_t count)
{
    struct motion motion = {
        .debugger = debugger,
        .cpu = machine_cpu(debugger->machine),
        .plan = {MOTION_STEP, NEVER, stride, .count = count},
        .manner = RETRACING,
    };
    while (steps_settle(&motion) && steps_move(&motion))
        continue;
}

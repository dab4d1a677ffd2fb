#include "debug/backtrace.h"
#include "monitor/monitor_parts.h"

static bool read_count(struct call *call, int64_t *count)
{
    *count = 1;
    return !args_remain(call) || args_at_keyword(call, "within") || args_number(call, "the count", 0, INT64_MAX, count);
}

static bool after_steps(struct call *call, const struct halt *halt)
{
    return halt->reason == HALT_JAM ? report_arrival(call, halt) : report_outcome(call, halt, "the step to end", true);
}

static bool step_by(struct call *call, enum stride stride)
{
    struct task *task = call_task(call);
    int64_t count;
    return read_count(call, &count) && args_limit(call, &task->limit) &&
           call_move(call, (struct motion_plan){MOTION_STEP, task->limit, stride, .count = (uint64_t)count},
                     after_steps);
}

static bool go_back(struct call *call, struct motion_plan plan)
{
    return args_end(call) && call_move(call, plan, report_arrival);
}

static bool back_by(struct call *call, enum stride stride)
{
    int64_t count;
    return read_count(call, &count) &&
           go_back(call, (struct motion_plan){MOTION_BACK, .stride = stride, .count = (uint64_t)count});
}

static bool run_step(struct call *call)
{
    return step_by(call, STRIDE_INTO);
}

static bool run_next(struct call *call)
{
    return step_by(call, STRIDE_OVER);
}

static bool run_stepi(struct call *call)
{
    return step_by(call, STRIDE_ANY);
}

static bool run_back(struct call *call)
{
    return back_by(call, STRIDE_INTO);
}

static bool run_reverse_next(struct call *call)
{
    return back_by(call, STRIDE_OVER);
}

static bool run_reverse_stepi(struct call *call)
{
    return back_by(call, STRIDE_ANY);
}

static bool after_finish(struct call *call, const struct halt *halt)
{
    return report_outcome(call, halt, "the routine to return", true);
}

static bool run_finish(struct call *call)
{
    struct task *task = call_task(call);
    return args_limit(call, &task->limit) &&
           call_move(call, (struct motion_plan){MOTION_FINISH, .cycles = task->limit}, after_finish);
}

static bool run_reverse_finish(struct call *call)
{
    if (!backtrace_innermost(call->machine, &(struct backtrace_frame){0}))
        return error_set(call->error, PW_ERROR_USAGE, "no call or interrupt led here");
    return go_back(call, (struct motion_plan){.kind = MOTION_REVERSE_FINISH});
}

static bool run_reverse_continue(struct call *call)
{
    return go_back(call, (struct motion_plan){.kind = MOTION_REVERSE_CONTINUE});
}

static bool run_rewind(struct call *call)
{
    struct motion_plan plan = {.kind = MOTION_REWIND};
    return args_duration(call, &plan.cycles) && go_back(call, plan);
}

static const struct command commands[] = {
    {"step", "s", "[N] [within DURATION]", "run N instructions, into calls",
     "An interrupt that falls due runs to its RTI unseen. Breakpoints apply.\n"
     "  step 10\n",
     .run = run_step, .repeats = true},
    {"next", "n", "[N] [within DURATION]", "run N instructions, over calls", "  next\n", .run = run_next,
     .repeats = true},
    {"stepi", "si", "[N] [within DURATION]", "run N instructions, into calls and interrupts",
     "An interrupt's 7-cycle entry is one step.\n"
     "  stepi\n",
     .run = run_stepi, .repeats = true},
    {"finish", "fin", "[within DURATION]", "run until the current routine or handler has returned", "  finish\n",
     .run = run_finish, .repeats = true},
    {"back", "rs", "[N]", "undo N steps",
     "It does not stop at breakpoints. Running on replays the same keys and pokes, until you give a new one.\n"
     "  back 100\n",
     .run = run_back, .repeats = true},
    {"reverse-next", "rn", "[N]", "go back N instructions, over calls", "  reverse-next\n", .run = run_reverse_next,
     .repeats = true},
    {"reverse-stepi", "rsi", "[N]", "go back N instructions, into calls and interrupts", "  reverse-stepi\n",
     .run = run_reverse_stepi, .repeats = true},
    {"reverse-finish", "rf", "", "go back to the call that led to the current routine", "  reverse-finish\n",
     .run = run_reverse_finish, .repeats = true},
    {"reverse-continue", "rc", "", "go back to the last breakpoint or watchpoint hit",
     "It need not have been set at the time. To find what last wrote a byte:\n"
     "  watch tyreSqueal\n"
     "  reverse-continue\n",
     .run = run_reverse_continue, .repeats = true},
    {"rewind", NULL, "DURATION", "go back in time", "  rewind 2s\n", .run = run_rewind, .repeats = true},
};

const struct command_table step_commands = {"Stepping, forwards and back", commands, COUNT_OF(commands)};

#include "monitor/monitor_parts.h"

#include <string.h>

static bool after_run(struct call *call, const struct halt *halt)
{
    struct task *task = call_task(call);
    /* A jam stops only the CPU, and a script's timing should hold. */
    bool goes_on = halt->reason == HALT_JAM && !call->monitor->interactive;
    report_halt(call->monitor, halt, call->monitor->interactive);
    uint64_t left = task->limit - earlier(task->limit, debugger_cycles_run(call->debugger));
    return !goes_on || call_move(call, (struct motion_plan){MOTION_RUN, .cycles = left}, after_run);
}

static bool run_run(struct call *call)
{
    uint64_t cycles;
    if (!args_duration(call, &cycles) || !args_end(call))
        return false;
    call_task(call)->limit = debugger_cycles_run(call->debugger) + cycles;
    return call_move(call, (struct motion_plan){MOTION_RUN, .cycles = cycles}, after_run);
}

static bool after_continue(struct call *call, const struct halt *halt)
{
    return report_outcome(call, halt, "a breakpoint", true);
}

static bool run_continue(struct call *call)
{
    struct task *task = call_task(call);
    return args_limit(call, &task->limit) &&
           call_move(call, (struct motion_plan){MOTION_RUN, .cycles = task->limit}, after_continue);
}

static bool after_until(struct call *call, const struct halt *halt)
{
    const struct expression *expression = call_task(call)->expression;
    int64_t value;
    return report_outcome(call, halt, expression_text(expression), call->monitor->interactive) &&
           (halt->reason != HALT_DONE || expression_evaluate(expression, call->machine, &value, call->error));
}

static bool run_until(struct call *call)
{
    struct task *task = call_task(call);
    return (task->expression = args_expression(call)) && args_limit(call, &task->limit) &&
           call_move(call, (struct motion_plan){MOTION_UNTIL, task->limit, .until = task->expression}, after_until);
}

static bool look_and_wait(struct call *call, const struct halt *halt)
{
    struct task *task = call_task(call);
    AUTO_FREE char *screen = machine_screen_text(call->machine);
    if (halt->reason == HALT_LIMIT && strstr(screen, task->text))
        return true;
    uint64_t slice = earlier(task->cycles_left, PW_CYCLES_PER_FIELD);
    task->cycles_left -= slice;
    if (halt->reason == HALT_LIMIT && slice)
        return call_move(call, (struct motion_plan){MOTION_RUN_THROUGH, .cycles = slice}, look_and_wait);
    return report_outcome(call, halt, task->goal, false);
}

static bool run_wait(struct call *call)
{
    struct task *task = call_task(call);
    if (!(task->text = args_string(call)) || !args_limit(call, &task->limit))
        return false;
    task->goal = text_format("\"%s\"", task->text);
    task->cycles_left = task->limit;
    for (char *pound = task->text; (pound = strstr(pound, "£"));) { /* as `type` takes it */
        *pound = '`';
        memmove(pound + 1, pound + 2, strlen(pound + 1));
    }
    return look_and_wait(call, &(struct halt){.reason = HALT_LIMIT});
}

static bool after_call(struct call *call, const struct halt *halt)
{
    return report_outcome(call, halt, "the routine to return", call->monitor->interactive);
}

static bool run_call(struct call *call)
{
    struct task *task = call_task(call);
    struct place place = {0};
    if (!args_address(call, &place, NULL) || !args_limit(call, &task->limit))
        return false;
    if (place.space != SPACE_CPU && place.space != machine_space_at(call->machine, place.first))
        return error_set(call->error, PW_ERROR_USAGE, "%s is not paged in there", memory_space_name(place.space));
    return call_move(call, (struct motion_plan){MOTION_CALL, task->limit, .address = place.first}, after_call);
}

static const struct command commands[] = {
    {"run", NULL, "DURATION", "run for a time, or to a breakpoint",
     "A duration is in seconds, milliseconds, fields or 2 MHz cycles.\n"
     "  run 2s\n"
     "  run 500ms\n"
     "  run 50f\n"
     "  run 40000c\n",
     .run = run_run, .repeats = true},
    {"continue", "c", "[within DURATION]", "run to the next breakpoint or watchpoint",
     "It fails if the time runs out. In a script the default is 60s.\n"
     "  continue within 1s\n",
     .run = run_continue, .repeats = true},
    {"until", "u", "EXPR [within DURATION]", "run until an expression is true, or to a breakpoint",
     "It is tested before each instruction, the first included.\n"
     "  until pc==ApplyTyreForces && x==1\n"
     "  until ?tyreSqueal & &80 within 10s\n",
     .run = run_until},
    {"wait", NULL, "\"TEXT\" [within DURATION]", "run until the screen shows some text",
     "It looks at once, and then once a field. It does not stop at breakpoints.\n"
     "  wait \"PRESS SPACE\" within 20s\n",
     .run = run_wait},
    {"call", NULL, "ADDR [within DURATION]", "run a routine to its return, with IRQs masked",
     "Afterwards pc and the I flag are as they were. It does not stop at breakpoints.\n"
     "  set x = 1\n"
     "  call ApplyTyreForces\n",
     .run = run_call},
};

const struct command_table run_commands = {"Running", commands, COUNT_OF(commands)};

/* The lines that `commands` gives a breakpoint. They run in the middle of a motion, which they may let go on, so they
 * have a stack of their own and cannot move the machine. */
#include "monitor/monitor_parts.h"

enum { HIT_LINE_LIMIT = 100000 };

static bool run_lines(struct monitor *monitor, struct pw_error *error)
{
    for (unsigned lines = 0; arrlenu(monitor->levels) && !monitor->hit_goes_on && monitor->quit_status < 0; lines++) {
        if (lines == HIT_LINE_LIMIT)
            return error_set(error, PW_ERROR_LIMIT, "more than %d lines have run at one hit", HIT_LINE_LIMIT);
        if (!script_has_line_due(monitor)) {
            script_leave_level(monitor);
            continue;
        }
        bool good = script_run_line(monitor, error);
        task_clear(&monitor->task);
        if (!good)
            return false;
    }
    return true;
}

enum hit_verdict monitor_obey_hit(void *context, const struct breakpoint *breakpoint)
{
    struct monitor *monitor = context;
    unsigned number = breakpoint->number;
    bool is_at_work = monitor_is_busy(monitor);
    struct level *levels = memory_take(&monitor->levels);
    struct task task = monitor->task;
    monitor->task = (struct task){0};
    monitor->is_in_hit = true;
    monitor->hit_goes_on = false;
    monitor->quit_status = -1;

    script_enter_lines(monitor, breakpoint->commands);
    struct pw_error error;
    bool good = run_lines(monitor, &error);
    while (arrlenu(monitor->levels))
        script_leave_level(monitor);
    arrfree(monitor->levels);
    monitor->levels = levels;
    monitor->task = task;
    monitor->is_in_hit = false;

    if (!good) {
        error_prefix(&error, "breakpoint %u's commands", number);
        if (is_at_work)
            monitor->hit_error = error;
        else
            monitor_notice(monitor, "%s", error.message);
    }
    return !good || monitor->quit_status >= 0 ? HIT_ABORTS : monitor->hit_goes_on ? HIT_GOES_ON : HIT_STOPS;
}

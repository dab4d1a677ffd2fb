/* What the monitor is in the middle of: a stack of scripts and blocks, and on top perhaps a command that is moving the
 * machine. */
#include "monitor/monitor_parts.h"

/* So that a block which never runs the machine can still be interrupted. */
enum { LINES_PER_ADVANCE = 200 };

struct task *call_task(const struct call *call)
{
    return &call->monitor->task;
}

bool call_move(struct call *call, struct motion_plan plan, sequel_function *sequel)
{
    struct monitor *monitor = call->monitor;
    monitor->task.plan = plan;
    monitor->motion = motion_begin(call->debugger, plan);
    monitor->after_motion = sequel;
    return true;
}

static void end_task(struct monitor *monitor)
{
    motion_free(memory_take(&monitor->motion));
    expression_free(monitor->task.expression);
    free(monitor->task.goal);
    free(monitor->task.text);
    monitor->task = (struct task){0};
}

static bool end_motion(struct monitor *monitor, const struct halt *halt, struct pw_error *error)
{
    motion_free(memory_take(&monitor->motion));
    struct call call = call_without_command(monitor, error);
    return monitor->after_motion(&call, halt);
}

static void drop_work(struct monitor *monitor)
{
    end_task(monitor);
    while (arrlenu(monitor->levels))
        script_leave_level(monitor);
}

bool monitor_is_busy(const struct monitor *monitor)
{
    return arrlenu(monitor->levels);
}

enum monitor_progress monitor_advance(struct monitor *monitor, uint64_t budget, struct pw_error *error)
{
    bool had_budget = budget;
    for (unsigned lines = 0; monitor_is_busy(monitor);) {
        struct halt halt = {0};
        bool good;
        if (monitor->motion) {
            halt = motion_advance(monitor->motion, &budget);
            if (halt.reason == HALT_BUDGET)
                return MONITOR_BUSY;
            good = end_motion(monitor, &halt, error);
        } else if (!script_has_line_due(monitor)) {
            script_leave_level(monitor);
            continue;
        } else if (lines++ == LINES_PER_ADVANCE || (had_budget && !budget)) {
            return MONITOR_BUSY;
        } else {
            good = script_run_line(monitor, error);
        }
        if (good && !monitor->motion) {
            end_task(monitor);
            good = journals_flush(monitor, error);
        }
        if (!good)
            script_place_error(monitor, error);
        if (!good || monitor->quit_status >= 0 || halt.reason == HALT_INTERRUPTED)
            drop_work(monitor);
        if (!good)
            return MONITOR_FAILED;
    }
    return MONITOR_DONE;
}

void monitor_interrupt(struct monitor *monitor)
{
    if (monitor->motion)
        end_motion(monitor, &(struct halt){.reason = HALT_INTERRUPTED}, NULL);
    drop_work(monitor);
    monitor_report(monitor, &(struct halt){.reason = HALT_DONE});
}

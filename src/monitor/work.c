/* What the monitor is in the middle of: a stack of scripts and blocks, and on top perhaps a command that is moving the
 * machine or surveying its past. */
#include "monitor/monitor_parts.h"

#include <string.h>

/* So that a block which never runs the machine can still be interrupted. */
enum { LINES_PER_ADVANCE = 200 };
/* How many cycles a survey replays for each one of the budget. */
enum { SURVEY_PACE = 64 };

struct task *call_task(const struct call *call)
{
    return &call->monitor->task;
}

bool call_may_take_time(struct call *call)
{
    return !call->monitor->is_in_hit ||
           error_set(call->error, PW_ERROR_USAGE, "`%s` takes time, so it cannot be given at a hit",
                     call->command->name);
}

bool call_move(struct call *call, struct motion_plan plan, sequel_function *sequel)
{
    struct monitor *monitor = call->monitor;
    if (monitor->is_in_hit)
        return (monitor->hit_goes_on = !strcmp(call->command->name, "continue")) || call_may_take_time(call);
    monitor->task.plan = plan;
    monitor->motion = motion_begin(call->debugger, plan);
    monitor->after_motion = sequel;
    return true;
}

bool call_survey(struct call *call, struct pw_survey *survey, survey_sequel_function *sequel)
{
    if (!call_may_take_time(call)) {
        survey_free(survey);
        return false;
    }
    call->monitor->survey = survey;
    call->monitor->after_survey = sequel;
    return true;
}

void task_clear(struct task *task)
{
    expression_free(task->expression);
    free(task->goal);
    free(task->text);
    *task = (struct task){0};
}

static void end_task(struct monitor *monitor)
{
    motion_free(memory_take(&monitor->motion));
    survey_free(memory_take(&monitor->survey));
    task_clear(&monitor->task);
}

static bool end_motion(struct monitor *monitor, const struct halt *halt, struct pw_error *error)
{
    motion_free(memory_take(&monitor->motion));
    enum pw_error_code code = monitor->hit_error.code;
    monitor->hit_error.code = PW_ERROR_NONE;
    if (code) {
        report_halt(monitor, halt, true);
        return error_set(error, code, "%s", monitor->hit_error.message);
    }
    struct call call = call_without_command(monitor, error);
    return monitor->quit_status >= 0 || monitor->after_motion(&call, halt);
}

static bool survey_is_over(struct monitor *monitor, uint64_t *budget)
{
    uint64_t given = earlier(*budget, NEVER / SURVEY_PACE) * SURVEY_PACE, left = given;
    bool is_over = survey_advance(monitor->survey, &left);
    *budget -= (given - left) / SURVEY_PACE;
    return is_over;
}

static bool end_survey(struct monitor *monitor, struct pw_error *error)
{
    AUTO_SURVEY survey = memory_take(&monitor->survey);
    struct call call = call_without_command(monitor, error);
    return monitor->after_survey(&call, survey);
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
        } else if (monitor->survey) {
            if (!survey_is_over(monitor, &budget))
                return MONITOR_BUSY;
            good = end_survey(monitor, error);
        } else if (!script_has_line_due(monitor)) {
            script_leave_level(monitor);
            continue;
        } else if (lines++ == LINES_PER_ADVANCE || (had_budget && !budget)) {
            return MONITOR_BUSY;
        } else {
            good = script_run_line(monitor, error);
        }
        if (good && !monitor->motion && !monitor->survey) {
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
    if (monitor->survey && monitor->interactive)
        monitor_notice(monitor, "Interrupted after %d%% of the history; the machine has not moved",
                       (int)(100 * survey_progress(monitor->survey)));
    drop_work(monitor);
    monitor_report(monitor, &(struct halt){.reason = HALT_DONE});
}

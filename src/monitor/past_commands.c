/* Commands that ask the history: who wrote a byte, when breakpoints were hit, and how values moved. */
#include "monitor/monitor_parts.h"
#include "monitor/plot.h"

#include <inttypes.h>

enum { HITS_AT_A_PROMPT = 20, USUAL_PLOT_CYCLES = 10 * PW_CYCLES_PER_SECOND, USUAL_PLOT_SAMPLES = 1000 };

static struct pw_span last_cycles(const struct call *call, uint64_t cycles)
{
    uint64_t now = machine_cycles(call->machine);
    return (struct pw_span){now - earlier(cycles, now), now};
}

/* Hits */

static void append_hit_row(struct buffer *out, const struct call *call, const struct pw_hit *hit)
{
    AUTO_FREE char *routine = symbols_label(call->symbols, (enum memory_space)hit->space, hit->pc, REACH_ROUTINE);
    buffer_printf(out, "%" PRIu64 ",%u,%u,%u,%04X,%04X,%u,%u,", hit->cycle, hit->line, hit->column, hit->breakpoint,
                  hit->pc, hit->address, hit->value, hit->old_value);
    append_csv_field(out, routine ? routine : "");
    buffer_append_byte(out, '\n');
}

static void print_hit(const struct call *call, const struct pw_hit *hit)
{
    const struct breakpoint *breakpoint = breakpoint_find(call->debugger, hit->breakpoint);
    AUTO_BUFFER line = {0};
    buffer_printf(&line, "cycle %-11" PRIu64 " ", hit->cycle);
    if (breakpoint)
        buffer_printf(&line, "%u: ", hit->breakpoint);
    if (breakpoint && (breakpoint->kind == BREAK_EXECUTE || breakpoint->kind >= BREAK_IRQ))
        append_code_place(&line, call->monitor, (enum memory_space)hit->space, hit->pc);
    else
        append_access(&line, call->monitor, hit);
    monitor_print(call->monitor, "%s", buffer_text(&line));
}

static bool show_hits(struct call *call, const struct pw_survey *survey)
{
    const char *path = call_task(call)->text;
    size_t count;
    uint64_t total;
    const struct pw_hit *hits = survey_hits(survey, &count, &total);
    bool is_brief = !path && call->monitor->interactive && !script_path(call->monitor);
    size_t shown = is_brief ? MIN(count, HITS_AT_A_PROMPT) : count;
    AUTO_BUFFER csv = {0};
    buffer_append_text(&csv, "cycle,line,column,breakpoint,pc,address,value,old,routine\n");
    for (size_t i = count - shown; i < count; i++) {
        if (path)
            append_hit_row(&csv, call, &hits[i]);
        else
            print_hit(call, &hits[i]);
    }
    if (path && !host_write_file(call->emulator->files, path, buffer_bytes(&csv), call->error))
        return false;
    struct pw_span span = survey_span(survey);
    AUTO_FREE char *more = shown == total ? text_copy("")
                                          : text_format("; these are the last %zu%s", shown,
                                                        is_brief ? ", and `to FILE.csv` writes more" : "");
    monitor_notice(call->monitor, "%" PRIu64 " in the last %.2f s%s", total,
                   (double)(span.to - span.from) / PW_CYCLES_PER_SECOND, more);
    return true;
}

/* [over DURATION] [to FILE], in either order. */
static bool args_span_and_file(struct call *call, struct pw_span *span)
{
    struct task *task = call_task(call);
    uint64_t cycles = NEVER;
    for (;;) {
        bool good;
        if (cycles == NEVER && args_take(call, "over"))
            good = args_duration(call, &cycles);
        else if (!task->text && args_take(call, "to"))
            good = (task->text = args_word(call)) && host_may_write(call->emulator->files, task->text, call->error);
        else
            break;
        if (!good)
            return false;
    }
    *span = last_cycles(call, cycles);
    return true;
}

static bool list_accesses(struct call *call, enum breakpoint_kind kind)
{
    struct place place = {0};
    struct pw_span span;
    if (!args_range(call, &place, NULL) || !args_bank(call, &place, false) || !args_span_and_file(call, &span))
        return false;
    AUTO_BREAKPOINT watch = {kind, place.first, place.last, .space = place.space};
    AUTO_SURVEY survey = survey_new(call->debugger, span, 0);
    return args_condition(call, &watch) && survey_add_breakpoint(survey, &watch, call->error) &&
           call_survey(call, memory_take(&survey), show_hits);
}

static bool run_writes(struct call *call)
{
    return list_accesses(call, BREAK_WRITE);
}

static bool run_reads(struct call *call)
{
    return list_accesses(call, BREAK_READ);
}

static bool run_hits(struct call *call)
{
    struct pw_span span;
    if (!args_span_and_file(call, &span) || !args_end(call))
        return false;
    if (!breakpoint_at(call->debugger, 0))
        return error_set(call->error, PW_ERROR_USAGE, "there are no breakpoints");
    AUTO_SURVEY survey = survey_new(call->debugger, span, 0);
    return survey_add_breakpoints(survey, call->error) && call_survey(call, memory_take(&survey), show_hits);
}

static bool run_seek(struct call *call)
{
    int64_t cycle;
    if (!args_number(call, "the cycle", 0, INT64_MAX, &cycle) || !args_end(call))
        return false;
    uint64_t now = machine_cycles(call->machine), wanted = (uint64_t)cycle;
    return call_move(call,
                     wanted < now ? (struct motion_plan){MOTION_REWIND, .cycles = now - wanted}
                                  : (struct motion_plan){MOTION_RUN_THROUGH, .cycles = wanted - now},
                     report_arrival);
}

/* Plots */

static bool write_plot(struct call *call, const struct pw_survey *survey)
{
    const char *path = call_task(call)->text;
    size_t rows;
    survey_samples(survey, &rows);
    if (!rows)
        return error_set(call->error, PW_ERROR_FAILED, "there is nothing to plot: that place was not reached");
    AUTO_BUFFER text = {0};
    (has_extension(path, ".csv") ? plot_as_csv : plot_as_svg)(survey, &text);
    return host_write_file(call->emulator->files, path, buffer_bytes(&text), call->error);
}

static bool run_plot(struct call *call)
{
    const char *path = call_task(call)->text = args_word(call);
    if (!path)
        return false;
    if (!has_extension(path, ".svg") && !has_extension(path, ".csv"))
        return error_set(call->error, PW_ERROR_USAGE, "a plot's file, which comes first, ends in .svg or .csv");
    AUTO_EXPRESSIONS series = args_expressions(call, false);
    uint64_t cycles = USUAL_PLOT_CYCLES, interval = NEVER;
    struct place place = {0};
    bool good = series, has_place = false;
    while (good && args_remain(call) && !args_at_keyword(call, "if")) {
        unsigned word;
        good = args_choice(call, (const char *[]){"at", "over", "every", NULL}, &word) &&
               (word ? args_duration(call, word == 1 ? &cycles : &interval)
                     : (has_place = args_address(call, &place, NULL) && args_bank(call, &place, false)));
    }
    AUTO_BREAKPOINT at = {BREAK_EXECUTE, place.first, place.last, .space = place.space};
    if (!good || !(has_place ? args_condition(call, &at) : args_end(call)) ||
        !host_may_write(call->emulator->files, path, call->error))
        return false;
    struct pw_span span = last_cycles(call, cycles);
    uint64_t length = span.to - MAX(span.from, history_start(call->history));
    if (interval == NEVER)
        interval = has_place ? 0 : earlier(length / USUAL_PLOT_SAMPLES, PW_CYCLES_PER_FIELD);
    AUTO_SURVEY survey = survey_new(call->debugger, span, interval);
    good = !has_place || survey_add_breakpoint(survey, &at, call->error);
    for (size_t i = 0; good && i < arrlenu(series); i++)
        good = survey_add_expression(survey, expression_text(series[i]), call->error);
    return good && call_survey(call, memory_take(&survey), write_plot);
}

#define ACCESS_USAGE "ADDR[..LAST] [bank N] [over DURATION] [to FILE] [if EXPR]"

static const struct command commands[] = {
    {"writes", NULL, ACCESS_USAGE, "list every write to an address over the history",
     "Nothing need have been set at the time, and the machine stays where it is. `to` writes CSV.\n"
     "  writes tyreSqueal over 5s if access.value & &80\n"
     "  writes &FE00..&FE01 to crtc.csv\n",
     .run = run_writes},
    {"reads", NULL, ACCESS_USAGE, "list every read of it", "  reads wingForce over 1s\n", .run = run_reads},
    {"hits", NULL, "[over DURATION] [to FILE]", "list when the breakpoints were, or would have been, hit",
     "  break ApplyTyreForces if x==1\n"
     "  hits over 2s\n",
     .run = run_hits},
    {"seek", NULL, "CYCLE", "go to a cycle, backwards or forwards",
     "It passes over breakpoints.\n"
     "  seek 48211930\n",
     .run = run_seek},
    {"plot", NULL, "FILE EXPR[, EXPR...] [over DURATION] [every DURATION] [at ADDR [if EXPR]]",
     "chart expressions over the history, as SVG or CSV",
     "It covers the last 10 s unless told. With `at` it samples whenever that instruction was reached, which\n"
     "suits values that a routine passes through.\n"
     "  plot speed.svg ?playerSpeedHi, ?revCount over 30s\n"
     "  plot rear.csv ?(wingForce+x) at ApplyTyreForces if x==1\n",
     .run = run_plot},
};

const struct command_table past_commands = {"Asking the history", commands, COUNT_OF(commands)};

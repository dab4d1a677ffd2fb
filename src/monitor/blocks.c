/* The lines from a `repeat`, `while`, `if` or `commands` to its `end`. */
#include "monitor/monitor_parts.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

enum { BLOCK_DEPTH_LIMIT = 16 };

int block_nesting(const char *line)
{
    struct call call = {.rest = line};
    if (args_take(&call, "repeat") || args_take(&call, "while") || args_take(&call, "if") ||
        args_take(&call, "commands"))
        return 1;
    return args_take(&call, "end") && !args_remain(&call) ? -1 : 0;
}

static bool is_else(const char *line)
{
    return args_take(&(struct call){.rest = line}, "else");
}

/* The block's `end`, or an `else` of its own if that is wanted and comes first; the level's end if there is neither. */
static size_t find_close(const struct level *level, size_t from, bool at_else)
{
    size_t at = from;
    for (int open = 1; at < level->end; at++)
        if (!(open += block_nesting(level->script->lines[at])) ||
            (at_else && open == 1 && is_else(level->script->lines[at])))
            break;
    return at;
}

static bool read_truth(struct call *call, bool *holds)
{
    int64_t value = 0;
    bool good = args_value(call, &value) && args_end(call);
    *holds = value;
    return good;
}

/* Narrows the block to the first arm whose condition holds, or to nothing. An error is placed at its own line. */
static bool choose_arm(struct call *call, struct level *outer, struct level *block)
{
    bool holds;
    if (!read_truth(call, &holds))
        return false;
    size_t end = block->end;
    while ((block->end = find_close(outer, block->first, true)) < end && !holds) {
        outer->next = block->first = block->end + 1;
        *call = call_start(call->monitor, outer->script->lines[block->end], call->error);
        holds = true;
        if (args_take(call, "if") ? !read_truth(call, &holds) : !args_end(call))
            return false;
    }
    block->next = holds ? block->first : block->end;
    return true;
}

static bool give_commands(struct call *call, const struct level *block)
{
    struct breakpoint *breakpoint = NULL;
    int64_t number;
    for (size_t i = 0; breakpoint_at(call->debugger, i); i++)
        breakpoint = breakpoint_at(call->debugger, i);
    if (args_remain(call)) {
        if (!args_number(call, "a breakpoint's number", 1, UINT_MAX, &number) || !args_end(call))
            return false;
        if (!(breakpoint = breakpoint_find(call->debugger, (unsigned)number)))
            return error_set(call->error, PW_ERROR_USAGE, "there is no breakpoint %" PRId64, number);
    }
    if (!breakpoint || breakpoint->action)
        return error_set(call->error, PW_ERROR_USAGE,
                         breakpoint ? "a log takes no commands" : "there are no breakpoints");
    AUTO_BUFFER lines = {0};
    for (size_t i = block->first; i < block->end; i++) {
        const char *line = block->script->lines[i];
        if (*line && !call_start(call->monitor, line, call->error).command)
            return false;
        buffer_printf(&lines, *line ? "%s\n" : "%s", line);
    }
    free(breakpoint->commands);
    breakpoint->commands = lines.size ? buffer_take(&lines) : NULL;
    return true;
}

bool block_enter(struct monitor *monitor, const char *line, struct pw_error *error)
{
    struct call call = call_start(monitor, line, error);
    if (!call.command)
        return false;
    const char *name = call.command->name;
    struct level *outer = &arrlast(monitor->levels);
    size_t end = find_close(outer, outer->next, false);
    struct level block = {outer->script, true, .first = outer->next, .next = end, .end = end};
    if (!strcmp(name, "repeat") &&
        !(args_number(&call, "the count", 0, INT64_MAX, &block.rounds_left) && args_end(&call)))
        return false;
    if (script_count_levels(monitor, true) == BLOCK_DEPTH_LIMIT)
        return error_set(error, PW_ERROR_LIMIT, "blocks are nested more than %d deep", BLOCK_DEPTH_LIMIT);
    if (end == outer->end)
        return error_set(error, PW_ERROR_USAGE, "this %s has no end", name);
    if ((block.is_while = !strcmp(name, "while")))
        block.rounds_left = 1;
    if ((!strcmp(name, "if") && !choose_arm(&call, outer, &block)) ||
        (!strcmp(name, "commands") && !give_commands(&call, &block)))
        return false;
    outer->next = end + 1;
    arrput(monitor->levels, block);
    return true;
}

bool block_go_round(struct monitor *monitor, struct pw_error *error)
{
    struct level *level = &arrlast(monitor->levels);
    level->next = level->first;
    if (!level->is_while) {
        level->rounds_left--;
        return true;
    }
    struct call call = call_start(monitor, level->script->lines[level->first - 1], error);
    bool holds;
    if (!read_truth(&call, &holds))
        return false;
    level->rounds_left = holds;
    level->next = holds ? level->first : level->end;
    return true;
}

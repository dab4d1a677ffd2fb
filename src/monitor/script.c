/* Lines of commands, from files or one at a time, and the commands that steer them. */
#include "base/text.h"
#include "host/file.h"
#include "monitor/monitor_parts.h"
#include "symbols/symbols.h"

#include <string.h>

#define SCRIPT_SIZE_LIMIT MEGABYTES(16)
enum { INCLUDE_DEPTH_LIMIT = 16, REPEAT_DEPTH_LIMIT = 16, OPEN_LINES_LIMIT = 1000000 };

/* Without comments, or space at either end. */
static GPtrArray *split_lines(const char *text)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    while (*text) {
        size_t length = strcspn(text, "\n");
        char *line = g_strndup(text, length);
        line[args_length(line)] = '\0';
        g_ptr_array_add(lines, g_strstrip(line));
        text += length + (text[length] == '\n');
    }
    return lines;
}

/* 1 if the line opens a block, and -1 if it closes one. */
static int nesting(const char *line)
{
    struct call call = {.rest = line};
    return args_take(&call, "repeat") ? 1 : args_take(&call, "end") && !args_remain(&call) ? -1 : 0;
}

static bool must_stop(const struct monitor *monitor)
{
    return monitor->quit_status >= 0 || monitor->interrupted;
}

static bool run_lines(struct monitor *monitor, const GPtrArray *lines, unsigned first, unsigned end,
                      struct pw_error *error);

/* Moves `index` from a `repeat` to its `end`. */
static bool run_block(struct monitor *monitor, const GPtrArray *lines, unsigned *index, struct pw_error *error)
{
    struct call call = call_start(monitor, lines->pdata[*index], error);
    int64_t count;
    if (!call.command || !args_number(&call, "the count", 0, INT64_MAX, &count) || !args_end(&call))
        return false;
    if (monitor->repeat_depth == REPEAT_DEPTH_LIMIT)
        return error_set(error, PW_ERROR_LIMIT, "repeats are nested more than %d deep", REPEAT_DEPTH_LIMIT);
    unsigned end = *index;
    for (int open = 1; open; open += nesting(lines->pdata[end]))
        if (++end == lines->len)
            return error_set(error, PW_ERROR_USAGE, "this repeat has no end");

    bool good = true;
    monitor->repeat_depth++;
    while (good && count-- && !must_stop(monitor)) {
        good = run_lines(monitor, lines, *index + 1, end, error);
        monitor->interrupted |= !engine_may_go_on(monitor->engine);
    }
    monitor->repeat_depth--;
    *index = end;
    return good;
}

static bool run_lines(struct monitor *monitor, const GPtrArray *lines, unsigned first, unsigned end,
                      struct pw_error *error)
{
    for (unsigned i = first; i < end && !must_stop(monitor); i++) {
        const char *line = lines->pdata[i];
        if (!*line || (nesting(line) > 0 ? run_block(monitor, lines, &i, error) : command_run(monitor, line, error)))
            continue;
        if (monitor->script && !monitor->error_is_placed)
            error_prefix(error, "%s:%u", monitor->script, i + 1);
        monitor->error_is_placed = true;
        return false;
    }
    return true;
}

static size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n' || !text[1];
    return count;
}

static bool run_file(struct monitor *monitor, const char *path, struct pw_error *error)
{
    g_autofree char *text = text_read_file(path, SCRIPT_SIZE_LIMIT, error);
    if (!text)
        return false;
    if (monitor->open_lines + count_lines(text) > OPEN_LINES_LIMIT)
        return error_set(error, PW_ERROR_LIMIT, "%s: with the scripts that include it, this is more than %d lines",
                         path, OPEN_LINES_LIMIT);
    g_autoptr(GPtrArray) lines = split_lines(text);
    g_clear_pointer(&text, g_free);
    const char *outer = monitor->script;
    monitor->script = path;
    monitor->open_lines += lines->len;
    bool good = run_lines(monitor, lines, 0, lines->len, error);
    monitor->open_lines -= lines->len;
    monitor->script = outer;
    return good;
}

static void start_afresh(struct monitor *monitor)
{
    monitor->interrupted = monitor->error_is_placed = false;
    monitor->quit_status = -1;
}

bool monitor_script(struct monitor *monitor, const char *path, struct pw_error *error)
{
    start_afresh(monitor);
    return run_file(monitor, path, error);
}

bool monitor_command(struct monitor *monitor, const char *line, struct pw_error *error)
{
    start_afresh(monitor);
    g_autofree char *text = text_decode(line, strlen(line), error);
    if (!text)
        return false;
    GPtrArray *typed = split_lines(text);
    for (unsigned i = 0; i < typed->len; i++)
        monitor->open_repeats = MAX(monitor->open_repeats + nesting(typed->pdata[i]), 0);
    g_ptr_array_extend_and_steal(monitor->block, typed);
    if (monitor->open_repeats)
        return true;

    g_autoptr(GPtrArray) lines = monitor->block;
    monitor->block = g_ptr_array_new_with_free_func(g_free);
    return run_lines(monitor, lines, 0, lines->len, error);
}

bool monitor_in_block(const struct monitor *monitor)
{
    return monitor->open_repeats;
}

void monitor_abandon_block(struct monitor *monitor)
{
    monitor->open_repeats = 0;
    g_ptr_array_set_size(monitor->block, 0);
}

char *monitor_sequel(struct monitor *monitor, const char *line)
{
    const struct command *command = call_start(monitor, line + strspn(line, " \t"), NULL).command;
    return g_strdup(!command ? NULL : command->repeats ? line : monitor->sequel);
}

static char *find_include(const char *script, const char *name)
{
    if (!script || g_path_is_absolute(name) || !strchr(script, G_DIR_SEPARATOR))
        return g_strdup(name);
    g_autofree char *folder = g_path_get_dirname(script);
    g_autofree char *beside = g_build_filename(folder, name, NULL);
    bool only_here = !g_file_test(beside, G_FILE_TEST_EXISTS) && g_file_test(name, G_FILE_TEST_EXISTS);
    return g_strdup(only_here ? name : beside);
}

static bool run_include(struct call *call)
{
    struct monitor *monitor = call->monitor;
    g_autofree char *name = args_word(call);
    if (!name || !args_end(call))
        return false;
    if (monitor->include_depth == INCLUDE_DEPTH_LIMIT)
        return error_set(call->error, PW_ERROR_LIMIT, "includes are nested more than %d deep", INCLUDE_DEPTH_LIMIT);
    g_autofree char *path = find_include(monitor->script, name);
    monitor->include_depth++;
    bool good = run_file(monitor, path, call->error);
    monitor->include_depth--;
    return good;
}

static bool is_builtin(const char *name)
{
    for (size_t i = 0; expression_builtin_name(i); i++)
        if (!strcmp(name, expression_builtin_name(i)))
            return !expression_builtin_is_function(i);
    return false;
}

static bool run_let(struct call *call)
{
    size_t length = symbols_name_length(call->symbols, call->rest);
    g_autofree char *name = g_strndup(call->rest, length);
    call->rest += length + strspn(call->rest + length, " \t");
    int64_t value;
    if (!length || !args_take(call, "="))
        return args_usage(call);
    if (is_builtin(name))
        return error_set(call->error, PW_ERROR_USAGE, "\"%s\" is built in; \"set\" changes a register", name);
    if (!args_value(call, &value) || !args_end(call))
        return false;

    /* Compiled conditions point at the cell, so it stays where it is. */
    int64_t *cell = g_hash_table_lookup(call->monitor->variables, name);
    if (cell)
        *cell = value;
    else
        g_hash_table_insert(call->monitor->variables, g_steal_pointer(&name), g_memdup2(&value, sizeof value));
    return true;
}

/* run_lines takes each well-formed `repeat` with its `end`. */
static bool run_stray(struct call *call)
{
    return args_end(call) && error_set(call->error, PW_ERROR_USAGE, "this end has no repeat");
}

static bool run_echo(struct call *call)
{
    g_autofree char *text = args_string(call);
    if (!text || !args_end(call))
        return false;
    monitor_print(call->monitor, "%s", text);
    return true;
}

static bool run_quit(struct call *call)
{
    int64_t status = 0;
    if ((args_remain(call) && !args_number(call, "the status", 0, 255, &status)) || !args_end(call))
        return false;
    call->monitor->quit_status = (int)status;
    return true;
}

static const struct command commands[] = {
    {"let", NULL, "NAME = EXPR", "set a variable",
     "A variable hides a symbol of the same name.\n"
     "  let start = cycles\n",
     .run = run_let},
    {"repeat", NULL, "N", "run the lines up to `end` N times",
     "  repeat 3\n"
     "  continue\n"
     "  print a\n"
     "  end\n",
     .run = args_usage},
    {"end", NULL, "", "close a repeat", "  end\n", .run = run_stray},
    {"include", NULL, "FILE", "run a script",
     "The file is looked for beside the script that names it, then in the current folder.\n"
     "  include to-track.mon\n",
     .run = run_include},
    {"echo", NULL, "\"TEXT\"", "print a line of text", "  echo \"Rear axle:\"\n", .run = run_echo},
    {"help", "h", "[COMMAND]", "list the commands, or explain one",
     "  help watch\n"
     "  help expressions\n",
     .run = command_help},
    {"quit", "q", "[STATUS]", "leave pitwall", "  quit 3\n", .run = run_quit},
};

const struct command_table script_commands = {"Scripts", commands, G_N_ELEMENTS(commands)};

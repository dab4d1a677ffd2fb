/* Lines of commands, from files or as they are typed, and the blocks and includes that steer them. */
#include "monitor/monitor_parts.h"

#include <string.h>

#define SCRIPT_SIZE_LIMIT MEGABYTES(16)
enum { OPEN_LINES_LIMIT = 1000000 };

struct script *script_new(const char *path, char *text)
{
    struct script *script = memory_copy(&(struct script){path ? text_copy(path) : NULL, text, NULL}, sizeof *script);
    for (char *rest = text; rest && *rest;) {
        char *line = text_cut(&rest, "\n");
        line[args_length(line)] = '\0';
        arrput(script->lines, text_trim(line));
    }
    return script;
}

void script_free(struct script *script)
{
    free(script->path);
    free(script->text);
    arrfree(script->lines);
    free(script);
}

/* The stack */

const char *script_path(const struct monitor *monitor)
{
    return arrlenu(monitor->levels) ? arrlast(monitor->levels).script->path : NULL;
}

static void enter_script(struct monitor *monitor, struct script *script)
{
    arrput(monitor->levels, ((struct level){script, .end = arrlenu(script->lines)}));
}

void script_enter_lines(struct monitor *monitor, const char *lines)
{
    enter_script(monitor, script_new(NULL, text_copy(lines)));
}

void script_leave_level(struct monitor *monitor)
{
    struct level level = arrpop(monitor->levels);
    if (!level.is_block)
        script_free(level.script);
}

bool script_has_line_due(const struct monitor *monitor)
{
    const struct level *level = &arrlast(monitor->levels);
    return level->next < level->end || level->rounds_left;
}

void script_place_error(const struct monitor *monitor, struct pw_error *error)
{
    if (script_path(monitor))
        error_prefix(error, "%s:%zu", script_path(monitor), arrlast(monitor->levels).next);
}

unsigned script_count_levels(const struct monitor *monitor, bool blocks)
{
    unsigned count = 0;
    for (size_t i = 0; i < arrlenu(monitor->levels); i++)
        count += monitor->levels[i].is_block == blocks;
    return count;
}

bool script_run_line(struct monitor *monitor, struct pw_error *error)
{
    struct level *level = &arrlast(monitor->levels);
    if (level->next == level->end)
        return block_go_round(monitor, error);
    const char *line = level->script->lines[level->next++];
    return !*line || (block_nesting(line) > 0 ? block_enter : command_run)(monitor, line, error);
}

/* Files */

static bool file_exists(const char *path)
{
    AUTO_FREE char *found = host_find_file(NULL, path);
    return found;
}

char *script_find(const char *script, const char *name)
{
    const char *slash = script ? strrchr(script, '/') : NULL;
    if (!slash || *name == '/')
        return text_copy(name);
    AUTO_FREE char *beside = text_format("%.*s%s", (int)(slash + 1 - script), script, name);
    return text_copy(!file_exists(beside) && file_exists(name) ? name : beside);
}

static size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n' || !text[1];
    return count;
}

struct script *script_read(struct monitor *monitor, const char *path, struct pw_error *error)
{
    AUTO_FREE char *text = text_read_file(path, SCRIPT_SIZE_LIMIT, error);
    if (!text)
        return NULL;
    size_t lines = count_lines(text);
    for (size_t i = 0; i < arrlenu(monitor->levels); i++)
        if (!monitor->levels[i].is_block && monitor->levels[i].script->path)
            lines += monitor->levels[i].end;
    if (lines > OPEN_LINES_LIMIT) {
        error_set(error, PW_ERROR_LIMIT, "%s: with the scripts that include it, this is more than %d lines", path,
                  OPEN_LINES_LIMIT);
        return NULL;
    }
    host_protect(monitor->emulator->files, path, "a script of this run");
    return script_new(path, memory_take(&text));
}

static void begin(struct monitor *monitor, struct script *script)
{
    enter_script(monitor, script);
    foresee_needs(monitor, script);
}

static bool may_begin(struct monitor *monitor, struct pw_error *error)
{
    if (monitor_is_busy(monitor))
        return error_set(error, PW_ERROR_USAGE, "a command is under way");
    monitor->quit_status = -1;
    return true;
}

bool monitor_begin_script(struct monitor *monitor, const char *path, struct pw_error *error)
{
    struct script *script = may_begin(monitor, error) ? script_read(monitor, path, error) : NULL;
    if (script)
        begin(monitor, script);
    return script;
}

bool script_include(struct call *call)
{
    struct monitor *monitor = call->monitor;
    AUTO_FREE char *name = args_last_word(call);
    if (!name)
        return false;
    if (script_count_levels(monitor, false) > INCLUDE_DEPTH_LIMIT)
        return error_set(call->error, PW_ERROR_LIMIT, "includes are nested more than %d deep", INCLUDE_DEPTH_LIMIT);
    AUTO_FREE char *path = script_find(script_path(monitor), name);
    struct script *script = script_read(monitor, path, call->error);
    if (script)
        enter_script(monitor, script);
    return script;
}

/* Typed lines */

bool monitor_begin_lines(struct monitor *monitor, const char *lines, struct pw_error *error)
{
    char *text = may_begin(monitor, error) ? text_decode(lines, strlen(lines), error) : NULL;
    if (!text)
        return false;
    struct script *typed = script_new(NULL, text);
    for (size_t i = 0; i < arrlenu(typed->lines); i++) {
        int open = monitor->open_blocks + block_nesting(typed->lines[i]);
        monitor->open_blocks = MAX(open, 0);
        buffer_printf(&monitor->typed, "%s\n", typed->lines[i]);
    }
    script_free(typed);
    if (!monitor->open_blocks)
        begin(monitor, script_new(NULL, buffer_take(&monitor->typed)));
    return true;
}

bool monitor_in_block(const struct monitor *monitor)
{
    return monitor->open_blocks;
}

void monitor_abandon_block(struct monitor *monitor)
{
    monitor->open_blocks = 0;
    buffer_free(&monitor->typed);
}

char *monitor_sequel(struct monitor *monitor, const char *line)
{
    const struct command *command = call_start(monitor, line + strspn(line, " \t"), NULL).command;
    const char *sequel = !command ? NULL : command->repeats ? line : monitor->sequel;
    return sequel ? text_copy(sequel) : NULL;
}

/* What commands will come to read is kept from being written before then. */
#include "monitor/monitor_parts.h"

#include <string.h>

enum { FORESEEN_LIMIT = 256 };

struct foresight {
    struct monitor *monitor;
    pw_path_function *take; /* may be NULL */
    void *context;
    char **seen; /* whole paths */
};

static const struct reader {
    const char *command;
    const char *role; /* NULL if the commands may well write the file first */
    bool has_slot;
} readers[] = {
    {"symbols", "a symbol file of this run", false},
    {"beebasm", "a source file of this run", false},
    {"rom", "a ROM of this run", true},
    {"load", NULL, false},
    {"restore", NULL, false},
    {"notes", NULL, false},
};

static void foresight_clear(struct foresight *sight)
{
    for (size_t i = 0; i < arrlenu(sight->seen); i++)
        free(sight->seen[i]);
    arrfree(sight->seen);
}

/* False if it has been seen before, or is no ordinary file: a pipe can be read only once. */
static bool foresee_file(struct foresight *sight, const char *path, const char *role)
{
    AUTO_FREE char *whole = path && arrlenu(sight->seen) < FORESEEN_LIMIT ? host_find_file(NULL, path) : NULL;
    if (!whole)
        return false;
    for (size_t i = 0; i < arrlenu(sight->seen); i++)
        if (strcmp(sight->seen[i], whole) == 0)
            return false;
    arrput(sight->seen, memory_take(&whole));
    if (role)
        host_protect(sight->monitor->emulator->files, path, role);
    if (sight->take)
        sight->take(sight->context, path);
    return true;
}

static char *next_word(struct call *call)
{
    return args_remain(call) ? args_word(call) : NULL;
}

static void foresee_lines(struct foresight *sight, const struct script *script, unsigned depth);

static void foresee_script(struct foresight *sight, const char *path, unsigned depth)
{
    bool is_new = foresee_file(sight, path, "a script of this run");
    struct script *script = is_new && depth <= INCLUDE_DEPTH_LIMIT ? script_read(sight->monitor, path, NULL) : NULL;
    if (!script)
        return;
    foresee_lines(sight, script, depth);
    script_free(script);
}

static void foresee_lines(struct foresight *sight, const struct script *script, unsigned depth)
{
    for (size_t i = 0; i < arrlenu(script->lines); i++) {
        struct call call = {.rest = script->lines[i]};
        if (args_take(&call, "include")) {
            AUTO_FREE char *name = next_word(&call);
            AUTO_FREE char *path = name ? script_find(script->path, name) : NULL;
            foresee_script(sight, path, depth + 1);
            continue;
        }
        for (const struct reader *reader = readers; reader < readers + COUNT_OF(readers); reader++) {
            if (!args_take(&call, reader->command))
                continue;
            if (reader->has_slot)
                free(next_word(&call));
            AUTO_FREE char *path = next_word(&call);
            foresee_file(sight, path, reader->role);
            break;
        }
    }
}

void monitor_foresee_script(struct monitor *monitor, const char *path, pw_path_function *take, void *context)
{
    SCOPED(foresight_clear) struct foresight sight = {monitor, take, context, NULL};
    foresee_script(&sight, path, 0);
}

void monitor_foresee_lines(struct monitor *monitor, const char *lines, pw_path_function *take, void *context)
{
    SCOPED(foresight_clear) struct foresight sight = {monitor, take, context, NULL};
    struct script *script = script_new(NULL, text_copy(lines));
    foresee_lines(&sight, script, 0);
    script_free(script);
}

void foresee_needs(struct monitor *monitor, const struct script *script)
{
    SCOPED(foresight_clear) struct foresight sight = {.monitor = monitor};
    foresee_lines(&sight, script, 0);
}

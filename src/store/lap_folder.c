#include "store/lap_folder.h"

#include "host/file.h"
#include "store/lock.h"
#include "store/own_files.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <pitwall/machine.h>
#include <string.h>
#include <unistd.h>

#define EXTENSION ".lap"
#define IMPORTED "imported"
enum { LONGEST_STEM = 120 };

char *lap_folder_usual(void)
{
    return own_path("laps");
}

bool lap_folder_prepare(const char *folder, struct pw_error *error)
{
    return (g_mkdir_with_parents(folder, 0777) == 0 && access(folder, W_OK | X_OK) == 0) ||
           file_fail_by_errno(folder, error);
}

/* Returns how much there was, or -1. It never waits, as it would for a pipe. */
static ssize_t read_head(const char *path, uint8_t head[PW_LAP_HEAD_SIZE])
{
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return -1;
    ssize_t size = pread(file, head, PW_LAP_HEAD_SIZE, 0);
    close(file);
    return size;
}

bool lap_is_at(const char *path)
{
    uint8_t head[PW_LAP_HEAD_SIZE];
    ssize_t size = file_is_device(path) ? -1 : read_head(path, head);
    return size > 0 && pw_is_lap(head, (size_t)size);
}

static bool peek(const char *path, struct pw_lap_summary *summary, struct pw_error *error)
{
    uint8_t head[PW_LAP_HEAD_SIZE];
    ssize_t size = read_head(path, head);
    if (size < 0)
        return file_fail_by_errno(path, error);
    return pw_lap_peek(head, (size_t)size, summary, error) || error_prefix(error, "%s", path);
}

bool lap_is_named(const char *name)
{
    const char *extension = strrchr(name, '.');
    return extension && g_ascii_strcasecmp(extension, EXTENSION) == 0;
}

static void add_laps(GArray *laps, const char *folder, bool is_imported, struct buffer *problems)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (name[0] == '.' || !lap_is_named(name))
            continue;
        struct listed_lap lap = {.path = g_build_filename(folder, name, NULL), .is_imported = is_imported};
        struct pw_error error;
        if (peek(lap.path, &lap.summary, &error)) {
            g_array_append_val(laps, lap);
        } else {
            buffer_printf(problems, "%s\n", error.message);
            g_free(lap.path);
        }
    }
}

static void clear_listed(void *lap)
{
    g_free(((struct listed_lap *)lap)->path);
}

/* Laps of one second are numbered, so among those a longer name is a later one. */
static int compare_ages(const void *one, const void *other)
{
    const struct listed_lap *a = one, *b = other;
    if (a->summary.date != b->summary.date)
        return a->summary.date < b->summary.date ? -1 : 1;
    size_t length = strlen(a->path), other_length = strlen(b->path);
    return length != other_length ? (length < other_length ? -1 : 1) : strcmp(a->path, b->path);
}

GArray *lap_folder_list(const char *folder, struct buffer *problems)
{
    GArray *laps = g_array_new(FALSE, FALSE, sizeof(struct listed_lap));
    g_array_set_clear_func(laps, clear_listed);
    g_autofree char *imported = g_build_filename(folder, IMPORTED, NULL);
    add_laps(laps, folder, false, problems);
    add_laps(laps, imported, true, problems);
    g_array_sort(laps, compare_ages);
    return laps;
}

static char *add_file(const char *folder, const char *stem, const struct pw_lap *lap, struct pw_error *error)
{
    size_t size;
    AUTO_FREE uint8_t *bytes = pw_lap_write(lap, &size);
    if (!lap_folder_prepare(folder, error))
        return NULL;
    AUTO_LOCK lock = file_lock(folder);
    for (unsigned number = 1;; number++) {
        g_autofree char *name =
            number == 1 ? g_strconcat(stem, EXTENSION, NULL) : g_strdup_printf("%s-%u" EXTENSION, stem, number);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        GStatBuf status;
        if (g_lstat(path, &status) != 0)
            return file_replace(path, bytes, size, error) ? g_steal_pointer(&path) : NULL;
    }
}

char *lap_folder_keep(const char *folder, const struct pw_lap *lap, struct pw_error *error)
{
    const struct pw_lap_summary *summary = pw_lap_summary(lap);
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_local(summary->date);
    g_autofree char *day = date ? g_date_time_format(date, "%Y-%m-%d-%H%M%S") : NULL;
    g_autofree char *words = g_strdup_printf("%s %s %s", day ? day : "lap", summary->game, summary->track);
    g_autoptr(GString) stem = g_string_new("");
    for (const char *at = words; *at; at++) {
        if (!g_ascii_isalnum(*at))
            continue;
        if (at > words && !g_ascii_isalnum(at[-1]))
            g_string_append_c(stem, '-');
        g_string_append_c(stem, g_ascii_tolower(*at));
    }
    return add_file(folder, stem->str, lap, error);
}

char *lap_folder_import(const char *folder, const struct pw_lap *lap, const char *origin, struct pw_error *error)
{
    g_autofree char *imported = g_build_filename(folder, IMPORTED, NULL), *name = g_path_get_basename(origin);
    if (lap_is_named(name))
        *strrchr(name, '.') = '\0';
    bool will_do = name[0] && name[0] != '.' && strlen(name) <= LONGEST_STEM;
    return add_file(imported, will_do ? name : "lap", lap, error);
}

struct pw_lap *lap_load(const char *path, struct pw_error *error)
{
    AUTO_BUFFER file = {0};
    if (!host_read_file(path, PW_LAP_SIZE_LIMIT, &file, error))
        return NULL;
    struct pw_lap *lap = pw_lap_read(buffer_bytes(&file).data, file.size, error);
    if (!lap)
        error_prefix(error, "%s", path);
    return lap;
}

struct pw_machine *lap_new_machine(const struct pw_lap *lap, const char *rom_folder, struct pw_error *error)
{
    const struct pw_lap_summary *summary = pw_lap_summary(lap);
    return pw_create(summary->model, summary->firmware, rom_folder, error);
}

bool lap_prove(const struct pw_lap *lap, const char *rom_folder, lap_progress_function *tell, void *context,
               struct pw_error *error)
{
    /* That much can be said without its ROMs. */
    unsigned flaws = pw_lap_summary(lap)->flaws;
    if (flaws)
        return error_set(error, PW_ERROR_FAILED, "the lap is not valid: %s", pw_flaw_text(flaws));
    struct pw_machine *machine = lap_new_machine(lap, rom_folder, error);
    bool holds = machine && pw_begin_verifying(machine, lap, error);
    for (double done = 0; holds && done < 1;)
        holds = (!tell || tell(context, done) || error_set(error, PW_ERROR_FAILED, "the proof was given up")) &&
                pw_verify(machine, PW_CYCLES_PER_SECOND, &done, error);
    pw_destroy(machine);
    return holds;
}

#include "app/output_check.h"

#include "base/text.h"
#include "host/file.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct output_kind {
    const char *option, *name, *role;
    const char *extensions[5];
    const char *starts[2]; /* what such a file may begin with */
};

static const struct output_kind recording = {
    "--record", "recording", "the recording of this run", {".rec"}, {"PITWALLR"}};
static const struct output_kind sound = {"--wav", "WAV file", "the sound of this run", {".wav"}, {"RIFF", "RF64"}};
static const struct output_kind feedback = {
    "--feedback-log", "feedback log", "the feedback log of this run", {".csv"}, {FEEDBACK_LOG_HEADING}};
static const struct output_kind printout = {
    "--printer", "printout", "the printout of this run", {".txt", ".prn", ".out", ".log", ".bin"}, {0}};
static const struct output_kind sent = {
    "--serial-out", "serial log", "the serial output of this run", {".txt", ".prn", ".out", ".log", ".bin"}, {0}};
static const struct output_kind tape = {"--tape-out", "new tape", "the tape that this run saves", {".uef"}, {0}};

static bool is_named_as(const char *path, const struct output_kind *kind)
{
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(kind->extensions) && kind->extensions[i]; i++)
        if (g_ascii_strcasecmp(extension, kind->extensions[i]) == 0)
            return true;
    return false;
}

/* These files are replaced before any command runs, when it cannot be known what a script will go on to read. So only
 * a file of the same kind is replaced. */
static bool is_of_kind(const char *path, const struct output_kind *kind)
{
    if (file_is_device(path) || is_named_as(path, kind))
        return true;
    FILE *file = fopen(path, "rb");
    if (!file)
        return access(path, F_OK) != 0;
    char start[sizeof FEEDBACK_LOG_HEADING] = "";
    bool is_one = fread(start, 1, sizeof start - 1, file) == 0;
    fclose(file);
    for (size_t i = 0; i < COUNT_OF(kind->starts) && kind->starts[i]; i++)
        is_one |= text_starts_with(start, kind->starts[i]);
    return is_one;
}

static bool is_writable(const char *path, struct pw_error *error)
{
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return error_set(error, PW_ERROR_FILE, "%s: this is a folder", path);
    g_autofree char *folder = g_path_get_dirname(path);
    return access(access(path, F_OK) == 0 ? path : folder, W_OK) == 0 || file_fail_by_errno(path, error);
}

static bool is_file(const char *path, const char *other)
{
    return other && file_is_same(path, other);
}

static bool check(const char *path, const struct output_kind *kind, const struct launch *launch,
                  struct pw_machine *machine, struct pw_error *error)
{
    if (!path)
        return true;
    if (kind == &tape && !is_named_as(path, kind))
        return error_set(error, PW_ERROR_USAGE, "%s: a tape is saved as UEF, so its name must end in .uef", path);
    if (!pw_may_write(machine, path, error))
        return error_prefix(error, "%s would overwrite a file that is needed", kind->option);
    /* A recording may replace the one that it goes on from. */
    if (is_file(path, launch->restore) || (kind != &recording && is_file(path, launch->replay)))
        return error_set(error, PW_ERROR_USAGE, "%s would overwrite %s, which this run reads", kind->option, path);
    if (!is_of_kind(path, kind))
        return error_set(error, PW_ERROR_USAGE,
                         "%s would overwrite %s, which is not a %s; delete it, or choose another name", kind->option,
                         path, kind->name);
    pw_protect_file(machine, path, kind->role);
    return is_writable(path, error);
}

bool output_check(const struct output_paths *paths, const struct launch *launch, struct pw_machine *machine,
                  struct pw_error *error)
{
    return check(paths->record, &recording, launch, machine, error) &&
           check(paths->wav, &sound, launch, machine, error) &&
           check(paths->feedback_log, &feedback, launch, machine, error) &&
           check(paths->printer, &printout, launch, machine, error) &&
           check(paths->serial, &sent, launch, machine, error) && check(paths->tape, &tape, launch, machine, error);
}

void output_protect(const struct output_paths *paths, struct pw_machine *machine)
{
    pw_protect_file(machine, paths->record, recording.role);
    pw_protect_file(machine, paths->wav, sound.role);
    pw_protect_file(machine, paths->feedback_log, feedback.role);
    pw_protect_file(machine, paths->printer, printout.role);
    pw_protect_file(machine, paths->serial, sent.role);
    pw_protect_file(machine, paths->tape, tape.role);
}

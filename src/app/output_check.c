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

/* These files are replaced before any command runs, when it cannot be known what will be typed at a prompt. So only a
 * file of the same kind is replaced. */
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

struct checker {
    const struct launch *launch;
    struct pw_machine *machine;
    GPtrArray *inputs; /* the paths that the commands will read */
};

static void note_input(void *inputs, const char *path)
{
    g_ptr_array_add(inputs, g_strdup(path));
}

static bool is_file(const char *path, const char *other)
{
    return other && file_is_same(path, other);
}

static bool is_read(const struct checker *checker, const char *path, const struct output_kind *kind)
{
    for (unsigned i = 0; i < checker->inputs->len; i++)
        if (is_file(path, checker->inputs->pdata[i]))
            return true;
    /* A recording may replace the one that it goes on from. */
    return is_file(path, checker->launch->restore) || (kind != &recording && is_file(path, checker->launch->replay));
}

static bool check(const struct checker *checker, const char *path, const struct output_kind *kind,
                  struct pw_error *error)
{
    if (!path)
        return true;
    if (kind == &tape && !is_named_as(path, kind))
        return error_set(error, PW_ERROR_USAGE, "%s: a tape is saved as UEF, so its name must end in .uef", path);
    if (!pw_may_write(checker->machine, path, error))
        return error_prefix(error, "%s would overwrite a file that is needed", kind->option);
    if (is_read(checker, path, kind))
        return error_set(error, PW_ERROR_USAGE, "%s would overwrite %s, which this run reads", kind->option, path);
    if (!is_of_kind(path, kind))
        return error_set(error, PW_ERROR_USAGE,
                         "%s would overwrite %s, which is not a %s; delete it, or choose another name", kind->option,
                         path, kind->name);
    pw_protect_file(checker->machine, path, kind->role);
    return is_writable(path, error);
}

bool output_check(const struct output_paths *paths, const struct launch *launch, const struct given_command *commands,
                  size_t count, struct pw_machine *machine, struct pw_error *error)
{
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < count; i++)
        (commands[i].is_script ? pw_foresee_script : pw_foresee_command)(machine, commands[i].text, note_input, inputs);
    struct checker checker = {launch, machine, inputs};
    return check(&checker, paths->record, &recording, error) && check(&checker, paths->wav, &sound, error) &&
           check(&checker, paths->feedback_log, &feedback, error) &&
           check(&checker, paths->printer, &printout, error) && check(&checker, paths->serial, &sent, error) &&
           check(&checker, paths->tape, &tape, error);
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

/* `pitwall cputest`, `tracegen` and `tracediff`. */
#include "base/text.h"
#include "cli/commands.h"
#include "cli/report.h"
#include "host/file.h"
#include "traces/cputest.h"
#include "traces/tracediff.h"
#include "traces/tracegen.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void print_safely(const char *text)
{
    g_autofree char *safe = text_printable(text);
    report_output(NULL, PW_RESULT, safe);
}

static bool run_files(struct cputest *test, const GPtrArray *files, size_t most_reports, struct pw_error *error)
{
    bool shows_progress = isatty(STDERR_FILENO);
    bool usable = true;
    for (unsigned i = 0; usable && i < files->len; i++) {
        g_autoptr(GString) reports = g_string_new(NULL);
        struct cputest_score score = cputest_score(test);
        if (shows_progress)
            fprintf(stderr, "file %u of %u, %zu cases run", i + 1, files->len, score.passed + score.failed);
        usable = cputest_run_file(test, files->pdata[i], most_reports, reports, error);
        if (shows_progress)
            fputs("\r\033[K", stderr);
        print_safely(reports->str);
    }
    return usable;
}

static bool run_paths(struct cputest *test, char **paths, size_t most_reports, struct pw_error *error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (; *paths; paths++)
        if (!cputest_find_files(*paths, files, error))
            return false;
    if (!run_files(test, files, most_reports, error))
        return false;

    struct cputest_score score = cputest_score(test);
    if (score.passed + score.failed == 0)
        return error_set(error, PW_ERROR_USAGE,
                         "there is no case to run: the files are empty lists, or --opcode matches none");
    if (score.failed > most_reports)
        printf("%zu more failures are not shown; see --max-reports\n", score.failed - most_reports);
    printf("%zu passed, %zu failed\n", score.passed, score.failed);
    return true;
}

static bool write_junit(const char *path, const struct cputest *test, const char *trouble, struct pw_error *error)
{
    g_autofree char *xml = cputest_junit(test, trouble);
    return host_write_file(NULL, path, (struct bytes){(const uint8_t *)xml, strlen(xml)}, error);
}

/* The report says at once that the run has not finished, so that not even a kill leaves an older one that passed. */
static bool begin_junit(const char *path, char **inputs, struct pw_error *error)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    bool is_input = g_str_has_suffix(lower, ".json") && g_file_test(path, G_FILE_TEST_EXISTS);
    for (; *inputs; inputs++)
        is_input |= file_is_same(path, *inputs);
    if (is_input)
        return error_set(error, PW_ERROR_USAGE,
                         "--junit would overwrite %s; it takes the name of the XML file to write", path);
    return file_is_device(path) || write_junit(path, NULL, "it was stopped before the end", error);
}

static bool is_report(const char *path)
{
    AUTO_BUFFER old = {0};
    return !file_is_device(path) && host_read_file(path, MEGABYTES(256), &old, NULL) &&
           text_starts_with(buffer_text(&old), "<?xml") && strstr(buffer_text(&old), "pitwall cputest");
}

/* A command line that cannot be used leaves no older report either. */
static int refuse_usage(char **arguments)
{
    g_autofree char *junit = NULL;
    const GOptionEntry entries[] = {{"junit", 0, 0, G_OPTION_ARG_FILENAME, &junit, NULL, NULL}, {0}};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_ignore_unknown_options(context, TRUE);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, entries, NULL);
    g_auto(GStrv) rest = g_strdupv(arguments);
    if (g_option_context_parse_strv(context, &rest, NULL) && junit && is_report(junit))
        write_junit(junit, NULL, "its command line was wrong", NULL);
    return EXIT_UNUSABLE;
}

int cputest_command(int argc, char **argv)
{
    g_autofree char *cpu = NULL;
    g_autofree char *junit = NULL;
    g_auto(GStrv) opcodes = NULL;
    int most_reports = 20;
    const GOptionEntry entries[] = {
        {"cpu", 0, 0, G_OPTION_ARG_FILENAME, &cpu, "6502 (the default) or 65c12", "NAME"},
        {"opcode", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &opcodes, "Only cases that start with these, such as a9,ADC",
         "LIST"},
        {"junit", 0, 0, G_OPTION_ARG_FILENAME, &junit, "Write the results as JUnit XML", "FILE"},
        {"max-reports", 0, 0, G_OPTION_ARG_INT, &most_reports, "Show this many failures; the default is 20", "N"},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("cputest PATH...");
    g_option_context_set_summary(context, "Runs JSON bus traces, or folders of them, on both of the CPU's cores.");
    g_option_context_add_main_entries(context, entries, NULL);
    g_auto(GStrv) given = g_strdupv(argv);
    if (!parse_options(context, &argc, &argv))
        return refuse_usage(given);
    if (argc < 2 || most_reports < 0) {
        report_note("usage: pitwall cputest [OPTIONS] PATH...; see --help");
        return refuse_usage(given);
    }

    struct pw_error error;
    argv[argc] = NULL;
    if (junit && !begin_junit(junit, argv + 1, &error))
        return report_error(&error);
    g_autofree char *wanted = opcodes ? g_strjoinv(",", opcodes) : NULL;
    struct cputest *test = cputest_new(cpu, wanted, junit != NULL, &error);
    bool finished = test && run_paths(test, argv + 1, (size_t)most_reports, &error);
    int status = !finished ? report_error(&error) : cputest_score(test).failed ? EXIT_CHECK_FAILED : EXIT_DONE;
    if (junit && !write_junit(junit, test, finished ? NULL : error.message, &error))
        status = report_error(&error);
    g_clear_pointer(&test, cputest_free);
    return status;
}

int tracegen_command(int argc, char **argv)
{
    g_autofree char *cpu = NULL;
    g_auto(GStrv) opcodes = NULL;
    int cases = 100;
    gint64 seed = 1;
    const GOptionEntry entries[] = {
        {"cpu", 0, 0, G_OPTION_ARG_FILENAME, &cpu, "6502 (the default) or 65c12", "NAME"},
        {"opcode", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &opcodes, "Only these, such as a9,ADC", "LIST"},
        {"cases", 0, 0, G_OPTION_ARG_INT, &cases, "How many for each opcode; the default is 100", "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT64, &seed, "The same seed gives the same cases; the default is 1", "N"},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("tracegen DIR");
    g_option_context_set_summary(context,
                                 "Writes random JSON bus traces. They come from pitwall's CPU, not from a chip.");
    g_option_context_add_main_entries(context, entries, NULL);
    if (!parse_options(context, &argc, &argv))
        return EXIT_UNUSABLE;
    if (argc != 2 || !*argv[1])
        return report_problem("usage: pitwall tracegen [OPTIONS] DIR; see --help");
    if (seed < 0 || seed > UINT32_MAX)
        return report_problem("the seed must be from 0 to %u", UINT32_MAX);

    struct pw_error error;
    g_autofree char *wanted = opcodes ? g_strjoinv(",", opcodes) : NULL;
    unsigned files;
    if (!tracegen(argv[1], (struct tracegen_options){cpu, wanted, (unsigned)cases, (uint32_t)seed}, &files, &error))
        return report_error(&error);
    if (files == 0)
        return report_problem("--opcode names no opcode");
    printf("%u cases written, in %u file%s\n", files * (unsigned)cases, files, files == 1 ? "" : "s");
    return EXIT_DONE;
}

int tracediff_command(int argc, char **argv)
{
    int lines = 5;
    gboolean ignores_cycles = FALSE, finds_start = FALSE;
    g_autofree char *offset = NULL;
    g_auto(GStrv) columns = NULL;
    const GOptionEntry entries[] = {
        {"context", 0, 0, G_OPTION_ARG_INT, &lines, "Lines to show on each side; the default is 5", "N"},
        {"ignore-cycles", 0, 0, G_OPTION_ARG_NONE, &ignores_cycles, "Do not compare the cycle counts", NULL},
        {"ignore", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &columns, "Nor these columns, such as p,address", "LIST"},
        {"cycle-offset", 0, 0, G_OPTION_ARG_FILENAME, &offset, "How far B's cycles are ahead of A's, or auto", "N"},
        {"find-start", 0, 0, G_OPTION_ARG_NONE, &finds_start, "Compare from where they first agree, until one ends",
         NULL},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("tracediff A B");
    g_option_context_set_summary(
        context, "Shows the first difference between two instruction traces, from pitwall, beebjit, b2 or MAME.");
    g_option_context_add_main_entries(context, entries, NULL);
    if (!parse_options(context, &argc, &argv))
        return EXIT_UNUSABLE;
    if (argc != 3)
        return report_problem("usage: pitwall tracediff [OPTIONS] A B; see --help");

    struct pw_error error;
    g_autoptr(GString) report = g_string_new(NULL);
    bool same;
    g_autofree char *ignored = columns ? g_strjoinv(",", columns) : NULL;
    if (!tracediff((const char *[]){argv[1], argv[2]},
                   (struct tracediff_options){(unsigned)lines, ignored, ignores_cycles, finds_start, offset}, &same,
                   report, &error))
        return report_error(&error);
    print_safely(report->str);
    return same ? EXIT_DONE : EXIT_CHECK_FAILED;
}

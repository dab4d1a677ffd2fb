/* pitwall laps list|export|compare|verify */
#include "cli/commands.h"
#include "cli/report.h"
#include "host/file.h"
#include "store/lap_records.h"

#include <math.h>
#include <pitwall.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define USAGE "list [DIR] [--csv] | export LAP FILE.csv | compare LAP LAP FILE.svg | verify LAP..."

static const char *time_or_dash(double seconds, char text[16])
{
    snprintf(text, 16, "%.2f", seconds);
    return seconds > 0 ? text : "-";
}

static void print_row(const struct listed_lap *lap, bool is_record)
{
    const struct pw_lap_summary *summary = &lap->summary;
    AUTO_FREE char *path = text_printable(lap->path);
    char text[16];
    printf("%c %8s ", is_record ? '*' : ' ', pw_time_text(summary->seconds).text);
    for (unsigned sector = 0; sector < PW_SECTORS; sector++)
        printf(" %6s", time_or_dash(summary->sectors[sector], text));
    printf("  %s  (%s%s%s)", path, summary->setup, *summary->setup ? "; " : "", summary->controller);
    if (summary->flaws)
        printf("  not valid: %s", pw_flaw_text(summary->flaws));
    putchar('\n');
}

static void print_table(GArray *laps)
{
    const struct pw_lap_summary *last = NULL;
    bool has_record = false;
    lap_sort_by_track(laps);
    for (unsigned i = 0; i < laps->len; i++) {
        const struct listed_lap *lap = &g_array_index(laps, struct listed_lap, i);
        const struct pw_lap_summary *summary = &lap->summary;
        if (!last || !lap_has_same_records(last, summary)) {
            printf("%s%s: %s\n", last ? "\n" : "", summary->game, summary->track);
            has_record = false;
        }
        bool is_record = !has_record && !summary->flaws && !lap->is_imported;
        print_row(lap, is_record);
        has_record |= is_record;
        last = summary;
    }
}

static void print_csv(const GArray *laps)
{
    g_autofree struct pw_lap_summary *summaries = g_new(struct pw_lap_summary, laps->len);
    g_autofree const char **paths = g_new(const char *, laps->len);
    for (unsigned i = 0; i < laps->len; i++) {
        summaries[i] = g_array_index(laps, struct listed_lap, i).summary;
        paths[i] = g_array_index(laps, struct listed_lap, i).path;
    }
    AUTO_FREE char *csv = pw_lap_list_csv(summaries, paths, laps->len);
    fputs(csv, stdout);
}

static int list(const char *given, bool as_csv)
{
    g_autofree char *folder = given ? g_strdup(given) : lap_folder_usual();
    struct pw_error error;
    if (given && access(folder, R_OK) != 0 && !file_fail_by_errno(folder, &error))
        return report_error(&error);
    if (given && !g_file_test(folder, G_FILE_TEST_IS_DIR))
        return report_problem("%s: this is a file, not a folder of laps", folder);
    AUTO_BUFFER problems = {0};
    g_autoptr(GArray) laps = lap_folder_list(folder, &problems);
    for (char *rest = (char *)problems.data; rest && *rest;)
        report_note("%s; passed over", text_cut(&rest, "\n"));
    if (as_csv)
        print_csv(laps);
    else if (laps->len == 0)
        report_note("there are no laps in %s", folder);
    else
        print_table(laps);
    return EXIT_DONE;
}

static bool write_text(const char *path, const char *text, struct pw_error *error)
{
    return host_write_file(NULL, path, (struct bytes){(const uint8_t *)text, strlen(text)}, error);
}

static int export(const char *path, const char *output)
{
    struct pw_error error;
    g_autoptr(Lap) lap = lap_load(path, &error);
    AUTO_FREE char *csv = pw_lap_csv(lap);
    return csv && write_text(output, csv, &error) ? EXIT_DONE : report_error(&error);
}

static void print_times(const char *label, const char *first, const char *second, double from, double to)
{
    printf("%-8s %9s %9s", label, first, second);
    if (from > 0 && to > 0)
        printf(" %+9.2f", round((to - from) * 100) / 100 + 0.0);
    putchar('\n');
}

static void print_sectors(const struct pw_lap_summary *first, const struct pw_lap_summary *second)
{
    printf("%-8s %9s %9s %9s\n", "sector", "A", "B", "B-A");
    for (unsigned sector = 0; sector < PW_SECTORS; sector++) {
        char label[] = {(char)('1' + sector), '\0'}, texts[2][16];
        double from = first->sectors[sector], to = second->sectors[sector];
        print_times(label, time_or_dash(from, texts[0]), time_or_dash(to, texts[1]), from, to);
    }
    print_times("lap", pw_time_text(first->seconds).text, pw_time_text(second->seconds).text, first->seconds,
                second->seconds);
    for (unsigned i = 0; i < 2; i++)
        if ((i ? second : first)->flaws)
            printf("%c is not valid: %s\n", i ? 'B' : 'A', pw_flaw_text((i ? second : first)->flaws));
}

static int compare(const char *first_path, const char *second_path, const char *output)
{
    struct pw_error error;
    g_autoptr(Lap) first = lap_load(first_path, &error);
    g_autoptr(Lap) second = first ? lap_load(second_path, &error) : NULL;
    AUTO_FREE char *svg = second ? pw_lap_compare(first, second, &error) : NULL;
    if (!svg || !write_text(output, svg, &error))
        return report_error(&error);
    print_sectors(pw_lap_summary(first), pw_lap_summary(second));
    return EXIT_DONE;
}

/* Whatever is wrong with what the file holds, the answer is no. Without the file or the ROMs there is no answer. */
static int verify(const char *path, const char *rom_folder)
{
    struct pw_error error;
    g_autoptr(Lap) lap = lap_load(path, &error);
    if (!lap || !(lap_prove(lap, rom_folder, NULL, NULL, &error) || error_prefix(&error, "%s", path))) {
        report_error(&error);
        bool is_open = error.code == PW_ERROR_FILE || error.code == PW_ERROR_ROMS || error.code == PW_ERROR_VERSION;
        return is_open ? EXIT_UNUSABLE : EXIT_CHECK_FAILED;
    }
    const struct pw_lap_summary *summary = pw_lap_summary(lap);
    AUTO_FREE char *name = text_printable(path);
    printf("%s: verified: %s at %s in %s\n", name, pw_time_text(summary->seconds).text, summary->track, summary->game);
    return EXIT_DONE;
}

static int verify_all(int count, char **paths, const char *rom_folder)
{
    int worst = EXIT_DONE;
    for (int i = 0; i < count; i++) {
        int status = verify(paths[i], rom_folder);
        worst = MAX(worst, status);
    }
    return worst;
}

int laps_command(int argc, char **argv)
{
    g_autofree char *rom_folder = NULL;
    gboolean as_csv = FALSE;
    const GOptionEntry entries[] = {
        {"csv", 0, 0, G_OPTION_ARG_NONE, &as_csv, "List as CSV", NULL},
        {"roms", 0, 0, G_OPTION_ARG_FILENAME, &rom_folder, "Where Acorn's ROMs are, to verify a lap made with them",
         "DIR"},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("laps COMMAND");
    g_option_context_set_summary(
        context, "  list [DIR] [--csv]         the laps in DIR, or else those that windows have kept\n"
                 "  export LAP FILE.csv        a row for each sample\n"
                 "  compare LAP LAP FILE.svg   a picture of where the second won and lost time, and the sectors\n"
                 "  verify LAP...              drive it again from its inputs: exit 0 if it holds, 1 if not");
    g_option_context_add_main_entries(context, entries, NULL);
    if (!parse_options(context, &argc, &argv))
        return EXIT_UNUSABLE;

    const char *command = argc > 1 ? argv[1] : "";
    if (argc <= 3 && strcmp(command, "list") == 0)
        return list(argv[2], as_csv);
    if (argc == 4 && strcmp(command, "export") == 0)
        return export(argv[2], argv[3]);
    if (argc == 5 && strcmp(command, "compare") == 0)
        return compare(argv[2], argv[3], argv[4]);
    if (argc >= 3 && strcmp(command, "verify") == 0)
        return verify_all(argc - 2, argv + 2, rom_folder);
    return report_problem("usage: pitwall laps " USAGE);
}

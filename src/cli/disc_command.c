#include "cli/commands.h"

#include "cli/disc_tool.h"
#include "cli/report.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

struct action {
    const char *name, *arguments, *summary;
    const char *options; /* each between spaces */
    unsigned fewest, most;
    disc_action *run;
};

static const struct action actions[] = {
    {"ls", "IMAGE [MEMBER]", "List the files on a disc, or the discs in an MMB", " format member side ", 1, 2,
     disc_list},
    {"get", "IMAGE NAME FILE", "Copy a file off a disc, or into a folder all that match, such as '*'",
     " format member side text basic no-inf ", 3, 3, disc_get},
    {"put", "IMAGE FILE [NAME]", "Copy a file on to a .ssd or .dsd", " format side text basic no-inf load exec locked ",
     2, 3, disc_put},
    {"new", "IMAGE", "Make a blank .ssd, .dsd or .hfe", " format title tracks boot force ", 1, 1, disc_new},
    {"convert", "IMAGE NEW-IMAGE", "Copy a disc into the format of another extension", " format member side force ", 2,
     2, disc_convert_file},
    {"kept", "", "List the discs that windows have written to", "", 0, 0, disc_list_kept},
    {"export", "IMAGE NEW-IMAGE", "Copy a disc with what windows have written to it", " format member side force ", 2,
     2, disc_export},
};

static void print_usage(FILE *stream)
{
    fputs("Usage:\n", stream);
    for (const struct action *action = actions; action < actions + G_N_ELEMENTS(actions); action++)
        fprintf(stream, "  pitwall disc %-7s %-17s  %s\n", action->name, action->arguments, action->summary);
    fputs("\nEach lists its options with --help.\n", stream);
}

/* Every value is taken as a file name would be, so that the locale cannot make its bytes an error. */
static void add_options(GOptionContext *context, const struct action *action, struct disc_request *request)
{
    const GOptionEntry entries[] = {
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &request->format, "The image's format, whatever its name says",
         "FORMAT"},
        {"member", 0, 0, G_OPTION_ARG_FILENAME, &request->member,
         "Which image of a zip, or which disc of an MMB, by number or title", "NAME"},
        {"side", 0, 0, G_OPTION_ARG_FILENAME, &request->side, "0, or 1 or 2 for the other side, as in :2.NAME", "N"},
        {"text", 0, 0, G_OPTION_ARG_NONE, &request->text, "Convert line ends and the pound sign", NULL},
        {"basic", 0, 0, G_OPTION_ARG_NONE, &request->basic, "Convert between a listing and a BASIC program", NULL},
        {"no-inf", 0, 0, G_OPTION_ARG_NONE, &request->no_inf, "Leave FILE.inf, which holds the addresses, alone", NULL},
        {"load", 0, 0, G_OPTION_ARG_FILENAME, &request->load, "The load address", "HEX"},
        {"exec", 0, 0, G_OPTION_ARG_FILENAME, &request->exec, "The execution address", "HEX"},
        {"locked", 0, 0, G_OPTION_ARG_NONE, &request->locked, "Lock the file", NULL},
        {"title", 0, 0, G_OPTION_ARG_FILENAME, &request->title, "Up to 12 characters", "TEXT"},
        {"tracks", 0, 0, G_OPTION_ARG_FILENAME, &request->tracks, "40 or 80 (the default)", "N"},
        {"boot", 0, 0, G_OPTION_ARG_FILENAME, &request->boot, "What Shift+Break does to !BOOT: 1 load, 2 run, 3 exec",
         "N"},
        {"force", 0, 0, G_OPTION_ARG_NONE, &request->force, "Replace an image that exists", NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++) {
        g_autofree char *word = g_strconcat(" ", entries[i].long_name, " ", NULL);
        if (strstr(action->options, word))
            g_option_context_add_main_entries(context, (GOptionEntry[]){entries[i], G_OPTION_ENTRY_NULL}, NULL);
    }
}

static void free_options(const struct disc_request *request)
{
    const char *const values[] = {request->format, request->member, request->side,   request->load,
                                  request->exec,   request->title,  request->tracks, request->boot};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        g_free((void *)values[i]);
}

static bool run(const struct action *action, const struct disc_request *request, char **words, struct pw_error *error)
{
    unsigned count = words ? g_strv_length(words) : 0;
    if (count < action->fewest || count > action->most)
        return error_set(error, PW_ERROR_USAGE, "usage: pitwall disc %s %s", action->name, action->arguments);
    struct disc_request whole = *request;
    whole.image = count > 0 ? words[0] : NULL;
    if (action->run == disc_list && count == 2) {
        whole.member = words[1];
    } else if (count > 1) {
        bool gets = action->run == disc_get;
        whole.name = words[gets ? 1 : 2];
        whole.file = words[gets ? 2 : 1];
    }
    g_autoptr(GString) out = g_string_new(NULL);
    bool done = action->run(&whole, out, error);
    if (fwrite(out->str, 1, out->len, stdout) != out->len || fflush(stdout) != 0)
        return error_set(error, PW_ERROR_FILE, "cannot write the output: %s", g_strerror(errno));
    return done;
}

static int parse_and_run(const struct action *action, int argc, char **argv)
{
    struct disc_request request = {0};
    g_auto(GStrv) words = NULL;
    g_autofree char *usage = g_strconcat("pitwall disc ", action->name, NULL);
    g_set_prgname(usage);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, action->summary);
    add_options(context, action, &request);
    const GOptionEntry rest[] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &words, NULL, action->arguments}, G_OPTION_ENTRY_NULL};
    g_option_context_add_main_entries(context, rest, NULL);

    struct pw_error error;
    int status = EXIT_UNUSABLE;
    if (parse_options(context, &argc, &argv))
        status = run(action, &request, words, &error) ? EXIT_DONE : report_error(&error);
    free_options(&request);
    return status;
}

int disc_command(int argc, char **argv)
{
    const char *name = argc > 1 ? argv[1] : "";
    for (const struct action *action = actions; action < actions + G_N_ELEMENTS(actions); action++)
        if (strcmp(name, action->name) == 0)
            return parse_and_run(action, argc - 1, argv + 1);
    bool helps = strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0;
    if (!helps)
        report_note("disc takes ls, get, put, new, convert, kept or export");
    print_usage(helps ? stdout : stderr);
    return helps ? EXIT_DONE : EXIT_UNUSABLE;
}

#include "cli/options.h"

#include "cli/report.h"
#include "media/image_type.h"

#include <string.h>
#include <sys/stat.h>

static const char summary[] = "Boots IMAGE, a disc or tape, on a BBC Micro. With no IMAGE it runs Slipstream.\n\n"
                              "Other commands, each with its own --help:\n"
                              "  pitwall cputest PATH...             run JSON bus traces on the CPU\n"
                              "  pitwall tracediff A B               find where two instruction traces part\n"
                              "  pitwall disc ls|get|put|new ...     work with the files of a disc image\n"
                              "  pitwall roms list|import|fetch      manage Acorn's ROMs\n"
                              "  pitwall dap                         debug from an editor";

static const char description[] =
    "Exit status: 0 done; 1 an assert, a `within` limit or a trace failed; 2 bad usage or "
    "unusable input.\nFor the monitor's commands: pitwall --headless -e help\n";

static gboolean add_command(const char *name, const char *value, void *options, GError **error)
{
    (void)error;
    struct given_command command = {.is_script = g_str_has_suffix(name, "script"), .text = g_strdup(value)};
    g_array_append_val(((struct options *)options)->commands, command);
    return TRUE;
}

static void clear_command(void *command)
{
    g_free(((struct given_command *)command)->text);
}

/* Values are taken as file names, which are bytes, so that the locale can never refuse one. */
#define FLAG(name, field, help)                                                                                        \
    {                                                                                                                  \
        name, 0, 0, G_OPTION_ARG_NONE, &options->field, help, NULL                                                     \
    }
#define VALUE(name, field, what, help)                                                                                 \
    {                                                                                                                  \
        name, 0, 0, G_OPTION_ARG_FILENAME, &options->field, help, what                                                 \
    }
#define COMMAND(name, letter, what, help)                                                                              \
    {                                                                                                                  \
        name, letter, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, (void *)add_command, help, what                   \
    }

static void add_entries(GOptionGroup *group, struct options *options)
{
    const GOptionEntry entries[] = {
        FLAG("headless", headless, "No window or sound; run at full speed and exit when the commands end"),
        FLAG("no-boot", no_boot, "Insert IMAGE, if any, and start at the ordinary prompt"),
        FLAG("full-screen", full_screen, "Start in full screen"),
        VALUE("model", model, "NAME", "b (the default), b-1770 or master"),
        VALUE("firmware", firmware, "NAME", "acorn or open; the default is acorn where those ROMs are found"),
        VALUE("roms", rom_folder, "DIR", "Where Acorn's ROMs are; else $PITWALL_ROMS, else the data folder"),
        VALUE("drive1", second_image, "IMAGE", "A disc for the second drive"),
        VALUE("format", format, "NAME", "Read IMAGE as ssd, dsd, adf, adl, hfe, uef or csw, whatever its name"),
        VALUE("member", member, "NAME", "Which file of a zip IMAGE is"),
        VALUE("track", track, "NAME", "Start the game on this track, as its profile names it"),
        FLAG("write-back", write_back, "Let disc writes reach the image file"),
        {"symbols", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->symbols, "Load symbols; repeatable", "FILE"},
        COMMAND("script", 0, "FILE", "Run monitor commands from a file; repeatable"),
        COMMAND("execute", 'e', "COMMAND", "Run a monitor command; repeatable"),
        FLAG("monitor", monitor, "Start stopped, at the monitor's prompt"),
        VALUE("restore", restore, "FILE", "Start from a saved state"),
        VALUE("record", record, "FILE", "Record every input"),
        VALUE("replay", replay, "FILE", "Play a recording back"),
        VALUE("wav", wav, "FILE", "Write the sound as 16-bit PCM"),
        VALUE("feedback-log", feedback_log, "FILE", "Write what a wheel would be sent, as CSV"),
        FLAG("render-all", render_all, "Draw every field and make all sound, even if nothing looks at them"),
        FLAG("no-history", no_history, "Keep no history: no rewinding or stepping back"),
        FLAG("version", version, "Print the version"),
        {0},
    };
    g_option_group_add_entries(group, entries);
}

static bool is_same_file(const struct stat *file, const char *path)
{
    struct stat other;
    return path && stat(path, &other) == 0 && other.st_dev == file->st_dev && other.st_ino == file->st_ino;
}

static bool is_an_input(const struct options *options, const struct stat *file)
{
    bool found = is_same_file(file, options->image) || is_same_file(file, options->second_image) ||
                 is_same_file(file, options->restore);
    for (char **path = options->symbols; path && *path; path++)
        found |= is_same_file(file, *path);
    for (unsigned i = 0; i < options->commands->len; i++) {
        const struct given_command *command = &g_array_index(options->commands, struct given_command, i);
        found |= command->is_script && is_same_file(file, command->text);
    }
    return found;
}

/* `pitwall --record game.ssd` is an easy slip. A recording may replace the one that it goes on from. */
static bool loses_nothing(const struct options *options, const char *option, const char *path)
{
    struct stat file;
    if (!path || stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return true;
    if (image_format_of_name(path) != IMAGE_FORMATS || g_str_has_suffix(path, ".zip"))
        report_note("%s would overwrite the image %s; it takes the name of the file to write", option, path);
    else if (is_an_input(options, &file) || (path != options->record && is_same_file(&file, options->replay)))
        report_note("%s would overwrite %s, which this run reads", option, path);
    else
        return true;
    return false;
}

bool options_parse(struct options *options, int argc, char **argv)
{
    *options = (struct options){.commands = g_array_new(FALSE, FALSE, sizeof(struct given_command))};
    g_array_set_clear_func(options->commands, clear_command);
    g_autoptr(GOptionContext) context = g_option_context_new("[IMAGE]");
    GOptionGroup *group = g_option_group_new("pitwall", "", "", options, NULL);
    add_entries(group, options);
    g_option_context_set_main_group(context, group);
    g_option_context_set_summary(context, summary);
    g_option_context_set_description(context, description);
    if (!parse_options(context, &argc, &argv))
        return false;

    options->image = argc > 1 ? argv[1] : NULL;
    if (argc > 2)
        report_note("more than one image was given (%s and %s); use --drive1 for a second disc", argv[1], argv[2]);
    else if (options->restore && options->replay)
        report_note("--restore and --replay cannot go together: a recording has its own start");
    else if (options->track && (options->restore || options->replay || options->no_boot))
        report_note("--track needs a boot, so it cannot go with --no-boot, --restore or --replay");
    else
        return loses_nothing(options, "--record", options->record) && loses_nothing(options, "--wav", options->wav) &&
               loses_nothing(options, "--feedback-log", options->feedback_log);
    return false;
}

void options_clear(struct options *options)
{
    char *strings[] = {options->second_image, options->format,     options->member,       options->model,
                       options->firmware,     options->rom_folder, options->restore,      options->record,
                       options->replay,       options->wav,        options->feedback_log, options->track};
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        g_free(strings[i]);
    g_strfreev(options->symbols);
    g_array_unref(options->commands);
}

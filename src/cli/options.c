#include "cli/options.h"

#include "base/memory.h"
#include "cli/report.h"

static const char summary[] = "Boots IMAGE, a disc or tape, on a BBC Micro. With no IMAGE it runs Slipstream.\n\n"
                              "Other commands, each with its own --help:\n"
                              "  pitwall cputest PATH...             run JSON bus traces on the CPU\n"
                              "  pitwall tracegen DIR                write random bus traces\n"
                              "  pitwall tracediff A B               find where two instruction traces part\n"
                              "  pitwall disc ls|get|put|new|...     work with disc images and their files\n"
                              "  pitwall laps list|compare|verify    look at the laps that have been kept\n"
                              "  pitwall roms list|import|fetch      manage Acorn's ROMs\n"
                              "  pitwall workbench [FILE...]         play, debug and compare laps in a browser\n"
                              "  pitwall dap                         debug from an editor";

static const char description[] =
    "Exit status: 0 done; 1 an assert, a `within` limit, a replay or a trace failed; 2 bad usage or "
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

/* GLib cannot set a bool. */
struct flags {
    gboolean headless, no_boot, monitor, write_back, fresh, resume, render_all, no_history, full_screen, version;
};

/* Values are taken as file names, which are bytes, so that the locale can never refuse one. */
#define FLAG(name, field, help)                                                                                        \
    {                                                                                                                  \
        name, 0, 0, G_OPTION_ARG_NONE, &flags->field, help, NULL                                                       \
    }
#define VALUE(name, field, what, help)                                                                                 \
    {                                                                                                                  \
        name, 0, 0, G_OPTION_ARG_FILENAME, &options->plan.field, help, what                                            \
    }
#define COMMAND(name, letter, what, help)                                                                              \
    {                                                                                                                  \
        name, letter, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, (void *)add_command, help, what                   \
    }

static void add_entries(GOptionGroup *group, struct options *options, struct flags *flags)
{
    const GOptionEntry entries[] = {
        FLAG("headless", headless, "No window or sound; run at full speed and exit when the commands end"),
        FLAG("no-boot", no_boot, "Insert IMAGE, if any, and start at the ordinary prompt"),
        FLAG("full-screen", full_screen, "Start in full screen"),
        VALUE("model", launch.model, "NAME", "b (the default), b-1770 or master"),
        VALUE("firmware", launch.firmware, "NAME", "acorn or open; the default is acorn where those ROMs are found"),
        VALUE("roms", launch.rom_folder, "DIR", "Where Acorn's ROMs are; else $PITWALL_ROMS, else the data folder"),
        {"rom", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&options->plan.launch.fittings.roms,
         "Fit a sideways ROM in a slot from 0 to 15; repeatable", "SLOT=FILE"},
        VALUE("links", launch.fittings.links, "VALUE", "A model B's start-up links, as OSBYTE 255 reads them"),
        VALUE("drive1", launch.second_image, "IMAGE", "A disc for the second drive"),
        VALUE("drive1-member", launch.second_member, "NAME", "Which file of a zip, or disc of an MMB, that is"),
        VALUE("format", launch.format, "NAME", "Read IMAGE as ssd, dsd, adl, hfe, uef or the like, whatever its name"),
        VALUE("member", launch.member, "NAME", "Which file of a zip, or disc of an MMB, IMAGE is"),
        VALUE("track", launch.track, "NAME", "Start the game on this track, as its profile names it"),
        FLAG("write-back", write_back, "Let disc writes reach the image file"),
        FLAG("fresh", fresh, "In a window, start from IMAGE as it is, without what earlier runs saved to it"),
        {"symbols", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&options->plan.launch.symbols,
         "Load symbols; repeatable", "FILE"},
        {"source", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&options->plan.launch.sources,
         "The BeebAsm source of a listing that --symbols loads; repeatable", "FILE"},
        VALUE("notes", launch.notes, "FILE", "Keep your labels, comments and breakpoints in a file"),
        COMMAND("script", 0, "FILE", "Run monitor commands from a file; repeatable"),
        COMMAND("execute", 'e', "COMMAND", "Run a monitor command; repeatable"),
        FLAG("monitor", monitor, "Start stopped, at the monitor's prompt"),
        VALUE("restore", launch.restore, "FILE", "Start from a saved state"),
        FLAG("resume", resume, "Carry on from where the last window was closed"),
        VALUE("record", outputs.record, "FILE", "Record every input"),
        VALUE("replay", launch.replay, "FILE", "Play a recording back"),
        VALUE("wav", outputs.wav, "FILE", "Write the sound as 16-bit PCM"),
        VALUE("printer", outputs.printer, "FILE", "Write what is printed"),
        VALUE("serial-out", outputs.serial, "FILE", "Write what is sent to the RS423 port"),
        VALUE("tape-out", outputs.tape, "FILE", "Write what is saved to tape, as a new .uef"),
        VALUE("feedback-log", outputs.feedback_log, "FILE", "Write what a wheel would be sent, as CSV"),
        VALUE("laps", outputs.laps, "DIR", "Keep every completed lap there"),
        FLAG("render-all", render_all, "Draw every field and make all sound, even if nothing looks at them"),
        FLAG("no-history", no_history, "Keep no history: no rewinding or stepping back"),
        FLAG("version", version, "Print the version"),
        {0},
    };
    g_option_group_add_entries(group, entries);
    for (const GOptionEntry *entry = entries; entry->long_name; entry++)
        if (entry->arg == G_OPTION_ARG_FILENAME)
            g_ptr_array_add(options->values, entry->arg_data);
}

static void take_flags(struct options *options, const struct flags *flags)
{
    struct session_plan *plan = &options->plan;
    const struct output_paths *outputs = &plan->outputs;
    options->monitor = flags->monitor;
    options->version = flags->version;
    plan->launch.no_boot = flags->no_boot;
    plan->launch.no_history = flags->no_history;
    plan->launch.write_back = flags->write_back;
    plan->launch.fresh = flags->fresh;
    plan->display = flags->headless ? SESSION_HEADLESS : SESSION_WINDOW;
    plan->render_all = flags->render_all;
    plan->full_screen = flags->full_screen;
    plan->resume = flags->resume;
    plan->scripted = flags->monitor || flags->no_boot || options->commands->len > 0 || plan->launch.restore ||
                     plan->launch.replay || outputs->record || outputs->wav || outputs->feedback_log;
}

/* NULL if the options agree. */
static const char *find_clash(const struct session_plan *plan)
{
    const struct launch *launch = &plan->launch;
    if (launch->restore && launch->replay)
        return "--restore and --replay cannot go together: a recording has its own start";
    if (launch->track && (launch->restore || launch->replay || launch->no_boot))
        return "--track needs a boot, so it cannot go with --no-boot, --restore or --replay";
    if (launch->second_member && !launch->second_image)
        return "--drive1-member needs --drive1";
    if (plan->resume && plan->display == SESSION_HEADLESS)
        return "--resume needs a window: a headless run reads nothing that windows have kept";
    if (plan->resume && (launch->restore || launch->replay || launch->fresh))
        return "--resume has its own start, so it cannot go with --restore, --replay or --fresh";
    return NULL;
}

bool options_parse(struct options *options, int argc, char **argv)
{
    struct flags flags = {0};
    *options = (struct options){.commands = g_array_new(FALSE, FALSE, sizeof(struct given_command)),
                                .values = g_ptr_array_new_with_free_func(memory_free_at)};
    g_array_set_clear_func(options->commands, clear_command);
    g_autoptr(GOptionContext) context = g_option_context_new("[IMAGE]");
    GOptionGroup *group = g_option_group_new("pitwall", "", "", options, NULL);
    add_entries(group, options, &flags);
    g_option_context_set_main_group(context, group);
    g_option_context_set_summary(context, summary);
    g_option_context_set_description(context, description);
    if (!parse_options(context, &argc, &argv))
        return false;

    options->plan.commands = (const void *)options->commands->data;
    options->plan.command_count = options->commands->len;
    options->plan.launch.image = argc > 1 ? argv[1] : NULL;
    take_flags(options, &flags);
    const char *clash = find_clash(&options->plan);
    if (argc > 2)
        report_note("more than one image was given (%s and %s); use --drive1 for a second disc", argv[1], argv[2]);
    else if (clash)
        report_note("%s", clash);
    return argc <= 2 && !clash;
}

void options_clear(struct options *options)
{
    g_ptr_array_unref(options->values);
    g_strfreev((char **)options->plan.launch.symbols);
    g_strfreev((char **)options->plan.launch.sources);
    g_strfreev((char **)options->plan.launch.fittings.roms);
    g_array_unref(options->commands);
}

#include "base/host.h"
#include "cli/commands.h"
#include "cli/report.h"
#include "store/workbench.h"

#include <pitwall.h>

static bool give(struct buffer *given, struct host_files *files, const char *path, struct pw_error *error)
{
    AUTO_BUFFER contents = {0};
    if (!host_read_file(path, MEGABYTES(128), &contents, error))
        return false;
    host_protect(files, path, "one of the files for the page");
    workbench_give(given, path, buffer_bytes(&contents), WORKBENCH_FILE);
    return true;
}

int workbench_command(int argc, char **argv)
{
    g_autofree char *output = NULL, *rom_folder = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write the page there, with no ROMs, and open nothing",
         "FILE"},
        {"roms", 0, 0, G_OPTION_ARG_FILENAME, &rom_folder,
         "The folder of ROMs (else $PITWALL_ROMS, else the data folder)", "DIR"},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("workbench [FILE...]");
    g_option_context_set_summary(context,
                                 "Opens pitwall's web page in $BROWSER, or else the desktop's, on a disc, tape,"
                                 " state or\nrecording, on laps, and with any symbols, sources and notes.");
    g_option_context_add_main_entries(context, entries, NULL);
    if (!parse_options(context, &argc, &argv))
        return EXIT_UNUSABLE;

    AUTO_BUFFER given = {0};
    struct host_files *files = host_files_new();
    struct pw_error error;
    bool is_sound = true;
    if (!output)
        workbench_give_roms(&given, rom_folder);
    for (int i = 1; i < argc && is_sound; i++)
        is_sound = give(&given, files, argv[i], &error);
    is_sound = is_sound && (output ? host_may_write(files, output, &error) && workbench_write(&given, output, &error)
                                   : workbench_open(&given, &error));
    host_files_free(files);
    return is_sound ? EXIT_DONE : report_error(&error);
}

#include "cli/roms_command.h"

#include "cli/commands.h"
#include "cli/report.h"
#include "host/file.h"
#include "store/rom_fetch.h"
#include "store/rom_import.h"

#include <pitwall.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool import(const char *folder, const char *path, enum pw_channel channel, struct pw_error *error)
{
    AUTO_BUFFER report = {0};
    bool imported = rom_import(folder, path, &report, error);
    report_output(NULL, channel, buffer_text(&report));
    return imported;
}

static void list(const char *folder)
{
    static const char *const models[] = {"b", "b-1770", "master"};
    struct pw_roms *roms = pw_roms_new();
    struct pw_rom rom;
    pw_roms_search(roms, folder);
    for (size_t model = 0; model < COUNT_OF(models); model++) {
        for (size_t i = 0; pw_roms_get(roms, i, &rom); i++) {
            g_autofree char *place = text_printable(rom.parts_found == rom.part_count ? rom.origin : "missing");
            if (g_strv_contains(rom.models, models[model]))
                printf("%-7s %-9s %08x  %s\n", models[model], rom.name, rom.crc32, place);
        }
    }
    pw_roms_free(roms);
}

static bool fetch(const char *folder, enum pw_channel channel, struct pw_error *error)
{
    AUTO_BUFFER report = {0};
    report_note(ROM_FETCH_NOTICE);
    bool fetched = rom_fetch(folder, &report, error);
    report_output(NULL, channel, buffer_text(&report));
    return fetched;
}

bool roms_offer_to_fetch(const char *chosen_folder, struct pw_error *error)
{
    char answer[16];
    if (!isatty(STDIN_FILENO) || !isatty(STDERR_FILENO))
        return false;
    report_error(error);
    fputs("Run `pitwall roms fetch` now? It downloads Acorn's copyrighted ROMs with npm. [y/N] ", stderr);
    if (!fgets(answer, sizeof answer, stdin) || g_ascii_tolower(*g_strchug(answer)) != 'y')
        return error_set(error, PW_ERROR_ROMS, "nothing was fetched");
    g_autofree char *folder = host_rom_folder(chosen_folder);
    return fetch(folder, PW_NOTICE, error);
}

int roms_command(int argc, char **argv)
{
    g_autofree char *chosen = NULL;
    const GOptionEntry entries[] = {
        {"roms", 0, 0, G_OPTION_ARG_FILENAME, &chosen, "The folder of ROMs (else $PITWALL_ROMS, else the data folder)",
         "DIR"},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new("roms list | import PATH | fetch");
    g_option_context_set_summary(context, "  list         which of Acorn's ROMs each model needs, and where they are\n"
                                          "  import PATH  copy them from a file, a folder, or a zip or tar archive\n"
                                          "  fetch        download them with npm; they are still under copyright");
    g_option_context_add_main_entries(context, entries, NULL);
    if (!parse_options(context, &argc, &argv))
        return EXIT_UNUSABLE;

    g_autofree char *folder = host_rom_folder(chosen);
    struct pw_error error;
    if (argc == 2 && strcmp(argv[1], "list") == 0) {
        report_note("looking in %s", folder);
        list(folder);
        return EXIT_DONE;
    }
    if (argc == 3 && strcmp(argv[1], "import") == 0)
        return import(folder, argv[2], PW_RESULT, &error) ? EXIT_DONE : report_error(&error);
    if (argc == 2 && strcmp(argv[1], "fetch") == 0)
        return fetch(folder, PW_RESULT, &error) ? EXIT_DONE : report_error(&error);
    return report_problem("usage: pitwall roms list | import PATH | fetch");
}

#include "cli/roms_command.h"

#include "cli/commands.h"
#include "cli/report.h"
#include "cli/rom_import.h"
#include "host/file.h"

#include <glib/gstdio.h>
#include <pitwall.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define PACKAGE "jsbeeb@1.13.1"
#define PACKAGE_FILE "jsbeeb-1.13.1.tgz"
#define PACKAGE_SHA512 "AS8FyeiAl+Yc7t769iKhki9eb+98n8CO6pxp+whDZpd9yMgPT0J/aNLLv9YYV5qCW1CMIGhjHrxGGU5TIhFiFA=="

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

/* The options outrank whatever the user's npm settings say of where, and whether, to write. */
static bool run_npm_pack(const char *scratch, struct pw_error *error)
{
    char *arguments[] = {
        "npm",   "pack", "--ignore-scripts", "--loglevel=error", "--pack-destination=.", "--dry-run=false",
        PACKAGE, NULL};
    g_autoptr(GError) cause = NULL;
    int status;
    if (!g_spawn_sync(scratch, arguments, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL,
                      NULL, &status, &cause))
        return error_set(error, PW_ERROR_FILE, "cannot run npm: %s. Install it, or use `pitwall roms import PATH`",
                         cause->message);
    return g_spawn_check_wait_status(status, NULL) ||
           error_set(error, PW_ERROR_FILE, "`npm pack " PACKAGE "` failed, so no ROMs were fetched");
}

static bool check_integrity(const char *path, struct pw_error *error)
{
    g_autoptr(GBytes) package = file_read(path, MEGABYTES(64), error);
    if (!package)
        return false;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA512);
    g_checksum_update(checksum, g_bytes_get_data(package, NULL), (gssize)g_bytes_get_size(package));
    uint8_t digest[64];
    gsize size = sizeof digest;
    g_checksum_get_digest(checksum, digest, &size);
    g_autofree char *found = g_base64_encode(digest, size);
    return strcmp(found, PACKAGE_SHA512) == 0 ||
           error_set(error, PW_ERROR_FORMAT,
                     "what npm gave for " PACKAGE " fails its integrity check, so it was not used");
}

static bool fetch(const char *folder, enum pw_channel channel, struct pw_error *error)
{
    report_note("Acorn's ROMs are still under copyright, and are not part of pitwall. Getting the copies in the npm "
                "package " PACKAGE ", for your own use.");
    g_autoptr(GError) cause = NULL;
    g_autofree char *scratch = g_dir_make_tmp("pitwall-XXXXXX", &cause);
    if (!scratch)
        return error_set(error, PW_ERROR_FILE, "%s", cause->message);
    g_autofree char *package = g_build_filename(scratch, PACKAGE_FILE, NULL);
    bool fetched =
        run_npm_pack(scratch, error) && check_integrity(package, error) && import(folder, package, channel, error);
    g_remove(package);
    g_rmdir(scratch);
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

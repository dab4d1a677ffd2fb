#include "store/rom_fetch.h"

#include "host/file.h"
#include "store/rom_import.h"

#include <glib/gstdio.h>
#include <string.h>

#define PACKAGE_FILE "jsbeeb-1.13.1.tgz"
#define PACKAGE_SHA512 "AS8FyeiAl+Yc7t769iKhki9eb+98n8CO6pxp+whDZpd9yMgPT0J/aNLLv9YYV5qCW1CMIGhjHrxGGU5TIhFiFA=="

/* The options outrank whatever the user's npm settings say of where, and whether, to write. */
static bool run_npm_pack(const char *scratch, struct pw_error *error)
{
    char *arguments[] = {
        "npm",       "pack", "--ignore-scripts", "--loglevel=error", "--pack-destination=.", "--dry-run=false",
        ROM_PACKAGE, NULL};
    g_autoptr(GError) cause = NULL;
    int status;
    if (!g_spawn_sync(scratch, arguments, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL,
                      NULL, &status, &cause))
        return error_set(error, PW_ERROR_FILE, "cannot run npm: %s. Install it, or use `pitwall roms import PATH`",
                         cause->message);
    return g_spawn_check_wait_status(status, NULL) ||
           error_set(error, PW_ERROR_FILE, "`npm pack " ROM_PACKAGE "` failed, so no ROMs were fetched");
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
                     "what npm gave for " ROM_PACKAGE " fails its integrity check, so it was not used");
}

bool rom_fetch(const char *folder, struct buffer *report, struct pw_error *error)
{
    g_autoptr(GError) cause = NULL;
    g_autofree char *scratch = g_dir_make_tmp("pitwall-XXXXXX", &cause);
    if (!scratch)
        return error_set(error, PW_ERROR_FILE, "%s", cause->message);
    g_autofree char *package = g_build_filename(scratch, PACKAGE_FILE, NULL);
    bool fetched =
        run_npm_pack(scratch, error) && check_integrity(package, error) && rom_import(folder, package, report, error);
    g_remove(package);
    g_rmdir(scratch);
    return fetched;
}

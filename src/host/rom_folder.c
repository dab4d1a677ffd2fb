/* Where a desktop keeps Acorn's ROMs, and the search of it. */
#include "host/file.h"

#include <glib/gstdio.h>

enum { MOST_DEPTH = 12, MOST_FILES = 100000 };

struct search {
    host_rom_function *take;
    void *context;
    size_t files_seen;
};

char *host_rom_folder(const char *chosen)
{
    const char *folder = chosen ? chosen : g_getenv("PITWALL_ROMS");
    return folder && *folder ? g_strdup(folder) : g_build_filename(g_get_user_data_dir(), "pitwall", "roms", NULL);
}

/* Returns whether to go on. */
static bool search_path(struct search *search, const char *path, unsigned depth)
{
    GStatBuf status;
    if (++search->files_seen > MOST_FILES)
        return false;
    if (g_stat(path, &status) != 0)
        return true;
    if (S_ISREG(status.st_mode) && host_has_rom_size((size_t)status.st_size)) {
        AUTO_BUFFER file = {0};
        return !host_read_file(path, HOST_LARGEST_ROM, &file, NULL) ||
               search->take(search->context, path, buffer_bytes(&file));
    }
    g_autoptr(GDir) folder = S_ISDIR(status.st_mode) && depth < MOST_DEPTH ? g_dir_open(path, 0, NULL) : NULL;
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        if (!search_path(search, inner, depth + 1))
            return false;
    }
    return true;
}

void host_search_roms(const char *path, host_rom_function *take, void *context)
{
    search_path(&(struct search){take, context, 0}, path, 0);
}

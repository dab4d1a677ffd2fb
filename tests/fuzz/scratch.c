#include "fuzz/scratch.h"

#include "fuzz/wrap.h"

#include <errno.h>
#include <ftw.h>
#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_OPEN_FOLDERS = 16 };

static char *folder, *folder_before;

static void remove_folder(void)
{
    rmdir(folder);
}

void scratch_enter(void)
{
    if (!folder) {
        g_autofree char *made = g_dir_make_tmp("pitwall-fuzz-XXXXXX", NULL);
        folder = made ? realpath(made, NULL) : NULL;
        atexit(remove_folder);
    }
    folder_before = g_get_current_dir();
    if (!folder || chdir(folder) != 0)
        g_error("cannot make a scratch folder");
}

static int remove_inner(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int type,
                        struct FTW *place)
{
    return place->level > 0 ? remove(path) : 0;
}

void scratch_leave(void)
{
    if (nftw(folder, remove_inner, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) != 0 || chdir(folder_before) != 0)
        g_error("cannot clear the scratch folder");
    g_clear_pointer(&folder_before, g_free);
}

/* The library makes no links, so the spelling of a path tells where it leads. */
static bool is_allowed(const char *path)
{
    if (!folder_before)
        return true;
    g_autofree char *whole = g_canonicalize_filename(path, folder);
    bool is_inside = g_str_has_prefix(whole, folder) && whole[strlen(folder)] == '/';
    bool climbs = strstr(path, "../");
    errno = EACCES;
    return is_inside && !climbs;
}

/* fuzz.cmake has the linker send each of these calls to its guard. */
WRAP(FILE *, fopen, (const char *path, const char *mode))
{
    return is_allowed(path) ? real_fopen(path, mode) : NULL;
}

WRAP(int, g_mkdir_with_parents, (const char *path, int mode))
{
    return is_allowed(path) ? real_g_mkdir_with_parents(path, mode) : -1;
}

WRAP(gboolean, g_file_set_contents_full,
     (const char *path, const char *bytes, gssize size, GFileSetContentsFlags flags, int mode, GError **error))
{
    if (is_allowed(path))
        return real_g_file_set_contents_full(path, bytes, size, flags, mode, error);
    g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_ACCES, "outside the scratch folder");
    return FALSE;
}

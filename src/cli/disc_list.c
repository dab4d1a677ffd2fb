/* `pitwall disc ls` */
#include "cli/bbc_file.h"
#include "cli/disc_tool.h"

#include <string.h>

static void list_files(const struct pw_catalogue *catalogue, const char *drive, GString *out)
{
    int width = (int)strlen("name");
    for (size_t i = 0; i < catalogue->file_count; i++)
        width = MAX(width, (int)strlen(catalogue->files[i].name));
    if (catalogue->file_count > 0)
        g_string_append_printf(out, "%-*s  load      exec      length  sector\n", width + (int)strlen(drive), "name");
    for (size_t i = 0; i < catalogue->file_count; i++) {
        const struct pw_disc_file *file = &catalogue->files[i];
        g_autofree char *name = bbc_printable_name(file->name);
        g_autofree char *access =
            g_strconcat(file->is_directory ? "D" : "", file->access & PW_FILE_LOCKED ? "L" : "",
                        file->access & PW_FILE_WRITE ? "W" : "", file->access & PW_FILE_READ ? "R" : "",
                        file->access & PW_FILE_EXECUTE ? "E" : "", NULL);
        g_string_append_printf(out, "%s%-*s  %08X  %08X  %06X  %03X%s%s\n", drive, width, name, file->load, file->exec,
                               file->length, file->sector, *access ? "  " : "", access);
    }
}

static void list_side(const struct pw_catalogue *volume, unsigned side, GString *out)
{
    static const char *const boot_options[] = {"off", "LOAD", "RUN", "EXEC"};
    for (; volume; volume = volume->next) {
        const char drive[] = {side && !volume->is_nested ? '2' : '0', volume->volume, '\0'};
        g_autofree char *title = bbc_printable_name(volume->title);
        g_autofree char *prefix = strcmp(drive, "0") == 0 ? g_strdup("") : g_strconcat(":", drive, ".", NULL);
        g_string_append_printf(out, "%s%s", out->len ? "\n" : "", volume->system);
        if (!volume->is_nested)
            g_string_append_printf(out, " drive %s", drive);
        g_string_append_printf(out, " \"%s\": %u sectors, %u free, boot option %u (%s)\n", title, volume->sectors,
                               volume->free_sectors, volume->boot_option, boot_options[volume->boot_option]);
        list_files(volume, prefix, out);
    }
}

static void list_mmb_disc(void *out, const char *member, const char *title)
{
    if (title)
        g_string_append_printf(out, "%s%4s  %s\n", ((GString *)out)->len ? "" : "disc  title\n", member, title);
}

bool disc_list(const struct disc_request *request, GString *out, struct pw_error *error)
{
    struct disc_place place;
    if (!disc_find_place(request, NULL, &place, error))
        return false;
    if (!request->member && g_file_test(request->image, G_FILE_TEST_IS_REGULAR) &&
        pw_list_members(request->image, NULL, 0, list_mmb_disc, out, NULL) && out->len > 0)
        return true;
    g_autoptr(Image) image = disc_open(request, error);
    g_autoptr(Catalogue) first = image ? disc_read_catalogue(request, image, place.side, error) : NULL;
    if (!first)
        return false;
    g_autoptr(Catalogue) second = disc_other_catalogue(image, first, place);
    list_side(first, place.side, out);
    list_side(second, 1, out);
    return true;
}

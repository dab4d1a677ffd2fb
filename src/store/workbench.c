#include "store/workbench.h"

#include "store/own_files.h"

#include <glib/gstdio.h>
#include <pitwall.h>
#include <string.h>

#define PAGE_NAME "pitwall.html"
#define PLACE_OF_FILES "<template id=\"given\">"

void workbench_give(struct buffer *given, const char *name, struct bytes bytes, enum workbench_role role)
{
    g_autofree char *shown = g_filename_display_basename(name), *escaped = g_markup_escape_text(shown, -1);
    g_autofree char *encoded = g_base64_encode(bytes.data, bytes.size);
    buffer_printf(given, "<data value=\"%s\"%s>%s</data>", escaped, role == WORKBENCH_MOMENT ? " data-moment" : "",
                  encoded);
}

void workbench_give_roms(struct buffer *given, const char *rom_folder)
{
    AUTO_FREE char *folder = host_rom_folder(rom_folder);
    struct pw_roms *roms = pw_roms_new();
    struct pw_rom rom;
    pw_roms_search(roms, folder);
    for (size_t i = 0; pw_roms_get(roms, i, &rom); i++) {
        AUTO_BUFFER whole = {0};
        for (size_t part = 0; rom.parts_found == rom.part_count && part < rom.part_count; part++)
            buffer_append(&whole, rom.parts[part], PW_ROM_PART_SIZE);
        if (whole.size)
            workbench_give(given, rom.file_name, buffer_bytes(&whole), WORKBENCH_FILE);
    }
    pw_roms_free(roms);
}

/* It is found from the program's own place, in a build folder or an installation, so that either can be moved. */
static bool read_page(struct buffer *page, struct pw_error *error)
{
    static const char *const folders[] = {"web", PITWALL_PROGRAM_TO_DATA};
    g_autofree char *program = file_resolve("/proc/self/exe"), *home = g_path_get_dirname(program);
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        g_autofree char *path = g_build_filename(home, folders[i], PAGE_NAME, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return host_read_file(path, MEGABYTES(16), page, error) &&
                   (strstr(buffer_text(page), PLACE_OF_FILES) ||
                    error_set(error, PW_ERROR_FORMAT, "%s: this is not pitwall's page", path));
    }
    return error_set(error, PW_ERROR_FILE, "this pitwall was built without its web page; tools/web builds that");
}

bool workbench_write(const struct buffer *given, const char *path, struct pw_error *error)
{
    AUTO_BUFFER page = {0};
    if (!read_page(&page, error))
        return false;
    const char *start = buffer_text(&page), *rest = strstr(start, PLACE_OF_FILES) + strlen(PLACE_OF_FILES);
    AUTO_BUFFER copy = {0};
    buffer_append(&copy, start, (size_t)(rest - start));
    buffer_append_text(&copy, buffer_text(given));
    buffer_append_text(&copy, rest);
    return host_write_file(NULL, path, buffer_bytes(&copy), error);
}

bool workbench_open(const struct buffer *given, struct pw_error *error)
{
    /* Always the one path, since Firefox keeps a page's storage by its path. */
    g_autofree char *folder = own_path("workbench"), *path = g_build_filename(folder, PAGE_NAME, NULL);
    g_mkdir_with_parents(folder, 0700);
    if (!workbench_write(given, path, error))
        return false;
    const char *chosen = g_getenv("BROWSER");
    g_autofree char *browser = chosen && *chosen ? g_strndup(chosen, strcspn(chosen, ":")) : g_strdup("xdg-open");
    return g_spawn_async(NULL, (char *[]){browser, path, NULL}, NULL,
                         G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDIN_FROM_DEV_NULL, NULL, NULL,
                         NULL, NULL) ||
           error_set(error, PW_ERROR_FILE, "%s would not start; open %s in a browser yourself", browser, path);
}

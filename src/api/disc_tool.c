#include "api/disc_tool.h"

#include "media/adfs.h"
#include "media/dfs.h"
#include "media/disc.h"
#include "media/host_file.h"
#include "media/image_type.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum { INF_LIMIT = 1 << 16 };

static bool open_image(const struct disc_request *request, struct image *image, struct pw_error *error)
{
    if (!image_read(request->image, &(struct image_options){request->format, request->member}, image, error))
        return false;
    return image->kind == IMAGE_DISC ||
           error_set(error, PW_ERROR_FORMAT, "%s: this is a tape, not a disc", request->image);
}

static struct catalogue *read_catalogue(const struct disc_request *request, const struct image *image, unsigned side,
                                        struct pw_error *error)
{
    struct catalogue *catalogue =
        image_is_double_density(image) ? adfs_read(image, error) : dfs_read(image, side, error);
    if (!catalogue)
        error_prefix(error, "%s", request->image);
    return catalogue;
}

/* DFS calls the second side drive 2, so both 1 and 2 mean it. Moves the name on past any drive. */
static bool choose_side(const struct disc_request *request, const char **name, unsigned *side, struct pw_error *error)
{
    guint64 number = 0;
    if (request->side && !g_ascii_string_to_unsigned(request->side, 10, 0, 2, &number, NULL))
        return error_set(error, PW_ERROR_USAGE, "--side takes 0, or 1 or 2 for the other side, not '%s'",
                         request->side);
    *side = number != 0;
    const char *text = *name;
    if (text && text[0] == ':' && text[1] >= '0' && text[1] <= '3' && text[2] == '.') {
        *side = text[1] >= '2';
        *name += 3;
    }
    return true;
}

static char *full_name(const char *name, bool nested)
{
    bool has_directory = nested ? g_str_has_prefix(name, "$.") || strcmp(name, "$") == 0 : name[0] && name[1] == '.';
    return g_strconcat(has_directory ? "" : "$.", name, NULL);
}

static void list_catalogue(const struct catalogue *catalogue, const char *heading, const char *drive, GString *out)
{
    static const char *const boot_options[] = {"off", "LOAD", "RUN", "EXEC"};
    g_autofree char *title = host_printable_name(catalogue->title);
    g_string_append_printf(out, "%s \"%s\": %u sectors, %u free, boot option %u (%s)\n", heading, title,
                           catalogue->sectors, catalogue_free_sectors(catalogue), catalogue->boot_option,
                           boot_options[catalogue->boot_option]);
    int width = (int)strlen("name");
    for (unsigned i = 0; i < catalogue->files->len; i++)
        width = MAX(width, (int)strlen(catalogue_file(catalogue, i)->name));
    if (catalogue->files->len > 0)
        g_string_append_printf(out, "%-*s  load      exec      length  sector\n", width + (int)strlen(drive), "name");
    for (unsigned i = 0; i < catalogue->files->len; i++) {
        const struct disc_file *file = catalogue_file(catalogue, i);
        g_autofree char *name = host_printable_name(file->name);
        g_autofree char *access =
            g_strconcat(file->is_directory ? "D" : "", file->access & ACCESS_LOCKED ? "L" : "",
                        file->access & ACCESS_WRITE ? "W" : "", file->access & ACCESS_READ ? "R" : "",
                        file->access & ACCESS_EXECUTE ? "E" : "", NULL);
        g_string_append_printf(out, "%s%-*s  %08X  %08X  %06X  %03X%s%s\n", drive, width, name, file->load, file->exec,
                               file->length, file->sector, *access ? "  " : "", access);
    }
}

bool disc_tool_list(const struct disc_request *request, GString *out, struct pw_error *error)
{
    AUTO_IMAGE(image);
    unsigned side = 0;
    if (!choose_side(request, &(const char *){NULL}, &side, error) || !open_image(request, &image, error))
        return false;
    g_autoptr(Catalogue) first = read_catalogue(request, &image, side, error);
    if (!first)
        return false;
    if (image_is_double_density(&image)) {
        list_catalogue(first, "ADFS", "", out);
        return true;
    }
    g_autoptr(Catalogue) second = side == 0 && !request->side ? dfs_read(&image, 1, NULL) : NULL;
    if (side == 0)
        list_catalogue(first, "DFS drive 0", "", out);
    if (side == 1 || (second && second->sectors > 0))
        list_catalogue(second ? second : first, second ? "\nDFS drive 2" : "DFS drive 2", ":2.", out);
    return true;
}

enum likeness { SAME, SAME_BUT_FOR_CASE, MATCHES_PATTERN, UNLIKE };

/* The name is as the listing shows it. That of a directory matches all that is in it. */
static enum likeness likeness(const struct disc_file *file, const char *name)
{
    g_autofree char *shown = host_printable_name(file->name);
    if (file->is_directory)
        return UNLIKE;
    if (strcmp(shown, name) == 0 || strcmp(file->name, name) == 0)
        return SAME;
    if (g_ascii_strcasecmp(shown, name) == 0)
        return SAME_BUT_FOR_CASE;
    g_autofree char *folded = g_ascii_strdown(shown, -1);
    g_autofree char *pattern = g_strdelimit(g_ascii_strdown(name, -1), "#", '?');
    g_autofree char *inside = g_strconcat(pattern, ".*", NULL);
    return g_pattern_match_simple(pattern, folded) || g_pattern_match_simple(inside, folded) ? MATCHES_PATTERN : UNLIKE;
}

static bool save_file(const struct disc_request *request, const struct disc_file *file, const char *path, GString *out,
                      struct pw_error *error)
{
    g_autofree char *name = host_printable_name(file->name);
    if (!file->bytes)
        return error_set(error, PW_ERROR_FORMAT, "%s: damaged: %s runs past the end of the disc", request->image, name);
    if (file->is_incomplete)
        request->warn("%s: truncated or damaged: some sectors of %s are missing, and read as zeros", request->image,
                      name);
    g_autoptr(GBytes) bytes = request->text ? host_text_from_bbc(file->bytes) : g_bytes_ref(file->bytes);
    size_t size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    if (strcmp(path, "-") == 0) {
        g_string_append_len(out, data, (gssize)size);
        return true;
    }
    struct stat target, source;
    if (stat(path, &target) == 0 && stat(request->image, &source) == 0 && target.st_dev == source.st_dev &&
        target.st_ino == source.st_ino)
        return error_set(error, PW_ERROR_USAGE, "%s: this is the image itself; name another file", path);
    if (!file_replace(path, data, size, error))
        return false;
    if (request->no_inf || !g_file_test(path, G_FILE_TEST_IS_REGULAR) || g_str_has_prefix(path, "/dev/"))
        return true;
    g_autofree char *inf = host_inf_text(file), *inf_path = g_strconcat(path, ".inf", NULL);
    return file_replace(inf_path, inf, strlen(inf), error);
}

/* Two files on a disc can have one name, and the name of one can be that of another's .inf. `used` has the last copy
 * number tried for each name, in lower case. */
static char *unused_name(GHashTable *used, const char *wanted)
{
    g_autofree char *folded = g_ascii_strdown(wanted, -1);
    unsigned *copies = g_hash_table_lookup(used, folded);
    if (!copies)
        g_hash_table_insert(used, g_strdup(folded), copies = g_new0(unsigned, 1));
    if (++*copies == 1 && !g_str_has_suffix(folded, ".inf"))
        return g_strdup(wanted);
    *copies = MAX(*copies, 2);
    g_autofree char *numbered = g_strdup_printf("%s~%u", wanted, *copies);
    return unused_name(used, numbered);
}

static bool save_in_folder(const struct disc_request *request, const GPtrArray *files, bool nested, GString *out,
                           struct pw_error *error)
{
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (unsigned i = 0; i < files->len; i++) {
        const struct disc_file *file = files->pdata[i];
        g_autofree char *safe = host_safe_path(file->name, nested), *name = unused_name(used, safe);
        g_autofree char *path = g_build_filename(request->file, name, NULL), *folder = g_path_get_dirname(path);
        if (g_mkdir_with_parents(folder, 0777) != 0)
            return error_set(error, PW_ERROR_FILE, "%s: cannot make the folder: %s", folder, g_strerror(errno));
        if (!save_file(request, file, path, out, error))
            return false;
        g_string_append_printf(out, "%s\n", path);
    }
    return true;
}

/* Gives the one file of that name, or else all that match it. */
static enum likeness find_files(const struct catalogue *catalogue, const char *name, GPtrArray *files)
{
    enum likeness level = SAME;
    for (; level < UNLIKE; level++) {
        for (unsigned i = 0; i < catalogue->files->len; i++)
            if (likeness(catalogue_file(catalogue, i), name) == level && (level == MATCHES_PATTERN || !files->len))
                g_ptr_array_add(files, catalogue->files->pdata[i]);
        if (files->len > 0)
            break;
    }
    return level;
}

static bool save_matches(const struct disc_request *request, const GPtrArray *files, const GPtrArray *others,
                         bool nested, GString *out, struct pw_error *error)
{
    if (strcmp(request->file, "-") == 0)
        return error_set(error, PW_ERROR_USAGE, "%s can match several files, so give a folder for them", request->name);
    /* No DFS name is this long. */
    g_autofree char *folder = g_build_filename(request->file, "second-side", NULL);
    struct disc_request second = *request;
    second.file = folder;
    return save_in_folder(request, files, nested, out, error) && save_in_folder(&second, others, nested, out, error);
}

bool disc_tool_get(const struct disc_request *request, GString *out, struct pw_error *error)
{
    AUTO_IMAGE(image);
    const char *name = request->name;
    unsigned side = 0;
    if (!choose_side(request, &name, &side, error) || !open_image(request, &image, error))
        return false;
    g_autoptr(Catalogue) catalogue = read_catalogue(request, &image, side, error);
    if (!catalogue)
        return false;

    bool nested = image_is_double_density(&image), side_is_given = request->side || name != request->name;
    g_autoptr(Catalogue) second = nested || side_is_given ? NULL : dfs_read(&image, 1, NULL);
    g_autofree char *wanted = strcmp(name, "*") == 0 ? g_strdup(name) : full_name(name, nested);
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    enum likeness found = find_files(catalogue, wanted, files);
    enum likeness found_on_second = second && second->sectors > 0 ? find_files(second, wanted, others) : UNLIKE;
    if (found == UNLIKE && found_on_second == UNLIKE)
        return error_set(error, PW_ERROR_USAGE, "%s: file %s not found; `pitwall disc ls` shows what there is",
                         request->image, request->name);
    if (MIN(found, found_on_second) == MATCHES_PATTERN)
        return save_matches(request, files, others, nested, out, error);
    const GPtrArray *chosen = found < MATCHES_PATTERN ? files : others;
    if (g_file_test(request->file, G_FILE_TEST_IS_DIR) || g_str_has_suffix(request->file, "/"))
        return save_in_folder(request, chosen, nested, out, error);
    return save_file(request, chosen->pdata[0], request->file, out, error);
}

static bool read_inf(const char *path, struct disc_file *file, struct pw_error *error)
{
    g_autofree char *lower = g_strconcat(path, ".inf", NULL), *upper = g_strconcat(path, ".INF", NULL);
    const char *found = g_file_test(lower, G_FILE_TEST_EXISTS) ? lower : upper;
    if (!g_file_test(found, G_FILE_TEST_EXISTS))
        return true;
    g_autofree char *text = text_read_file(found, INF_LIMIT, error);
    return text && (host_inf_parse(text, file, error) || error_prefix(error, "%s", found));
}

static bool take_address(const char *option, const char *text, uint32_t *address, struct pw_error *error)
{
    return !text || host_parse_hex(text, address) ||
           error_set(error, PW_ERROR_USAGE, "%s takes an address in hex, such as 1900, not '%s'", option, text);
}

static GBytes *read_contents(const struct disc_request *request, struct pw_error *error)
{
    g_autoptr(GBytes) bytes = file_read(request->file, MEGABYTES(1), error);
    if (!bytes || !request->text)
        return g_steal_pointer(&bytes);
    GBytes *text = host_text_to_bbc(bytes, error);
    if (!text)
        error_prefix(error, "%s", request->file);
    return text;
}

static bool replace_image(const struct disc_request *request, GBytes *bytes, struct pw_error *error)
{
    if (!bytes)
        return error_prefix(error, "%s", request->image);
    return file_replace(request->image, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

bool disc_tool_put(const struct disc_request *request, G_GNUC_UNUSED GString *out, struct pw_error *error)
{
    AUTO_IMAGE(image);
    if (!open_image(request, &image, error))
        return false;
    if (image.packed || image.format > IMAGE_DSD)
        return error_set(error, PW_ERROR_USAGE, "%s: %s", request->image,
                         image.packed ? "cannot change a zipped or gzipped image; unpack it first"
                                      : "files can be put only on .ssd and .dsd images");
    g_autoptr(GBytes) contents = read_contents(request, error);
    struct disc_file file = {0};
    if (!contents || (!request->no_inf && !read_inf(request->file, &file, error)))
        return false;

    g_autofree char *own_name = file.name ? file.name : g_path_get_basename(request->file);
    const char *name = request->name ? request->name : own_name;
    unsigned side = 0;
    if (!choose_side(request, &name, &side, error) || !take_address("--load", request->load, &file.load, error) ||
        !take_address("--exec", request->exec, &file.exec, error))
        return false;
    g_autofree char *full = full_name(name, false);
    file.name = full;
    file.bytes = contents;
    file.length = (uint32_t)g_bytes_get_size(contents);
    file.access |= request->locked ? ACCESS_LOCKED : 0;
    g_autoptr(GBytes) bytes = dfs_put(&image, side, &file, error);
    return replace_image(request, bytes, error);
}

bool disc_tool_new(const struct disc_request *request, G_GNUC_UNUSED GString *out, struct pw_error *error)
{
    enum image_format format =
        request->format ? image_format_named(request->format) : image_format_of_name(request->image);
    g_autofree char *unzipped = image_name_without_gz(request->image);
    if ((format > IMAGE_DSD && format != IMAGE_HFE) || strcmp(unzipped, request->image) != 0)
        return error_set(error, PW_ERROR_USAGE, "%s: a new disc must be .ssd, .dsd or .hfe, by its name or --format",
                         request->image);
    bool is_40 = g_strcmp0(request->tracks, "40") == 0;
    if (request->tracks && !is_40 && strcmp(request->tracks, "80") != 0)
        return error_set(error, PW_ERROR_USAGE, "--tracks takes 40 or 80, not '%s'", request->tracks);
    guint64 boot = 0;
    if (request->boot && !g_ascii_string_to_unsigned(request->boot, 10, 0, 3, &boot, NULL))
        return error_set(error, PW_ERROR_USAGE, "--boot takes 0 to 3, as *OPT 4 does, not '%s'", request->boot);
    struct stat old;
    if (!request->force && stat(request->image, &old) == 0 && old.st_size > 0)
        return error_set(error, PW_ERROR_FILE, "%s: already exists; --force replaces it", request->image);

    AUTO_IMAGE(blank);
    unsigned tracks = is_40 ? 40 : USUAL_CYLINDERS;
    blank.format = format == IMAGE_SSD ? IMAGE_SSD : IMAGE_DSD;
    blank.bytes = dfs_new(blank.format, request->title ? request->title : "", tracks, (unsigned)boot, error);
    g_autoptr(GBytes) hfe = blank.bytes && format == IMAGE_HFE ? disc_as_hfe(&blank, tracks) : NULL;
    return replace_image(request, hfe ? hfe : blank.bytes, error);
}

/* The actions of `pitwall disc` that write an image. */
#include "cli/bbc_file.h"
#include "cli/disc_tool.h"
#include "host/file.h"
#include "store/lock.h"

#include <string.h>
#include <sys/stat.h>

enum { INF_LIMIT = 1 << 16 };

static bool read_inf(const char *path, struct pw_disc_file *file, struct pw_error *error)
{
    g_autofree char *lower = g_strconcat(path, ".inf", NULL), *upper = g_strconcat(path, ".INF", NULL);
    const char *found = g_file_test(lower, G_FILE_TEST_EXISTS) ? lower : upper;
    if (!g_file_test(found, G_FILE_TEST_EXISTS))
        return true;
    g_autofree char *text = text_read_file(found, INF_LIMIT, error);
    return text && (bbc_inf_parse(text, file, error) || error_prefix(error, "%s", found));
}

static bool take_address(const char *option, const char *text, uint32_t *address, struct pw_error *error)
{
    return !text || bbc_parse_hex(text, address) ||
           error_set(error, PW_ERROR_USAGE, "%s takes an address in hex, such as 1900, not '%s'", option, text);
}

static bool read_listing(const char *path, struct buffer *contents, struct pw_error *error)
{
    AUTO_BUFFER text = {0};
    if (!host_read_file(path, MEGABYTES(1), &text, error))
        return false;
    size_t size = 0;
    AUTO_FREE uint8_t *program = pw_basic_from_text(buffer_text(&text), text.size, &size, error);
    if (!program)
        return error_prefix(error, "%s", path);
    buffer_append(contents, program, size);
    return true;
}

static char *name_on_disc(const struct disc_request *request)
{
    char *name = g_path_get_basename(request->file), *dot = strrchr(name, '.');
    if (request->basic && dot && dot > name &&
        (g_ascii_strcasecmp(dot, ".bas") == 0 || g_ascii_strcasecmp(dot, ".bbc") == 0 ||
         g_ascii_strcasecmp(dot, ".txt") == 0))
        *dot = '\0';
    return name;
}

static bool read_contents(const struct disc_request *request, struct buffer *contents, struct pw_error *error)
{
    if (request->basic)
        return read_listing(request->file, contents, error);
    if (!request->text)
        return host_read_file(request->file, MEGABYTES(1), contents, error);
    g_autofree char *text = text_read_file(request->file, MEGABYTES(1), error);
    return text && (bbc_text_from_host(text, contents, error) || error_prefix(error, "%s", request->file));
}

/* The lock lets a parallel build put many files on one image. */
static bool put_on_image(const struct disc_request *request, unsigned side, const struct pw_disc_file *file,
                         struct pw_error *error)
{
    AUTO_LOCK lock = file_lock(request->image);
    g_autoptr(Image) image = disc_open(request, error);
    if (!image)
        return false;
    if (pw_image_is_packed(image))
        return error_set(
            error, PW_ERROR_USAGE,
            "%s: cannot change an image made from a zip, gzip, MMB or BASIC file; unpack it first, as `pitwall disc "
            "convert` does",
            request->image);
    if (!pw_image_put(image, side, file, error))
        return error_prefix(error, "%s", request->image);
    return image_write(request->image, image, error);
}

bool disc_put(const struct disc_request *request, G_GNUC_UNUSED GString *out, struct pw_error *error)
{
    AUTO_BUFFER contents = {0};
    struct pw_disc_file file = {.load = request->basic ? PW_BASIC_LOAD : 0, .exec = request->basic ? PW_BASIC_EXEC : 0};
    if (!read_contents(request, &contents, error) || (!request->no_inf && !read_inf(request->file, &file, error)))
        return false;

    g_autofree char *own_name = file.name ? (char *)file.name : name_on_disc(request);
    struct disc_place place;
    if (!disc_find_place(request, request->name ? request->name : own_name, &place, error) ||
        !take_address("--load", request->load, &file.load, error) ||
        !take_address("--exec", request->exec, &file.exec, error))
        return false;
    g_autofree char *full = disc_full_name(place.name, false);
    file.name = full;
    file.bytes = contents.data;
    file.length = (uint32_t)contents.size;
    file.access |= request->locked ? PW_FILE_LOCKED : 0;
    return put_on_image(request, place.side, &file, error);
}

static bool write_new_image(const struct disc_request *request, const char *path, const struct pw_image *image,
                            struct pw_error *error)
{
    AUTO_LOCK lock = file_lock(path);
    struct stat old;
    if (!request->force && stat(path, &old) == 0 && old.st_size > 0)
        return error_set(error, PW_ERROR_FILE, "%s: already exists; --force replaces it", path);
    return image_write(path, image, error);
}

bool disc_new(const struct disc_request *request, G_GNUC_UNUSED GString *out, struct pw_error *error)
{
    bool is_40 = g_strcmp0(request->tracks, "40") == 0;
    if (request->tracks && !is_40 && strcmp(request->tracks, "80") != 0)
        return error_set(error, PW_ERROR_USAGE, "--tracks takes 40 or 80, not '%s'", request->tracks);
    guint64 boot = 0;
    if (request->boot && !g_ascii_string_to_unsigned(request->boot, 10, 0, 3, &boot, NULL))
        return error_set(error, PW_ERROR_USAGE, "--boot takes 0 to 3, as *OPT 4 does, not '%s'", request->boot);
    g_autoptr(Image) image =
        pw_image_blank(request->image, request->format, request->title, is_40 ? 40 : 80, (unsigned)boot, error);
    return image ? write_new_image(request, request->image, image, error) : error_prefix(error, "%s", request->image);
}

bool disc_write_converted(const struct disc_request *request, const struct pw_image *image, struct pw_error *error)
{
    struct disc_place place;
    if (!disc_find_place(request, NULL, &place, error))
        return false;
    if (file_is_same(request->image, request->file))
        return error_set(error, PW_ERROR_USAGE, "%s: this is the image itself; name another file", request->file);
    int side = place.side_is_given ? (int)place.side : PW_BOTH_SIDES;
    g_autoptr(Image) converted = pw_image_convert(image, side, request->file, NULL, error);
    return converted ? write_new_image(request, request->file, converted, error)
                     : error_prefix(error, "%s", request->image);
}

bool disc_convert_file(const struct disc_request *request, G_GNUC_UNUSED GString *out, struct pw_error *error)
{
    g_autoptr(Image) image = disc_open(request, error);
    return image && disc_write_converted(request, image, error);
}

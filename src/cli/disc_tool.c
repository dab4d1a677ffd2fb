#include "cli/disc_tool.h"

#include <string.h>

/* DFS calls the second side drive 2, so both 1 and 2 mean it. Opus DDOS puts a volume's letter after the drive. */
bool disc_find_place(const struct disc_request *request, const char *name, struct disc_place *place,
                     struct pw_error *error)
{
    guint64 number = 0;
    if (request->side && !g_ascii_string_to_unsigned(request->side, 10, 0, 2, &number, NULL))
        return error_set(error, PW_ERROR_USAGE, "--side takes 0, or 1 or 2 for the other side, not '%s'",
                         request->side);
    *place = (struct disc_place){.side = number != 0, .side_is_given = request->side, .name = name};
    if (!name || name[0] != ':' || name[1] < '0' || name[1] > '3')
        return true;
    char letter = g_ascii_toupper(name[2]);
    bool has_volume = letter >= 'A' && letter <= 'H';
    if (name[2 + has_volume] == '.')
        *place = (struct disc_place){name[1] >= '2', true, (char)(has_volume ? letter : 0), name + 3 + has_volume};
    return true;
}

struct pw_image *disc_open(const struct disc_request *request, struct pw_error *error)
{
    g_autoptr(Image) image = pw_image_read(request->image, request->format, request->member, error);
    if (!pw_image_is_tape(image))
        return g_steal_pointer(&image);
    error_set(error, PW_ERROR_FORMAT, "%s: this is a tape, not a disc", request->image);
    return NULL;
}

struct pw_catalogue *disc_read_catalogue(const struct disc_request *request, const struct pw_image *image,
                                         unsigned side, struct pw_error *error)
{
    struct pw_catalogue *catalogue = pw_catalogue_read(image, side, error);
    if (!catalogue)
        error_prefix(error, "%s", request->image);
    return catalogue;
}

struct pw_catalogue *disc_other_catalogue(const struct pw_image *image, const struct pw_catalogue *first,
                                          struct disc_place place)
{
    g_autoptr(Catalogue) second = first->is_nested || place.side_is_given ? NULL : pw_catalogue_read(image, 1, NULL);
    return second && second->sectors > 0 ? g_steal_pointer(&second) : NULL;
}

char *disc_full_name(const char *name, bool nested)
{
    bool has_directory = nested ? g_str_has_prefix(name, "$.") || strcmp(name, "$") == 0 : name[0] && name[1] == '.';
    return g_strconcat(has_directory ? "" : "$.", name, NULL);
}

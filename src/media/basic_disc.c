/* A listing is opened as a disc that boots it, so that it can load and save files, and Shift+Break runs it again. */
#include "base/ascii.h"
#include "base/text.h"
#include "media/basic.h"
#include "media/dfs.h"
#include "media/image_type.h"

#include <pitwall/catalogues.h>
#include <string.h>

enum { PAGE = 0x1900, HIMEM = 0x7c00, LONGEST_NAME = 7, BOOT_BY_EXEC = 3 };

bool basic_is_named(const char *name)
{
    return image_name_has_extension(name, "bas") || image_name_has_extension(name, "bbc");
}

/* A table of numbers is not a listing: a listing has a keyword near its start. */
bool basic_is_recognised(struct bytes bytes)
{
    AUTO_BUFFER program = {0};
    if (!basic_from_text(bytes, &program, NULL) || program.size <= BASIC_LINE_HEAD)
        return false;
    if (basic_is_program(bytes))
        return true;
    size_t start = 0;
    while (start < bytes.size && (ascii_is_space(bytes.data[start]) || bytes.data[start] >= 0x80))
        start++;
    const uint8_t *first = program.data + BASIC_LINE_HEAD;
    first += strspn((const char *)first, " ");
    return start < bytes.size && ascii_is_digit(bytes.data[start]) && (*first >= 0xcf || *first == '*');
}

static bool put(struct image *disc, const char *name, struct bytes bytes, uint32_t load, uint32_t exec,
                struct pw_error *error)
{
    AUTO_FREE char *full = text_format("$.%s", name);
    struct disc_file file = {.name = full, .load = load, .exec = exec, .length = (uint32_t)bytes.size, .bytes = bytes};
    return dfs_put(disc, 0, &file, error);
}

bool basic_disc(const char *name, struct bytes bytes, struct buffer *disc, struct pw_error *error)
{
    AUTO_BUFFER program = {0};
    if (!basic_from_text(bytes, &program, error))
        return false;
    if (program.size > HIMEM - PAGE)
        return error_set(error, PW_ERROR_LIMIT, "the program takes %zu bytes, and a model B with discs has room for %d",
                         program.size, HIMEM - PAGE);
    char own_name[LONGEST_NAME + 1] = {0};
    for (size_t length = 0; *name && *name != '.' && length < LONGEST_NAME; name++)
        if (ascii_is_alphanumeric(*name))
            own_name[length++] = ascii_upper(*name);
    const char *saved_as = *own_name ? own_name : "PROGRAM";
    AUTO_FREE char *boot = text_format("CHAIN \"%s\"\r", saved_as);

    AUTO_BUFFER blank = {0};
    dfs_new(IMAGE_SSD, saved_as, USUAL_CYLINDERS, BOOT_BY_EXEC, &blank, NULL);
    AUTO_IMAGE(image);
    image = image_made(saved_as, IMAGE_SSD, &blank);
    if (!put(&image, "!BOOT", (struct bytes){(const uint8_t *)boot, strlen(boot)}, 0, 0, error) ||
        !put(&image, saved_as, buffer_bytes(&program), PW_BASIC_LOAD, PW_BASIC_EXEC, error))
        return false;
    buffer_append(disc, image.bytes.data, image.bytes.size);
    return true;
}

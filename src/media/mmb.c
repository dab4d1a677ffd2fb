/* The index is rows of 16 bytes. The first names the discs to start with, and each other has a disc's title and
 * status. An extended MMB is several, end to end, and its first row says how many. */
#include "media/mmb.h"

#include "base/ascii.h"
#include "base/containers.h"
#include "base/text.h"
#include "media/catalogue.h"
#include "media/fields.h"
#include "media/image_type.h"

enum { ROW_BYTES = 16, TITLE_LETTERS = 12, AT_STATUS = 15, AT_EXTENSION = 8, EXTENDED = 0xa0 };
enum { PART_DISCS = 511, INDEX_BYTES = 8192, DISC_BYTES = 204800, PART_BYTES = INDEX_BYTES + PART_DISCS * DISC_BYTES };
enum { LOCKED = 0x00, UNLOCKED = 0x0f, UNFORMATTED = 0xf0, ABSENT = 0xff };

bool mmb_is_named(const char *name)
{
    return image_name_has_extension(name, "mmb");
}

static size_t row_offset(size_t number)
{
    return number / PART_DISCS * PART_BYTES + (number % PART_DISCS + 1) * ROW_BYTES;
}

static size_t disc_offset(size_t number)
{
    return number / PART_DISCS * PART_BYTES + INDEX_BYTES + number % PART_DISCS * DISC_BYTES;
}

static char *title_in(const uint8_t *row)
{
    char *title = catalogue_text(row, TITLE_LETTERS);
    for (char *letter = title; *letter; letter++)
        if (!ascii_is_printable(*letter))
            *letter = '?';
    return title;
}

bool mmb_list(struct bytes bytes, struct member **members, struct pw_error *error)
{
    if (bytes.size < INDEX_BYTES)
        return error_set(error, PW_ERROR_FORMAT, "truncated MMB file: its index is cut short");
    size_t parts = (bytes.data[AT_EXTENSION] & 0xf0) == EXTENDED ? bytes.data[AT_EXTENSION] - EXTENDED + 1U : 1;
    for (size_t number = 0; number < parts * PART_DISCS && disc_offset(number) < bytes.size; number++) {
        const uint8_t *row = bytes.data + row_offset(number);
        if (row[AT_STATUS] == LOCKED || row[AT_STATUS] == UNLOCKED)
            arrput(*members, ((struct member){text_format("%zu", number), title_in(row)}));
        else if (row[AT_STATUS] != UNFORMATTED && row[AT_STATUS] != ABSENT)
            return error_set(error, PW_ERROR_FORMAT, "not an MMB file, or a damaged one: disc %zu has the status &%02X",
                             number, row[AT_STATUS]);
    }
    return *members || error_set(error, PW_ERROR_FORMAT, "the MMB holds no formatted disc");
}

/* A number comes before a title, which may be all digits too. The results borrow their text. */
static struct member *matches_among(const struct member *discs, const char *wanted)
{
    struct member *matches = NULL;
    const char *number = wanted;
    while (number && number[0] == '0' && number[1])
        number++;
    for (size_t i = 0; number && i < arrlenu(discs); i++)
        if (strcmp(discs[i].name, number) == 0)
            arrput(matches, discs[i]);
    for (size_t i = 0, by_number = arrlenu(matches); !by_number && i < arrlenu(discs); i++)
        if (!wanted || ascii_equal(discs[i].title, wanted))
            arrput(matches, discs[i]);
    return matches;
}

bool mmb_pick(struct unpacked *file, const char *member, struct pw_error *error)
{
    SCOPED(members_free) struct member *discs = NULL;
    if (!mmb_list(file->bytes, &discs, error))
        return false;
    AUTO_ARRAY struct member *matches = matches_among(discs, member);
    if (!matches)
        return error_set(error, PW_ERROR_USAGE,
                         "the MMB has no disc numbered or titled %s; `pitwall disc ls` shows what there is", member);
    if (arrlenu(matches) > 1) {
        AUTO_FREE char *list = members_summary(matches);
        return error_set(error, PW_ERROR_USAGE,
                         "the MMB holds more than one disc%s: %s; pick one with --member NUMBER%s",
                         member ? " of that title" : "", list, member ? "" : " or --member TITLE");
    }
    file->bytes = bytes_from(file->bytes, disc_offset(strtoul(matches[0].name, NULL, 10)));
    file->bytes.size = MIN(file->bytes.size, DISC_BYTES);
    file->was_packed = true;
    free(file->name);
    file->name = text_format("%s.ssd", *matches[0].title ? matches[0].title : matches[0].name);
    for (char *at = file->name; (at = strchr(at, '/'));)
        *at = '_';
    return true;
}

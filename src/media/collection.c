#include "media/collection.h"

#include "base/ascii.h"
#include "base/containers.h"
#include "base/hash.h"
#include "base/host.h"
#include "base/text.h"
#include "media/fields.h"
#include "media/image_type.h"
#include "media/mmb.h"

enum { MOST_LISTED = 10, MOST_ZIP_FILES = 10000 };

bool is_gzip(struct bytes bytes)
{
    return bytes_start_with(bytes, "\x1f\x8b\x08");
}

bool is_zip(struct bytes bytes)
{
    return bytes_start_with(bytes, "PK\3\4") || bytes_start_with(bytes, "PK\5\6");
}

void members_free(struct member **members)
{
    for (size_t i = 0; i < arrlenu(*members); i++) {
        free((*members)[i].name);
        free((*members)[i].title);
    }
    arrfree(*members);
}

char *members_summary(const struct member *members)
{
    size_t count = arrlenu(members);
    struct buffer list = {0};
    buffer_append_text(&list, count ? "" : "nothing");
    for (size_t i = 0; i < MIN(count, MOST_LISTED); i++) {
        buffer_printf(&list, "%s%.70s", i ? ", " : "", members[i].name);
        if (members[i].title)
            buffer_printf(&list, " \"%s\"", members[i].title);
    }
    if (count > MOST_LISTED)
        buffer_printf(&list, " and %zu more", count - MOST_LISTED);
    return buffer_take(&list);
}

void unpacked_clear(struct unpacked *file)
{
    free(file->name);
    buffer_free(&file->storage);
}

static const char *without_folders(const char *name)
{
    const char *slash = strrchr(name, '/');
    return slash ? slash + 1 : name;
}

/* Takes over the name and the bytes. */
static void become(struct unpacked *file, char *name, struct buffer *bytes)
{
    unpacked_clear(file);
    *file = (struct unpacked){.bytes = buffer_bytes(bytes), .storage = *bytes, .was_packed = true};
    file->name = name;
    *bytes = (struct buffer){0};
}

/* Zips */

struct zip {
    struct bytes bytes;
    struct member *files; /* without folders, and the litter that macOS adds */
    uint64_t *places;
};

static void zip_clear(struct zip *zip)
{
    members_free(&zip->files);
    arrfree(zip->places);
}

static bool take_zip_file(void *context, const char *name, uint64_t place, struct pw_error *error)
{
    struct zip *zip = context;
    if (text_ends_with(name, "/") || text_starts_with(name, "__MACOSX/") ||
        text_starts_with(without_folders(name), "._"))
        return true;
    if (arrlenu(zip->files) == MOST_ZIP_FILES)
        return error_set(error, PW_ERROR_LIMIT, "the zip holds more than %d files", MOST_ZIP_FILES);
    char *shown = text_printable(name);
    for (char *at = shown; (at = strpbrk(at, "\n\t"));)
        *at = ' ';
    arrput(zip->files, ((struct member){.name = shown}));
    arrput(zip->places, place);
    return true;
}

/* How surely a file is the one wanted. Only those of the best rank count. */
enum rank { HAS_EXACT_NAME, HAS_NAME, IS_NAMED_AS_IMAGE, IS_ANYTHING };

static enum rank rank_of(const char *name, const char *asked_for)
{
    if (asked_for && strcmp(name, asked_for) == 0)
        return HAS_EXACT_NAME;
    if (asked_for && (ascii_equal(name, asked_for) || ascii_equal(without_folders(name), asked_for)))
        return HAS_NAME;
    return image_format_of_name(name) != IMAGE_FORMATS || mmb_is_named(name) ? IS_NAMED_AS_IMAGE : IS_ANYTHING;
}

static enum rank best_rank(const struct zip *zip, const char *asked_for)
{
    enum rank best = IS_ANYTHING;
    for (size_t i = 0; i < arrlenu(zip->files); i++)
        best = MIN(best, rank_of(zip->files[i].name, asked_for));
    return best;
}

static bool add_if_new(uint64_t **hashes, uint64_t hash)
{
    for (size_t i = 0; i < arrlenu(*hashes); i++)
        if ((*hashes)[i] == hash)
            return false;
    arrput(*hashes, hash);
    return true;
}

/* Lists the images of that rank, counting copies as one, and gives the bytes of the first. */
static bool read_images(const struct zip *zip, const char *asked_for, enum rank rank, struct member **images,
                        struct buffer *first, struct pw_error *error)
{
    AUTO_ARRAY uint64_t *hashes = NULL;
    size_t total = 0;
    for (size_t i = 0; i < arrlenu(zip->files); i++) {
        const char *name = zip->files[i].name;
        if (rank_of(name, asked_for) != rank)
            continue;
        AUTO_BUFFER bytes = {0};
        if (!host_zip_read(zip->bytes, zip->places[i], image_size_limit(name), &bytes, error))
            return error_prefix(error, "%s", name);
        if ((total += bytes.size) > image_size_limit(name))
            return error_set(error, PW_ERROR_LIMIT,
                             "too large when unpacked; the limit is %zu MiB, so pick one image with --member NAME",
                             image_size_limit(name) >> 20);
        if ((rank == IS_ANYTHING && !image_is_plausible(buffer_bytes(&bytes))) ||
            !add_if_new(&hashes, hash_bytes(buffer_text(&bytes), bytes.size)))
            continue;
        arrput(*images, ((struct member){.name = text_copy(name)}));
        if (arrlenu(*images) == 1) {
            *first = bytes;
            bytes = (struct buffer){0};
        }
    }
    return true;
}

static bool holds_only_an_mmb(const struct zip *zip)
{
    unsigned mmbs = 0, images = 0;
    for (size_t i = 0; i < arrlenu(zip->files); i++) {
        mmbs += mmb_is_named(zip->files[i].name);
        images += rank_of(zip->files[i].name, NULL) == IS_NAMED_AS_IMAGE;
    }
    return mmbs == 1 && images == 1;
}

/* Clears `member` if it was the zip's, and not one of an MMB inside. */
static bool unzip(struct unpacked *file, const char **member, struct pw_error *error)
{
    SCOPED(zip_clear) struct zip zip = {.bytes = file->bytes};
    if (!host_zip_list(zip.bytes, take_zip_file, &zip, error))
        return false;
    enum rank rank = best_rank(&zip, *member);
    AUTO_FREE char *everything = members_summary(zip.files);
    if (*member && rank > HAS_NAME && !holds_only_an_mmb(&zip))
        return error_set(error, PW_ERROR_USAGE, "the zip has no member %s; it holds %s", *member, everything);

    SCOPED(members_free) struct member *images = NULL;
    AUTO_BUFFER bytes = {0};
    if (!read_images(&zip, *member, rank, &images, &bytes, error))
        return false;
    if (!images)
        return error_set(error, PW_ERROR_FORMAT, "there is no disc or tape image in the zip; it holds %s", everything);
    if (arrlenu(images) > 1) {
        AUTO_FREE char *list = members_summary(images);
        return error_set(error, PW_ERROR_USAGE, "the zip holds more than one image: %s; pick one with --member NAME",
                         list);
    }
    become(file, text_copy(without_folders(images[0].name)), &bytes);
    *member = rank <= HAS_NAME ? NULL : *member;
    return true;
}

/* From the outside in */

static bool gunzip(struct unpacked *file, struct pw_error *error)
{
    AUTO_BUFFER bytes = {0};
    if (!host_inflate(file->bytes, image_size_limit(file->name), &bytes, error))
        return false;
    become(file, image_name_without_gz(file->name), &bytes);
    return true;
}

static bool start(const char *name, struct bytes bytes, struct unpacked *file, struct pw_error *error)
{
    *file = (struct unpacked){.name = text_printable(without_folders(name)), .bytes = bytes};
    return bytes.size <= image_size_limit(name) ||
           error_set(error, PW_ERROR_LIMIT, "too large; the limit is %zu MiB", image_size_limit(name) >> 20);
}

static bool unwrap(struct unpacked *file, const char **member, struct pw_error *error)
{
    return (!is_zip(file->bytes) || unzip(file, member, error)) && (!is_gzip(file->bytes) || gunzip(file, error));
}

bool collection_unpack(const char *name, struct bytes bytes, const char *member, struct unpacked *file,
                       struct pw_error *error)
{
    if (!start(name, bytes, file, error) || !unwrap(file, &member, error))
        return false;
    if (mmb_is_named(file->name))
        return mmb_pick(file, member, error);
    return !member || error_set(error, PW_ERROR_USAGE, "--member picks from a zip or MMB file, and this is neither");
}

static bool list_zip(const struct zip *zip, struct member **members, struct pw_error *error)
{
    AUTO_BUFFER first = {0};
    if (best_rank(zip, NULL) == IS_ANYTHING)
        return read_images(zip, NULL, IS_ANYTHING, members, &first, error);
    for (size_t i = 0; i < arrlenu(zip->files); i++)
        if (rank_of(zip->files[i].name, NULL) == IS_NAMED_AS_IMAGE)
            arrput(*members, ((struct member){.name = text_copy(zip->files[i].name)}));
    return true;
}

bool collection_list(const char *name, struct bytes bytes, struct member **members, struct pw_error *error)
{
    SCOPED(unpacked_clear) struct unpacked file = {0};
    SCOPED(zip_clear) struct zip zip = {.bytes = bytes};
    if (!start(name, bytes, &file, error) || (is_zip(bytes) && !host_zip_list(bytes, take_zip_file, &zip, error)))
        return false;
    if (is_zip(bytes) && !holds_only_an_mmb(&zip))
        return list_zip(&zip, members, error);
    if (!is_zip(bytes) && !mmb_is_named(name))
        return true;
    return unwrap(&file, &(const char *){NULL}, error) && mmb_list(file.bytes, members, error);
}

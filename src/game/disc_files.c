#include "game/disc_files.h"

#include "base/ascii.h"
#include "base/containers.h"
#include "base/host.h"
#include "base/text.h"
#include "media/dfs.h"

#include <string.h>

/* A name will be typed in a star command, so it must be no more than a name. */
static bool can_be_typed(const char *name)
{
    for (; *name; name++)
        if (!ascii_is_printable(*name) || strchr(" \"|`", *name))
            return false;
    return true;
}

struct hashed_file *disc_files_hash(const struct image *disc)
{
    struct hashed_file *files = NULL;
    AUTO_CATALOGUE catalogue = image_is_double_density(disc) ? NULL : dfs_read(disc, 0, NULL);
    for (size_t i = 0; catalogue && i < arrlenu(catalogue->files); i++) {
        const struct disc_file *file = &catalogue->files[i];
        if (!file->bytes.data || !can_be_typed(file->name))
            continue;
        struct hashed_file hashed = {text_copy(file->name + (text_starts_with(file->name, "$.") ? 2 : 0)),
                                     host_sha256(file->bytes)};
        arrput(files, hashed);
    }
    return files;
}

void disc_files_free(struct hashed_file *files)
{
    for (size_t i = 0; i < arrlenu(files); i++) {
        free(files[i].name);
        free(files[i].hash);
    }
    arrfree(files);
}

char *disc_files_hash_longest(const char *image_name, struct bytes image, struct pw_error *error)
{
    AUTO_IMAGE(disc);
    if (!image_from_bytes(image_name, image, NULL, &disc, error))
        return NULL;
    AUTO_CATALOGUE catalogue = dfs_read(&disc, 0, error);
    const struct disc_file *longest = NULL;
    for (size_t i = 0; catalogue && i < arrlenu(catalogue->files); i++) {
        const struct disc_file *file = &catalogue->files[i];
        if (file->bytes.data && (!longest || file->length > longest->length))
            longest = file;
    }
    if (catalogue && !longest)
        error_set(error, PW_ERROR_FORMAT, "%s has no files", image_name);
    return longest ? host_sha256(longest->bytes) : NULL;
}

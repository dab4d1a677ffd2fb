/* Disc images and their archives. The first byte picks the file's name, and the second what is done with it. */
#include "cli/bbc_file.h"
#include "emulator/media.h"
#include "fuzz/disc_seeds.h"
#include "fuzz/target.h"
#include "media/disc.h"
#include "media/image_type.h"

#include <pitwall.h>
#include <string.h>

enum action { LIST, LIST_OTHER_SIDE, LIST_MEMBERS, PUT, COPY_TRACK, CONVERT, MERGE, READ_INF, ACTIONS };

static void check_file(const struct pw_disc_file *file, bool nested)
{
    g_autofree char *path = bbc_safe_path(file->name, nested), *inf = bbc_inf_text(file);
    g_autofree char *whole = g_strconcat("/", path, "/", NULL);
    g_assert(!strstr(whole, "//") && !strstr(whole, "/../") && strchr(inf, '\n') == inf + strlen(inf) - 1);
    /* Its last bytes are the likeliest to be out of bounds. */
    size_t tail = MIN(file->length, 8);
    AUTO_BUFFER text = {0};
    if (file->bytes)
        bbc_text_to_host((struct bytes){file->bytes + file->length - tail, tail}, &text);
}

static bool list(const struct pw_image *image, unsigned side)
{
    struct pw_error error = {0};
    struct pw_catalogue *first = pw_catalogue_read(image, side, &error);
    for (const struct pw_catalogue *volume = first; volume; volume = volume->next)
        for (size_t i = 0; i < volume->file_count; i++)
            check_file(&volume->files[i], volume->is_nested);
    bool read = fuzz_outcome(first, &error);
    pw_catalogue_free(first);
    return read;
}

static void check_loads(const struct image *image)
{
    struct pw_error error;
    if (!disc_check(image, &error))
        g_error("what was written does not load: %s", error.message);
}

/* As write-back does after the drive has written a track. */
static bool copy_track(const struct image *image, unsigned from_slot, unsigned to_slot)
{
    g_autofree struct track *track = g_new(struct track, 1);
    const struct track *tracks[DISC_SLOTS] = {0};
    tracks[to_slot] = track;
    disc_is_write_protected(image);
    disc_decode_track(image, from_slot, track);
    AUTO_BUFFER warnings = {0};
    AUTO_IMAGE(written);
    written = disc_with_tracks(image, tracks, &warnings);
    check_loads(&written);
    return true;
}

/* Only the formats that have tracks of their own, since a sector image makes 160 ordinary ones. */
static bool convert(const struct pw_image *image, unsigned choice)
{
    struct pw_error error = {0};
    if (format_of(image->image.format)->track_sectors != 0)
        return false;
    struct pw_image *converted = pw_image_convert(image, PW_BOTH_SIDES, choice % 2 ? "b.dsd" : "b.hfe", NULL, &error);
    if (converted)
        check_loads(&converted->image);
    bool done = fuzz_outcome(converted, &error);
    pw_image_free(converted);
    return done;
}

/* As when two runs have each saved a file. */
static bool merge(const struct pw_image *base)
{
    struct pw_image ours = {.image = image_copy(&base->image)}, theirs = {.image = image_copy(&base->image)};
    struct pw_disc_file file = {.name = "$.OURS", .bytes = (const uint8_t *)"code", .length = 4};
    pw_image_put(&ours, 0, &file, NULL);
    file.name = "$.THEIRS";
    pw_image_put(&theirs, 0, &file, NULL);
    struct pw_image *merged = pw_image_merge(base, &ours, &theirs);
    bool holds = pw_image_holds(merged, &theirs, base);
    pw_image_free(merged);
    image_clear(&ours.image);
    image_clear(&theirs.image);
    return holds;
}

static bool use_image(struct pw_image *image, enum action action, unsigned choice)
{
    struct pw_error error = {0};
    const struct pw_disc_file file = {.name = "$.GO", .bytes = (const uint8_t *)"code", .length = 4};
    switch (action) {
    case PUT:
        return fuzz_outcome(pw_image_put(image, choice % 2, &file, &error), &error);
    case COPY_TRACK:
        return !pw_image_is_tape(image) && copy_track(&image->image, choice % 6, choice * 5 % DISC_SLOTS);
    case MERGE:
        return merge(image);
    case CONVERT:
        return convert(image, choice);
    default:
        return list(image, action == LIST_OTHER_SIDE);
    }
}

static bool read_inf(const uint8_t *bytes, size_t size)
{
    struct pw_error error = {0};
    g_autofree char *text = fuzz_text(bytes, size);
    AUTO_BUFFER for_bbc = {0};
    if (text)
        fuzz_outcome(bbc_text_from_host(text, &for_bbc, &error), &error);
    struct pw_disc_file file = {0};
    bool read = text && fuzz_outcome(bbc_inf_parse(text, &file, &error), &error);
    g_free((void *)file.name);
    return read;
}

static void check_member(G_GNUC_UNUSED void *context, const char *member, const char *title)
{
    g_assert(g_utf8_validate(member, -1, NULL) && !strchr(member, '\x1b') && !(title && strchr(title, '\x1b')));
}

static bool run(const uint8_t *bytes, size_t size)
{
    struct serialiser input = serialiser_loading(bytes, size);
    const char *name = disc_file_names[fuzz_take(&input) % DISC_FILE_NAMES];
    unsigned choice = fuzz_take(&input);
    enum action action = choice % ACTIONS;
    const uint8_t *file = input.left ? input.next : (const uint8_t *)"";
    struct pw_error error = {0};
    if (action == READ_INF)
        return read_inf(file, input.left);
    if (action == LIST_MEMBERS) {
        image_is_recognised((struct bytes){file, input.left});
        return fuzz_outcome(pw_list_members(name, file, input.left, check_member, NULL, &error), &error);
    }
    const char *member = choice < 0xf0 ? NULL : choice % 2 ? "title" : "a.ssd";
    struct pw_image *image = pw_image_new(name, file, input.left, NULL, member, &error);
    bool used = fuzz_outcome(image, &error) && use_image(image, action, choice / ACTIONS);
    pw_image_free(image);
    return used;
}

static void add_seed(GPtrArray *seeds, enum disc_file_name name, enum action action, GBytes *image)
{
    fuzz_add_seed(seeds, (uint8_t[]){name, action}, 2, g_bytes_get_data(image, NULL), g_bytes_get_size(image));
}

static void add_seeds(GPtrArray *seeds)
{
    for (enum disc_file_name name = 0; name < DISC_FILE_NAMES; name++) {
        g_autoptr(GBytes) image = disc_seed(name);
        add_seed(seeds, name, LIST, image);
        add_seed(seeds, name, LIST_MEMBERS, image);
        add_seed(seeds, name, COPY_TRACK, image);
        if (name == NAMED_HFE || name == NAMED_FSD)
            add_seed(seeds, name, CONVERT, image);
        for (int merging = 0; merging <= 1 && name <= NAMED_DSD; merging++)
            add_seed(seeds, name, merging ? MERGE : PUT, image);
    }
    static const char inf[] = "\"$.A%20B\" FF1900 FF8023 000100 L CRC=1234\n";
    fuzz_add_seed(seeds, (uint8_t[]){0, READ_INF}, 2, inf, strlen(inf));
}

const struct fuzz_target disc_target = {"disc", run, add_seeds};

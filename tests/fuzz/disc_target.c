/* Disc images and their archives. The first byte picks the file's name, and the second what is done with it. */
#include "api/disc_tool.h"
#include "fuzz/disc_seeds.h"
#include "fuzz/target.h"
#include "media/disc.h"
#include "media/host_file.h"

enum action { LIST, LIST_OTHER_SIDE, GET_ALL, GET_TEXT, PUT, COPY_TRACK, READ_INF, ACTIONS };

static void ignore_warning(G_GNUC_UNUSED const char *format, ...)
{
}

static bool use_tool(bool (*tool)(const struct disc_request *, GString *, struct pw_error *),
                     struct disc_request request)
{
    struct pw_error error = {0};
    g_autoptr(GString) out = g_string_new(NULL);
    request.warn = ignore_warning;
    bool done = tool(&request, out, &error);
    /* The scratch folder's guard must never be what keeps a name from the disc inside. */
    g_assert(!strstr(error.message, "outside the scratch folder"));
    return fuzz_outcome(done, &error);
}

/* As write-back does after the drive has written a track. What it gives must load again. */
static bool copy_track(const char *name, unsigned to_slot)
{
    struct pw_error error = {0};
    AUTO_IMAGE(image);
    if (!fuzz_outcome(image_read(name, NULL, &image, &error), &error) || image.kind != IMAGE_DISC)
        return false;
    g_autofree struct track *track = g_new(struct track, 1);
    g_autoptr(GString) warnings = g_string_new(NULL);
    const struct track *tracks[DISC_SLOTS] = {0};
    tracks[to_slot] = track;
    disc_is_write_protected(&image);
    disc_decode_track(&image, 0, track);
    g_autoptr(GBytes) written = disc_with_tracks(&image, tracks, warnings);
    if (!disc_check(&(struct image){.format = image.format, .name = image.name, .bytes = written}, &error))
        g_error("what was written back does not load: %s", error.message);
    return true;
}

static bool read_inf(const uint8_t *bytes, size_t size)
{
    struct pw_error error = {0};
    g_autoptr(GBytes) whole = g_bytes_new_static(bytes, size);
    g_autoptr(GBytes) for_bbc = host_text_to_bbc(whole, &error);
    fuzz_outcome(for_bbc, &error);
    g_autofree char *text = fuzz_text(bytes, size);
    struct disc_file file = {0};
    bool read = text && fuzz_outcome(host_inf_parse(text, &file, &error), &error);
    g_free(file.name);
    return read;
}

static bool run(const uint8_t *bytes, size_t size)
{
    struct serialiser input = serialiser_loading(bytes, size);
    const char *name = disc_file_names[fuzz_take(&input) % DISC_FILE_NAMES];
    unsigned choice = fuzz_take(&input);
    fuzz_write_file(name, input.next, input.left);
    switch ((enum action)(choice % ACTIONS)) {
    case LIST:
        return use_tool(disc_tool_list, (struct disc_request){.image = name});
    case LIST_OTHER_SIDE:
        return use_tool(disc_tool_list, (struct disc_request){.image = name, .side = "1", .member = "b.dsd"}) ||
               use_tool(disc_tool_list, (struct disc_request){.image = name, .side = "1"});
    case GET_ALL:
        return use_tool(disc_tool_get, (struct disc_request){.image = name, .name = "*", .file = "out/"});
    case GET_TEXT:
        return use_tool(disc_tool_get, (struct disc_request){.image = name, .name = "GO", .file = "-", .text = true});
    case PUT:
        return use_tool(disc_tool_put, (struct disc_request){.image = name, .name = "GO", .file = name});
    case COPY_TRACK:
        return copy_track(name, choice / ACTIONS * 5 % DISC_SLOTS);
    default:
        return read_inf(input.next, input.left);
    }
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
        add_seed(seeds, name, name == NAMED_SSD ? GET_TEXT : GET_ALL, image);
        add_seed(seeds, name, COPY_TRACK, image);
        if (name <= NAMED_DSD)
            add_seed(seeds, name, PUT, image);
    }
    static const char inf[] = "\"$.A%20B\" FF1900 FF8023 000100 L CRC=1234\n";
    fuzz_add_seed(seeds, (uint8_t[]){0, READ_INF}, 2, inf, strlen(inf));
}

const struct fuzz_target disc_target = {"disc", run, add_seeds};

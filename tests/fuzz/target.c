#include "fuzz/target.h"

#include "base/text.h"
#include "fuzz/scratch.h"

bool fuzz_run(const struct fuzz_target *target, const uint8_t *bytes, size_t size)
{
    scratch_enter();
    bool accepted = target->run(bytes, size);
    scratch_leave();
    return accepted;
}

GPtrArray *fuzz_seeds(const struct fuzz_target *target)
{
    GPtrArray *seeds = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    target->add_seeds(seeds);
    return seeds;
}

bool fuzz_outcome(bool done, struct pw_error *error)
{
    g_assert(done || (error->code != PW_ERROR_NONE && error->message[0]));
    if (!done)
        g_debug("%s", error->message);
    error->code = PW_ERROR_NONE;
    error->message[0] = '\0';
    return done;
}

uint8_t fuzz_take(struct serialiser *input)
{
    uint8_t byte = 0;
    serialise_u8(input, &byte);
    return byte;
}

char *fuzz_text(const uint8_t *bytes, size_t size)
{
    struct pw_error error = {0};
    char *text = text_decode(bytes, size, &error);
    if (fuzz_outcome(text, &error))
        g_assert(g_utf8_validate(text, -1, NULL));
    return text;
}

char *fuzz_read_text(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(SOURCE_DIR, folder, name, NULL);
    char *text;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        g_error("cannot read %s", path);
    return text;
}

void fuzz_write_file(const char *name, const void *bytes, size_t size)
{
    if (!g_file_set_contents_full(name, size ? bytes : "", (gssize)size, G_FILE_SET_CONTENTS_NONE, 0666, NULL))
        g_error("cannot write %s", name);
}

void fuzz_add_seed(GPtrArray *seeds, const void *head, size_t head_size, const void *body, size_t body_size)
{
    GByteArray *seed = g_byte_array_append(g_byte_array_new(), head, (guint)head_size);
    g_ptr_array_add(seeds, g_byte_array_free_to_bytes(g_byte_array_append(seed, body, (guint)body_size)));
}

void fuzz_add_text_seed(GPtrArray *seeds, const char *text)
{
    g_ptr_array_add(seeds, g_bytes_new(text, strlen(text)));
}

void fuzz_add_file_seed(GPtrArray *seeds, const char *path)
{
    g_autofree char *whole_path = g_build_filename(SOURCE_DIR, path, NULL);
    char *bytes;
    size_t size;
    if (!g_file_get_contents(whole_path, &bytes, &size, NULL))
        g_error("cannot read %s", whole_path);
    g_ptr_array_add(seeds, g_bytes_new_take(bytes, size));
}

/* The debug adapter's input as any bytes. What it answers must not depend on how they are split into reads. */
#include "dap/adapter.h"
#include "fuzz/target.h"

static void collect(void *answers, const char *message)
{
    g_string_append(answers, message);
}

static struct pw_machine *refuse(G_GNUC_UNUSED void *context, G_GNUC_UNUSED const struct dap_launch *launch,
                                 struct pw_error *error)
{
    error_set(error, PW_ERROR_USAGE, "no machine");
    return NULL;
}

static bool feed(const uint8_t *bytes, size_t size, size_t read_size, GString *answers)
{
    struct pw_error error = {0};
    struct dap *dap = dap_new((struct dap_host){.send = collect, .launch = refuse, .context = answers});
    bool good = true;
    for (size_t at = 0; good && at < size; at += read_size)
        good = dap_receive(dap, bytes + at, MIN(read_size, size - at), &error);
    good = fuzz_outcome(good && dap_end_input(dap, &error), &error);
    dap_advance(dap, 0);
    dap_free(dap);
    return good;
}

static bool run(const uint8_t *bytes, size_t size)
{
    g_autoptr(GString) whole = g_string_new(NULL);
    g_autoptr(GString) split = g_string_new(NULL);
    bool good = feed(bytes, size, size, whole);
    g_assert(feed(bytes, size, size % 16 + 1, split) == good && g_string_equal(whole, split));
    g_assert(g_utf8_validate(whole->str, -1, NULL));
    return good;
}

static void add_seeds(GPtrArray *seeds)
{
    fuzz_add_text_seed(seeds, "Content-Length: 49\r\n\r\n{\"seq\":1,\"type\":\"request\",\"command\":\"initialize\"}"
                              "Content-Type: x\ncontent-length:72\n\n"
                              "{\"seq\":2,\"type\":\"request\",\"command\":\"launch\",\"arguments\":{\"symbols\":[]}}");
    fuzz_add_text_seed(seeds, "Content-Length: 23\r\n\r\n[[{\"\\u00e9\":[1e9,{}]}]]");
}

const struct fuzz_target framing_target = {"framing", run, add_seeds};

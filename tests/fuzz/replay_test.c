/* Runs each fuzz target on its seeds, and on the inputs in inputs/TARGET that once found faults. */
#include "fuzz/target.h"
#include "support/test.h"

extern const struct fuzz_target basic_target, dap_target, disc_target, framing_target, io_target, lap_target,
    monitor_target, notes_target, source_target, profile_target, state_target, symbols_target, tape_target,
    traces_target;

/* A seed that is refused would leave the fuzzer to find the format for itself. */
static void replay_seeds(const struct fuzz_target *target)
{
    g_autoptr(GPtrArray) seeds = fuzz_seeds(target);
    assert_int_not_equal(seeds->len, 0);
    for (unsigned i = 0; i < seeds->len; i++)
        if (!fuzz_run(target, g_bytes_get_data(seeds->pdata[i], NULL), g_bytes_get_size(seeds->pdata[i])))
            fail_msg("seed %u is refused; G_MESSAGES_DEBUG=all shows why", i);
}

/* The target itself aborts on a fault. */
static void replay_findings(const struct fuzz_target *target)
{
    g_autofree char *folder = g_build_filename(SOURCE_DIR, "tests/fuzz/inputs", target->name, NULL);
    g_autoptr(GDir) inputs = g_dir_open(folder, 0, NULL);
    for (const char *name; inputs && (name = g_dir_read_name(inputs));) {
        g_autofree char *path = g_build_filename(folder, name, NULL), *bytes = NULL;
        size_t size;
        assert_true(g_file_get_contents(path, &bytes, &size, NULL));
        print_message("%s\n", name);
        fuzz_run(target, (const uint8_t *)bytes, size);
    }
}

static void replay(void **target)
{
    replay_seeds(*target);
    replay_findings(*target);
}

#define REPLAY(target)                                                                                                 \
    {                                                                                                                  \
#target, replay, .initial_state = (void *)&(target)                                                            \
    }

int main(void)
{
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    const struct CMUnitTest tests[] = {
        REPLAY(basic_target), REPLAY(dap_target),    REPLAY(disc_target),    REPLAY(framing_target),
        REPLAY(io_target),    REPLAY(lap_target),    REPLAY(monitor_target), REPLAY(profile_target),
        REPLAY(notes_target), REPLAY(source_target), REPLAY(state_target),   REPLAY(symbols_target),
        REPLAY(tape_target),  REPLAY(traces_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

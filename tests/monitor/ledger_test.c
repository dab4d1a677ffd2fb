/* The noting core against the exact one, on random programs: the same machine, and the same coverage. */
#include "debug/coverage.h"
#include "emulator/emulator.h"
#include "monitor/desk.h"

enum { RAM_END = 0x8000, BURSTS = 60 };

struct outcome {
    char hash[32];
    uint8_t uses[ADDRESS_COUNT];
    uint64_t runs[RAM_END], taken[RAM_END];
    GString *references;
};

static void run_bursts(struct desk *desk, const char *first, unsigned seed, struct outcome *outcome)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    obey(desk, "restore random.state");
    obey(desk, first);
    for (unsigned burst = 0; burst < BURSTS; burst++) {
        g_autofree char *lines = g_strdup_printf("set pc = %d\n run 300c", g_rand_int_range(random, 0, RAM_END));
        obey(desk, lines);
    }
    g_strlcpy(outcome->hash, obey(desk, "profile start\n profile stop\n hash"), sizeof outcome->hash);
    coverage_read(desk->debugger, SPACE_CPU, 0, outcome->uses, ADDRESS_COUNT);
    for (unsigned at = 0; at < RAM_END; at++) {
        outcome->runs[at] = coverage_site(desk->debugger, SPACE_CPU, (uint16_t)at).runs;
        outcome->taken[at] = coverage_site(desk->debugger, SPACE_CPU, (uint16_t)at).taken;
    }
    g_string_assign(outcome->references, coverage_exists(desk->debugger) ? obey(desk, "xref 0..&FFFF") : "");
}

DESK_TEST(both_cores_note_the_same_and_change_nothing)
{
    static struct outcome plain, fast, exact;
    static uint8_t ram[RAM_END];
    g_autoptr(GString) references = plain.references = fast.references = g_string_new(NULL);
    g_autoptr(GString) exact_references = exact.references = g_string_new(NULL);
    const char *count = g_getenv("PITWALL_SEEDS");
    obey(desk, "save start.state");
    for (unsigned seed = 1; seed <= (count ? g_ascii_strtoull(count, NULL, 10) : 8); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        for (size_t i = 0; i < sizeof ram; i++) {
            ram[i] = (uint8_t)g_rand_int(random);
            ram[i] += (ram[i] & 15) == 2 && machine_cpu(desk->machine)->type == CPU_6502 ? 3 : 0; /* few jams */
        }
        assert_true(g_file_set_contents("ram.bin", (char *)ram, sizeof ram, NULL));
        obey(desk, "restore start.state\n load ram.bin 0\n save random.state");
        run_bursts(desk, "coverage start\n coverage stop", seed, &plain);
        run_bursts(desk, "coverage start", seed, &fast);
        run_bursts(desk, "coverage start\n profile start", seed, &exact); /* which takes a step at a time */
        assert_string_equal(fast.hash, plain.hash);
        assert_string_equal(exact.hash, plain.hash);
        assert_memory_equal(fast.uses, exact.uses, sizeof fast.uses);
        assert_memory_equal(fast.runs, exact.runs, sizeof fast.runs);
        assert_memory_equal(fast.taken, exact.taken, sizeof fast.taken);
        assert_true(references->len && g_string_equal(references, exact_references));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        desk_test(both_cores_note_the_same_and_change_nothing),
        cmocka_unit_test_setup_teardown(both_cores_note_the_same_and_change_nothing, desk_open_master, desk_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

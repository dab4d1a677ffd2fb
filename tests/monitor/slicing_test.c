/* Work is advanced by budgets. Neither their sizes nor what happens between them may spoil it. */
#include "emulator/emulator.h"
#include "monitor/desk.h"

static const char tour[] =
    "restore start.state\n delete\n log Inner tour.csv cycles, x\n"
    "run 1234c\n hash\n step 40\n hash\n next 9\n back 30\n hash\n stepi 50\n reverse-next 7\n hash\n"
    "until pc==Inner && x==200\n finish\n hash\n call Inner\n hash\n until a==0 && ?ticks==99\n hash\n"
    "repeat 2\n key press A\n type \"b\"\n hash\n end\n run 600ms\n"
    "watch last if x==3 && ?laps==2\n reverse-continue\n hash\n reverse-finish\n hash\n back 3000\n hash\n"
    "rewind 300ms\n hash\n continue\n hash\n";

static char *outcome_of_tour(struct desk *desk, uint64_t budget)
{
    desk->budget = budget;
    g_autofree char *results = g_strdup(obey(desk, tour));
    g_autofree char *log = NULL;
    assert_true(g_file_get_contents("tour.csv", &log, NULL, NULL));
    int64_t hits = breakpoint_at(desk->debugger, 1)->hits;
    return g_strdup_printf("%s%" G_GINT64_FORMAT "\n%s", results, hits, log);
}

DESK_TEST(budgets_never_change_a_result)
{
    static const uint64_t budgets[] = {1, 13, 997, PW_CYCLES_PER_FIELD};
    obey(desk, "set pc = StartTimer\n until pc==Loop\n save start.state");
    g_autofree char *whole = outcome_of_tour(desk, NEVER);
    for (size_t i = 0; i < G_N_ELEMENTS(budgets); i++) {
        g_autofree char *sliced = outcome_of_tour(desk, budgets[i]);
        assert_true(strcmp(sliced, whole) == 0);
    }
}

static void begin(struct desk *desk, const char *lines)
{
    assert_true(monitor_begin_lines(desk->monitor, lines, NULL));
    assert_int_equal(monitor_advance(desk->monitor, 1, NULL), MONITOR_BUSY);
}

static void see_through(struct desk *desk)
{
    enum monitor_progress progress;
    while ((progress = monitor_advance(desk->monitor, PW_CYCLES_PER_FIELD, NULL)) == MONITOR_BUSY)
        continue;
    assert_int_equal(progress, MONITOR_DONE);
}

DESK_TEST(a_search_waits_where_it_began_so_that_input_cuts_off_nothing)
{
    obey(desk, "step 3\n let there = cycles\n run 3s\n poke table 7\n break Inner if cycles==there");
    uint64_t hash = machine_hash(desk->machine);
    begin(desk, "reverse-continue");
    assert_int_equal(machine_hash(desk->machine), hash);
    monitor_interrupt(desk->monitor);
    assert_int_equal(machine_hash(desk->machine), hash);
    assert_int_equal(breakpoint_at(desk->debugger, 0)->hits, 0);

    obey(desk, "delete\n run 3s\n watch table+1\n break Inner if cycles<50");
    begin(desk, "reverse-continue");
    emulator_input(desk->emulator, INPUT_POKE, 0x401, 9);
    see_through(desk);
    obey(desk, "assert pc==Inner && cycles<50\n delete\n run 7s\n assert ?table==7 && ?(table+1)==9");
}

DESK_TEST(a_command_goes_on_after_a_rewind_between_its_advances)
{
    obey(desk, "run 1s");
    uint64_t start = machine_cycles(desk->machine);
    begin(desk, "until cycles >= 2100000");
    motion_complete(desk->debugger, (struct motion_plan){MOTION_REWIND, .cycles = start / 2});
    see_through(desk);
    assert_in_range(machine_cycles(desk->machine), 2100000, 2100006);

    begin(desk, "call Loop\n print 1");
    motion_complete(desk->debugger, (struct motion_plan){MOTION_REWIND, .cycles = 1000});
    see_through(desk);
    assert_string_equal(desk->results->str, "");
}

DESK_TEST(a_block_that_never_moves_can_be_interrupted_and_a_key_is_let_go)
{
    begin(desk, "repeat 1<<62\n end");
    assert_false(monitor_begin_lines(desk->monitor, "print 1", NULL));
    monitor_interrupt(desk->monitor);
    begin(desk, "key press A");
    assert_true(machine_key_is_down(desk->machine, 0x41));
    monitor_interrupt(desk->monitor);
    assert_false(machine_key_is_down(desk->machine, 0x41));
}

/* Loop comes round every 44 cycles. */
DESK_TEST(replayed_time_is_logged_traced_and_profiled_once)
{
    obey(desk,
         "until pc==Loop\n save start.state\n run 88c\n log Loop laps.csv ?laps\n run 88c\n rewind 44c\n run 88c");
    assert_file_holds("laps.csv", "?laps\n3\n4\n5\n");
    obey(desk, "rewind 176c\n run 220c"); /* from before the log began */
    assert_file_holds("laps.csv", "?laps\n3\n4\n5\n2\n6\n");
    obey(desk, "rewind 44c\n poke laps 50\n run 44c\n restore start.state\n run 44c"); /* other histories */
    assert_file_holds("laps.csv", "?laps\n3\n4\n5\n2\n6\n51\n1\n");

    obey(desk, "delete\n trace steps.txt\n profile start\n step 10\n back 4\n step 4\n trace off");
    assert_contains(obey(desk, "profile report"), "\n44 cycles in all");
    g_autofree char *trace = NULL;
    assert_true(g_file_get_contents("steps.txt", &trace, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(g_strchomp(trace), "\n", -1);
    assert_int_equal(g_strv_length(lines), 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        desk_test(budgets_never_change_a_result),
        desk_test(a_search_waits_where_it_began_so_that_input_cuts_off_nothing),
        desk_test(a_command_goes_on_after_a_rewind_between_its_advances),
        desk_test(a_block_that_never_moves_can_be_interrupted_and_a_key_is_let_go),
        desk_test(replayed_time_is_logged_traced_and_profiled_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

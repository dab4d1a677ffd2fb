#include "monitor/command.h"
#include "monitor/desk.h"

static char *repeated(const char *before, const char *piece, unsigned count, const char *after)
{
    GString *text = g_string_new(before);
    while (count--)
        g_string_append(text, piece);
    return g_string_free(g_string_append(text, after), false);
}

/* The C compiler is the reference. */
#define AS_IN_C(expression)                                                                                            \
    {                                                                                                                  \
        "print " #expression, (expression)                                                                             \
    }
#pragma GCC diagnostic ignored "-Wparentheses"

DESK_TEST(operators_bind_as_in_c)
{
    static const struct {
        const char *line;
        int value;
    } cases[] = {
        AS_IN_C(1 + 2 * 3),      AS_IN_C(7 - 2 - 1),       AS_IN_C(-7 / 2),
        AS_IN_C(-7 % 3),         AS_IN_C(1 << 2 + 1),      AS_IN_C(-16 >> 2),
        AS_IN_C(6 & 2 == 2),     AS_IN_C(1 | 6 ^ 3 & 5),   AS_IN_C(1 < 2 == 1),
        AS_IN_C(2 >= 3 != 1),    AS_IN_C(1 || 0 && 0),     AS_IN_C(!0 + ~5),
        AS_IN_C(64 / 4 / 2),     AS_IN_C(3 <= 3 && 4 > 3), AS_IN_C(0 ? 1 : 0 ? 2 : 3),
        AS_IN_C(1 || 0 ? 4 : 5),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_int_equal(g_ascii_strtoll(obey(desk, cases[i].line), NULL, 10), cases[i].value);
}

DESK_TEST(an_ampersand_is_hex_only_where_a_value_is_expected)
{
    assert_string_equal(obey(desk, "print &4A91, $4a91, 0x4A91, %101, 010, &F&10, &F&&&3, &F & &3"),
                        "19089 19089 19089 5 10 10 1 3\n");
}

DESK_TEST(memory_functions_and_formats)
{
    obey(desk, "poke table &34 &12 -2\n set x = 2");
    assert_string_equal(obey(desk, "print ?table+1, ?(table+x), word(table), s8(&FE), s16(&8000), bcd(&1234)"),
                        "53 254 4660 -2 -32768 1234\n");
    assert_string_equal(obey(desk, "p abs(-3), min(1, -1), max(1, 2), x?7:8"), "3 -1 2 7\n");
    assert_string_equal(obey(desk, "print/x 19089, 0, -255\n p/b 5, 256"),
                        "&4A91 &0 -&FF\n%00000101 %0000000100000000\n");
}

DESK_TEST(arithmetic_wraps_and_never_traps)
{
    assert_string_equal(
        obey(desk, "let least = 1<<63\n print least/-1==least, least%-1, least-1, 1<<64, -1>>99, 0&&1/0"),
        "1 0 9223372036854775807 0 -1 0\n");
    refuse(desk, "print 1/(x-x)", PW_ERROR_USAGE, "division by zero");
    refuse(desk, "until 1%x", PW_ERROR_USAGE, "division by zero");
}

DESK_TEST(spaces_separate_the_arguments_of_poke)
{
    obey(desk, "poke table 9\n poke table+1 &10 &20 -1 ?table 7&3 (1 + 1) 4 + 4");
    obey(desk, "assert word(table+1)==&2010 && word(table+3)==&9FF && word(table+5)==&203 && ?(table+7)==8");
}

DESK_TEST(mistakes_are_named_and_change_nothing)
{
    static const char *const cases[][2] = {
        {"print lapz", "unknown name \"lapz\"; did you mean \"laps\"?"},
        {"print PC", "did you mean \"pc\"?"},
        {"print hits", "only in a breakpoint"},
        {"print (1", "expected \")\""},
        {"print 1 +", "expected a value"},
        {"print 12ab", "\"12ab\" is not a number"},
        {"print 18446744073709551616", "does not fit"},
        {"print 1 2", "unexpected \"2\""},
        {"print/q 1", "no format /q"},
        {"assert x = 1", "write == to compare"},
        {"print x&FF", "write & &FF"},
        {"contniue", "did you mean \"continue\"?"},
        {"run 5", "s, ms, f"},
        {"run -1s", "expected a duration"},
        {"poke table 1 256", "a byte must be from -128 to 255, not 256"},
        {"poke &FFFF 1 2", "past &FFFF"},
        {"set a = 256", "does not fit in a"},
        {"set P = 1", "lower case"},
        {"reverse-finish", "no call"},
        {"let x = 1", "built in"},
        {"watch 5..4", "ends before it starts"},
        {"break Loop bank 3", "&8000..&BFFF"},
        {"delete 7", "no breakpoint 7"},
        {"key down spcae", "did you mean SPACE?"},
        {"analog 4 0", "from 0 to 3"},
        {"type \"a\xe2\x82\xac\"", "U+20AC"},
        {"type \"a", "no closing quote"},
        {"type \"\\q\"", "only r"},
        {"end", "has no repeat"},
    };
    uint64_t hash = machine_hash(desk->machine);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        refuse(desk, cases[i][0], PW_ERROR_USAGE, cases[i][1]);
    assert_int_equal(machine_hash(desk->machine), hash);
}

DESK_TEST(a_failed_assert_shows_both_sides_of_each_comparison)
{
    refuse(desk, "assert pc==Loop+1 && (x+2)<3", PW_ERROR_FAILED,
           "  false  pc==Loop+1:  8192 (&2000) == 8193 (&2001)\n  true   (x+2)<3:  2 < 3");
}

DESK_TEST(durations_are_emulated_time)
{
    static const struct {
        const char *line;
        uint64_t cycles;
    } cases[] = {{"run 1s", 2000000}, {"run 5ms", 10000},     {"run 2f", 80000},
                 {"run 99c", 99},     {"run 0.25 s", 500000}, {"run (3*4)ms", 24000}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        uint64_t start = machine_cycles(desk->machine);
        obey(desk, cases[i].line);
        assert_in_range(machine_cycles(desk->machine) - start, cases[i].cycles, cases[i].cycles + 5);
    }
}

DESK_TEST(repeats_nest_and_wait_for_their_end)
{
    obey(desk, "let n = 0\n repeat 3\n repeat 2 # inner");
    assert_true(monitor_in_block(desk->monitor));
    assert_string_equal(obey(desk, "let n = n+1\n end\n print n\n end"), "2\n4\n6\n");
    assert_string_equal(obey(desk, "repeat 0\n print 1\n end\n repeat 9\n echo \"#\\\"\"\n quit 3\n end"), "#\"\n");
    assert_int_equal(monitor_quit_status(desk->monitor), 3);
}

DESK_TEST(a_script_may_be_saved_in_any_way_and_its_errors_have_a_place)
{
    write_file("inner.mon", "\xef\xbb\xbfPRINT\t1 \r\n\r\n\trepeat 2\r\nassert x\r\nend");
    write_file("outer.mon", "include inner.mon\nprint 2\n");
    refuse(desk, "include outer.mon", PW_ERROR_FAILED, "inner.mon:4: assert failed");
    assert_string_equal(desk->results->str, "1\n");
    write_file("open.mon", "\nrepeat 2\nprint 1\n");
    refuse(desk, "include open.mon", PW_ERROR_USAGE, "open.mon:2: this repeat has no end");
    write_file("lost.mon", "include nowhere.mon\n");
    refuse(desk, "include lost.mon", PW_ERROR_FILE, "lost.mon:1: nowhere.mon");
}

DESK_TEST(input_past_a_limit_is_refused)
{
    g_autofree char *deepest = repeated("print ", "-", 64, "1"), *deeper = repeated("print ", "(", 65, "1");
    assert_string_equal(obey(desk, deepest), "1\n");
    refuse(desk, deeper, PW_ERROR_LIMIT, "more than 64 deep");
    g_autofree char *choices = repeated("print ", "0?0:", 100, "1"), *sum = repeated("print 1", "+1", 500, "");
    refuse(desk, choices, PW_ERROR_LIMIT, "more than 64 deep");
    refuse(desk, sum, PW_ERROR_LIMIT, "more than 1000 terms");
    g_autofree char *opened = repeated("", "repeat 1\n", 17, ""), *nested = repeated(opened, "end\n", 17, "");
    refuse(desk, nested, PW_ERROR_LIMIT, "more than 16 deep");
    write_file("self.mon", "include self.mon");
    refuse(desk, "include self.mon", PW_ERROR_LIMIT, "self.mon:1: includes are nested more than 16 deep");
    g_autofree char *huge = g_strnfill((16 << 20) + 1, '#');
    write_file("huge.mon", huge);
    refuse(desk, "include huge.mon", PW_ERROR_LIMIT, "huge.mon");
    refuse(desk, "repeat 1001\n break Loop\n end", PW_ERROR_LIMIT, "1000 breakpoints");
    refuse(desk, "run 9999999999999s", PW_ERROR_LIMIT, "too long");
}

DESK_TEST(memory_and_states_go_to_files_and_back)
{
    write_file("in put.bin", "pit");
    obey(desk, "load \"in put.bin\" table\n dump table+1 2 out.bin\n save a.state");
    assert_file_holds("out.bin", "it");
    refuse(desk, "load out.bin &FFFF", PW_ERROR_USAGE, "past &FFFF");
    uint64_t hash = machine_hash(desk->machine);
    obey(desk, "run 1f\n restore a.state");
    refuse(desk, "restore out.bin", PW_ERROR_FORMAT, "out.bin");
    assert_int_equal(machine_hash(desk->machine), hash);
}

static void assert_completes(struct desk *desk, const char *line, size_t expected_start, const char *expected)
{
    size_t start;
    g_autofree char **words = monitor_complete(desk->monitor, line, &start);
    g_autofree char *joined = g_strjoinv(" ", words);
    assert_string_equal(joined, expected);
    assert_int_equal(start, expected_start);
}

DESK_TEST(completion_follows_the_command)
{
    write_file("grid.state", "");
    assert_completes(desk, "reverse-f", 0, "reverse-finish");
    assert_completes(desk, "help unt", 5, "until");
    assert_completes(desk, "until pc==In", 10, "Inline Inner");
    assert_completes(desk, "w laps..ti", 8, "ticks");
    assert_completes(desk, "watch laps acc", 11, "access access.address access.value");
    assert_completes(desk, "key down SHIFT", 9, "SHIFT SHIFTLOCK");
    assert_completes(desk, "key d", 4, "down");
    assert_completes(desk, "key up do", 7, "down");
    assert_completes(desk, "info be", 5, "beam");
    assert_completes(desk, "restore g", 8, "grid.state");
}

DESK_TEST(each_command_has_its_own_names_an_example_and_a_place_in_the_reference)
{
    g_autofree char *reference = NULL;
    assert_true(g_file_get_contents(SOURCE_DIR "/docs/monitor.md", &reference, NULL, NULL));
    const struct command *command;
    for (size_t i = 0; (command = command_at(i)); i++) {
        assert_ptr_equal(command_find(command->short_name ? command->short_name : command->name, NULL), command);
        g_autofree char *help = g_strconcat("help ", command->name, NULL);
        g_autofree char *example = g_strconcat("\n  ", command->name, NULL);
        g_autofree char *entry = g_strconcat("`", command->name, NULL);
        assert_contains(obey(desk, help), example);
        assert_contains(obey(desk, "help"), example);
        assert_contains(reference, entry);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        desk_test(operators_bind_as_in_c),
        desk_test(an_ampersand_is_hex_only_where_a_value_is_expected),
        desk_test(memory_functions_and_formats),
        desk_test(arithmetic_wraps_and_never_traps),
        desk_test(spaces_separate_the_arguments_of_poke),
        desk_test(mistakes_are_named_and_change_nothing),
        desk_test(a_failed_assert_shows_both_sides_of_each_comparison),
        desk_test(durations_are_emulated_time),
        desk_test(repeats_nest_and_wait_for_their_end),
        desk_test(a_script_may_be_saved_in_any_way_and_its_errors_have_a_place),
        desk_test(input_past_a_limit_is_refused),
        desk_test(memory_and_states_go_to_files_and_back),
        desk_test(completion_follows_the_command),
        desk_test(each_command_has_its_own_names_an_example_and_a_place_in_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

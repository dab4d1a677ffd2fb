/* The user's names come first, what is shown can be typed, and what was set by name follows it. */
#include "monitor/desk.h"
#include "symbols/symbols.h"

static void load(struct desk *desk, const char *symbols)
{
    write_file("game.sym", symbols);
    obey(desk, "symbols game.sym");
}

DESK_TEST(no_built_in_name_hides_a_symbol)
{
    for (size_t i = 0; expression_builtin_name(i); i++) {
        const char *name = expression_builtin_name(i);
        g_autofree char *file = g_strdup_printf("%s = &90", name);
        g_autofree char *lines =
            g_strdup_printf("assert %s==&90\n break Inner if %s==&90\n continue\n delete", name, name);
        load(desk, file);
        obey(desk, lines);
    }
    load(desk, "y = &90\n min = &91\n any = 5\n bank = 6\n within = 2");
    assert_contains(desk->notices->str, "write %y for the built-in");
    assert_contains(obey(desk, "set y = 2\n watch y\n breaks\n print y, %y, min(min, 3), 7 %y"),
                    ": watch write &0090 y  (0 hits)\n144 2 3 7\n");
    obey(desk, "poke min (4) bank 9\n assert ?min==4 && ?&92==6 && ?&93==9\n step within");
    assert_string_equal(obey(desk, "poke &95 5 9\n find &90..&9F any 9"), "&0095  min+4\n");
}

DESK_TEST(registers_keep_their_names_beside_capitals_and_scopes)
{
    load(desk, "X = &90\n S = &91\n Inner.x = &92\n Inner.pc = &93");
    assert_string_equal(obey(desk, "set x = 7\n print x, X, Inner.x, pc==%pc"), "7 144 146 1\n");
    obey(desk, "let hits = 5\n break Inner if hits==5 && %hits==2\n continue\n assert x==9");
    refuse(desk, "let x = 1", PW_ERROR_USAGE, "\"set\" changes a register");
}

DESK_TEST(whatever_name_is_shown_evaluates_to_its_address)
{
    load(desk, "al 900 .count%\n al 901 .count\n al 910 .LOCAL-MACRO_SYMBOL-0001\n al 920 .name$\n al 930 .größe\n"
               "al 940 .2nd\n al 950 .a+b\n al 960 .Start::end\n al 970 .s\n al 980 .odd#one\n al 990 .speed\n");
    obey(desk, "let speed = 3");
    for (uint16_t address = 0x900; address < 0x9a0; address++) {
        g_autofree char *shown = symbols_describe(debugger_symbols(desk->debugger), SPACE_CPU, address);
        int64_t value = -1;
        assert_true(debugger_evaluate(desk->debugger, shown, &value, NULL));
        assert_int_equal(value, address);
    }
    assert_string_equal(obey(desk, "print count%+1, count%7, count % 7, speed, .speed"), "2305 2 2 3 2448\n");
    assert_string_equal(obey(desk, "asm &2000 \"INC count%,X\"\n dis &2000 1"),
                        "Loop:\n> &2000  FE 00 09  INC count%,X\n");
}

DESK_TEST(breakpoints_follow_their_names)
{
    load(desk, "Hot = &2100\n limit = 9\n first = &70\n end = &71");
    obey(desk, "let n = 1\n break Hot+n if x==limit\n watch first..end read\n break &2100\n disable 2 3\n let n = 50");
    load(desk, "Hot = &210F\n limit = 4\n first = &80\n end = &88");
    assert_contains(desk->notices->str, "Breakpoint 1 has moved to &2110");
    const char *list = obey(desk, "breaks");
    assert_contains(list, "2: watch read &0080 first .. &0088 end");
    assert_contains(list, "3: break &2100");
    obey(desk, "continue\n assert pc==Inner && x==4");

    load(desk, "limit = 4\n first = &80\n end = &88");
    assert_contains(desk->notices->str, "Breakpoint 1 is disabled: \"Hot\" is no longer known");
    refuse(desk, "print Hot", PW_ERROR_USAGE, "is no longer in its symbol file");
    load(desk, "Hot = &210F\n limit = 6");
    obey(desk, "continue\n assert pc==Inner && x==6");

    obey(desk, "delete\n display limit\n log Inner limits.csv limit, 1\n run 44c");
    load(desk, "Hot = &210F");
    assert_contains(obey(desk, "run 44c\n display"), "limit = (\"limit\" is no longer known)");
    assert_file_holds("limits.csv", "limit,1\n6,1\n,1\n");
}

DESK_TEST(one_float_or_string_does_not_spoil_a_file)
{
    load(desk, "pi = 3.14\n Start = $2000\n title = \"a = 1\"\n big = -1e+06\n on = true\n list = [1,2]\n n = $1e5");
    assert_contains(desk->notices->str, "5 names are left out");
    obey(desk, "assert Start==&2000 && n==&1e5");
    refuse(desk, "print pi", PW_ERROR_USAGE, "\"pi\" is not a whole number");
    load(desk, "[{'half':0.5L,'minus':-2L,'big':1e+06L,'Start':8193L}]");
    obey(desk, "assert Start==8193 && minus==-2");
}

/* As beebasm 1.10 lists `.alias SKIP 0`, `.own SKIP 1`, `.zpend ORG &2000`, `.pre ALIGN &100` and so on. */
DESK_TEST(a_listing_gives_no_address_that_it_does_not_show)
{
    load(desk, ".alias\n 0078\n.own\n 0078\n.zpend\n.start\n 2000 AD 00 30 LDA &3000\n.next\n 2003 60 RTS\n"
               ".pre\n.aligned\n 2100 01\n.sk\n 2200 60 RTS\n.table2\n 3000 61 62 63 ...\n.textend\n 3100 00\n"
               " 3101\n.back\n 1000 60 RTS\n");
    obey(desk, "assert start==&2000 && next==&2003 && aligned==&2100 && table2==&3000 && alias==&78");
    assert_contains(obey(desk, "asm &900 \"STX &78\"\n dis &900 1"), "STX own");
    static const char *const unplaced[] = {"print zpend", "print pre", "print sk", "print textend", "print back"};
    for (size_t i = 0; i < G_N_ELEMENTS(unplaced); i++)
        refuse(desk, unplaced[i], PW_ERROR_USAGE, "either side of an ORG");
}

DESK_TEST(counting_back_finds_the_start_of_an_instruction)
{
    obey(desk, "asm &900 \"LDA &A9A9\" \"STA &8D8D\" \"LDX #&A2\" \"JSR &2020\" \"RTS\"\n set pc = &90B");
    static const unsigned starts[] = {0x908, 0x908, 0x908, 0x906, 0x906, 0x903, 0x903, 0x903};
    load(desk, "Code = &900");
    for (unsigned i = 0; i < G_N_ELEMENTS(starts); i++) {
        g_autofree char *line = g_strdup_printf("dis pc-%u 1", i + 1);
        g_autofree char *row = g_strdup_printf("  &%04X  ", starts[i]);
        assert_contains(obey(desk, line), row);
    }
    assert_contains(obey(desk, "dis &901 1"), "&0901  A9 A9");
}

DESK_TEST(no_output_replaces_a_script_or_symbols)
{
    load(desk, "Hot = &2100");
    write_file("outer.mon", "dump 0 4 inner.mon\n include inner.mon");
    write_file("inner.mon", "print 1");
    refuse(desk, "include outer.mon", PW_ERROR_FILE, "outer.mon:1: inner.mon: this is a script");
    static const char *const outputs[] = {"trace game.sym", "log Loop game.sym a", "save game.sym",
                                          "screenshot game.sym", "profile start\n profile stacks game.sym"};
    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++)
        refuse(desk, outputs[i], PW_ERROR_FILE, "a symbol file");
    assert_file_holds("game.sym", "Hot = &2100");
    assert_file_holds("inner.mon", "print 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        desk_test(no_built_in_name_hides_a_symbol),
        desk_test(registers_keep_their_names_beside_capitals_and_scopes),
        desk_test(whatever_name_is_shown_evaluates_to_its_address),
        desk_test(breakpoints_follow_their_names),
        desk_test(one_float_or_string_does_not_spoil_a_file),
        desk_test(a_listing_gives_no_address_that_it_does_not_show),
        desk_test(counting_back_finds_the_start_of_an_instruction),
        desk_test(no_output_replaces_a_script_or_symbols),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

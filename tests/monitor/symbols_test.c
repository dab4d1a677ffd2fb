#include "support/test.h"

#include "symbols/symbols.h"
#include <glib.h>

#include <string.h>

/* Made by `ca65 -g sample.s && ld65 -t none -S 0x2000 sample.o --dbgfile sample.dbg`. */
#define DEBUG_FILE SOURCE_DIR "/tests/monitor/symbols/sample.dbg"

static struct symbols *loaded(const char *text)
{
    struct symbols *symbols = symbols_new();
    struct pw_error error;
    if (!symbols_load_text(symbols, "test.sym", text, &error))
        fail_msg("%s", error.message);
    return symbols;
}

static int64_t value_of(const struct symbols *symbols, const char *name)
{
    int64_t value = 0;
    if (!symbols_find(symbols, name, &value))
        fail_msg("%s is unknown", name);
    return value;
}

static void assert_described(const struct symbols *symbols, uint16_t address, const char *expected)
{
    g_autofree char *text = symbols_describe(symbols, SPACE_CPU, address);
    assert_string_equal(text, expected);
}

static void assert_refused(const char *text, const char *cause)
{
    struct symbols *symbols = loaded("Start = &1234");
    struct pw_error error;
    assert_false(symbols_load_text(symbols, "bad.sym", text, &error));
    assert_contains(error.message, cause);
    assert_int_equal(symbols_count(symbols), 1);
    assert_int_equal(value_of(symbols, "Start"), 0x1234);
    symbols_free(symbols);
}

TEST(every_form_is_known_by_its_content)
{
    static const char *const forms[] = {
        "Start = $2000 ; note\n\n\tgrip\t=\t112\n",
        "# note\nStart=&2000\ngrip := 0x70",
        "Start EQU $2000\n.grip = %1110000 \\ note\n",
        "al 002000 .Start\nal 000070 .grip\nal 002000 .Start\n",
        "; note\nal C:2000 .Start\nbreak 2000\nAL c:70 .grip\n",
        "[{'grip':112L,'.Start.loop':8194L'Start':8192L}]\n",
        "Saving file 'X'\n[{'.grip':112,\n'.Start':8192}]",
        ".grip\n     0070\n.Start\nMacro GO:\n     2000   A2 02      LDX #&02\nEnd macro GO\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        struct symbols *symbols = loaded(forms[i]);
        assert_int_equal(value_of(symbols, "Start"), 0x2000);
        assert_int_equal(value_of(symbols, "grip"), 0x70);
        assert_null(symbols_warning(symbols));
        symbols_free(symbols);
    }
}

TEST(scopes_may_be_joined_by_dots_or_colons_or_left_out)
{
    struct symbols *symbols = loaded("al 2000 .Start\nal 2002 .Start:_loop\nal 2004 .Start:end\nal 3004 .Other:end");
    assert_int_equal(value_of(symbols, "Start._loop"), 0x2002);
    assert_int_equal(value_of(symbols, "Start::_loop"), 0x2002);
    assert_int_equal(value_of(symbols, "_loop"), 0x2002);
    int64_t value;
    assert_false(symbols_find(symbols, "end", &value));
    assert_int_equal(symbols_name_length(symbols, "Start:_loop+1"), 11);
    assert_int_equal(symbols_name_length(symbols, "Start:Start"), 5);
    assert_int_equal(symbols_name_length(symbols, "Start..Other"), 5);
    assert_described(symbols, 0x2002, "Start._loop");
    assert_described(symbols, 0x2003, "Start+3");
    symbols_free(symbols);
}

TEST(an_address_takes_a_label_before_a_constant_and_only_within_reach)
{
    struct symbols *symbols = loaded("size = 8192\nStart = &2000\nn = 5\nOSWRCH = 65518\nTop = &7FFF\nminus = -2");
    assert_described(symbols, 0x2000, "Start");
    assert_described(symbols, 0x201a, "Start+26");
    assert_described(symbols, 0x2400, "&2400");
    assert_described(symbols, 5, "&0005");
    assert_described(symbols, 0xffee, "OSWRCH");
    assert_described(symbols, 0xffef, "&FFEF");
    assert_described(symbols, 0x8000, "&8000");
    assert_int_equal(value_of(symbols, "minus"), -2);
    symbols_free(symbols);
}

TEST(a_later_file_moves_a_name)
{
    struct symbols *symbols = loaded("Start = &2000");
    assert_true(symbols_load_text(symbols, "later.sym", "Start = &3000", NULL));
    assert_null(symbols_warning(symbols));
    assert_described(symbols, 0x2000, "&2000");
    assert_described(symbols, 0x3000, "Start");
    symbols_free(symbols);
}

TEST(the_largest_assembly_of_a_listing_owns_its_names_and_addresses)
{
    struct symbols *symbols =
        loaded(".Main\n     1900   4C 01 20   JMP &2001\n.Loader\n     2001   60         RTS\n.end\n"
               "Saving file 'loader'\n"
               ".Main\n     2000   A2 02      LDX #&02\n.main1\n     2002   CA         DEX\n"
               "     2003   D0 FD      BNE &2002\nSaving file 'game'\n"
               ".Main\n     5000   00\nSaving file 'data'\n");
    assert_int_equal(value_of(symbols, "Main"), 0x2000);
    assert_int_equal(value_of(symbols, "Loader"), 0x2001);
    assert_int_equal(value_of(symbols, "end"), 0x2002);
    assert_contains(symbols_warning(symbols), "1 name has several addresses");
    assert_contains(symbols_warning(symbols), "Main = &2000");
    assert_described(symbols, 0x2001, "Main+1");
    assert_described(symbols, 0x2002, "main1");
    assert_described(symbols, 0x2003, "Main+3");
    symbols_free(symbols);
}

TEST(a_near_name_is_suggested)
{
    struct symbols *symbols = loaded("ApplyTyreForces = &4A91\ntyreSqueal = &62A6\nT = &74");
    assert_string_equal(symbols_suggest(symbols, "ApplyTireForce"), "ApplyTyreForces");
    assert_string_equal(symbols_suggest(symbols, "tyresqeual"), "tyreSqueal");
    assert_string_equal(symbols_suggest(symbols, "Apply"), "ApplyTyreForces");
    assert_string_equal(symbols_suggest(symbols, "t"), "T");
    assert_null(symbols_suggest(symbols, "gearbox"));
    assert_string_equal(symbols_name(symbols, 1), "T");
    assert_null(symbols_name(symbols, 3));
    symbols_free(symbols);
}

TEST(a_debug_file_gives_scopes_and_lines)
{
    struct symbols *symbols = symbols_new();
    assert_true(symbols_load_file(symbols, NULL, DEBUG_FILE, NULL));
    assert_int_equal(value_of(symbols, "Start::loop"), 0x2002);
    assert_int_equal(value_of(symbols, "Other@cheap"), 0x200c);
    assert_int_equal(value_of(symbols, "COUNT"), 5);
    assert_described(symbols, 0x2008, "Start+8");
    assert_described(symbols, 0x80, "ptr");

    struct source_place place;
    assert_true(symbols_source_at(symbols, 0x2004, &place));
    assert_int_equal(place.address, 0x2002);
    assert_string_equal(symbols_source_line(symbols, place.file, place.line), "  put 'A'");
    assert_false(symbols_source_at(symbols, 0x200d, &place));
    assert_true(symbols_source_find(symbols, "any/folder/sample.s", 12, &place, NULL));
    assert_int_equal(place.line, 13);
    assert_int_equal(place.address, 0x2002);

    struct pw_error error;
    assert_false(symbols_source_find(symbols, "ample.s", 1, &place, &error));
    assert_false(symbols_source_find(symbols, "sample.s", 20, &place, &error));
    assert_contains(error.message, "no code at or after line 20");
    symbols_add_source(symbols, "game/sample.s", "one\r\ntwo");
    assert_string_equal(symbols_source_line(symbols, "sample.s", 1), "one");
    assert_null(symbols_source_line(symbols, "sample.s", 3));
    symbols_free(symbols);
}

TEST(a_text_loaded_lazily_keeps_its_place_among_the_loads)
{
    struct symbols *symbols = loaded("Start = &1000");
    symbols_load_text_lazily(symbols, "lazy.sym", "Start = &2000\nLoop = &2010");
    assert_described(symbols, 0x2001, "Start+1");
    symbols_load_text_lazily(symbols, "lazy.sym", "Start = &3000\nLoop = &3010");
    assert_true(symbols_load_text(symbols, "last.sym", "Loop = &4000", NULL));
    assert_int_equal(value_of(symbols, "Start"), 0x3000);
    assert_int_equal(value_of(symbols, "Loop"), 0x4000);
    symbols_load_text_lazily(symbols, "lazy.sym", "Other = &5000");
    symbols_forget(symbols, "lazy.sym");
    assert_string_equal(symbols_name(symbols, 0), "Loop");
    assert_int_equal(symbols_count(symbols), 1);
    symbols_free(symbols);
}

TEST(a_bad_file_is_refused_by_line_and_changes_nothing)
{
    assert_refused("Start = 1\nwhat is this", "bad.sym:2: expected `NAME = VALUE`");
    assert_refused("Start = &20G0", "bad.sym:1: expected a 64-bit number");
    assert_refused("Start = 1+2", "expected a 64-bit number");
    assert_refused("Start = 9223372036854775808", "expected a 64-bit number");
    assert_refused("al 2000 .Start\nal zz .Other", "bad.sym:2: expected `al ADDRESS .NAME`");
    assert_refused("[{'Start':1L,", "cut short");
    assert_refused("version\tmajor=3,minor=0", "only version 2");
    assert_refused("version\tmajor=2\nfile\tid=0,name=\"a\"\nline\tid=0,file=0,line=1,span=4", "bad.sym:3: refers to");

    g_autofree char *name = g_strnfill(SYMBOL_NAME_LIMIT + 1, 'n');
    g_autofree char *line = g_strconcat(name, " = 1", NULL);
    assert_refused(line, "the limit is 255");
    symbols_free(loaded(line + 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_is_known_by_its_content),
        cmocka_unit_test(scopes_may_be_joined_by_dots_or_colons_or_left_out),
        cmocka_unit_test(an_address_takes_a_label_before_a_constant_and_only_within_reach),
        cmocka_unit_test(a_later_file_moves_a_name),
        cmocka_unit_test(the_largest_assembly_of_a_listing_owns_its_names_and_addresses),
        cmocka_unit_test(a_near_name_is_suggested),
        cmocka_unit_test(a_debug_file_gives_scopes_and_lines),
        cmocka_unit_test(a_text_loaded_lazily_keeps_its_place_among_the_loads),
        cmocka_unit_test(a_bad_file_is_refused_by_line_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Coverage, the history's lists, scanlines and steering, on the desk's program. By the data sheet, one turn of Loop
 * is 6+2+6+3+3+6+4+6+5+3 = 44 cycles, and `laps` is written at the 41st. */
#include "monitor/desk.h"

#include <string.h>

DESK_TEST(coverage_tells_each_use_of_a_byte_and_who_made_it)
{
    refuse(desk, "xref laps", PW_ERROR_USAGE, "give `coverage start`");
    obey(desk, "coverage start\n until ?laps==3\n coverage stop\n run 1000c");
    assert_string_equal(
        obey(desk, "coverage report Loop..Loop+9\n coverage report &70..&72\n coverage report table..table+4"),
        "&2000..&2007  run               Loop\n&2008..&2009  unused\n"
        "&0070..&0070  read written      laps\n&0071..&0071  written           last\n"
        "&0072..&0072  unused            pointer\n"
        "&0400..&0400  unused            table\n&0401..&0403  read\n&0404..&0404  unused\n");
    assert_contains(obey(desk, "xref Inner"), "called by    &2101 Outer+1 ");
    assert_contains(obey(desk, "xref Loop"), "jumped to by &2005 Loop+5 ");
    assert_contains(obey(desk, "xref laps"), "modified by  &2003 Loop+3 ");
    assert_contains(obey(desk, "xref table..table+255"), "LDA table,X  ; &0401..&0403\n");
    assert_string_equal(obey(desk, "xref table"), "");
}

DESK_TEST(code_that_is_patched_is_reported_but_not_code_that_is_only_copied)
{
    obey(desk, "asm &2400 \"LDA #&60\" \"STA &2500,X\" \"JSR &2500\" \"STA &240C\" \"LDA #0\" \"RTS\"\n"
               "coverage start\n call &2400");
    const char *report = obey(desk, "coverage report");
    assert_contains(report, "Self-modifying code:\n  &240C ");
    assert_contains(report, "by StartTimer+264\n");
    assert_null(strstr(report, "&2500"));
}

DESK_TEST(each_bank_has_its_own_coverage)
{
    obey(desk, "asm 4:&8000 \"LDA &8100\" \"RTS\"\n asm 5:&8000 RTS\n coverage start\n"
               "asm &2400 \"LDA #4\" \"STA &FE30\" \"JSR &8000\" \"LDA #5\" \"STA &FE30\" \"JSR &8000\" \"JMP &2410\"\n"
               "set pc = &2400\n run 200c");
    assert_contains(obey(desk, "coverage report &8000..&8004 bank 4"), "&8000..&8003  run\n");
    assert_contains(obey(desk, "coverage report 5:&8000..&8004"), "&8000..&8000  run\n");
    assert_contains(obey(desk, "xref 4:&8100"), "read by      4:&8000 ");
    assert_string_equal(obey(desk, "xref 5:&8100"), "");
}

DESK_TEST(writes_lists_the_past_and_leaves_the_machine_alone)
{
    obey(desk, "until ?laps==2\n poke laps 100\n until ?laps==102");
    g_autofree char *hash = g_strdup(obey(desk, "hash"));
    for (desk->budget = 1; desk->budget < 1000; desk->budget *= 30) {
        obey(desk, "writes laps to w.csv if access.value != 2");
        assert_file_holds("w.csv", "cycle,line,column,breakpoint,pc,address,value,old,routine\n"
                                   "41,0,21,0,2003,0070,1,0,Loop+3\n129,1,1,0,2003,0070,101,100,Loop+3\n"
                                   "173,1,23,0,2003,0070,102,101,Loop+3\n");
    }
    assert_string_equal(obey(desk, "hash"), hash);
    assert_string_equal(obey(desk, "reads table..table+9 over 44c"),
                        "cycle 162         &2104 Outer+4 read &FF from &0404\n");
    obey(desk, "seek 129\n assert ?laps==101 && cycles==129\n seek 173\n assert ?laps==102");
}

DESK_TEST(hits_agree_with_reverse_continue_about_the_count)
{
    obey(desk, "until ?laps==5\n break Inner if hits==-2\n until ?laps==9\n hits to h.csv");
    g_autofree char *listed = NULL, *cycle = g_strdup(obey(desk, "reverse-continue\n assert x==3\n print cycles"));
    assert_true(g_file_get_contents("h.csv", &listed, NULL, NULL));
    assert_true(g_str_has_prefix(strchr(listed, '\n') + 1, g_strchomp(cycle)));
}

DESK_TEST(plot_samples_by_the_clock_or_at_an_instruction)
{
    obey(desk,
         "until ?laps==4\n plot a.csv x, 12/(x-2), min(x,3) at Inner if x>1\n plot b.csv ?laps over 88c every 44c");
    assert_file_holds("a.csv", "cycle,x,12/(x-2),\"min(x,3)\"\n58,2,,2\n102,3,12,3\n146,4,6,3\n");
    assert_file_holds("b.csv", "cycle,?laps\n85,2\n129,3\n173,4\n");
    refuse(desk, "plot a.svg x at Handler", PW_ERROR_FAILED, "nothing to plot");
    refuse(desk, "plot x, y", PW_ERROR_USAGE, "ends in .svg or .csv");
}

DESK_TEST(a_scanline_stops_once_a_field_in_both_directions)
{
    obey(desk, "run 2f");
    for (desk->budget = 7; desk->budget < 100000; desk->budget *= 20) {
        obey(desk, "delete\n catch line 0\n continue\n let start = cycles\n let field = fields\n assert beam.line==0\n"
                   "break line 100\n continue\n assert beam.line==100 && abs(cycles-start-100*128) < 8\n"
                   "let there = cycles\n continue\n assert beam.line==0 && fields==field+1\n"
                   "reverse-continue\n assert cycles==there\n reverse-continue\n assert cycles==start\n"
                   "step 100000\n assert cycles==there");
    }
    obey(desk, "delete\n until beam.line==7 && beam.column>=20\n assert beam.line==7");
    refuse(desk, "catch line 1024", PW_ERROR_USAGE, "from 0 to 1023");
}

DESK_TEST(raster_and_pixel_find_what_a_program_did)
{
    refuse(desk, "raster", PW_ERROR_USAGE, "whole field");
    /* The chips start in MODE 7, whose top left cell is &7C00. */
    obey(desk, "asm &2400 \"LDA #&41\" \"STA &7C00+40*10+20\" \"STA &7C00+40*10+20\" \"JMP StartTimer\"\n run 3f\n"
               "set pc = &2400\n run 4f\n raster r.csv\n raster r.png");
    g_autofree char *csv = NULL;
    assert_true(g_file_get_contents("r.csv", &csv, NULL, NULL));
    g_auto(GStrv) rows = g_strsplit(csv, ",irq,3000,64,", 0);
    assert_int_equal(g_strv_length(rows) - 1, PW_CYCLES_PER_FIELD / 200);
    assert_contains(csv, ",user VIA timer 1,Handler\n");
    const char *found = obey(desk, "pixel 410 250 back\n assert pc==&2402");
    assert_contains(found, "of &7DA4, which was &41");
    assert_contains(found, "&2405 StartTimer+261 wrote &41 to &7DA4 (was &41)");
    refuse(desk, "pixel 2 2", PW_ERROR_USAGE, "in the border");
}

DESK_TEST(if_else_and_while_steer_a_script)
{
    assert_string_equal(obey(desk,
                             "let n = 0\n while n < 4\n let n = n+1\n if n==1\n print 10\n else if n==2\n"
                             "if 0\n print 0\n else\n print 20\n end\n else if n==3\n else\n print 40\n end\n end\n"
                             "while 0\n print 1/0\n end\n if 0\n print 1/0\n end\n print n"),
                        "10\n20\n40\n4\n");
    obey(desk, "while ?laps < 3\n step\n end\n assert pc==Loop+5");
    write_file("a.mon", "if 0\nelse if 1/0\nend\n");
    refuse(desk, "include a.mon", PW_ERROR_USAGE, "a.mon:2: division by zero");
    write_file("a.mon", "let n = 2\nwhile 4/n\nlet n = n-1\nend\n");
    refuse(desk, "include a.mon", PW_ERROR_USAGE, "a.mon:2: division by zero");
    write_file("a.mon", "while 1\n");
    refuse(desk, "include a.mon", PW_ERROR_USAGE, "this while has no end");
    refuse(desk, "else", PW_ERROR_USAGE, "this else has no if");
}

DESK_TEST(commands_run_at_a_hit_and_may_let_the_motion_go_on)
{
    obey(desk, "watch laps\n commands\n print hits, access.value\n if hits < 3\n poke laps 50\n continue\n end\n end");
    assert_string_equal(obey(desk, "run 1s\n assert pc==Loop+5 && cycles==129"), "1 1\n2 51\n3 51\n");
    assert_contains(desk->notices->str, "Watchpoint 1");
    assert_contains(obey(desk, "breaks"), "\n     poke laps 50\n");
    obey(desk,
         "commands 1\n let seen = seen+1\n continue\n end\n let seen = 0\n run 440c\n assert seen==10 && cycles==569\n"
         "until seen==300\n assert pc==Loop+5\n step 100\n assert seen==310 && pc==Loop+5\n back 100\n assert "
         "?last==303%256 && pc==Loop+5");
    refuse(desk, "commands\n assert x==999\n end\n run 1s\n echo \"no\"", PW_ERROR_FAILED,
           "breakpoint 1's commands: assert failed");
    refuse(desk, "commands\n step\n end\n run 1s", PW_ERROR_USAGE, "`step` takes time");
    refuse(desk, "commands\n while 1\n end\n end\n run 1s", PW_ERROR_LIMIT, "at one hit");
    refuse(desk, "commands\n prnt 1\n end", PW_ERROR_USAGE, "unknown command");
    assert_string_equal(obey(desk, "commands\n delete\n echo \"once\"\n continue\n end\n run 1000c"), "once\n");
}

DESK_TEST(a_failed_assert_shows_its_variables)
{
    refuse(desk, "let n = 3\n assert n*n + ?laps == x", PW_ERROR_FAILED, "9 == 0\n  where  n = 3\n         ?laps = 0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        desk_test(coverage_tells_each_use_of_a_byte_and_who_made_it),
        desk_test(code_that_is_patched_is_reported_but_not_code_that_is_only_copied),
        desk_test(each_bank_has_its_own_coverage),
        desk_test(writes_lists_the_past_and_leaves_the_machine_alone),
        desk_test(hits_agree_with_reverse_continue_about_the_count),
        desk_test(plot_samples_by_the_clock_or_at_an_instruction),
        desk_test(a_scanline_stops_once_a_field_in_both_directions),
        desk_test(raster_and_pixel_find_what_a_program_did),
        desk_test(if_else_and_while_steer_a_script),
        desk_test(commands_run_at_a_hit_and_may_let_the_motion_go_on),
        desk_test(a_failed_assert_shows_its_variables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

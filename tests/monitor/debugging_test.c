/* Cycle counts are from the MCS6500 programming manual. One pass of desk.c's Loop is 10 instructions and 44 cycles. */
#include "debug/goal.h"
#include "monitor/desk.h"

static void start_timer(struct desk *desk)
{
    obey(desk, "set pc = StartTimer\n until pc==Loop");
}

DESK_TEST(every_hit_stops_exactly_once_however_the_run_is_sliced)
{
    obey(desk, "break Inner");
    unsigned stops = 0;
    for (uint64_t end = machine_cycles(desk->machine) + 4400; machine_cycles(desk->machine) < end;)
        stops += motion_complete(desk->debugger,
                                 (struct motion_plan){MOTION_RUN, .cycles = 1 + machine_cycles(desk->machine) % 13})
                     .reason == HALT_BREAKPOINT;
    assert_int_equal(stops, 100);
    assert_string_equal(obey(desk, "breaks"), "1: break &2110 Inner  (100 hits)\n");
}

DESK_TEST(a_breakpoint_is_not_hit_when_an_interrupt_comes_first)
{
    start_timer(desk);
    obey(desk, "break Loop+3 if hits==250\n continue\n assert ?laps==249 && ?ticks>50");
}

DESK_TEST(conditions_see_variables_as_they_are_now)
{
    obey(desk, "let wanted = 5\n break Inner if x==wanted\n continue\n assert x==5");
    obey(desk, "let wanted = 9\n continue\n assert x==9");
    obey(desk, "disable 1\n break Outer if 1/(x-20)>1\n let wanted = 10\n continue\n assert x==20");
    assert_contains(desk->notices->str, "Breakpoint 2, whose condition divided by zero");
    obey(desk, "delete 2\n enable\n continue\n assert x==10\n delete");
    refuse(desk, "continue within 2f", PW_ERROR_FAILED, "timed out after 40ms waiting for a breakpoint");
}

DESK_TEST(a_breakpoint_can_name_a_bank)
{
    obey(desk, "poke &FE30 1\n poke &8000 &60\n poke &FE30 2\n poke &8000 &60\n poke Outer+2 0 &80");
    obey(desk, "break &8000 bank 1\n run 1f\n assert cycles>=40000\n poke &FE30 1\n continue within 1f");
    assert_contains(desk->notices->str, "&8000 in bank 1");
}

DESK_TEST(a_watchpoint_stops_after_the_access)
{
    obey(desk, "watch table+3..table+9 read\n continue\n assert x==3 && pc==Outer+7\n delete");
    obey(desk, "watch laps..last if x==7\n continue");
    assert_contains(desk->notices->str, "Watchpoint 2: Inner wrote &07 to &0071 last (was &06)");
    obey(desk, "delete\n watch last read");
    refuse(desk, "continue within 1f", PW_ERROR_FAILED, "timed out");
}

DESK_TEST(interrupts_and_brk_can_be_caught)
{
    start_timer(desk);
    obey(desk, "catch irq if hits==3\n catch nmi\n continue\n assert pc==Handler && ?ticks==2\n delete");
    obey(desk, "catch brk\n poke Inner 0\n continue\n assert pc==Handler");
    assert_contains(desk->notices->str, "Catchpoint 3: BRK at Inner");
}

DESK_TEST(a_stop_says_what_the_instruction_will_do)
{
    obey(desk, "poke table+1 &2A\n set a = 0\n set y = 0\n set p = 4\n display x*16\n step 4");
    assert_contains(desk->notices->str, "BNE Inner+4  ; taken");
    obey(desk, "step 2");
    assert_string_equal(desk->notices->str, "Outer+4\n"
                                            "  &2104  BD 00 04  LDA table,X  ; &0401 table+1 = &2A (42)\n"
                                            "  A=00 X=01 Y=00 S=FD P=24 nv--dIzc  cycle 26 (+9)\n"
                                            "1: x*16 = 16 (&10)\n");
}

DESK_TEST(logs_and_traces_are_written_without_stopping)
{
    obey(desk, "set a = 0\n set y = 0\n set p = 4\n trace t.txt\n step 2\n trace off");
    assert_file_holds("t.txt", "0 2000  20 00 21  JSR Outer                          A=00 X=00 Y=00 S=FF P=24\n"
                               "6 2100  E8        INX                                A=00 X=00 Y=00 S=FD P=24\n");
    obey(desk, "log Inner l.csv hits, max(x, 2), 6/(x-3) if x!=4\n until x==6");
    assert_file_holds("l.csv", "hits,\"max(x, 2)\",6/(x-3)\n1,2,-3\n2,2,-6\n3,3,\n5,5,3\n");
    refuse(desk, "trace l.csv", PW_ERROR_FILE, "already being written");
    refuse(desk, "log Inner no/such/folder.csv x if x", PW_ERROR_FILE, "no/such/folder.csv");
}

static void count_call(void *count)
{
    ++*(unsigned *)count;
}

DESK_TEST(a_probe_is_silent_and_sees_only_forward_running)
{
    unsigned count = 0;
    breakpoint_add_probe(desk->debugger, 0x2110, count_call, &count);
    assert_string_equal(obey(desk, "delete\n breaks\n run 440c\n break Outer\n back 30\n reverse-continue"), "");
    assert_int_equal(count, 10);
}

/* Adding the beam makes it go a step at a time. `start` is where both begin. */
static void compare_untils(struct desk *desk, const char *start, const char *text)
{
    struct scope scope = debugger_scope(desk->debugger, false);
    AUTO_EXPRESSION expression = expression_compile(text, &scope, NULL);
    struct goal *goal = goal_new(expression, desk->machine);
    assert_non_null(goal);
    goal_free(goal);
    g_autofree char *lines = g_strdup_printf("%s\n until (%s) + 0*beam.line within 1s\n let slowly = cycles\n"
                                             "%s\n until %s within 1s\n assert cycles==slowly",
                                             start, text, start, text);
    obey(desk, lines);
}

DESK_TEST(until_gives_the_same_place_with_traps_as_a_step_at_a_time)
{
    static const char *const goals[] = {
        "pc==Inner && x==200",
        "?laps==77",
        "word(laps)==&6463 || Handler==pc && ?ticks==9",
        "?ticks==30",
        "pc==Loop",
        "x==3 && ?ticks>=60",
        "?ticks==40 && pc>=Outer && pc<Inner",
        "(pc>=Handler && pc<Handler+6) && ?ticks==50",
        "cycles>=54321",
        "54321<cycles-?ticks",
        "cycles+cycles>90001 && a==0 || ?ticks==250",
        "fields>=3 && x==9",
        "fields>=7",
        "x==250",
        "s==&F8 && ?ticks>20",
        "a!=1 && x==240 && cycles>300000",
        "x==201 && a+x>0",
        "a*256+x==&0120 || ?ticks==200",
        "x+(p&1)==250",
        "y==0 && x==77",
        "(p&7)==7 || ?ticks==99",
        "y==1 || x==9 || ?ticks==200",
    };
    start_timer(desk);
    obey(desk, "poke &FE00 0 63\n poke &FE00 4 9\n poke &FE00 7 5\n poke &FE00 9 7\n save start.state");
    for (size_t i = 0; i < G_N_ELEMENTS(goals); i++)
        compare_untils(desk, "restore start.state", goals[i]);
}

DESK_TEST(until_sees_a_sync_that_the_program_moves_and_a_poke_that_is_replayed)
{
    obey(desk, "poke &FE00 0 63\n poke &FE00 4 30\n poke &FE00 9 7\n poke &FE00 7 99\n"
               "asm Inner \"STX &FE01\" \"RTS\"\n save start.state");
    compare_untils(desk, "restore start.state", "fields==9");
    obey(desk, "run 9000c\n poke table 1\n run 50c\n poke table 0");
    compare_untils(desk, "rewind 8000c", "?table");
}

DESK_TEST(step_hides_interrupts_and_stepi_enters_them)
{
    start_timer(desk);
    obey(desk, "step 1000\n assert pc==Loop && ?laps==100 && ?ticks>20\n next 30\n assert pc==Loop && ?laps==110");
    obey(desk, "until pc==Handler\n let entered = cycles\n reverse-stepi\n assert cycles==entered-7");
    assert_contains(desk->notices->str, "an interrupt comes first");
    obey(desk, "let from = pc\n stepi\n assert pc==Handler && cycles==entered\n finish\n assert pc==from");
}

DESK_TEST(next_and_finish_follow_the_stack)
{
    obey(desk, "step\n finish\n assert pc==Loop+3 && s==&FF\n reverse-next\n assert pc==Loop");
    obey(desk, "step 4\n reverse-finish\n assert pc==Outer+1\n reverse-finish\n assert pc==Loop");
    obey(desk, "set pc = Inline\n next\n assert pc==Inline+4");
    obey(desk, "set pc = Loop\n set s = 0\n next\n assert pc==Loop+3 && s==0");
    obey(desk, "break Inner\n next 3\n assert pc==Inner");
}

DESK_TEST(call_costs_only_the_routine_and_puts_back_pc_and_i)
{
    start_timer(desk);
    obey(desk, "break Inner\n log Outer l.csv x\n let start = cycles\n repeat 20\n call Outer\n end");
    obey(desk, "assert cycles-start==20*30 && x==20 && pc==Loop && !(p&4) && ?ticks==0");
    assert_contains(obey(desk, "breaks"), "l.csv  (20 hits)");
    refuse(desk, "call Loop+3 within 1f", PW_ERROR_FAILED, "waiting for the routine to return");
}

DESK_TEST(back_undoes_steps_exactly_wherever_they_began)
{
    start_timer(desk);
    for (unsigned i = 0; i < 70; i++) { /* every place round the timer's period, in its handler too */
        obey(desk, "stepi\n poke table cycles&255");
        uint64_t hash = machine_hash(desk->machine);
        obey(desk, "step 3\n let middle = cycles\n step 100\n back 99\n back\n assert cycles==middle\n back 3");
        assert_int_equal(machine_hash(desk->machine), hash);
    }
}

DESK_TEST(back_counts_the_same_steps_in_time_that_was_run)
{
    start_timer(desk);
    uint64_t hash = machine_hash(desk->machine);
    obey(desk, "break Loop if hits==5000\n continue\n back 10*5000");
    assert_int_equal(machine_hash(desk->machine), hash);
    obey(desk, "continue\n assert ?laps==5000%256\n back 1<<40\n assert cycles==0");
    assert_contains(desk->notices->str, "start of history");
}

DESK_TEST(reverse_continue_finds_each_hit_once)
{
    start_timer(desk);
    obey(desk,
         "break Inner if hits%30000==0\n continue\n let first = cycles\n continue\n let second = cycles\n run 1f");
    obey(desk, "reverse-continue\n assert cycles==second\n reverse-continue\n assert cycles==first");
    obey(desk, "continue\n assert cycles==second\n delete\n watch ticks\n reverse-continue\n assert pc==Handler+5");
    assert_contains(desk->notices->str, "Handler+3 wrote");
    obey(desk, "delete\n watch table\n reverse-continue\n assert cycles==0");
    assert_contains(desk->notices->str, "start of history");
}

DESK_TEST(inputs_replay_after_going_back_until_a_new_one_is_given)
{
    obey(desk,
         "poke table 1\n run 1f\n poke table 2\n run 1f\n rewind 30ms\n assert ?table==1\n run 1f\n assert ?table==2");
    obey(desk, "rewind 1f\n poke table+1 0\n run 1f\n assert ?table==1");
}

DESK_TEST(a_jam_is_reported_and_ends_what_waits_for_the_cpu)
{
    refuse(desk, "poke Inner 2\n until pc==Inner+2", PW_ERROR_FAILED, "jammed at &2110");
    obey(desk, "back\n assert pc==Inner\n run 1f\n assert cycles>=40000");
    assert_contains(desk->notices->str, "The CPU has jammed");
    obey(desk, "poke Inner &86\n key press BREAK\n assert ?laps!=0");
}

DESK_TEST(an_interruption_ends_a_command_and_its_script)
{
    static const char *const commands[] = {"run 9s",      "until 0",     "until a==999",
                                           "wait \"no\"", "step 999999", "type \"abcdef\""};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *lines = g_strconcat(commands[i], "\n print 1", NULL);
        assert_true(monitor_begin_lines(desk->monitor, lines, NULL));
        assert_int_equal(monitor_advance(desk->monitor, (i + 1) * 120000 - machine_cycles(desk->machine), NULL),
                         MONITOR_BUSY);
        monitor_interrupt(desk->monitor);
        assert_int_equal(monitor_advance(desk->monitor, 1000, NULL), MONITOR_DONE);
        assert_string_equal(desk->results->str, "");
        assert_in_range(machine_cycles(desk->machine), (i + 1) * 120000, (i + 1) * 120000 + 6);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        desk_test(every_hit_stops_exactly_once_however_the_run_is_sliced),
        desk_test(a_breakpoint_is_not_hit_when_an_interrupt_comes_first),
        desk_test(conditions_see_variables_as_they_are_now),
        desk_test(a_breakpoint_can_name_a_bank),
        desk_test(a_watchpoint_stops_after_the_access),
        desk_test(interrupts_and_brk_can_be_caught),
        desk_test(a_stop_says_what_the_instruction_will_do),
        desk_test(logs_and_traces_are_written_without_stopping),
        desk_test(a_probe_is_silent_and_sees_only_forward_running),
        desk_test(until_gives_the_same_place_with_traps_as_a_step_at_a_time),
        desk_test(until_sees_a_sync_that_the_program_moves_and_a_poke_that_is_replayed),
        desk_test(step_hides_interrupts_and_stepi_enters_them),
        desk_test(next_and_finish_follow_the_stack),
        desk_test(call_costs_only_the_routine_and_puts_back_pc_and_i),
        desk_test(back_undoes_steps_exactly_wherever_they_began),
        desk_test(back_counts_the_same_steps_in_time_that_was_run),
        desk_test(reverse_continue_finds_each_hit_once),
        desk_test(inputs_replay_after_going_back_until_a_new_one_is_given),
        desk_test(a_jam_is_reported_and_ends_what_waits_for_the_cpu),
        desk_test(an_interruption_ends_a_command_and_its_script),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

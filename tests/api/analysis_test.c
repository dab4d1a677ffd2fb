/* Coverage, surveys and the call tree, as a front end uses them. */
#include "api/bench.h"

/* JSR inner: JMP start, and inner is INC &70: RTS. A turn is 6+5+6+3 cycles. */
static const uint8_t counter[] = {0x20, 0x06, 0x20, 0x4c, 0x00, 0x20, 0xe6, 0x70, 0x60};
enum { INNER = PROGRAM + 6, TURN = 20 };

BENCH_TEST(activity_is_since_the_last_take_and_counts_leave_out_replays)
{
    static uint8_t uses[0x10000];
    bench_start(bench, counter, sizeof counter);
    assert_false(pw_take_activity(machine, uses));
    pw_start_coverage(machine);
    pw_run(machine, 10 * TURN);
    assert_true(pw_take_activity(machine, uses));
    assert_memory_equal(uses + INNER, ((uint8_t[]){PW_USE_OPCODE, PW_USE_OPERAND, PW_USE_OPCODE, 0}), 4);
    assert_int_equal(uses[0x70], PW_USE_READ | PW_USE_WRITTEN);
    assert_true(pw_take_activity(machine, uses) && !uses[INNER]);

    assert_true(pw_rewind(machine, 5 * TURN));
    pw_run(machine, 3 * TURN);
    assert_true(pw_take_activity(machine, uses) && uses[INNER]);
    pw_run(machine, 4 * TURN);
    assert_int_equal(pw_times_run(machine, PW_SPACE_CPU, INNER), 12);
    size_t count;
    struct pw_reference *references = pw_get_references(machine, PW_SPACE_MAIN, INNER, INNER, &count, NULL);
    assert_true(count == 1 && references->kind == PW_REFERENCE_CALL && references->pc == PROGRAM);
    pw_free(references);
    assert_refused(bench, pw_export_source(machine, PW_SPACE_OS, 0, 1, PW_CA65, &bench->error), PW_ERROR_USAGE,
                   "no os");
}

BENCH_TEST(a_survey_goes_on_while_the_machine_runs_and_restarts_if_its_past_changes)
{
    bench_start(bench, counter, sizeof counter);
    struct pw_span span = {.from = pw_cycles(machine)};
    pw_run(machine, 1000 * TURN);
    unsigned number = pw_add_breakpoint(machine, INNER);
    struct pw_survey *thinned = pw_survey_hits(machine, NULL, span, 10 * TURN, NULL);
    pw_delete_breakpoint(machine, number);
    for (double progress = 0; !pw_advance_survey(thinned, 5000); progress = pw_survey_progress(thinned)) {
        assert_true(pw_survey_progress(thinned) >= progress);
        pw_run(machine, TURN);
    }
    size_t count;
    uint64_t total;
    const struct pw_hit *hits = pw_surveyed_hits(thinned, &count, &total);
    assert_true(count == 100 && total == 1000 && pw_survey_progress(thinned) == 1);
    assert_true(hits[1].cycle == span.from + 6 + 10 * TURN && hits[1].breakpoint == number);
    pw_free_survey(thinned);

    struct pw_survey *sampled = pw_survey_samples(machine, (const char *[]){"?&70"}, 1, NULL, span, TURN, NULL);
    assert_false(pw_advance_survey(sampled, 1));
    pw_seek(machine, span.from + TURN);
    pw_poke(machine, 0x70, 200);
    pw_run(machine, 2 * TURN);
    assert_true(pw_advance_survey(sampled, UINT64_MAX));
    const int64_t *rows = pw_surveyed_samples(sampled, &count);
    assert_true(count == 4 && rows[5] == 201 && rows[7] == 202);
    pw_free_survey(sampled);
}

BENCH_TEST(hits_follow_a_rewind_and_a_seek)
{
    bench_start(bench, counter, sizeof counter);
    unsigned number = pw_set_breakpoint(machine, &(struct pw_breakpoint){.first = INNER, .condition = "0"}, NULL);
    struct pw_breakpoint breakpoint = {0};
    pw_run(machine, 10 * TURN);
    assert_true(pw_rewind(machine, 4 * TURN) && pw_get_breakpoint(machine, number, &breakpoint));
    assert_int_equal(breakpoint.hits, 6);
    pw_seek(machine, pw_cycles(machine) + 3 * TURN);
    assert_true(pw_get_breakpoint(machine, number, &breakpoint));
    assert_int_equal(breakpoint.hits, 9);
}

BENCH_TEST(the_call_tree_is_laid_out_for_a_flame_graph)
{
    bench_start(bench, counter, sizeof counter);
    pw_set_register(machine, PW_S, 0xff);
    size_t count;
    assert_null(pw_get_call_tree(machine, &count));
    pw_start_profiler(machine);
    pw_run(machine, 10 * TURN);
    pw_stop_profiler(machine);
    struct pw_call_node *nodes = pw_get_call_tree(machine, &count);
    assert_int_equal(count, 2);
    assert_string_equal(nodes[0].name, "[top]");
    assert_true(nodes[0].total_cycles == 10 * TURN && nodes[0].self_cycles == 90);
    assert_true(nodes[1].depth == 1 && nodes[1].address == INNER && nodes[1].calls == 10 &&
                nodes[1].total_cycles == 110);
    pw_free(nodes);
}

/* Each of the four pixels of a MODE 1 byte is two dots wide, and has two bits four apart. */
BENCH_TEST(a_pixel_leads_to_the_bits_that_light_it)
{
    bench_do(bench, "type \"MODE 1:VDU 23,1,0;0;0;0;:?&5002=&22\\r\"\n run 1s");
    struct pw_raster *raster = pw_get_raster(machine, NULL);
    assert_int_equal(raster->end - raster->start, PW_CYCLES_PER_FIELD);
    assert_memory_equal(raster->picture, pw_pixels(machine), (size_t)PW_PICTURE_WIDTH * PW_PICTURE_HEIGHT);
    assert_memory_equal(raster->palettes[100], ((uint8_t[]){0, 0, 1, 1, 0, 0, 1, 1, 3, 3, 7, 7, 3, 3, 7, 7}), 16);
    unsigned dot = PW_PICTURE_WIDTH * PW_PICTURE_HEIGHT - 1;
    while (!raster->picture[dot])
        dot--;
    pw_free(raster);
    for (unsigned i = 0; i < 3; i++, dot--) {
        struct pw_survey *survey = pw_survey_pixel(machine, dot % PW_PICTURE_WIDTH, dot / PW_PICTURE_WIDTH, NULL);
        assert_true(pw_advance_survey(survey, UINT64_MAX));
        const struct pw_pixel *pixel = pw_surveyed_pixel(survey);
        assert_int_equal(pixel->address, 0x5002);
        assert_int_equal(pixel->mask, i < 2 ? 0x22 : 0x44);
        assert_int_equal(pixel->write.value, 0x22);
        assert_true(i == 2 ? pixel->change.cycle < pixel->write.cycle : pixel->change.cycle == pixel->write.cycle);
        pw_free_survey(survey);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_BENCH(activity_is_since_the_last_take_and_counts_leave_out_replays),
        ON_BENCH(a_survey_goes_on_while_the_machine_runs_and_restarts_if_its_past_changes),
        ON_BENCH(hits_follow_a_rewind_and_a_seek),
        ON_BENCH(the_call_tree_is_laid_out_for_a_flame_graph),
        ON_BENCH(a_pixel_leads_to_the_bits_that_light_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

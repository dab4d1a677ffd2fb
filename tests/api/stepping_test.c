/* The debugging calls, as another program's debugger would use them. */
#include "api/bench.h"

#include <string.h>

/* Loop: JSR Count: JMP Loop. Count: INC total: RTS. One round is 20 cycles. */
static const uint8_t code[] = {0x20, 0x06, 0x20, 0x4c, 0x00, 0x20, 0xe6, 0x70, 0x60};
static const char names[] = "\xef\xbb\xbfLoop = &2000\r\nCount = &2006\r\ntotal = &70\r\n";

static void start(struct bench *bench)
{
    bench_start(bench, code, sizeof code);
    pw_poke(bench->machine, 0x70, 0);
    assert_true(pw_load_symbol_bytes(bench->machine, "names", (const uint8_t *)names, strlen(names), NULL));
}

static struct pw_halt move(struct bench *bench, struct pw_motion motion)
{
    struct pw_halt halt;
    assert_true(pw_move(bench->machine, &motion, &halt, &bench->error));
    return halt;
}

BENCH_TEST(a_watchpoint_is_found_both_ways)
{
    start(bench);
    struct pw_breakpoint watch = {PW_BREAK_WRITE, 0x70, .condition = "access.value % 5 == 0"};
    unsigned number = pw_set_breakpoint(machine, &watch, NULL);
    move(bench, (struct pw_motion){.kind = PW_RUN});
    struct pw_halt halt = move(bench, (struct pw_motion){.kind = PW_RUN});
    assert_true(halt.reason == PW_HALT_BREAKPOINT && halt.breakpoint == number && halt.is_write);
    assert_true(halt.value == 10 && halt.address == 0x70 && halt.from_pc == 0x2006);
    assert_contains(halt.description, "Count wrote &0A to &0070 total (was &09)");

    assert_int_equal(move(bench, (struct pw_motion){.kind = PW_REVERSE_CONTINUE}).value, 5);
    assert_true(pw_get_breakpoint(machine, pw_next_breakpoint(machine, 0), &watch));
    assert_int_equal(watch.hits, 5);
    assert_true(pw_enable_breakpoint(machine, number, false));
    assert_int_equal(move(bench, (struct pw_motion){PW_RUN, .cycles = 1000}).reason, PW_HALT_LIMIT);
    assert_string_equal(bench->said[PW_NOTICE]->str, "");
}

BENCH_TEST(steps_frames_and_instructions_are_data)
{
    start(bench);
    uint64_t hash = pw_hash(machine);
    move(bench, (struct pw_motion){PW_STEP, .stride = PW_STRIDE_INTO});
    struct pw_frame frame;
    assert_true(pw_get_frames(machine, &frame, 1) >= 1);
    assert_true(frame.kind == PW_FRAME_JSR && frame.site == 0x2000 && frame.target == 0x2006 &&
                frame.returns_to == 0x2003);
    struct pw_instruction instruction;
    assert_true(pw_disassemble(machine, PW_SPACE_CPU, 0x2006, &instruction));
    assert_string_equal(instruction.text, "INC total");
    assert_true(instruction.length == 2 && instruction.operand_kind == PW_OPERAND_DATA && instruction.operand == 0x70);
    assert_int_equal(pw_instruction_start(machine, PW_SPACE_CPU, 0x2004, 0x2008), 0x2003);
    move(bench, (struct pw_motion){PW_STEP_BACK, .stride = PW_STRIDE_INTO});
    assert_int_equal(pw_hash(machine), hash);
}

BENCH_TEST(a_motion_is_advanced_and_interrupted)
{
    start(bench);
    pw_set_breakpoint(machine,
                      &(struct pw_breakpoint){.first = 0x2006, .condition = "hits==3", .message = "at {?total}"}, NULL);
    assert_true(pw_begin_motion(machine, &(struct pw_motion){PW_UNTIL, .until = "?total==100"}, NULL));
    assert_int_equal(pw_advance(machine, 200, NULL), PW_BUSY);
    assert_int_equal(pw_peek(machine, 0x70), 10);
    assert_string_equal(bench->said[PW_NOTICE]->str, "at 2\n");
    assert_refused(bench, pw_command(machine, "step", &bench->error), PW_ERROR_USAGE, "under way");
    pw_interrupt(machine);
    assert_int_equal(pw_last_halt(machine)->reason, PW_HALT_INTERRUPTED);
    assert_false(pw_is_busy(machine));
    assert_refused(bench, pw_move(machine, &(struct pw_motion){.kind = PW_UNTIL}, NULL, &bench->error), PW_ERROR_USAGE,
                   "NULL");
}

BENCH_TEST(memory_and_devices_are_reached_by_name)
{
    uint8_t vector[2];
    assert_true(pw_read_memory(machine, PW_SPACE_OS, 0xfffc, vector, 2, NULL));
    assert_int_equal(vector[1], pw_peek(machine, 0xfffd));
    assert_int_equal(pw_space_at(machine, 0xfffc), PW_SPACE_OS);
    assert_refused(bench, pw_write_memory(machine, PW_SPACE_CPU, 0xfffc, vector, 2, &bench->error), PW_ERROR_USAGE,
                   "ROM");
    assert_refused(bench, pw_read_memory(machine, PW_SPACE_SHADOW, 0x4000, vector, 2, &bench->error), PW_ERROR_USAGE,
                   "no shadow");
    assert_refused(bench, pw_read_memory(machine, 99, 0, vector, 2, &bench->error), PW_ERROR_USAGE, "no space");

    pw_poke(machine, 0xfe62, 0x5a);
    size_t count, found = 0;
    struct pw_reading *readings = pw_read_device(machine, "via", &count);
    for (size_t i = 0; i < count; i++)
        found += !strcmp(readings[i].name, "DDRB") && readings[i].value == 0x5a && !strcmp(readings[i].text, "&5A");
    assert_int_equal(found, 1);
    pw_free(readings);
    assert_null(pw_read_device(machine, "tube", &count));
}

BENCH_TEST(source_lines_lead_to_addresses_and_back)
{
    assert_true(pw_load_symbols(machine, SOURCE_DIR "/tests/monitor/symbols/sample.dbg", NULL));
    struct pw_source_place place;
    uint16_t address;
    assert_true(pw_source_find(machine, "sample.s", 12, &place, NULL));
    assert_int_equal(pw_source_addresses(machine, &place, &address, 1), 1);
    assert_true(pw_source_at(machine, address, &place));
    assert_string_equal(pw_source_line(machine, place.file, place.line), "  put 'A'");
    assert_string_equal(pw_symbol_at(machine, address, PW_REACH_EXACT, NULL), "Start.loop");
    assert_refused(bench, pw_may_write(machine, pw_source_path(machine, place.file), &bench->error), PW_ERROR_FILE,
                   "a source file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_BENCH(a_watchpoint_is_found_both_ways),         ON_BENCH(steps_frames_and_instructions_are_data),
        ON_BENCH(a_motion_is_advanced_and_interrupted),    ON_BENCH(memory_and_devices_are_reached_by_name),
        ON_BENCH(source_lines_lead_to_addresses_and_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

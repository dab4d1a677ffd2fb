/* The fast core's own accesses to I/O, and where it must go back to the run loop. */
#include "support/test.h"

#include "cpu/flat_ram.h"

#include <glib.h>
#include <string.h>

enum { IO_PAGE = 0xfe, STRETCHED = 2, SLOWEST = 1 + CPU_LONGEST_STRETCH, NOP = 0xea, LIMIT = 100 };

struct access {
    uint64_t now;
    uint16_t address, pc;
    uint8_t value;
    bool is_write;
};

struct board {
    struct flat_ram *flat;
    struct access last;
    unsigned accesses, displayed_stores;
    /* What an access does */
    uint64_t limit;
    bool raises_irq, raises_nmi, displays_zero_page, is_slowest;
};

static struct cpu_io access_io(struct board *board, struct access access)
{
    struct flat_ram *flat = board->flat;
    uint64_t end = access.now + (board->is_slowest ? SLOWEST : STRETCHED);
    board->last = access;
    board->accesses++;
    flat->bus.new_limit = board->displays_zero_page ? end : board->limit;
    flat->bus.irq = board->raises_irq;
    flat->bus.nmi = board->raises_nmi;
    flat->map.flags[0] = board->displays_zero_page ? PAGE_DISPLAYED : 0;
    cpu_map_prepare(&flat->map);
    return (struct cpu_io){end, 0x80, true};
}

static struct cpu_io read_io(void *context, uint16_t address, uint64_t now)
{
    return access_io(context, (struct access){.now = now, .address = address});
}

static struct cpu_io write_io(void *context, uint16_t address, uint64_t now, uint8_t value, uint16_t pc)
{
    return access_io(context, (struct access){now, address, pc, value, true});
}

static void count_displayed_store(void *context, uint16_t address, uint64_t now)
{
    (void)address, (void)now;
    ((struct board *)context)->displayed_stores++;
}

/* The code is followed by NOPs, and A is &55. */
static struct flat_ram *start(struct board *board, const char *code)
{
    struct flat_ram *flat = board->flat = flat_ram_new(CPU_6502);
    memset(flat->ram + 0x200, NOP, 0x100);
    memcpy(flat->ram + 0x200, code, strlen(code)); // NOLINT(bugprone-not-null-terminated-result)
    flat->cpu.a = 0x55;
    flat->map.flags[IO_PAGE] = PAGE_IO;
    flat->map.read_io = read_io;
    flat->map.write_io = write_io;
    flat->map.before_displayed_store = count_displayed_store;
    flat->map.context = board;
    cpu_map_prepare(&flat->map);
    return flat;
}

static uint64_t run(struct flat_ram *flat, uint64_t now)
{
    return cpu_run_fast(&flat->cpu, &flat->bus, &flat->map, now, LIMIT);
}

TEST(a_load_takes_the_value_the_time_and_the_limit_that_the_device_gives)
{
    struct board board = {.limit = 9};
    g_autofree struct flat_ram *flat = start(&board, "\xad\x40\xfe"); /* LDA &FE40 */
    assert_int_equal(run(flat, 0), 3 + STRETCHED + 2 + 2);
    assert_int_equal(board.last.now, 3);
    assert_int_equal(board.last.address, 0xfe40);
    assert_false(board.last.is_write);
    assert_int_equal(flat->cpu.a, 0x80);
    assert_true(flat->cpu.p & FLAG_N);
}

TEST(an_access_that_raises_an_interrupt_is_the_last_instruction)
{
    for (int nmi = 0; nmi <= 1; nmi++) {
        struct board board = {.limit = LIMIT, .raises_irq = !nmi, .raises_nmi = nmi};
        g_autofree struct flat_ram *flat = start(&board, "\x8d\x4e\xfe"); /* STA &FE4E */
        assert_int_equal(run(flat, 0), 3 + STRETCHED);
        assert_true(board.last.is_write);
        assert_int_equal(board.last.value, 0x55);
        assert_int_equal(board.last.pc, 0x200);
        assert_false(flat->cpu.interrupt_due);
    }
}

TEST(a_masked_irq_stops_the_core_only_at_the_cli)
{
    struct board board = {.limit = LIMIT, .raises_irq = true};
    g_autofree struct flat_ram *flat = start(&board, "\x78\x8d\x4e\xfe\xea\x58"); /* SEI: STA &FE4E: NOP: CLI */
    run(flat, 0);
    assert_int_equal(flat->cpu.pc, 0x205);
}

TEST(a_store_is_reported_once_an_access_has_put_zero_page_on_the_screen)
{
    struct board board = {.limit = LIMIT, .displays_zero_page = true};
    g_autofree struct flat_ram *flat = start(&board, "\x8d\x01\xfe\x85\x70"); /* STA &FE01: STA &70 */
    assert_true(run(flat, run(flat, 0)) >= LIMIT);
    assert_int_equal(board.displayed_stores, 1);
    assert_int_equal(flat->ram[0x70], 0x55);
}

TEST(every_other_way_to_touch_io_is_left_to_the_exact_core)
{
    /* INC &FE40, STA &FE40,X, ADC &FE40, and a watched LDA &FE41 */
    static const char *const codes[] = {"\xee\x40\xfe", "\x9d\x40\xfe", "\x6d\x40\xfe", "\xad\x41\xfe"};
    for (size_t i = 0; i < G_N_ELEMENTS(codes); i++) {
        struct board board = {.limit = LIMIT};
        g_autofree struct flat_ram *flat = start(&board, codes[i]);
        flat->map.flags[IO_PAGE] |= TRAP_READ;
        flat->map.traps[0xfe41] = TRAP_READ;
        assert_int_equal(run(flat, 0), 0);
        assert_int_equal(flat->cpu.pc, 0x200);
        assert_int_equal(board.accesses, 0);
    }
}

TEST(an_instruction_that_ends_at_the_top_of_memory_wraps_to_zero)
{
    g_autofree struct flat_ram *flat = flat_ram_new(CPU_6502);
    flat->ram[0xfffd] = 0xad; /* LDA &0000 */
    flat->cpu.pc = 0xfffd;
    assert_int_equal(run(flat, 0), 4);
    assert_int_equal(flat->cpu.pc, 0);
}

/* Whatever the opcode, with an index that carries, a device that stretches its cycle, and decimal mode. */
TEST(nothing_is_started_past_the_limit_that_could_outlast_the_quiet)
{
    unsigned started = 0;
    struct board board = {.is_slowest = true};
    g_autofree struct flat_ram *flat = start(&board, "");
    memset(flat->ram, 0xf0, 0x100);
    for (unsigned trial = 0; trial < 256 * 8 * CPU_LONGEST_INSTRUCTION_CYCLES; trial++) {
        uint8_t high = trial & 0x100 ? IO_PAGE : 0x40, flags = trial & 0x200 ? 0xef : FLAG_ONE;
        memcpy(flat->ram + 0x200, (uint8_t[]){(uint8_t)trial, 0xf0, high}, 3);
        flat->cpu = (struct cpu){.type = trial >> 10 & 1, .pc = 0x200, .x = 0x20, .y = 0x20, .s = 0xf0, .p = flags};
        flat->bus.quiet_until = LIMIT + 1 + (trial >> 11);
        uint64_t reached = run(flat, LIMIT);
        assert_in_range(reached, LIMIT, flat->bus.quiet_until);
        started += reached > LIMIT;
    }
    assert_true(started > 256 * 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_load_takes_the_value_the_time_and_the_limit_that_the_device_gives),
        cmocka_unit_test(an_access_that_raises_an_interrupt_is_the_last_instruction),
        cmocka_unit_test(a_masked_irq_stops_the_core_only_at_the_cli),
        cmocka_unit_test(a_store_is_reported_once_an_access_has_put_zero_page_on_the_screen),
        cmocka_unit_test(every_other_way_to_touch_io_is_left_to_the_exact_core),
        cmocka_unit_test(an_instruction_that_ends_at_the_top_of_memory_wraps_to_zero),
        cmocka_unit_test(nothing_is_started_past_the_limit_that_could_outlast_the_quiet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

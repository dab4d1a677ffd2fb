/* The fast core's own accesses to I/O, and where it must go back to the run loop. */
#include "support/test.h"

#include "cpu/flat_ram.h"

#include <glib.h>
#include <string.h>

enum { IO_PAGE = 0xfe, STRETCHED = 2, NOP = 0xea, LIMIT = 100 };

struct board {
    struct flat_ram *flat;
    struct cpu_io last; /* as the core gave it */
    unsigned accesses, displayed_stores;
    /* What an access does */
    uint64_t limit;
    bool raises_irq, raises_nmi, displays_zero_page;
};

static void access_io(void *context, struct cpu_io *io)
{
    struct board *board = context;
    board->last = *io;
    board->accesses++;
    io->value = 0x80;
    io->now += STRETCHED;
    io->limit = board->limit;
    board->flat->bus.irq = board->raises_irq;
    board->flat->bus.nmi = board->raises_nmi;
    board->flat->map.flags[0] = board->displays_zero_page ? PAGE_DISPLAYED : 0;
    cpu_map_prepare(&board->flat->map);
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
    flat->map.access_io = access_io;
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_load_takes_the_value_the_time_and_the_limit_that_the_device_gives),
        cmocka_unit_test(an_access_that_raises_an_interrupt_is_the_last_instruction),
        cmocka_unit_test(a_masked_irq_stops_the_core_only_at_the_cli),
        cmocka_unit_test(a_store_is_reported_once_an_access_has_put_zero_page_on_the_screen),
        cmocka_unit_test(every_other_way_to_touch_io_is_left_to_the_exact_core),
        cmocka_unit_test(an_instruction_that_ends_at_the_top_of_memory_wraps_to_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The CPU on a caller's bus. Cycle counts are from the MCS6500 programming manual. */
#include "support/test.h"
#include <pitwall.h>

#include <string.h>

enum { START = 0x200, ON_NMI = 0x300, ON_RESET = 0x400, ON_IRQ = 0x500, NOP = 0xea };

static struct board {
    struct pw_cpu *cpu;
    uint8_t ram[0x10000];
    unsigned cycles, irq_from_cycle;
    bool steps_itself;
} board;

static void tick(struct board *self)
{
    if (++self->cycles == self->irq_from_cycle)
        pw_cpu_set_lines(self->cpu, true, false);
    if (self->steps_itself)
        assert_false(pw_cpu_step(self->cpu));
}

static uint8_t read_ram(void *context, uint16_t address)
{
    struct board *self = context;
    tick(self);
    return self->ram[address];
}

static void write_ram(void *context, uint16_t address, uint8_t value)
{
    struct board *self = context;
    tick(self);
    self->ram[address] = value;
}

static struct pw_cpu *fit(const char *type)
{
    pw_cpu_destroy(board.cpu);
    board = (struct board){.cpu = pw_cpu_create(type, read_ram, write_ram, &board, NULL)};
    memset(board.ram, NOP, sizeof board.ram);
    memcpy(board.ram + 0xfffa, (const uint8_t[]){0, ON_NMI >> 8, 0, ON_RESET >> 8, 0, ON_IRQ >> 8}, 6);
    pw_cpu_set_register(board.cpu, PW_PC, START);
    return board.cpu;
}

static unsigned pc_after(unsigned steps)
{
    while (steps--)
        assert_true(pw_cpu_step(board.cpu));
    return pw_cpu_get_register(board.cpu, PW_PC);
}

TEST(it_starts_as_the_header_says_and_resets_in_seven_cycles)
{
    struct pw_cpu *cpu = fit(NULL);
    assert_int_equal(pw_cpu_get_register(cpu, PW_S), 0xfd);
    assert_int_equal(pw_cpu_get_register(cpu, PW_P) & 0xcf, 0x04);
    assert_false(pw_cpu_get_register(cpu, PW_A) || pw_cpu_get_register(cpu, PW_X) || pw_cpu_get_register(cpu, PW_Y));
    pw_cpu_reset(cpu);
    assert_int_equal(pc_after(1), ON_RESET);
    assert_int_equal(board.cycles, 7);
}

TEST(an_irq_in_an_instructions_last_cycle_waits_for_the_next)
{
    for (unsigned cycle = 1; cycle <= 2; cycle++) {
        pw_cpu_set_register(fit("6502"), PW_P, 0);
        board.irq_from_cycle = cycle;
        assert_int_equal(pc_after(cycle + 1), ON_IRQ);
        assert_int_equal(board.cycles, 2 * cycle + 7);
        assert_int_equal(board.ram[0x1fc], cycle);
    }
}

TEST(an_nmi_is_taken_once_for_each_edge)
{
    pw_cpu_set_lines(fit("6502"), false, true);
    assert_int_equal(pc_after(2), ON_NMI);
    assert_int_equal(pc_after(5), ON_NMI + 5);
}

TEST(only_the_6502_jams_and_a_reset_frees_it)
{
    fit("65C12");
    board.ram[START] = 0x02;
    assert_int_equal(pc_after(1), START + 2);

    struct pw_cpu *cpu = fit("6502");
    board.ram[START] = 0x02;
    assert_false(pw_cpu_step(cpu));
    assert_false(pw_cpu_step(cpu));
    pw_cpu_reset(cpu);
    assert_int_equal(pc_after(1), ON_RESET);
}

TEST(misuse_is_refused)
{
    struct pw_error error;
    assert_null(pw_cpu_create("z80", read_ram, write_ram, NULL, &error));
    assert_contains(error.message, "65c12");
    assert_null(pw_cpu_create(NULL, NULL, write_ram, NULL, &error));
    assert_contains(error.message, "`read`");
    assert_null(pw_cpu_create(NULL, read_ram, NULL, NULL, NULL));

    assert_false(pw_cpu_step(NULL) || pw_cpu_get_register(NULL, PW_S));
    pw_cpu_reset(NULL);
    pw_cpu_set_lines(NULL, true, true);
    pw_cpu_set_register(NULL, PW_A, 1);

    fit(NULL);
    board.steps_itself = true;
    assert_int_equal(pc_after(1), START + 1);
    assert_int_equal(board.cycles, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_starts_as_the_header_says_and_resets_in_seven_cycles),
        cmocka_unit_test(an_irq_in_an_instructions_last_cycle_waits_for_the_next),
        cmocka_unit_test(an_nmi_is_taken_once_for_each_edge),
        cmocka_unit_test(only_the_6502_jams_and_a_reset_frees_it),
        cmocka_unit_test(misuse_is_refused),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    pw_cpu_destroy(board.cpu);
    return failures;
}

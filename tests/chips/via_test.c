/* Expected values are from Rockwell's R6522 data sheet: figures 9 and 10 for the handshakes, 15, 16, 18 and 19 for the
 * timers, and 22 to 28 for shifting. Its N + 1.5 cycles from the end of a write fall in tick N + 2. */
#include "support/test.h"

#include "base/cycles.h"
#include "chips/via.h"

enum { START = 1000 };

static bool cb1_output(const struct via *via)
{
    return !via->shift_clock_low;
}

static struct via via_with(uint8_t acr, uint8_t pcr, uint8_t enabled)
{
    struct via via;
    via_power_on(&via);
    via_write(&via, VIA_ACR, acr, 1);
    via_write(&via, VIA_PCR, pcr, 2);
    via_write(&via, VIA_IER, VIA_FLAG_ANY | enabled, 3);
    return via;
}

static void start_timer(struct via *via, enum via_reg low, uint16_t count)
{
    via_write(via, low, (uint8_t)count, START - 1);
    via_write(via, low + 1, (uint8_t)(count >> 8), START);
}

static bool irq_at(struct via *via, uint64_t now)
{
    via_advance(via, now);
    return via_irq(via);
}

static void pulse_c1(struct via *via, enum via_side side, uint64_t now)
{
    via_set_c1(via, side, false, now);
    via_set_c1(via, side, true, now);
}

TEST(free_running_t1_repeats_every_latch_plus_two)
{
    struct via via = via_with(VIA_ACR_T1_FREE_RUNS, 0, VIA_FLAG_T1);
    start_timer(&via, VIA_T1C_LOW, 100);
    uint64_t first = via_next_event(&via);
    assert_int_equal(first, START + 102);
    assert_false(irq_at(&via, first - 1));
    assert_true(irq_at(&via, first));
    via_read(&via, VIA_T1C_LOW, first + 10); /* A late acknowledge must not shift the period. */
    assert_int_equal(via_next_event(&via), first + 102);
}

TEST(a_rewritten_latch_changes_only_the_next_period)
{
    struct via via = via_with(VIA_ACR_T1_FREE_RUNS, 0, VIA_FLAG_T1);
    start_timer(&via, VIA_T1C_LOW, 100);
    via_write(&via, VIA_T1L_LOW, 40, START + 110);
    via_write(&via, VIA_T1L_HIGH, 0, START + 111);
    assert_int_equal(via_next_event(&via), START + 204);
    via_read(&via, VIA_T1C_LOW, START + 210);
    assert_int_equal(via_next_event(&via), START + 204 + 42);
}

TEST(one_shot_t1_holds_pb7_low_once)
{
    struct via via = via_with(VIA_ACR_T1_DRIVES_PB7, 0, VIA_FLAG_T1);
    start_timer(&via, VIA_T1C_LOW, 10);
    assert_int_equal(via_peek(&via, VIA_ORB, START + 11), 0x7f);
    assert_int_equal(via_peek(&via, VIA_ORB, START + 12), 0xff);
    via_read(&via, VIA_T1C_LOW, START + 13);
    assert_int_equal(via_next_event(&via), NEVER);
    assert_int_equal(via_peek(&via, VIA_ORB, START + 25), 0xff);
}

TEST(t2_interrupts_once_and_counts_on)
{
    struct via via = via_with(0, 0, VIA_FLAG_T2);
    start_timer(&via, VIA_T2C_LOW, 5);
    assert_int_equal(via_next_event(&via), START + 7);
    assert_true(irq_at(&via, START + 7));
    assert_int_equal(via_read(&via, VIA_T2C_LOW, START + 9), 0xfd);
    assert_false(irq_at(&via, START + 200000));
}

TEST(t2_counts_falls_of_pb6_and_not_time)
{
    struct via via = via_with(VIA_ACR_T2_COUNTS_PB6, 0, VIA_FLAG_T2);
    start_timer(&via, VIA_T2C_LOW, 2);
    for (int pulse = 0; pulse < 3; pulse++) {
        uint64_t now = START + 100 * (pulse + 1);
        assert_false(irq_at(&via, now));
        assert_int_equal(via_peek(&via, VIA_T2C_LOW, now), 2 - pulse);
        via_set_port(&via, VIA_B, 0xbf, now);
        via_set_port(&via, VIA_B, 0xff, now + 1);
    }
    assert_true(via_irq(&via));
}

TEST(a_peek_clears_nothing)
{
    struct via via = via_with(0, 0, VIA_FLAG_T1);
    start_timer(&via, VIA_T1C_LOW, 1);
    via_peek(&via, VIA_T1C_LOW, START + 50);
    assert_int_equal(via_peek(&via, VIA_IFR, START + 50), VIA_FLAG_ANY | VIA_FLAG_T1);
}

/* Plays the device on CB1 and CB2 for a while, and returns the bits that it took on rising edges. */
static unsigned follow_shift_clock(struct via *via, uint8_t sent, uint64_t ticks, unsigned *bits, uint64_t *bit_ticks)
{
    unsigned taken = 0;
    uint64_t last_rise = 0;
    *bits = 0;
    for (uint64_t now = START + 1; now <= START + ticks; now++) {
        bool was_high = cb1_output(via);
        via_advance(via, now);
        if (was_high && !cb1_output(via))
            via_set_c2(via, VIA_B, sent << *bits % 8 & 0x80, now);
        if (!was_high && cb1_output(via)) {
            taken = taken << 1 | via_c2_output(via, VIA_B);
            *bit_ticks = now - last_rise;
            last_rise = now;
            ++*bits;
        }
    }
    return taken;
}

static struct via via_shifting(enum via_shift_mode mode)
{
    struct via via = via_with((uint8_t)(mode << 2), 0, VIA_FLAG_SR);
    start_timer(&via, VIA_T2C_LOW, 3);
    via_write(&via, VIA_SR, 0xa7, START);
    return via;
}

TEST(internal_clocks_shift_eight_bits_and_stop)
{
    static const struct {
        enum via_shift_mode mode;
        uint64_t bit_ticks;
        bool inwards;
    } rows[] = {{VIA_SHIFT_IN_T2, 2 * (3 + 2), true},
                {VIA_SHIFT_IN_CLOCK, 2, true},
                {VIA_SHIFT_OUT_T2, 2 * (3 + 2), false},
                {VIA_SHIFT_OUT_CLOCK, 2, false}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct via via = via_shifting(rows[i].mode);
        unsigned bits;
        uint64_t bit_ticks = 0;
        unsigned taken = follow_shift_clock(&via, 0x3c, 500, &bits, &bit_ticks);
        assert_int_equal(bits, 8);
        assert_int_equal(bit_ticks, rows[i].bit_ticks);
        assert_int_equal(taken, rows[i].inwards ? 0xff : 0xa7);
        assert_true(via_irq(&via));
        assert_int_equal(via_read(&via, VIA_SR, START + 501), rows[i].inwards ? 0x3c : 0xa7);
        assert_false(via_irq(&via));
    }
}

TEST(the_flag_of_a_shifted_byte_is_never_late)
{
    static const enum via_shift_mode modes[] = {VIA_SHIFT_IN_T2, VIA_SHIFT_IN_CLOCK, VIA_SHIFT_OUT_T2,
                                                VIA_SHIFT_OUT_CLOCK};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        struct via via = via_shifting(modes[i]);
        while (!via_irq(&via)) {
            uint64_t next = via_next_event(&via);
            assert_in_range(next, START, START + 100);
            assert_false(irq_at(&via, next - 1));
            via_advance(&via, next);
        }
    }
}

TEST(free_running_output_repeats_the_byte_with_no_flag)
{
    struct via via = via_shifting(VIA_SHIFT_OUT_FOR_EVER);
    unsigned bits;
    uint64_t bit_ticks;
    assert_int_equal(follow_shift_clock(&via, 0, 24 * 10, &bits, &bit_ticks), 0xa7a7a7);
    assert_false(via_irq(&via));
}

TEST(an_external_clock_shifts_both_ways)
{
    struct via in = via_shifting(VIA_SHIFT_IN_CB1);
    struct via out = via_shifting(VIA_SHIFT_OUT_CB1);
    via_write(&in, VIA_SR, 0, START);
    for (uint64_t now = START + 1; now <= START + 8; now++) {
        assert_false(via_irq(&in) || via_irq(&out));
        pulse_c1(&out, VIA_B, now);
        via_set_c2(&in, VIA_B, via_c2_output(&out, VIA_B), now);
        pulse_c1(&in, VIA_B, now);
    }
    assert_true(!via_irq(&in) && via_irq(&out));
    assert_true(irq_at(&in, START + 9));
    assert_int_equal(via_peek(&in, VIA_SR, START + 9), 0xa7);
}

TEST(a_disabled_shift_register_moves_only_with_cb1_and_sets_no_flag)
{
    struct via via = via_shifting(VIA_SHIFT_OFF);
    assert_int_equal(via_peek(&via, VIA_SR, START + 1000), 0xa7);
    pulse_c1(&via, VIA_B, START + 1000);
    assert_int_equal(via_peek(&via, VIA_SR, START + 1001), 0x4f);
    for (uint64_t pulse = 1; pulse < 8; pulse++)
        pulse_c1(&via, VIA_B, START + 1000 + pulse);
    assert_false(irq_at(&via, START + 2000));
}

TEST(handshake_holds_c2_low_until_c1_answers)
{
    struct via via = via_with(0, 0x88, VIA_FLAG_CA1);
    via_read(&via, VIA_ORA_NO_HANDSHAKE, 10);
    via_read(&via, VIA_ORB, 11);
    assert_true(via_c2_output(&via, VIA_A) && via_c2_output(&via, VIA_B));
    via_read(&via, VIA_ORA, 12);
    via_write(&via, VIA_ORB, 0, 13);
    via_advance(&via, 100);
    assert_false(via_c2_output(&via, VIA_A) || via_c2_output(&via, VIA_B));
    pulse_c1(&via, VIA_A, 101);
    assert_true(via_c2_output(&via, VIA_A) && via_irq(&via));
    assert_false(via_c2_output(&via, VIA_B));
}

TEST(pulse_mode_drops_c2_for_one_tick)
{
    struct via via = via_with(0, 0x0a, 0);
    via_write(&via, VIA_ORA, 0, 10);
    assert_false(via_c2_output(&via, VIA_A));
    via_advance(&via, 11);
    assert_true(via_c2_output(&via, VIA_A));
}

TEST(an_independent_c2_flag_survives_a_port_read)
{
    struct via via = via_with(0, 0x20, 0);
    via_set_c2(&via, VIA_A, false, 10);
    via_set_c2(&via, VIA_B, false, 10);
    via_read(&via, VIA_ORA, 11);
    via_read(&via, VIA_ORB, 12);
    assert_int_equal(via_peek(&via, VIA_IFR, 13), VIA_FLAG_CB2);
}

TEST(a_latched_port_keeps_what_it_saw_at_c1_until_read)
{
    for (enum via_side side = VIA_A; side <= VIA_B; side++) {
        enum via_reg reg = side == VIA_A ? VIA_ORA : VIA_ORB;
        struct via via = via_with((uint8_t)(1 << side), 0, 0);
        via_set_port(&via, side, 0x12, 10);
        pulse_c1(&via, side, 11);
        via_set_port(&via, side, 0x34, 12);
        assert_int_equal(via_read(&via, reg, 13), 0x12);
        assert_int_equal(via_read(&via, reg, 14), 0x34);
    }
}

TEST(port_a_reads_its_pins_and_port_b_its_outputs)
{
    struct via via = via_with(0, 0, 0);
    for (enum via_reg reg = VIA_ORB; reg <= VIA_DDRA; reg++)
        via_write(&via, reg, 0xff, 10);
    via_set_port(&via, VIA_A, 0x0f, 11);
    via_set_port(&via, VIA_B, 0x0f, 11);
    assert_int_equal(via_read(&via, VIA_ORA, 12), 0x0f);
    assert_int_equal(via_read(&via, VIA_ORB, 13), 0xff);
}

TEST(reset_clears_the_registers_but_not_the_latches)
{
    struct via via = via_with(VIA_ACR_T1_FREE_RUNS, 0xee, VIA_FLAG_T1);
    start_timer(&via, VIA_T1C_LOW, 0x1234);
    via_reset(&via, START + 1);
    assert_int_equal(via_peek(&via, VIA_ACR, START + 2) | via_peek(&via, VIA_PCR, START + 2), 0);
    assert_int_equal(via_peek(&via, VIA_IER, START + 2), VIA_FLAG_ANY);
    assert_int_equal(via_peek(&via, VIA_T1L_HIGH, START + 2), 0x12);
}

TEST(the_system_clock_shifts_a_byte_in_within_19_ticks_and_out_within_17)
{
    for (unsigned inwards = 0; inwards < 2; inwards++) {
        struct via via = via_shifting(inwards ? VIA_SHIFT_IN_CLOCK : VIA_SHIFT_OUT_CLOCK);
        uint64_t first_fall = START + (inwards ? 3 : 2), flag = START + (inwards ? 19 : 17);
        assert_false(via_peek(&via, VIA_IFR, flag - 1) & VIA_FLAG_SR);
        assert_true(via_peek(&via, VIA_IFR, flag) & VIA_FLAG_SR);
        via_advance(&via, first_fall - 1);
        assert_true(cb1_output(&via));
        via_advance(&via, first_fall);
        assert_false(cb1_output(&via));
    }
}

TEST(an_external_clock_sets_the_flag_at_every_eighth_pulse)
{
    struct via via = via_shifting(VIA_SHIFT_OUT_CB1);
    for (uint64_t pulse = 1; pulse <= 24; pulse++) {
        pulse_c1(&via, VIA_B, START + pulse);
        assert_int_equal(via_irq(&via), pulse % 8 == 0);
        via_write(&via, VIA_IFR, VIA_FLAG_SR, START + pulse);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_running_t1_repeats_every_latch_plus_two),
        cmocka_unit_test(a_rewritten_latch_changes_only_the_next_period),
        cmocka_unit_test(one_shot_t1_holds_pb7_low_once),
        cmocka_unit_test(t2_interrupts_once_and_counts_on),
        cmocka_unit_test(t2_counts_falls_of_pb6_and_not_time),
        cmocka_unit_test(a_peek_clears_nothing),
        cmocka_unit_test(internal_clocks_shift_eight_bits_and_stop),
        cmocka_unit_test(the_flag_of_a_shifted_byte_is_never_late),
        cmocka_unit_test(free_running_output_repeats_the_byte_with_no_flag),
        cmocka_unit_test(an_external_clock_shifts_both_ways),
        cmocka_unit_test(a_disabled_shift_register_moves_only_with_cb1_and_sets_no_flag),
        cmocka_unit_test(handshake_holds_c2_low_until_c1_answers),
        cmocka_unit_test(pulse_mode_drops_c2_for_one_tick),
        cmocka_unit_test(an_independent_c2_flag_survives_a_port_read),
        cmocka_unit_test(a_latched_port_keeps_what_it_saw_at_c1_until_read),
        cmocka_unit_test(port_a_reads_its_pins_and_port_b_its_outputs),
        cmocka_unit_test(reset_clears_the_registers_but_not_the_latches),
        cmocka_unit_test(the_system_clock_shifts_a_byte_in_within_19_ticks_and_out_within_17),
        cmocka_unit_test(an_external_clock_sets_the_flag_at_every_eighth_pulse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

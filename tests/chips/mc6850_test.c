#include "support/test.h"

#include "base/cycles.h"
#include "chips/mc6850.h"

enum { BY_16 = 0x01, RESET = 0x03, F7E1 = 0x08, F8N2 = 0x10, F8N1 = 0x14, F8O1 = 0x1c, TIE = 0x20, RIE = 0x80 };
enum { CLOCK_CYCLES = 100, BIT_CYCLES = 16 * CLOCK_CYCLES };

static struct mc6850 acia_with(uint8_t control)
{
    struct mc6850 acia;
    mc6850_power_on(&acia, 8 * CLOCK_CYCLES);
    mc6850_write(&acia, MC6850_CONTROL_STATUS, control | BY_16, 0);
    return acia;
}

/* Bits in the order in which they arrive. */
static void send(struct mc6850 *acia, const char *bits)
{
    for (; *bits; bits++)
        if (*bits != ' ')
            mc6850_receive(acia, *bits == '1', 16);
}

static uint8_t receiver_status(struct mc6850 *acia)
{
    return mc6850_read(acia, MC6850_CONTROL_STATUS, 0) & ~MC6850_TDRE;
}

TEST(a_byte_arrives_in_the_middle_of_its_stop_bit)
{
    struct mc6850 acia = acia_with(F8N1 | RIE);
    send(&acia, "11 0 01010100");
    mc6850_receive(&acia, true, 7);
    assert_false(mc6850_irq(&acia));
    mc6850_receive(&acia, true, 1);
    assert_int_equal(mc6850_peek(&acia, MC6850_DATA, 0), 0x2a);
    assert_int_equal(receiver_status(&acia), MC6850_IRQ | MC6850_RDRF);
    assert_int_equal(mc6850_read(&acia, MC6850_DATA, 0), 0x2a);
    assert_false(mc6850_irq(&acia));
}

TEST(less_than_half_a_start_bit_is_ignored)
{
    struct mc6850 acia = acia_with(F8N1);
    mc6850_receive(&acia, false, 7);
    send(&acia, "1111111111");
    assert_int_equal(receiver_status(&acia), 0);
}

TEST(parity_and_the_first_stop_bit_are_checked)
{
    static const struct {
        const char *bits;
        uint8_t format, byte, errors;
    } frames[] = {
        {"0 1000011 1 1", F7E1, 0x61, 0},        {"0 1000011 0 1", F7E1, 0x61, MC6850_PE},
        {"0 11000000 1 1", F8O1, 0x03, 0},       {"0 11000000 0 1", F8O1, 0x03, MC6850_PE},
        {"0 11110000 0", F8N1, 0x0f, MC6850_FE}, {"0 11110000 1 0", F8N2, 0x0f, 0},
    };
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        struct mc6850 acia = acia_with(frames[i].format);
        send(&acia, frames[i].bits);
        assert_int_equal(receiver_status(&acia), MC6850_RDRF | frames[i].errors);
        assert_int_equal(mc6850_read(&acia, MC6850_DATA, 0), frames[i].byte);
    }
}

TEST(a_bad_stop_bit_does_not_upset_the_next_byte)
{
    struct mc6850 acia = acia_with(F8N1);
    send(&acia, "0 00100000 0 1");
    mc6850_read(&acia, MC6850_DATA, 0);
    send(&acia, "0 01100000 1");
    assert_int_equal(receiver_status(&acia), MC6850_RDRF);
    assert_int_equal(mc6850_read(&acia, MC6850_DATA, 0), 6);
}

TEST(an_overrun_shows_after_the_good_byte_is_read)
{
    struct mc6850 acia = acia_with(F8N1);
    send(&acia, "0 10000000 1  0 01000000 1");
    assert_int_equal(receiver_status(&acia), MC6850_RDRF);
    assert_int_equal(mc6850_read(&acia, MC6850_DATA, 0), 1);
    assert_int_equal(receiver_status(&acia), MC6850_RDRF | MC6850_OVRN);
    mc6850_read(&acia, MC6850_DATA, 0);
    assert_int_equal(receiver_status(&acia), 0);
}

TEST(a_rise_of_dcd_is_latched_until_data_is_read)
{
    struct mc6850 acia = acia_with(F8N1 | RIE);
    mc6850_set_dcd(&acia, true);
    mc6850_set_dcd(&acia, false);
    assert_int_equal(receiver_status(&acia), MC6850_IRQ | MC6850_DCD);
    mc6850_set_dcd(&acia, true);
    mc6850_read(&acia, MC6850_DATA, 0);
    assert_int_equal(receiver_status(&acia), MC6850_DCD);
    mc6850_set_dcd(&acia, false);
    assert_int_equal(receiver_status(&acia), 0);
}

TEST(the_transmitter_is_double_buffered)
{
    struct mc6850 acia = acia_with(F8N2 | TIE);
    assert_true(mc6850_irq(&acia));
    mc6850_write(&acia, MC6850_DATA, 1, 10);
    assert_false(mc6850_irq(&acia));
    assert_int_equal(mc6850_next_event(&acia), 2 * BIT_CYCLES);
    mc6850_write(&acia, MC6850_DATA, 2, 2 * BIT_CYCLES + 10);
    assert_int_equal(mc6850_read(&acia, MC6850_CONTROL_STATUS, 13 * BIT_CYCLES - 1), 0);
    assert_int_equal(mc6850_read(&acia, MC6850_CONTROL_STATUS, 13 * BIT_CYCLES), MC6850_IRQ | MC6850_TDRE);
    assert_int_equal(mc6850_next_event(&acia), NEVER);
    mc6850_set_cts(&acia, true);
    assert_int_equal(mc6850_read(&acia, MC6850_CONTROL_STATUS, 13 * BIT_CYCLES), MC6850_CTS);
}

TEST(master_reset_clears_and_holds_both_halves)
{
    struct mc6850 acia = acia_with(F8N1 | RIE);
    send(&acia, "0 10000000 1");
    mc6850_write(&acia, MC6850_CONTROL_STATUS, RESET | RIE | TIE, 0);
    send(&acia, "0000000000000000000000000000000000000000000000001111");
    assert_int_equal(mc6850_read(&acia, MC6850_CONTROL_STATUS, 0), 0);
}

TEST(the_receiver_looks_empty_while_dcd_is_high)
{
    struct mc6850 acia = acia_with(F8N1);
    send(&acia, "0 10000000 1");
    mc6850_set_dcd(&acia, true);
    assert_int_equal(receiver_status(&acia), MC6850_DCD);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_byte_arrives_in_the_middle_of_its_stop_bit),
        cmocka_unit_test(less_than_half_a_start_bit_is_ignored),
        cmocka_unit_test(parity_and_the_first_stop_bit_are_checked),
        cmocka_unit_test(a_bad_stop_bit_does_not_upset_the_next_byte),
        cmocka_unit_test(an_overrun_shows_after_the_good_byte_is_read),
        cmocka_unit_test(a_rise_of_dcd_is_latched_until_data_is_read),
        cmocka_unit_test(the_transmitter_is_double_buffered),
        cmocka_unit_test(master_reset_clears_and_holds_both_halves),
        cmocka_unit_test(the_receiver_looks_empty_while_dcd_is_high),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

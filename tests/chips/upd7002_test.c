/* Expected values are from NEC's data sheet: its typical times, and its table "Bit Function". */
#include "support/test.h"

#include "base/cycles.h"
#include "chips/upd7002.h"

enum { TWELVE_BITS = 0x08, NOT_BUSY = 0x40, NOT_ENDED = 0x80 };

static struct upd7002 converting(uint8_t control, uint16_t input)
{
    struct upd7002 adc;
    upd7002_power_on(&adc);
    upd7002_set_input(&adc, control & 3, input);
    upd7002_write(&adc, UPD7002_STATUS, control, 100);
    return adc;
}

TEST(eight_bits_take_4_ms_and_twelve_take_10)
{
    struct upd7002 coarse = converting(1, 0xabcd);
    assert_int_equal(upd7002_next_event(&coarse), 100 + 8000);
    assert_int_equal(upd7002_read(&coarse, UPD7002_HIGH, 8100), 0xab);
    assert_int_equal(upd7002_read(&coarse, UPD7002_LOW, 8100), 0x00);

    struct upd7002 fine = converting(TWELVE_BITS | 2, 0xabcd);
    assert_int_equal(upd7002_read(&fine, UPD7002_STATUS, 20099), NOT_ENDED);
    assert_int_equal(upd7002_read(&fine, UPD7002_STATUS, 20100), NOT_BUSY | 0x20 | TWELVE_BITS | 2);
    assert_int_equal(upd7002_read(&fine, UPD7002_LOW, 20100), 0xc0);
    assert_int_equal(upd7002_next_event(&fine), NEVER);
}

TEST(the_end_of_conversion_lasts_until_the_high_byte_is_read)
{
    struct upd7002 adc = converting(0, 0x1234);
    assert_false(upd7002_end_of_conversion(&adc));
    upd7002_advance(&adc, 9000);
    assert_int_equal(upd7002_peek(&adc, UPD7002_HIGH, 9000), 0x12);
    upd7002_read(&adc, UPD7002_LOW, 9000);
    assert_true(upd7002_end_of_conversion(&adc));
    upd7002_read(&adc, UPD7002_HIGH, 9000);
    assert_false(upd7002_end_of_conversion(&adc));
}

TEST(a_new_conversion_abandons_the_old_one)
{
    struct upd7002 adc = converting(0, 0xffff);
    upd7002_write(&adc, UPD7002_STATUS, 3, 8000);
    assert_int_equal(upd7002_read(&adc, UPD7002_STATUS, 15999), NOT_ENDED);
    assert_int_equal(upd7002_read(&adc, UPD7002_HIGH, 16000), UPD7002_AT_REST >> 8);
}

TEST(it_describes_a_conversion_under_way)
{
    struct upd7002 adc = converting(TWELVE_BITS | 1, 5);
    AUTO_READOUT readout = {0};
    upd7002_describe(&adc, 19100, &readout);
    assert_reading(&readout, "conversion", "precision", 12, "bits");
    assert_reading(&readout, "conversion", "ends in", 1000, "cycles");
    assert_reading(&readout, "inputs", "CH1", 5, "");
}

TEST(the_status_describes_the_last_result_until_the_next_is_ready)
{
    struct upd7002 adc = converting(TWELVE_BITS | 2, 0x4000);
    upd7002_write(&adc, UPD7002_STATUS, 1, 30000);
    assert_int_equal(upd7002_read(&adc, UPD7002_STATUS, 37999), NOT_ENDED | 0x10 | TWELVE_BITS | 2);
    assert_int_equal(upd7002_read(&adc, UPD7002_STATUS, 38000), NOT_BUSY | 0x20 | 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_bits_take_4_ms_and_twelve_take_10),
        cmocka_unit_test(the_end_of_conversion_lasts_until_the_high_byte_is_read),
        cmocka_unit_test(a_new_conversion_abandons_the_old_one),
        cmocka_unit_test(it_describes_a_conversion_under_way),
        cmocka_unit_test(the_status_describes_the_last_result_until_the_next_is_ready),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

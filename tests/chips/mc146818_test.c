#include "support/test.h"

#include "chips/mc146818.h"
#include <pitwall/types.h>

#define SECOND ((uint64_t)PW_CYCLES_PER_SECOND)
enum { HOURS_24 = 0x02, BINARY = 0x04, SET = 0x80, UPDATE_ENDED = 0x10, ALARM = 0x20, PERIODIC = 0x40, IRQ = 0x80 };

static const uint8_t time_registers[] = {MC146818_YEAR,  MC146818_MONTH,   MC146818_DATE,   MC146818_WEEKDAY,
                                         MC146818_HOURS, MC146818_MINUTES, MC146818_SECONDS};

static void put(struct mc146818 *rtc, uint8_t address, uint8_t value, uint64_t now)
{
    mc146818_strobe_address(rtc, address);
    mc146818_write(rtc, value, now);
}

static uint8_t get(struct mc146818 *rtc, uint8_t address, uint64_t now)
{
    mc146818_strobe_address(rtc, address);
    return mc146818_read(rtc, now);
}

static struct mc146818 new_clock(void)
{
    struct mc146818 rtc;
    mc146818_power_on(&rtc, (const uint8_t[MC146818_RAM_SIZE]){[0] = 0x11, [49] = 0x99});
    return rtc;
}

/* A byte each for year, month, date, weekday, hours, minutes and seconds. */
static uint64_t get_time(struct mc146818 *rtc, uint64_t now)
{
    uint64_t time = 0;
    for (size_t i = 0; i < sizeof time_registers; i++)
        time = time << 8 | get(rtc, time_registers[i], now);
    return time;
}

static uint64_t a_second_after(uint64_t time, uint8_t mode)
{
    struct mc146818 rtc = new_clock();
    put(&rtc, MC146818_B, mode, 0);
    for (size_t i = sizeof time_registers; i-- > 0; time >>= 8)
        put(&rtc, time_registers[i], (uint8_t)time, 0);
    return get_time(&rtc, SECOND);
}

TEST(it_keeps_emulated_time_from_a_fixed_date)
{
    struct mc146818 rtc = new_clock();
    assert_int_equal(get_time(&rtc, SECOND - 1), 0x00010107000000);
    assert_int_equal(get_time(&rtc, (25 * 3600 + 10 * 60 + 59) * SECOND), 0x00010201011059);
    AUTO_READOUT readout = {0};
    mc146818_describe(&rtc, 26 * 3600 * SECOND, &readout);
    assert_reading(&readout, "date", "day", 2, "");
    assert_reading(&readout, "time", "hours", 2, "");
}

TEST(the_calendar_carries_in_every_mode)
{
    assert_int_equal(a_second_after(0x99123107235959, HOURS_24), 0x00010101000000);
    assert_int_equal(a_second_after(0x87022807235959, HOURS_24), 0x87030101000000);
    assert_int_equal(a_second_after(0x88022801235959, HOURS_24), 0x88022902000000);
    assert_int_equal(a_second_after(0x88113004235959, HOURS_24), 0x88120105000000);
    assert_int_equal(a_second_after(0x56091e03173b3b, HOURS_24 | BINARY), 0x560a0104000000);
    assert_int_equal(a_second_after(0x86010104115959, 0), 0x86010104920000);
    assert_int_equal(a_second_after(0x86010104925959, 0), 0x86010104810000);
    assert_int_equal(a_second_after(0x86010104915959, 0), 0x86010205120000);
}

TEST(set_and_the_divider_reset_hold_the_time)
{
    struct mc146818 rtc = new_clock();
    put(&rtc, MC146818_B, SET | HOURS_24, 0);
    assert_int_equal(get(&rtc, MC146818_SECONDS, 5 * SECOND), 0);
    put(&rtc, MC146818_A, 0x70, 5 * SECOND);
    put(&rtc, MC146818_B, HOURS_24, 5 * SECOND);
    put(&rtc, MC146818_A, 0x20, 9 * SECOND + 77);
    assert_int_equal(get(&rtc, MC146818_SECONDS, 9 * SECOND + 76 + SECOND / 2 + 2 * 1984), 0);
    assert_int_equal(get(&rtc, MC146818_SECONDS, 9 * SECOND + 77 + SECOND / 2 + 2 * 1984), 1);
}

TEST(uip_warns_for_2228_us)
{
    struct mc146818 rtc = new_clock();
    assert_int_equal(get(&rtc, MC146818_A, SECOND - 4457), 0x20);
    assert_int_equal(get(&rtc, MC146818_A, SECOND - 4456), 0xa0);
    assert_int_equal(get(&rtc, MC146818_A, SECOND), 0x20);
}

TEST(flags_stay_until_read)
{
    struct mc146818 rtc = new_clock();
    put(&rtc, MC146818_ALARM_SECONDS, 0x02, 0);
    put(&rtc, MC146818_ALARM_MINUTES, 0xff, 0);
    put(&rtc, MC146818_B, ALARM | HOURS_24, 0);
    assert_int_equal(get(&rtc, MC146818_C, SECOND), UPDATE_ENDED);
    assert_int_equal(mc146818_read(&rtc, 5 * SECOND), IRQ | ALARM | UPDATE_ENDED);
    assert_int_equal(mc146818_read(&rtc, 5 * SECOND), 0);
}

TEST(ram_follows_the_registers)
{
    struct mc146818 rtc = new_clock();
    put(&rtc, MC146818_D, 0, 0);
    put(&rtc, 64 + 20, 0x5a, 0);
    assert_int_equal(get(&rtc, MC146818_D, 0), 0x80);
    assert_int_equal(get(&rtc, 14, 0), 0x11);
    assert_int_equal(get(&rtc, 20, 0), 0x5a);
    assert_int_equal(get(&rtc, 63, 0), 0x99);
}

TEST(a_saved_clock_goes_on_from_where_it_was)
{
    struct mc146818 rtc = new_clock(), restored = {0};
    AUTO_BUFFER bytes = {0};
    struct serialiser serialiser = serialiser_saving(&bytes);
    mc146818_serialise(&serialiser, &rtc, 61 * SECOND + 5);
    serialiser = serialiser_loading(bytes.data, bytes.size);
    mc146818_serialise(&serialiser, &restored, 61 * SECOND + 5);
    assert_false(serialiser.failed);
    assert_int_equal(get_time(&restored, 62 * SECOND), 0x00010107000102);
}

TEST(the_periodic_flag_comes_half_a_period_before_uip)
{
    struct mc146818 rtc = new_clock();
    put(&rtc, MC146818_A, 0x2d, 0); /* 8 Hz */
    for (uint64_t period = 0; period < 8; period++) {
        uint64_t due = SECOND - 2 * 2228 - SECOND / 16 - (7 - period) * SECOND / 8;
        assert_int_equal(get(&rtc, MC146818_C, due - 1), 0);
        assert_int_equal(get(&rtc, MC146818_C, due), PERIODIC);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_keeps_emulated_time_from_a_fixed_date),
        cmocka_unit_test(the_calendar_carries_in_every_mode),
        cmocka_unit_test(set_and_the_divider_reset_hold_the_time),
        cmocka_unit_test(uip_warns_for_2228_us),
        cmocka_unit_test(flags_stay_until_read),
        cmocka_unit_test(ram_follows_the_registers),
        cmocka_unit_test(a_saved_clock_goes_on_from_where_it_was),
        cmocka_unit_test(the_periodic_flag_comes_half_a_period_before_uip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

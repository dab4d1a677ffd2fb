#include "sdl/output/pacer.h"
#include "sdl/output/sound_buffer.h"
#include "sdl/window.h"
#include "support/test.h"

#include <glib.h>
#include <math.h>

enum { FIELD_SAMPLES = WINDOW_SAMPLE_RATE / 50, START_US = 5000000 };

struct paced_run {
    int64_t took_us;
    unsigned shown;
};

/* Showing ends at the display's next refresh, and every sleep is a little too long. */
static struct paced_run pace(unsigned fields, unsigned speed, int64_t refresh_us)
{
    struct pacer pacer = {0};
    int64_t now = START_US;
    unsigned shown = 0;
    for (unsigned field = 0; field < fields; field++) {
        now += 100;
        if (pacer_should_show(&pacer, now, speed)) {
            now += refresh_us - now % refresh_us;
            shown++;
        }
        int64_t wait_us = pacer_wait_us(&pacer, now, speed);
        now += wait_us ? wait_us + 300 : 0;
    }
    return (struct paced_run){now - START_US, shown};
}

TEST(five_hundred_fields_take_ten_seconds_whatever_the_display)
{
    const int rates[] = {24, 30, 50, 60, 75, 144};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        struct paced_run run = pace(500, 1, G_USEC_PER_SEC / rates[i]);
        assert_in_range(run.took_us, 10000000, 10100000);
        assert_in_range(run.shown, MIN(rates[i], 50) * 9, 500);
    }
}

TEST(fast_forward_keeps_its_speed_even_on_a_slow_display)
{
    for (int64_t refresh_us = 1000; refresh_us < 50000; refresh_us *= 7) {
        struct paced_run run = pace(4000, 8, refresh_us);
        assert_in_range(run.took_us, 10000000, 10100000);
        assert_in_range(run.shown, 200, 500);
    }
}

TEST(a_short_stall_is_made_up_and_a_long_one_is_not)
{
    struct pacer pacer = {.due_us = START_US};
    assert_int_equal(pacer_wait_us(&pacer, START_US + 50000, 1), 0);
    assert_int_equal(pacer_wait_us(&pacer, START_US + 50000, 1), 0);
    assert_int_equal(pacer_wait_us(&pacer, START_US + 50000, 1), 10000);
    assert_int_equal(pacer_wait_us(&pacer, START_US + 5000000, 1), FIELD_US);
}

struct listening {
    struct sound_buffer *buffer;
    double card_rate, card_seconds, seconds;
    size_t block, made;
    float last, greatest_step;
    unsigned cycles; /* of the tone */
};

/* A 200 Hz tone at half of full scale moves by at most 0.5 * 2 pi * 200 / 48000 = 0.0131 in a sample. */
static const float smooth_step = 0.022F;

static void listen_until(struct listening *ear, double seconds)
{
    for (; ear->card_seconds < seconds; ear->card_seconds += (double)ear->block / ear->card_rate) {
        float block[2048];
        sound_buffer_take(ear->buffer, block, ear->block);
        for (size_t i = 0; i < ear->block; i++) {
            ear->greatest_step = fmaxf(ear->greatest_step, fabsf(block[i] - ear->last));
            ear->cycles += ear->last < 0 && block[i] >= 0;
            ear->last = block[i];
        }
    }
}

/* Each field comes up to 12 ms late. */
static void play_tone(struct listening *ear, unsigned seconds)
{
    int16_t samples[FIELD_SAMPLES];
    for (unsigned i = 0; i < FIELD_SAMPLES; i++)
        samples[i] = (int16_t)(16384 * sin(1 + 2 * G_PI * 200 * i / WINDOW_SAMPLE_RATE));
    for (unsigned field = 0; field < seconds * 50; field++) {
        ear->seconds += 0.02;
        listen_until(ear, ear->seconds + field * 7 % 13 / 1000.0);
        sound_buffer_put(ear->buffer, samples, FIELD_SAMPLES, 1);
    }
}

TEST(sound_neither_breaks_nor_drifts_on_a_card_with_a_wrong_clock)
{
    const struct listening cards[] = {
        {.card_rate = 48000, .block = 1104}, {.card_rate = 48200, .block = 512}, {.card_rate = 47500, .block = 1024}};
    for (size_t i = 0; i < G_N_ELEMENTS(cards); i++) {
        struct listening ear = cards[i];
        ear.buffer = sound_buffer_new();
        play_tone(&ear, 90);
        assert_int_equal(sound_buffer_health(ear.buffer).gaps, 0);
        assert_true(ear.greatest_step < smooth_step);
        /* All but the last 30 to 100 ms has been heard. */
        assert_in_range(ear.cycles, 90 * 200 - 20, 90 * 200 - 6);
        sound_buffer_free(ear.buffer);
    }
}

TEST(a_pause_makes_no_click_and_is_no_fault_but_a_stall_lengthens_the_buffer)
{
    struct listening ear = {.buffer = sound_buffer_new(), .card_rate = 48000, .block = 512};
    play_tone(&ear, 1);
    struct sound_health before = sound_buffer_health(ear.buffer);
    sound_buffer_rest(ear.buffer);
    listen_until(&ear, ear.seconds += 1);
    assert_true(ear.last == 0);
    play_tone(&ear, 1);
    assert_int_equal(sound_buffer_health(ear.buffer).gaps, 0);

    ear.seconds += 0.3;
    play_tone(&ear, 1);
    assert_int_equal(sound_buffer_health(ear.buffer).gaps, 1);
    assert_true(sound_buffer_health(ear.buffer).delay_ms > before.delay_ms);
    assert_true(ear.greatest_step < smooth_step);
    sound_buffer_free(ear.buffer);
}

TEST(a_card_that_stops_taking_sound_leaves_no_lasting_delay)
{
    struct listening ear = {.buffer = sound_buffer_new(), .card_rate = 48000, .block = 512, .card_seconds = 5};
    play_tone(&ear, 5);
    listen_until(&ear, 7);
    assert_in_range(ear.cycles, 1, 200 / 4);
    sound_buffer_free(ear.buffer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(five_hundred_fields_take_ten_seconds_whatever_the_display),
        cmocka_unit_test(fast_forward_keeps_its_speed_even_on_a_slow_display),
        cmocka_unit_test(a_short_stall_is_made_up_and_a_long_one_is_not),
        cmocka_unit_test(sound_neither_breaks_nor_drifts_on_a_card_with_a_wrong_clock),
        cmocka_unit_test(a_pause_makes_no_click_and_is_no_fault_but_a_stall_lengthens_the_buffer),
        cmocka_unit_test(a_card_that_stops_taking_sound_leaves_no_lasting_delay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The sound chip, judged by measuring its samples. */
#include "support/test.h"

#include "av/audio.h"

#include <glib.h>
#include <math.h>
#include <string.h>

enum { RATE = 48000, SECOND = PW_CYCLES_PER_SECOND, PERIODIC = 0xe0, WHITE = 0xe4, FROM_TONE_3 = 3 };

struct rig {
    struct sn76489 chip;
    struct audio *audio;
    unsigned rate;
    uint64_t now;
    size_t count;
    int16_t samples[AUDIO_QUEUE_SECONDS * RATE];
};

static void free_rig(struct rig *rig)
{
    audio_free(rig->audio);
    g_free(rig);
}
typedef struct rig Rig;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, free_rig)

static struct rig *new_rig(unsigned rate)
{
    struct rig *rig = g_new0(struct rig, 1);
    sn76489_power_on(&rig->chip);
    rig->rate = rate;
    rig->audio = rate ? audio_new(rate, NULL) : NULL;
    return rig;
}

static void run(struct rig *rig, uint64_t cycles)
{
    rig->now += cycles;
    audio_advance(rig->audio, &rig->chip, rig->now);
}

static void write_byte(struct rig *rig, unsigned byte)
{
    sn76489_set_pins(&rig->chip, true, (uint8_t)byte, rig->now);
    sn76489_set_pins(&rig->chip, false, (uint8_t)byte, rig->now);
}

static void set_volume(struct rig *rig, unsigned channel, unsigned attenuation)
{
    write_byte(rig, 0x90 | channel << 5 | attenuation);
}

static void set_tone(struct rig *rig, unsigned channel, unsigned period, unsigned attenuation)
{
    write_byte(rig, 0x80 | channel << 5 | (period & 0x0f));
    write_byte(rig, period >> 4);
    set_volume(rig, channel, attenuation);
}

static void take(struct rig *rig)
{
    rig->count = audio_take(rig->audio, rig->samples, G_N_ELEMENTS(rig->samples));
}

/* Lets the DC blocker settle, and then keeps half a second. */
static void listen(struct rig *rig)
{
    run(rig, SECOND / 5);
    take(rig);
    run(rig, SECOND / 2);
    take(rig);
}

/* The amplitude at one frequency, through a Hann window. */
static double amplitude(const struct rig *rig, double hz)
{
    double in_phase = 0, quadrature = 0, count = (double)rig->count;
    for (size_t i = 0; i < rig->count; i++) {
        double weighted = rig->samples[i] * (1 - cos(2 * G_PI * (double)i / count));
        in_phase += weighted * cos(2 * G_PI * hz * (double)i / rig->rate);
        quadrature += weighted * sin(2 * G_PI * hz * (double)i / rig->rate);
    }
    return 2 * hypot(in_phase, quadrature) / count;
}

static double decibels(double ratio)
{
    return 20 * log10(ratio);
}

/* From the first rising edge to the last. */
static double frequency(const struct rig *rig)
{
    size_t first = 0, last = 0, rises = 0;
    for (size_t i = 1; i < rig->count; i++) {
        if (rig->samples[i - 1] >= 1500 || rig->samples[i] < 1500)
            continue;
        first = rises++ ? first : i;
        last = i;
    }
    return (double)(rises - 1) * rig->rate / (double)(last - first);
}

static int peak(const struct rig *rig)
{
    int most = 0;
    for (size_t i = 0; i < rig->count; i++)
        most = MAX(most, ABS(rig->samples[i]));
    return most;
}

static void assert_near(double value, double expected, double margin)
{
    assert_float_equal(value, expected, margin);
}

TEST(a_tone_of_period_n_is_125000_over_n_hz)
{
    static const unsigned periods[] = {17, 125, 284, 1023, 0};
    static const unsigned rates[] = {48000, 44100, 22050, 96000, 8000};
    for (size_t i = 0; i < G_N_ELEMENTS(periods); i++) {
        g_autoptr(Rig) rig = new_rig(rates[i]);
        set_tone(rig, i % SN76489_TONES, periods[i], 0);
        listen(rig);
        double hz = 125000.0 / (periods[i] ? periods[i] : 1024);
        assert_near(frequency(rig), hz, hz / 2500);
        /* The fundamental of a square wave from 0 to 8000. */
        assert_near(decibels(amplitude(rig, hz) / (8000 * 2 / G_PI)), 0, 0.3);
    }
}

TEST(each_step_of_volume_is_2_db_and_the_last_is_silent)
{
    g_autoptr(Rig) rig = new_rig(RATE);
    double loudest = 0;
    for (unsigned attenuation = 0; attenuation < SN76489_OFF; attenuation++) {
        set_tone(rig, 0, 125, attenuation);
        listen(rig);
        loudest = attenuation ? loudest : amplitude(rig, 1000);
        assert_near(decibels(amplitude(rig, 1000) / loudest), -2.0 * attenuation, 0.05);
    }
    set_volume(rig, 0, SN76489_OFF);
    listen(rig);
    assert_int_equal(peak(rig), 0);
}

TEST(periodic_noise_is_one_pulse_in_15_shifts)
{
    for (unsigned rate = 0; rate <= FROM_TONE_3; rate++) {
        g_autoptr(Rig) rig = new_rig(RATE);
        set_tone(rig, 2, 50, SN76489_OFF);
        write_byte(rig, PERIODIC | rate);
        set_volume(rig, SN76489_NOISE, 0);
        listen(rig);
        double shift_hz = rate == FROM_TONE_3 ? 125000.0 / 50 : 4e6 / (512 << rate);
        assert_near(frequency(rig), shift_hz / 15, 0.1);
        assert_true(amplitude(rig, shift_hz) < 1); /* A pulse one shift wide has no fifteenth harmonic. */
    }
}

/* At period 125 a shift lasts 48 samples, so each bit can be read back from the size of the step that starts it. */
TEST(white_noise_obeys_its_15_bit_feedback)
{
    enum { BITS = 1000, BIT_SAMPLES = 48, FIRST_SHIFT = 1024 * RATE / 250000 };
    g_autoptr(Rig) rig = new_rig(RATE);
    set_tone(rig, 2, 125, SN76489_OFF);
    write_byte(rig, WHITE | FROM_TONE_3);
    set_volume(rig, SN76489_NOISE, 0);
    run(rig, SECOND + SECOND / 10);
    take(rig);
    bool bits[BITS] = {false};
    for (size_t i = 1; i < BITS; i++) {
        const int16_t *edge = rig->samples + FIRST_SHIFT + (i - 1) * BIT_SAMPLES;
        bits[i] = bits[i - 1] != (ABS(edge[BIT_SAMPLES / 2] - edge[-BIT_SAMPLES / 2]) > 4000);
        assert_int_equal(bits[i], i < 15 ? i == 14 : bits[i - 15] != bits[i - 14]);
    }
}

TEST(white_noise_repeats_after_32767_shifts_and_no_fewer)
{
    g_autoptr(Rig) rig = new_rig(0);
    write_byte(rig, WHITE);
    uint16_t seed = rig->chip.noise_register;
    unsigned shifts = 0;
    do {
        run(rig, 256);
        shifts++;
    } while (rig->chip.noise_register != seed);
    assert_int_equal(shifts, 32767);
}

TEST(harmonics_past_the_output_rate_do_not_fold_back)
{
    g_autoptr(Rig) rig = new_rig(RATE);
    set_tone(rig, 0, 10, 0);
    listen(rig);
    for (int harmonic = 3; harmonic <= 19; harmonic += 2) {
        double folded = fabs(remainder(12500.0 * harmonic, RATE));
        assert_true(decibels(amplitude(rig, folded) / amplitude(rig, 12500)) < -60);
    }
    for (unsigned period = 1; period <= 5; period++) {
        set_tone(rig, 0, period, 0);
        listen(rig);
        assert_true(decibels(peak(rig) / 4000.0) < -40);
    }
}

/* An inaudible tone averages half its volume, which a program changes without ever releasing write enable. */
TEST(samples_can_be_played_through_the_volume)
{
    for (unsigned period = 1; period <= 8; period++) {
        g_autoptr(Rig) rig = new_rig(RATE);
        set_tone(rig, 1, period, 0);
        for (int half_wave = 0; half_wave < 500; half_wave++) {
            sn76489_set_pins(&rig->chip, true, half_wave % 2 ? 0xb0 : 0xbf, rig->now);
            run(rig, SECOND / 1000);
        }
        take(rig);
        assert_near(decibels(amplitude(rig, 500) / (4000 * 2 / G_PI)), 0, 0.1);
    }
}

TEST(data_is_ignored_unless_write_enable_is_active)
{
    g_autoptr(Rig) rig = new_rig(RATE);
    sn76489_set_pins(&rig->chip, false, 0x90, 0);
    listen(rig);
    assert_int_equal(peak(rig), 0);
}

TEST(a_data_byte_goes_to_the_latched_register)
{
    g_autoptr(Rig) rig = new_rig(0);
    set_tone(rig, 2, 0x123, 3);
    write_byte(rig, 0x05);
    write_byte(rig, 0xce);
    write_byte(rig, PERIODIC);
    write_byte(rig, 0x07);
    AUTO_READOUT readout = {0};
    sn76489_describe(&rig->chip, 0, &readout);
    assert_reading(&readout, "tone 3 (SOUND 1)", "period", 302, "");
    assert_reading(&readout, "tone 3 (SOUND 1)", "pitch", 414, "Hz");
    assert_reading(&readout, "tone 3 (SOUND 1)", "volume", -10, "dB");
    assert_reading(&readout, "noise (SOUND 0)", "kind", 1, "white");
    assert_reading(&readout, "noise (SOUND 0)", "shifts", 413, "a second");
    assert_reading(&readout, "noise (SOUND 0)", "volume", 0, "off");
}

static GByteArray *saved(struct sn76489 *chip)
{
    struct buffer bytes = {0};
    struct serialiser serialiser = serialiser_saving(&bytes);
    sn76489_serialise(&serialiser, chip);
    return g_byte_array_new_take(bytes.data, bytes.size);
}

TEST(the_state_is_the_same_heard_unheard_or_tick_by_tick)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(76489);
    g_autoptr(Rig) heard = new_rig(RATE), unheard = new_rig(0), stepped = new_rig(0);
    struct rig *rigs[] = {heard, unheard, stepped};
    for (int round = 0; round < 1000; round++) {
        uint32_t cycles = (uint32_t)g_rand_int_range(random, 0, round % 100 ? 5000 : 500000);
        uint32_t pins = g_rand_int(random);
        run(heard, cycles);
        run(unheard, cycles);
        while (stepped->now < heard->now)
            run(stepped, MIN(SN76489_TICK_CYCLES, heard->now - stepped->now));
        g_autoptr(GByteArray) expected = saved(&stepped->chip);
        for (size_t i = 0; i < G_N_ELEMENTS(rigs); i++) {
            g_autoptr(GByteArray) found = saved(&rigs[i]->chip);
            assert_memory_equal(found->data, expected->data, expected->len);
            sn76489_set_pins(&rigs[i]->chip, pins & 0x100, (uint8_t)pins, heard->now);
        }
    }
}

TEST(a_flush_leaves_exactly_the_samples_of_the_time_that_passed)
{
    g_autoptr(Rig) rig = new_rig(44100);
    for (int piece = 0; piece < 2; piece++) {
        for (int slice = 0; slice < 1000; slice++)
            run(rig, SECOND / 1000);
        audio_flush(rig->audio);
        take(rig);
        assert_int_equal(rig->count, 44100);
    }
}

TEST(the_queue_keeps_the_newest_and_survives_jumps_in_time)
{
    g_autoptr(Rig) rig = new_rig(RATE);
    set_tone(rig, 0, 125, 0);
    struct sn76489 early = rig->chip;
    run(rig, (uint64_t)SECOND << 30);
    set_tone(rig, 0, 250, 0);
    run(rig, 3 * SECOND / 2);
    take(rig);
    assert_int_equal(rig->count, AUDIO_QUEUE_SECONDS * RATE);
    assert_near(frequency(rig), (0.5 * 1000 + 1.5 * 500) / 2, 3);
    rig->chip = early;
    rig->now = 0;
    listen(rig);
    assert_near(frequency(rig), 1000, 0.5);
}

TEST(impossible_rates_and_states_are_refused)
{
    struct pw_error error;
    assert_null(audio_new(AUDIO_LOWEST_RATE - 1, &error));
    assert_null(audio_new(AUDIO_HIGHEST_RATE + 1, &error));
    assert_contains(error.message, "from 8000 to 192000");
    struct sn76489 chip = {0};
    g_autoptr(GByteArray) bytes = saved(&chip);
    struct serialiser serialiser = serialiser_loading(bytes->data, bytes->len);
    sn76489_serialise(&serialiser, &chip);
    assert_true(serialiser.failed);
}

/* A noise channel that is held in reset makes no sound, but at full volume it does not count as silence. */
static void play_after_a_pause(struct rig *rig, unsigned noise_attenuation, unsigned pause)
{
    set_tone(rig, 0, 200 + pause % 100, 0);
    run(rig, SECOND / 50);
    set_volume(rig, 0, SN76489_OFF);
    write_byte(rig, WHITE);
    set_volume(rig, SN76489_NOISE, noise_attenuation);
    sn76489_set_pins(&rig->chip, true, WHITE, rig->now);
    run(rig, SECOND * 3 / 5 + pause);
    sn76489_set_pins(&rig->chip, false, WHITE, rig->now);
    set_volume(rig, SN76489_NOISE, SN76489_OFF);
    take(rig);
}

TEST(a_long_silence_changes_no_later_sample)
{
    static const unsigned rates[] = {8000, 22050, RATE, 2 * RATE};
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        g_autoptr(Rig) silent = new_rig(rates[i]);
        g_autoptr(Rig) filtered = new_rig(rates[i]);
        for (unsigned pause = 0; pause < SECOND / 4; pause += 54321) {
            play_after_a_pause(silent, SN76489_OFF, pause);
            play_after_a_pause(filtered, 0, pause);
            assert_int_equal(silent->count, filtered->count);
            assert_memory_equal(silent->samples, filtered->samples, silent->count * sizeof *silent->samples);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tone_of_period_n_is_125000_over_n_hz),
        cmocka_unit_test(each_step_of_volume_is_2_db_and_the_last_is_silent),
        cmocka_unit_test(periodic_noise_is_one_pulse_in_15_shifts),
        cmocka_unit_test(white_noise_obeys_its_15_bit_feedback),
        cmocka_unit_test(white_noise_repeats_after_32767_shifts_and_no_fewer),
        cmocka_unit_test(harmonics_past_the_output_rate_do_not_fold_back),
        cmocka_unit_test(samples_can_be_played_through_the_volume),
        cmocka_unit_test(data_is_ignored_unless_write_enable_is_active),
        cmocka_unit_test(a_data_byte_goes_to_the_latched_register),
        cmocka_unit_test(the_state_is_the_same_heard_unheard_or_tick_by_tick),
        cmocka_unit_test(a_flush_leaves_exactly_the_samples_of_the_time_that_passed),
        cmocka_unit_test(the_queue_keeps_the_newest_and_survives_jumps_in_time),
        cmocka_unit_test(impossible_rates_and_states_are_refused),
        cmocka_unit_test(a_long_silence_changes_no_later_sample),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Watches and listens to the game as a player would. */
#include "slipstream/game.h"
#include "support/test.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CAR_LENGTH = 128, CAR_LANES = 16 };

struct field {
    int distance[CARS]; /* Laps included. */
    int lane[CARS];
    int order[CARS];
};

static struct field look_at_field(struct pw_machine *game)
{
    uint16_t along = game_address(game, "carAlong");
    uint16_t segment = game_address(game, "carSegment");
    uint16_t lap = game_address(game, "carLap");
    uint16_t lane = game_address(game, "carLane");
    uint16_t order = game_address(game, "runningOrder");
    struct field field;
    for (int car = 0; car < CARS; car++) {
        field.distance[car] =
            pw_peek(game, lap + car) << 16 | pw_peek(game, segment + car) << 8 | pw_peek(game, along + car);
        field.lane[car] = (pw_peek(game, lane + car) ^ 0x80) - 0x80;
        field.order[car] = pw_peek(game, order + car);
    }
    return field;
}

static void assert_order_is_true(const struct field *field, int position_bcd)
{
    assert_int_equal(field->order[position_bcd / 16 * 10 + position_bcd % 16 - 1], 0);
    for (int place = 1; place < CARS; place++) {
        int ahead = field->distance[field->order[place - 1]];
        bool finished = ahead >> 16 > 3;
        /* A car that passes two at once gets its second place a step later. */
        assert_true(finished || ahead + CAR_LENGTH / 2 >= field->distance[field->order[place]]);
    }
}

static void assert_rivals_are_apart_and_on_the_road(const struct field *field)
{
    for (int car = 1; car < CARS; car++) {
        assert_true(abs(field->lane[car]) <= 40);
        for (int other = 1; other < car; other++)
            assert_true(abs((int16_t)(field->distance[car] - field->distance[other])) >= CAR_LENGTH ||
                        abs(field->lane[car] - field->lane[other]) >= CAR_LANES);
    }
}

static int count_rivals_in_view(const struct field *field)
{
    int count = 0;
    for (int car = 1; car < CARS; car++)
        count += (uint16_t)(field->distance[car] - field->distance[0]) < 18 * 256;
    return count;
}

enum { WINDOW = 32 };

static void assert_16_pictures_a_second(struct pw_machine *game, uint64_t times[WINDOW], int step)
{
    if (step >= WINDOW)
        assert_in_range(pw_cycles(game) - times[step % WINDOW], 0, WINDOW * PW_CYCLES_PER_SECOND / 16);
    times[step % WINDOW] = pw_cycles(game);
}

TEST(a_whole_race_keeps_its_order_its_distance_and_16_pictures_a_second)
{
    struct pw_machine *game = game_boot();
    game_do(game, "until pc==MainLoop && ?gameState==%d within 15s", STATE_RACING);
    struct field grid = look_at_field(game);
    struct field field = grid;
    uint64_t times[WINDOW];
    int crowded = 0;
    for (int step = 0; game_byte(game, "gameState") == STATE_RACING; step++) {
        assert_true(step < 3000);
        assert_16_pictures_a_second(game, times, step);
        field = look_at_field(game);
        assert_order_is_true(&field, game_byte(game, "positionBCD"));
        assert_rivals_are_apart_and_on_the_road(&field);
        crowded += count_rivals_in_view(&field) >= 3;
        game_step(game);
    }
    assert_true(crowded > 300);
    assert_memory_not_equal(grid.order + 8, field.order + 8, 4 * sizeof(int)); /* Rivals have passed each other. */
    pw_destroy(game);
}

/* From tenth, and no faster than the cars around it, the autopilot stays in the thick of the pack. */
TEST(the_pack_shortens_the_view_and_not_the_picture_rate)
{
    struct pw_machine *game = game_boot();
    game_do(game, "key press SPACE");
    game_set_byte(game, "demoMode", 255);
    game_set_byte(game, "carHandicap", 21);
    game_do(game, "until pc==MainLoop");
    uint64_t times[WINDOW];
    const int full_sight = 20;
    int shortest = full_sight;
    int far_end = 0;
    for (int step = 0; step < 450; step++) {
        assert_16_pictures_a_second(game, times, step);
        int sight = game_byte(game, "sight");
        int segment = game_byte(game, "carSegment");
        assert_true(step == 0 || (uint8_t)(segment + sight - far_end) <= 2); /* What has been seen stays in sight. */
        far_end = segment + sight;
        shortest = step < 200 ? shortest : MIN(shortest, sight);
        game_step(game);
    }
    assert_true(shortest < full_sight);
    game_set_byte(game, "carHandicap", 32);
    game_do(game, "until ?sight==%d within 20s", full_sight);
    pw_destroy(game);
}

/* The sky is program and dashboard painted blue, so a palette change in the wrong place shows at once. */
TEST(the_top_of_the_sky_is_plain_in_every_field)
{
    enum { BLUE = 4, SKY_ROWS = 2 * 34, WIDTH = 640 };
    struct pw_machine *game = game_boot();
    game_do(game, "run 12s");
    for (int field = 0; field < 300; field++) {
        pw_run(game, PW_CYCLES_PER_FIELD);
        const uint8_t *pixels = pw_pixels(game);
        const uint8_t *corner = memchr(pixels, BLUE, (size_t)PW_PICTURE_WIDTH * PW_PICTURE_HEIGHT);
        assert_non_null(corner);
        int wrong = 0;
        for (int dot = 0; dot < SKY_ROWS * WIDTH; dot++)
            wrong += corner[dot / WIDTH * PW_PICTURE_WIDTH + dot % WIDTH] != BLUE;
        assert_int_equal(wrong, 0);
    }
    pw_destroy(game);
}

enum { RATE = 8000, SAMPLES = RATE / 4 };

static double loudest_pitch(struct pw_machine *game, int lowest, int highest)
{
    int16_t samples[SAMPLES];
    struct pw_error error;
    assert_true(pw_set_sample_rate(game, RATE, &error));
    pw_run(game, PW_CYCLES_PER_SECOND / 3);
    assert_int_equal(pw_take_samples(game, samples, SAMPLES), SAMPLES);
    assert_true(pw_set_sample_rate(game, 0, &error));

    int loudest = 0;
    double most = 0;
    for (int hz = lowest; hz <= highest; hz++) { /* Goertzel's filter. */
        double coefficient = 2 * cos(2 * G_PI * hz / RATE);
        double last = 0;
        double before = 0;
        for (int i = 0; i < SAMPLES; i++) {
            double next = samples[i] + coefficient * last - before;
            before = last;
            last = next;
        }
        double power = last * last + before * before - coefficient * last * before;
        if (power > most) {
            most = power;
            loudest = hz;
        }
    }
    return loudest;
}

TEST(the_engine_note_follows_the_revs_and_skids_squeal)
{
    struct pw_machine *game = game_boot();
    game_set_byte(game, "joystickMode", 255);
    game_do(game, "key press SPACE");
    game_do(game, "key press TAB");
    game_do(game, "run 5s");
    int last_revs = 0;
    for (int pedal = 0x8000; pedal <= 0xE000; pedal += 0x2000) {
        pw_set_analog(game, 1, (uint16_t)pedal);
        game_do(game, "run 1s");
        int revs = game_byte(game, "revCount");
        assert_true(revs > last_revs + 10);
        last_revs = revs;
        double beat_hz = 125000.0 * revs / (15 * 8192); /* The search stops short of its harmonics. */
        assert_float_equal(loudest_pitch(game, 20, (int)(beat_hz * 1.6)), beat_hz, beat_hz / 20);
    }

    pw_set_analog(game, 1, 0x8000);
    game_do(game, "run 1s");
    game_set_word(game, "forwardSpeed", 40 * 256);
    pw_set_analog(game, 0, 0xFFFF);
    game_do(game, "until ?tyreSqueal>=128 within 1s");
    assert_in_range(loudest_pitch(game, 120, 1600), 1100, 1500);
    pw_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_whole_race_keeps_its_order_its_distance_and_16_pictures_a_second),
        cmocka_unit_test(the_pack_shortens_the_view_and_not_the_picture_rate),
        cmocka_unit_test(the_top_of_the_sky_is_plain_in_every_field),
        cmocka_unit_test(the_engine_note_follows_the_revs_and_skids_squeal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

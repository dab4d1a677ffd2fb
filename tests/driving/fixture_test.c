/* The parts of tests/game/version-1.ini that the command line cannot show. */
#include "api/handle.h"
#include "driving/seat.h"
#include "host/file.h"
#include "machine/keys.h"

#include <glib/gstdio.h>

#define CONFIG BUILD_DIR "/tests/fixture-config"
#define DISC CONFIG "/circuit.ssd"

static bool write_disc(void)
{
    const struct pw_disc_file files[] = {
        {.name = "$.GO", .bytes = (const uint8_t *)"\xea\x4c\x00\x20", .load = 0x2000, .exec = 0x2000, .length = 4},
        {.name = "$.ZAND", .bytes = (const uint8_t *)"\x1e\0\0\0", .load = 0x3000, .exec = 0x3000, .length = 4}};
    struct pw_image *disc = pw_image_blank(DISC, NULL, "", 40, 0, NULL);
    bool made = pw_image_put(disc, 0, &files[0], NULL) && pw_image_put(disc, 0, &files[1], NULL);
    size_t size = 0;
    const uint8_t *bytes = pw_image_bytes(disc, &size);
    made = made && file_replace(DISC, bytes, size, NULL);
    pw_image_free(disc);
    return made;
}

static int install(G_GNUC_UNUSED void **state)
{
    g_autoptr(GBytes) profile = file_read(SOURCE_DIR "/tests/game/version-1.ini", MEGABYTES(1), NULL);
    seat_use_config_folder(CONFIG);
    return g_mkdir_with_parents(CONFIG "/pitwall/profiles", 0700) != 0 ||
           !file_replace(CONFIG "/pitwall/profiles/circuit.ini", g_bytes_get_data(profile, NULL),
                         g_bytes_get_size(profile), NULL) ||
           !write_disc();
}

static struct seat *started(void)
{
    struct seat *seat = seat_new("open", DISC);
    seat_do(seat, "until pc==&2000");
    seat_do(seat, "run 200ms");
    return seat;
}

static bool is_down(const struct seat *seat, const char *key)
{
    return machine_key_is_down(seat->machine->emulator->machine, (unsigned)key_by_name(key));
}

static int64_t fire_buttons(struct seat *seat)
{
    return seat_value(seat, "~?&FE40>>4&3");
}

TEST(it_describes_the_game_and_the_car)
{
    g_autoptr(seat_owner) seat = started();
    struct pw_game game = pw_get_game(seat->machine);
    assert_string_equal(game.title, "Circuit");
    assert_string_equal(game.help, "Z/X\tsteer\n");
    assert_int_equal(game.layout, PW_LAYOUT_SYMBOLIC);

    seat_do(seat, "poke &3001 -50");
    seat_do(seat, "run 1f");
    struct pw_telemetry car = pw_get_telemetry(seat->machine);
    assert_true(car.valid && car.speed_mph == 100 && car.rpm == 3000 && car.most_rpm == 6000 && car.gear == 2);
    assert_true(car.throttle == 0.5F && car.brake == 0 && car.steering == -0.5F);
    assert_true(car.axles[0].sideways == -0.5F && car.axles[1].sideways == -0.25F);
    assert_true(car.axles[0].forward == 0.1F && car.axles[1].grip == 0.9F);
    assert_true(!car.axles[0].sliding && car.axles[1].sliding);
}

TEST(what_it_leaves_out_is_a_plain_joystick)
{
    g_autoptr(seat_owner) seat = started();
    seat->controls.steering = 0.5F;
    seat->controls.sticks[0].y = 1;
    seat_hold(seat, PW_BUTTON_GEAR_UP, true);
    seat_do(seat, "run 1f");
    assert_true(is_down(seat, "SHIFT") && is_down(seat, "F2"));
    assert_int_equal(fire_buttons(seat), 2);
    seat_hold(seat, PW_BUTTON_GEAR_UP, false);
    seat_hold(seat, PW_BUTTON_CONFIRM, true);
    seat_do(seat, "run 2f");
    assert_false(is_down(seat, "F2"));
    assert_int_equal(fire_buttons(seat), 1);
    seat_do(seat, "info adc");
    assert_contains(seat->notices->str, "CH0 16768");
    assert_contains(seat->notices->str, "CH1 65535");
}

TEST(a_held_direction_repeats_and_the_count_is_typed)
{
    g_autoptr(seat_owner) seat = started();
    seat_hold(seat, PW_BUTTON_UP, true);
    seat_do(seat, "run 700ms"); /* presses at 0, 500 and 660 ms */
    seat_hold(seat, PW_BUTTON_UP, false);
    assert_null(pw_get_hint(seat->machine));
    seat_do(seat, "poke &7F98 82 69 65 68 89 63"); /* READY? */
    seat_hold(seat, PW_BUTTON_CONFIRM, true);
    seat_do(seat, "run 2f");
    assert_string_equal(pw_get_hint(seat->machine), "3 laps");
    assert_true(is_down(seat, "3"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_describes_the_game_and_the_car),
        cmocka_unit_test(what_it_leaves_out_is_a_plain_joystick),
        cmocka_unit_test(a_held_direction_repeats_and_the_count_is_typed),
    };
    return cmocka_run_group_tests(tests, install, NULL);
}

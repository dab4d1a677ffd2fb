/* Each game that is driven through its keys, from power-on and by a pad alone. The judge is the game's own memory. */
#include "driving/seat.h"

#include <stdlib.h>

struct game {
    const char *disc, *title;
    const char *started;                 /* Confirm is tapped until this holds */
    const char *speed, *rightwards;      /* in any units */
    int countdown_ms, run_up_ms, try_ms; /* to wait from then, to accelerate, and to try each control for */
    const char *gear;                    /* grows with a change up, or is NULL */
    const char *model;
    const char *steady; /* a command that brings the game to where its variables can be read, or NULL */
    int last_tap_ms;    /* if not 0, how long after `started` it wants Confirm once more */
    bool starts_in_neutral, starts_at_left_edge, has_no_brake;
};

#define CRAZEE_RIDER                                                                                                   \
    "Crazee Rider", "word(&204) == &962 && ?&5E8 == 76 && ?&5E1 > 150", "?&5E7", "?&5E8", 100, 2000, 600
#define SPY_HUNTER "Spy Hunter", "?&355 == 5 && ?&A00 == 112 && ?&7E7 == 112", "?&7F6", "?&A00", 1000, 300, 200
#define STUNT_CAR_RACER "Stunt Car Racer", "word(&204) >> 8 == &1F && ?&29EC == &80", "?&959", "?&2B", 100, 14000, 800

static const struct game games[] = {
    {"3d-grand-prix.ssd", "3D Grand Prix", "word(&204) == &2809", "?&83", "-?&390", 8000, 1000, 1200, "?&87",
     .last_tap_ms = 2000, .starts_in_neutral = true},
    {"chicane.ssd", "Chicane", "word(&204) == &2989", "?&72", "word(0)", 16000, 200, 500, "?&71", .last_tap_ms = 4000,
     .starts_in_neutral = true},
    {"crazee-rider.ssd", CRAZEE_RIDER, .model = "b"},
    {"crazee-rider-enhanced.ssd", CRAZEE_RIDER, .model = "b"},
    {"e-type.ssd", "E-Type", "word(&2193) == &FFA0 && ?&355 == 5 && ?&3B == 100", "?&37", "?&3B", 4000, 1000, 800,
     "?&35", .starts_in_neutral = true},
    /* The two cars' pages are swapped all the time. The computer's has its level at &39. */
    {"grand-prix-construction-set.ssd", "Grand Prix Construction Set", "word(&204) == &F3A && ?&319 == 31",
     "?(?&439 == 1 ? &536 : &436)", "?(?&439 == 1 ? &517 : &417)", 16000, 3000, 1000, .steady = "until pc == &2ABB"},
    {"jet-boat.ssd", "Jet Boat", "?&355 == 5", "-?5", "-?2", 7500, 100, 1500, .has_no_brake = true},
    {"monaco.ssd", "Monaco", "?&355 == 2 && ?&620 >= 20 && ?&620 < 60", "?&64", "?&620", 1000, 300, 200,
     .starts_at_left_edge = true},
    {"overdrive.ssd", "Overdrive", "?&355 == 2 && ?&B02 == 35", "?&B70", "?&B02", 100, 2000, 200, .model = "b"},
    {"pole-position.ssd", "Pole Position", "word(&204) == &E06 && ?&2F == &80", "?&56", "s16(word(&E))", 100, 600, 1000,
     .gear = "-?&2B"},
    {"spy-hunter.ssd", SPY_HUNTER, .gear = "?&7F4"},
    {"spy-hunter-tape.ssd", SPY_HUNTER, .gear = "?&7F4"},
    /* Its gear sets its speed. */
    {"stock-car.ssd", "Stock Car", "?&355 == 1", "?&FC4", "-s8(?&1100)", 6000, 500, 600, .gear = "?&FC4"},
    {"stunt-car-racer.ssd", STUNT_CAR_RACER, .model = "master"},
    {"stunt-car-racer-2.ssd", STUNT_CAR_RACER, .model = "master"},
    {"turbo.ssd", "Turbo", "?&355 == 2 && ?&424 == 33", "?&420", "?&424", 100, 800, 900, .model = "b"},
};

static void run_for(struct seat *seat, int ms)
{
    g_autofree char *command = g_strdup_printf("run %dms", ms);
    seat_do(seat, command);
}

static int64_t reading(struct seat *seat, const struct game *game, const char *expression)
{
    if (game->steady)
        seat_do(seat, game->steady);
    return seat_value(seat, expression);
}

static void drive_off(struct seat *seat, const struct game *game)
{
    seat_do(seat, "run 3s");
    seat_confirm_until(seat, game->started);
    if (game->last_tap_ms) {
        run_for(seat, game->last_tap_ms);
        seat_tap(seat, PW_BUTTON_CONFIRM);
    }
    run_for(seat, game->countdown_ms);
    seat->controls.throttle = 1;
    if (game->starts_in_neutral)
        seat_tap(seat, PW_BUTTON_GEAR_UP);
    seat->controls.steering = game->starts_at_left_edge;
    run_for(seat, game->run_up_ms);
    seat->controls.steering = 0;
    seat_do(seat, "run 2f");
}

/* Leaves the machine as it found it. */
static int64_t outcome(struct seat *seat, const struct game *game, float steering, float brake, const char *expression)
{
    size_t size;
    uint8_t *before = pw_save(seat->machine, &size);
    seat->controls.steering = steering;
    seat->controls.brake = brake;
    run_for(seat, game->try_ms);
    int64_t value = reading(seat, game, expression);
    seat->controls.steering = seat->controls.brake = 0;
    seat_do(seat, "run 2f");
    assert_true(pw_restore(seat->machine, before, size, NULL));
    pw_free(before);
    return value;
}

static void assert_pedals_work(struct seat *seat, const struct game *game)
{
    int64_t faster = outcome(seat, game, 0, 0, game->speed), slower = outcome(seat, game, 0, 1, game->speed);
    int64_t before = reading(seat, game, game->speed);
    assert_true(faster > before);
    assert_true(game->has_no_brake || slower < before);
}

static void assert_steers_in_proportion(struct seat *seat, const struct game *game)
{
    static const float wheel[] = {-1, -0.4F, 0, 0.4F, 1};
    int64_t turns[G_N_ELEMENTS(wheel)];
    for (size_t i = 0; i < G_N_ELEMENTS(wheel); i++)
        turns[i] = outcome(seat, game, wheel[i], 0, game->rightwards);
    for (size_t i = 1; i < G_N_ELEMENTS(wheel); i++)
        if (turns[i] <= turns[i - 1])
            fail_msg("the wheel at %g gives %d, and at %g %d", wheel[i - 1], (int)turns[i - 1], wheel[i],
                     (int)turns[i]);
}

static void assert_paddles_change_one_gear(struct seat *seat, const struct game *game)
{
    seat->controls.throttle = 0;
    int64_t gear = seat_value(seat, game->gear);
    seat_tap(seat, PW_BUTTON_GEAR_UP);
    assert_int_equal(seat_value(seat, game->gear), gear + 1);
    seat_tap(seat, PW_BUTTON_GEAR_DOWN);
    assert_int_equal(seat_value(seat, game->gear), gear);
}

static void play(void **state)
{
    const struct game *game = *state;
    g_autofree char *disc = test_corpus_path(game->disc);
    g_autoptr(seat_owner) seat = seat_new_model(game->model, NULL, disc);
    assert_string_equal(pw_get_game(seat->machine).title, game->title);
    drive_off(seat, game);
    assert_steers_in_proportion(seat, game);
    assert_pedals_work(seat, game);
    if (game->gear)
        assert_paddles_change_one_gear(seat, game);
    assert_string_equal(seat->notices->str, "");
}

static bool can_be_played(const struct game *game)
{
    g_autofree char *disc = test_corpus_path(game->disc);
    struct pw_machine *machine = pw_create(game->model, NULL, NULL, NULL);
    pw_destroy(machine);
    if (!disc || !machine)
        print_message("skipped: %s %s\n", game->disc, disc ? "needs Acorn's ROMs" : "is not in the corpus");
    return disc && machine;
}

int main(void)
{
    seat_use_config_folder("/nonexistent");
    struct CMUnitTest tests[G_N_ELEMENTS(games)];
    size_t count = 0;
    for (const struct game *game = games; game < games + G_N_ELEMENTS(games); game++)
        if (can_be_played(game))
            tests[count++] = (struct CMUnitTest){game->disc, play, .initial_state = (void *)game};
    if (_cmocka_run_group_tests("keyed games", tests, count, NULL, NULL) != 0)
        return EXIT_FAILURE;
    return count < G_N_ELEMENTS(games) ? TEST_SKIPPED : EXIT_SUCCESS;
}

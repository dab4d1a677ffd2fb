#include "av/display.h"
#include "history/rig.h"
#include "machine/keys.h"
#include "support/test.h"

TEST(a_seek_finds_each_moment_as_it_was)
{
    struct rig rig = rig_new();
    struct {
        uint64_t cycle, hash;
    } moments[12];
    for (size_t i = 0; i < G_N_ELEMENTS(moments); i++) {
        rig_play(rig, SECOND / 2 + 7 * i);
        moments[i].cycle = rig_now(rig);
        moments[i].hash = machine_hash(rig.machine);
    }
    static const size_t order[] = {0, 11, 5, 6, 6, 1, 10, 2, 11};
    for (size_t i = 0; i < G_N_ELEMENTS(order); i++) {
        history_seek(rig.history, moments[order[i]].cycle);
        assert_int_equal(rig_now(rig), moments[order[i]].cycle);
        assert_int_equal(machine_hash(rig.machine), moments[order[i]].hash);
    }
    rig_free(rig);
}

TEST(a_seek_arrives_before_that_cycles_inputs_and_they_are_applied_once)
{
    struct rig rig = rig_new();
    rig_run(rig, FIELD);
    uint64_t cycle = rig_now(rig);
    uint64_t before = machine_hash(rig.machine);
    history_input(rig.history, (struct input){INPUT_CALL, 0xc000, 0});
    uint64_t after = machine_hash(rig.machine);
    history_step(rig.history);
    uint64_t stepped = machine_hash(rig.machine);

    history_seek(rig.history, cycle);
    assert_int_equal(machine_hash(rig.machine), before);
    history_apply_due(rig.history);
    assert_int_equal(machine_hash(rig.machine), after);
    history_step(rig.history);
    assert_int_equal(machine_hash(rig.machine), stepped);
    rig_free(rig);
}

TEST(an_input_in_the_past_forgets_the_future)
{
    struct rig rewound = rig_new();
    struct rig straight = rig_new();
    rig_run(rewound, FIELD);
    rig_play(rewound, SECOND);
    history_seek(rewound.history, FIELD / 2);
    rig_run(straight, FIELD / 2);
    for (int i = 0; i < 2; i++) {
        rig_stir(i ? straight : rewound, 99);
        rig_run(i ? straight : rewound, SECOND);
    }
    history_seek(rewound.history, rig_now(rewound));
    assert_int_equal(machine_hash(rewound.machine), machine_hash(straight.machine));
    rig_free(rewound);
    rig_free(straight);
}

TEST(ten_minutes_are_kept_and_little_more)
{
    struct rig rig = rig_new();
    history_input(rig.history, (struct input){INPUT_KEY, KEY_BREAK, true});
    rig_play(rig, (uint64_t)(HISTORY_SECONDS + 60) * SECOND);
    uint64_t end = rig_now(rig);
    uint64_t hash = machine_hash(rig.machine);
    assert_in_range(end - history_start(rig.history), (uint64_t)HISTORY_SECONDS * SECOND,
                    (uint64_t)(HISTORY_SECONDS + 5) * SECOND);

    unsigned keyframes = 0;
    for (uint64_t cycle = end; cycle > history_start(rig.history); keyframes++)
        cycle = history_keyframe_before(rig.history, cycle);
    assert_in_range(keyframes, HISTORY_SECONDS / 2, HISTORY_SECONDS / 2 + 30);

    history_seek(rig.history, 0);
    assert_int_equal(rig_now(rig), history_start(rig.history));
    history_seek(rig.history, end);
    assert_int_equal(machine_hash(rig.machine), hash);
    rig_free(rig);
}

TEST(too_many_inputs_start_the_history_afresh)
{
    struct rig rig = rig_new();
    rig_run(rig, FIELD);
    for (unsigned i = 0; i < HISTORY_INPUT_LIMIT; i++)
        rig_stir(rig, (uint8_t)i);
    uint64_t cycle = rig_now(rig);
    assert_int_equal(history_start(rig.history), cycle);
    rig_run(rig, FIELD);
    uint64_t hash = machine_hash(rig.machine);
    history_seek(rig.history, rig_now(rig));
    assert_int_equal(machine_hash(rig.machine), hash);
    rig_free(rig);
}

static void assert_same_picture(struct rig undrawn, struct rig drawn)
{
    uint64_t hash = machine_hash(drawn.machine);
    assert_int_equal(rig_picture_hash(undrawn), rig_picture_hash(drawn));
    assert_int_equal(machine_hash(undrawn.machine), hash);
}

TEST(an_undrawn_run_has_the_picture_of_a_drawn_one)
{
    struct rig undrawn = rig_new();
    struct rig drawn = rig_new();
    struct display *display = display_new();
    machine_set_display(drawn.machine, display);
    history_set_enabled(undrawn.history, false);
    uint64_t blank = rig_picture_hash(undrawn);
    for (uint64_t cycles = FIELD; cycles < 2 * SECOND; cycles *= 3) {
        for (int i = 0; i < 2; i++) {
            rig_play(i ? drawn : undrawn, cycles);
            rig_stir(i ? drawn : undrawn, 1);
        }
        assert_same_picture(undrawn, drawn);
    }
    uint64_t picture = rig_picture_hash(drawn);
    assert_int_not_equal(picture, blank);

    g_autoptr(GBytes) state = rig_save(drawn);
    rig_run(undrawn, SECOND);
    rig_restore(undrawn, state);
    assert_same_picture(undrawn, drawn);
    rig_run(undrawn, FIELD);
    rig_run(drawn, FIELD);
    assert_same_picture(undrawn, drawn);

    uint64_t cycle = history_start(undrawn.history);
    rig_run(drawn, SECOND);
    history_seek(drawn.history, cycle);
    assert_ptr_equal(history_picture(drawn.history), display);
    assert_int_equal(rig_picture_hash(drawn), picture);
    rig_free(undrawn);
    rig_free(drawn);
    display_free(display);
}

TEST(a_state_saved_soon_after_a_change_of_disc_has_its_picture)
{
    struct rig saved = rig_new();
    struct rig restored = rig_new();
    rig_play(saved, 3 * FIELD);
    history_input(saved.history, (struct input){.kind = INPUT_DISC});
    rig_play(saved, 7 * FIELD);
    g_autoptr(GBytes) state = rig_save(saved);
    rig_restore(restored, state);
    assert_same_picture(restored, saved);
    rig_free(saved);
    rig_free(restored);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seek_finds_each_moment_as_it_was),
        cmocka_unit_test(a_seek_arrives_before_that_cycles_inputs_and_they_are_applied_once),
        cmocka_unit_test(an_input_in_the_past_forgets_the_future),
        cmocka_unit_test(ten_minutes_are_kept_and_little_more),
        cmocka_unit_test(too_many_inputs_start_the_history_afresh),
        cmocka_unit_test(an_undrawn_run_has_the_picture_of_a_drawn_one),
        cmocka_unit_test(a_state_saved_soon_after_a_change_of_disc_has_its_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

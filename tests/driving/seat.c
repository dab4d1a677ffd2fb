#include "driving/seat.h"

#include <math.h>

void seat_use_config_folder(const char *folder)
{
    g_setenv("XDG_CONFIG_HOME", folder, TRUE);
}

static bool each_field(void *context)
{
    struct seat *seat = context;
    pw_drive(seat->machine, &seat->controls);
    seat->feedback = pw_get_feedback(seat->machine);
    return true;
}

static void keep_notice(void *context, G_GNUC_UNUSED enum pw_channel channel, const char *text)
{
    g_string_append(((struct seat *)context)->notices, text);
}

struct seat *seat_new_model(const char *model, const char *firmware, const char *disc)
{
    struct pw_error error;
    struct pw_machine *machine = pw_create(model, firmware, NULL, &error);
    if (!machine || !(disc ? pw_insert(machine, 0, disc, &error) : pw_insert_bundled_game(machine, &error)))
        fail_msg("%s", error.message);
    struct seat *seat = g_new(struct seat, 1);
    *seat = (struct seat){.machine = machine, .notices = g_string_new(NULL)};
    pw_set_output(machine, keep_notice, seat);
    pw_set_field_hook(machine, each_field, seat);
    pw_boot(machine);
    return seat;
}

struct seat *seat_new(const char *firmware, const char *disc)
{
    return seat_new_model(NULL, firmware, disc);
}

void seat_free(struct seat *seat)
{
    pw_destroy(seat->machine);
    g_string_free(seat->notices, TRUE);
    g_free(seat);
}

void seat_do(struct seat *seat, const char *command)
{
    struct pw_error error;
    if (!pw_command(seat->machine, command, &error))
        fail_msg("%s: %s", command, error.message);
}

int64_t seat_value(struct seat *seat, const char *expression)
{
    struct pw_error error;
    int64_t value = 0;
    if (!pw_evaluate(seat->machine, expression, &value, &error))
        fail_msg("%s", error.message);
    return value;
}

void seat_hold(struct seat *seat, enum pw_button button, bool down)
{
    seat->controls.device = PW_DEVICE_WHEEL;
    seat->controls.buttons = (seat->controls.buttons & ~(1U << button)) | (unsigned)down << button;
}

void seat_tap(struct seat *seat, enum pw_button button)
{
    seat_hold(seat, button, true);
    seat_do(seat, "run 100ms");
    seat_hold(seat, button, false);
    seat_do(seat, "run 500ms");
}

void seat_confirm_until(struct seat *seat, const char *condition)
{
    for (unsigned taps = 0; !seat_value(seat, condition); taps++) {
        if (taps == 100)
            fail_msg("Confirm does not lead to %s", condition);
        seat_tap(seat, PW_BUTTON_CONFIRM);
    }
}

void assert_axes_arrive_in_proportion(struct seat *seat)
{
    for (int step = -4; step <= 4; step++) {
        float amount = (float)step / 4;
        seat->controls.steering = amount;
        seat->controls.throttle = fabsf(amount);
        seat->controls.brake = fmaxf(-amount, 0);
        seat_do(seat, "run 300ms");
        struct pw_telemetry telemetry = pw_get_telemetry(seat->machine);
        assert_float_equal(telemetry.steering, amount, 0.01);
        assert_float_equal(telemetry.throttle - telemetry.brake, amount, 0.02);
    }
}

void assert_no_feedback(const struct seat *seat)
{
    assert_memory_equal(&seat->feedback, &(struct pw_feedback){0}, sizeof seat->feedback);
}

void assert_feedback_opposes_each_turn(struct seat *seat, float steering)
{
    for (int side = -1; side <= 1; side += 2) {
        seat->controls.steering = (float)side * steering;
        seat_do(seat, "run 500ms");
        struct pw_telemetry telemetry = pw_get_telemetry(seat->machine);
        assert_false(telemetry.axles[0].sliding);
        assert_true(telemetry.axles[0].sideways * (float)side > 0.1F);
        assert_true(seat->feedback.force * (float)side < -0.1F);
    }
    seat->controls.steering = 0;
}

void assert_feedback_lightens_in_a_front_slide(struct seat *seat)
{
    float strongest = 0;
    while (!pw_get_telemetry(seat->machine).axles[0].sliding) {
        assert_true(seat->controls.steering > -1);
        seat->controls.steering -= 0.01F;
        seat_do(seat, "run 1f");
        strongest = fmaxf(strongest, seat->feedback.force);
    }
    seat_do(seat, "run 200ms");
    assert_true(strongest > 0.4F);
    assert_true(fabsf(seat->feedback.force) < strongest / 2);
}

void assert_grass_rumbles_and_a_crash_jolts(struct seat *seat, const char *has_crashed)
{
    float rumble = 0, leftwards = 0, rightwards = 0;
    for (unsigned fields = 0; !seat_value(seat, has_crashed); fields++) {
        assert_true(fields < 3000);
        rumble = fmaxf(rumble, seat->feedback.rumble);
        seat_do(seat, "run 1f");
    }
    assert_true(rumble > 0.3F);
    for (unsigned fields = 0; fields < 15; fields++) {
        seat_do(seat, "run 1f");
        leftwards = fmaxf(leftwards, -seat->feedback.force);
        rightwards = fmaxf(rightwards, seat->feedback.force);
    }
    assert_true(leftwards > 0.3F && rightwards > 0.3F);
}

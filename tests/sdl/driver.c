#include "sdl/driver.h"

#include <math.h>

static struct pw_telemetry car(void)
{
    return pw_get_telemetry(rig.machine);
}

struct driver driver_with(bool wheel)
{
    if (wheel)
        return (struct driver){plug_wheel(SDL_HAPTIC_CONSTANT | SDL_HAPTIC_SINE), true, WHEEL_CONFIRM, WHEEL_STARTER,
                               WHEEL_GEAR_UP};
    return (struct driver){plug_pad(), false, SDL_CONTROLLER_BUTTON_A, SDL_CONTROLLER_BUTTON_X,
                           SDL_CONTROLLER_BUTTON_RIGHTSHOULDER};
}

void driver_go_to_track(const struct driver *driver)
{
    for (int presses = 0; presses < 150 && !car().valid; presses++)
        click(driver->joystick, driver->confirm);
    assert_true(car().valid);
    rig_wait(50);
}

void driver_steer(const struct driver *driver, float rightward)
{
    float dead_zone = driver->has_wheel ? 0 : (float)option_info(OPTION_DEAD_ZONE)->usual / 100;
    rightward = rightward * (1 - dead_zone) + copysignf(dead_zone, rightward);
    move_axis(driver->joystick, driver->has_wheel ? WHEEL_AXIS : SDL_CONTROLLER_AXIS_LEFTX,
              (Sint16)(rightward * INT16_MAX));
}

void driver_press_pedals(const struct driver *driver, bool throttle, bool brake)
{
    bool wheel = driver->has_wheel;
    move_axis(driver->joystick, wheel ? THROTTLE_AXIS : SDL_CONTROLLER_AXIS_TRIGGERRIGHT,
              throttle == wheel ? INT16_MIN : INT16_MAX);
    move_axis(driver->joystick, wheel ? BRAKE_AXIS : SDL_CONTROLLER_AXIS_TRIGGERLEFT,
              brake == wheel ? INT16_MIN : INT16_MAX);
}

void driver_reach_speed(const struct driver *driver, float mph)
{
    driver_press_pedals(driver, true, false);
    for (int fields = 0; fields < 15 * 50 && car().speed_mph < mph; fields++)
        rig_wait(1);
    assert_true(car().speed_mph >= mph);
}

static void show_steering(const struct driver *driver, float rightward)
{
    driver_steer(driver, rightward);
    rig_wait(25);
    assert_float_equal(car().steering, rightward, 0.02);
    int torque = 0;
    for (int field = 0; field < 5; field++) {
        torque += motor_torque();
        rig_wait(1);
    }
    assert_true(driver->has_wheel ? (float)torque * rightward < 0 : motor.pad_high > 0);
}

void driver_show_control(const struct driver *driver)
{
    assert_int_equal(car().gear, 1);
    driver_reach_speed(driver, 25);
    show_steering(driver, 0.1F);
    show_steering(driver, -0.1F);
    driver_steer(driver, 0);
    click(driver->joystick, driver->gear_up);
    assert_int_equal(car().gear, 2);
    float before = car().speed_mph;
    driver_press_pedals(driver, false, true);
    rig_wait(50);
    assert_true(car().brake > 0.9F && car().speed_mph < before - 8);
}

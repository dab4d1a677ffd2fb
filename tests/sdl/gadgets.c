#define _GNU_SOURCE // NOLINT: for RTLD_NEXT
#include "sdl/gadgets.h"

#include "sdl/rig.h"

#include <dlfcn.h>

struct motor motor;

static int record_rumble(G_GNUC_UNUSED void *context, Uint16 low, Uint16 high)
{
    motor.pad_low = low;
    motor.pad_high = high;
    return 0;
}

static SDL_Joystick *attach(const char *name, SDL_JoystickType type, int axes)
{
    SDL_VirtualJoystickDesc description = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                           .type = (Uint16)type,
                                           .naxes = (Uint16)axes,
                                           .nbuttons = SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1,
                                           .nhats = type == SDL_JOYSTICK_TYPE_WHEEL,
                                           .name = name,
                                           .Rumble = record_rumble};
    SDL_Joystick *joystick = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description));
    assert_non_null(joystick);
    return joystick;
}

SDL_Joystick *plug_pad(void)
{
    SDL_Joystick *pad = attach("Virtual pad", SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX);
    rig_wait(2);
    return pad;
}

SDL_Joystick *plug_wheel(unsigned features)
{
    SDL_Joystick *wheel = attach("Virtual wheel", SDL_JOYSTICK_TYPE_WHEEL, 3);
    SDL_JoystickSetVirtualAxis(wheel, THROTTLE_AXIS, INT16_MAX);
    SDL_JoystickSetVirtualAxis(wheel, BRAKE_AXIS, INT16_MAX);
    motor = (struct motor){.features = features, .joystick = wheel, .gain = -1, .autocentre = -1};
    rig_wait(2);
    const struct devices *devices = &rig.window->devices;
    struct mapping mapping = devices->list[devices->count - 1].guess;
    mapping.sources[CONTROL_THROTTLE] = (struct source){THROTTLE_AXIS, INT16_MAX, INT16_MIN};
    mapping.sources[CONTROL_BRAKE] = (struct source){BRAKE_AXIS, INT16_MAX, INT16_MIN};
    g_tree_insert(devices->settings->mappings, g_strdup(devices->list[devices->count - 1].guid),
                  g_memdup2(&mapping, sizeof mapping));
    return wheel;
}

SDL_Joystick *plug_new_wheel(void)
{
    SDL_Joystick *wheel = attach("New wheel", SDL_JOYSTICK_TYPE_WHEEL, 4);
    for (int pedal = 1; pedal < 4; pedal++)
        SDL_JoystickSetVirtualAxis(wheel, pedal, INT16_MAX);
    rig_wait(2);
    return wheel;
}

SDL_Joystick *plug_other(const char *name, int axes, Sint16 resting_at)
{
    SDL_Joystick *joystick = attach(name, SDL_JOYSTICK_TYPE_THROTTLE, axes);
    for (int axis = 0; axis < axes; axis++)
        SDL_JoystickSetVirtualAxis(joystick, axis, resting_at);
    rig_wait(2);
    return joystick;
}

void unplug(SDL_Joystick *joystick)
{
    SDL_JoystickID id = SDL_JoystickInstanceID(joystick);
    SDL_JoystickClose(joystick);
    for (int index = 0; index < SDL_NumJoysticks(); index++) {
        if (SDL_JoystickGetDeviceInstanceID(index) == id)
            SDL_JoystickDetachVirtual(index);
    }
    rig_wait(2);
}

void move_axis(SDL_Joystick *joystick, int axis, Sint16 value)
{
    SDL_JoystickSetVirtualAxis(joystick, axis, value);
    rig_wait(1);
}

void report_late(SDL_Joystick *joystick, Sint16 first_axis)
{
    motor.late_joystick = joystick;
    motor.late_first_axis = first_axis;
    move_axis(joystick, 0, first_axis);
}

/* SDL takes an initial state again only for a real device. */
SDL_bool SDL_JoystickGetAxisInitialState(SDL_Joystick *joystick, int axis, Sint16 *state)
{
    SDL_bool (*real)(SDL_Joystick *, int, Sint16 *);
    *(void **)&real = dlsym(RTLD_NEXT, __func__);
    SDL_bool has_state = real(joystick, axis, state);
    if (joystick == motor.late_joystick && axis == 0)
        *state = motor.late_first_axis;
    return has_state;
}

void set_button(SDL_Joystick *joystick, int button, bool down)
{
    SDL_JoystickSetVirtualButton(joystick, button, down);
    rig_wait(1);
}

void click(SDL_Joystick *joystick, int button)
{
    for (int down = 1; down >= 0; down--) {
        set_button(joystick, button, down);
        rig_wait(9);
    }
}

static SDL_Joystick *stepping_pad;

static void step_by_pad(SDL_Scancode arrow)
{
    static const int buttons[] = {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_LEFT,
                                  SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_CONTROLLER_BUTTON_DPAD_UP};
    set_button(stepping_pad, buttons[arrow - SDL_SCANCODE_RIGHT], true);
    set_button(stepping_pad, buttons[arrow - SDL_SCANCODE_RIGHT], false);
}

void pad_choose(SDL_Joystick *pad, const char *label)
{
    stepping_pad = pad;
    rig_move_to(label, step_by_pad);
    click(pad, SDL_CONTROLLER_BUTTON_A);
}

int motor_torque(void)
{
    int sum = 0;
    for (const struct played_effect *played = motor.effects; played < motor.effects + motor.effect_count; played++)
        if (played->effect.type == SDL_HAPTIC_CONSTANT && played->ends_us > rig.now_us)
            sum -= played->effect.constant.level; /* See SDL_SYS_ToDirection. */
    return sum;
}

/* The rest take the place of SDL's, and abort where SDL 2.26's src/haptic/SDL_haptic.c would return an error. They
 * are called on the window's thread, where cmocka's assertions cannot be used. */

static SDL_Haptic *const handle = (SDL_Haptic *)&motor;

static void require(const SDL_Haptic *haptic, unsigned feature)
{
    g_assert_true(haptic == handle && motor.is_open && (motor.features & feature) == feature);
}

static struct played_effect *effect_of(const SDL_Haptic *haptic, int effect)
{
    require(haptic, 0);
    g_assert_true(effect >= 0 && effect < motor.effect_count);
    return &motor.effects[effect];
}

int SDL_JoystickIsHaptic(SDL_Joystick *joystick)
{
    return joystick == motor.joystick && motor.features;
}

SDL_Haptic *SDL_HapticOpenFromJoystick(SDL_Joystick *joystick)
{
    motor.is_open = SDL_JoystickIsHaptic(joystick);
    return motor.is_open ? handle : NULL;
}

void SDL_HapticClose(SDL_Haptic *haptic)
{
    require(haptic, 0);
    g_assert_nonnull(SDL_JoystickName(motor.joystick)); /* the joystick must still be open */
    g_assert_true(!motor_torque());
    motor.is_open = false;
}

unsigned SDL_HapticQuery(SDL_Haptic *haptic)
{
    require(haptic, 0);
    return motor.features;
}

int SDL_HapticSetGain(SDL_Haptic *haptic, int gain)
{
    require(haptic, SDL_HAPTIC_GAIN);
    motor.gain = gain;
    return 0;
}

int SDL_HapticSetAutocenter(SDL_Haptic *haptic, int autocenter)
{
    require(haptic, SDL_HAPTIC_AUTOCENTER);
    motor.autocentre = autocenter;
    return 0;
}

int SDL_HapticNewEffect(SDL_Haptic *haptic, SDL_HapticEffect *effect)
{
    require(haptic, effect->type);
    g_assert_true(motor.effect_count < (int)G_N_ELEMENTS(motor.effects));
    motor.effects[motor.effect_count].effect = *effect;
    return motor.effect_count++;
}

int SDL_HapticUpdateEffect(SDL_Haptic *haptic, int effect, SDL_HapticEffect *data)
{
    struct played_effect *played = effect_of(haptic, effect);
    g_assert_true(played->effect.type == data->type && data->constant.direction.type == SDL_HAPTIC_STEERING_AXIS);
    played->effect = *data;
    return 0;
}

int SDL_HapticRunEffect(SDL_Haptic *haptic, int effect, Uint32 iterations)
{
    struct played_effect *played = effect_of(haptic, effect);
    played->ends_us = rig.now_us + (int64_t)played->effect.constant.length * iterations * 1000;
    return 0;
}

int SDL_HapticStopEffect(SDL_Haptic *haptic, int effect)
{
    effect_of(haptic, effect)->ends_us = 0;
    return 0;
}

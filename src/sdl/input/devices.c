#include "sdl/input/devices.h"

#include <math.h>

/* How far an input must move before its device counts as in use, and so how much noise a replay can stand. */
enum { WAKING_TRAVEL = 2500, PAD_WAKING_TRAVEL = 10000 };

enum { NOTCH_FIELDS = 7, MOST_NOTCHES = 4 };

static const float pedal_dead_zone = 0.03F;

const char *device_name(const struct controller *device)
{
    const char *name = device->pad ? SDL_GameControllerName(device->pad) : SDL_JoystickName(device->joystick);
    return name ? name : "Joystick";
}

static struct controller *find(struct devices *devices, SDL_JoystickID id)
{
    for (unsigned i = 0; i < devices->count; i++) {
        if (SDL_JoystickInstanceID(devices->list[i].joystick) == id)
            return &devices->list[i];
    }
    return NULL;
}

const struct controller *devices_add(struct devices *devices, int index)
{
    if (devices->count == MOST_DEVICES || find(devices, SDL_JoystickGetDeviceInstanceID(index)))
        return NULL;
    SDL_Joystick *joystick = SDL_JoystickOpen(index);
    if (!joystick)
        return NULL;
    struct controller *device = &devices->list[devices->count++];
    *device = (struct controller){.joystick = joystick};
    /* SDL makes up a pad's layout for some wheels, which would hide their pedals. */
    if (SDL_JoystickGetType(joystick) != SDL_JOYSTICK_TYPE_WHEEL && SDL_IsGameController(index))
        device->pad = SDL_GameControllerOpen(index);
    SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(joystick), device->guid, sizeof device->guid);
    device->haptics = haptics_open(joystick, device->pad);
    return device;
}

static void close_device(struct controller *device)
{
    haptics_close(&device->haptics);
    if (device->pad)
        SDL_GameControllerClose(device->pad);
    SDL_JoystickClose(device->joystick);
}

char *devices_remove(struct devices *devices, SDL_JoystickID id)
{
    struct controller *device = find(devices, id);
    if (!device)
        return NULL;
    char *name = g_strdup(device_name(device));
    close_device(device);
    *device = devices->list[--devices->count];
    return name;
}

void devices_close(struct devices *devices)
{
    while (devices->count)
        close_device(&devices->list[--devices->count]);
}

bool device_is_calibrated(const struct devices *devices, const struct controller *device)
{
    return g_tree_lookup(devices->settings->mappings, device->guid);
}

const struct mapping *device_mapping(const struct devices *devices, const struct controller *device)
{
    const struct mapping *calibrated = g_tree_lookup(devices->settings->mappings, device->guid);
    return calibrated ? calibrated : &device->guess;
}

static struct reading read_pad(SDL_GameController *pad)
{
    struct reading reading = {0};
    for (int i = 0; i < SDL_CONTROLLER_AXIS_MAX; i++)
        reading.inputs[i] = SDL_GameControllerGetAxis(pad, (SDL_GameControllerAxis)i);
    for (int i = 0; i < SDL_CONTROLLER_BUTTON_MAX; i++)
        reading.inputs[FIRST_BUTTON + i] = SDL_GameControllerGetButton(pad, (SDL_GameControllerButton)i) ? PRESSED : 0;
    return reading;
}

static struct reading read_joystick(SDL_Joystick *joystick)
{
    struct reading reading = {0};
    for (int i = 0; i < MIN(SDL_JoystickNumAxes(joystick), MOST_AXES); i++)
        reading.inputs[i] = SDL_JoystickGetAxis(joystick, i);
    for (int i = 0; i < MIN(SDL_JoystickNumButtons(joystick), MOST_BUTTONS); i++)
        reading.inputs[FIRST_BUTTON + i] = SDL_JoystickGetButton(joystick, i) ? PRESSED : 0;
    for (int i = 0; i < 4 * MIN(SDL_JoystickNumHats(joystick), MOST_HATS); i++)
        reading.inputs[FIRST_HAT + i] = SDL_JoystickGetHat(joystick, i / 4) >> i % 4 & 1 ? PRESSED : 0;
    return reading;
}

/* Until a device's first report, SDL gives 0 for each axis, which for a pedal is half way down. */
static bool has_reported(const struct controller *device, Sint16 *first_axis)
{
    *first_axis = 0;
    return !SDL_JoystickNumAxes(device->joystick) || SDL_JoystickGetAxisInitialState(device->joystick, 0, first_axis);
}

static struct mapping guess_mapping(const struct controller *device)
{
    return device->pad ? mapping_for_pad() : mapping_guess(&device->at_rest, SDL_JoystickNumAxes(device->joystick));
}

struct controller *devices_unknown_pedals(struct devices *devices)
{
    for (struct controller *device = devices->list; device < devices->list + devices->count; device++) {
        if (device->pad || device->was_asked || device_is_calibrated(devices, device) ||
            source_exists(device->guess.sources[CONTROL_THROTTLE]))
            continue;
        for (unsigned axis = 0; axis < MOST_AXES; axis++) {
            int16_t rest = device->at_rest.inputs[axis];
            if (mapping_is_pedal(rest) &&
                (device->in_use || ABS(device->reading.inputs[axis] - rest) > PAD_WAKING_TRAVEL))
                return device;
        }
    }
    return NULL;
}

static bool has_moved(const struct controller *device, const struct mapping *mapping)
{
    for (unsigned control = 0; control < CONTROL_COUNT; control++) {
        struct source source = mapping->sources[control];
        int travel = ABS(device->reading.inputs[source.input] - device->first.inputs[source.input]);
        if (source_exists(source) && travel > (device->pad ? PAD_WAKING_TRAVEL : WAKING_TRAVEL))
            return true;
    }
    return false;
}

static void read_device(struct devices *devices, struct controller *device)
{
    Sint16 first_axis;
    if (!has_reported(device, &first_axis))
        return;
    device->reading = device->pad ? read_pad(device->pad) : read_joystick(device->joystick);
    /* A device that has yet to speak may read as if every axis were at an end. SDL takes an axis's initial state again
     * when it leaps from there to the middle. Source: SDL_PrivateJoystickAxis, SDL 2.26.5. */
    if (!device->has_first || first_axis != device->first_axis) {
        device->first_axis = first_axis;
        device->has_first = true;
        device->at_rest = device->first = device->reading;
        device->guess = guess_mapping(device);
    }
    if (has_moved(device, device_mapping(devices, device))) {
        device->in_use = true;
        device->first = device->reading;
        devices->last_moved = device->pad ? PW_DEVICE_PAD : PW_DEVICE_WHEEL;
    }
}

static void add_value(struct devices *devices, unsigned control, float value, float dead_zone)
{
    devices->values[control] = CLAMP((value - dead_zone) / (1 - dead_zone), devices->values[control], 1);
}

static void add_device(struct devices *devices, const struct controller *device)
{
    const struct mapping *mapping = device_mapping(devices, device);
    float stick_dead_zone = device->pad ? (float)devices->settings->values[OPTION_DEAD_ZONE] / 100 : 0;
    for (unsigned control = 0; control < CONTROL_COUNT; control++) {
        float value = source_value(mapping->sources[control], &device->reading);
        add_value(devices, control, value, control < CONTROL_THROTTLE ? stick_dead_zone : pedal_dead_zone);
        /* To a game that knows only joysticks, pedals are the stick forward and back. */
        if (!device->pad && (control == CONTROL_THROTTLE || control == CONTROL_BRAKE))
            add_value(devices, control == CONTROL_BRAKE ? CONTROL_STICK_DOWN : CONTROL_STICK_UP, value,
                      pedal_dead_zone);
    }
}

void devices_turn_mouse_wheel(struct devices *devices, int notches)
{
    devices->mouse.notches = CLAMP(devices->mouse.notches + notches, -MOST_NOTCHES, MOST_NOTCHES);
    devices->mouse.in_use = true;
}

/* Each notch is a press and a release, both long enough for a game that reads its keys ten times a second. */
static void add_mouse_gears(struct devices *devices)
{
    struct mouse *mouse = &devices->mouse;
    int way = mouse->fields_of_notch < NOTCH_FIELDS ? mouse->notches : 0;
    add_value(devices, CONTROL_BUTTONS + PW_BUTTON_GEAR_UP, way > 0 || mouse->buttons & SDL_BUTTON_X2MASK ? 1.0F : 0,
              0);
    add_value(devices, CONTROL_BUTTONS + PW_BUTTON_GEAR_DOWN, way < 0 || mouse->buttons & SDL_BUTTON_X1MASK ? 1.0F : 0,
              0);
    if (mouse->notches != 0 && ++mouse->fields_of_notch == 2 * NOTCH_FIELDS) {
        mouse->notches -= mouse->notches > 0 ? 1 : -1;
        mouse->fields_of_notch = 0;
    }
}

static void add_mouse(struct devices *devices)
{
    add_mouse_gears(devices);
    const struct mouse *mouse = &devices->mouse;
    const float dead_zone = 0.1F;
    add_value(devices, CONTROL_STEER_LEFT, -mouse->x, 0);
    add_value(devices, CONTROL_STEER_RIGHT, mouse->x, 0);
    add_value(devices, CONTROL_STICK_UP, mouse->y, 0);
    add_value(devices, CONTROL_STICK_DOWN, -mouse->y, 0);
    add_value(devices, CONTROL_THROTTLE, mouse->y, dead_zone);
    add_value(devices, CONTROL_BRAKE, -mouse->y, dead_zone);
    add_value(devices, CONTROL_BUTTONS + PW_BUTTON_CONFIRM, mouse->buttons & SDL_BUTTON_LMASK ? 1.0F : 0, 0);
    add_value(devices, CONTROL_BUTTONS + PW_BUTTON_BACK, mouse->buttons & SDL_BUTTON_RMASK ? 1.0F : 0, 0);
    add_value(devices, CONTROL_BUTTONS + PW_BUTTON_STARTER, mouse->buttons & SDL_BUTTON_MMASK ? 1.0F : 0, 0);
}

void devices_read(struct devices *devices)
{
    memset(devices->values, 0, sizeof devices->values);
    devices->mouse.in_use &= devices->settings->values[OPTION_MOUSE] != 0;
    if (devices->mouse.in_use && !devices->mouse.is_pointing)
        add_mouse(devices);
    unsigned kinds_in_use = devices->mouse.in_use ? 1U << PW_DEVICE_MOUSE : 0;
    for (struct controller *device = devices->list; device < devices->list + devices->count; device++) {
        read_device(devices, device);
        if (!device->in_use)
            continue;
        add_device(devices, device);
        kinds_in_use |= 1U << (device->pad ? PW_DEVICE_PAD : PW_DEVICE_WHEEL);
    }
    if (!(kinds_in_use >> devices->last_moved & 1))
        devices->last_moved = kinds_in_use ? (enum pw_device)g_bit_nth_lsf(kinds_in_use, -1) : PW_DEVICE_NONE;
}

uint32_t devices_pressed(const struct devices *devices)
{
    uint32_t pressed = 0;
    for (unsigned control = 0; control < CONTROL_COUNT; control++)
        pressed |= (uint32_t)(devices->values[control] > 0.5F) << control;
    return pressed;
}

static bool has_shifter(const struct devices *devices)
{
    for (const struct controller *device = devices->list; device < devices->list + devices->count; device++) {
        if (device->in_use && source_exists(device_mapping(devices, device)->sources[CONTROL_GEAR_1]))
            return true;
    }
    return false;
}

struct pw_controls devices_controls(const struct devices *devices)
{
    const float *values = devices->values;
    uint32_t pressed = devices_pressed(devices);
    struct pw_controls controls = {
        .device = devices->last_moved,
        .steering = values[CONTROL_STEER_RIGHT] - values[CONTROL_STEER_LEFT],
        .throttle = values[CONTROL_THROTTLE],
        .brake = values[CONTROL_BRAKE],
        .buttons = pressed >> CONTROL_BUTTONS & ((1U << PW_BUTTON_COUNT) - 1),
        .has_shifter = has_shifter(devices),
        .gear = pressed >> CONTROL_REVERSE & 1 ? -1 : g_bit_nth_lsf(pressed >> CONTROL_GEAR_1, -1) + 1,
    };
    controls.sticks[0] = (struct pw_stick){controls.steering, values[CONTROL_STICK_UP] - values[CONTROL_STICK_DOWN]};
    controls.sticks[1] = (struct pw_stick){values[CONTROL_SECOND_RIGHT] - values[CONTROL_SECOND_LEFT],
                                           values[CONTROL_SECOND_UP] - values[CONTROL_SECOND_DOWN]};
    return controls;
}

void devices_play(struct devices *devices, struct pw_feedback feedback)
{
    for (struct controller *device = devices->list; device < devices->list + devices->count; device++) {
        bool is_in_hand = device->in_use && devices->last_moved == (device->pad ? PW_DEVICE_PAD : PW_DEVICE_WHEEL);
        if (is_in_hand && !feedback.unattended)
            haptics_play(&device->haptics, feedback, devices->settings);
        else
            haptics_stop(&device->haptics);
    }
}

void devices_stop(struct devices *devices)
{
    for (unsigned i = 0; i < devices->count; i++)
        haptics_stop(&devices->list[i].haptics);
}

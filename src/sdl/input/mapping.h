/* Which of a device's axes and buttons works each control, and over what range. */
#ifndef PITWALL_SDL_INPUT_MAPPING_H
#define PITWALL_SDL_INPUT_MAPPING_H
#include <pitwall.h>

#include <glib.h>

/* Each runs from 0 to 1, so a stick's axis is two of them. */
enum control {
    CONTROL_STEER_LEFT,
    CONTROL_STEER_RIGHT,
    CONTROL_STICK_DOWN,
    CONTROL_STICK_UP,
    CONTROL_SECOND_LEFT,
    CONTROL_SECOND_RIGHT,
    CONTROL_SECOND_DOWN,
    CONTROL_SECOND_UP,
    CONTROL_THROTTLE,
    CONTROL_BRAKE,
    CONTROL_BUTTONS, /* each enum pw_button, in order */
    CONTROL_MENU = CONTROL_BUTTONS + PW_BUTTON_COUNT,
    CONTROL_REWIND,
    CONTROL_GEAR_1,
    CONTROL_REVERSE = CONTROL_GEAR_1 + 6,
    CONTROL_COUNT,
};

enum {
    MOST_AXES = 16,
    MOST_BUTTONS = 128,
    MOST_HATS = 4,
    FIRST_BUTTON = MOST_AXES,
    FIRST_HAT = FIRST_BUTTON + MOST_BUTTONS, /* four inputs each: up, right, down, left */
    MOST_INPUTS = FIRST_HAT + 4 * MOST_HATS,
    PRESSED = INT16_MAX,
};

/* Everything that a device reports at one moment. A button is 0 or PRESSED. */
struct reading {
    int16_t inputs[MOST_INPUTS];
};

/* A control has no source if `rest` and `full` are the same. */
struct source {
    uint8_t input;
    int16_t rest, full;
};

struct mapping {
    struct source sources[CONTROL_COUNT];
};

static inline bool source_exists(struct source source)
{
    return source.rest != source.full;
}

bool mapping_equals(const struct mapping *a, const struct mapping *b);
float source_value(struct source source, const struct reading *reading);

/* For readings in SDL_GameController's numbers. */
struct mapping mapping_for_pad(void);
/* A pedal rests at one end of its axis, and a wheel or stick in the middle. */
bool mapping_is_pedal(int16_t at_rest);
/* For a wheel, pedals or a joystick, going by where its axes rest. Pedals with axes of their own are left out: wheels
 * number the clutch, brake and throttle in every order, so the player has to be asked. */
struct mapping mapping_guess(const struct reading *at_rest, int axis_count);
/* As the settings file has it. */
const char *control_name(enum control control);
/* CONTROL_COUNT if there is none. */
enum control control_by_name(const char *name);

/* A line of the settings file, such as `throttle = axis 2 from 32767 to -32768`, and all of a mapping's lines. */
bool mapping_parse(struct mapping *mapping, const char *name, const char *value, struct pw_error *error);
void mapping_format(const struct mapping *mapping, GString *out);
#endif

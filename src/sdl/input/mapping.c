#include "sdl/input/mapping.h"

#include "base/error.h"

#include <SDL.h>

static const char *const control_names[CONTROL_COUNT] = {
    "steer-left", "steer-right", "stick-down", "stick-up", "second-left", "second-right", "second-down", "second-up",
    "throttle",   "brake",       "confirm",    "back",     "starter",     "option",       "gear-up",     "gear-down",
    "up",         "down",        "left",       "right",    "menu",        "rewind",       "gear-1",      "gear-2",
    "gear-3",     "gear-4",      "gear-5",     "gear-6",   "reverse",
};
_Static_assert(PW_BUTTON_COUNT == 10, "each button has a name above");

static const char *const hat_directions[] = {"up", "right", "down", "left"};

const char *control_name(enum control control)
{
    return control_names[control];
}

enum control control_by_name(const char *name)
{
    unsigned control = 0;
    while (control < CONTROL_COUNT && g_ascii_strcasecmp(name, control_names[control]) != 0)
        control++;
    return control;
}

bool mapping_equals(const struct mapping *a, const struct mapping *b)
{
    for (unsigned control = 0; control < CONTROL_COUNT; control++) {
        struct source one = a->sources[control], other = b->sources[control];
        if (one.input != other.input || one.rest != other.rest || one.full != other.full)
            return false;
    }
    return true;
}

float source_value(struct source source, const struct reading *reading)
{
    if (!source_exists(source))
        return 0;
    float value = (float)(reading->inputs[source.input] - source.rest) / (float)(source.full - source.rest);
    return CLAMP(value, 0, 1);
}

static struct source axis(int number, int16_t rest, int16_t full)
{
    return (struct source){(uint8_t)number, rest, full};
}

static struct source button(int number)
{
    return axis(FIRST_BUTTON + number, 0, PRESSED);
}

static struct source hat(int number, int direction)
{
    return axis(FIRST_HAT + 4 * number + direction, 0, PRESSED);
}

struct mapping mapping_for_pad(void)
{
    return (struct mapping){{
        [CONTROL_STEER_LEFT] = axis(SDL_CONTROLLER_AXIS_LEFTX, 0, INT16_MIN),
        [CONTROL_STEER_RIGHT] = axis(SDL_CONTROLLER_AXIS_LEFTX, 0, INT16_MAX),
        [CONTROL_STICK_UP] = axis(SDL_CONTROLLER_AXIS_LEFTY, 0, INT16_MIN),
        [CONTROL_STICK_DOWN] = axis(SDL_CONTROLLER_AXIS_LEFTY, 0, INT16_MAX),
        [CONTROL_SECOND_LEFT] = axis(SDL_CONTROLLER_AXIS_RIGHTX, 0, INT16_MIN),
        [CONTROL_SECOND_RIGHT] = axis(SDL_CONTROLLER_AXIS_RIGHTX, 0, INT16_MAX),
        [CONTROL_SECOND_UP] = axis(SDL_CONTROLLER_AXIS_RIGHTY, 0, INT16_MIN),
        [CONTROL_SECOND_DOWN] = axis(SDL_CONTROLLER_AXIS_RIGHTY, 0, INT16_MAX),
        [CONTROL_THROTTLE] = axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0, INT16_MAX),
        [CONTROL_BRAKE] = axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT, 0, INT16_MAX),
        [CONTROL_BUTTONS + PW_BUTTON_CONFIRM] = button(SDL_CONTROLLER_BUTTON_A),
        [CONTROL_BUTTONS + PW_BUTTON_BACK] = button(SDL_CONTROLLER_BUTTON_B),
        [CONTROL_BUTTONS + PW_BUTTON_STARTER] = button(SDL_CONTROLLER_BUTTON_X),
        [CONTROL_BUTTONS + PW_BUTTON_OPTION] = button(SDL_CONTROLLER_BUTTON_BACK),
        [CONTROL_BUTTONS + PW_BUTTON_GEAR_UP] = button(SDL_CONTROLLER_BUTTON_RIGHTSHOULDER),
        [CONTROL_BUTTONS + PW_BUTTON_GEAR_DOWN] = button(SDL_CONTROLLER_BUTTON_LEFTSHOULDER),
        [CONTROL_BUTTONS + PW_BUTTON_UP] = button(SDL_CONTROLLER_BUTTON_DPAD_UP),
        [CONTROL_BUTTONS + PW_BUTTON_DOWN] = button(SDL_CONTROLLER_BUTTON_DPAD_DOWN),
        [CONTROL_BUTTONS + PW_BUTTON_LEFT] = button(SDL_CONTROLLER_BUTTON_DPAD_LEFT),
        [CONTROL_BUTTONS + PW_BUTTON_RIGHT] = button(SDL_CONTROLLER_BUTTON_DPAD_RIGHT),
        [CONTROL_MENU] = button(SDL_CONTROLLER_BUTTON_START),
        [CONTROL_REWIND] = button(SDL_CONTROLLER_BUTTON_Y),
    }};
}

bool mapping_is_pedal(int16_t at_rest)
{
    return ABS(at_rest) > INT16_MAX * 3 / 4;
}

struct mapping mapping_guess(const struct reading *at_rest, int axis_count)
{
    struct mapping mapping = {{
        [CONTROL_BUTTONS + PW_BUTTON_CONFIRM] = button(0),
        [CONTROL_BUTTONS + PW_BUTTON_BACK] = button(1),
        [CONTROL_BUTTONS + PW_BUTTON_STARTER] = button(2),
        [CONTROL_REWIND] = button(3),
        [CONTROL_BUTTONS + PW_BUTTON_GEAR_UP] = button(4),
        [CONTROL_BUTTONS + PW_BUTTON_GEAR_DOWN] = button(5),
        [CONTROL_BUTTONS + PW_BUTTON_OPTION] = button(8),
        [CONTROL_MENU] = button(9),
        [CONTROL_BUTTONS + PW_BUTTON_UP] = hat(0, 0),
        [CONTROL_BUTTONS + PW_BUTTON_RIGHT] = hat(0, 1),
        [CONTROL_BUTTONS + PW_BUTTON_DOWN] = hat(0, 2),
        [CONTROL_BUTTONS + PW_BUTTON_LEFT] = hat(0, 3),
    }};
    bool steers = axis_count > 0 && !mapping_is_pedal(at_rest->inputs[0]);
    if (steers) {
        mapping.sources[CONTROL_STEER_LEFT] = axis(0, 0, INT16_MIN);
        mapping.sources[CONTROL_STEER_RIGHT] = axis(0, 0, INT16_MAX);
    }
    /* A joystick, or a wheel whose pedals share an axis. */
    if (steers && axis_count > 1 && !mapping_is_pedal(at_rest->inputs[1])) {
        mapping.sources[CONTROL_THROTTLE] = axis(1, 0, INT16_MIN);
        mapping.sources[CONTROL_BRAKE] = axis(1, 0, INT16_MAX);
    }
    return mapping;
}

static char *source_text(struct source source)
{
    int input = source.input;
    if (input >= FIRST_HAT)
        return g_strdup_printf("hat %d %s", (input - FIRST_HAT) / 4, hat_directions[(input - FIRST_HAT) % 4]);
    if (input >= FIRST_BUTTON)
        return g_strdup_printf("button %d", input - FIRST_BUTTON);
    return g_strdup_printf("axis %d from %d to %d", input, source.rest, source.full);
}

static bool is_word(const char *word, const char *expected)
{
    return !g_ascii_strcasecmp(word, expected);
}

static bool is_number(const char *word, int least, int most, gint64 *number)
{
    return g_ascii_string_to_signed(word, 10, least, most, number, NULL);
}

/* Gives a source that does not exist if the words make none. */
static struct source parse_source(GStrv words)
{
    guint count = g_strv_length(words);
    gint64 number, rest, full;
    if (count == 2 && is_word(words[0], "button") && is_number(words[1], 0, MOST_BUTTONS - 1, &number))
        return button((int)number);
    for (int direction = 0; count == 3 && direction < 4; direction++) {
        if (is_word(words[0], "hat") && is_number(words[1], 0, MOST_HATS - 1, &number) &&
            is_word(words[2], hat_directions[direction]))
            return hat((int)number, direction);
    }
    if (count == 6 && is_word(words[0], "axis") && is_number(words[1], 0, MOST_AXES - 1, &number) &&
        is_word(words[2], "from") && is_number(words[3], INT16_MIN, INT16_MAX, &rest) && is_word(words[4], "to") &&
        is_number(words[5], INT16_MIN, INT16_MAX, &full))
        return axis((int)number, (int16_t)rest, (int16_t)full);
    return (struct source){0};
}

bool mapping_parse(struct mapping *mapping, const char *name, const char *value, struct pw_error *error)
{
    enum control control = control_by_name(name);
    if (control == CONTROL_COUNT)
        return error_set(error, PW_ERROR_FORMAT, "no control is called \"%s\"", name);
    g_auto(GStrv) words = g_regex_split_simple("\\s+", value, 0, 0);
    struct source source = parse_source(words);
    if (!source_exists(source))
        return error_set(error, PW_ERROR_FORMAT,
                         "expected the like of `button 4`, `hat 0 up` or `axis 2 from 32767 to -32768`");
    mapping->sources[control] = source;
    return true;
}

void mapping_format(const struct mapping *mapping, GString *out)
{
    for (unsigned control = 0; control < CONTROL_COUNT; control++) {
        g_autofree char *text = source_text(mapping->sources[control]);
        if (source_exists(mapping->sources[control]))
            g_string_append_printf(out, "%s = %s\n", control_names[control], text);
    }
}

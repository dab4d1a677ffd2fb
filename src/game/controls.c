#include "game/controls.h"

#include "base/containers.h"
#include "base/cycles.h"
#include "machine/machine.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { FIELDS_BEFORE_REPEAT = 25, FIELDS_BETWEEN_REPEATS = 8, FIELDS_BEFORE_NEUTRAL = 25 };
enum { DIRECTIONS = 1 << PW_BUTTON_UP | 1 << PW_BUTTON_DOWN | 1 << PW_BUTTON_LEFT | 1 << PW_BUTTON_RIGHT };

/* Less than this is a worn potentiometer or a knocked desk. */
static const float least_move = 0.1F;

static const char *const button_names[PW_BUTTON_COUNT] = {
    [PW_BUTTON_CONFIRM] = "confirm", [PW_BUTTON_BACK] = "back",       [PW_BUTTON_STARTER] = "starter",
    [PW_BUTTON_OPTION] = "option",   [PW_BUTTON_GEAR_UP] = "gear_up", [PW_BUTTON_GEAR_DOWN] = "gear_down",
    [PW_BUTTON_UP] = "up",           [PW_BUTTON_DOWN] = "down",       [PW_BUTTON_LEFT] = "left",
    [PW_BUTTON_RIGHT] = "right",
};

static bool is_held(const struct pw_controls *controls, enum pw_button button)
{
    return controls->buttons >> button & 1;
}

struct events {
    unsigned pressed;
    bool moved, typing;
    int gear;
};

static void set(const struct scope *scope, const char *group, const char *name, int64_t value)
{
    char full_name[32];
    snprintf(full_name, sizeof full_name, "%s.%s", group, name);
    *rules_variable(scope, full_name) = value;
}

static void set_axis(const struct scope *scope, const char *name, float value)
{
    set(scope, "player", name, lroundf(value * (float)RULE_FULL_SCALE));
}

static void set_variables(const struct scope *scope, const struct pw_controls *controls, struct events events)
{
    set(scope, "player", "device", controls->device);
    set(scope, "player", "moved", events.moved);
    set(scope, "player", "typing", events.typing);
    set(scope, "player", "has_shifter", controls->has_shifter);
    set(scope, "player", "gear", events.gear);
    set_axis(scope, "steering", controls->steering);
    set_axis(scope, "steering_root", copysignf(sqrtf(fabsf(controls->steering)), controls->steering));
    set_axis(scope, "throttle", controls->throttle);
    set_axis(scope, "brake", controls->brake);
    set_axis(scope, "x0", controls->sticks[0].x);
    set_axis(scope, "y0", controls->sticks[0].y);
    set_axis(scope, "x1", controls->sticks[1].x);
    set_axis(scope, "y1", controls->sticks[1].y);
    for (unsigned button = 0; button < PW_BUTTON_COUNT; button++) {
        set(scope, "held", button_names[button], is_held(controls, button));
        set(scope, "pressed", button_names[button], events.pressed >> button & 1);
    }
}

void controls_declare(const struct scope *scope)
{
    set_variables(scope, &(struct pw_controls){0}, (struct events){0});
}

static bool has_moved(const struct pw_controls *now, const struct pw_controls *before)
{
    return now->device != before->device || now->gear != before->gear ||
           fabsf(now->steering - before->steering) > least_move ||
           fabsf(now->throttle - before->throttle) > least_move || fabsf(now->brake - before->brake) > least_move;
}

/* A game's gearbox is sequential, and would go down through the gears each time that a lever crossed the gate. */
static int settled_gear(struct controls_memory *memory, const struct pw_controls *controls)
{
    memory->fields_in_neutral = controls->gear == 0 ? memory->fields_in_neutral + 1 : 0;
    if (controls->gear != 0 || memory->fields_in_neutral >= FIELDS_BEFORE_NEUTRAL)
        memory->gear = controls->gear;
    return memory->gear;
}

/* A press waits for the typist, so that a quick player's next answer goes to the next question. */
static struct events find_events(struct controls_memory *memory, const struct pw_controls *controls, bool typing)
{
    unsigned pressed = controls->buttons & ~memory->held;
    struct events events = {.typing = typing,
                            .gear = settled_gear(memory, controls),
                            .moved = pressed || has_moved(controls, &memory->when_last_moved)};
    if (events.moved)
        memory->when_last_moved = *controls;

    memory->fields_held = controls->buttons == memory->held ? memory->fields_held + 1 : 0;
    memory->held = controls->buttons;
    if (memory->fields_held >= FIELDS_BEFORE_REPEAT && !typing) {
        pressed |= controls->buttons & DIRECTIONS;
        memory->fields_held = FIELDS_BEFORE_REPEAT - FIELDS_BETWEEN_REPEATS;
    }
    pressed |= memory->waiting;
    memory->waiting = typing ? pressed : 0;
    events.pressed = typing ? 0 : pressed;
    return events;
}

struct pass {
    const struct scope *scope;
    const struct machine *machine;
    struct controls_outputs *outputs;
    char *screen; /* read when it is first needed */
};

static bool screen_shows(struct pass *pass, const char *text)
{
    if (!pass->screen)
        pass->screen = machine_screen_text(pass->machine);
    return strstr(pass->screen, text);
}

static bool any_key_is_down(const struct rule *rule, const struct machine *machine)
{
    for (unsigned i = 0; i < rule->key_count; i++)
        if (machine_key_is_down(machine, rule->keys[i]))
            return true;
    return false;
}

static void follow(struct pass *pass, const struct rule *rule)
{
    struct controls_outputs *outputs = pass->outputs;
    int64_t value = rules_evaluate(rule->expression, pass->machine);
    char **message = rule->kind == RULE_TYPE ? &outputs->typed : &outputs->hint;
    switch (rule->kind) {
    case RULE_LET:
        *rule->variable = value;
        break;
    case RULE_TEXT:
        *rule->variable = screen_shows(pass, rule->text);
        break;
    case RULE_KEYS:
        *rule->variable = any_key_is_down(rule, pass->machine);
        break;
    case RULE_ANALOG:
        outputs->channels[rule->channel] = (uint16_t)CLAMP(value, 0, UINT16_MAX);
        break;
    case RULE_FIRE:
        outputs->fire[rule->channel] = value;
        break;
    case RULE_KEY:
        for (unsigned i = 0; value && i < rule->key_count; i++)
            outputs->keys[rule->keys[i]] = true;
        break;
    case RULE_TYPE:
    case RULE_HINT:
        if (value && !*message)
            *message = rules_fill(rule->text, rules_variable_as_text, pass->scope, NULL);
        break;
    }
}

static uint16_t reading_at(float deflection)
{
    return (uint16_t)fminf((float)CONTROLS_AT_REST + deflection * (float)CONTROLS_AT_REST, UINT16_MAX);
}

struct controls_outputs controls_map(struct controls_memory *memory, const struct pw_controls *controls,
                                     const struct profile *profile, const struct machine *machine)
{
    const struct pw_stick *sticks = controls->sticks;
    struct controls_outputs outputs = {
        .channels = {reading_at(-sticks[0].x), reading_at(sticks[0].y), reading_at(-sticks[1].x),
                     reading_at(sticks[1].y)},
        .fire = {is_held(controls, PW_BUTTON_CONFIRM), is_held(controls, PW_BUTTON_BACK)}};
    struct events events = find_events(memory, controls, machine_typist_next_event(machine) != NEVER);
    if (!profile)
        return outputs;

    set_variables(&profile->scope, controls, events);
    struct pass pass = {.scope = &profile->scope, .machine = machine, .outputs = &outputs};
    for (size_t i = 0; i < arrlenu(profile->control_rules); i++)
        follow(&pass, &profile->control_rules[i]);
    free(pass.screen);
    if (events.typing)
        free(memory_take(&outputs.typed));
    return outputs;
}

bool controls_may_hold(const struct profile *profile, unsigned key)
{
    for (size_t i = 0; i < arrlenu(profile->control_rules); i++) {
        const struct rule *rule = &profile->control_rules[i];
        if (rule->kind == RULE_KEY && memchr(rule->keys, (int)key, rule->key_count))
            return true;
    }
    return false;
}

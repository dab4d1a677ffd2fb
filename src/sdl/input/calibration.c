#include "sdl/input/calibration.h"

/* A tenth of the way to the stop of a 900-degree wheel is 45 degrees. */
enum { LEAST_STEERING_TRAVEL = 3000, LEAST_TRAVEL = 10000, PEDAL_PLAY = 1000 };

static const char press_it[] = "Press it and let go.", gate[] = "Then go back to neutral.";

static const struct step {
    unsigned control;
    const char *heading, *text, *more;
} steps[] = {
    {CONTROL_COUNT, "Get ready", "Press each pedal once. Centre the wheel and the gear lever.",
     "Then, with your feet off the pedals, press any button."},
    {CONTROL_STEER_LEFT, "Steer left", "Turn as far left as you want full lock to be.",
     "Then come back to the centre."},
    {CONTROL_STEER_RIGHT, "Steer right", "Turn just as far to the right.", "Then come back to the centre."},
    {CONTROL_THROTTLE, "Throttle", "Press it all the way down.", "Then let go."},
    {CONTROL_BRAKE, "Brake", "Press it as hard as you want full braking to be.", "Then let go."},
    {CONTROL_BUTTONS + PW_BUTTON_CONFIRM, "Confirm", "Choose a button for menus, and to fire.",
     "From here on, it also skips a step."},
    {CONTROL_BUTTONS + PW_BUTTON_GEAR_UP, "Gear up", "Choose a paddle or a button.", press_it},
    {CONTROL_BUTTONS + PW_BUTTON_GEAR_DOWN, "Gear down", "Choose a paddle or a button.", press_it},
    {CONTROL_BUTTONS + PW_BUTTON_STARTER, "Starter", "Choose a button to start the engine.", press_it},
    {CONTROL_BUTTONS + PW_BUTTON_BACK, "Back", "Choose a button to leave menus.", press_it},
    {CONTROL_BUTTONS + PW_BUTTON_OPTION, "Spare", "Choose a button for the likes of a return to the pits.", press_it},
    {CONTROL_MENU, "Menu", "Choose a button to pause and open this menu.", press_it},
    {CONTROL_REWIND, "Rewind", "Choose a button to hold after a crash.", press_it},
    {CONTROL_GEAR_1, "First gear", "If you have a gated lever, select first, then neutral.", "If not, skip to finish."},
    {CONTROL_GEAR_1 + 1, "Second gear", "Select second.", gate},
    {CONTROL_GEAR_1 + 2, "Third gear", "Select third.", gate},
    {CONTROL_GEAR_1 + 3, "Fourth gear", "Select fourth.", gate},
    {CONTROL_GEAR_1 + 4, "Fifth gear", "Select fifth.", gate},
    {CONTROL_GEAR_1 + 5, "Sixth gear", "Select sixth.", gate},
    {CONTROL_REVERSE, "Reverse", "Select reverse.", gate},
};

enum { THROTTLE_STEP = 3, BRAKE_STEP };

static const struct step feet_off = {CONTROL_COUNT, "Which pedal is which?", "Take your feet off the pedals.", ""};

static int travel_of(struct source source)
{
    return ABS(source.full - source.rest);
}

static float how_far(const struct finding *finding, const struct devices *devices)
{
    return source_value(finding->source, &devices->list[finding->device].reading);
}

struct calibration_prompt calibration_prompt(const struct calibration *calibration, const struct devices *devices)
{
    const struct step *step =
        calibration->only_pedals && calibration->step == 0 ? &feet_off : &steps[calibration->step];
    struct source source = calibration->candidate.source;
    float room = (float)(source.full > source.rest ? INT16_MAX - source.rest : source.rest - INT16_MIN);
    float travel = room > 0 ? how_far(&calibration->candidate, devices) * (float)travel_of(source) / room : 0;
    return (struct calibration_prompt){step->heading, step->text, step->more, calibration->step + 1, travel};
}

static bool same_input(const struct finding *a, const struct finding *b)
{
    return source_exists(a->source) && a->device == b->device && a->source.input == b->source.input;
}

/* What was skipped keeps its old source, unless that now does something else. */
static void store_device(const struct calibration *calibration, struct devices *devices, unsigned index)
{
    const struct controller *device = &devices->list[index];
    struct mapping mapping = *device_mapping(devices, device);
    bool took_part = false;
    for (unsigned control = 0; control < CONTROL_COUNT; control++) {
        const struct finding *found = &calibration->found[control];
        struct finding old = {index, mapping.sources[control]};
        bool is_stale = source_exists(found->source);
        for (unsigned other = 0; other < CONTROL_COUNT; other++)
            is_stale |= same_input(&calibration->found[other], &old);
        bool is_here = source_exists(found->source) && found->device == index;
        if (is_stale)
            mapping.sources[control] = is_here ? found->source : (struct source){0};
        took_part |= is_here;
    }
    if (took_part)
        g_tree_insert(devices->settings->mappings, g_strdup(device->guid), g_memdup2(&mapping, sizeof mapping));
}

static bool next_step(struct calibration *calibration, struct devices *devices)
{
    unsigned control = steps[calibration->step].control;
    for (unsigned i = 0; calibration->step == 0 && i < devices->count; i++)
        calibration->rest[i] = devices->list[i].reading;
    calibration->candidate = (struct finding){0};
    bool has_no_lever = control == CONTROL_GEAR_1 && !source_exists(calibration->found[control].source);
    if (!has_no_lever && calibration->step < (calibration->only_pedals ? BRAKE_STEP : G_N_ELEMENTS(steps) - 1)) {
        calibration->step = calibration->only_pedals && calibration->step == 0 ? THROTTLE_STEP : calibration->step + 1;
        return false;
    }
    for (unsigned i = 0; i < devices->count; i++)
        store_device(calibration, devices, i);
    return true;
}

bool calibration_skip(struct calibration *calibration, struct devices *devices)
{
    return next_step(calibration, devices);
}

/* Some wheels have buttons that are always down, so what counts is one that is let go after being pressed here. */
static bool watch_for_any_button(struct calibration *calibration, struct devices *devices)
{
    for (unsigned i = 0; i < devices->count; i++) {
        for (unsigned input = FIRST_BUTTON; input < FIRST_HAT; input++) {
            if (calibration->has_looked && devices->list[i].reading.inputs[input] > calibration->rest[i].inputs[input])
                calibration->candidate = (struct finding){i, {(uint8_t)input, 0, PRESSED}};
        }
        calibration->rest[i] = devices->list[i].reading;
    }
    calibration->has_looked = true;
    bool let_go = source_exists(calibration->candidate.source) && how_far(&calibration->candidate, devices) == 0;
    return let_go && next_step(calibration, devices);
}

/* An axis may serve two controls, one each way, but the wheel's wobble must never be taken for a pedal. */
static bool is_taken(const struct calibration *calibration, const struct finding *moved)
{
    bool steering = steps[calibration->step].control <= CONTROL_STEER_RIGHT;
    for (unsigned control = 0; control < CONTROL_COUNT; control++) {
        const struct finding *found = &calibration->found[control];
        bool same_way = (found->source.full > found->source.rest) == (moved->source.full > moved->source.rest);
        bool skips = control == CONTROL_BUTTONS + PW_BUTTON_CONFIRM;
        if (same_input(found, moved) && !skips && (same_way || (control <= CONTROL_STEER_RIGHT && !steering)))
            return true;
    }
    return false;
}

static int least_travel(const struct calibration *calibration)
{
    /* Half the turn to the left, so that swinging past the centre on the way back does not count as the right. */
    if (steps[calibration->step].control <= CONTROL_STEER_RIGHT)
        return MAX(LEAST_STEERING_TRAVEL, travel_of(calibration->found[CONTROL_STEER_LEFT].source) / 2);
    return LEAST_TRAVEL;
}

static void find_furthest(struct calibration *calibration, const struct devices *devices)
{
    for (unsigned i = 0; i < devices->count; i++) {
        for (unsigned input = 0; input < MOST_INPUTS; input++) {
            struct source source = {(uint8_t)input, calibration->rest[i].inputs[input],
                                    devices->list[i].reading.inputs[input]};
            struct finding moved = {i, source};
            bool is_release = input >= FIRST_BUTTON && source.rest;
            bool is_pedal = input < MOST_AXES && mapping_is_pedal(source.rest);
            if ((is_pedal || !calibration->only_pedals) &&
                travel_of(source) > MAX(least_travel(calibration), travel_of(calibration->candidate.source)) &&
                !is_release && !is_taken(calibration, &moved))
                calibration->candidate = moved;
        }
    }
}

/* The pedal that led to the question may have been the clutch, whose coming up must not be taken for an answer. */
static bool are_feet_off(const struct devices *devices)
{
    for (const struct controller *device = devices->list; device < devices->list + devices->count; device++) {
        for (unsigned axis = 0; axis < MOST_AXES; axis++) {
            int16_t rest = device->at_rest.inputs[axis];
            if (mapping_is_pedal(rest) && ABS(device->reading.inputs[axis] - rest) > PEDAL_PLAY)
                return false;
        }
    }
    return true;
}

bool calibration_watch(struct calibration *calibration, struct devices *devices)
{
    if (calibration->step == 0 && calibration->only_pedals)
        return are_feet_off(devices) && next_step(calibration, devices);
    if (calibration->step == 0)
        return watch_for_any_button(calibration, devices);
    find_furthest(calibration, devices);
    const struct finding *candidate = &calibration->candidate;
    if (!source_exists(candidate->source) || how_far(candidate, devices) > 0.2F)
        return false;
    if (!same_input(&calibration->found[CONTROL_BUTTONS + PW_BUTTON_CONFIRM], candidate))
        calibration->found[steps[calibration->step].control] = *candidate;
    return next_step(calibration, devices);
}

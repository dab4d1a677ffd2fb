/* Works out, once a field, what the player's devices should do to the ADC, the fire buttons and the keys. */
#ifndef PITWALL_GAME_CONTROLS_H
#define PITWALL_GAME_CONTROLS_H
#include "game/profile.h"
#include "machine/keys.h"

enum { CONTROLS_CHANNELS = 4, CONTROLS_FIRE_BUTTONS = 2, CONTROLS_AT_REST = 32768 };

/* What has to be remembered from field to field to tell a press from a hold. It starts as zeros. */
struct controls_memory {
    struct pw_controls when_last_moved;
    unsigned held, waiting; /* buttons */
    unsigned fields_held;
    int gear; /* the lever's, leaving out its passes through neutral */
    unsigned fields_in_neutral;
};

struct controls_outputs {
    uint16_t channels[CONTROLS_CHANNELS];
    bool fire[CONTROLS_FIRE_BUTTONS];
    bool keys[KEY_COUNT];
    char *typed, *hint; /* or NULL. Release them with free */
};

/* Makes the variables through which a profile sees the player. */
void controls_declare(const struct scope *scope);
/* Two plain joysticks, and then whatever the profile, which may be NULL, makes of them. */
struct controls_outputs controls_map(struct controls_memory *memory, const struct pw_controls *controls,
                                     const struct profile *profile, const struct machine *machine);
/* Whether any of its lines holds that key. */
bool controls_may_hold(const struct profile *profile, unsigned key);
#endif

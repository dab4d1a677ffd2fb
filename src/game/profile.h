/* What is known of the game on a disc: its profile and those that it inherits from, compiled. docs/profiles.md has
 * the format. */
#ifndef PITWALL_GAME_PROFILE_H
#define PITWALL_GAME_PROFILE_H
#include "game/lap_rules.h"
#include "game/match.h"
#include "game/rules.h"
#include "machine/keys.h"
#include <pitwall/driving_types.h>

enum { PROFILE_HELP_LIMIT = 12 };

/* The settings that are each one expression. */
enum formula {
    START_READY,
    KEYS_WHEN,
    UNSAVED_AT,
    UNSAVED_LENGTH,
    UNSAVED_WHEN,
    SAMPLE_AT,
    SAMPLE_WHEN,
    FEEDBACK_PAUSED,
    FEEDBACK_UNATTENDED,
    FEEDBACK_FORCE,
    FEEDBACK_SINE_RPM,
    FEEDBACK_SINE_LEVEL,
    FEEDBACK_RUMBLE,
    FEEDBACK_JOLT,
    FEEDBACK_JOLT_AT,
    FEEDBACK_SMOOTHING_MS,
    TELEMETRY_SPEED_MPH,
    TELEMETRY_RPM,
    TELEMETRY_MOST_RPM,
    TELEMETRY_GEAR,
    TELEMETRY_THROTTLE,
    TELEMETRY_BRAKE,
    TELEMETRY_STEERING,
    TELEMETRY_SIDEWAYS, /* these four are evaluated for each value of `axle` */
    TELEMETRY_FORWARD,
    TELEMETRY_GRIP,
    TELEMETRY_SLIDING,
    FORMULA_COUNT,
};

struct profile {
    struct match match;
    char *title;
    struct buffer help; /* as in struct pw_game */
    enum pw_layout layout;
    const struct model *model; /* or NULL */
    uint8_t keys[KEY_COUNT];   /* what a press of each becomes */

    struct buffer commands; /* each ended by Return */
    char *usual_track;      /* or NULL */
    char *unsaved_file;     /* or NULL */

    struct symbols *symbols;
    struct scope scope;
    struct rule *control_rules, *sample_rules;  /* arrays */
    struct expression *formulas[FORMULA_COUNT]; /* NULL for those not given */
    struct lap_rules laps;
};

/* NULL if no profile fits the disc. Adds a line to `problems` for each bad line. */
struct profile *profile_recognise(const struct profile_set *set, const struct image *disc,
                                  const struct machine *machine, struct buffer *problems);
void profile_free(struct profile *profile);
bool profile_has_telemetry(const struct profile *profile);
#endif

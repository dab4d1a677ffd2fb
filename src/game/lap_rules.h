/* The [laps] section of a profile, compiled. docs/profiles.md has the format. */
#ifndef PITWALL_GAME_LAP_RULES_H
#define PITWALL_GAME_LAP_RULES_H
#include "game/profile_set.h"
#include "game/rules.h"

/* Those before LAP_AT must be given. */
enum lap_formula {
    LAP_COUNT,
    LAP_CLOCK,
    LAP_TIME,
    LAP_LENGTH,
    LAP_DISTANCE,
    LAP_X,
    LAP_Y,
    LAP_AT,
    LAP_WHEN,
    LAP_DEMONSTRATION,
    LAP_SPOILED,
    LAP_AIDED,
    LAP_FORMULA_COUNT,
};

/* Memory that the game never changes while it is on the track. */
struct fixed_span {
    uint16_t first, last;
    bool is_copy; /* of the original from `offset` on. The others are known by their hash */
    size_t offset;
};

struct lap_track {
    char *name;
    struct expression *is_driven;
    struct fixed_span *spans; /* an array */
    char **hashes;            /* an array, of which any will do */
};

/* Starts as all zeros. */
struct lap_rules {
    struct rule *lets; /* an array */
    struct expression *formulas[LAP_FORMULA_COUNT];
    struct expression **alterations; /* an array of tests, none of which may hold at the line */
    char *setup;                     /* with {names}; or NULL */
    struct lap_track every_track;
    struct lap_track *tracks; /* an array */
    struct buffer original;
};

/* Where a line comes from, and what it can refer to. */
struct lap_setting_source {
    const struct profile_set *set;
    const struct profile_file *file;
    const struct scope *scope;
    const struct machine *machine;
};

bool lap_rules_take(struct lap_rules *rules, const struct lap_setting_source *source, const char *name,
                    const char *value, struct pw_error *error);
/* The name of a setting that laps cannot be timed without, or NULL if it has them all. */
const char *lap_rules_missing(const struct lap_rules *rules);
bool lap_rules_are_begun(const struct lap_rules *rules);
void lap_rules_clear(struct lap_rules *rules);
#endif

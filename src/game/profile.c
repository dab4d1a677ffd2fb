#include "game/profile.h"

#include "base/ascii.h"
#include "base/containers.h"
#include "base/text.h"
#include "game/controls.h"
#include "game/start.h"
#include "symbols/symbols.h"

#include <string.h>

static const struct {
    const char *section, *name;
} formula_names[FORMULA_COUNT] = {
    [START_READY] = {"start", "ready"},
    [KEYS_WHEN] = {"keys", "when"},
    [UNSAVED_AT] = {"unsaved", "at"},
    [UNSAVED_LENGTH] = {"unsaved", "length"},
    [UNSAVED_WHEN] = {"unsaved", "when"},
    [SAMPLE_AT] = {"sample", "at"},
    [SAMPLE_WHEN] = {"sample", "when"},
    [FEEDBACK_PAUSED] = {"feedback", "paused"},
    [FEEDBACK_UNATTENDED] = {"feedback", "unattended"},
    [FEEDBACK_FORCE] = {"feedback", "force"},
    [FEEDBACK_SINE_RPM] = {"feedback", "sine_rpm"},
    [FEEDBACK_SINE_LEVEL] = {"feedback", "sine_level"},
    [FEEDBACK_RUMBLE] = {"feedback", "rumble"},
    [FEEDBACK_JOLT] = {"feedback", "jolt"},
    [FEEDBACK_JOLT_AT] = {"feedback", "jolt_at"},
    [FEEDBACK_SMOOTHING_MS] = {"feedback", "smoothing_ms"},
    [TELEMETRY_SPEED_MPH] = {"telemetry", "speed_mph"},
    [TELEMETRY_RPM] = {"telemetry", "rpm"},
    [TELEMETRY_MOST_RPM] = {"telemetry", "most_rpm"},
    [TELEMETRY_GEAR] = {"telemetry", "gear"},
    [TELEMETRY_THROTTLE] = {"telemetry", "throttle"},
    [TELEMETRY_BRAKE] = {"telemetry", "brake"},
    [TELEMETRY_STEERING] = {"telemetry", "steering"},
    [TELEMETRY_SIDEWAYS] = {"telemetry", "sideways"},
    [TELEMETRY_FORWARD] = {"telemetry", "forward"},
    [TELEMETRY_GRIP] = {"telemetry", "grip"},
    [TELEMETRY_SLIDING] = {"telemetry", "sliding"},
};

struct reading {
    struct profile *profile;
    const struct profile_set *set;
    const struct machine *machine;
    const struct profile_file *file;
    unsigned command_count, help_count; /* in this file: its first of each drops those that were inherited */
};

typedef bool section_function(struct reading *reading, const char *name, const char *value, struct pw_error *error);

static bool unknown_setting(const char *name, struct pw_error *error)
{
    return error_set(error, PW_ERROR_FORMAT, "there is no setting \"%s\" in this section", name);
}

static bool replace_text(char **text, const char *value)
{
    free(*text);
    *text = text_printable(value);
    return true;
}

/* The first pass, which gathers the names. */

static bool load_symbols(struct reading *reading, const char *name, struct pw_error *error)
{
    AUTO_BUFFER file = {0};
    if (!profile_set_resource(reading->set, reading->file, name, SYMBOLS_FILE_LIMIT, &file, error))
        return false;
    AUTO_FREE char *text = text_decode(buffer_text(&file), file.size, error);
    return text && symbols_load_text(reading->profile->symbols, name, text, error);
}

static bool define_symbol(struct reading *reading, const char *name, const char *value, struct pw_error *error)
{
    struct rule *rule = NULL;
    AUTO_FREE char *left = text_format("let %s", name);
    bool defined = rules_add(&rule, &reading->profile->scope, left, value, error) &&
                   expression_evaluate(rule->expression, reading->machine, rule->variable, error);
    rules_free(rule);
    return defined;
}

static bool take_name(void *context, const char *section, const char *name, const char *value, struct pw_error *error)
{
    struct reading *reading = context;
    if (ascii_equal(section, "profile") && ascii_equal(name, "symbols"))
        return load_symbols(reading, value, error);
    if (ascii_equal(section, "symbols"))
        return define_symbol(reading, name, value, error);
    rules_declare(&reading->profile->scope, name);
    return true;
}

/* The second pass */

static bool take_about(struct reading *reading, const char *name, const char *value, struct pw_error *error)
{
    if (ascii_equal(name, "title"))
        return replace_text(&reading->profile->title, value);
    if (ascii_equal(name, "model"))
        return (reading->profile->model = model_by_name(value, error));
    if (!ascii_equal(name, "layout"))
        return ascii_equal(name, "version") || ascii_equal(name, "inherits") || ascii_equal(name, "symbols") ||
               unknown_setting(name, error);
    if (!ascii_equal(value, "positional") && !ascii_equal(value, "symbolic"))
        return error_set(error, PW_ERROR_FORMAT, "the layout is positional or symbolic");
    reading->profile->layout = ascii_equal(value, "symbolic") ? PW_LAYOUT_SYMBOLIC : PW_LAYOUT_POSITIONAL;
    return true;
}

static bool take_formula(struct profile *profile, const char *section, const char *name, const char *value,
                         struct pw_error *error)
{
    if (ascii_compare(name, "let", 3) == 0)
        return rules_add(&profile->sample_rules, &profile->scope, name, value, error);
    for (unsigned i = 0; i < FORMULA_COUNT; i++) {
        if (!ascii_equal(section, formula_names[i].section) || !ascii_equal(name, formula_names[i].name))
            continue;
        struct expression *expression = expression_compile(value, &profile->scope, error);
        if (expression) {
            expression_free(profile->formulas[i]);
            profile->formulas[i] = expression;
        }
        return expression;
    }
    return unknown_setting(name, error);
}

static bool take_typed_track(struct profile *profile, const char *label, const char *text, struct pw_error *error)
{
    AUTO_FREE char *keys = keys_encode_text(text, error);
    if (!keys)
        return false;
    if (match_file_name(profile->match.tracks, label))
        return error_set(error, PW_ERROR_FORMAT, "there is a track \"%s\" already", label);
    struct found_file track = {text_printable(label), memory_take(&keys), true};
    arrput(profile->match.tracks, track);
    return true;
}

static bool take_start(struct reading *reading, const char *name, const char *value, struct pw_error *error)
{
    struct profile *profile = reading->profile;
    if (ascii_equal(name, "track"))
        return replace_text(&profile->usual_track, value);
    if (ascii_equal(name, "ready"))
        return take_formula(profile, "start", name, value, error);
    if (ascii_compare(name, "choose ", strlen("choose ")) == 0)
        return take_typed_track(profile, name + strlen("choose "), value, error);
    if (!ascii_equal(name, "command"))
        return unknown_setting(name, error);
    if (!start_check_command(profile, value, error))
        return false;
    if (reading->command_count++ == 0)
        buffer_free(&profile->commands);
    buffer_printf(&profile->commands, "%s\r", value);
    return true;
}

static bool take_help(struct reading *reading, const char *name, const char *value, struct pw_error *error)
{
    if (reading->help_count == PROFILE_HELP_LIMIT)
        return error_set(error, PW_ERROR_LIMIT, "there is room for only %d lines of help", PROFILE_HELP_LIMIT);
    if (reading->help_count++ == 0)
        buffer_free(&reading->profile->help);
    buffer_printf(&reading->profile->help, "%s\t%s\n", value, name);
    return true;
}

static bool take_control(struct reading *reading, const char *name, const char *value, struct pw_error *error)
{
    return rules_add(&reading->profile->control_rules, &reading->profile->scope, name, value, error);
}

static bool take_key(struct reading *reading, const char *name, const char *value, struct pw_error *error)
{
    if (ascii_equal(name, "when"))
        return take_formula(reading->profile, "keys", name, value, error);
    int pressed = key_by_name(name), meant = key_by_name(value);
    if (pressed < 0 || meant < 0)
        return error_set(error, PW_ERROR_FORMAT, "there is no key \"%s\"", pressed < 0 ? name : value);
    reading->profile->keys[pressed] = (uint8_t)meant;
    return true;
}

static bool take_unsaved(struct reading *reading, const char *name, const char *value, struct pw_error *error)
{
    return ascii_equal(name, "file") ? replace_text(&reading->profile->unsaved_file, value)
                                     : take_formula(reading->profile, "unsaved", name, value, error);
}

static bool take_lap_rule(struct reading *reading, const char *name, const char *value, struct pw_error *error)
{
    struct lap_setting_source source = {reading->set, reading->file, &reading->profile->scope, reading->machine};
    return lap_rules_take(&reading->profile->laps, &source, name, value, error);
}

static bool take_setting(void *context, const char *section, const char *name, const char *value,
                         struct pw_error *error)
{
    static const struct {
        const char *name;
        section_function *take; /* NULL if it has been read already */
    } sections[] = {{"profile", take_about}, {"start", take_start},    {"help", take_help}, {"controls", take_control},
                    {"keys", take_key},      {"laps", take_lap_rule},  {"files", NULL},     {"tracks", NULL},
                    {"symbols", NULL},       {"unsaved", take_unsaved}};
    struct reading *reading = context;
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        if (ascii_equal(section, sections[i].name))
            return !sections[i].take || sections[i].take(reading, name, value, error);
    for (unsigned i = 0; i < FORMULA_COUNT; i++)
        if (ascii_equal(section, formula_names[i].section))
            return take_formula(reading->profile, section, name, value, error);
    return *section ? error_set(error, PW_ERROR_FORMAT, "there is no section [%s]", section)
                    : error_set(error, PW_ERROR_FORMAT, "this line needs a [section] above it");
}

/* Ancestors come first, so that an heir's line takes the place of theirs, unless it is a bad one. */
static void read_chain(struct reading reading, ini_file_function *take, struct buffer *problems)
{
    const struct profile_chain *chain = &reading.profile->match.chain;
    for (unsigned link = chain->length; link-- > 0;) {
        struct reading of_file = reading;
        of_file.file = chain->links[link];
        profile_file_parse(of_file.file, take, &of_file, problems);
    }
}

struct profile *profile_recognise(const struct profile_set *set, const struct image *disc,
                                  const struct machine *machine, struct buffer *problems)
{
    struct match match = match_disc(set, disc);
    if (match.chain.length == 0)
        return NULL;
    struct profile *profile = memory_new(sizeof *profile);
    *profile =
        (struct profile){.match = match, .title = text_printable(match.chain.links[0]->name), .symbols = symbols_new()};
    for (unsigned key = 0; key < KEY_COUNT; key++)
        profile->keys[key] = (uint8_t)key;
    profile->scope = (struct scope){.symbols = profile->symbols, .variables = variables_new()};
    rules_variable(&profile->scope, "axle");
    controls_declare(&profile->scope);
    struct reading reading = {.profile = profile, .set = set, .machine = machine};
    read_chain(reading, take_name, problems);
    profile->scope.has_final_symbols = true;
    read_chain(reading, take_setting, problems);
    if (lap_rules_are_begun(&profile->laps) && lap_rules_missing(&profile->laps))
        buffer_printf(problems, "%s: laps cannot be timed without `%s` in [laps]\n", match.chain.links[0]->path,
                      lap_rules_missing(&profile->laps));
    if (profile->unsaved_file &&
        !(profile->formulas[UNSAVED_AT] && profile->formulas[UNSAVED_LENGTH] && profile->formulas[UNSAVED_WHEN])) {
        buffer_printf(problems, "%s: [unsaved] needs `at`, `length` and `when`\n", match.chain.links[0]->path);
        free(memory_take(&profile->unsaved_file));
    }
    return profile;
}

bool profile_has_telemetry(const struct profile *profile)
{
    for (unsigned formula = TELEMETRY_SPEED_MPH; formula <= TELEMETRY_SLIDING; formula++)
        if (profile->formulas[formula])
            return true;
    return false;
}

void profile_free(struct profile *profile)
{
    if (!profile)
        return;
    for (unsigned i = 0; i < FORMULA_COUNT; i++)
        expression_free(profile->formulas[i]);
    lap_rules_clear(&profile->laps);
    rules_free(profile->control_rules);
    rules_free(profile->sample_rules);
    variables_free(profile->scope.variables);
    symbols_free(profile->symbols);
    buffer_free(&profile->commands);
    free(profile->usual_track);
    free(profile->unsaved_file);
    buffer_free(&profile->help);
    free(profile->title);
    match_clear(&profile->match);
    free(profile);
}

#include "game/profile.h"

#include "base/text.h"
#include "game/controls.h"
#include "game/start.h"
#include "symbols/symbols.h"

#include <string.h>

static const struct {
    const char *section, *name;
} formula_names[FORMULA_COUNT] = {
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
    const struct library *library;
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
    g_free(*text);
    *text = text_printable(value);
    return true;
}

/* The first pass, which gathers the names. */

static bool load_symbols(struct reading *reading, const char *name, struct pw_error *error)
{
    g_autoptr(GBytes) bytes = library_resource(reading->library, reading->file, name, SYMBOLS_FILE_LIMIT, error);
    g_autofree char *text = bytes ? text_decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error) : NULL;
    return text && symbols_load_text(reading->profile->symbols, name, text, error);
}

static bool define_symbol(struct reading *reading, const char *name, const char *value, struct pw_error *error)
{
    g_autoptr(GPtrArray) rules = rules_new();
    g_autofree char *left = g_strconcat("let ", name, NULL);
    if (!rules_add(rules, &reading->profile->scope, left, value, error))
        return false;
    const struct rule *rule = rules->pdata[0];
    return expression_evaluate(rule->expression, reading->machine, rule->variable, error);
}

static bool take_name(void *context, const char *section, const char *name, const char *value, struct pw_error *error)
{
    struct reading *reading = context;
    if (is_word(section, "profile") && is_word(name, "symbols"))
        return load_symbols(reading, value, error);
    if (is_word(section, "symbols"))
        return define_symbol(reading, name, value, error);
    rules_declare(&reading->profile->scope, name);
    return true;
}

/* The second pass */

static bool take_about(struct reading *reading, const char *name, const char *value, struct pw_error *error)
{
    if (is_word(name, "title"))
        return replace_text(&reading->profile->title, value);
    if (!is_word(name, "layout"))
        return is_word(name, "version") || is_word(name, "inherits") || is_word(name, "symbols") ||
               unknown_setting(name, error);
    if (!is_word(value, "positional") && !is_word(value, "symbolic"))
        return error_set(error, PW_ERROR_FORMAT, "the layout is positional or symbolic");
    reading->profile->layout = is_word(value, "symbolic") ? DRIVING_SYMBOLIC : DRIVING_POSITIONAL;
    return true;
}

static bool take_start(struct reading *reading, const char *name, const char *value, struct pw_error *error)
{
    struct profile *profile = reading->profile;
    if (is_word(name, "track"))
        return replace_text(&profile->usual_track, value);
    if (!is_word(name, "command"))
        return unknown_setting(name, error);
    if (!start_check_command(profile, value, error))
        return false;
    if (reading->command_count++ == 0)
        g_ptr_array_set_size(profile->commands, 0);
    g_ptr_array_add(profile->commands, g_strdup(value));
    return true;
}

static bool take_help(struct reading *reading, const char *name, const char *value, struct pw_error *error)
{
    if (reading->help_count == PROFILE_HELP_LIMIT)
        return error_set(error, PW_ERROR_LIMIT, "there is room for only %d lines of help", PROFILE_HELP_LIMIT);
    if (reading->help_count++ == 0)
        g_string_truncate(reading->profile->help, 0);
    g_string_append_printf(reading->profile->help, "%s\t%s\n", value, name);
    return true;
}

static bool take_control(struct reading *reading, const char *name, const char *value, struct pw_error *error)
{
    return rules_add(reading->profile->control_rules, &reading->profile->scope, name, value, error);
}

static bool take_formula(struct profile *profile, const char *section, const char *name, const char *value,
                         struct pw_error *error)
{
    if (g_ascii_strncasecmp(name, "let", 3) == 0)
        return rules_add(profile->sample_rules, &profile->scope, name, value, error);
    for (unsigned i = 0; i < FORMULA_COUNT; i++) {
        if (!is_word(section, formula_names[i].section) || !is_word(name, formula_names[i].name))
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

static bool take_setting(void *context, const char *section, const char *name, const char *value,
                         struct pw_error *error)
{
    static const struct {
        const char *name;
        section_function *take; /* NULL if it has been read already */
    } sections[] = {{"profile", take_about}, {"start", take_start}, {"help", take_help}, {"controls", take_control},
                    {"files", NULL},         {"tracks", NULL},      {"symbols", NULL}};
    struct reading *reading = context;
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++)
        if (is_word(section, sections[i].name))
            return !sections[i].take || sections[i].take(reading, name, value, error);
    for (unsigned i = 0; i < FORMULA_COUNT; i++)
        if (is_word(section, formula_names[i].section))
            return take_formula(reading->profile, section, name, value, error);
    return *section ? error_set(error, PW_ERROR_FORMAT, "there is no section [%s]", section)
                    : error_set(error, PW_ERROR_FORMAT, "this line needs a [section] above it");
}

/* Ancestors come first, so that an heir's line takes the place of theirs, unless it is a bad one. */
static void read_chain(struct reading reading, ini_file_function *take, GString *problems)
{
    const struct match *match = reading.profile->match;
    for (unsigned link = match->length; link-- > 0;) {
        struct reading of_file = reading;
        of_file.file = match->chain[link];
        library_parse(of_file.file, take, &of_file, problems);
    }
}

struct profile *profile_recognise(const struct library *library, const struct image *disc,
                                  const struct machine *machine, GString *problems)
{
    struct match *match = library_match(library, disc);
    if (!match)
        return NULL;
    struct profile *profile = g_new(struct profile, 1);
    *profile = (struct profile){.match = match,
                                .title = text_printable(match->chain[0]->name),
                                .help = g_string_new(NULL),
                                .commands = g_ptr_array_new_with_free_func(g_free),
                                .symbols = symbols_new(),
                                .control_rules = rules_new(),
                                .sample_rules = rules_new()};
    profile->scope = (struct scope){.symbols = profile->symbols,
                                    .variables = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    rules_variable(&profile->scope, "axle");
    controls_declare(&profile->scope);
    struct reading reading = {.profile = profile, .library = library, .machine = machine};
    read_chain(reading, take_name, problems);
    read_chain(reading, take_setting, problems);
    return profile;
}

void profile_free(struct profile *profile)
{
    for (unsigned i = 0; i < FORMULA_COUNT; i++)
        expression_free(profile->formulas[i]);
    g_ptr_array_unref(profile->control_rules);
    g_ptr_array_unref(profile->sample_rules);
    g_hash_table_unref(profile->scope.variables);
    symbols_free(profile->symbols);
    g_ptr_array_unref(profile->commands);
    g_free(profile->usual_track);
    g_string_free(profile->help, TRUE);
    g_free(profile->title);
    match_free(profile->match);
    g_free(profile);
}

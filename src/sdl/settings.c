#include "sdl/settings.h"

#include "base/ini_file.h"
#include "host/file.h"

static const char *const off_on[] = {"off", "on", NULL};
static const char *const scalings[] = {"sharp", "smooth", NULL};
static const char *const layouts[] = {"automatic", "positional", "symbolic", NULL};

#define WORDS(usual_word, list) .usual = (usual_word), .words = (list)
#define NUMBER(usual_number, from, to, by, in)                                                                         \
    .usual = (usual_number), .least = (from), .most = (to), .step = (by), .unit = (in)

static const struct option_info options[OPTION_COUNT] = {
    [OPTION_SCALING] = {"scaling", "Scaling", "Sharp keeps every pixel crisp and even, at any size.",
                        WORDS(SCALING_SHARP, scalings)},
    [OPTION_CRT] = {"crt", "CRT look", "Scanlines, glow and darker corners.", WORDS(0, off_on)},
    [OPTION_VSYNC] = {"vsync", "Wait for the display", "Turn it on if the picture tears. It adds a little delay.",
                      WORDS(0, off_on)},
    [OPTION_LIGHTS] = {"lights", "Lights", "The drive, tape and lock lights, under the picture.", WORDS(1, off_on)},
    [OPTION_TELEMETRY] = {"telemetry", "Telemetry", "Speed, revs, pedals and grip, in games that have a profile.",
                          WORDS(0, off_on)},
    [OPTION_VOLUME] = {"volume", "Volume", "", NUMBER(80, 0, 100, 5, "%")},
    [OPTION_LAYOUT] = {"layout", "Keyboard layout", "Positional is for games. Symbolic types what your keys say.",
                       WORDS(PW_LAYOUT_ANY, layouts)},
    [OPTION_FAST_FORWARD] = {"fast-forward", "Fast-forward speed", "", NUMBER(8, 2, 50, 2, "x")},
    [OPTION_FAST_TAPE] = {"fast-tape", "Load tapes fast", "Runs flat out while a tape is playing.", WORDS(1, off_on)},
    [OPTION_PAUSE_UNFOCUSED] = {"pause-unfocused", "Pause behind other windows", "", WORDS(0, off_on)},
    [OPTION_FORCE_GAIN] = {"force-gain", "Wheel force", "Raise it a little at a time: some wheels are very strong.",
                           NUMBER(25, 0, 100, 5, "%")},
    [OPTION_FORCE_INVERT] = {"force-invert", "Invert the force", "Turn it on if the wheel pulls into a corner.",
                             WORDS(0, off_on)},
    [OPTION_RUMBLE] = {"rumble", "Pad rumble", "", NUMBER(60, 0, 100, 10, "%")},
    [OPTION_DEAD_ZONE] = {"dead-zone", "Pad dead zone", "Raise it if the car steers by itself.",
                          NUMBER(12, 0, 40, 2, "%")},
    [OPTION_MOUSE] = {"mouse", "Mouse as joystick", "The pointer's place in the picture is the stick's.",
                      WORDS(0, off_on)},
    [OPTION_SLOT] = {"slot", "Quick-save slot", "Each disc has nine of its own.", NUMBER(1, 1, 9, 1, "")},
};

const struct option_info *option_info(enum option option)
{
    return &options[option];
}

static char *value_text(const struct option_info *info, int value, const char *unit)
{
    return info->words ? g_strdup(info->words[value]) : g_strdup_printf("%d%s", value, unit);
}

char *option_text(const struct settings *settings, enum option option)
{
    return value_text(&options[option], settings->values[option], options[option].unit);
}

void option_step(struct settings *settings, enum option option, int direction)
{
    const struct option_info *info = &options[option];
    int *value = &settings->values[option];
    if (info->words) {
        int count = (int)g_strv_length((char **)info->words);
        *value = (*value + direction + count) % count;
    } else {
        *value = CLAMP(*value + direction * info->step, info->least, info->most);
    }
}

static bool parse_value(const struct option_info *info, const char *text, int *value, struct pw_error *error)
{
    if (info->words) {
        for (int i = 0; info->words[i]; i++) {
            if (!g_ascii_strcasecmp(text, info->words[i])) {
                *value = i;
                return true;
            }
        }
        g_autofree char *list = g_strjoinv(" or ", (char **)info->words);
        return error_set(error, PW_ERROR_FORMAT, "%s is %s, not \"%s\"", info->name, list, text);
    }
    size_t length = strlen(text) - (g_str_has_suffix(text, info->unit) ? strlen(info->unit) : 0);
    g_autofree char *digits = g_strndup(text, length);
    gint64 number;
    if (!g_ascii_string_to_signed(digits, 10, info->least, info->most, &number, NULL))
        return error_set(error, PW_ERROR_FORMAT, "%s is a whole number from %d to %d, not \"%s\"", info->name,
                         info->least, info->most, text);
    *value = (int)number;
    return true;
}

static bool take_version(struct settings *settings, const char *value, struct pw_error *error)
{
    guint64 version;
    if (!g_ascii_string_to_unsigned(value, 10, 1, G_MAXINT, &version, NULL))
        return error_set(error, PW_ERROR_FORMAT, "the version is a whole number, not \"%s\"", value);
    settings->read_only |= version > SETTINGS_VERSION;
    return version <= SETTINGS_VERSION ||
           error_set(error, PW_ERROR_VERSION, "the file is a newer pitwall's, so changes will not be saved");
}

static bool take_option(struct settings *settings, const char *name, const char *value, struct pw_error *error)
{
    if (!g_ascii_strcasecmp(name, "version"))
        return take_version(settings, value, error);
    for (unsigned option = 0; option < OPTION_COUNT; option++) {
        if (!g_ascii_strcasecmp(name, options[option].name))
            return parse_value(&options[option], value, &settings->values[option], error);
    }
    return error_set(error, PW_ERROR_FORMAT, "no setting is called \"%s\"", name);
}

static bool take_key(struct settings *settings, const char *name, const char *value, struct pw_error *error)
{
    struct binding binding;
    struct chord chord;
    if (!binding_parse(name, &binding, error) || !chord_parse(value, &chord, error))
        return false;
    settings->bindings.chosen[chord.alt][chord.scancode] = binding;
    return true;
}

static bool take_control(struct settings *settings, const char *guid, const char *name, const char *value,
                         struct pw_error *error)
{
    const struct mapping *known = g_tree_lookup(settings->mappings, guid);
    struct mapping mapping = known ? *known : (struct mapping){0};
    if (!mapping_parse(&mapping, name, value, error))
        return false;
    g_tree_insert(settings->mappings, g_strdup(guid), g_memdup2(&mapping, sizeof mapping));
    return true;
}

static bool take_line(void *context, const char *section, const char *name, const char *value, struct pw_error *error)
{
    static const char device[] = "device ";
    g_autofree char *heading = g_strstrip(g_ascii_strdown(section, -1));
    if (!*heading || g_str_equal(heading, "settings"))
        return take_option(context, name, value, error);
    if (g_str_equal(heading, "keys"))
        return take_key(context, name, value, error);
    if (g_str_has_prefix(heading, device))
        return take_control(context, g_strchug(heading + strlen(device)), name, value, error);
    return error_set(error, PW_ERROR_FORMAT, "no section is called [%s]", section);
}

static gboolean format_device(void *guid, void *mapping, void *out)
{
    g_string_append_printf(out, "\n[device %s]\n", (const char *)guid);
    mapping_format(mapping, out);
    return FALSE;
}

static char *format(const struct settings *settings)
{
    GString *out = g_string_new(NULL);
    g_string_printf(out, "[settings]\nversion = %d\n", SETTINGS_VERSION);
    for (unsigned option = 0; option < OPTION_COUNT; option++) {
        g_autofree char *value = value_text(&options[option], settings->values[option], "");
        g_string_append_printf(out, "%s = %s\n", options[option].name, value);
    }
    g_string_append(out, "\n[keys]\n");
    for (unsigned i = 0; i < 2 * SDL_NUM_SCANCODES; i++) {
        struct chord chord = {(SDL_Scancode)(i / 2), i % 2};
        struct binding binding = settings->bindings.chosen[chord.alt][chord.scancode];
        if (binding.kind == BINDING_UNSET)
            continue;
        g_autofree char *name = chord_name(chord);
        g_string_append_printf(out, "%s = %s\n", binding_name(binding), name);
    }
    g_tree_foreach(settings->mappings, format_device, out);
    return g_string_free(out, FALSE);
}

static int compare_guids(const void *a, const void *b, G_GNUC_UNUSED void *context)
{
    return strcmp(a, b);
}

struct settings *settings_load(const char *path, GString *problems)
{
    struct settings *settings = g_new0(struct settings, 1);
    settings->path = g_strdup(path);
    settings->mappings = g_tree_new_full(compare_guids, NULL, g_free, g_free);
    for (unsigned option = 0; option < OPTION_COUNT; option++)
        settings->values[option] = options[option].usual;

    struct pw_error error;
    g_autofree char *text = text_read_file(path, SETTINGS_LIMIT, &error);
    if (text) {
        AUTO_BUFFER found = {0};
        ini_file_parse(path, text, take_line, settings, &found);
        g_string_append(problems, buffer_text(&found));
    } else if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        settings->read_only = true;
        g_string_append_printf(problems, "%s\n", error.message);
    }
    settings->saved = format(settings);
    if (text && !g_str_equal(text, settings->saved))
        settings->hand_written = g_steal_pointer(&text);
    return settings;
}

void settings_free(struct settings *settings)
{
    g_tree_destroy(settings->mappings);
    g_free(settings->path);
    g_free(settings->hand_written);
    g_free(settings->saved);
    g_free(settings);
}

static bool keep_hand_written(struct settings *settings, struct pw_error *error)
{
    g_autofree char *copy = g_strconcat(settings->path, ".old", NULL);
    if (settings->hand_written && !file_replace(copy, settings->hand_written, strlen(settings->hand_written), error))
        return false;
    g_clear_pointer(&settings->hand_written, g_free);
    return true;
}

bool settings_save(struct settings *settings, struct pw_error *error)
{
    char *text = format(settings);
    bool same = g_str_equal(text, settings->saved);
    g_free(settings->saved);
    settings->saved = text;
    if (same)
        return true;
    if (settings->read_only)
        return error_set(error, PW_ERROR_FILE, "%s: left as it is, as not all of it could be read", settings->path);
    g_autofree char *folder = g_path_get_dirname(settings->path);
    g_mkdir_with_parents(folder, 0700);
    return keep_hand_written(settings, error) && file_replace(settings->path, text, strlen(text), error);
}

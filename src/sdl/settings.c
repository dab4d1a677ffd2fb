#include "sdl/settings.h"

#include "base/ini_file.h"
#include "host/file.h"
#include "store/own_files.h"

#define PAD_PREFIX "pad "

static const char *const off_on[] = {"off", "on", NULL};
static const char *const scalings[] = {"sharp", "smooth", "whole", NULL};
static const char *const borders[] = {"cropped", "full", NULL};
static const char *const layouts[] = {"automatic", "positional", "symbolic", NULL};

#define WORDS(usual_word, list) .usual = (usual_word), .words = (list)
#define NUMBER(usual_number, from, to, by, in)                                                                         \
    .usual = (usual_number), .least = (from), .most = (to), .step = (by), .unit = (in)

static const struct option_info options[OPTION_COUNT] = {
    [OPTION_SCALING] = {"scaling", "Scaling", "Sharp and smooth fill the window. Whole enlarges only by whole numbers.",
                        WORDS(SCALING_SHARP, scalings)},
    [OPTION_CRT] = {"crt", "CRT look", "Scanlines, glow and darker corners.", WORDS(0, off_on)},
    [OPTION_VSYNC] = {"vsync", "Wait for display", "Turn it on if the picture tears. It adds a little delay.",
                      WORDS(0, off_on)},
    [OPTION_LIGHTS] = {"lights", "Lights", "The drive, tape and lock lights, under the picture.", WORDS(1, off_on)},
    [OPTION_TELEMETRY] = {"telemetry", "Telemetry", "Speed, revs, pedals and grip, in games that have a profile.",
                          WORDS(0, off_on)},
    [OPTION_LAP_TIMES] = {"lap-times", "Lap times", "The delta, the sectors and the map. Laps are kept either way.",
                          WORDS(1, off_on)},
    [OPTION_GHOST] = {"ghost", "Ghost's view", "The lap that you are racing, driven again on a second machine.",
                      WORDS(1, off_on)},
    [OPTION_VOLUME] = {"volume", "Volume", "", NUMBER(80, 0, 100, 5, "%")},
    [OPTION_LAYOUT] = {"layout", "Keyboard layout", "Positional is for games. Symbolic types what your keys say.",
                       WORDS(PW_LAYOUT_ANY, layouts)},
    [OPTION_FAST_FORWARD] = {"fast-forward", "Fast-forward", "", NUMBER(8, 2, 50, 2, "x")},
    [OPTION_FAST_TAPE] = {"fast-tape", "Load tapes fast", "Runs flat out while a tape is playing.", WORDS(1, off_on)},
    [OPTION_PAUSE_UNFOCUSED] = {"pause-unfocused", "Pause when behind", "Pauses while another window has the focus.",
                                WORDS(0, off_on)},
    [OPTION_FORCE_GAIN] = {"force-gain", "Wheel force", "Raise it a little at a time: some wheels are very strong.",
                           NUMBER(25, 0, 100, 5, "%")},
    [OPTION_FORCE_INVERT] = {"force-invert", "Invert the force", "Turn it on if the wheel pulls into a corner.",
                             WORDS(0, off_on)},
    [OPTION_RUMBLE] = {"rumble", "Pad rumble", "", NUMBER(60, 0, 100, 10, "%")},
    [OPTION_DEAD_ZONE] = {"dead-zone", "Pad dead zone", "Raise it if the car steers by itself.",
                          NUMBER(12, 0, 40, 2, "%")},
    [OPTION_MOUSE] = {"mouse", "Mouse as joystick",
                      "The pointer is the stick, and the wheel changes gear. Both buttons open this menu.",
                      WORDS(0, off_on)},
    [OPTION_SLOT] = {"slot", "Quick-save slot", "Each disc has nine of its own.", NUMBER(1, 1, 9, 1, "")},
    [OPTION_BORDER] = {"border", "Border",
                       "Cropped shows only where the game draws. Full shows all that a television did.",
                       WORDS(BORDER_CROPPED, borders)},
    [OPTION_CLIP_SECONDS] = {"clip-seconds", "Clip length", "How much goes into a recording or a video.",
                             NUMBER(120, 10, 600, 10, " s")},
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
    settings->is_newer |= version > SETTINGS_VERSION;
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

static struct bindings *bindings_of(struct settings *settings, const char *game_id)
{
    if (!g_tree_lookup(settings->bindings, game_id))
        g_tree_insert(settings->bindings, g_strdup(game_id), g_new0(struct bindings, 1));
    return g_tree_lookup(settings->bindings, game_id);
}

struct keymap settings_keymap(struct settings *settings, const char *game_id)
{
    return (struct keymap){bindings_of(settings, game_id), bindings_of(settings, "")};
}

static bool take_key(struct bindings *bindings, const char *name, const char *value, struct pw_error *error)
{
    struct binding binding;
    if (!binding_parse(name, &binding, error))
        return false;
    if (g_ascii_strncasecmp(value, PAD_PREFIX, strlen(PAD_PREFIX)) == 0) {
        enum control control = control_by_name(value + strlen(PAD_PREFIX));
        if (control == CONTROL_COUNT || binding.kind != BINDING_KEY)
            return error_set(error, PW_ERROR_FORMAT,
                             "expected a BBC key and a pad's control, as `SPACE = pad confirm`");
        bindings->pad[control] = binding;
        return true;
    }
    struct chord chord;
    if (!chord_parse(value, &chord, error))
        return false;
    bindings->chosen[chord.alt][chord.scancode] = binding;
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
    if (g_str_equal(heading, "keys") || g_str_has_prefix(heading, "keys "))
        return take_key(bindings_of(context, g_strchug(heading + strlen("keys"))), name, value, error);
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

static gboolean format_keys(void *game_id, void *pointer, void *out)
{
    const struct bindings *bindings = pointer;
    g_autoptr(GString) lines = g_string_new(NULL);
    for (unsigned i = 0; i < 2 * SDL_NUM_SCANCODES; i++) {
        struct chord chord = {(SDL_Scancode)(i / 2), i % 2};
        struct binding binding = bindings->chosen[chord.alt][chord.scancode];
        if (binding.kind == BINDING_UNSET)
            continue;
        g_autofree char *name = chord_name(chord);
        g_string_append_printf(lines, "%s = %s\n", binding_name(binding), name);
    }
    for (unsigned control = 0; control < CONTROL_COUNT; control++)
        if (bindings->pad[control].kind != BINDING_UNSET)
            g_string_append_printf(lines, "%s = " PAD_PREFIX "%s\n", binding_name(bindings->pad[control]),
                                   control_name(control));
    const char *id = game_id;
    if (lines->len || !*id)
        g_string_append_printf(out, "\n[keys%s%s]\n%s", *id ? " " : "", id, lines->str);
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
    g_tree_foreach(settings->bindings, format_keys, out);
    g_tree_foreach(settings->mappings, format_device, out);
    return g_string_free(out, FALSE);
}

static int compare_names(const void *a, const void *b, G_GNUC_UNUSED void *context)
{
    return strcmp(a, b);
}

/* `problems` may be NULL. */
static struct settings *parse(const char *path, const char *text, GString *problems)
{
    struct settings *settings = g_new0(struct settings, 1);
    settings->path = g_strdup(path);
    settings->bindings = g_tree_new_full(compare_names, NULL, g_free, g_free);
    settings->mappings = g_tree_new_full(compare_names, NULL, g_free, g_free);
    bindings_of(settings, "");
    for (unsigned option = 0; option < OPTION_COUNT; option++)
        settings->values[option] = options[option].usual;
    AUTO_BUFFER found = {0};
    ini_file_parse(path, text, take_line, settings, &found);
    if (problems)
        g_string_append(problems, buffer_text(&found));
    settings->saved = format(settings);
    return settings;
}

/* A missing file is an empty one. */
static char *read_text(const char *path, struct pw_error *error)
{
    return g_file_test(path, G_FILE_TEST_EXISTS) ? text_read_file(path, SETTINGS_LIMIT, error) : g_strdup("");
}

struct settings *settings_load(const char *path, GString *problems)
{
    struct pw_error error;
    g_autofree char *text = read_text(path, &error);
    if (!text)
        g_string_append_printf(problems, "%s\n", error.message);
    return parse(path, text ? text : "", problems);
}

void settings_free(struct settings *settings)
{
    g_tree_destroy(settings->bindings);
    g_tree_destroy(settings->mappings);
    g_free(settings->path);
    g_free(settings->saved);
    g_free(settings);
}

/* Whatever is in `ours` as it was `before` becomes as it is in `theirs`. */
struct merge {
    struct settings *ours, *before, *theirs;
};

static void merge_binding(struct binding *ours, struct binding before, struct binding theirs)
{
    if (binding_equals(*ours, before))
        *ours = theirs;
}

static gboolean merge_keys(void *game_id, G_GNUC_UNUSED void *value, void *context)
{
    const struct merge *merge = context;
    struct bindings *ours = bindings_of(merge->ours, game_id);
    const struct bindings *before = bindings_of(merge->before, game_id), *theirs = bindings_of(merge->theirs, game_id);
    for (unsigned alt = 0; alt < 2; alt++)
        for (unsigned key = 0; key < SDL_NUM_SCANCODES; key++)
            merge_binding(&ours->chosen[alt][key], before->chosen[alt][key], theirs->chosen[alt][key]);
    for (unsigned control = 0; control < CONTROL_COUNT; control++)
        merge_binding(&ours->pad[control], before->pad[control], theirs->pad[control]);
    return FALSE;
}

static gboolean merge_device(void *guid, G_GNUC_UNUSED void *value, void *context)
{
    const struct merge *merge = context;
    const struct mapping *ours = g_tree_lookup(merge->ours->mappings, guid);
    const struct mapping *before = g_tree_lookup(merge->before->mappings, guid);
    const struct mapping *theirs = g_tree_lookup(merge->theirs->mappings, guid);
    if (ours && before ? !mapping_equals(ours, before) : ours != before)
        return FALSE;
    if (theirs)
        g_tree_insert(merge->ours->mappings, g_strdup(guid), g_memdup2(theirs, sizeof *theirs));
    else
        g_tree_remove(merge->ours->mappings, guid);
    return FALSE;
}

static void take_in(struct settings *ours, struct settings *theirs)
{
    struct merge merge = {ours, parse(ours->path, ours->saved, NULL), theirs};
    for (unsigned option = 0; option < OPTION_COUNT; option++)
        if (ours->values[option] == merge.before->values[option])
            ours->values[option] = theirs->values[option];
    g_tree_foreach(merge.before->bindings, merge_keys, &merge);
    g_tree_foreach(theirs->bindings, merge_keys, &merge);
    g_tree_foreach(merge.before->mappings, merge_device, &merge);
    g_tree_foreach(theirs->mappings, merge_device, &merge);
    settings_free(merge.before);
    g_free(ours->saved);
    ours->saved = g_strdup(theirs->saved);
}

/* Whether the file has a line that would not be written back as it stands. */
static bool is_hand_written(const char *text, const char *formatted)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_auto(GStrv) kept = g_strsplit(formatted, "\n", -1);
    for (char **line = lines; *line; line++)
        if (!g_strv_contains((const char *const *)kept, *line))
            return true;
    return false;
}

static bool merge_and_write(struct settings *settings, const char *text, struct pw_error *error)
{
    struct settings *theirs = parse(settings->path, text, NULL);
    bool is_newer = theirs->is_newer, needs_copy = is_hand_written(text, theirs->saved);
    if (!is_newer)
        take_in(settings, theirs);
    settings_free(theirs);
    if (is_newer)
        return error_set(error, PW_ERROR_VERSION, "%s: left as it is, as it is a newer pitwall's", settings->path);
    g_autofree char *merged = format(settings);
    g_autofree char *copy = own_unused_path(settings->path, ".old");
    if ((needs_copy && !file_replace(copy, text, strlen(text), error)) ||
        !file_replace(settings->path, merged, strlen(merged), error))
        return false;
    g_free(settings->saved);
    settings->saved = g_steal_pointer(&merged);
    return true;
}

bool settings_save(struct settings *settings, struct pw_error *error)
{
    g_autofree char *ours = format(settings);
    if (g_str_equal(ours, settings->saved))
        return true;
    g_autofree char *folder = g_path_get_dirname(settings->path);
    AUTO_LOCK lock = own_lock(folder);
    g_autofree char *text = read_text(settings->path, error);
    return text && merge_and_write(settings, text, error);
}

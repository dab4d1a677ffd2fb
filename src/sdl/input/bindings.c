#include "sdl/input/bindings.h"

#include <pitwall.h>

#include <glib.h>

static const struct {
    const char *label, *name;
    SDL_Scancode with_alt, alone;
} actions[ACTION_COUNT] = {
    [ACTION_MENU] = {"This menu", "menu", SDL_SCANCODE_H, SDL_SCANCODE_APPLICATION},
    [ACTION_PAUSE] = {"Pause", "pause", SDL_SCANCODE_P, SDL_SCANCODE_PAUSE},
    [ACTION_FAST_FORWARD] = {"Fast-forward (hold)", "fast-forward", SDL_SCANCODE_F, SDL_SCANCODE_PAGEUP},
    [ACTION_REWIND] = {"Rewind (hold)", "rewind", SDL_SCANCODE_R, SDL_SCANCODE_PAGEDOWN},
    [ACTION_SAVE] = {"Quick save", "save", SDL_SCANCODE_S, SDL_SCANCODE_UNKNOWN},
    [ACTION_LOAD] = {"Quick load", "load", SDL_SCANCODE_L, SDL_SCANCODE_UNKNOWN},
    [ACTION_FULL_SCREEN] = {"Full screen", "full-screen", SDL_SCANCODE_RETURN, SDL_SCANCODE_F11},
    [ACTION_TELEMETRY] = {"Telemetry", "telemetry", SDL_SCANCODE_T, SDL_SCANCODE_UNKNOWN},
    [ACTION_SCREENSHOT] = {"Grab a screenshot", "screenshot", SDL_SCANCODE_G, SDL_SCANCODE_UNKNOWN},
    [ACTION_PASTE] = {"Paste", "paste", SDL_SCANCODE_V, SDL_SCANCODE_INSERT},
    [ACTION_LAYOUT] = {"Keyboard layout", "layout", SDL_SCANCODE_K, SDL_SCANCODE_UNKNOWN},
    [ACTION_MOUSE] = {"Mouse as joystick", "mouse", SDL_SCANCODE_J, SDL_SCANCODE_UNKNOWN},
    [ACTION_MUTE] = {"Mute", "mute", SDL_SCANCODE_M, SDL_SCANCODE_UNKNOWN},
    [ACTION_MONITOR] = {"Stop in the debugger", "monitor", SDL_SCANCODE_D, SDL_SCANCODE_UNKNOWN},
    [ACTION_QUIT] = {"Quit", "quit", SDL_SCANCODE_Q, SDL_SCANCODE_UNKNOWN},
    [ACTION_GAMES] = {"Open a game", "games", SDL_SCANCODE_O, SDL_SCANCODE_UNKNOWN},
    [ACTION_TIMELINE] = {"Instant replay", "timeline", SDL_SCANCODE_I, SDL_SCANCODE_UNKNOWN},
    [ACTION_SLOW_MOTION] = {"Slow motion", "slow-motion", SDL_SCANCODE_Y, SDL_SCANCODE_UNKNOWN},
    [ACTION_FIELD_BACK] = {"One field back", "field-back", SDL_SCANCODE_COMMA, SDL_SCANCODE_UNKNOWN},
    [ACTION_FIELD_FORWARD] = {"One field forward", "field-forward", SDL_SCANCODE_PERIOD, SDL_SCANCODE_UNKNOWN},
    [ACTION_RECORDING] = {"Save a recording", "recording", SDL_SCANCODE_E, SDL_SCANCODE_UNKNOWN},
    [ACTION_WORKBENCH] = {"Open in the workbench", "workbench", SDL_SCANCODE_W, SDL_SCANCODE_UNKNOWN},
    [ACTION_UNDO] = {"Undo a load or save", "undo", SDL_SCANCODE_U, SDL_SCANCODE_UNKNOWN},
    [ACTION_LAPS] = {"Laps", "laps", SDL_SCANCODE_N, SDL_SCANCODE_UNKNOWN},
    [ACTION_RESTART_SECTOR] = {"Restart the sector", "restart-sector", SDL_SCANCODE_X, SDL_SCANCODE_UNKNOWN},
    [ACTION_EARLIER_SECTOR] = {"A sector earlier", "earlier-sector", SDL_SCANCODE_A, SDL_SCANCODE_UNKNOWN},
};

/* Each BBC key lies where it does on the BBC. Those that a laptop has no room for are with Alt. */
static const char *const positions[2][SDL_NUM_SCANCODES] = {
    {
        [SDL_SCANCODE_F10] = "F0",
        [SDL_SCANCODE_F12] = "BREAK",
        [SDL_SCANCODE_GRAVE] = "BACKSLASH",
        [SDL_SCANCODE_NONUSBACKSLASH] = "UNDERSCORE",
        [SDL_SCANCODE_MINUS] = "MINUS",
        [SDL_SCANCODE_EQUALS] = "CARET",
        [SDL_SCANCODE_LEFTBRACKET] = "AT",
        [SDL_SCANCODE_RIGHTBRACKET] = "LBRACKET",
        [SDL_SCANCODE_SEMICOLON] = "SEMICOLON",
        [SDL_SCANCODE_APOSTROPHE] = "COLON",
        [SDL_SCANCODE_BACKSLASH] = "RBRACKET",
        [SDL_SCANCODE_NONUSHASH] = "RBRACKET",
        [SDL_SCANCODE_COMMA] = "COMMA",
        [SDL_SCANCODE_PERIOD] = "PERIOD",
        [SDL_SCANCODE_SLASH] = "SLASH",
        [SDL_SCANCODE_BACKSPACE] = "DELETE",
        [SDL_SCANCODE_END] = "COPY",
        [SDL_SCANCODE_LSHIFT] = "SHIFT",
        [SDL_SCANCODE_RSHIFT] = "SHIFT",
        [SDL_SCANCODE_LCTRL] = "CTRL",
        [SDL_SCANCODE_RCTRL] = "CTRL",
    },
    {
        [SDL_SCANCODE_1] = "F1",
        [SDL_SCANCODE_2] = "F2",
        [SDL_SCANCODE_3] = "F3",
        [SDL_SCANCODE_4] = "F4",
        [SDL_SCANCODE_5] = "F5",
        [SDL_SCANCODE_6] = "F6",
        [SDL_SCANCODE_7] = "F7",
        [SDL_SCANCODE_8] = "F8",
        [SDL_SCANCODE_9] = "F9",
        [SDL_SCANCODE_0] = "F0",
        [SDL_SCANCODE_MINUS] = "UNDERSCORE",
        [SDL_SCANCODE_B] = "BREAK",
        [SDL_SCANCODE_C] = "COPY",
        [SDL_SCANCODE_Z] = "SHIFTLOCK",
    },
};

const char *action_label(enum action action)
{
    return actions[action].label;
}

struct chord chord_of_key(const SDL_Keysym *key)
{
    struct chord chord = {key->scancode, (key->mod & KMOD_LALT) != 0};
    /* Alt+Q is named for its letter, wherever the keyboard has that. */
    if (chord.alt && key->sym >= SDLK_a && key->sym <= SDLK_z)
        chord.scancode = (SDL_Scancode)(SDL_SCANCODE_A + key->sym - SDLK_a);
    return chord;
}

static struct binding usual_binding(struct chord chord)
{
    for (unsigned action = 0; chord.scancode && action < ACTION_COUNT; action++) {
        if (chord.scancode == (chord.alt ? actions[action].with_alt : actions[action].alone))
            return (struct binding){BINDING_ACTION, (uint8_t)action};
    }
    const char *name = positions[chord.alt][chord.scancode];
    /* Letters, digits, arrows and the like have the same name on both keyboards. */
    if (!name && !chord.alt && chord.scancode <= SDL_SCANCODE_UP)
        name = SDL_GetScancodeName(chord.scancode);
    int key = name ? pw_key_by_name(name) : -1;
    return key < 0 ? (struct binding){BINDING_NOTHING, 0} : (struct binding){BINDING_KEY, (uint8_t)key};
}

static struct binding either(struct binding first, struct binding second)
{
    return first.kind == BINDING_UNSET ? second : first;
}

struct binding keymap_chosen(const struct keymap *keymap, struct chord chord)
{
    return either(keymap->game->chosen[chord.alt][chord.scancode], keymap->all->chosen[chord.alt][chord.scancode]);
}

struct binding keymap_pad(const struct keymap *keymap, enum control control)
{
    return either(keymap->game->pad[control], keymap->all->pad[control]);
}

struct binding keymap_find(const struct keymap *keymap, struct chord chord)
{
    struct binding chosen = keymap_chosen(keymap, chord);
    return chosen.kind == BINDING_UNSET ? usual_binding(chord) : chosen;
}

void keymap_bind(const struct keymap *keymap, struct chord chord, struct binding binding, bool for_all_games)
{
    keymap->game->chosen[chord.alt][chord.scancode] = (struct binding){BINDING_UNSET, 0};
    (for_all_games ? keymap->all : keymap->game)->chosen[chord.alt][chord.scancode] = binding;
}

enum { CHORD_COUNT = 2 * SDL_NUM_SCANCODES };

static struct chord nth_chord(unsigned index, bool alt_first)
{
    return (struct chord){(SDL_Scancode)(index % SDL_NUM_SCANCODES), (index < SDL_NUM_SCANCODES) == alt_first};
}

size_t keymap_chords(const struct keymap *keymap, struct binding binding, struct chord *chords, size_t most)
{
    size_t count = 0;
    for (unsigned i = 0; i < 2 * CHORD_COUNT && count < most; i++) {
        /* An action's Alt key is on every keyboard; the key that does it alone may not be. */
        struct chord chord = nth_chord(i % CHORD_COUNT, binding.kind == BINDING_ACTION);
        bool is_chosen = keymap_chosen(keymap, chord).kind != BINDING_UNSET;
        bool is_rare = chord.scancode == SDL_SCANCODE_NONUSHASH || chord.scancode == SDL_SCANCODE_NONUSBACKSLASH;
        bool is_due = i < CHORD_COUNT ? is_chosen : !is_chosen && !is_rare;
        if (is_due && binding_equals(keymap_find(keymap, chord), binding))
            chords[count++] = chord;
    }
    return count;
}

static void reset(struct bindings *bindings, struct binding binding)
{
    for (unsigned i = 0; i < CHORD_COUNT; i++) {
        struct chord chord = nth_chord(i, false);
        struct binding *chosen = &bindings->chosen[chord.alt][chord.scancode];
        if (binding_equals(*chosen, binding) || binding_equals(usual_binding(chord), binding))
            *chosen = (struct binding){BINDING_UNSET, 0};
    }
}

void keymap_reset(const struct keymap *keymap, struct binding binding)
{
    reset(keymap->game, binding);
    reset(keymap->all, binding);
}

static const char alt_prefix[] = "Alt+", number_prefix[] = "Key ";
/* In an INI file, a semicolon would start a comment. */
static const char semicolon[] = "Semicolon";

char *chord_name(struct chord chord)
{
    const char *prefix = chord.alt ? alt_prefix : "";
    const char *name = SDL_GetScancodeName(chord.scancode);
    if (!*name || SDL_GetScancodeFromName(name) != chord.scancode)
        return g_strdup_printf("%s%s%d", prefix, number_prefix, (int)chord.scancode);
    return g_strconcat(prefix, chord.scancode == SDL_SCANCODE_SEMICOLON ? semicolon : name, NULL);
}

static bool skip_prefix(const char **text, const char *prefix)
{
    bool found = !g_ascii_strncasecmp(*text, prefix, strlen(prefix));
    *text += found ? strlen(prefix) : 0;
    return found;
}

bool chord_parse(const char *name, struct chord *chord, struct pw_error *error)
{
    const char *rest = name;
    chord->alt = skip_prefix(&rest, alt_prefix);
    guint64 number = g_ascii_strcasecmp(rest, semicolon) ? SDL_GetScancodeFromName(rest) : SDL_SCANCODE_SEMICOLON;
    if (skip_prefix(&rest, number_prefix))
        g_ascii_string_to_unsigned(rest, 10, 1, SDL_NUM_SCANCODES - 1, &number, NULL);
    chord->scancode = (SDL_Scancode)number;
    return number || error_set(error, PW_ERROR_FORMAT, "no key of this computer is called \"%s\"", name);
}

const char *binding_name(struct binding binding)
{
    if (binding.kind == BINDING_KEY)
        return pw_key_name((int)binding.number);
    return binding.kind == BINDING_ACTION ? actions[binding.number].name : "nothing";
}

bool binding_parse(const char *name, struct binding *binding, struct pw_error *error)
{
    int key = pw_key_by_name(name);
    *binding = key < 0 ? (struct binding){BINDING_NOTHING, 0} : (struct binding){BINDING_KEY, (uint8_t)key};
    for (unsigned action = 0; action < ACTION_COUNT; action++) {
        if (!g_ascii_strcasecmp(name, actions[action].name))
            *binding = (struct binding){BINDING_ACTION, (uint8_t)action};
    }
    return !g_ascii_strcasecmp(name, binding_name(*binding)) ||
           error_set(error, PW_ERROR_FORMAT, "\"%s\" is neither a BBC key nor an action", name);
}

static const char *key_cap(struct chord chord)
{
    static const char *const shorter[SDL_NUM_SCANCODES] = {
        [SDL_SCANCODE_APPLICATION] = "Menu", [SDL_SCANCODE_LSHIFT] = "Shift",  [SDL_SCANCODE_LCTRL] = "Ctrl",
        [SDL_SCANCODE_ESCAPE] = "Esc",       [SDL_SCANCODE_CAPSLOCK] = "Caps", [SDL_SCANCODE_LEFT] = "\u2190",
        [SDL_SCANCODE_UP] = "\u2191",        [SDL_SCANCODE_RIGHT] = "\u2192",  [SDL_SCANCODE_DOWN] = "\u2193",
    };
    if (shorter[chord.scancode])
        return shorter[chord.scancode];
    /* A French keyboard's digits need Shift, but they are what the player knows those keys by. */
    bool is_digit = chord.scancode >= SDL_SCANCODE_1 && chord.scancode <= SDL_SCANCODE_0;
    if (is_digit || (chord.alt && chord.scancode <= SDL_SCANCODE_Z))
        return SDL_GetScancodeName(chord.scancode);
    const char *cap = SDL_GetKeyName(SDL_GetKeyFromScancode(chord.scancode));
    return *cap ? cap : SDL_GetScancodeName(chord.scancode);
}

char *chord_label(struct chord chord)
{
    return g_strconcat(chord.alt ? alt_prefix : "", key_cap(chord), NULL);
}

char *keymap_label(const struct keymap *keymap, struct binding binding)
{
    struct chord chord;
    return keymap_chords(keymap, binding, &chord, 1) ? chord_label(chord) : g_strdup("none");
}

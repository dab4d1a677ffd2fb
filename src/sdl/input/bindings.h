/* What each of the host's keys does: press a BBC key, or work the front end. */
#ifndef PITWALL_SDL_INPUT_BINDINGS_H
#define PITWALL_SDL_INPUT_BINDINGS_H
#include "base/error.h"
#include "sdl/input/mapping.h"

#include <SDL.h>

enum action {
    ACTION_MENU,
    ACTION_PAUSE,
    ACTION_FAST_FORWARD,
    ACTION_REWIND,
    ACTION_SAVE,
    ACTION_LOAD,
    ACTION_FULL_SCREEN,
    ACTION_TELEMETRY,
    ACTION_SCREENSHOT,
    ACTION_PASTE,
    ACTION_LAYOUT,
    ACTION_MOUSE,
    ACTION_MUTE,
    ACTION_MONITOR,
    ACTION_QUIT,
    ACTION_GAMES,
    ACTION_TIMELINE,
    ACTION_SLOW_MOTION,
    ACTION_FIELD_BACK,
    ACTION_FIELD_FORWARD,
    ACTION_RECORDING,
    ACTION_UNDO,
    ACTION_LAPS,
    ACTION_RESTART_SECTOR,
    ACTION_EARLIER_SECTOR,
    ACTION_WORKBENCH,
    ACTION_COUNT,
};

const char *action_label(enum action action);

enum binding_kind { BINDING_UNSET, BINDING_NOTHING, BINDING_KEY, BINDING_ACTION };

struct binding {
    uint8_t kind;
    uint8_t number; /* a BBC key or an action */
};

static inline bool binding_equals(struct binding a, struct binding b)
{
    return a.kind == b.kind && a.number == b.number;
}

/* A host key, alone or with the left Alt key, which on a Mac is Option. */
struct chord {
    SDL_Scancode scancode;
    bool alt;
};

/* The player's own choices: by `alt` and scancode, and the BBC key that each control of a pad presses. */
struct bindings {
    struct binding chosen[2][SDL_NUM_SCANCODES];
    struct binding pad[CONTROL_COUNT];
};

/* A game's choices come before those for all games. */
struct keymap {
    struct bindings *game, *all;
};

struct chord chord_of_key(const SDL_Keysym *key);
/* It is unset if the player has made no choice. */
struct binding keymap_chosen(const struct keymap *keymap, struct chord chord);
struct binding keymap_pad(const struct keymap *keymap, enum control control);
/* The player's choice, or else the positional layout's. */
struct binding keymap_find(const struct keymap *keymap, struct chord chord);
/* Up to `most` chords that do this, the player's own first. Returns how many. */
size_t keymap_chords(const struct keymap *keymap, struct binding binding, struct chord *chords, size_t most);
void keymap_bind(const struct keymap *keymap, struct chord chord, struct binding binding, bool for_all_games);
/* Drops the player's choices that concern a binding: keys given to it, and its usual keys given to others. */
void keymap_reset(const struct keymap *keymap, struct binding binding);

/* Names as the settings file has them, in any case. Free chord_name's result with g_free. */
char *chord_name(struct chord chord);
bool chord_parse(const char *name, struct chord *chord, struct pw_error *error);
const char *binding_name(struct binding binding);
bool binding_parse(const char *name, struct binding *binding, struct pw_error *error);
/* What is printed on the key, on the player's own keyboard. Free it with g_free. */
char *chord_label(struct chord chord);
/* The same, of the first key that does this, or "none". */
char *keymap_label(const struct keymap *keymap, struct binding binding);

static inline struct binding binding_of_action(enum action action)
{
    return (struct binding){BINDING_ACTION, (uint8_t)action};
}

static inline struct binding binding_of_key(int key)
{
    return (struct binding){BINDING_KEY, (uint8_t)key};
}
#endif

/* What the player has chosen, and the file that keeps it. */
#ifndef PITWALL_SDL_SETTINGS_H
#define PITWALL_SDL_SETTINGS_H
#include "sdl/input/bindings.h"
#include "sdl/input/mapping.h"

enum { SETTINGS_VERSION = 1, SETTINGS_LIMIT = 1 << 20 };

enum option {
    OPTION_SCALING,
    OPTION_CRT,
    OPTION_VSYNC,
    OPTION_LIGHTS,
    OPTION_TELEMETRY,
    OPTION_VOLUME,
    OPTION_LAYOUT, /* an enum pw_layout */
    OPTION_FAST_FORWARD,
    OPTION_FAST_TAPE,
    OPTION_PAUSE_UNFOCUSED,
    OPTION_FORCE_GAIN,
    OPTION_FORCE_INVERT,
    OPTION_RUMBLE,
    OPTION_DEAD_ZONE,
    OPTION_MOUSE,
    OPTION_SLOT,
    OPTION_BORDER,
    OPTION_CLIP_SECONDS,
    OPTION_LAP_TIMES,
    OPTION_GHOST,
    OPTION_COUNT,
};

enum { SCALING_SHARP, SCALING_SMOOTH, SCALING_WHOLE };
enum { BORDER_CROPPED, BORDER_FULL };

struct option_info {
    const char *name, *label, *hint;
    const char *const *words; /* ended by NULL; without them, a number */
    int usual, least, most, step;
    const char *unit;
};

struct settings {
    int values[OPTION_COUNT];
    GTree *bindings; /* by a game's id, with "" for all games. None is ever removed */
    GTree *mappings; /* of calibrated devices, by SDL's GUID */
    char *path;
    char *saved;   /* these as the file would have them, when they were last read or saved */
    bool is_newer; /* than this pitwall */
};

const struct option_info *option_info(enum option option);
/* As the menu shows it. Free it with g_free. */
char *option_text(const struct settings *settings, enum option option);
/* Words go round, and numbers stop at their ends. */
void option_step(struct settings *settings, enum option option, int direction);

/* A missing file gives the defaults. Adds a line to `problems` for whatever could not be used. */
struct settings *settings_load(const char *path, GString *problems);
void settings_free(struct settings *settings);
/* It lasts as long as the settings. */
struct keymap settings_keymap(struct settings *settings, const char *game_id);
/* Makes in the file what changes have been made here, and takes in those that were made there meanwhile, by hand or by
 * another window. A file that has anything else in it, such as a comment, is first copied to PATH.old. */
bool settings_save(struct settings *settings, struct pw_error *error);
#endif

/* The menu's pages, each of which has a file. menu.c has the order of the tabs. */
#ifndef PITWALL_SDL_PAGES_PAGES_H
#define PITWALL_SDL_PAGES_PAGES_H
#include "sdl/parts.h"

#define BLANK_DISCS_FOLDER "blank-discs"

/* The tabs */

extern const struct page play_page, games_page, laps_page, saves_page, discs_page, keyboard_page, hotkeys_page,
    controllers_page, settings_page;

/* Those that open over them, or by themselves */

extern const struct page game_page, lap_page, browser_page, drop_page, roms_page, timeline_page, calibration_page,
    pad_keys_page;

/* Resume it or start it, and on what. */
void game_page_open(struct window *window, const struct kept_game *game);
/* The same for an image. If it cannot be read, a notice says why. */
void game_page_open_image(struct window *window, const char *path, const char *member);
/* If that page is open, and there is nothing on it to resume and no track to choose. */
void game_page_start_if_new(struct window *window);
/* As the player is shown them. */
const char *game_page_model_name(const char *model);
const char *game_page_firmware_name(const char *firmware);

/* The player's own key for a word of a profile's help, or NULL if that names no BBC key. Free it with g_free. */
char *play_page_key_label(struct window *window, const char *word);

enum browse_purpose { BROWSE_FOR_DRIVE_0, BROWSE_FOR_DRIVE_1, BROWSE_FOR_GAME, BROWSE_FOR_ROMS };
/* `place` is a folder, a zip or an MMB; or NULL for wherever the player last was. */
void browser_page_open(struct window *window, enum browse_purpose purpose, const char *place);

/* With that lap's own page over it. */
void laps_page_open_at(struct window *window, uint64_t id);
void lap_page_open(struct window *window, const struct listed_lap *listed, const struct lap_records *records);
/* When it was driven or whose it is, and how. Free each with g_free. */
char *lap_page_origin(const struct listed_lap *lap);
char *lap_page_describe(const struct pw_lap_summary *lap);

void drop_page_open(struct window *window, const char *path);
/* Says what it did, or why it could not. */
bool discs_page_insert(struct window *window, unsigned drive, const char *path, const char *member);

/* Whether a message says that Acorn's ROMs are needed. */
bool roms_page_would_help(const char *message);
/* Once they are there, it offers to try `retry`, which may be NULL. */
void roms_page_offer(struct window *window, const char *reason, const struct opening *retry);
/* If a notice has said that they would help, for the first time in this sitting. */
void roms_page_offer_if_wanted(struct window *window);
void roms_page_import(struct window *window, const char *path);
/* When window->getting_roms has ended. */
void roms_page_finish(struct window *window);

/* Opens it if need be, and moves by that many fields. */
void timeline_page_step(struct window *window, int fields);

void calibration_page_ask_for_pedals(struct window *window);
/* When a device has come or gone. */
void calibration_page_restart(struct window *window);

/* rows.c: rows that several pages have. */

void rows_option(struct window *window, struct ui *ui, SDL_FRect *column, enum option option);
/* A button with the action's hotkey at its right. */
bool rows_action(struct window *window, struct ui *ui, SDL_FRect *column, const char *label, enum action action);
/* Whether keys that are changed belong to this game or to all. */
void rows_scope(struct window *window, struct ui *ui, SDL_FRect *column);

/* Waiting for the key that something is to be given. All zeros is not waiting. */
struct remapping {
    struct binding binding;
};

/* For the item just added. Returns whether it is waiting. */
bool remapping_offer(struct window *window, struct ui *ui, struct remapping *remapping, struct binding binding);
/* Before any item: while it is waiting, any input of the menu's only cancels that. */
void remapping_guard(struct ui *ui, struct remapping *remapping);
/* A page's take_key, whose state starts with a struct remapping. */
bool remapping_take_key(struct window *window, void *state, const SDL_Keysym *key);
#endif

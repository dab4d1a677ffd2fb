/* The pages that take the place of the picture: a row of tabs, and others that open over those. */
#ifndef PITWALL_SDL_MENU_H
#define PITWALL_SDL_MENU_H
#include "sdl/ui/ui.h"

struct window;

/* Each function takes the page's own state, which starts as zeros. All but `show` may be NULL. */
struct page {
    const char *title;
    size_t state_size;
    void (*enter)(struct window *window, void *state);
    void (*leave)(struct window *window, void *state);
    /* Lays the page out and acts on it: see ui.h. */
    void (*show)(struct window *window, void *state, struct ui *ui, SDL_FRect body);
    /* Fifty times a second, after the devices have been read. */
    void (*tick)(struct window *window, void *state);
    /* Returns true if the key is not to mean anything else. */
    bool (*take_key)(struct window *window, void *state, const SDL_Keysym *key);
    void (*take_text)(struct window *window, void *state, const char *text);
    bool is_bare;      /* it has no head, and all the room */
    bool owns_devices; /* pads and wheels do not work the menu */
};

enum { MENU_DEPTH = 4 };

struct menu {
    struct ui ui;
    struct sheet {
        const struct page *page;
        void *state;
        const char *title;
        int focus;
    } sheets[MENU_DEPTH], discarded[2 * MENU_DEPTH]; /* A page may close itself, and then has its state to the end. */
    unsigned depth, discarded_count;
    bool is_working;
};

/* The page in front, or NULL if the menu is closed. */
const struct page *menu_page(const struct window *window);
void *menu_state(const struct window *window);
/* Both return the new page's state. The first closes all others, and the second goes over them. */
void *menu_open(struct window *window, const struct page *page);
void *menu_push(struct window *window, const struct page *page);
/* These two are for the page in front. The title must outlive it. */
void menu_set_title(struct window *window, const char *title);
void menu_focus_first(struct window *window);
void menu_back(struct window *window);
void menu_close(struct window *window);

void menu_take_input(struct window *window, enum ui_input input);
void menu_take_key(struct window *window, const SDL_Keysym *key, bool is_repeat);
void menu_take_text(struct window *window, const char *text);
void menu_tick(struct window *window);
void menu_draw(struct window *window);
#endif

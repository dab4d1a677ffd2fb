/* What a page is made of. A page is one function that lays out its parts, and acts on what they return. It is run on a
 * blind canvas for each input, and with no input to be drawn, so it keeps no state but its own.
 *
 * Whatever can be chosen is an item. Keys and pads move the focus to the nearest item that way; so does pointing. */
#ifndef PITWALL_SDL_UI_UI_H
#define PITWALL_SDL_UI_UI_H
#include "sdl/ui/canvas.h"

#include <glib.h>

enum ui_input {
    UI_NOTHING,
    UI_UP,
    UI_DOWN,
    UI_LEFT,
    UI_RIGHT,
    UI_CONFIRM, /* Return, or A on a pad */
    UI_PRESS,   /* Space, which is UI_CONFIRM wherever it is not taken */
    UI_OTHER,   /* Shift+Space, or X */
    UI_ERASE,   /* Backspace, or Y */
    UI_BACK,    /* Esc, B or the right mouse button */
    UI_NEXT,    /* Tab, or RB */
    UI_PREVIOUS,
    UI_FAR_UP, /* Page Up, or LT */
    UI_FAR_DOWN,
    UI_POINT,
    UI_CLICK,
    UI_DRAG,
    UI_SCROLL_UP,
    UI_SCROLL_DOWN,
    UI_INPUT_COUNT,
};

enum { UI_ROW = 34, UI_GAP = 4, UI_GUTTER = 24, UI_PADDING = 14, UI_MOST_ITEMS = 128 };
/* The menu adds one item, for its head, before those of the page. */
enum { UI_HEAD_ITEM, UI_FIRST_ITEM };

struct ui {
    struct canvas *canvas;
    enum ui_input input; /* until something takes it */
    SDL_FPoint pointer;
    bool by_pad; /* which is what the player last used */
    int focus, item_count;
    struct ui_item {
        SDL_FRect box;
        char label[48];
    } items[UI_MOST_ITEMS];
    /* For the foot of the page: what each input does just now, and a line about the item in focus. */
    const char *hints[UI_INPUT_COUNT];
    char note[256];
};

void ui_begin(struct ui *ui, enum ui_input input);
/* Moves the focus, if that is what is left of the input. */
void ui_end(struct ui *ui);

/* Whether that is the input, which is then used up. */
bool ui_takes(struct ui *ui, enum ui_input input);
/* Adds an item, and returns whether it has the focus. */
bool ui_item(struct ui *ui, SDL_FRect box, const char *label);
/* Whether the item just added has been confirmed or clicked. */
bool ui_chosen(struct ui *ui);
/* These two apply only if the item just added has the focus. */
void ui_note(struct ui *ui, const char *note);
bool ui_offers(struct ui *ui, enum ui_input input, const char *hint);

/* Each of these takes its row off the top of a column. */

void ui_heading(struct ui *ui, SDL_FRect *column, const char *text);
void ui_paragraph(struct ui *ui, SDL_FRect *column, Uint32 ink, const char *text);
/* `detail`, at its right, may be NULL. A narrow one has its label in the middle. */
bool ui_button(struct ui *ui, SDL_FRect *column, const char *label, const char *detail);
/* A value between two arrows. Returns the way in which to step it, or 0. */
int ui_choice(struct ui *ui, SDL_FRect *column, const char *label, const char *value);

/* A key's cap, off the left of a row. */
void ui_key_cap(struct ui *ui, SDL_FRect *row, const char *legend, Uint32 ink);

/* Any number of cells as one item, of which only those in view are laid out. All zeros is the start. */
struct ui_list {
    int cursor, top_row;
};

struct ui_cells {
    SDL_FRect box;
    int first, end, columns;
    float height;
    int focused, chosen; /* or -1 */
};

struct ui_cells ui_cells(struct ui *ui, struct ui_list *list, SDL_FRect box, int count, int columns, float height);
SDL_FRect ui_cell(const struct ui_cells *cells, int index);
#endif

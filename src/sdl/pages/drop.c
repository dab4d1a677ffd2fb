/* What to do with a disc, a tape or a listing that has been dropped on the window. */
#include "sdl/pages/pages.h"

struct drop {
    const char *path;
};

void drop_page_open(struct window *window, const char *path)
{
    struct pw_error error;
    struct pw_image *image = pw_image_read(path, NULL, NULL, &error);
    if (image)
        ((struct drop *)menu_open(window, &drop_page))->path = g_intern_string(path);
    else
        window_warn(window, error.message);
    pw_image_free(image);
}

static void show(struct window *window, void *state, struct ui *ui, SDL_FRect body)
{
    const struct drop *drop = state;
    g_autofree char *name = g_filename_display_basename(drop->path);
    cut_top(&body, body.h / 5);
    canvas_text(ui->canvas, cut_top(&body, 70), (struct text_style){TEXT_LARGE, INK_TEXT, TEXT_CENTRE}, name);
    SDL_FRect column = centred(body, 340, body.h);
    if (ui_button(ui, &column, "Start it", "")) {
        menu_close(window);
        game_page_open_image(window, drop->path, NULL);
        game_page_start_if_new(window);
    }
    ui_note(ui, "The game in hand is saved first.");
    for (unsigned drive = 0; drive < 2; drive++) {
        if (ui_button(ui, &column, drive ? "Put it in drive 1" : "Put it in drive 0", "")) {
            menu_close(window);
            discs_page_insert(window, drive, drop->path, NULL);
        }
        ui_note(ui, "The machine is not restarted. A tape goes in the deck.");
    }
    if (ui_button(ui, &column, "Leave it", ""))
        menu_close(window);
}

const struct page drop_page = {.title = "Dropped file", .state_size = sizeof(struct drop), .show = show};

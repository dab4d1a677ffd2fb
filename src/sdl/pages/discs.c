/* What is in the two drives. */
#include "sdl/pages/pages.h"

enum { TRACKS = 80 };

bool discs_page_insert(struct window *window, unsigned drive, const char *path, const char *member)
{
    struct pw_error error;
    struct pw_image *image = pw_image_read(path, NULL, member, &error);
    bool inserted = image && pw_insert_image(window->machine, drive, image, &error);
    if (!inserted)
        window_warn(window, error.message);
    else if (pw_image_is_tape(image))
        window_say(window, "Tape: %s", pw_image_name(image));
    else
        window_say(window, "Drive %u: %s", drive, pw_image_name(image));
    pw_image_free(image);
    return inserted;
}

static void make_blank(struct window *window, unsigned drive)
{
    /* What is saved to a disc is kept by its first contents, so each gets a title of its own. */
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *day = g_date_time_format(now, "%y%m%d"), *folder = own_path(BLANK_DISCS_FOLDER);
    g_autofree char *title = g_strdup_printf("%s-%05X", day, g_random_int() % 0x100000);
    g_mkdir_with_parents(folder, 0700);
    g_autofree char *path = own_claim(folder, "blank", "ssd");
    struct pw_error error;
    size_t size;
    struct pw_image *image = pw_image_blank(path, NULL, title, TRACKS, 0, &error);
    const uint8_t *bytes = pw_image_bytes(image, &size);
    if (image && file_replace(path, bytes, size, &error))
        discs_page_insert(window, drive, path, NULL);
    else
        window_warn(window, error.message);
    pw_image_free(image);
}

static void eject(struct window *window, unsigned drive, unsigned number)
{
    struct pw_error error;
    if (pw_insert(window->machine, drive, NULL, &error))
        window->sitting.ejected[drive] = number + 1;
    else
        window_warn(window, error.message);
}

static void put_back(struct window *window, unsigned drive)
{
    struct pw_error error;
    if (!pw_insert_disc(window->machine, drive, window->sitting.ejected[drive] - 1, &error))
        window_warn(window, error.message);
}

static void export(struct window *window, const struct pw_disc *disc)
{
    struct pw_error error;
    size_t size;
    struct pw_image *image = pw_disc_image(window->machine, disc->present, NULL);
    const uint8_t *bytes = pw_image_bytes(image, &size);
    g_autofree char *path =
        image ? window_new_file(window, G_USER_DIRECTORY_DOCUMENTS, "exported", pw_image_format(image)) : NULL;
    if (image && file_replace(path, bytes, size, &error))
        window_say(window, "Disc: %s", path);
    else
        window_warn(window, image ? error.message : "Disc: no kind of image can hold it");
    pw_image_free(image);
}

static void draw_disc(struct canvas *canvas, SDL_FRect room, bool is_in)
{
    SDL_FRect sleeve = centred(room, 110, 110);
    canvas_panel(canvas, sleeve, CANVAS_CORNER, is_in ? INK_FAINT : INK_GROUND);
    if (!is_in)
        return;
    canvas_panel(canvas, (SDL_FRect){sleeve.x + 10, sleeve.y + 8, 62, 22}, 2, INK_ACCENT);
    canvas_dot(canvas, centre_of(sleeve), 17, INK_DIM);
    canvas_dot(canvas, centre_of(sleeve), 12, INK_PANEL);
    canvas_panel(canvas, (SDL_FRect){centre_of(sleeve).x - 5, sleeve.y + 78, 10, 27}, 5, INK_PANEL);
}

static void show_drive(struct window *window, struct ui *ui, SDL_FRect column, unsigned drive)
{
    struct pw_disc disc, ejected;
    unsigned number = 0;
    bool is_in;
    while ((is_in = pw_get_disc(window->machine, number, &disc)) && disc.drive != (int)drive)
        number++;
    g_autofree char *heading = g_strdup_printf("Drive %u", drive);
    ui_heading(ui, &column, heading);
    SDL_FRect panel = cut_top(&column, 170);
    cut_top(&column, 2 * UI_GAP);
    canvas_panel(ui->canvas, panel, CANVAS_CORNER, INK_PANEL);
    canvas_text(ui->canvas, inset(cut_bottom(&panel, 44), UI_PADDING, 0),
                (struct text_style){TEXT_STRONG, is_in ? INK_TEXT : INK_DIM, TEXT_CENTRE}, is_in ? disc.name : "Empty");
    cut_top(&panel, UI_PADDING);
    draw_disc(ui->canvas, panel, is_in);

    if (ui_button(ui, &column, "Insert a disc or tape\u2026", ""))
        browser_page_open(window, drive ? BROWSE_FOR_DRIVE_1 : BROWSE_FOR_DRIVE_0, NULL);
    ui_note(ui, "The machine is not restarted, as when a game asks for its next disc.");
    if (ui_button(ui, &column, "Insert a new blank disc", ""))
        make_blank(window, drive);
    ui_note(ui, "What is saved to it is kept. The browser has it under Your discs.");
    if (!is_in) {
        if (pw_get_disc(window->machine, window->sitting.ejected[drive] - 1, &ejected) && ejected.drive < 0 &&
            ui_button(ui, &column, "Put back", ejected.name))
            put_back(window, drive);
        return;
    }
    if (ui_button(ui, &column, "Eject", ""))
        eject(window, drive, number);
    if (ui_button(ui, &column, "Export a copy", disc.present == disc.original ? "" : "it has been written to"))
        export(window, &disc);
    ui_note(ui, "Saves the disc as it is now to an image of its own, for other emulators or a real drive.");
}

static void show(struct window *window, G_GNUC_UNUSED void *state, struct ui *ui, SDL_FRect body)
{
    SDL_FRect last_row = cut_bottom(&body, UI_ROW + UI_GAP);
    show_drive(window, ui, cut_left(&body, (body.w - UI_GUTTER) / 2), 0);
    cut_left(&body, UI_GUTTER);
    show_drive(window, ui, body, 1);
    if (ui_button(ui, &last_row, "Start what is in drive 0", "Shift+Break")) {
        pw_boot(window->machine);
        menu_close(window);
    }
}

const struct page discs_page = {.title = "Discs", .show = show};

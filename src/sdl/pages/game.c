/* One game: resume it, or start it on a track, a model and a firmware, which are remembered. */
#include "sdl/pages/pages.h"
#include "sdl/ui/card.h"

enum { MOST_TRACKS = 32, COLUMN_WIDTH = 350 };

struct choice {
    const char *value, *name;
};

static const struct choice models[] = {
    {NULL, "automatic"}, {"b", "Model B"}, {"b-1770", "Model B, 1770"}, {"master", "Master 128"}};
static const struct choice firmwares[] = {{NULL, "automatic"}, {"open", "open firmware"}, {"acorn", "Acorn's ROMs"}};

struct game {
    struct kept_game kept;
    struct save latest;
    struct thumbnail picture;
    struct choice tracks[MOST_TRACKS + 1];
    size_t track_count;
    bool is_found; /* its image is where it was */
    bool is_fresh;
};

static size_t place_of(const struct choice *choices, size_t count, const char *value)
{
    while (--count > 0 && !(value && g_ascii_strcasecmp(choices[count].value, value) == 0))
        continue;
    return count;
}

const char *game_page_model_name(const char *model)
{
    return models[place_of(models, G_N_ELEMENTS(models), model)].name;
}

const char *game_page_firmware_name(const char *firmware)
{
    return firmwares[place_of(firmwares, G_N_ELEMENTS(firmwares), firmware)].name;
}

/* A spare machine is what knows the profiles. A NULL image is the bundled game. */
static void ask_profile(struct game *game, const struct pw_image *image)
{
    struct pw_machine *spare = pw_create("b", "open", NULL, NULL);
    if (image ? !pw_image_is_tape(image) && pw_insert_image(spare, 0, image, NULL)
              : pw_insert_bundled_game(spare, NULL)) {
        struct pw_game about = pw_get_game(spare);
        game->kept.title = about.title ? g_intern_string(about.title) : game->kept.title;
        for (size_t i = 0; i < MIN(about.track_count, MOST_TRACKS); i++) {
            const char *name = g_intern_string(about.tracks[i]);
            game->tracks[game->track_count++] = (struct choice){name, name};
        }
    }
    pw_destroy(spare);
}

static void open_with(struct window *window, struct kept_game kept, const struct pw_image *image)
{
    struct game *game = menu_push(window, &game_page);
    *game = (struct game){.kept = kept, .tracks = {{NULL, "its own choice"}}, .track_count = 1};
    game->is_found = image || g_str_equal(kept.id, GAME_BUNDLED_ID);
    if (game->is_found)
        ask_profile(game, image);
    game->kept.track = game->tracks[place_of(game->tracks, game->track_count, kept.track)].value;
    saves_to_resume(kept.id, &game->latest);
    menu_set_title(window, game->kept.title);
    game->picture.path = game->latest.picture;
}

void game_page_open(struct window *window, const struct kept_game *game)
{
    struct pw_image *image = games_read_image(game);
    if (game->id == window->sitting.game.id)
        sitting_save_now(window);
    open_with(window, *game, image);
    pw_image_free(image);
}

void game_page_open_image(struct window *window, const char *path, const char *member)
{
    struct pw_error error;
    struct pw_image *image = pw_image_read(path, NULL, member, &error);
    if (!image) {
        window_warn(window, error.message);
        return;
    }
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    struct kept_game kept = games_find(games_id(pw_image_id(image)));
    kept.title = g_intern_string(pw_image_name(image));
    kept.image = g_intern_string(whole);
    kept.member = g_intern_string(member);
    open_with(window, kept, image);
    pw_image_free(image);
}

void game_page_start_if_new(struct window *window)
{
    const struct game *game = menu_state(window);
    if (menu_page(window) == &game_page && !game->latest.state && game->track_count == 1)
        opening_start(window, &game->kept, false);
}

static void leave(G_GNUC_UNUSED struct window *window, void *state)
{
    thumbnail_clear(&((struct game *)state)->picture);
}

static void show_choice(struct ui *ui, SDL_FRect *column, const char *label, const struct choice *choices, size_t count,
                        const char **value)
{
    size_t place = place_of(choices, count, *value);
    int step = ui_choice(ui, column, label, choices[place].name);
    *value = choices[(place + count + (size_t)step) % count].value;
}

static void show_start(struct window *window, struct game *game, struct ui *ui, SDL_FRect *column)
{
    struct kept_game *kept = &game->kept;
    if (ui_button(ui, column, game->latest.state ? "Start afresh" : "Start", ""))
        opening_start(window, kept, game->is_fresh);
    ui_note(ui, game->latest.state ? "Where you had got to stays among the game's saves." : NULL);
    cut_top(column, UI_PADDING);
    if (game->track_count > 1) {
        show_choice(ui, column, "Track", game->tracks, game->track_count, &kept->track);
        ui_note(ui, "Choosing one here goes straight to it.");
    }
    show_choice(ui, column, "Model", models, G_N_ELEMENTS(models), &kept->model);
    ui_note(ui, "Automatic is a Model B, unless the disc or the game needs more.");
    show_choice(ui, column, "Firmware", firmwares, G_N_ELEMENTS(firmwares), &kept->firmware);
    ui_note(ui, "Automatic is Acorn's ROMs if you have them, and otherwise pitwall's own.");
    game->is_fresh ^= ui_choice(ui, column, "Disc", game->is_fresh ? "as it came" : "as you left it") != 0;
    ui_note(ui, "With or without what games have saved to it. Nothing is deleted either way.");
}

static void show(struct window *window, void *state, struct ui *ui, SDL_FRect body)
{
    struct game *game = state;
    g_autofree char *path = g_filename_display_name(game->kept.image ? game->kept.image : "");
    g_autofree char *place = g_strconcat(path, game->kept.member ? ": " : "", game->kept.member, NULL);
    canvas_text(ui->canvas, cut_top(&body, 24), (struct text_style){TEXT_PLAIN, INK_DIM, TEXT_LEFT}, place);
    cut_top(&body, UI_PADDING);
    SDL_FRect column = cut_left(&body, COLUMN_WIDTH);
    cut_left(&body, UI_GUTTER);
    SDL_FRect frame = cut_top(&body, MIN(body.h, body.w * 0.75F));
    canvas_panel(ui->canvas, frame, CANVAS_CORNER, INK_PANEL);
    thumbnail_draw(ui->canvas, inset(frame, UI_GAP, UI_GAP), &game->picture,
                   game->latest.state ? "No picture" : "Not played yet");

    if (game->latest.state) {
        const char *track = game->latest.track;
        g_autofree char *when = card_time(game->latest.saved_at);
        g_autofree char *detail = g_strconcat(track ? track : "", track ? ", " : "", when, NULL);
        if (ui_button(ui, &column, "Resume", detail)) {
            if (game->kept.id == window->sitting.game.id && window->sitting.has_run)
                menu_close(window);
            else
                opening_resume(window, &game->kept, game->latest);
        }
    }
    if (game->is_found) {
        show_start(window, game, ui, &column);
        return;
    }
    cut_top(&column, UI_GAP);
    ui_paragraph(ui, &column, INK_DIM,
                 game->kept.image ? "Its file has been moved or changed. To start it from the beginning, find it again."
                                  : "To start it from the beginning, find its disc or tape.");
    if (ui_button(ui, &column, "Browse for it\u2026", ""))
        browser_page_open(window, BROWSE_FOR_GAME, NULL);
}

const struct page game_page = {.title = "Game", .state_size = sizeof(struct game), .leave = leave, .show = show};

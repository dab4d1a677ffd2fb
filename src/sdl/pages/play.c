/* The first page: what to do next, and the keys of the game that is running. */
#include "sdl/pages/pages.h"

enum { ACTIONS_WIDTH = 270, HELP_LINE = 29, MEANING_WIDTH = 170 };

static int bbc_key_called(const char *word)
{
    int key = pw_key_by_name(word);
    bool shifted;
    if (key < 0 && g_utf8_strlen(word, -1) == 1 && !pw_key_for_character(g_utf8_get_char(word), &key, &shifted))
        return -1;
    return key;
}

/* Whether the key is one that the symbolic layout leaves to whichever of the player's keys types it. */
static bool goes_by_symbol(struct window *window, const char *word, int key)
{
    struct chord chord;
    bool is_remapped = keymap_chords(&window->keymap, binding_of_key(key), &chord, 1) &&
                       keymap_chosen(&window->keymap, chord).kind != BINDING_UNSET;
    return !is_remapped && g_utf8_strlen(word, -1) == 1 && window_layout_is_symbolic(window);
}

char *play_page_key_label(struct window *window, const char *word)
{
    int key = bbc_key_called(word);
    if (key < 0)
        return NULL;
    return goes_by_symbol(window, word, key) ? g_strdup(word) : keymap_label(&window->keymap, binding_of_key(key));
}

static void show_word(struct ui *ui, SDL_FRect *row, const char *word)
{
    cut_left(row, canvas_text(ui->canvas, *row, (struct text_style){TEXT_SMALL, INK_DIM, TEXT_LEFT}, word) + UI_GAP);
}

/* The profile names BBC keys, among signs and other words. Each is shown as the player's own key for it. */
static void show_keys(struct window *window, struct ui *ui, SDL_FRect row, const char *keys)
{
    int arrows[4];
    size_t arrow_count = 0;
    while (*keys) {
        size_t length = MAX(strcspn(keys, "/+, "), 1);
        g_autofree char *word = g_strndup(keys, length);
        g_autofree char *label = strchr("/+, ", *word) ? NULL : play_page_key_label(window, word);
        int arrow = label ? pw_key_standing_for(window->machine, bbc_key_called(word)) : -1;
        if (arrow >= 0 && arrow_count < G_N_ELEMENTS(arrows))
            arrows[arrow_count++] = arrow;
        if (label)
            ui_key_cap(ui, &row, label, INK_ACCENT);
        else if (*word != ' ')
            show_word(ui, &row, word);
        keys += length;
    }
    for (size_t i = 0; i < arrow_count; i++) {
        g_autofree char *label = keymap_label(&window->keymap, binding_of_key(arrows[i]));
        show_word(ui, &row, i == 0 ? " or " : "/");
        ui_key_cap(ui, &row, label, INK_ACCENT);
    }
}

static void show_help(struct window *window, struct ui *ui, SDL_FRect box)
{
    static const char general[] = "Shift+Break\tstart the disc\nEscape\tstop a program\n*CAT\tlist the disc\n"
                                  "f0\tthe BBC's f0\nCopy\tits Copy key\nDelete\tits Delete key\n";
    const char *help = pw_get_game(window->machine).help, *track = sitting_track(window);
    g_autofree char *machine = g_strdup_printf("%s%s%s, %s", track ? track : "", track ? "  \u00b7  " : "",
                                               game_page_model_name(pw_model(window->machine)),
                                               game_page_firmware_name(pw_firmware(window->machine)));
    canvas_panel(ui->canvas, box, CANVAS_CORNER, INK_PANEL);
    box = inset(box, 20, 14);
    canvas_text(ui->canvas, cut_top(&box, 32), (struct text_style){TEXT_LARGE, INK_TEXT, TEXT_LEFT},
                window->sitting.game.title);
    canvas_text(ui->canvas, cut_top(&box, 22), (struct text_style){TEXT_PLAIN, INK_DIM, TEXT_LEFT}, machine);
    cut_top(&box, 14);
    g_auto(GStrv) lines = g_strsplit(help && *help ? help : general, "\n", -1);
    for (char **line = lines; *line && !ui->canvas->is_blind; line++) {
        g_auto(GStrv) halves = g_strsplit(*line, "\t", 2);
        if (!halves[0] || !halves[1])
            continue;
        SDL_FRect row = cut_top(&box, HELP_LINE);
        canvas_text(ui->canvas, cut_left(&row, MAX(MEANING_WIDTH, row.w * 0.47F)),
                    (struct text_style){TEXT_PLAIN, INK_TEXT, TEXT_LEFT}, halves[1]);
        show_keys(window, ui, row, halves[0]);
    }
}

static void show(struct window *window, G_GNUC_UNUSED void *state, struct ui *ui, SDL_FRect body)
{
    SDL_FRect column = cut_left(&body, MAX(ACTIONS_WIDTH, body.w / 3));
    cut_left(&body, UI_GUTTER - 2 * UI_GAP);
    SDL_FRect picture = cut_top(&column, column.h - 7 * (UI_ROW + UI_GAP) - 2 * UI_GAP);
    canvas_box(ui->canvas, picture, INK_BLACK);
    view_draw_picture(window, picture);
    cut_top(&column, 3 * UI_GAP);

    if (ui_button(ui, &column, "Continue", ui->by_pad ? "" : "Esc"))
        menu_close(window);
    if (rows_action(window, ui, &column, "Instant replay", ACTION_TIMELINE))
        timeline_page_step(window, 0);
    ui_note(ui, "Look back over the last ten minutes, drive on from any moment, or save a recording or a video.");
    if (ui_button(ui, &column, "Start again\u2026", ""))
        game_page_open(window, &window->sitting.game);
    ui_note(ui, "From the beginning, and if you like on another track, model or firmware.");
    if (rows_action(window, ui, &column, "Open a game\u2026", ACTION_GAMES))
        menu_open(window, &games_page);
    static const enum action others[] = {ACTION_FULL_SCREEN, ACTION_SCREENSHOT, ACTION_QUIT};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (rows_action(window, ui, &column, action_label(others[i]), others[i]))
            window_act(window, others[i]);
    ui_note(ui, "The game is saved, and you can resume it next time.");
    show_help(window, ui, body);
}

const struct page play_page = {.title = "Play", .show = show};

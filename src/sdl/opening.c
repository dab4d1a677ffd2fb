/* Asking the caller's loop for another machine, and its two answers. */
#include "sdl/pages/pages.h"

void opening_ask(struct window *window, struct opening opening)
{
    if (window->options.in_editor) {
        g_clear_pointer(&opening.state, g_bytes_unref);
        window_notice(window, "The editor chooses what runs in this window");
        return;
    }
    if (window->opening.state != opening.state)
        g_clear_pointer(&window->opening.state, g_bytes_unref);
    window->opening = opening;
    window->request = WINDOW_OPEN;
}

struct opening opening_for(const struct kept_game *game)
{
    struct window_game launch = {.image = game->image,
                                 .member = game->member,
                                 .model = game->model,
                                 .firmware = game->firmware,
                                 .track = game->track};
    return (struct opening){.launch = launch, .game = *game};
}

void opening_start(struct window *window, const struct kept_game *game, bool fresh)
{
    struct opening opening = opening_for(game);
    opening.launch.fresh = fresh;
    opening_ask(window, opening);
}

void opening_resume(struct window *window, const struct kept_game *game, struct save save)
{
    /* A state holds its discs, so the image may have gone. If it has not, naming it keeps outputs off it. */
    struct window_game launch = {.restore = save.state};
    struct pw_image *image = games_read_image(game);
    if (image && !pw_image_is_tape(image)) {
        launch.image = game->image;
        launch.member = game->member;
    }
    pw_image_free(image);
    opening_ask(window, (struct opening){.launch = launch, .game = *game, .track = save.track});
}

const struct window_game *window_wanted(const struct window *window)
{
    return &window->opening.launch;
}

/* A slot of another model needed a new machine, but it is the same game, and the load can still be undone. */
static void finish_loading(struct window *window, GBytes *before_load, const char *track_before_load)
{
    g_autoptr(GBytes) state = g_steal_pointer(&window->opening.state);
    struct pw_error error;
    window->sitting.before_load = before_load;
    window->sitting.track_before_load = track_before_load;
    if (!pw_restore(window->machine, g_bytes_get_data(state, NULL), g_bytes_get_size(state), &error))
        window_warn(window, error.message);
}

void window_adopt(struct window *window, struct pw_machine *machine)
{
    GBytes *before_load = window->opening.state ? g_steal_pointer(&window->sitting.before_load) : NULL;
    const char *track_before_load = window->sitting.track_before_load;
    if (menu_page(window) == &timeline_page)
        menu_close(window);
    sitting_end(window);
    menu_close(window);
    keyboard_free(window->keyboard);
    window->machine = machine;
    window->keyboard = keyboard_new(machine, &window->keymap);
    window->played = window->pasting = window->rewound = false;
    window->slowness = 1;
    window->crop = (struct crop){0};
    g_clear_pointer(&window->hint, g_free);
    pw_set_drawing(machine, !window->minimised);
    sitting_begin(window);
    if (window->opening.state)
        finish_loading(window, before_load, track_before_load);
    if (window->opening.launch.restore || before_load) {
        window_take_over(window);
        window_wait_for_player(window);
    }
}

void window_refuse(struct window *window, const struct pw_error *error)
{
    if (roms_page_would_help(error->message))
        roms_page_offer(window, error->message, &window->opening);
    else
        window_warn(window, error->message);
}

void opening_greet(struct window *window)
{
    const struct window_game launch = window->opening.launch;
    const struct kept_game *game = &window->sitting.game;
    struct kept_game last;
    struct save save;
    if (window->options.resume && launch.restore) {
        window_take_over(window);
        window_wait_for_player(window);
    }
    bool is_particular = window->options.scripted || window->options.in_editor || launch.track || launch.model ||
                         launch.firmware || launch.fresh || launch.restore || launch.replay ||
                         g_str_equal(game->id, GAME_NO_DISC_ID);
    if (!is_particular && !launch.image && games_recent(&last, 1)) {
        menu_open(window, &games_page);
    } else if (!is_particular && saves_to_resume(game->id, &save)) {
        game_page_open(window, game);
    } else {
        g_autofree char *key = keymap_label(&window->keymap, binding_of_action(ACTION_MENU));
        window_say(window, "For keys, games and settings: %s, a right click, or Start on a pad", key);
    }
}

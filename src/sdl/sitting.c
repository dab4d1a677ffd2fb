#include "sdl/parts.h"

enum { FIELDS_BETWEEN_SAVES = 60 * 50 };

static const char *file_name_of(const char *image)
{
    g_autofree char *name = image ? g_filename_display_basename(image) : NULL;
    return g_intern_string(name);
}

/* The player may have come by a state, or by a name that the command line gave. */
static struct kept_game identify(struct window *window)
{
    const struct window_game *launch = &window->opening.launch;
    const char *title = pw_get_game(window->machine).title;
    bool is_bundled = !launch->image && g_strcmp0(title, GAME_BUNDLED_TITLE) == 0;
    struct kept_game game = games_find(is_bundled ? GAME_BUNDLED_ID : games_id(pw_game_id(window->machine)));
    if (launch->image) {
        g_autofree char *whole = g_canonicalize_filename(launch->image, NULL);
        game.image = g_intern_string(whole);
        game.member = launch->member;
    }
    if (title)
        game.title = g_intern_string(title);
    else if (!*game.title)
        game.title = launch->member ? file_name_of(launch->member)
                     : game.image   ? file_name_of(game.image)
                                    : "BBC Micro";
    return game;
}

void sitting_begin(struct window *window)
{
    const struct opening *opening = &window->opening;
    struct kept_game game = opening->game;
    struct save save = {.track = opening->track};
    if (!game.id && !(opening->launch.restore && saves_recognise(opening->launch.restore, &game, &save)))
        game = identify(window);
    const char *no_image = g_str_equal(game.id, GAME_NO_DISC_ID) ? GAME_NO_DISC_ID : game.title;
    window->sitting = (struct sitting){.game = game,
                                       .name = saves_new_sitting(),
                                       .file_name = game.image ? file_name_of(game.image) : no_image,
                                       .track = save.track,
                                       .is_replay = opening->launch.replay};
    window->keymap = settings_keymap(window->settings, game.id);
    screen_set_title(window->screen, game.title);
    pit_wall_begin(window);
}

const char *sitting_track(struct window *window)
{
    const char *driven = pw_get_timing(window->machine).track, *started = pw_get_game(window->machine).track;
    if (driven || (started && !window->sitting.track))
        window->sitting.track = g_intern_string(driven ? driven : started);
    return window->sitting.track;
}

uint8_t *sitting_snap(struct window *window, unsigned *width, unsigned *height)
{
    enum { CHANNELS = 3 };
    SDL_Rect part = view_crop(window);
    const uint8_t *dots = pw_pixels(window->machine);
    *width = (unsigned)part.w;
    *height = (unsigned)part.h;
    uint8_t *rgb = g_malloc((size_t)*width * *height * CHANNELS), *to = rgb;
    for (int y = part.y; y < part.y + part.h; y++)
        for (int x = part.x; x < part.x + part.w; x++)
            for (unsigned channel = 0; channel < CHANNELS; channel++)
                *to++ = dots[y * PW_PICTURE_WIDTH + x] >> channel & 1 ? UINT8_MAX : 0;
    return rgb;
}

struct automatic_save {
    struct kept_game game;
    const char *sitting;
    struct save_contents contents;
    uint8_t *capture, *rgb;
    size_t capture_size;
    unsigned width, height;
};

static bool write_automatic(void *context, struct pw_error *error)
{
    g_autofree struct automatic_save *save = context;
    g_autofree uint8_t *rgb = save->rgb;
    AUTO_BUFFER png = {0};
    AUTO_FREE uint8_t *capture = save->capture;
    AUTO_FREE uint8_t *state = pw_pack_capture(capture, save->capture_size, &save->contents.state.size, error);
    if (!state || !host_encode_png(rgb, save->width, save->height, &png, error))
        return false;
    save->contents.state.data = state;
    save->contents.png = buffer_bytes(&png);
    bool saved =
        saves_write_automatic(save->game.id, save->sitting, save->contents, error) && games_keep(&save->game, error);
    saves_prune();
    return saved;
}

static void tell_of_failure(struct window *window, struct pw_error *error)
{
    error_prefix(error, "the game could not be saved for next time");
    if (!window->sitting.warned_of_saving)
        window_warn(window, error->message);
    window->sitting.warned_of_saving = true;
}

/* Watching a recording is not where the player has got to, nor is passing the bundled game on the way to another. */
static bool is_worth_saving(const struct window *window)
{
    bool is_passing = g_str_equal(window->sitting.game.id, GAME_BUNDLED_ID) && menu_page(window);
    return !window->options.in_editor && (window->played || !(window->sitting.is_replay || is_passing));
}

static void finish_saving(struct window *window, bool wait)
{
    struct job *job = &window->sitting.saving;
    if (job_finish(job, wait) && !job->succeeded)
        tell_of_failure(window, &job->outcome);
}

static uint64_t written_contents(struct window *window)
{
    struct pw_disc disc;
    if (!window->sitting.game.image || !pw_get_disc(window->machine, 0, &disc) || disc.present == disc.first)
        return 0;
    AUTO_FREE char *left_out = NULL;
    struct pw_image *image = pw_disc_image(window->machine, disc.present, &left_out);
    uint64_t contents = pw_image_id(image);
    pw_image_free(image);
    return contents;
}

static void start_saving(struct window *window)
{
    struct sitting *sitting = &window->sitting;
    struct pw_error error;
    struct automatic_save save = {.game = sitting->game,
                                  .sitting = sitting->name,
                                  .contents = {.track = sitting_track(window), .was_played = window->played}};
    save.capture = pw_capture(window->machine, &save.capture_size, &error);
    save.game.written = written_contents(window);
    sitting->fields_unsaved = 0;
    if (!save.capture) {
        tell_of_failure(window, &error);
        return;
    }
    save.rgb = sitting_snap(window, &save.width, &save.height);
    job_start(&sitting->saving, write_automatic, g_memdup2(&save, sizeof save));
}

void sitting_field(struct window *window)
{
    struct sitting *sitting = &window->sitting;
    sitting->has_run = true;
    finish_saving(window, false);
    if (++sitting->fields_unsaved >= FIELDS_BETWEEN_SAVES && !job_is_busy(&sitting->saving) && is_worth_saving(window))
        start_saving(window);
}

void sitting_save_now(struct window *window)
{
    finish_saving(window, true);
    if (window->sitting.fields_unsaved > 0 && is_worth_saving(window))
        start_saving(window);
    finish_saving(window, true);
}

void sitting_end(struct window *window)
{
    pit_wall_end(window);
    /* The machine can change without running, as by a load or a poke. */
    window->sitting.fields_unsaved += window->sitting.has_run;
    sitting_save_now(window);
    g_clear_pointer(&window->sitting.before_load, g_bytes_unref);
}

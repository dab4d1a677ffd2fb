#include "store/games.h"

#include <inttypes.h>

char *games_folder(const char *id)
{
    g_autofree char *games = own_path("games");
    return g_build_filename(games, id, NULL);
}

static char *notes_path(const char *id)
{
    g_autofree char *folder = games_folder(id);
    return g_build_filename(folder, "game.ini", NULL);
}

const char *games_id(uint64_t contents)
{
    if (!contents)
        return GAME_NO_DISC_ID;
    g_autofree char *digits = g_strdup_printf("%016" PRIx64, contents);
    g_autofree char *own = games_folder(digits), *all = games_folder("");
    g_autoptr(GDir) folder = g_file_test(own, G_FILE_TEST_EXISTS) ? NULL : g_dir_open(all, 0, NULL);
    for (const char *id; folder && (id = g_dir_read_name(folder));) {
        g_autofree char *path = notes_path(id);
        g_autoptr(GKeyFile) notes = notes_read(path);
        if ((uint64_t)notes_get_number(notes, "written") == contents)
            return g_intern_string(id);
    }
    return g_intern_string(digits);
}

struct kept_game games_find(const char *id)
{
    g_autofree char *path = notes_path(id);
    g_autoptr(GKeyFile) notes = notes_read(path);
    const char *title = notes_get(notes, "title");
    return (struct kept_game){.id = g_intern_string(id),
                              .title = title ? title : "",
                              .image = notes_get(notes, "image"),
                              .member = notes_get(notes, "member"),
                              .model = notes_get(notes, "model"),
                              .firmware = notes_get(notes, "firmware"),
                              .track = notes_get(notes, "track"),
                              .played_at = notes_get_number(notes, "played-us") / G_USEC_PER_SEC};
}

struct pw_image *games_read_image(const struct kept_game *game)
{
    struct pw_image *image = game->image ? pw_image_read(game->image, NULL, game->member, NULL) : NULL;
    if (image && !g_str_equal(games_id(pw_image_id(image)), game->id))
        g_clear_pointer(&image, pw_image_free);
    return image;
}

bool games_keep(const struct kept_game *game, struct pw_error *error)
{
    g_autofree char *folder = games_folder(game->id), *path = notes_path(game->id);
    AUTO_LOCK lock = own_lock(folder);
    g_autoptr(GKeyFile) notes = notes_read(path);
    notes_set(notes, "title", game->title);
    notes_set(notes, "image", game->image);
    notes_set(notes, "member", game->member);
    notes_set(notes, "model", game->model);
    notes_set(notes, "firmware", game->firmware);
    notes_set(notes, "track", game->track);
    if (game->written)
        notes_set_number(notes, "written", (int64_t)game->written);
    notes_set_number(notes, "played-us", g_get_real_time());
    return notes_write(path, notes, error);
}

struct played {
    const char *id;
    int64_t at_us;
};

static int latest_first(const void *first, const void *second)
{
    const struct played *a = first, *b = second;
    return (a->at_us < b->at_us) - (a->at_us > b->at_us);
}

size_t games_recent(struct kept_game *games, size_t most)
{
    g_autofree char *all = games_folder("");
    g_autoptr(GDir) folder = g_dir_open(all, 0, NULL);
    g_autoptr(GArray) played = g_array_new(FALSE, FALSE, sizeof(struct played));
    for (const char *id; folder && (id = g_dir_read_name(folder));) {
        g_autofree char *path = notes_path(id);
        g_autoptr(GKeyFile) notes = notes_read(path);
        struct played game = {g_intern_string(id), notes_get_number(notes, "played-us")};
        if (game.at_us > 0)
            g_array_append_val(played, game);
    }
    g_array_sort(played, latest_first);
    size_t count = MIN(most, played->len);
    for (size_t i = 0; i < count; i++)
        games[i] = games_find(g_array_index(played, struct played, i).id);
    return count;
}

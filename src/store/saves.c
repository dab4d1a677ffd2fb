#include "store/saves.h"

#include <glib/gstdio.h>
#include <inttypes.h>
#include <pitwall.h>

#define AUTOMATIC "automatic-"
#define STATE ".state"
#define PICTURE ".png"
#define NOTES ".ini"

/* The files of one save share a stem. The state, which is what matters, is always dealt with first. */
static const char *const endings[] = {STATE, PICTURE, NOTES};

static const char *path_of(const char *stem, const char *ending)
{
    g_autofree char *path = g_strconcat(stem, ending, NULL);
    return g_intern_string(path);
}

struct found {
    const char *stem;
    struct save save;
    int64_t saved_us, size;
    bool was_played;
};

static struct found look_at(const char *stem)
{
    GStatBuf status;
    struct found found = {.stem = g_intern_string(stem)};
    if (g_stat(path_of(stem, STATE), &status) != 0)
        return found;
    g_autoptr(GKeyFile) notes = notes_read(path_of(stem, NOTES));
    found.saved_us = notes_get_number(notes, "saved-us");
    if (found.saved_us <= 0)
        found.saved_us = (int64_t)status.st_mtime * G_USEC_PER_SEC;
    found.size = status.st_size;
    if (g_stat(path_of(stem, PICTURE), &status) == 0)
        found.size += status.st_size;
    found.was_played = notes_get_number(notes, "played");
    found.save = (struct save){path_of(stem, STATE), path_of(stem, PICTURE), notes_get(notes, "track"),
                               found.saved_us / G_USEC_PER_SEC};
    return found;
}

static const char *slot_stem(const char *game_id, int slot, const char *ending)
{
    g_autofree char *folder = games_folder(game_id);
    g_autofree char *stem = g_strdup_printf("%s/slot-%d", folder, slot);
    return path_of(stem, ending);
}

struct save saves_slot(const char *game_id, int slot)
{
    return look_at(slot_stem(game_id, slot, "")).save;
}

struct save saves_slot_by_name(const char *image_name, int slot)
{
    g_autofree char *folder = own_path("states");
    g_autofree char *stem = g_strdup_printf("%s/%s-%d", folder, image_name, slot);
    return look_at(stem).save;
}

static bool is_damaged(const char *stem)
{
    const char *path = path_of(stem, STATE), *model, *firmware;
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return false;
    AUTO_BUFFER state = {0};
    return !host_read_file(path, PW_STATE_SIZE_LIMIT, &state, NULL) ||
           !pw_identify(buffer_bytes(&state).data, state.size, &model, &firmware, NULL);
}

static void set_aside_if_damaged(const char *stem)
{
    if (!is_damaged(stem))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        own_set_aside(path_of(stem, endings[i]));
}

static bool write_save(const char *stem, struct save_contents contents, struct pw_error *error)
{
    g_autoptr(GKeyFile) notes = g_key_file_new();
    notes_set_number(notes, "saved-us", g_get_real_time());
    notes_set_number(notes, "played", contents.was_played);
    notes_set(notes, "track", contents.track);
    return file_replace(path_of(stem, STATE), contents.state.data, contents.state.size, error) &&
           file_replace(path_of(stem, PICTURE), contents.png.data, contents.png.size, error) &&
           notes_write(path_of(stem, NOTES), notes, error);
}

/* What is missing at `from` becomes missing at `to`. */
static bool move_save(const char *from, const char *to, struct pw_error *error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        const char *old = path_of(from, endings[i]), *new = path_of(to, endings[i]);
        if (!g_file_test(old, G_FILE_TEST_EXISTS))
            g_remove(new);
        else if (g_rename(old, new) != 0)
            return file_fail_by_errno(old, error);
    }
    return true;
}

bool saves_write_slot(const char *game_id, int slot, struct save_contents contents, struct pw_error *error)
{
    g_autofree char *folder = games_folder(game_id);
    AUTO_LOCK lock = own_lock(folder);
    const char *stem = slot_stem(game_id, slot, ""), *before = slot_stem(game_id, slot, "-before");
    const char *spare = slot_stem(game_id, slot, "-spare");
    if (!write_save(spare, contents, error))
        return false;
    set_aside_if_damaged(stem);
    set_aside_if_damaged(before);
    return (!look_at(stem).save.state || move_save(stem, before, error)) && move_save(spare, stem, error);
}

bool saves_can_undo(const char *game_id, int slot)
{
    return g_file_test(slot_stem(game_id, slot, "-before" STATE), G_FILE_TEST_EXISTS);
}

bool saves_undo(const char *game_id, int slot, struct pw_error *error)
{
    g_autofree char *folder = games_folder(game_id);
    AUTO_LOCK lock = own_lock(folder);
    const char *stem = slot_stem(game_id, slot, ""), *before = slot_stem(game_id, slot, "-before");
    const char *spare = slot_stem(game_id, slot, "-spare");
    if (!saves_can_undo(game_id, slot))
        return error_set(error, PW_ERROR_USAGE, "Slot %d: nothing was in it before", slot);
    return move_save(stem, spare, error) && move_save(before, stem, error) && move_save(spare, before, error);
}

const char *saves_new_sitting(void)
{
    g_autofree char *name = g_strdup_printf(AUTOMATIC "%" PRId64 "-%04x", (int64_t)g_get_real_time() / G_USEC_PER_SEC,
                                            g_random_int() % 0x10000);
    return g_intern_string(name);
}

bool saves_write_automatic(const char *game_id, const char *sitting, struct save_contents contents,
                           struct pw_error *error)
{
    g_autofree char *folder = games_folder(game_id);
    g_autofree char *stem = g_build_filename(folder, sitting, NULL);
    AUTO_LOCK lock = own_lock(folder);
    return write_save(stem, contents, error);
}

static int latest_first(const void *first, const void *second)
{
    const struct found *a = first, *b = second;
    return (a->saved_us < b->saved_us) - (a->saved_us > b->saved_us);
}

static GArray *find_automatic(const char *game_id)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(struct found));
    g_autofree char *path = games_folder(game_id);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        if (!g_str_has_prefix(name, AUTOMATIC) || !g_str_has_suffix(name, STATE))
            continue;
        g_autofree char *stem = g_strdup_printf("%s/%.*s", path, (int)(strlen(name) - strlen(STATE)), name);
        struct found found = look_at(stem);
        if (found.save.state)
            g_array_append_val(all, found);
    }
    g_array_sort(all, latest_first);
    return all;
}

size_t saves_automatic(const char *game_id, struct save *saves, size_t most)
{
    g_autoptr(GArray) all = find_automatic(game_id);
    size_t count = MIN(most, all->len);
    for (size_t i = 0; i < count; i++)
        saves[i] = g_array_index(all, struct found, i).save;
    return count;
}

bool saves_to_resume(const char *game_id, struct save *save)
{
    g_autoptr(GArray) all = find_automatic(game_id);
    for (unsigned i = 0; i < all->len; i++) {
        const struct found *found = &g_array_index(all, struct found, i);
        if (!is_damaged(found->stem)) {
            *save = found->save;
            return true;
        }
    }
    return false;
}

bool saves_last(const char *image, const char *format, const char *member, struct kept_game *game, struct save *save)
{
    struct pw_image *named = image ? pw_image_read(image, format, member, NULL) : NULL;
    *game = (struct kept_game){0};
    bool is_known = image ? named != NULL : games_recent(game, 1) > 0;
    if (named)
        *game = games_find(games_id(pw_image_id(named)));
    pw_image_free(named);
    return is_known && saves_to_resume(game->id, save);
}

bool saves_recognise(const char *path, struct kept_game *game, struct save *save)
{
    g_autofree char *whole = file_resolve(path), *folder = g_path_get_dirname(whole);
    g_autofree char *id = g_path_get_basename(folder), *own = games_folder(id);
    if (!g_str_has_suffix(whole, STATE) || !file_is_same(folder, own))
        return false;
    whole[strlen(whole) - strlen(STATE)] = '\0';
    *game = games_find(id);
    *save = look_at(whole).save;
    return *game->title;
}

static void delete_if_sound(const char *stem)
{
    set_aside_if_damaged(stem);
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        g_remove(path_of(stem, endings[i]));
}

/* The latest stays. So that a few glances at a game cannot push out a race, those that were played come next. */
static void prune_game(const char *game_id, GArray *kept)
{
    g_autoptr(GArray) all = find_automatic(game_id);
    unsigned places = SAVES_AUTOMATIC_KEPT;
    for (unsigned round = 0; round < 2; round++) {
        for (unsigned i = 0; i < all->len; i++) {
            const struct found *found = &g_array_index(all, struct found, i);
            if ((i == 0 || found->was_played) != (round == 0))
                continue;
            if (places == 0) {
                delete_if_sound(found->stem);
                continue;
            }
            places--;
            g_array_append_vals(kept, found, 1);
        }
    }
}

void saves_prune(void)
{
    g_autofree char *path = games_folder("");
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(struct found));
    for (const char *id; folder && (id = g_dir_read_name(folder));)
        prune_game(id, kept);
    g_array_sort(kept, latest_first);
    int64_t total = 0;
    for (unsigned i = 0; i < kept->len; i++) {
        const struct found *found = &g_array_index(kept, struct found, i);
        total += found->size;
        if (i > 0 && total > (int64_t)MEGABYTES(SAVES_AUTOMATIC_MEGABYTES))
            delete_if_sound(found->stem);
    }
}

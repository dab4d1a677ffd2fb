/* Saving to and loading from a game's slots, and undoing either. */
#include "sdl/parts.h"

/* A state holds its discs, so what it was made from can be found by loading it on a spare machine. */
static bool is_of_another_disc(const struct window *window, struct save save)
{
    AUTO_BUFFER state = {0};
    const char *model, *firmware;
    if (!window->sitting.game.image || !host_read_file(save.state, PW_STATE_SIZE_LIMIT, &state, NULL) ||
        !pw_identify(state.data, state.size, &model, &firmware, NULL))
        return false;
    struct pw_machine *spare = pw_create(model, firmware, window->options.rom_folder, NULL);
    uint64_t contents = pw_restore(spare, state.data, state.size, NULL) ? pw_game_id(spare) : 0;
    pw_destroy(spare);
    return contents && games_id(contents) != window->sitting.game.id;
}

struct slot slots_look(struct window *window, int number)
{
    struct save save = saves_slot(window->sitting.game.id, number);
    if (save.state)
        return (struct slot){save, false};
    save = saves_slot_by_name(window->sitting.file_name, number);
    return (struct slot){save, save.state && is_of_another_disc(window, save)};
}

static bool report(struct window *window, bool done, const struct pw_error *error)
{
    if (!done)
        window_warn(window, error->message);
    return done;
}

static GBytes *present_state(struct window *window, struct pw_error *error)
{
    size_t size;
    AUTO_FREE uint8_t *capture = pw_capture(window->machine, &size, error);
    uint8_t *state = capture ? pw_pack_capture(capture, size, &size, error) : NULL;
    return state ? g_bytes_new_with_free_func(state, size, pw_free, state) : NULL;
}

static char *undo_key(const struct window *window)
{
    return keymap_label(&window->keymap, binding_of_action(ACTION_UNDO));
}

bool slots_save(struct window *window, int number)
{
    struct sitting *sitting = &window->sitting;
    struct pw_error error;
    unsigned width, height;
    AUTO_BUFFER png = {0};
    g_autoptr(GBytes) state = present_state(window, &error);
    g_autofree uint8_t *rgb = sitting_snap(window, &width, &height);
    if (!report(window, state && host_encode_png(rgb, width, height, &png, &error), &error))
        return false;
    struct save_contents contents = {
        {g_bytes_get_data(state, NULL), g_bytes_get_size(state)}, buffer_bytes(&png), sitting_track(window), true};
    bool overwrites = saves_slot(sitting->game.id, number).state;
    if (!report(window, saves_write_slot(sitting->game.id, number, contents, &error), &error))
        return false;
    sitting->overwritten_slot = number;
    g_autofree char *key = undo_key(window);
    if (overwrites)
        window_say(window, "Slot %d: saved. %s brings back what was there", number, key);
    else
        window_say(window, "Slot %d: saved", number);
    return true;
}

static bool go_to(struct window *window, GBytes *state, const char *track, struct pw_error *error)
{
    struct sitting *sitting = &window->sitting;
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(state, &size);
    const char *model, *firmware, *track_now = sitting_track(window);
    if (!pw_identify(size ? bytes : (const uint8_t *)"", size, &model, &firmware, error))
        return false;
    g_autoptr(GBytes) present = present_state(window, NULL);
    if (!g_str_equal(model, pw_model(window->machine))) {
        struct opening opening = {{.model = model, .firmware = firmware}, sitting->game, track, g_bytes_ref(state)};
        opening_ask(window, opening);
    } else if (pw_restore(window->machine, bytes, size, error)) {
        sitting->track = track;
        sitting->has_run = true;
        window->crop = (struct crop){0};
        window_take_over(window);
    } else {
        return false;
    }
    g_clear_pointer(&sitting->before_load, g_bytes_unref);
    sitting->before_load = g_steal_pointer(&present);
    sitting->track_before_load = track_now;
    sitting->overwritten_slot = 0;
    return true;
}

bool slots_load(struct window *window, struct save save)
{
    struct pw_error error;
    g_autoptr(GBytes) state = file_read(save.state, PW_STATE_SIZE_LIMIT, &error);
    return report(window, state && (go_to(window, state, save.track, &error) || error_prefix(&error, "%s", save.state)),
                  &error);
}

void slots_quick_load(struct window *window)
{
    int number = window->settings->values[OPTION_SLOT];
    struct slot slot = slots_look(window, number);
    g_autofree char *key = undo_key(window);
    if (!slot.save.state || slot.is_of_another_disc)
        window_say(window, "Slot %d: nothing has been saved for this game", number);
    else if (slots_load(window, slot.save))
        window_say(window, "Slot %d: loaded. %s undoes that", number, key);
}

bool slots_undo_load(struct window *window)
{
    struct sitting *sitting = &window->sitting;
    struct pw_error error;
    if (!sitting->before_load) {
        window_notice(window, "Undo: nothing has been loaded or saved over");
        return false;
    }
    g_autoptr(GBytes) state = g_bytes_ref(sitting->before_load);
    if (!report(window, go_to(window, state, sitting->track_before_load, &error), &error))
        return false;
    window_notice(window, "Undo: back to where you were");
    return true;
}

bool slots_undo_overwrite(struct window *window, int number)
{
    struct pw_error error;
    if (!report(window, saves_undo(window->sitting.game.id, number, &error), &error))
        return false;
    window_say(window, "Slot %d: it holds what it did before", number);
    return true;
}

void slots_undo(struct window *window)
{
    if (window->sitting.overwritten_slot)
        slots_undo_overwrite(window, window->sitting.overwritten_slot);
    else
        slots_undo_load(window);
}

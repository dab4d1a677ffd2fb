#include "game/game.h"

#include "base/containers.h"
#include "base/cycles.h"
#include "base/hash.h"
#include "base/host.h"
#include "base/text.h"
#include "debug/debugger.h"
#include "game/controls.h"
#include "game/disc_files.h"
#include "game/sampler.h"
#include "game/start.h"
#include "history/history.h"
#include "machine/state.h"

#include <string.h>

enum { PROBLEMS_SHOWN = 20, PROBLEMS_REMEMBERED = 1000, LONGEST_LOAD_SECONDS = 120 };

struct game {
    struct game_surroundings around;
    struct held_file *held;  /* an array */
    struct profile_set *set; /* NULL until it is needed */
    uint64_t *told;          /* an array of the hashes of the problems that the user has had already */

    uint64_t disc; /* that the rest is about */
    unsigned edition;
    struct profile *profile;
    struct sampler *sampler;
    const char **track_names; /* an array */
    const struct found_file *chosen_track, *started_track;
    const char *to_type; /* to choose the track, once the game is ready for it; or NULL */
    uint64_t booted_at, waited_until;

    bool is_driven; /* a device has been moved */
    struct controls_memory memory;
    struct controls_outputs given;
    /* After a jump the machine may hold what was given at another time, with nothing to come that would let go. */
    uint64_t cycles_jumped; /* in all, at the last look */
    bool has_jumped, was_down[KEY_COUNT];
};

struct game *game_new(struct game_surroundings surroundings)
{
    struct game *game = memory_new(sizeof *game);
    game->around = surroundings;
    game_forget_controls(game);
    return game;
}

static void forget_disc(struct game *game)
{
    sampler_free(memory_take(&game->sampler));
    profile_free(memory_take(&game->profile));
    arrfree(game->track_names);
    game->chosen_track = game->started_track = NULL;
    game->to_type = NULL;
    game->disc = 0;
    game->edition++;
}

void game_free(struct game *game)
{
    forget_disc(game);
    profile_set_free(game->set);
    for (size_t i = 0; i < arrlenu(game->held); i++) {
        if (game->held[i].is_users) {
            free((void *)game->held[i].name);
            free((void *)game->held[i].bytes.data);
        }
    }
    arrfree(game->held);
    arrfree(game->told);
    free(game->given.hint);
    free(game);
}

static void hold(struct game *game, struct held_file file)
{
    forget_disc(game);
    profile_set_free(memory_take(&game->set));
    arrput(game->held, file);
}

void game_add_built_in(struct game *game, const char *name, struct bytes bytes)
{
    hold(game, (struct held_file){name, bytes, false});
}

bool game_add_users(struct game *game, const char *name, struct bytes bytes, struct pw_error *error)
{
    size_t limit = profile_set_is_profile(name) ? PROFILE_SIZE_LIMIT : DISC_FILES_IMAGE_LIMIT, count = 0;
    if (bytes.size > limit)
        return error_set(error, PW_ERROR_LIMIT, "%s: too large; the limit is %zu KiB", name, limit >> 10);
    for (size_t i = arrlenu(game->held); i-- > 0;) {
        struct held_file old = game->held[i];
        bool is_replaced = old.is_users && strcmp(old.name, name) == 0;
        count += old.is_users && !is_replaced;
        if (is_replaced) {
            arrdel(game->held, i);
            free((void *)old.name);
            free((void *)old.bytes.data);
        }
    }
    if (count == PROFILE_COUNT_LIMIT)
        return error_set(error, PW_ERROR_LIMIT, "%s: there is room for only %d profiles", name, PROFILE_COUNT_LIMIT);
    hold(game, (struct held_file){text_copy(name), {memory_copy(bytes.data, bytes.size), bytes.size}, true});
    return true;
}

PRINTF_LIKE(2) static void say(const struct game *game, const char *format, ...)
{
    AUTO_BUFFER line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    game->around.notice(game->around.context, buffer_text(&line));
}

static bool is_news(struct game *game, const char *problem)
{
    uint64_t hash = hash_bytes(problem, strlen(problem));
    for (size_t i = 0; i < arrlenu(game->told); i++)
        if (game->told[i] == hash)
            return false;
    if (arrlenu(game->told) < PROBLEMS_REMEMBERED)
        arrput(game->told, hash);
    return true;
}

static void tell(struct game *game, char *problems)
{
    unsigned count = 0;
    while (problems) {
        const char *line = text_cut(&problems, "\n");
        if (*line && is_news(game, line) && count++ < PROBLEMS_SHOWN)
            say(game, "%s", line);
    }
    if (count > PROBLEMS_SHOWN)
        say(game, "and %u more problems in profiles", count - PROBLEMS_SHOWN);
}

static void recognise(struct game *game, const struct image *disc)
{
    AUTO_BUFFER problems = {0};
    if (!game->set) {
        AUTO_FREE char *folder = host_profile_folder();
        game->set = profile_set_new(game->held, folder, game->around.files, &problems);
    }
    const struct profile *profile = game->profile = profile_recognise(game->set, disc, game->around.machine, &problems);
    tell(game, (char *)problems.data);
    if (!profile)
        return;
    for (unsigned link = 0; link < profile->match.chain.length; link++)
        if (profile->match.chain.links[link]->is_users)
            say(game, "using the profile %s", profile->match.chain.links[link]->path);
    for (size_t i = 0; i < arrlenu(profile->match.tracks); i++)
        if (profile->commands.size > 0 || profile->match.tracks[i].is_typed)
            arrput(game->track_names, profile->match.tracks[i].label);
}

unsigned game_edition(const struct game *game)
{
    return game->edition;
}

const struct profile *game_profile(struct game *game)
{
    struct machine *machine = game->around.machine;
    if (machine_inserted_disc(machine, 0) != game->disc) {
        const struct drive *drive = &machine_state(machine)->floppy.drives[0];
        const struct image *disc = disc_shelf_image(machine_disc_shelf(machine), drive->disc);
        forget_disc(game);
        game->disc = drive->inserted;
        if (disc)
            recognise(game, disc);
    }
    return game->profile;
}

struct pw_game game_describe(struct game *game)
{
    const struct profile *profile = game_profile(game);
    if (!profile)
        return (struct pw_game){0};
    return (struct pw_game){.title = profile->title,
                            .help = buffer_text(&profile->help),
                            .layout = profile->layout,
                            .tracks = game->track_names,
                            .track_count = arrlenu(game->track_names),
                            .track = game->started_track ? game->started_track->label : NULL,
                            .has_telemetry = profile_has_telemetry(profile),
                            .model = profile->model ? profile->model->name : NULL};
}

bool game_choose_track(struct game *game, const char *name, struct pw_error *error)
{
    const struct profile *profile = game_profile(game);
    if (!profile)
        return error_set(error, PW_ERROR_USAGE, "no profile knows this game, so there are no tracks to choose from");
    const struct found_file *track = start_find_track(profile, name, error);
    if (!track)
        return false;
    if (profile->commands.size == 0 && !track->is_typed)
        return error_set(error, PW_ERROR_USAGE, "the profile of %s has no commands to start a track", profile->title);
    game->chosen_track = track;
    return true;
}

char *game_start_commands(struct game *game, bool disc_starts_itself)
{
    const struct profile *profile = game_profile(game);
    game->started_track = NULL;
    game->to_type = game->chosen_track && game->chosen_track->is_typed ? game->chosen_track->name : NULL;
    game->booted_at = game->waited_until = machine_cycles(game->around.machine);
    if (!profile || (!game->chosen_track && disc_starts_itself))
        return NULL;
    const struct found_file *track = game->chosen_track ? game->chosen_track : start_usual_track(profile);
    char *commands = start_commands(profile, track);
    if (commands && track && !track->is_typed) {
        AUTO_FREE char *others = start_list_tracks(profile, track);
        say(game, "%s at %s%s%s", profile->title, track->label, *others ? "; --track can choose " : "", others);
        game->started_track = track;
    }
    return commands;
}

static uint64_t cycles_jumped(const struct game *game)
{
    return machine_cycles(game->around.machine) - debugger_cycles_run(game->around.debugger);
}

void game_note_jump(struct game *game)
{
    game->has_jumped = true;
    game->cycles_jumped = cycles_jumped(game);
    for (unsigned key = 0; key < KEY_COUNT; key++)
        game->was_down[key] = machine_key_is_down(game->around.machine, key);
}

void game_forget_controls(struct game *game)
{
    game->has_jumped = false;
    game->cycles_jumped = cycles_jumped(game);
    free(game->given.hint);
    game->given = (struct controls_outputs){0};
    for (unsigned channel = 0; channel < CONTROLS_CHANNELS; channel++)
        game->given.channels[channel] = CONTROLS_AT_REST;
}

static void give(const struct game *game, enum input_kind kind, unsigned target, unsigned value)
{
    struct input input = {.kind = (uint8_t)kind, .target = (uint16_t)target, .value = value};
    if (machine_accepts(game->around.machine, input))
        history_input(game->around.history, input);
}

static void give_changes(const struct game *game, const struct controls_outputs *now)
{
    const struct controls_outputs *before = &game->given;
    for (unsigned channel = 0; channel < CONTROLS_CHANNELS; channel++)
        if (now->channels[channel] != before->channels[channel])
            give(game, INPUT_ANALOG, channel, now->channels[channel]);
    for (unsigned button = 0; button < CONTROLS_FIRE_BUTTONS; button++)
        if (now->fire[button] != before->fire[button])
            give(game, INPUT_FIRE, button, now->fire[button]);
    /* A key that should be held is pressed again if the player has let go of the same one on the keyboard. */
    for (unsigned key = 0; key < KEY_COUNT; key++)
        if (now->keys[key] != before->keys[key] || (now->keys[key] && !machine_key_is_down(game->around.machine, key)))
            give(game, INPUT_KEY, key, now->keys[key]);
    AUTO_FREE char *typed = now->typed ? keys_encode_text(now->typed, NULL) : NULL;
    for (const char *character = typed; character && *character; character++)
        give(game, INPUT_TYPE, 0, (uint8_t)*character);
}

/* A key that has gone down since the jump is the player's own. */
static void give_what_a_jump_undid(struct game *game, const struct controls_outputs *now)
{
    struct machine *machine = game->around.machine;
    const struct machine_state *state = machine_state(machine);
    for (unsigned channel = 0; channel < CONTROLS_CHANNELS; channel++)
        if (now->channels[channel] != state->adc.inputs[channel])
            give(game, INPUT_ANALOG, channel, now->channels[channel]);
    for (unsigned button = 0; button < CONTROLS_FIRE_BUTTONS; button++)
        if (now->fire[button] != (state->fire_buttons >> button & 1))
            give(game, INPUT_FIRE, button, now->fire[button]);
    for (unsigned key = 0; game->profile && key < KEY_COUNT; key++)
        if (game->was_down[key] && !now->keys[key] && machine_key_is_down(machine, key) &&
            controls_may_hold(game->profile, key))
            give(game, INPUT_KEY, key, false);
    game->has_jumped = false;
}

void game_attend(struct game *game)
{
    if (game->to_type)
        game_profile(game); /* A change of disc ends the wait. */
    if (!game->to_type)
        return;
    /* Input would cut off the future of a machine that has been taken back. */
    uint64_t now = machine_cycles(game->around.machine);
    bool has_jumped =
        now < game->waited_until || now - game->booted_at > (uint64_t)LONGEST_LOAD_SECONDS * PW_CYCLES_PER_SECOND;
    game->waited_until = now;
    if (!has_jumped && !rules_evaluate(game->profile->formulas[START_READY], game->around.machine))
        return;
    for (const char *character = game->to_type; !has_jumped && *character; character++)
        give(game, INPUT_TYPE, 0, (uint8_t)*character);
    game->to_type = NULL;
}

void game_drive(struct game *game, const struct pw_controls *controls)
{
    if (cycles_jumped(game) != game->cycles_jumped)
        game_note_jump(game);
    game->is_driven |= controls->device != PW_DEVICE_NONE;
    if (!game->is_driven)
        return;
    struct controls_outputs outputs = controls_map(&game->memory, controls, game_profile(game), game->around.machine);
    give_changes(game, &outputs);
    /* Input would cut off what is being replayed. */
    if (game->has_jumped && history_next_input(game->around.history) == NEVER)
        give_what_a_jump_undid(game, &outputs);
    else if (game->has_jumped)
        game_note_jump(game);
    free(memory_take(&outputs.typed));
    free(game->given.hint);
    game->given = outputs;
}

const char *game_hint(const struct game *game)
{
    return game->given.hint;
}

int game_key_for(struct game *game, int key)
{
    const struct profile *profile = game_profile(game);
    if (!profile || key < 0 || key >= KEY_COUNT)
        return key;
    const struct expression *when = profile->formulas[KEYS_WHEN];
    return !when || rules_evaluate(when, game->around.machine) ? profile->keys[key] : key;
}

int game_key_standing_for(struct game *game, int key)
{
    const struct profile *profile = game_profile(game);
    for (int other = 0; profile && other < KEY_COUNT; other++)
        if (other != key && profile->keys[other] == key)
            return other;
    return -1;
}

void game_seek(struct game *game, uint64_t cycle)
{
    if (game->sampler)
        sampler_seek(game->sampler, game->around.machine, game->around.history, cycle);
    else
        history_seek(game->around.history, cycle);
    game_note_jump(game);
}

static struct sampler *watching(struct game *game)
{
    if (game_profile(game) && !game->sampler)
        game->sampler = sampler_new(game->profile, game->around.machine, game->around.debugger);
    return game->sampler;
}

struct pw_feedback game_feedback(struct game *game)
{
    return watching(game) ? sampler_feedback(game->sampler) : (struct pw_feedback){0};
}

struct pw_telemetry game_telemetry(struct game *game)
{
    return watching(game) ? sampler_telemetry(game->sampler) : (struct pw_telemetry){0};
}

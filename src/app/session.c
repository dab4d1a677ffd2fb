#include "app/session.h"

#include "host/file.h"
#include "store/lap_folder.h"
#include "store/saves.h"

#include <string.h>

/* So a kill loses at most a second. */
enum { FIELDS_BETWEEN_SAVES = 50 };

static struct session *session_in_window;

static void pass_output(void *context, enum pw_channel channel, const char *text)
{
    struct session *session = context;
    session->front.output(session->front.context, channel, text);
    if (session->window && channel == PW_NOTICE && !session->is_watched) {
        AUTO_FREE char *first_line = text_copy_part(text, strcspn(text, "\n"));
        window_notice(session->window, first_line);
    }
}

static void pass_remark(void *context, const char *text)
{
    struct session *session = context;
    session->front.remark(session->front.context, text);
    if (session->window) {
        AUTO_FREE char *safe = text_printable(text);
        window_notice(session->window, safe);
    }
}

static void take_machine(struct session *session, struct launched launched)
{
    const struct session_plan *plan = &session->plan;
    if (plan->render_all)
        pw_set_drawing(launched.machine, true);
    if (plan->render_all || plan->outputs.wav || session->window)
        pw_set_sample_rate(launched.machine, WINDOW_SAMPLE_RATE, NULL);
    session->launched = launched;
    session->field_ends_at = pw_cycles_run(launched.machine) + PW_CYCLES_PER_FIELD;
    session->warned_of_discs = false;
}

static bool open_window(struct session *session, struct pw_error *error)
{
    const struct session_plan *plan = &session->plan;
    const struct launch *launch = &plan->launch;
    struct window_options options = {
        .game = {.image = launch->image,
                 .member = launch->member,
                 .model = launch->model,
                 .firmware = launch->firmware,
                 .track = launch->track,
                 .restore = launch->restore,
                 .replay = launch->replay,
                 .fresh = launch->fresh},
        .rom_folder = launch->rom_folder,
        .lap_folder = plan->outputs.laps,
        .lap = session->lap,
        .full_screen = plan->full_screen,
        .resume = plan->resume,
        .scripted = plan->scripted || launch->second_image || launch->format || launch->symbols,
        .in_editor = plan->in_editor,
    };
    return (session->window = window_open(session->launched.machine, &options, error));
}

static size_t take_sound(struct session *session)
{
    size_t count = pw_take_samples(session->launched.machine, session->samples, COUNT_OF(session->samples));
    outputs_add_sound(session->outputs, session->samples, count);
    return count;
}

static void save_files(struct session *session)
{
    struct pw_error error;
    session->unsaved_fields = 0;
    outputs_flush(session->outputs);
    if (!disc_keeper_save(session->launched.keeper, false, &error) && !session->warned_of_discs) {
        session->warned_of_discs = true;
        listener_remark(&session->listener, "%s; will try again", error.message);
    }
}

static void watch_replay(struct session *session)
{
    if (session->has_diverged || !pw_replay_diverged(session->launched.machine))
        return;
    session->has_diverged = true;
    listener_remark(&session->listener, "the replay did not end as the recording did; it may be from a version of "
                                        "pitwall whose machine differed");
}

void session_rest(struct session *session)
{
    if (!session->outputs)
        return;
    watch_replay(session);
    save_files(session);
}

uint64_t session_field_left(const struct session *session)
{
    if (!session->outputs)
        return PW_CYCLES_PER_FIELD;
    uint64_t now = pw_cycles_run(session->launched.machine);
    return session->field_ends_at - MIN(now, session->field_ends_at);
}

enum window_request session_end_field(struct session *session, bool is_shown)
{
    session->field_ends_at += PW_CYCLES_PER_FIELD;
    outputs_end_field(session->outputs);
    size_t count = take_sound(session);
    watch_replay(session);
    if (++session->unsaved_fields == FIELDS_BETWEEN_SAVES)
        save_files(session);
    return session->window && is_shown ? window_field(session->window, session->samples, count) : WINDOW_GO_ON;
}

static void drain_sound(struct session *session)
{
    pw_flush_samples(session->launched.machine);
    while (take_sound(session) > 0)
        continue;
}

/* --write-back and its like were said of the images on the command line, not of whatever is opened later. */
static bool is_first_image(const struct session *session, const char *image)
{
    const char *first = session->plan.launch.image;
    return first && image && file_is_same(first, image);
}

struct launch session_launch_of(const struct window_game *game)
{
    return (struct launch){.image = game->image,
                           .member = game->member,
                           .model = game->model,
                           .firmware = game->firmware,
                           .track = game->track,
                           .restore = game->restore,
                           .replay = game->replay,
                           .fresh = game->fresh,
                           .in_window = true};
}

bool session_replace(struct session *session)
{
    const struct window_game *game = window_wanted(session->window);
    const struct launch *first = &session->plan.launch;
    struct launch wanted = session_launch_of(game);
    wanted.rom_folder = first->rom_folder;
    wanted.fittings.roms = game->restore ? NULL : first->fittings.roms;
    wanted.no_history = first->no_history;
    wanted.write_back = first->write_back && is_first_image(session, game->image);
    if (is_first_image(session, game->image)) {
        wanted.symbols = first->symbols;
        wanted.format = first->format;
        wanted.second_image = game->restore ? NULL : first->second_image;
        wanted.second_member = first->second_member;
    }
    struct launched old = session->launched, next;
    struct pw_error error;
    /* The discs are saved first, as the new machine may be given one of them. */
    if (!disc_keeper_save(old.keeper, true, &error) || !launch(&wanted, &session->listener, &next, &error)) {
        window_refuse(session->window, &error);
        return false;
    }
    drain_sound(session);
    outputs_change_machine(session->outputs, next.machine);
    take_machine(session, next);
    window_adopt(session->window, next.machine);
    launched_free(&old);
    return true;
}

static void finish_files(struct session *session)
{
    struct pw_error error;
    if (!session->outputs)
        return;
    watch_replay(session);
    drain_sound(session);
    session->has_lost |= !outputs_close(memory_take(&session->outputs));
    if (!disc_keeper_save(session->launched.keeper, true, &error)) {
        session->has_lost = true;
        listener_remark(&session->listener, "%s", error.message);
    }
}

/* Xlib calls exit when the display is lost, from inside whichever call to the window found that out. */
static void finish_files_at_exit(void)
{
    if (session_in_window) {
        session_in_window->window = NULL;
        finish_files(session_in_window);
    }
}

static void watch_for_exit(struct session *session)
{
    static bool is_watching;
    session_in_window = session;
    if (!is_watching)
        is_watching = atexit(finish_files_at_exit) == 0;
}

static bool open_as(struct session *session, bool in_window, struct pw_error *error)
{
    struct session_plan *plan = &session->plan;
    plan->launch.in_window = plan->outputs.in_window = in_window;
    if (!launch(&plan->launch, &session->listener, &session->launched, error))
        return false;
    struct pw_machine *machine = session->launched.machine;
    if (output_check(&plan->outputs, &plan->launch, plan->commands, plan->command_count, machine, error) &&
        (!in_window || open_window(session, error)) &&
        (session->outputs = outputs_open(&plan->outputs, machine, WINDOW_SAMPLE_RATE, &session->listener, error))) {
        take_machine(session, session->launched);
        if (in_window)
            watch_for_exit(session);
        return true;
    }
    window_close(memory_take(&session->window));
    launched_free(&session->launched);
    return false;
}

static void plan_to_resume(struct session *session)
{
    struct launch *launch = &session->plan.launch;
    struct kept_game game;
    struct save save, latest;
    if (saves_last(launch->image, launch->format, launch->member, &game, &save))
        launch->restore = save.state;
    if (game.id && saves_automatic(game.id, &latest, 1) && latest.state != launch->restore)
        listener_remark(&session->listener, "%s cannot be read, so it is passed over", latest.state);
    if (!launch->restore)
        listener_remark(&session->listener, "there is nothing to resume, so this is a fresh start");
}

bool session_start(struct session *session, const struct session_plan *plan, struct pw_error *error)
{
    session->plan = *plan;
    session->listener = (struct listener){pass_output, pass_remark, session};
    session->plan.outputs.record_is_replayed =
        plan->outputs.record && plan->launch.replay && file_is_same(plan->outputs.record, plan->launch.replay);
    session->lap =
        plan->launch.image && lap_is_at(plan->launch.image) ? memory_take(&session->plan.launch.image) : NULL;
    if (session->lap && (plan->display == SESSION_HEADLESS || plan->in_editor))
        return error_set(error, PW_ERROR_USAGE, "%s is a lap: --replay plays it, and `pitwall laps verify` checks it",
                         session->lap);
    if (plan->resume)
        plan_to_resume(session);
    bool in_window = plan->display != SESSION_HEADLESS;
    if (plan->display == SESSION_WINDOW_IF_POSSIBLE && !(in_window = window_has_display(error)))
        listener_remark(&session->listener, "Running headless: %.*s", (int)strcspn(error->message, ";"),
                        error->message);
    return open_as(session, in_window, error);
}

void session_finish(struct session *session)
{
    window_close(memory_take(&session->window));
    session_in_window = NULL;
    finish_files(session);
    launched_free(&session->launched);
}

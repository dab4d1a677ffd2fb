#include "app/loop.h"

#include <glib.h>
#include <poll.h>
#include <signal.h>

enum {
    WINDOW_WAIT_MS = 20,
    SIGNAL_WAIT_MS = 250, /* a signal does not end a wait if it comes just before, or to another thread */
    /* Work that ends no field for this long, such as a search backwards, lets the window take its events. */
    WINDOW_PATIENCE_US = 250000,
};

struct loop {
    struct session *session;
    const struct director *director;
    enum activity activity;
    bool may_hold;  /* not until it has shown a field, so that a pause does not hold up commands that take no time */
    bool is_rested; /* the machine has not run since its files were saved */
    bool has_moved; /* or may have, since the window last showed it stopped */
    int64_t window_turn_us;
    int ending_signal;
};

static volatile sig_atomic_t caught_signal;

static void catch_signal(int number)
{
    if (caught_signal == 0 || number != SIGINT)
        caught_signal = number;
}

static void catch_signals(void)
{
    struct sigaction action = {.sa_handler = catch_signal, .sa_flags = SA_RESTART};
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        sigaction(numbers[i], &action, NULL);
}

static bool tell(struct loop *loop, enum loop_event event)
{
    loop->has_moved = true;
    return loop->director->hear(loop->director->context, event);
}

static void take_signal(struct loop *loop)
{
    int number = caught_signal;
    if (!number)
        return;
    caught_signal = 0;
    if (number == SIGINT && tell(loop, LOOP_CTRL_C))
        return;
    loop->ending_signal = number;
    tell(loop, LOOP_SIGNALLED);
}

static void obey_window(struct loop *loop, enum window_request request)
{
    struct session *session = loop->session;
    loop->window_turn_us = g_get_monotonic_time();
    if (request == WINDOW_QUIT)
        tell(loop, LOOP_WINDOW_CLOSED);
    else if (request == WINDOW_BREAK_IN && !tell(loop, LOOP_BREAK_KEY))
        window_notice(session->window, "The monitor needs a terminal: start pitwall from one");
    else if (request == WINDOW_OPEN && session->plan.in_editor)
        window_refuse(session->window, &(struct pw_error){PW_ERROR_USAGE, "the editor chooses what runs here"});
    else if (request == WINDOW_OPEN && session_replace(session))
        tell(loop, LOOP_NEW_MACHINE);
}

static void rest(struct loop *loop)
{
    if (!loop->is_rested)
        session_rest(loop->session);
    loop->is_rested = true;
}

static void show_stopped(struct loop *loop)
{
    bool has_moved = loop->has_moved;
    loop->has_moved = false;
    obey_window(loop, window_idle(loop->session->window, has_moved));
}

static void wait_for_input(struct loop *loop)
{
    rest(loop);
    loop->may_hold = false;
    if (loop->session->window)
        show_stopped(loop);
    struct pollfd input = {.fd = loop->director->input(loop->director->context), .events = POLLIN};
    int wait_ms = loop->has_moved ? 0 : loop->session->window ? WINDOW_WAIT_MS : SIGNAL_WAIT_MS;
    if (poll(&input, 1, wait_ms) > 0) {
        loop->has_moved = true;
        loop->is_rested = false;
    }
}

/* A recording that went on through restores has a scene for each, and no turn may run past the end of one. */
static uint64_t follow_replay(struct launched *launched)
{
    while (launched->is_replaying && pw_cycles(launched->machine) >= launched->replay_end)
        launched->is_replaying = pw_replay_next(launched->machine, &launched->replay_end);
    return launched->is_replaying ? launched->replay_end - pw_cycles(launched->machine) : UINT64_MAX;
}

static void take_turn(struct loop *loop)
{
    struct session *session = loop->session;
    take_signal(loop);
    uint64_t scene_left = follow_replay(&session->launched);
    bool is_held = session->window && loop->may_hold && window_holds(session->window);
    loop->activity =
        loop->director->advance(loop->director->context, is_held ? 0 : MIN(scene_left, session_field_left(session)));
    bool is_working = loop->activity == ACTIVITY_PLAYING || loop->activity == ACTIVITY_HURRYING;
    bool is_shown = session->window && loop->activity == ACTIVITY_PLAYING;

    if (session_field_left(session) == 0) {
        loop->is_rested = false;
        loop->has_moved = true;
        enum window_request request = session_end_field(session, is_shown);
        loop->may_hold = is_shown;
        if (is_shown)
            obey_window(loop, request);
    } else if (is_shown && is_held) {
        rest(loop);
        obey_window(loop, window_wait(session->window));
    } else if (is_shown && g_get_monotonic_time() > loop->window_turn_us + WINDOW_PATIENCE_US) {
        show_stopped(loop);
    } else if (is_working) {
        loop->may_hold &= is_shown;
        loop->is_rested = false;
        loop->has_moved = true;
    } else if (loop->activity == ACTIVITY_WAITING) {
        wait_for_input(loop);
    }
}

int loop_run(struct session *session, const struct director *director)
{
    struct loop loop = {.session = session,
                        .director = director,
                        .may_hold = session->window && !session->plan.scripted,
                        .has_moved = true,
                        .window_turn_us = g_get_monotonic_time()};
    catch_signals();
    while (loop.activity != ACTIVITY_OVER)
        take_turn(&loop);
    return loop.ending_signal;
}

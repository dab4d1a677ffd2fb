/* A machine with what surrounds it on a desktop: its window, its output files and its kept discs. The terminal and
 * the debug adapter each have one, and the loop runs it. */
#ifndef PITWALL_APP_SESSION_H
#define PITWALL_APP_SESSION_H
#include "app/outputs.h"
#include "sdl/window.h"

enum session_display { SESSION_HEADLESS, SESSION_WINDOW, SESSION_WINDOW_IF_POSSIBLE };

struct session_plan {
    struct launch launch; /* `display` decides `in_window` */
    struct output_paths outputs;
    const struct given_command *commands; /* that are going to be run */
    size_t command_count;
    enum session_display display;
    bool render_all, full_screen, resume;
    bool scripted, in_editor; /* as in struct window_options */
};

/* Starts as zeros but for `front`, and stays in one place. */
struct session {
    struct listener front;
    bool is_watched; /* the user is at a prompt, so the window need not repeat notices */
    /* These are NULL while it is closed. */
    struct launched launched;
    struct window *window;
    struct outputs *outputs;

    struct session_plan plan;
    const char *lap;          /* that was given in place of an image, or NULL */
    struct listener listener; /* tells the front, and the window too */
    uint64_t field_ends_at;   /* by pw_cycles_run */
    unsigned unsaved_fields;
    bool warned_of_discs;
    bool has_diverged, has_lost; /* a replay, and a file; closing leaves these */
    int16_t samples[WINDOW_SAMPLE_RATE / 10];
};

/* The plan's outputs, and for session_replace all its strings, must outlive the session. */
bool session_start(struct session *session, const struct session_plan *plan, struct pw_error *error);
/* Finishes every file and closes it. Accepts one that is closed. */
void session_finish(struct session *session);
/* Launches what the window has asked for and drops the old machine, or else tells the window why not. */
bool session_replace(struct session *session);

/* How far the machine may run before session_end_field is due. It is 0 if that is due now. */
uint64_t session_field_left(const struct session *session);
/* Passes the field to the outputs, and if it `is_shown` to the window, which paces it. */
enum window_request session_end_field(struct session *session, bool is_shown);
/* Brings the files up to date, as the machine has stopped for a while. */
void session_rest(struct session *session);
/* What a window asks for, with none of the command line's options. */
struct launch session_launch_of(const struct window_game *game);
#endif

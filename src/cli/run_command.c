/* A run from the terminal: a replay, the given commands, then the prompt or play, until something ends it. */
#include "app/loop.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/prompt.h"
#include "cli/report.h"
#include "cli/roms_command.h"

#include <stdio.h>
#include <unistd.h>

enum { EXIT_SIGNALLED = 128 };

enum stage { STAGE_REPLAY, STAGE_COMMANDS, STAGE_PROMPT, STAGE_PLAY, STAGE_OVER };

struct run {
    const struct options *options;
    struct session session;
    enum stage stage;
    unsigned commands_begun;
    struct prompt *prompt;
    int status;
};

static struct pw_machine *machine_of(const struct run *run)
{
    return run->session.launched.machine;
}

static void show_output(void *context, enum pw_channel channel, const char *text)
{
    const struct run *run = context;
    report_output(NULL, run->stage == STAGE_PROMPT ? PW_RESULT : channel, text);
}

static void show_remark(void *context, const char *text)
{
    (void)context;
    report_note("%s", text);
}

static void enter(struct run *run, enum stage stage)
{
    struct pw_machine *machine = machine_of(run);
    pw_interrupt(machine);
    if (run->stage == STAGE_PROMPT) {
        g_clear_pointer(&run->prompt, prompt_free);
        pw_set_manner(machine, PW_SCRIPTED);
    }
    run->stage = stage;
    run->session.is_watched = stage == STAGE_PROMPT;
    if (stage == STAGE_PROMPT)
        run->prompt = prompt_open(machine);
}

static bool has_prompt(const struct run *run)
{
    return run->options->monitor || (run->session.window && isatty(STDIN_FILENO));
}

static enum stage play_or_end(const struct run *run)
{
    return run->session.window ? STAGE_PLAY : STAGE_OVER;
}

static bool obey_quit(struct run *run)
{
    int status = pw_quit_status(machine_of(run));
    if (status > 0)
        run->status = status;
    if (status >= 0)
        enter(run, STAGE_OVER);
    return status >= 0;
}

static void advance_replay(struct run *run, uint64_t budget)
{
    if (!run->session.launched.is_replaying)
        enter(run, STAGE_COMMANDS);
    else if (budget > 0)
        pw_run(machine_of(run), budget);
}

static const struct given_command *latest_command(const struct run *run)
{
    return &g_array_index(run->options->commands, struct given_command, run->commands_begun - 1);
}

/* With --monitor, the scene of a failure can be looked at. */
static void fail(struct run *run, const struct pw_error *error)
{
    run->status = report_error(error);
    enter(run, run->options->monitor ? STAGE_PROMPT : STAGE_OVER);
}

static void fail_command(struct run *run, struct pw_error *error)
{
    if (!latest_command(run)->is_script)
        error_prefix(error, "-e \"%.100s\"", latest_command(run)->text);
    fail(run, error);
}

static void advance_commands(struct run *run, uint64_t budget)
{
    struct pw_machine *machine = machine_of(run);
    struct pw_error error;
    enum pw_progress progress = pw_advance(machine, budget, &error);
    if (progress == PW_BUSY || obey_quit(run))
        return;
    if (progress == PW_FAILED) {
        fail_command(run, &error);
    } else if (run->commands_begun < run->options->commands->len) {
        run->commands_begun++;
        const struct given_command *command = latest_command(run);
        if (!(command->is_script ? pw_begin_script : pw_begin_command)(machine, command->text, &error))
            fail_command(run, &error);
    } else if (pw_in_block(machine)) {
        fail(run, &(struct pw_error){PW_ERROR_USAGE, "-e: a block has no `end`"});
    } else {
        enter(run, run->options->monitor ? STAGE_PROMPT : play_or_end(run));
    }
}

static enum activity advance_prompt(struct run *run, uint64_t budget)
{
    enum activity activity = prompt_advance(run->prompt, budget);
    if (activity != ACTIVITY_OVER)
        return activity;
    /* At a terminal the end of input is Ctrl+D, and means quit. After piped commands, play goes on. */
    if (!obey_quit(run))
        enter(run, isatty(STDIN_FILENO) ? STAGE_OVER : play_or_end(run));
    return ACTIVITY_HURRYING;
}

static void advance_play(struct run *run, uint64_t budget)
{
    if (budget > 0 && pw_run(machine_of(run), budget) == PW_STOP_BREAKPOINT && has_prompt(run))
        enter(run, STAGE_PROMPT);
}

static enum activity advance(void *context, uint64_t budget)
{
    struct run *run = context;
    switch (run->stage) {
    case STAGE_REPLAY:
        advance_replay(run, budget);
        break;
    case STAGE_COMMANDS:
        advance_commands(run, budget);
        break;
    case STAGE_PROMPT:
        return advance_prompt(run, budget);
    case STAGE_PLAY:
        advance_play(run, budget);
        break;
    case STAGE_OVER:
        return ACTIVITY_OVER;
    }
    return ACTIVITY_PLAYING;
}

static bool hear(void *context, enum loop_event event)
{
    struct run *run = context;
    bool breaks_in = event == LOOP_BREAK_KEY || event == LOOP_CTRL_C;
    if (breaks_in && !has_prompt(run))
        return false;
    if (breaks_in && run->stage == STAGE_PROMPT)
        pw_interrupt(machine_of(run));
    else if (run->stage != STAGE_OVER)
        enter(run, breaks_in ? STAGE_PROMPT : event == LOOP_NEW_MACHINE ? STAGE_PLAY : STAGE_OVER);
    return true;
}

static int input(void *context)
{
    const struct run *run = context;
    return run->prompt ? prompt_descriptor(run->prompt) : -1;
}

static int run_machine(const struct options *options)
{
    g_autofree struct run *run = g_new0(struct run, 1);
    struct session_plan plan = options->plan;
    struct pw_error error;
    plan.launch.get_roms = roms_offer_to_fetch;
    run->options = options;
    run->session.front = (struct listener){show_output, show_remark, run};
    if (!session_start(&run->session, &plan, &error))
        return report_error(&error);
    /* With no commands to follow it, a replay is for the prompt or the window to go through. */
    bool is_attended = options->monitor || run->session.window;
    run->stage = options->commands->len == 0 && is_attended ? STAGE_COMMANDS : STAGE_REPLAY;

    int signal = loop_run(&run->session, &(struct director){advance, hear, input, run});
    session_finish(&run->session);
    if (run->session.has_lost)
        return EXIT_UNUSABLE;
    if (signal)
        return EXIT_SIGNALLED + signal;
    return run->status == EXIT_DONE && run->session.has_diverged ? EXIT_CHECK_FAILED : run->status;
}

int run_command(int argc, char **argv)
{
    struct options options;
    int status = options_parse(&options, argc, argv) ? EXIT_DONE : EXIT_UNUSABLE;
    if (status == EXIT_DONE && options.version)
        printf("pitwall %s\n", pw_version());
    else if (status == EXIT_DONE)
        status = run_machine(&options);
    options_clear(&options);
    return status;
}

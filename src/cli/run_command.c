/* A run: the given commands, then the prompt or play, until something ends it. */
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/prompt.h"
#include "cli/report.h"
#include "cli/roms_command.h"
#include "sdl/window.h"
#include <pitwall.h>

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { EXIT_SIGNALLED = 128 };

struct run {
    const struct options *options;
    struct pw_machine *machine;
    struct session session;
    struct window *window;
    bool breaks_in, quits;
    int status;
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
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        sigaction(numbers[i], &action, NULL);
}

static bool has_prompt(const struct run *run)
{
    return run->options->monitor || (run->window && isatty(STDIN_FILENO));
}

/* Ctrl+C breaks in where there is a prompt to break in to. Any other signal ends the run, with its files saved. */
static bool may_go_on(void *context)
{
    struct run *run = context;
    int number = caught_signal;
    caught_signal = 0;
    if (number == SIGINT && has_prompt(run)) {
        run->breaks_in = true;
    } else if (number) {
        run->quits = true;
        run->status = EXIT_SIGNALLED + number;
    }
    return !run->breaks_in && !run->quits;
}

static bool after_field(void *context)
{
    struct run *run = context;
    enum window_request request = session_end_field(&run->session, true);
    while (request == WINDOW_GO_ON && run->window && window_holds(run->window) && may_go_on(run))
        request = window_wait(run->window);
    run->quits |= request == WINDOW_QUIT;
    if (request == WINDOW_BREAK_IN && has_prompt(run))
        run->breaks_in = true;
    else if (request == WINDOW_BREAK_IN)
        window_notice(run->window, "The monitor needs a terminal: start pitwall from one");
    return may_go_on(run);
}

static bool while_at_prompt(void *context, bool moved)
{
    struct run *run = context;
    if (run->window && window_idle(run->window, moved) == WINDOW_QUIT)
        run->quits = true;
    may_go_on(run);
    run->breaks_in = false;
    return !run->quits;
}

static void show_remark(void *context, const char *text)
{
    (void)context;
    report_note("%s", text);
}

static bool is_over(const struct run *run)
{
    return run->quits || pw_quit_status(run->machine) >= 0;
}

static bool run_given_commands(struct run *run, struct pw_error *error)
{
    GArray *commands = run->options->commands;
    for (unsigned i = 0; i < commands->len && may_go_on(run) && !is_over(run); i++) {
        const struct given_command *command = &g_array_index(commands, struct given_command, i);
        if (command->is_script && !pw_script(run->machine, command->text, error))
            return false;
        if (!command->is_script && !pw_command(run->machine, command->text, error))
            return error_prefix(error, "-e \"%.100s\"", command->text);
    }
    return !pw_in_block(run->machine) || error_set(error, PW_ERROR_USAGE, "-e: `repeat` has no `end`");
}

static void play_recording(struct run *run, uint64_t end)
{
    while (pw_cycles(run->machine) < end && may_go_on(run))
        pw_run(run->machine, end - pw_cycles(run->machine));
}

static void converse(struct run *run)
{
    run->breaks_in = false;
    prompt_run(run->machine, while_at_prompt, run);
    pw_set_output(run->machine, run->session.listener.output, &run->session);
    /* At a terminal the end of input is Ctrl+D, and means quit. After piped commands, play goes on. */
    run->quits |= isatty(STDIN_FILENO);
}

static void play(struct run *run)
{
    while (!is_over(run)) {
        enum pw_stop stop = run->breaks_in ? PW_STOP_INTERRUPTED : pw_run(run->machine, 3600ULL * PW_CYCLES_PER_SECOND);
        if (!is_over(run) && has_prompt(run) && (stop == PW_STOP_BREAKPOINT || stop == PW_STOP_INTERRUPTED))
            converse(run);
    }
}

static void drive(struct run *run, uint64_t replay_end)
{
    const struct options *options = run->options;
    struct pw_error error;
    catch_signals();
    pw_set_field_hook(run->machine, after_field, run);
    pw_set_search_hook(run->machine, may_go_on, run);
    if (options->commands->len > 0 || !(options->monitor || run->window))
        play_recording(run, replay_end);
    if (!run_given_commands(run, &error) && !run->quits && !run->breaks_in) {
        int status = report_error(&error);
        /* With --monitor, the scene of a failure can be looked at. */
        run->status = status;
        run->quits = !options->monitor;
    }
    if (options->monitor && !is_over(run))
        converse(run);
    if (run->window)
        play(run);
    if (pw_quit_status(run->machine) > 0)
        run->status = pw_quit_status(run->machine);
}

static int run_machine(const struct options *options)
{
    struct run run = {.options = options, .session.front = {report_output, show_remark, NULL}};
    struct session_plan plan = options->plan;
    struct pw_error error;
    plan.launch.get_roms = roms_offer_to_fetch;
    if (!session_start(&run.session, &plan, &error))
        return report_error(&error);
    run.machine = run.session.launched.machine;
    run.window = run.session.window;
    drive(&run, run.session.launched.replay_end);
    session_finish(&run.session);
    return run.session.has_lost                                  ? EXIT_UNUSABLE
           : run.status == EXIT_DONE && run.session.has_diverged ? EXIT_CHECK_FAILED
                                                                 : run.status;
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

/* `pitwall dap`: a debug adapter on stdin and stdout, with the machine and window that it asks for. */
#include "api/debug_adapter.h"
#include "cli/commands.h"
#include "cli/launch.h"
#include "cli/outputs.h"
#include "cli/report.h"
#include "sdl/window.h"
#include <pitwall.h>

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { WINDOW_WAIT_MS = 20, SIGNAL_WAIT_MS = 500 };

struct server {
    struct dap *dap;
    int input;
    FILE *output;
    bool is_over;
    int status;
    char *first_folder;

    struct options options;
    struct pw_machine *machine;
    struct outputs *outputs;
    struct window *window;
};

static volatile sig_atomic_t signalled;

static void note_signal(int number)
{
    signalled = number;
}

static void send_message(void *context, const char *message)
{
    struct server *server = context;
    if (fputs(message, server->output) == EOF || fflush(server->output) != 0)
        server->is_over = true;
}

/* Returns whether anything came. */
static bool take_input(struct server *server, int wait_ms)
{
    server->is_over |= signalled != 0;
    if (server->is_over || poll(&(struct pollfd){.fd = server->input, .events = POLLIN}, 1, wait_ms) <= 0)
        return false;
    char bytes[1 << 16];
    struct pw_error error;
    ssize_t size = read(server->input, bytes, sizeof bytes);
    if (!(size > 0 ? dap_receive(server->dap, bytes, (size_t)size, &error) : dap_end_input(server->dap, &error)))
        server->status = report_error(&error);
    server->is_over |= size <= 0 || server->status != EXIT_DONE;
    return true;
}

static bool listen_then(struct server *server, bool (*serve)(struct dap *dap))
{
    take_input(server, 0);
    if (server->is_over)
        dap_terminate(server->dap);
    return serve(server->dap);
}

static bool between_fields(void *server)
{
    return listen_then(server, dap_after_field);
}

static bool during_search(void *server)
{
    return listen_then(server, dap_during_search);
}

static void obey_window(struct server *server, enum window_request request)
{
    if (request == WINDOW_QUIT)
        dap_terminate(server->dap);
    else if (request == WINDOW_BREAK_IN)
        dap_pause(server->dap);
}

static bool after_field(void *context)
{
    struct server *server = context;
    size_t count;
    const int16_t *samples = outputs_field(server->outputs, &count);
    /* The editor is waiting for a launch's commands, so the window does not slow them to real time. */
    if (server->window && dap_has_started(server->dap))
        obey_window(server, window_field(server->window, samples, count));
    while (server->window && dap_has_started(server->dap) && window_holds(server->window) && between_fields(server))
        obey_window(server, window_wait(server->window));
    return between_fields(server);
}

static void pass_output(void *server, enum pw_channel channel, const char *text)
{
    dap_output(((struct server *)server)->dap, channel, text);
}

static void close_machine(void *context)
{
    struct server *server = context;
    g_clear_pointer(&server->window, window_close);
    if (server->outputs && !outputs_close(g_steal_pointer(&server->outputs)))
        dap_output(server->dap, PW_NOTICE, "A changed disc could not be saved; pitwall's stderr says why\n");
    g_clear_pointer(&server->machine, pw_destroy);
}

static bool enter_folder(const struct server *server, const char *folder, struct pw_error *error)
{
    g_autofree char *path = g_canonicalize_filename(folder ? folder : ".", server->first_folder);
    return chdir(path) == 0 || error_set(error, PW_ERROR_FILE, "cwd: %s: %s", path, g_strerror(errno));
}

static struct options options_for(const struct dap_launch *wanted)
{
    return (struct options){
        .image = wanted->program,
        .second_image = (char *)wanted->second_image,
        .format = (char *)wanted->format,
        .member = (char *)wanted->member,
        .track = (char *)wanted->track,
        .model = (char *)wanted->model,
        .firmware = (char *)wanted->firmware,
        .rom_folder = (char *)wanted->rom_folder,
        .restore = (char *)wanted->restore,
        .replay = (char *)wanted->replay,
        .symbols = wanted->symbols,
        .headless = wanted->window == DAP_HEADLESS,
        .no_boot = wanted->no_boot,
        .write_back = wanted->write_back,
    };
}

static bool open_window(struct server *server, const struct dap_launch *wanted, struct pw_error *error)
{
    struct window_options options = {.game.image = wanted->program, .in_editor = true};
    struct pw_error problem;
    if (wanted->window == DAP_HEADLESS || (server->window = window_open(server->machine, &options, &problem)))
        return true;
    if (wanted->window == DAP_WINDOW)
        return error_set(error, problem.code, "%s", problem.message);
    g_autofree char *notice = g_strdup_printf("Running headless: %s\n", problem.message);
    dap_output(server->dap, PW_NOTICE, notice);
    return true;
}

static struct pw_machine *launch_machine(void *context, const struct dap_launch *wanted, struct pw_error *error)
{
    struct server *server = context;
    struct options options = options_for(wanted);
    uint64_t replay_end;
    if (!enter_folder(server, wanted->folder, error) ||
        !(server->machine = launch(&options, pass_output, server, &replay_end, error)))
        return NULL;
    bool opened = open_window(server, wanted, error);
    server->options = (struct options){.headless = !server->window};
    if (!opened || !(server->outputs = outputs_open(server->machine, &server->options, error))) {
        close_machine(server);
        return NULL;
    }
    pw_set_field_hook(server->machine, after_field, server);
    pw_set_search_hook(server->machine, during_search, server);
    return server->machine;
}

/* The protocol moves to descriptors of its own, out of reach of a library that prints or a command that names
 * /dev/stdout. */
static bool take_streams(struct server *server)
{
    int nothing = open("/dev/null", O_RDONLY);
    server->input = dup(STDIN_FILENO);
    int output = dup(STDOUT_FILENO);
    return nothing >= 0 && server->input >= 0 && output >= 0 && dup2(nothing, STDIN_FILENO) >= 0 &&
           dup2(STDERR_FILENO, STDOUT_FILENO) >= 0 && close(nothing) == 0 && (server->output = fdopen(output, "w"));
}

static int serve(void)
{
    struct server server = {0};
    if (!take_streams(&server))
        return report_problem("cannot use stdin and stdout: %s", g_strerror(errno));
    struct sigaction action = {.sa_handler = note_signal};
    static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < G_N_ELEMENTS(ending_signals); i++)
        sigaction(ending_signals[i], &action, NULL);

    g_autofree char *folder = server.first_folder = g_get_current_dir();
    server.dap = debug_adapter_new((struct dap_host){send_message, launch_machine, close_machine, &server});
    for (bool was_asked = false; dap_serve(server.dap) && !server.is_over;) {
        if (server.window && window_idle(server.window, was_asked) == WINDOW_QUIT)
            dap_terminate(server.dap);
        was_asked = take_input(&server, server.window ? WINDOW_WAIT_MS : SIGNAL_WAIT_MS);
    }
    dap_free(server.dap);
    fclose(server.output);
    return server.status;
}

int dap_command(int argc, char **argv)
{
    g_autoptr(GOptionContext) context = g_option_context_new("dap");
    g_option_context_set_summary(context, "Speaks the Debug Adapter Protocol on stdin and stdout, for an editor to "
                                          "start.\nThe editor's launch configuration says what to run.");
    if (!parse_options(context, &argc, &argv))
        return EXIT_UNUSABLE;
    if (argc > 1)
        return report_problem("dap takes no arguments; give the disc as \"program\" in the launch configuration");
    return serve();
}

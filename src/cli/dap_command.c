/* `pitwall dap`: a debug adapter on stdin and stdout, with the machine and window that it asks for. */
#include "app/loop.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/report.h"
#include "dap/adapter.h"
#include <pitwall.h>

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

struct server {
    struct dap *dap;
    int input;
    FILE *output;
    bool is_over;
    int status;
    char *first_folder;

    struct session session;
};

static void send_message(void *context, const char *message)
{
    struct server *server = context;
    if (fputs(message, server->output) == EOF || fflush(server->output) != 0)
        server->is_over = true;
}

static void take_input(struct server *server)
{
    if (server->is_over || poll(&(struct pollfd){.fd = server->input, .events = POLLIN}, 1, 0) <= 0)
        return;
    char bytes[1 << 16];
    struct pw_error error;
    ssize_t size = read(server->input, bytes, sizeof bytes);
    if (!(size > 0 ? dap_receive(server->dap, bytes, (size_t)size, &error) : dap_end_input(server->dap, &error)))
        server->status = report_error(&error);
    server->is_over |= size <= 0 || server->status != EXIT_DONE;
}

/* Once the client has gone, what it asked for is still answered, but the machine is not left running. */
static enum activity advance(void *context, uint64_t budget)
{
    struct server *server = context;
    take_input(server);
    enum dap_state state = dap_advance(server->dap, budget);
    if (state == DAP_OVER || (server->is_over && state == DAP_STOPPED))
        return ACTIVITY_OVER;
    if (server->is_over)
        dap_terminate(server->dap);
    /* The editor is waiting for a launch's commands, so the window does not slow them to real time. */
    return state == DAP_STOPPED ? ACTIVITY_WAITING : state == DAP_LAUNCHING ? ACTIVITY_HURRYING : ACTIVITY_PLAYING;
}

static bool hear(void *context, enum loop_event event)
{
    struct server *server = context;
    if (event == LOOP_BREAK_KEY)
        dap_pause(server->dap);
    else if (event == LOOP_WINDOW_CLOSED)
        dap_terminate(server->dap);
    server->is_over |= event == LOOP_SIGNALLED;
    return event != LOOP_CTRL_C;
}

static int input(void *server)
{
    return ((const struct server *)server)->input;
}

static void pass_output(void *server, enum pw_channel channel, const char *text)
{
    dap_output(((struct server *)server)->dap, channel, text);
}

static void pass_remark(void *server, const char *text)
{
    g_autofree char *safe = text_printable(text);
    g_autofree char *line = g_strconcat(safe, "\n", NULL);
    pass_output(server, PW_NOTICE, line);
}

static void close_machine(void *server)
{
    session_finish(&((struct server *)server)->session);
}

static bool enter_folder(const struct server *server, const char *folder, struct pw_error *error)
{
    g_autofree char *path = g_canonicalize_filename(folder ? folder : ".", server->first_folder);
    return chdir(path) == 0 || error_set(error, PW_ERROR_FILE, "cwd: %s: %s", path, g_strerror(errno));
}

static struct session_plan plan_for(const struct dap_launch *wanted)
{
    static const enum session_display displays[] = {[DAP_WINDOW_IF_POSSIBLE] = SESSION_WINDOW_IF_POSSIBLE,
                                                    [DAP_WINDOW] = SESSION_WINDOW,
                                                    [DAP_HEADLESS] = SESSION_HEADLESS};
    return (struct session_plan){
        .launch = {.image = wanted->program,
                   .second_image = wanted->second_image,
                   .format = wanted->format,
                   .member = wanted->member,
                   .second_member = wanted->second_member,
                   .fittings.roms = wanted->roms,
                   .track = wanted->track,
                   .model = wanted->model,
                   .firmware = wanted->firmware,
                   .rom_folder = wanted->rom_folder,
                   .restore = wanted->restore,
                   .replay = wanted->replay,
                   .symbols = wanted->symbols,
                   .sources = wanted->sources,
                   .notes = wanted->notes,
                   .no_boot = wanted->no_boot,
                   .write_back = wanted->write_back},
        .display = displays[wanted->window],
        .scripted = true,
        .in_editor = true,
    };
}

static struct pw_machine *launch_machine(void *context, const struct dap_launch *wanted, struct pw_error *error)
{
    struct server *server = context;
    struct session_plan plan = plan_for(wanted);
    server->session.front = (struct listener){pass_output, pass_remark, server};
    if (!enter_folder(server, wanted->folder, error) || !session_start(&server->session, &plan, error))
        return NULL;
    return server->session.launched.machine;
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
    g_autofree char *folder = server.first_folder = g_get_current_dir();
    server.dap = dap_new((struct dap_host){send_message, launch_machine, close_machine, &server});
    loop_run(&server.session, &(struct director){advance, hear, input, &server});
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

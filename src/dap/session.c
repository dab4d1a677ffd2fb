/* A session's life, from `initialize` to `disconnect`. */
#include "dap/breakpoints.h"
#include "dap/parts.h"

#include <string.h>

static void add_capabilities(cJSON *body)
{
    static const char *const capabilities[] = {
        "supportsClipboardContext",
        "supportsCompletionsRequest",
        "supportsConditionalBreakpoints",
        "supportsConfigurationDoneRequest",
        "supportsDataBreakpointBytes",
        "supportsDataBreakpoints",
        "supportsDelayedStackTraceLoading",
        "supportsDisassembleRequest",
        "supportsEvaluateForHovers",
        "supportsExceptionFilterOptions",
        "supportsExceptionInfoRequest",
        "supportsFunctionBreakpoints",
        "supportsGotoTargetsRequest",
        "supportsHitConditionalBreakpoints",
        "supportsInstructionBreakpoints",
        "supportsLoadedSourcesRequest",
        "supportsLogPoints",
        "supportsReadMemoryRequest",
        "supportsRestartFrame",
        "supportsRestartRequest",
        "supportsSetExpression",
        "supportsSetVariable",
        "supportsStepBack",
        "supportsSteppingGranularity",
        "supportsTerminateRequest",
        "supportsValueFormattingOptions",
        "supportsWriteMemoryRequest",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(capabilities); i++)
        cJSON_AddTrueToObject(body, capabilities[i]);
    cJSON *filters = cJSON_AddArrayToObject(body, "exceptionBreakpointFilters");
    for (const struct exception_filter *known = exception_filters; known->id; known++) {
        cJSON *filter = json_append_object(filters);
        cJSON_AddStringToObject(filter, "filter", known->id);
        cJSON_AddStringToObject(filter, "label", known->label);
        cJSON_AddStringToObject(filter, "description", known->description);
        cJSON_AddTrueToObject(filter, "supportsCondition");
    }
}

static bool answer_initialize(struct request *request)
{
    struct dap *dap = request->dap;
    const cJSON *arguments = request->arguments;
    if (dap->initialized)
        return error_set(&request->error, PW_ERROR_USAGE, "\"initialize\" may be sent only once");
    dap->client.first_line = argument_flag(request, arguments, "linesStartAt1", true);
    dap->client.first_column = argument_flag(request, arguments, "columnsStartAt1", true);
    dap->client.uses_uris = g_strcmp0(argument_text(request, arguments, "pathFormat"), "uri") == 0;
    dap->client.takes_types = argument_flag(request, arguments, "supportsVariableType", false);
    dap->client.takes_invalidated = argument_flag(request, arguments, "supportsInvalidatedEvent", false);
    if (!request_is_good(request))
        return false;
    dap->initialized = true;
    add_capabilities(request->body);
    /* Breakpoints that come before `launch` wait for it. */
    dap_send_event_after_response(dap, "initialized", NULL);
    return true;
}

struct plan {
    struct dap_launch launch;
    char **commands, **source_folders;
    bool stops_on_entry, ignores_breakpoints;
};

static void plan_clear(struct plan *plan)
{
    g_strfreev(plan->launch.symbols);
    g_strfreev(plan->launch.sources);
    g_strfreev(plan->launch.roms);
    g_strfreev(plan->commands);
    g_strfreev(plan->source_folders);
}

/* An editor's template leaves an empty string where there is nothing to say. */
static const char *setting(struct request *request, const cJSON *arguments, const char *key)
{
    const char *text = argument_text(request, arguments, key);
    return text && *text ? text : NULL;
}

static struct plan read_plan(struct request *request, const cJSON *arguments)
{
    struct plan plan = {
        .launch = {.folder = setting(request, arguments, "cwd"),
                   .program = setting(request, arguments, "program"),
                   .second_image = setting(request, arguments, "drive1"),
                   .format = setting(request, arguments, "format"),
                   .member = setting(request, arguments, "member"),
                   .second_member = setting(request, arguments, "drive1Member"),
                   .roms = argument_texts(request, arguments, "rom"),
                   .track = setting(request, arguments, "track"),
                   .model = setting(request, arguments, "model"),
                   .firmware = setting(request, arguments, "firmware"),
                   .rom_folder = setting(request, arguments, "roms"),
                   .restore = setting(request, arguments, "restore"),
                   .replay = setting(request, arguments, "replay"),
                   .symbols = argument_texts(request, arguments, "symbols"),
                   .sources = argument_texts(request, arguments, "source"),
                   .notes = setting(request, arguments, "notes"),
                   .no_boot = argument_flag(request, arguments, "noBoot", false),
                   .write_back = argument_flag(request, arguments, "writeBack", false)},
        .commands = argument_texts(request, arguments, "commands"),
        .source_folders = argument_texts(request, arguments, "sourceFolders"),
        .ignores_breakpoints = argument_flag(request, arguments, "noDebug", false),
    };
    plan.stops_on_entry = argument_flag(request, arguments, "stopOnEntry", false) && !plan.ignores_breakpoints;
    if (argument_flag(request, arguments, "headless", false))
        plan.launch.window = DAP_HEADLESS;
    else if (!argument_flag(request, arguments, "headless", true))
        plan.launch.window = DAP_WINDOW;
    if (plan.launch.restore && plan.launch.replay)
        request_refuse(request, "restore", "left out when there is a \"replay\", which has its own start");
    if (plan.launch.second_member && !plan.launch.second_image)
        request_refuse(request, "drive1Member", "left out when there is no \"drive1\"");
    if (plan.launch.track && (plan.launch.restore || plan.launch.replay || plan.launch.no_boot))
        request_refuse(request, "track", "left out when there is no boot");
    return plan;
}

struct launching {
    cJSON *arguments;
    struct plan plan;
    char **next_command;
    bool is_restart;
};

static bool end_launch(struct request *request, bool launched)
{
    struct dap *dap = request->dap;
    struct launching *launching = g_steal_pointer(&dap->launching);
    if (launched) {
        cJSON_Delete(dap->launch_arguments);
        dap->launch_arguments = g_steal_pointer(&launching->arguments);
        dap->was_restarted = launching->is_restart;
        pw_set_manner(dap->machine, PW_IN_EDITOR);
        breakpoints_arm_waiting(dap);
    } else {
        session_close(dap);
        if (launching->is_restart)
            dap_send_event_after_response(dap, "terminated", NULL);
    }
    plan_clear(&launching->plan);
    cJSON_Delete(launching->arguments);
    g_free(launching);
    return launched;
}

static bool run_next_command(struct request *request, bool last_was_good)
{
    struct dap *dap = request->dap;
    struct launching *launching = dap->launching;
    struct pw_error *error = &request->error;
    if (last_was_good && *launching->next_command && !dap->gave_up_work && pw_quit_status(dap->machine) < 0) {
        last_was_good = pw_begin_command(dap->machine, *launching->next_command++, error);
        request->resume = last_was_good ? run_next_command : NULL;
        if (last_was_good)
            return true;
    }
    if (!last_was_good)
        return end_launch(request, error_prefix(error, "\"%.100s\"", launching->next_command[-1]));
    return end_launch(request, !pw_in_block(dap->machine) ||
                                   error_set(error, PW_ERROR_USAGE, "\"commands\" has a `repeat` with no `end`"));
}

/* In place of any machine that there is, unless the arguments are refused. */
static bool launch_with(struct request *request, const cJSON *arguments, bool is_restart)
{
    struct dap *dap = request->dap;
    cJSON *kept = arguments ? cJSON_Duplicate(arguments, true) : cJSON_CreateObject();
    struct plan plan = read_plan(request, kept);
    if (!request_is_good(request)) {
        plan_clear(&plan);
        cJSON_Delete(kept);
        return false;
    }
    session_close(dap);
    dap->launching = g_memdup2(&(struct launching){kept, plan, plan.commands, is_restart}, sizeof *dap->launching);
    dap->launches++;
    dap->gave_up_work = false;
    if (!(dap->machine = dap->host.launch(dap->host.context, &plan.launch, &request->error)))
        return end_launch(request, false);
    dap->stops_on_entry = plan.stops_on_entry;
    dap->ignores_breakpoints = plan.ignores_breakpoints;
    for (char **folder = plan.source_folders; *folder; folder++)
        source_add_folder(dap, *folder);
    return run_next_command(request, true);
}

static bool answer_launch(struct request *request)
{
    if (request->dap->machine)
        return error_set(&request->error, PW_ERROR_USAGE, "a machine is launched already; \"restart\" replaces it");
    return launch_with(request, request->arguments, false);
}

static bool answer_restart(struct request *request)
{
    struct dap *dap = request->dap;
    const cJSON *latest = argument_object(request, request->arguments, "arguments");
    if (!dap->launch_arguments)
        return error_set(&request->error, PW_ERROR_USAGE, "nothing has been launched");
    return launch_with(request, latest ? latest : dap->launch_arguments, true);
}

static bool answer_attach(struct request *request)
{
    return error_set(&request->error, PW_ERROR_USAGE, "pitwall cannot attach to a running machine; use \"launch\"");
}

static bool answer_configuration_done(struct request *request)
{
    request->dap->configured = true;
    return true;
}

void session_close(struct dap *dap)
{
    if (!dap->machine)
        return;
    breakpoints_disarm(dap);
    dap->host.close(dap->host.context);
    dap->machine = NULL;
    dap->work = WORK_NONE;
    dap->motion = (struct course){0};
    dap->started = dap->must_pause = dap->must_terminate = false;
    g_ptr_array_set_size(dap->source_folders, 0);
}

void session_terminate(struct dap *dap)
{
    cJSON *body = cJSON_CreateObject();
    json_add_integer(body, "exitCode", MAX(pw_quit_status(dap->machine), 0));
    session_close(dap);
    dap_send_event(dap, "exited", body);
    dap_send_event(dap, "terminated", NULL);
}

static bool answer_terminate(struct request *request)
{
    if (request->dap->machine)
        dap_terminate(request->dap);
    else
        dap_send_event_after_response(request->dap, "terminated", NULL);
    return true;
}

static bool answer_disconnect(struct request *request)
{
    /* Discs are saved before the client hears that it may kill us. */
    if (request->dap->machine)
        session_terminate(request->dap);
    request->dap->disconnected = true;
    return true;
}

const struct request_type session_requests[] = {
    {"initialize", answer_initialize, NEEDS_NOTHING, IN_TURN},
    {"launch", answer_launch, NEEDS_NOTHING, IN_TURN},
    {"attach", answer_attach, NEEDS_NOTHING, IN_TURN},
    {"configurationDone", answer_configuration_done, NEEDS_NOTHING, IN_TURN},
    {"restart", answer_restart, NEEDS_NOTHING, ENDS_A_RUN},
    {"terminate", answer_terminate, NEEDS_NOTHING, ENDS_A_RUN},
    {"disconnect", answer_disconnect, NEEDS_NOTHING, ENDS_A_RUN},
    {0},
};

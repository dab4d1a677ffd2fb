/* The queue of requests, and when each is answered. */
#include "base/cycles.h"
#include "dap/breakpoints.h"
#include "dap/parts.h"

#include <string.h>

/* A longer queue ends the work that is holding it up. */
enum { QUEUE_LIMIT = 1000 };
enum { COMMAND_OUTPUT_LIMIT = 1 << 20 };

static void give_up_command(struct dap *dap);

struct dap *dap_new(struct dap_host host)
{
    struct dap *dap = g_new(struct dap, 1);
    *dap = (struct dap){
        .host = host,
        .input = g_byte_array_new(),
        .step_cycles = g_array_new(false, false, sizeof(uint64_t)),
        .breakpoints = g_ptr_array_new_with_free_func(client_breakpoint_free),
        .source_folders = g_ptr_array_new_with_free_func(g_free),
        .source_files = g_ptr_array_new_with_free_func(g_free),
    };
    return dap;
}

void dap_free(struct dap *dap)
{
    if (dap->work == WORK_COMMAND)
        give_up_command(dap);
    session_close(dap);
    g_byte_array_unref(dap->input);
    g_queue_clear_full(&dap->requests, (GDestroyNotify)cJSON_Delete);
    cJSON_Delete(dap->launch_arguments);
    g_array_unref(dap->step_cycles);
    g_free(dap->stop_description);
    g_ptr_array_unref(dap->breakpoints);
    g_ptr_array_unref(dap->source_folders);
    g_ptr_array_unref(dap->source_files);
    g_free(dap);
}

/* Sending */

static void send_and_free(struct dap *dap, cJSON *message)
{
    dap->last_seq = dap->last_seq % INT32_MAX + 1;
    json_add_integer(message, "seq", dap->last_seq);
    g_autofree char *bytes = frame_write(message);
    cJSON_Delete(message);
    dap->host.send(dap->host.context, bytes);
}

static cJSON *new_event(const char *event, cJSON *body)
{
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "type", "event");
    cJSON_AddStringToObject(message, "event", event);
    if (body)
        cJSON_AddItemToObject(message, "body", body);
    return message;
}

void dap_send_event(struct dap *dap, const char *event, cJSON *body)
{
    send_and_free(dap, new_event(event, body));
}

void dap_send_event_after_response(struct dap *dap, const char *event, cJSON *body)
{
    g_queue_push_tail(&dap->events_after_response, new_event(event, body));
}

void dap_send_output(struct dap *dap, const char *category, const char *text)
{
    cJSON *body = cJSON_CreateObject();
    cJSON_AddStringToObject(body, "category", category);
    cJSON_AddStringToObject(body, "output", text);
    dap_send_event(dap, "output", body);
}

void dap_send_continued(struct dap *dap)
{
    cJSON *body = cJSON_CreateObject();
    json_add_integer(body, "threadId", THREAD_ID);
    cJSON_AddTrueToObject(body, "allThreadsContinued");
    dap_send_event(dap, "continued", body);
    dap->stop_cycle = NEVER;
}

void dap_output(struct dap *dap, enum pw_channel channel, const char *text)
{
    if (channel == PW_NOTICE || !dap->command_output) {
        dap_send_output(dap, channel == PW_NOTICE ? "console" : "stdout", text);
    } else if (g_string_append(dap->command_output, text)->len > COMMAND_OUTPUT_LIMIT) {
        dap_send_output(dap, "stdout", dap->command_output->str);
        g_string_truncate(dap->command_output, 0);
    }
}

/* Receiving */

static const char *text_in(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, key));
}

static void ignore_message(struct dap *dap, const char *why)
{
    g_autofree char *text = g_strdup_printf("pitwall ignored a message: %s\n", why);
    dap_send_output(dap, "important", text);
}

static void queue_message(struct dap *dap, cJSON *message)
{
    struct request check = {0};
    argument_integer(&check, message, "seq", 0, INT32_MAX, REQUIRED);
    argument_required_text(&check, message, "command");
    if (g_strcmp0(text_in(message, "type"), "request") != 0)
        request_refuse(&check, "type", "\"request\"");
    if (request_is_good(&check)) {
        g_queue_push_tail(&dap->requests, message);
        return;
    }
    ignore_message(dap, check.error.message);
    cJSON_Delete(message);
}

bool dap_receive(struct dap *dap, const void *bytes, size_t size, struct pw_error *error)
{
    GByteArray *input = g_byte_array_append(dap->input, bytes, (unsigned)size);
    enum frame_result result = FRAME_MESSAGE;
    struct pw_error problem;
    size_t start = 0;
    while (start < input->len && result != FRAME_INCOMPLETE && result != FRAME_BAD_HEADER) {
        size_t used = 0;
        cJSON *message;
        result = frame_read(input->data + start, input->len - start, &used, &message, &problem);
        start += used;
        if (result == FRAME_MESSAGE)
            queue_message(dap, message);
        else if (result == FRAME_BAD_CONTENT)
            ignore_message(dap, problem.message);
    }
    g_byte_array_remove_range(input, 0, (unsigned)start);
    return result != FRAME_BAD_HEADER || error_set(error, problem.code, "%s", problem.message);
}

bool dap_end_input(struct dap *dap, struct pw_error *error)
{
    for (unsigned i = 0; i < dap->input->len; i++)
        if (!g_ascii_isspace(dap->input->data[i]))
            return error_set(error, PW_ERROR_FORMAT, "the input ended in the middle of a message");
    return true;
}

/* Answering */

static const struct request_type *type_of(const cJSON *message)
{
    static const struct request_type *const tables[] = {session_requests,  breakpoint_requests, motion_requests,
                                                        stack_requests,    source_requests,     variable_requests,
                                                        evaluate_requests, memory_requests};
    static const struct request_type unknown = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const struct request_type *type = tables[i]; type->command; type++)
            if (strcmp(type->command, text_in(message, "command")) == 0)
                return type;
    return &unknown;
}

static bool is_timely(struct request *request, const char *command, enum request_need need)
{
    const struct dap *dap = request->dap;
    if (!dap->initialized && strcmp(command, "initialize") != 0 && strcmp(command, "disconnect") != 0)
        return error_set(&request->error, PW_ERROR_USAGE, "the first request must be \"initialize\"");
    if (need != NEEDS_NOTHING && !dap->machine)
        return error_set(&request->error, PW_ERROR_USAGE, "no machine is launched");
    if (need == NEEDS_STOP && (dap->motion.follow || !dap->started))
        return error_set(&request->error, PW_ERROR_USAGE, "%s",
                         dap->started ? "the machine is running; pause it first"
                                      : "the machine is waiting for \"configurationDone\"");
    return true;
}

static void respond(struct request *request, const cJSON *message, bool success)
{
    cJSON *response = cJSON_CreateObject();
    cJSON_AddStringToObject(response, "type", "response");
    json_add_integer(response, "request_seq", argument_integer(request, message, "seq", 0, INT32_MAX, REQUIRED));
    cJSON_AddStringToObject(response, "command", text_in(message, "command"));
    cJSON_AddBoolToObject(response, "success", success);
    if (success) {
        cJSON_AddItemToObject(response, "body", g_steal_pointer(&request->body));
    } else {
        cJSON_AddStringToObject(response, "message", request->error.message);
        cJSON *error = cJSON_AddObjectToObject(cJSON_AddObjectToObject(response, "body"), "error");
        json_add_integer(error, "id", request->error.code);
        cJSON_AddStringToObject(error, "format", request->error.message);
    }
    send_and_free(request->dap, response);
}

/* Unless it has begun a command, for which it is put by. */
static void conclude(struct request *request, cJSON *message, bool success)
{
    struct dap *dap = request->dap;
    if (request->resume) {
        dap->request = *request;
        dap->request_message = message;
        dap_begin_work(dap, WORK_COMMAND);
        return;
    }
    respond(request, message, success);
    while (dap->events_after_response.length)
        send_and_free(dap, g_queue_pop_head(&dap->events_after_response));
    cJSON_Delete(request->body);
    cJSON_Delete(message);
}

static void answer_and_free(struct dap *dap, cJSON *message)
{
    const struct request_type *type = type_of(message);
    struct request request = {.dap = dap, .body = cJSON_CreateObject()};
    if (!type->answer)
        error_set(&request.error, PW_ERROR_USAGE, "pitwall has no request \"%.40s\"", text_in(message, "command"));
    request.arguments = argument_object(&request, message, "arguments");
    conclude(&request, message,
             type->answer && request_is_good(&request) && is_timely(&request, type->command, type->need) &&
                 type->answer(&request));
}

/* While the machine is at work */

void dap_begin_work(struct dap *dap, enum work work)
{
    dap->work = work;
    dap->work_start = pw_cycles_run(dap->machine);
    dap->gave_up_work = false;
}

/* A short step is like any other, though it happens to cross the end of a field. */
static bool work_is_long(const struct dap *dap)
{
    return pw_cycles_run(dap->machine) - dap->work_start >= PW_CYCLES_PER_FIELD;
}

static void end_command(struct dap *dap, bool was_good)
{
    struct request request = dap->request;
    dap->work = WORK_NONE;
    request.resume = NULL;
    conclude(&request, dap->request_message, dap->request.resume(&request, was_good));
}

static void give_up_command(struct dap *dap)
{
    dap->gave_up_work = true;
    pw_interrupt(dap->machine);
    end_command(dap, true);
}

/* Answers those that may jump the queue, and returns whether the work may go on. */
static bool serve_urgent(struct dap *dap)
{
    bool must_end = dap->requests.length > QUEUE_LIMIT;
    for (unsigned i = 0; i < dap->requests.length && !must_end;) {
        enum request_urgency urgency = type_of(g_queue_peek_nth(&dap->requests, i))->urgency;
        must_end = urgency == ENDS_A_RUN;
        if (urgency == AT_ONCE)
            answer_and_free(dap, g_queue_pop_nth(&dap->requests, i));
        else
            i++;
    }
    return !must_end && !dap->must_pause && !dap->must_terminate;
}

/* A monitor command may run the machine, so it cannot be given in the middle of a motion. */
static bool needs_machine_free(const struct dap *dap, const cJSON *message)
{
    const char *context = text_in(cJSON_GetObjectItemCaseSensitive(message, "arguments"), "context");
    return type_of(message)->urgency == ENDS_A_RUN || (dap->motion.is_resumable && g_strcmp0(context, "repl") == 0);
}

static bool serve_in_turn(struct dap *dap)
{
    while (dap->requests.length && !dap->must_pause && !needs_machine_free(dap, g_queue_peek_head(&dap->requests)))
        answer_and_free(dap, g_queue_pop_head(&dap->requests));
    return !dap->requests.length && !dap->must_pause && !dap->must_terminate;
}

/* Between two budgets. Work that has just begun is given its chance to end before anything can interrupt it. */
static bool work_may_go_on(struct dap *dap, bool is_held, bool took_no_time)
{
    if (!work_is_long(dap) && !took_no_time)
        return true;
    if (dap->work == WORK_COMMAND && work_is_long(dap) && dap->started && dap->stop_cycle != NEVER)
        dap_send_continued(dap);
    bool takes_requests = dap->work == WORK_MOTION && !dap->motion.is_search && (is_held || work_is_long(dap));
    return takes_requests ? serve_in_turn(dap) : serve_urgent(dap);
}

/* Returns whether it has ended. */
static bool do_work(struct dap *dap, uint64_t *budget, bool is_held)
{
    uint64_t start = pw_cycles_run(dap->machine), given = *budget;
    enum pw_progress progress = pw_advance(dap->machine, given, dap->work == WORK_COMMAND ? &dap->request.error : NULL);
    uint64_t used = pw_cycles_run(dap->machine) - start;
    *budget -= earlier(used, given);
    if (progress == PW_BUSY && work_may_go_on(dap, is_held, !used && (given || is_held)))
        return false;
    if (dap->work == WORK_MOTION) {
        pw_interrupt(dap->machine);
        motion_carry_on(dap);
    } else if (progress == PW_BUSY) {
        give_up_command(dap);
    } else {
        end_command(dap, progress != PW_FAILED);
    }
    return true;
}

/* Returns false if there is nothing to do. */
static bool take_next_job(struct dap *dap)
{
    if (dap->machine && (dap->must_terminate || pw_quit_status(dap->machine) >= 0))
        session_terminate(dap);
    if (dap->machine && dap->configured && !dap->started)
        motion_start(dap);
    if (dap->started && dap->must_pause)
        motion_announce_stop(dap, "pause", NULL);
    if (dap->started && !dap->motion.follow)
        motion_notice_moves(dap);

    if (dap->motion.follow && !(dap->motion.is_suspended && dap->requests.length))
        motion_follow(dap);
    else if (dap->requests.length)
        answer_and_free(dap, g_queue_pop_head(&dap->requests));
    else
        return false;
    return true;
}

enum dap_state dap_advance(struct dap *dap, uint64_t budget)
{
    bool is_held = !budget;
    for (unsigned launches = dap->launches; !dap->disconnected;) {
        if (dap->launches != launches) /* The budget was another machine's. */
            return DAP_LAUNCHING;
        if (dap->work != WORK_NONE && !do_work(dap, &budget, is_held))
            return dap->started ? DAP_RUNNING : DAP_LAUNCHING;
        if (dap->work == WORK_NONE && !take_next_job(dap))
            return DAP_STOPPED;
    }
    return DAP_OVER;
}

void dap_pause(struct dap *dap)
{
    dap->must_pause = true;
}

void dap_terminate(struct dap *dap)
{
    dap->must_terminate = true;
}

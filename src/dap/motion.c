/* Running and stepping, both ways, and telling the client of each stop. */
#include "base/cycles.h"
#include "dap/breakpoints.h"
#include "dap/places.h"

static uint16_t pc_of(const struct dap *dap)
{
    return pw_get_register(dap->machine, PW_PC);
}

/* Stops */

static const char *reason_for(struct dap *dap, const struct pw_halt *halt, const char *otherwise, cJSON *body)
{
    switch (halt->reason) {
    case PW_HALT_BREAKPOINT:
        return breakpoints_explain_hit(dap, halt, body);
    case PW_HALT_JAM:
        dap->exception = "JAM";
        return "exception";
    case PW_HALT_INTERRUPTED:
        return "pause";
    case PW_HALT_START:
        return "entry";
    default:
        return otherwise;
    }
}

void motion_announce_stop(struct dap *dap, const char *reason, const struct pw_halt *halt)
{
    dap->motion = (struct course){0};
    dap->must_pause = false;
    dap->stop_cycle = pw_cycles(dap->machine);
    dap->stop_pc = pc_of(dap);
    dap->exception = NULL;
    g_free(dap->stop_description);
    dap->stop_description = halt && *halt->description ? g_strdup(halt->description) : NULL;

    cJSON *body = cJSON_CreateObject();
    cJSON_AddStringToObject(body, "reason", halt ? reason_for(dap, halt, reason, body) : reason);
    if (dap->stop_description)
        cJSON_AddStringToObject(body, "description", dap->stop_description);
    if (dap->exception)
        cJSON_AddStringToObject(body, "text", dap->exception);
    json_add_integer(body, "threadId", THREAD_ID);
    cJSON_AddTrueToObject(body, "allThreadsStopped");
    dap_send_event(dap, "stopped", body);
}

void motion_notice_moves(struct dap *dap)
{
    bool same_time = dap->stop_cycle == pw_cycles(dap->machine);
    if (same_time && dap->stop_pc == pc_of(dap))
        return;
    g_array_set_size(dap->step_cycles, 0);
    motion_announce_stop(dap, same_time ? "goto" : "step", NULL);
}

void motion_follow(struct dap *dap)
{
    dap->stop_cycle = NEVER;
    dap->motion.start = pw_cycles(dap->machine);
    dap->motion.is_suspended = false;
    dap_begin_work(dap, WORK_MOTION);
    if (!dap->motion.is_step)
        g_array_set_size(dap->step_cycles, 0);
    if (!dap->motion.follow(dap)) {
        dap->work = WORK_NONE;
        motion_announce_stop(dap, dap->motion.reason, NULL);
    }
}

/* Forgets the steps that began at or after the present, and gives the start of the latest other, or NEVER. */
static uint64_t latest_step_cycle(struct dap *dap)
{
    for (GArray *cycles = dap->step_cycles; cycles->len; g_array_set_size(cycles, cycles->len - 1))
        if (g_array_index(cycles, uint64_t, cycles->len - 1) < pw_cycles(dap->machine))
            return g_array_index(cycles, uint64_t, cycles->len - 1);
    return NEVER;
}

void motion_carry_on(struct dap *dap)
{
    struct course *course = &dap->motion;
    struct pw_halt halt = *pw_last_halt(dap->machine);
    if (course->ignores_hit && halt.reason == PW_HALT_BREAKPOINT)
        halt = (struct pw_halt){.reason = PW_HALT_DONE};
    if (halt.reason == PW_HALT_DONE && course->then && course->then(dap))
        return;
    dap->work = WORK_NONE;
    if (course->is_step && pw_cycles(dap->machine) > course->start)
        g_array_append_val(dap->step_cycles, course->start);
    latest_step_cycle(dap);
    course->is_suspended =
        halt.reason == PW_HALT_INTERRUPTED && course->is_resumable && dap->requests.length && !dap->must_pause;
    if (!course->is_suspended && !dap->must_terminate)
        motion_announce_stop(dap, course->reason, &halt);
}

static bool begin(struct dap *dap, struct pw_motion motion, bool (*then)(struct dap *dap))
{
    dap->motion.then = then;
    dap->motion.is_search = motion.kind >= PW_STEP_BACK;
    return pw_begin_motion(dap->machine, &motion, NULL);
}

static bool answer_exception_info(struct request *request)
{
    const struct dap *dap = request->dap;
    if (!dap->exception)
        return error_set(&request->error, PW_ERROR_USAGE, "the machine is not stopped at an exception");
    cJSON_AddStringToObject(request->body, "exceptionId", dap->exception);
    cJSON_AddStringToObject(request->body, "description", dap->stop_description);
    cJSON_AddStringToObject(request->body, "breakMode", "always");
    return true;
}

/* Forwards */

static bool run(struct dap *dap)
{
    return begin(dap, (struct pw_motion){.kind = PW_RUN}, NULL);
}

static const struct course running = {run, "pause", .is_resumable = true};

/* At power-on, pc means nothing until the reset sequence has run. */
static bool enter(struct dap *dap)
{
    return pw_reset_is_due(dap->machine) && begin(dap, (struct pw_motion){PW_STEP, .stride = PW_STRIDE_ANY}, NULL);
}

void motion_start(struct dap *dap)
{
    dap->started = true;
    dap->motion = dap->stops_on_entry ? (struct course){enter, .reason = "entry"} : running;
    /* The protocol takes a launch to start the machine, but not a restart. */
    if (dap->was_restarted && !dap->stops_on_entry)
        dap_send_continued(dap);
}

static bool after_step_in_line(struct dap *dap);

static bool step_in_line(struct dap *dap)
{
    dap->motion.s = (uint8_t)pw_get_register(dap->machine, PW_S);
    return begin(dap, (struct pw_motion){PW_STEP, .stride = dap->motion.stride}, after_step_in_line);
}

/* A line that loops to its own start has been run once. */
static bool step_if_in_line(struct dap *dap)
{
    struct pw_source_place place;
    uint16_t line = dap->motion.line_address;
    return pc_of(dap) != line && source_of_code(dap, pc_of(dap), &place) && place.address == line && step_in_line(dap);
}

static bool after_step_in_line(struct dap *dap)
{
    struct pw_frame frame;
    struct pw_source_place place;
    bool called = pw_get_register(dap->machine, PW_S) == (uint8_t)(dap->motion.s - 2) &&
                  pw_get_frames(dap->machine, &frame, 1) && frame.kind == PW_FRAME_JSR && frame.slot == dap->motion.s;
    if (called && !source_of_code(dap, pc_of(dap), &place))
        return begin(dap, (struct pw_motion){.kind = PW_FINISH}, step_if_in_line);
    return step_if_in_line(dap);
}

static bool step(struct dap *dap)
{
    struct pw_source_place line;
    if (!dap->motion.by_line || !source_of_code(dap, pc_of(dap), &line))
        return begin(dap, (struct pw_motion){PW_STEP, .stride = dap->motion.stride}, NULL);
    dap->motion.line_address = line.address;
    return step_in_line(dap);
}

static bool step_out(struct dap *dap)
{
    return begin(dap, (struct pw_motion){.kind = PW_FINISH}, NULL);
}

/* Backwards */

static bool back_to_line_start(struct dap *dap)
{
    struct pw_source_place place;
    return source_of_code(dap, pc_of(dap), &place) && place.address != pc_of(dap) &&
           begin(dap, (struct pw_motion){PW_STEP_BACK, .stride = PW_STRIDE_OVER}, back_to_line_start);
}

/* The protocol has one step back for three steps forward, so it undoes whichever was taken. */
static bool step_back(struct dap *dap)
{
    uint64_t start = latest_step_cycle(dap);
    if (!dap->motion.by_line)
        return begin(dap, (struct pw_motion){PW_STEP_BACK, .stride = PW_STRIDE_INTO}, NULL);
    if (start == NEVER)
        return begin(dap, (struct pw_motion){PW_STEP_BACK, .stride = PW_STRIDE_OVER}, back_to_line_start);
    return begin(dap, (struct pw_motion){PW_REWIND, .cycles = pw_cycles(dap->machine) - start}, NULL);
}

static bool run_back(struct dap *dap)
{
    return begin(dap, (struct pw_motion){.kind = PW_REVERSE_CONTINUE}, NULL);
}

static bool enter_frame(struct dap *dap)
{
    dap->motion.ignores_hit = true;
    return begin(dap, (struct pw_motion){PW_STEP, .stride = PW_STRIDE_ANY}, NULL);
}

static bool restart_frame(struct dap *dap)
{
    return begin(dap, (struct pw_motion){.kind = PW_REVERSE_FINISH}, dap->motion.frame-- ? restart_frame : enter_frame);
}

/* Requests */

static bool set_motion(struct request *request, struct course motion)
{
    if (request_is_good(request))
        request->dap->motion = motion;
    return request_is_good(request);
}

static bool set_step(struct request *request, bool (*follow)(struct dap *dap), enum pw_stride stride)
{
    bool by_line = g_strcmp0(argument_text(request, request->arguments, "granularity"), "instruction") != 0;
    return set_motion(request, (struct course){follow, "step", stride, .by_line = by_line, .is_step = true});
}

static bool answer_continue(struct request *request)
{
    cJSON_AddTrueToObject(request->body, "allThreadsContinued");
    return set_motion(request, running);
}

static bool answer_next(struct request *request)
{
    return set_step(request, step, PW_STRIDE_OVER);
}

static bool answer_step_in(struct request *request)
{
    return set_step(request, step, PW_STRIDE_INTO);
}

static bool answer_step_out(struct request *request)
{
    return set_motion(request, (struct course){step_out, .reason = "step", .is_step = true});
}

static bool answer_step_back(struct request *request)
{
    return set_step(request, step_back, PW_STRIDE_OVER);
}

static bool answer_reverse_continue(struct request *request)
{
    return set_motion(request, (struct course){run_back, .reason = "entry"});
}

static bool answer_restart_frame(struct request *request)
{
    struct stack_frame frame = stack_argument_frame(request);
    if (request_is_good(request) && !frame.was_entered)
        return error_set(&request->error, PW_ERROR_USAGE, "no call or interrupt led to the outermost frame");
    return set_motion(request, (struct course){restart_frame, "restart", .frame = frame.depth});
}

static bool answer_pause(struct request *request)
{
    dap_pause(request->dap);
    return true;
}

static bool answer_goto_targets(struct request *request)
{
    g_autofree char *file = source_argument(request);
    unsigned line = source_line_argument(request, request->arguments);
    struct pw_source_place place;
    if (!request_is_good(request) || !source_find(request->dap, file, line, &place, &request->error))
        return false;
    struct place code = {PW_SPACE_CPU, place.address};
    g_autofree char *label = place_name(request->dap, code, PW_REACH_ROUTINE);
    cJSON *target = json_append_object(cJSON_AddArrayToObject(request->body, "targets"));
    json_add_integer(target, "id", place.address);
    cJSON_AddStringToObject(target, "label", label);
    source_add_line(request->dap, target, place.line);
    json_add_place(target, "instructionPointerReference", code);
    return true;
}

static bool answer_goto(struct request *request)
{
    int64_t address = argument_integer(request, request->arguments, "targetId", 0, UINT16_MAX, REQUIRED);
    if (request_is_good(request))
        pw_set_register(request->dap->machine, PW_PC, (uint16_t)address);
    return set_motion(request, (struct course){enter, .reason = "goto"});
}

const struct request_type motion_requests[] = {
    {"continue", answer_continue, NEEDS_STOP, IN_TURN},
    {"next", answer_next, NEEDS_STOP, IN_TURN},
    {"stepIn", answer_step_in, NEEDS_STOP, IN_TURN},
    {"stepOut", answer_step_out, NEEDS_STOP, IN_TURN},
    {"stepBack", answer_step_back, NEEDS_STOP, IN_TURN},
    {"reverseContinue", answer_reverse_continue, NEEDS_STOP, IN_TURN},
    {"restartFrame", answer_restart_frame, NEEDS_STOP, IN_TURN},
    {"pause", answer_pause, NEEDS_MACHINE, AT_ONCE},
    {"gotoTargets", answer_goto_targets, NEEDS_MACHINE, IN_TURN},
    {"goto", answer_goto, NEEDS_STOP, IN_TURN},
    {"exceptionInfo", answer_exception_info, NEEDS_STOP, IN_TURN},
    {0},
};

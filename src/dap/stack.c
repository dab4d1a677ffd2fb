/* The one thread, and the calls and interrupts that led to where it is. A frame's id is its depth plus one. */
#include "dap/places.h"

static uint16_t address_of_frame(const struct dap *dap, const struct pw_frame *calls, size_t depth)
{
    return depth ? calls[depth - 1].site : pw_get_register(dap->machine, PW_PC);
}

struct stack_frame stack_argument_frame(struct request *request)
{
    struct pw_frame calls[PW_FRAME_LIMIT];
    size_t count = pw_get_frames(request->dap->machine, calls, PW_FRAME_LIMIT);
    unsigned id = (unsigned)argument_integer(request, request->arguments, "frameId", 1, (int64_t)count + 1, REQUIRED);
    return (struct stack_frame){id - 1, address_of_frame(request->dap, calls, id - 1), id <= count};
}

static bool answer_threads(struct request *request)
{
    cJSON *threads = cJSON_AddArrayToObject(request->body, "threads");
    if (request->dap->machine) {
        cJSON *thread = json_append_object(threads);
        json_add_integer(thread, "id", THREAD_ID);
        cJSON_AddStringToObject(thread, "name", pw_processor(request->dap->machine));
    }
    return true;
}

static void add_frame(struct dap *dap, cJSON *frame, struct place place, const struct pw_frame *entry)
{
    static const char *const kinds[] = {[PW_FRAME_BRK] = "BRK", [PW_FRAME_IRQ] = "IRQ", [PW_FRAME_NMI] = "NMI"};
    g_autofree char *name = place_name(dap, place, PW_REACH_ROUTINE);
    if (!entry || entry->kind == PW_FRAME_JSR)
        cJSON_AddStringToObject(frame, "name", name);
    else
        json_add_format(frame, "name", "%s [%s]", name, kinds[entry->kind]);
    json_add_place(frame, "instructionPointerReference", place);
    cJSON_AddBoolToObject(frame, "canRestart", entry != NULL);
    bool has_source = source_add_place(dap, frame, "source", (uint16_t)place.address);
    if (!has_source)
        json_add_integer(frame, "line", 0);
    json_add_integer(frame, "column", has_source ? dap->client.first_column : 0);
}

static bool answer_stack_trace(struct request *request)
{
    struct dap *dap = request->dap;
    size_t start = (size_t)argument_integer(request, request->arguments, "startFrame", 0, INT32_MAX, 0);
    size_t levels = (size_t)argument_integer(request, request->arguments, "levels", 0, INT32_MAX, 0);
    struct pw_frame calls[PW_FRAME_LIMIT];
    size_t count = pw_get_frames(dap->machine, calls, PW_FRAME_LIMIT);
    cJSON *frames = cJSON_AddArrayToObject(request->body, "stackFrames");
    for (size_t depth = start; depth <= count && (!levels || depth < start + levels); depth++) {
        cJSON *frame = json_append_object(frames);
        json_add_integer(frame, "id", (int64_t)depth + 1);
        /* The stack does not say which bank a caller was in. */
        struct place place = depth ? (struct place){PW_SPACE_CPU, calls[depth - 1].site} : place_of_pc(dap);
        add_frame(dap, frame, place, depth < count ? &calls[depth] : NULL);
    }
    json_add_integer(request->body, "totalFrames", (int64_t)count + 1);
    return request_is_good(request);
}

const struct request_type stack_requests[] = {
    {"threads", answer_threads, NEEDS_NOTHING, AT_ONCE},
    {"stackTrace", answer_stack_trace, NEEDS_MACHINE, IN_TURN},
    {0},
};

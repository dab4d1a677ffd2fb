/* The one thread, and the calls and interrupts that led to where it is. A frame's id is its depth plus one. */
#include "dap/parts.h"
#include "debug/backtrace.h"

static uint16_t address_of_frame(const struct dap *dap, const struct backtrace_frame *calls, size_t depth)
{
    return depth ? calls[depth - 1].site : machine_cpu(dap->machine)->pc;
}

struct stack_frame stack_argument_frame(struct request *request)
{
    struct backtrace_frame calls[BACKTRACE_LIMIT];
    size_t count = backtrace_read(request->dap->machine, calls);
    unsigned id = (unsigned)argument_integer(request, request->arguments, "frameId", 1, (int64_t)count + 1, REQUIRED);
    return (struct stack_frame){id - 1, address_of_frame(request->dap, calls, id - 1), id <= count};
}

static bool answer_threads(struct request *request)
{
    cJSON *threads = cJSON_AddArrayToObject(request->body, "threads");
    if (request->dap->machine) {
        cJSON *thread = json_append_object(threads);
        json_add_integer(thread, "id", THREAD_ID);
        bool is_nmos = machine_cpu(request->dap->machine)->type == CPU_6502;
        cJSON_AddStringToObject(thread, "name", is_nmos ? "6502" : "65C12");
    }
    return true;
}

static void add_frame(struct dap *dap, cJSON *frame, uint16_t address, enum cpu_entry entry)
{
    g_autofree char *name = symbols_describe(dap->symbols, address);
    if (entry == ENTRY_NONE || entry == ENTRY_JSR)
        cJSON_AddStringToObject(frame, "name", name);
    else
        json_add_format(frame, "name", "%s [%s]", name, backtrace_entry_name(entry));
    json_add_address(frame, "instructionPointerReference", address);
    cJSON_AddBoolToObject(frame, "canRestart", entry != ENTRY_NONE);
    bool has_source = source_add_place(dap, frame, "source", address);
    if (!has_source)
        json_add_integer(frame, "line", 0);
    json_add_integer(frame, "column", has_source ? dap->client.first_column : 0);
}

static bool answer_stack_trace(struct request *request)
{
    struct dap *dap = request->dap;
    size_t start = (size_t)argument_integer(request, request->arguments, "startFrame", 0, INT32_MAX, 0);
    size_t levels = (size_t)argument_integer(request, request->arguments, "levels", 0, INT32_MAX, 0);
    struct backtrace_frame calls[BACKTRACE_LIMIT];
    size_t count = backtrace_read(dap->machine, calls);
    cJSON *frames = cJSON_AddArrayToObject(request->body, "stackFrames");
    for (size_t depth = start; depth <= count && (!levels || depth < start + levels); depth++) {
        cJSON *frame = json_append_object(frames);
        json_add_integer(frame, "id", (int64_t)depth + 1);
        add_frame(dap, frame, address_of_frame(dap, calls, depth), depth < count ? calls[depth].entry : ENTRY_NONE);
    }
    json_add_integer(request->body, "totalFrames", (int64_t)count + 1);
    return request_is_good(request);
}

const struct request_type stack_requests[] = {
    {"threads", answer_threads, NEEDS_NOTHING, AT_ONCE},
    {"stackTrace", answer_stack_trace, NEEDS_MACHINE, IN_TURN},
    {0},
};

/* Expressions for watches and hovers, and the monitor's commands in the debug console. */
#include "dap/breakpoints.h"
#include "dap/variables.h"
#include "debug/expression.h"

#include <inttypes.h>
#include <string.h>

bool dap_evaluate_address(struct dap *dap, const char *expression, int64_t offset, uint16_t *address,
                          struct pw_error *error)
{
    int64_t value;
    if (!monitor_evaluate(dap->monitor, expression, &value, error))
        return false;
    *address = (uint16_t)((uint64_t)value + (uint64_t)offset);
    return (value >= -offset && value < MEMORY_SIZE - offset) ||
           error_set(error, PW_ERROR_USAGE, "the address is outside &0000 to &FFFF");
}

void dap_invalidate(struct dap *dap)
{
    if (!dap->client.takes_invalidated)
        return;
    cJSON *body = cJSON_CreateObject();
    cJSON_AddItemToArray(cJSON_AddArrayToObject(body, "areas"), cJSON_CreateString("variables"));
    dap_send_event_after_response(dap, "invalidated", body);
}

/* A label's value is its address, as in the monitor. What is there is shown after it, unless the value is to be
 * copied. */
static bool evaluate_expression(struct request *request, const char *text, bool is_copied, bool hex)
{
    struct dap *dap = request->dap;
    int64_t value;
    if (!monitor_evaluate(dap->monitor, text, &value, &request->error))
        return false;
    g_autoptr(GString) result = g_string_new(NULL);
    struct variable labelled;
    bool is_label = !is_copied && variable_by_label(dap, text, &labelled) && labelled.target == value;
    if (is_copied && !hex)
        g_string_printf(result, "%" PRId64, value);
    else
        format_number(result, value, hex);
    if (is_label)
        format_variable(g_string_append(result, ", holding "), dap, &labelled, hex);
    cJSON_AddStringToObject(request->body, "result", result->str);
    json_add_integer(request->body, "variablesReference", is_label ? labelled.children : 0);
    if (value >= 0 && value < MEMORY_SIZE)
        json_add_address(request->body, "memoryReference", value);
    return true;
}

static bool run_command(struct dap *dap, const char *line, GString *output, struct pw_error *error)
{
    uint64_t hash = machine_hash(dap->machine);
    dap->command_output = output;
    dap_begin_work(dap, WORK_COMMAND);
    bool good = monitor_command(dap->monitor, line, error);
    dap->work = WORK_NONE;
    dap->command_output = NULL;
    /* It may have loaded symbols, or deleted breakpoints. */
    breakpoints_arm_waiting(dap);
    if (hash != machine_hash(dap->machine))
        dap_invalidate(dap);
    return good;
}

/* What is not a good command may be an expression: `x` and `a+1`, for two. */
static bool evaluate_line(struct request *request, const char *line, bool hex)
{
    struct dap *dap = request->dap;
    if (dap->work != WORK_NONE)
        return error_set(&request->error, PW_ERROR_USAGE, "the machine is in the middle of a step; pause it first");
    g_autoptr(GString) output = g_string_new(NULL);
    struct pw_error error;
    if (run_command(dap, line, output, &error)) {
        cJSON_AddStringToObject(request->body, "result", g_strchomp(output->str));
        json_add_integer(request->body, "variablesReference", 0);
        return true;
    }
    if (output->len)
        dap_send_output(dap, "stdout", output->str);
    if (error.code == PW_ERROR_USAGE && evaluate_expression(request, line, false, hex))
        return true;
    if (error.code != PW_ERROR_USAGE || g_ascii_isalpha(*line))
        request->error = error;
    return false;
}

static bool answer_evaluate(struct request *request)
{
    g_autofree char *text = g_strstrip(g_strdup(argument_required_text(request, request->arguments, "expression")));
    const char *context = argument_text(request, request->arguments, "context");
    bool hex = format_argument_is_hex(request);
    if (!request_is_good(request))
        return false;
    if (g_strcmp0(context, "repl") == 0)
        return evaluate_line(request, text, hex);
    return evaluate_expression(request, text, g_strcmp0(context, "clipboard") == 0, hex);
}

/* The protocol counts columns in UTF-16 code units. */
static int64_t units_in(const char *character)
{
    return g_utf8_get_char(character) > UINT16_MAX ? 2 : 1;
}

static bool answer_completions(struct request *request)
{
    const struct dap *dap = request->dap;
    const cJSON *arguments = request->arguments;
    int first_line = dap->client.first_line, first_column = dap->client.first_column;
    g_autofree char *text = g_utf8_make_valid(argument_required_text(request, arguments, "text"), -1);
    int64_t row = argument_integer(request, arguments, "line", first_line, INT32_MAX, first_line) - first_line;
    int64_t column = argument_integer(request, arguments, "column", first_column, INT32_MAX, REQUIRED) - first_column;
    if (!request_is_good(request))
        return false;
    char *line = text;
    for (; row && strchr(line, '\n'); row--)
        line = strchr(line, '\n') + 1;
    char *end = line;
    int64_t units = 0;
    for (; units < column && *end && *end != '\n'; end = g_utf8_next_char(end))
        units += units_in(end);
    *end = '\0';

    size_t start;
    g_auto(GStrv) words = monitor_complete(dap->monitor, line, &start);
    int64_t length = 0;
    for (const char *typed = line + start; typed < end; typed = g_utf8_next_char(typed))
        length += units_in(typed);
    cJSON *targets = cJSON_AddArrayToObject(request->body, "targets");
    for (char **word = words; *word; word++) {
        cJSON *target = json_append_object(targets);
        cJSON_AddStringToObject(target, "label", *word);
        json_add_integer(target, "start", units - length + first_column);
        json_add_integer(target, "length", length);
    }
    return true;
}

const struct request_type evaluate_requests[] = {
    {"evaluate", answer_evaluate, NEEDS_MACHINE, IN_TURN},
    {"completions", answer_completions, NEEDS_MACHINE, IN_TURN},
    {0},
};

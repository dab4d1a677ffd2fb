/* Expressions for watches and hovers, and the monitor's commands in the debug console. */
#include "dap/breakpoints.h"
#include "dap/variables.h"

#include <inttypes.h>
#include <string.h>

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
    if (!pw_evaluate(dap->machine, text, &value, &request->error))
        return false;
    g_autoptr(GString) result = g_string_new(NULL);
    struct variable labelled;
    bool is_label = !is_copied && variable_by_label(dap, text, &labelled) && labelled.place.address == value;
    if (is_copied && !hex)
        g_string_printf(result, "%" PRId64, value);
    else
        format_number(result, value, hex);
    if (is_label)
        format_variable(g_string_append(result, HOLDING), dap, &labelled, hex);
    cJSON_AddStringToObject(request->body, "result", result->str);
    json_add_integer(request->body, "variablesReference", is_label ? labelled.children : 0);
    struct place place;
    if (place_evaluate(dap, text, 0, &place, NULL))
        json_add_place(request->body, "memoryReference", place);
    return true;
}

static char *expression_argument(struct request *request)
{
    return g_strstrip(g_strdup(argument_required_text(request, request->arguments, "expression")));
}

/* What is not a good command may be an expression, such as `a+1`. */
static bool after_command(struct request *request, bool was_good)
{
    struct dap *dap = request->dap;
    g_autoptr(GString) output = g_steal_pointer(&dap->command_output);
    bool has_new_names = dap->symbols_revision != pw_symbols_revision(dap->machine);
    /* It may have loaded symbols, or deleted breakpoints. */
    breakpoints_arm_waiting(dap);
    if (has_new_names || dap->hash_before_command != pw_hash(dap->machine))
        dap_invalidate(dap);
    if (was_good) {
        cJSON_AddStringToObject(request->body, "result", g_strchomp(output->str));
        json_add_integer(request->body, "variablesReference", 0);
        return true;
    }
    if (output->len)
        dap_send_output(dap, "stdout", output->str);
    struct pw_error error = request->error;
    g_autofree char *line = expression_argument(request);
    if (error.code == PW_ERROR_USAGE && evaluate_expression(request, line, false, format_argument_is_hex(request)))
        return true;
    if (error.code != PW_ERROR_USAGE || g_ascii_isalpha(*line))
        request->error = error;
    return false;
}

/* `s` and `n + 1` ask for values, though they could be short commands. `step` and `p &70` are commands all the same. */
static bool asks_for_value(struct dap *dap, const char *line)
{
    size_t length = strcspn(line, " \t"), start;
    const char *rest = line + length + strspn(line + length, " \t");
    g_autofree char *first = g_strndup(line, length);
    g_autofree char **commands = pw_complete(dap->machine, first, &start);
    int64_t value;
    return !pw_in_block(dap->machine) && !g_strv_contains((const char *const *)commands, first) &&
           (!*rest || g_ascii_isspace(rest[1])) && pw_evaluate(dap->machine, line, &value, NULL);
}

static bool evaluate_line(struct request *request, const char *line, bool hex)
{
    struct dap *dap = request->dap;
    if (asks_for_value(dap, line))
        return evaluate_expression(request, line, false, hex);
    if (dap->work != WORK_NONE)
        return error_set(&request->error, PW_ERROR_USAGE, "the machine is in the middle of a step; pause it first");
    if (!pw_begin_command(dap->machine, line, &request->error))
        return false;
    dap->hash_before_command = pw_hash(dap->machine);
    dap->command_output = g_string_new(NULL);
    request->resume = after_command;
    return true;
}

static bool answer_evaluate(struct request *request)
{
    g_autofree char *text = expression_argument(request);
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
    for (int64_t units = 0; units < column && *end && *end != '\n'; end = g_utf8_next_char(end))
        units += units_in(end);
    *end = '\0';

    size_t start;
    g_autofree char **words = pw_complete(dap->machine, line, &start);
    int64_t length = 0;
    for (const char *typed = line + start; typed < end; typed = g_utf8_next_char(typed))
        length += units_in(typed);
    cJSON *targets = cJSON_AddArrayToObject(request->body, "targets");
    for (char **word = words; *word; word++) {
        cJSON *target = json_append_object(targets);
        cJSON_AddStringToObject(target, "label", *word);
        /* With no "start", that much before the caret is replaced. Editors disagree on where a start counts from. */
        json_add_integer(target, "length", length);
    }
    return true;
}

const struct request_type evaluate_requests[] = {
    {"evaluate", answer_evaluate, NEEDS_MACHINE, IN_TURN},
    {"completions", answer_completions, NEEDS_MACHINE, IN_TURN},
    {0},
};

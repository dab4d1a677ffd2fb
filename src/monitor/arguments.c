#include "monitor/monitor_parts.h"

#include <inttypes.h>
#include <string.h>

enum { SCRIPT_LIMIT_CYCLES = 60 * PW_CYCLES_PER_SECOND };

size_t args_length(const char *line)
{
    const char *at = line;
    for (bool quoted = false; *at && (quoted || *at != '#'); at++) {
        if (quoted && *at == '\\' && at[1])
            at++;
        else if (*at == '"')
            quoted = !quoted;
    }
    return (size_t)(at - line);
}

static void move_to(struct call *call, const char *text)
{
    call->rest = text + strspn(text, " \t");
}

bool args_remain(const struct call *call)
{
    return *call->rest;
}

static bool refuse(struct call *call, const char *why)
{
    const struct command *command = call->command;
    return error_set(call->error, PW_ERROR_USAGE, "%susage: %s%s%s", why, command->name, *command->usage ? " " : "",
                     command->usage);
}

bool args_usage(struct call *call)
{
    AUTO_FREE char *why = args_remain(call) ? text_format("unexpected \"%.40s\"; ", call->rest) : text_copy("");
    return refuse(call, why);
}

bool args_end(struct call *call)
{
    return !args_remain(call) || args_usage(call);
}

bool args_take(struct call *call, const char *word)
{
    size_t length = strlen(word);
    if (ascii_compare(call->rest, word, length))
        return false;
    char next = call->rest[length];
    if (ascii_is_alphanumeric(*word) && (ascii_is_alphanumeric(next) || next == '_' || next == '.' || next == '/'))
        return false;
    move_to(call, call->rest + length);
    return true;
}

bool args_at_keyword(const struct call *call, const char *word)
{
    struct call ahead = *call;
    if (!args_take(&ahead, word))
        return false;
    struct scope scope = debugger_scope(call->debugger, false);
    AUTO_FREE char *name = text_copy_part(call->rest, symbols_name_length(call->symbols, call->rest));
    return !scope_defines(&scope, name);
}

bool args_choice(struct call *call, const char *const *words, unsigned *index)
{
    for (*index = 0; words[*index]; ++*index)
        if (args_take(call, words[*index]))
            return true;
    return args_usage(call);
}

char *args_string(struct call *call)
{
    if (*call->rest != '"') {
        refuse(call, "the text must be in quotes; ");
        return NULL;
    }
    AUTO_BUFFER text = {0};
    const char *at = call->rest + 1;
    for (; *at != '"'; at++) {
        bool escaped = *at == '\\';
        at += escaped;
        if (!*at || (escaped && !strchr("r\"\\", *at))) {
            error_set(call->error, PW_ERROR_USAGE,
                      *at ? "after \\ a string takes only r, \" and \\" : "the string has no closing quote");
            return NULL;
        }
        buffer_append_byte(&text, escaped && *at == 'r' ? '\r' : *at);
    }
    move_to(call, at + 1);
    return buffer_take(&text);
}

char *args_word(struct call *call)
{
    if (*call->rest == '"')
        return args_string(call);
    size_t length = strcspn(call->rest, " \t");
    if (!length) {
        args_usage(call);
        return NULL;
    }
    char *word = text_copy_part(call->rest, length);
    move_to(call, call->rest + length);
    return word;
}

char *args_last_word(struct call *call)
{
    AUTO_FREE char *word = args_word(call);
    return word && args_end(call) ? memory_take(&word) : NULL;
}

static struct expression *read_expression(struct call *call, bool several, bool for_breakpoint)
{
    struct scope scope = debugger_scope(call->debugger, for_breakpoint);
    if (!args_remain(call)) {
        args_usage(call);
        return NULL;
    }
    return expression_read(&call->rest, several, &scope, call->error);
}

struct expression *args_expression(struct call *call)
{
    return read_expression(call, false, false);
}

void expressions_free(struct expression ***list)
{
    for (size_t i = 0; i < arrlenu(*list); i++)
        expression_free((*list)[i]);
    arrfree(*list);
}

struct expression **args_expressions(struct call *call, bool for_breakpoint)
{
    AUTO_EXPRESSIONS list = NULL;
    do {
        struct expression *expression = read_expression(call, false, for_breakpoint);
        if (!expression)
            return NULL;
        arrput(list, expression);
    } while (args_take(call, ","));
    return memory_take(&list);
}

bool args_value(struct call *call, int64_t *value)
{
    AUTO_EXPRESSION expression = args_expression(call);
    return expression && expression_evaluate(expression, call->machine, value, call->error);
}

struct expression *args_bounded(struct call *call, const char *what, int64_t least, int64_t most, int64_t *value)
{
    AUTO_EXPRESSION expression = read_expression(call, true, false);
    if (!expression || !expression_evaluate(expression, call->machine, value, call->error))
        return NULL;
    if (*value >= least && *value <= most)
        return memory_take(&expression);
    if (most == INT64_MAX)
        error_set(call->error, PW_ERROR_USAGE, "%s must be at least %" PRId64 ", not %" PRId64, what, least, *value);
    else
        error_set(call->error, PW_ERROR_USAGE, "%s must be from %" PRId64 " to %" PRId64 ", not %" PRId64, what, least,
                  most, *value);
    return NULL;
}

bool args_number(struct call *call, const char *what, int64_t least, int64_t most, int64_t *value)
{
    AUTO_EXPRESSION expression = args_bounded(call, what, least, most, value);
    return expression;
}

bool args_byte(struct call *call, uint8_t *byte)
{
    int64_t value;
    if (!args_number(call, "a byte", INT8_MIN, UINT8_MAX, &value))
        return false;
    *byte = (uint8_t)value;
    return true;
}

static const struct unit {
    const char *name;
    uint64_t cycles;
} units[] = {{"s", PW_CYCLES_PER_SECOND}, {"ms", PW_CYCLES_PER_SECOND / 1000}, {"f", PW_CYCLES_PER_FIELD}, {"c", 1}};

char *duration_text(uint64_t cycles)
{
    const struct unit *unit = units;
    while (cycles % unit->cycles)
        unit++;
    return text_format("%" PRIu64 "%s", cycles / unit->cycles, unit->name);
}

/* Digits, perhaps with a decimal point, as a fraction. */
static bool read_decimal(struct call *call, uint64_t *numerator, uint64_t *denominator)
{
    const char *at = call->rest;
    bool fits = ascii_is_digit(*at), past_point = false;
    for (*numerator = 0, *denominator = 1; ascii_is_digit(*at) || (*at == '.' && !past_point); at++) {
        if (*at == '.')
            past_point = true;
        else
            fits = fits && !__builtin_mul_overflow(*numerator, 10, numerator) &&
                   !__builtin_add_overflow(*numerator, *at - '0', numerator) &&
                   !__builtin_mul_overflow(*denominator, past_point ? 10 : 1, denominator);
    }
    move_to(call, at);
    return fits;
}

static bool read_amount(struct call *call, uint64_t *numerator, uint64_t *denominator)
{
    if (!args_take(call, "("))
        return read_decimal(call, numerator, denominator) ||
               error_set(call->error, PW_ERROR_USAGE, "expected a duration such as 2s, 500ms, 50f or 40000c");
    int64_t value;
    if (!args_value(call, &value))
        return false;
    *numerator = (uint64_t)value;
    *denominator = 1;
    if (value < 0)
        return error_set(call->error, PW_ERROR_USAGE, "a duration cannot be negative");
    return args_take(call, ")") || args_usage(call);
}

bool args_duration(struct call *call, uint64_t *cycles)
{
    uint64_t numerator, denominator;
    if (!read_amount(call, &numerator, &denominator))
        return false;
    for (const struct unit *unit = units; unit < units + COUNT_OF(units); unit++) {
        if (!args_take(call, unit->name))
            continue;
        if (__builtin_mul_overflow(numerator, unit->cycles, cycles) || *cycles > INT64_MAX)
            return error_set(call->error, PW_ERROR_LIMIT, "the duration is too long");
        *cycles /= denominator;
        return true;
    }
    return error_set(call->error, PW_ERROR_USAGE, "a duration ends in s, ms, f (fields) or c (cycles), as in 500ms");
}

bool args_limit(struct call *call, uint64_t *limit)
{
    *limit = call->monitor->interactive && !script_path(call->monitor) ? NEVER : SCRIPT_LIMIT_CYCLES;
    return (!args_take(call, "within") || args_duration(call, limit)) && args_end(call);
}

bool args_condition(struct call *call, struct breakpoint *breakpoint)
{
    if (!args_take(call, "if"))
        return args_end(call);
    struct scope scope = debugger_scope(call->debugger, true);
    return (breakpoint->condition = expression_compile(call->rest, &scope, call->error));
}

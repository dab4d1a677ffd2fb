#include "dap/log_message.h"

#include "debug/expression.h"

#include <inttypes.h>
#include <string.h>

struct log_message {
    char *text;                    /* that comes first */
    struct expression *expression; /* NULL in the last piece */
    struct log_message *next;
};

struct log_message *log_message_compile(struct monitor *monitor, const char *text, struct pw_error *error)
{
    struct log_message *message = g_new0(struct log_message, 1);
    const char *open = strchr(text, '{');
    const char *close = open ? strchr(open, '}') : NULL;
    message->text = close ? g_strndup(text, (size_t)(open - text)) : g_strdup(text);
    if (!close)
        return message;
    g_autofree char *inside = g_strndup(open + 1, (size_t)(close - open - 1));
    if (!(message->expression = monitor_compile(monitor, inside, true, error)) ||
        !(message->next = log_message_compile(monitor, close + 1, error)))
        g_clear_pointer(&message, log_message_free);
    return message;
}

void log_message_free(struct log_message *message)
{
    if (!message)
        return;
    log_message_free(message->next);
    expression_free(message->expression);
    g_free(message->text);
    g_free(message);
}

char *log_message_format(const struct log_message *message, const struct machine *machine)
{
    GString *line = g_string_new(message->text);
    for (; message->next; message = message->next) {
        int64_t value;
        struct pw_error error;
        if (expression_evaluate(message->expression, machine, &value, &error))
            g_string_append_printf(line, "%" PRId64, value);
        else
            g_string_append_printf(line, "<%s>", error.message);
        g_string_append(line, message->next->text);
    }
    return g_string_free(g_string_append_c(line, '\n'), false);
}

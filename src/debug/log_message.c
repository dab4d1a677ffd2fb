#include "debug/log_message.h"

#include "base/text.h"

#include <inttypes.h>
#include <string.h>

struct log_message {
    char *text;                    /* that comes first */
    struct expression *expression; /* NULL in the last piece */
    struct log_message *next;
};

struct log_message *log_message_compile(const struct scope *scope, const char *text, struct pw_error *error)
{
    struct log_message *message = memory_new(sizeof(struct log_message));
    const char *open = strchr(text, '{');
    const char *close = open ? strchr(open, '}') : NULL;
    message->text = close ? text_copy_part(text, (size_t)(open - text)) : text_copy(text);
    if (!close)
        return message;
    AUTO_FREE char *inside = text_copy_part(open + 1, (size_t)(close - open - 1));
    if (!(message->expression = expression_compile(inside, scope, error)) ||
        !(message->next = log_message_compile(scope, close + 1, error)))
        log_message_free(memory_take(&message));
    return message;
}

void log_message_free(struct log_message *message)
{
    if (!message)
        return;
    log_message_free(message->next);
    expression_free(message->expression);
    free(message->text);
    free(message);
}

char *log_message_format(const struct log_message *message, const struct machine *machine)
{
    struct buffer line = {0};
    buffer_append_text(&line, message->text);
    for (; message->next; message = message->next) {
        int64_t value;
        struct pw_error error;
        if (expression_evaluate(message->expression, machine, &value, &error))
            buffer_printf(&line, "%" PRId64, value);
        else
            buffer_printf(&line, "<%s>", error.message);
        buffer_append_text(&line, message->next->text);
    }
    return buffer_take(&line);
}

/* A log point's text, in which each {EXPR} stands for its value. */
#ifndef PITWALL_DEBUG_LOG_MESSAGE_H
#define PITWALL_DEBUG_LOG_MESSAGE_H
#include "debug/expression.h"

struct log_message;

struct log_message *log_message_compile(const struct scope *scope, const char *text, struct pw_error *error);
void log_message_free(struct log_message *message);
/* Release it with free. */
char *log_message_format(const struct log_message *message, const struct machine *machine);
#endif

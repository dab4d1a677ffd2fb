/* The monitor's expressions, compiled once so that a condition is cheap to test. */
#ifndef PITWALL_DEBUG_EXPRESSION_H
#define PITWALL_DEBUG_EXPRESSION_H
#include "base/error.h"

#include <glib.h>

enum { EXPRESSION_DEPTH_LIMIT = 64, EXPRESSION_TERM_LIMIT = 1000 };

struct expression;
struct machine;
struct symbols;

/* The names other than registers. A symbol's value is taken at once, and a variable's at each evaluation. */
struct scope {
    const struct symbols *symbols;
    GHashTable *variables; /* from names to int64_t cells, which must outlive the expression; or NULL */
    const int64_t *hits;   /* or NULL */
};

/* The whole text. */
struct expression *expression_compile(const char *text, const struct scope *scope, struct pw_error *error);
/* As much as makes an expression, moving `text` past it. Among `several`, a space before an operator and none after it
 * starts the next expression. */
struct expression *expression_read(const char **text, bool several, const struct scope *scope, struct pw_error *error);
void expression_free(struct expression *expression);
typedef struct expression expression_owner; /* for g_autoptr */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(expression_owner, expression_free)

/* Fails only on division by zero. */
bool expression_evaluate(const struct expression *expression, const struct machine *machine, int64_t *value,
                         struct pw_error *error);
const char *expression_text(const struct expression *expression);
/* Appends its value in decimal, and in hex too if that differs. */
void expression_show(const struct expression *expression, const struct machine *machine, GString *out);
/* Appends a line for each comparison, with the values on both its sides. */
void expression_explain(const struct expression *expression, const struct machine *machine, GString *out);
/* Registers, counters and functions; NULL past the last. */
const char *expression_builtin_name(size_t index);
bool expression_builtin_is_function(size_t index);
#endif

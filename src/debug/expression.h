/* The monitor's expressions, compiled once so that a condition is cheap to test. */
#ifndef PITWALL_DEBUG_EXPRESSION_H
#define PITWALL_DEBUG_EXPRESSION_H
#include "base/buffer.h"
#include "base/error.h"
#include "debug/memory.h"
#include "debug/variables.h"

enum { EXPRESSION_DEPTH_LIMIT = 64, EXPRESSION_TERM_LIMIT = 1000 };

struct expression;
struct machine;
struct symbols;

/* Of the breakpoint whose expressions are being evaluated. */
struct arrival {
    int64_t hits, value, address;
};

/* A name is a variable's, or else a symbol's, or else built in. With a dot in front it is always a symbol's, and with
 * % in front always built in. Each of these must outlive the expression, which follows changes in their values. */
struct scope {
    const struct symbols *symbols;
    struct variables *variables;   /* or NULL */
    const struct arrival *arrival; /* or NULL */
    bool has_final_symbols;        /* so they are taken as numbers, which is quicker */
};

/* Whether a variable or a symbol has just this name. */
bool scope_defines(const struct scope *scope, const char *name);

/* The whole text. */
struct expression *expression_compile(const char *text, const struct scope *scope, struct pw_error *error);
/* As much as makes an expression, moving `text` past it. Among `several`, a space before an operator and none after it
 * starts the next expression. */
struct expression *expression_read(const char **text, bool several, const struct scope *scope, struct pw_error *error);
void expression_free(struct expression *expression);
void expression_free_at(struct expression **expression);
#define AUTO_EXPRESSION SCOPED(expression_free_at) struct expression *

/* Fails only on division by zero. */
bool expression_evaluate(const struct expression *expression, const struct machine *machine, int64_t *value,
                         struct pw_error *error);
const char *expression_text(const struct expression *expression);
/* The space that it names for its value, as 14:&8003 does, or by starting with a bank's label; or SPACE_CPU. */
enum memory_space expression_space(const struct expression *expression, uint16_t address);
bool expression_uses_pc(const struct expression *expression);
/* If it is of the form A - B, gives A. */
bool expression_minuend(const struct expression *expression, const struct machine *machine, int64_t *value);
/* Fixes all but its symbols at their present values. */
void expression_freeze(struct expression *expression, const struct machine *machine);
/* Looks its symbols up again. Fails if one has gone. */
bool expression_rebind(struct expression *expression, const struct symbols *symbols, struct pw_error *error);
/* Appends its value in decimal, and in hex too if that differs. */
void expression_show(const struct expression *expression, const struct machine *machine, struct buffer *out);
/* Appends a line for each comparison, with the values on both its sides, and then one for each variable, register
 * and byte that is not itself such a side. */
void expression_explain(const struct expression *expression, const struct machine *machine, struct buffer *out);
/* Registers, counters and functions; NULL past the last. */
const char *expression_builtin_name(size_t index);
bool expression_builtin_is_function(size_t index);
/* Whether it is a register's or a clock's. A variable of that name would far more often be a slip than meant. */
bool expression_name_is_reserved(const char *name);
#endif

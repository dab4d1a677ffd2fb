/* The lines of a profile that are worked through in order, and the variables that they share. */
#ifndef PITWALL_GAME_RULES_H
#define PITWALL_GAME_RULES_H
#include "debug/expression.h"

/* Expressions have only whole numbers, so fractions are in thousandths. */
enum { RULE_FULL_SCALE = 1000, RULE_KEY_LIMIT = 16 };

enum rule_kind { RULE_LET, RULE_TEXT, RULE_KEYS, RULE_ANALOG, RULE_FIRE, RULE_KEY, RULE_TYPE, RULE_HINT };

struct rule {
    enum rule_kind kind;
    char *subject; /* what follows the first word. A later rule of the same kind and subject takes this one's place */
    int64_t *variable;
    unsigned channel;
    uint8_t keys[RULE_KEY_LIMIT];
    unsigned key_count;
    char *text;
    struct expression *expression;
};

/* The variable of that name, made and zeroed if it is new. */
int64_t *rules_variable(const struct scope *scope, const char *name);
/* Makes the variable that a line would set, so that any line may use it. */
void rules_declare(const struct scope *scope, const char *left);

GPtrArray *rules_new(void);
/* Adds the line `left = right`. */
bool rules_add(GPtrArray *rules, const struct scope *scope, const char *left, const char *right,
               struct pw_error *error);

/* 0 if there is no expression, or if it divides by zero. */
int64_t rules_evaluate(const struct expression *expression, const struct machine *machine);

/* What stands for {name}, or NULL if there is no such name. It is freed with g_free. */
typedef char *filling_function(const void *context, const char *name);
/* The text with each {name} filled in. Free it with g_free. */
char *rules_fill(const char *text, filling_function *filling, const void *context, struct pw_error *error);
/* A filling_function whose context is a scope. */
char *rules_variable_as_text(const void *scope, const char *name);
#endif

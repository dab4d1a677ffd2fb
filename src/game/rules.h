/* The lines of a profile that are worked through in order, and the variables that they share. */
#ifndef PITWALL_GAME_RULES_H
#define PITWALL_GAME_RULES_H
#include "base/buffer.h"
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

/* Adds the line `left = right` to an array of rules. */
bool rules_add(struct rule **rules, const struct scope *scope, const char *left, const char *right,
               struct pw_error *error);
void rules_free(struct rule *rules);

/* 0 if there is no expression, or if it divides by zero. */
int64_t rules_evaluate(const struct expression *expression, const struct machine *machine);

/* Appends what stands for {name}. False if there is no such name. */
typedef bool filling_function(const void *context, const char *name, struct buffer *out);
/* The text with each {name} filled in. Release it with free. */
char *rules_fill(const char *text, filling_function *filling, const void *context, struct pw_error *error);
/* A filling_function whose context is a scope. */
bool rules_variable_as_text(const void *scope, const char *name, struct buffer *out);
#endif

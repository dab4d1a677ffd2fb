#include "game/rules.h"

#include "base/ascii.h"
#include "base/containers.h"
#include "base/host.h"
#include "base/text.h"
#include "machine/keys.h"

#include <inttypes.h>
#include <string.h>

static const char *const kind_names[] = {
    [RULE_LET] = "let",   [RULE_TEXT] = "text", [RULE_KEYS] = "keys", [RULE_ANALOG] = "analog",
    [RULE_FIRE] = "fire", [RULE_KEY] = "key",   [RULE_TYPE] = "type", [RULE_HINT] = "hint",
};

int64_t *rules_variable(const struct scope *scope, const char *name)
{
    return variables_cell(scope->variables, name);
}

static const char *past_spaces(const char *text)
{
    return text + strspn(text, " \t");
}

/* The subject, or NULL if the line does not start with a kind. */
static const char *read_kind(const char *left, enum rule_kind *kind)
{
    size_t length = strcspn(left, " \t");
    AUTO_FREE char *word = text_copy_part(left, length);
    for (*kind = 0; *kind < COUNT_OF(kind_names); ++*kind)
        if (ascii_equal(word, kind_names[*kind]))
            return left[length] ? past_spaces(left + length) : NULL;
    return NULL;
}

static bool sets_a_variable(enum rule_kind kind)
{
    return kind == RULE_LET || kind == RULE_TEXT || kind == RULE_KEYS;
}

static bool check_name(const char *name, struct pw_error *error)
{
    const char *end = name;
    while (ascii_is_letter(*end) || ascii_is_digit(*end) || *end == '_')
        end++;
    if (ascii_is_digit(*name) || *end)
        return error_set(error, PW_ERROR_FORMAT, "\"%s\" is not a name: use letters, digits and _", name);
    if (expression_name_is_reserved(name))
        return error_set(error, PW_ERROR_FORMAT, "\"%s\" already has a meaning in expressions", name);
    return true;
}

void rules_declare(const struct scope *scope, const char *left)
{
    enum rule_kind kind;
    const char *subject = read_kind(left, &kind);
    if (subject && sets_a_variable(kind) && check_name(subject, NULL))
        rules_variable(scope, subject);
}

static void clear_rule(struct rule *rule)
{
    free(rule->subject);
    free(rule->text);
    expression_free(rule->expression);
}

void rules_free(struct rule *rules)
{
    for (size_t i = 0; i < arrlenu(rules); i++)
        clear_rule(&rules[i]);
    arrfree(rules);
}

static bool read_keys(struct rule *rule, const char *text, struct pw_error *error)
{
    AUTO_FREE char *names = text_copy(text);
    for (char *rest = names; rest;) {
        const char *name = text_cut(&rest, " \t+,");
        if (!*name)
            continue;
        int key = key_by_name(name);
        if (key < 0)
            return error_set(error, PW_ERROR_FORMAT, "there is no key \"%s\"", name);
        if (rule->key_count == RULE_KEY_LIMIT)
            return error_set(error, PW_ERROR_LIMIT, "more than %d keys", RULE_KEY_LIMIT);
        rule->keys[rule->key_count++] = (uint8_t)key;
    }
    return rule->key_count > 0 || error_set(error, PW_ERROR_FORMAT, "expected the name of a key");
}

static bool read_channel(struct rule *rule, unsigned last, struct pw_error *error)
{
    char *end;
    unsigned long channel = strtoul(rule->subject, &end, 10);
    if (!ascii_is_digit(*rule->subject) || *end || channel > last)
        return error_set(error, PW_ERROR_FORMAT, "`%s` takes a number from 0 to %u", kind_names[rule->kind], last);
    rule->channel = (unsigned)channel;
    return true;
}

/* One of C's escapes, from just after its backslash. */
static int read_escape(const char **at)
{
    static const char letters[] = "bfnrtv", codes[] = "\b\f\n\r\t\v";
    int code = 0, digits = 0;
    for (; digits < 3 && **at >= '0' && **at <= '7'; digits++)
        code = code * 8 + *(*at)++ - '0';
    if (digits > 0)
        return code;
    const char *letter = strchr(letters, **at);
    char plain = *(*at)++;
    return letter ? codes[letter - letters] : plain;
}

/* Returns what follows the string. */
static const char *read_string(struct rule *rule, const char *text, struct pw_error *error)
{
    AUTO_BUFFER string = {0};
    const char *at = text + (*text == '"');
    while (*at && *at != '"') {
        char character = *at++;
        buffer_append_byte(&string, character == '\\' && *at ? read_escape(&at) : character);
    }
    if (*text != '"' || !*at) {
        error_set(error, PW_ERROR_FORMAT, "expected text in double quotes");
        return NULL;
    }
    rule->text = buffer_take(&string);
    return past_spaces(at + 1);
}

static bool read_expression(struct rule *rule, const struct scope *scope, const char *text, struct pw_error *error)
{
    rule->expression = expression_compile(text, scope, error);
    return rule->expression;
}

/* "TEXT" if EXPRESSION */
static bool read_message(struct rule *rule, const struct scope *scope, const char *right, struct pw_error *error)
{
    const char *rest = read_string(rule, right, error);
    AUTO_FREE char *filled = rest ? rules_fill(rule->text, rules_variable_as_text, scope, error) : NULL;
    if (!filled)
        return false;
    AUTO_FREE char *keys = rule->kind == RULE_TYPE ? keys_encode_text(filled, error) : NULL;
    if (rule->kind == RULE_TYPE && !keys)
        return false;
    AUTO_FREE char *valid = host_valid_utf8((struct bytes){(const uint8_t *)filled, strlen(filled)});
    if (strcmp(valid, filled) != 0)
        return error_set(error, PW_ERROR_FORMAT, "the text is not UTF-8");
    if (ascii_compare(rest, "if", 2) != 0)
        return error_set(error, PW_ERROR_FORMAT, "expected `if` and a condition after the text");
    return read_expression(rule, scope, rest + 2, error);
}

static bool read_rule(struct rule *rule, const struct scope *scope, const char *right, struct pw_error *error)
{
    if (sets_a_variable(rule->kind)) {
        if (!check_name(rule->subject, error))
            return false;
        rule->variable = rules_variable(scope, rule->subject);
    }
    switch (rule->kind) {
    case RULE_TEXT: {
        const char *rest = read_string(rule, right, error);
        return rest && (!*rest || error_set(error, PW_ERROR_FORMAT, "unexpected \"%s\" after the text", rest));
    }
    case RULE_KEYS:
        return read_keys(rule, right, error);
    case RULE_ANALOG:
    case RULE_FIRE:
        return read_channel(rule, rule->kind == RULE_ANALOG ? 3 : 1, error) &&
               read_expression(rule, scope, right, error);
    case RULE_KEY:
        return read_keys(rule, rule->subject, error) && read_expression(rule, scope, right, error);
    case RULE_TYPE:
    case RULE_HINT:
        return read_message(rule, scope, right, error);
    case RULE_LET:
        break;
    }
    return read_expression(rule, scope, right, error);
}

static bool has_same_subject(const struct rule *a, const struct rule *b)
{
    if (a->variable || b->variable)
        return a->variable == b->variable;
    return a->kind == b->kind && ascii_equal(a->subject, b->subject);
}

bool rules_add(struct rule **rules, const struct scope *scope, const char *left, const char *right,
               struct pw_error *error)
{
    enum rule_kind kind;
    const char *subject = read_kind(left, &kind);
    if (!subject)
        return error_set(error, PW_ERROR_FORMAT,
                         "expected let, text, keys, analog, fire, key, type or hint and then a name, not \"%s\"", left);
    struct rule rule = {.kind = kind, .subject = text_copy(subject)};
    if (!read_rule(&rule, scope, right, error)) {
        clear_rule(&rule);
        return false;
    }
    for (struct rule *old = *rules; old && old < *rules + arrlenu(*rules); old++) {
        if (has_same_subject(old, &rule)) {
            clear_rule(old);
            *old = rule;
            return true;
        }
    }
    arrput(*rules, rule);
    return true;
}

int64_t rules_evaluate(const struct expression *expression, const struct machine *machine)
{
    int64_t value;
    return expression && expression_evaluate(expression, machine, &value, NULL) ? value : 0;
}

char *rules_fill(const char *text, filling_function *filling, const void *context, struct pw_error *error)
{
    AUTO_BUFFER filled = {0};
    for (const char *open, *close; (open = strchr(text, '{')) && (close = strchr(open, '}')); text = close + 1) {
        AUTO_FREE char *name = text_copy_part(open + 1, (size_t)(close - open - 1));
        buffer_append(&filled, text, (size_t)(open - text));
        if (!filling(context, name, &filled)) {
            error_set(error, PW_ERROR_FORMAT, "nothing stands for {%s}", name);
            return NULL;
        }
    }
    buffer_append_text(&filled, text);
    return buffer_take(&filled);
}

bool rules_variable_as_text(const void *scope, const char *name, struct buffer *out)
{
    const int64_t *variable = variables_find(((const struct scope *)scope)->variables, name);
    if (variable)
        buffer_printf(out, "%" PRId64, *variable);
    return variable;
}

#include "debug/expression_tree.h"
#include "symbols/symbols.h"

#include <string.h>

struct parser {
    const char *text, *at;
    const struct scope *scope;
    bool several;
    unsigned depth, brackets;
    GPtrArray *terms;
    struct pw_error *error;
};

static const struct builtin {
    const char *name;
    enum operation operation;
    enum pw_register name_of_register;
} builtins[] = {
    {"a", OP_REGISTER, PW_A}, {"x", OP_REGISTER, PW_X},   {"y", OP_REGISTER, PW_Y}, {"s", OP_REGISTER, PW_S},
    {"p", OP_REGISTER, PW_P}, {"pc", OP_REGISTER, PW_PC}, {"cycles", OP_CYCLES, 0}, {"fields", OP_FIELDS, 0},
    {"word", OP_WORD, 0},     {"s8", OP_S8, 0},           {"s16", OP_S16, 0},       {"bcd", OP_BCD, 0},
    {"abs", OP_ABS, 0},       {"min", OP_MIN, 0},         {"max", OP_MAX, 0},
};

/* Longer signs come before those that they start with. */
static const struct binary {
    const char *sign;
    enum operation operation;
    unsigned precedence;
} binaries[] = {
    {"||", OP_OR, 1},         {"&&", OP_AND, 2},         {"==", OP_EQUAL, 6},         {"!=", OP_UNEQUAL, 6},
    {"<<", OP_SHIFT_LEFT, 8}, {">>", OP_SHIFT_RIGHT, 8}, {"<=", OP_LESS_OR_EQUAL, 7}, {">=", OP_GREATER_OR_EQUAL, 7},
    {"|", OP_BIT_OR, 3},      {"^", OP_BIT_XOR, 4},      {"&", OP_BIT_AND, 5},        {"<", OP_LESS, 7},
    {">", OP_GREATER, 7},     {"+", OP_ADD, 9},          {"-", OP_SUBTRACT, 9},       {"*", OP_MULTIPLY, 10},
    {"/", OP_DIVIDE, 10},     {"%", OP_REMAINDER, 10},   {"?", OP_CHOOSE, 0},
};

static struct term *parse_binary(struct parser *parser, unsigned least_precedence);
static struct term *parse_operand(struct parser *parser);

const char *expression_builtin_name(size_t index)
{
    return index < G_N_ELEMENTS(builtins) ? builtins[index].name : NULL;
}

bool expression_builtin_is_function(size_t index)
{
    return operand_count(builtins[index].operation);
}

static const char *past_spaces(const char *text)
{
    return text + strspn(text, " \t");
}

static struct term *expected(struct parser *parser, const char *what)
{
    const char *at = past_spaces(parser->at);
    if (*at)
        error_set(parser->error, PW_ERROR_USAGE, "expected %s at \"%.40s\"", what, at);
    else if (*parser->text)
        error_set(parser->error, PW_ERROR_USAGE, "expected %s after \"%.200s\"", what, parser->text);
    else
        error_set(parser->error, PW_ERROR_USAGE, "expected %s", what);
    return NULL;
}

static bool take(struct parser *parser, char sign)
{
    const char *at = past_spaces(parser->at);
    if (*at == sign)
        parser->at = at + 1;
    return *at == sign;
}

/* The term's text runs from `start` to the parser's place. NULL if an operand is. */
static struct term *add_term(struct parser *parser, const char *start, struct term term)
{
    for (unsigned i = 0; i < operand_count(term.operation); i++)
        if (!term.operands[i])
            return NULL;
    if (parser->terms->len == EXPRESSION_TERM_LIMIT) {
        error_set(parser->error, PW_ERROR_LIMIT, "the expression has more than %d terms", EXPRESSION_TERM_LIMIT);
        return NULL;
    }
    term.start = (int)(start - parser->text);
    term.end = (int)(parser->at - parser->text);
    struct term *copy = g_memdup2(&term, sizeof term);
    g_ptr_array_add(parser->terms, copy);
    return copy;
}

static struct term *parse_number(struct parser *parser, size_t prefix, unsigned base)
{
    const char *start = parser->at, *digits = start + prefix, *end = digits;
    uint64_t value = 0;
    bool valid = g_ascii_isalnum(*digits), fits = true;
    for (; g_ascii_isalnum(*end) || *end == '_'; end++) {
        unsigned digit = (unsigned)g_ascii_xdigit_value(*end);
        valid = valid && digit < base;
        fits = fits && g_uint64_checked_mul(&value, value, base) && g_uint64_checked_add(&value, value, digit);
    }
    if (!valid || !fits) {
        error_set(parser->error, PW_ERROR_USAGE, "\"%.*s\" %s", (int)MIN(end - start, 40), start,
                  valid ? "does not fit in 64 bits" : "is not a number");
        return NULL;
    }
    parser->at = end;
    return add_term(parser, start, (struct term){.operation = OP_NUMBER, .number = (int64_t)value});
}

/* A whole expression inside brackets, up to the sign that ends it. */
static struct term *parse_enclosed(struct parser *parser, char closing)
{
    parser->brackets++;
    struct term *term = parse_binary(parser, 0);
    parser->brackets--;
    return !term || take(parser, closing) ? term : expected(parser, (char[]){'"', closing, '"', 0});
}

static struct term *parse_builtin(struct parser *parser, const char *start, const struct builtin *builtin)
{
    struct term term = {.operation = builtin->operation, .number = builtin->name_of_register};
    unsigned count = operand_count(term.operation);
    for (unsigned i = 0; i < count; i++)
        if (!(term.operands[i] = parse_enclosed(parser, i + 1 < count ? ',' : ')')))
            return NULL;
    return add_term(parser, start, term);
}

static const char *nearest_name(const struct scope *scope, const char *name)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const char *symbol = symbols_suggest(scope->symbols, name);
    if (symbol)
        g_ptr_array_add(names, (void *)symbol);
    g_autoptr(GList) variables = scope->variables ? g_hash_table_get_keys(scope->variables) : NULL;
    variables = g_list_sort(variables, (GCompareFunc)strcmp);
    for (GList *variable = variables; variable; variable = variable->next)
        g_ptr_array_add(names, variable->data);
    for (size_t i = 0; i < G_N_ELEMENTS(builtins); i++)
        g_ptr_array_add(names, (void *)builtins[i].name);
    return symbols_most_like(name, (const char *const *)names->pdata, names->len);
}

static struct term *unknown_name(struct parser *parser, const char *name)
{
    const char *nearest = nearest_name(parser->scope, name);
    const char *start = parser->at - strlen(name);
    if (start > parser->text && start[-1] == '&' && !name[strspn(name, G_CSET_DIGITS "abcdefABCDEF")])
        error_set(parser->error, PW_ERROR_USAGE, "unknown name \"%.255s\"; after a value & is AND, so write & &%.255s",
                  name, name);
    else if (!strcmp(name, "hits"))
        error_set(parser->error, PW_ERROR_USAGE, "\"hits\" is known only in a breakpoint's expressions");
    else if (!g_strcmp0(nearest, name))
        return expected(parser, "\"(\"");
    else if (nearest)
        error_set(parser->error, PW_ERROR_USAGE, "unknown name \"%.255s\"; did you mean \"%s\"?", name, nearest);
    else
        error_set(parser->error, PW_ERROR_USAGE, "unknown name \"%.255s\"", name);
    return NULL;
}

static struct term *parse_name(struct parser *parser)
{
    const struct scope *scope = parser->scope;
    const char *start = parser->at;
    size_t length = symbols_name_length(scope->symbols, start);
    if (!length)
        return expected(parser, "a value");
    g_autofree char *name = g_strndup(start, length);
    parser->at += length;

    for (const struct builtin *builtin = builtins; builtin < builtins + G_N_ELEMENTS(builtins); builtin++)
        if (!strcmp(name, builtin->name) && (!operand_count(builtin->operation) || take(parser, '(')))
            return parse_builtin(parser, start, builtin);

    struct term term = {.variable = strcmp(name, "hits") ? NULL : scope->hits};
    if (!term.variable && scope->variables)
        term.variable = g_hash_table_lookup(scope->variables, name);
    if (!term.variable && !symbols_find(scope->symbols, name, &term.number))
        return unknown_name(parser, name);
    term.operation = term.variable ? OP_VARIABLE : OP_NUMBER;
    return add_term(parser, start, term);
}

static struct term *parse_unary(struct parser *parser, enum operation operation)
{
    const char *start = parser->at++;
    struct term *operand = parse_operand(parser);
    return add_term(parser, start, (struct term){.operation = operation, .operands = {operand}});
}

static struct term *parse_brackets(struct parser *parser)
{
    int start = (int)(parser->at++ - parser->text);
    struct term *term = parse_enclosed(parser, ')');
    if (term) {
        term->start = start;
        term->end = (int)(parser->at - parser->text);
    }
    return term;
}

static struct term *parse_by_first_character(struct parser *parser)
{
    switch (*parser->at) {
    case '(':
        return parse_brackets(parser);
    case '?':
        return parse_unary(parser, OP_BYTE);
    case '-':
        return parse_unary(parser, OP_NEGATE);
    case '!':
        return parse_unary(parser, OP_NOT);
    case '~':
        return parse_unary(parser, OP_COMPLEMENT);
    case '+':
        parser->at++;
        return parse_operand(parser);
    case '&':
    case '$':
        return parse_number(parser, 1, 16);
    case '%':
        return parse_number(parser, 1, 2);
    default:
        if (!g_ascii_strncasecmp(parser->at, "0x", 2))
            return parse_number(parser, 2, 16);
        return g_ascii_isdigit(*parser->at) ? parse_number(parser, 0, 10) : parse_name(parser);
    }
}

static struct term *parse_operand(struct parser *parser)
{
    if (parser->depth > EXPRESSION_DEPTH_LIMIT) {
        error_set(parser->error, PW_ERROR_LIMIT, "the expression is nested more than %d deep", EXPRESSION_DEPTH_LIMIT);
        return NULL;
    }
    parser->at = past_spaces(parser->at);
    parser->depth++;
    struct term *term = parse_by_first_character(parser);
    parser->depth--;
    return term;
}

static const struct binary *next_binary(const struct parser *parser)
{
    const char *at = past_spaces(parser->at);
    for (const struct binary *binary = binaries; binary < binaries + G_N_ELEMENTS(binaries); binary++)
        if (g_str_has_prefix(at, binary->sign)) {
            bool starts_a_word = at != parser->at && !g_ascii_isspace(at[strlen(binary->sign)]);
            return parser->several && !parser->brackets && starts_a_word ? NULL : binary;
        }
    return NULL;
}

static void parse_choices(struct parser *parser, struct term *term)
{
    parser->depth++;
    term->operands[1] = parse_enclosed(parser, ':');
    term->operands[2] = term->operands[1] ? parse_binary(parser, 0) : NULL;
    parser->depth--;
}

static struct term *parse_binary(struct parser *parser, unsigned least_precedence)
{
    const char *start = past_spaces(parser->at);
    struct term *left = parse_operand(parser);
    for (const struct binary *binary;
         left && (binary = next_binary(parser)) && binary->precedence >= least_precedence;) {
        parser->at = past_spaces(parser->at) + strlen(binary->sign);
        struct term term = {.operation = binary->operation, .sign = binary->sign, .operands = {left}};
        if (term.operation == OP_CHOOSE)
            parse_choices(parser, &term);
        else
            term.operands[1] = parse_binary(parser, binary->precedence + 1);
        left = add_term(parser, start, term);
    }
    return left;
}

struct expression *expression_read(const char **text, bool several, const struct scope *scope, struct pw_error *error)
{
    g_autoptr(GPtrArray) terms = g_ptr_array_new_with_free_func(g_free);
    const char *start = past_spaces(*text);
    struct parser parser = {
        .text = start, .at = start, .scope = scope, .several = several, .terms = terms, .error = error};
    const struct term *root = parse_binary(&parser, 0);
    if (!root)
        return NULL;
    *text = past_spaces(parser.at);
    if (**text == '=') {
        error_set(error, PW_ERROR_USAGE, "unexpected \"%.40s\"; write == to compare", *text);
        return NULL;
    }
    struct expression *expression = g_new(struct expression, 1);
    *expression = (struct expression){g_strndup(start, (size_t)(parser.at - start)), g_steal_pointer(&terms), root};
    return expression;
}

struct expression *expression_compile(const char *text, const struct scope *scope, struct pw_error *error)
{
    struct expression *expression = expression_read(&text, false, scope, error);
    if (expression && *text) {
        error_set(error, PW_ERROR_USAGE, "unexpected \"%.40s\" after the expression", text);
        g_clear_pointer(&expression, expression_free);
    }
    return expression;
}

void expression_free(struct expression *expression)
{
    if (!expression)
        return;
    g_free(expression->text);
    g_ptr_array_unref(expression->terms);
    g_free(expression);
}

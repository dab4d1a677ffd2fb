#include "base/ascii.h"
#include "base/containers.h"
#include "base/text.h"
#include "debug/expression_tree.h"
#include "symbols/symbols.h"

#include <string.h>

struct parser {
    const char *text, *at;
    const struct scope *scope;
    bool several;
    unsigned depth, brackets;
    bool awaits_colon; /* of ?:, so that N: names no bank */
    enum memory_space space;
    struct term **terms;
    struct pw_error *error;
};

static const struct builtin {
    const char *name;
    enum operation operation;
    unsigned number; /* a register's, or a place in struct arrival */
} builtins[] = {
    {"a", OP_REGISTER, PW_A},
    {"x", OP_REGISTER, PW_X},
    {"y", OP_REGISTER, PW_Y},
    {"s", OP_REGISTER, PW_S},
    {"p", OP_REGISTER, PW_P},
    {"pc", OP_REGISTER, PW_PC},
    {"cycles", OP_CYCLES, 0},
    {"fields", OP_FIELDS, 0},
    {"beam.line", OP_BEAM, 0},
    {"beam.column", OP_BEAM, 1},
    {"word", OP_WORD, 0},
    {"s8", OP_S8, 0},
    {"s16", OP_S16, 0},
    {"bcd", OP_BCD, 0},
    {"abs", OP_ABS, 0},
    {"min", OP_MIN, 0},
    {"max", OP_MAX, 0},
    {"hits", OP_VARIABLE, offsetof(struct arrival, hits)},
    {"access.value", OP_VARIABLE, offsetof(struct arrival, value)},
    {"access.address", OP_VARIABLE, offsetof(struct arrival, address)},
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
    return index < COUNT_OF(builtins) ? builtins[index].name : NULL;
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
    if (arrlenu(parser->terms) == EXPRESSION_TERM_LIMIT) {
        error_set(parser->error, PW_ERROR_LIMIT, "the expression has more than %d terms", EXPRESSION_TERM_LIMIT);
        return NULL;
    }
    term.start = (int)(start - parser->text);
    term.end = (int)(parser->at - parser->text);
    struct term *copy = memory_copy(&term, sizeof term);
    arrput(parser->terms, copy);
    return copy;
}

static struct term *parse_number(struct parser *parser, size_t prefix, unsigned base)
{
    const char *start = parser->at, *digits = start + prefix, *end = digits;
    uint64_t value = 0;
    bool valid = ascii_is_alphanumeric(*digits), fits = true;
    for (; ascii_is_alphanumeric(*end) || *end == '_'; end++) {
        unsigned digit = (unsigned)ascii_digit_value(*end);
        valid = valid && digit < base;
        fits = fits && !__builtin_mul_overflow(value, base, &value) && !__builtin_add_overflow(value, digit, &value);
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
    bool awaited_colon = parser->awaits_colon;
    parser->awaits_colon = closing == ':';
    parser->brackets++;
    struct term *term = parse_binary(parser, 0);
    parser->awaits_colon = awaited_colon;
    parser->brackets--;
    return !term || take(parser, closing) ? term : expected(parser, (char[]){'"', closing, '"', 0});
}

/* A space that the operands name is the one that the term reads, and no concern of what is round it. */
static struct term *add_over_operands(struct parser *parser, const char *start, struct term term,
                                      enum memory_space outer)
{
    if (term.operation == OP_BYTE || term.operation == OP_WORD) {
        term.space = parser->space;
        parser->space = outer;
    }
    return add_term(parser, start, term);
}

static enum memory_space start_operands(struct parser *parser, enum operation operation)
{
    enum memory_space outer = parser->space;
    if (operation == OP_BYTE || operation == OP_WORD)
        parser->space = SPACE_CPU;
    return outer;
}

static const struct builtin *builtin_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (strcmp(name, builtins[i].name) == 0)
            return &builtins[i];
    return NULL;
}

bool expression_name_is_reserved(const char *name)
{
    const struct builtin *builtin = builtin_named(name);
    return builtin && builtin->operation >= OP_REGISTER && builtin->operation <= OP_FIELDS;
}

static struct term *parse_builtin(struct parser *parser, const char *start, const struct builtin *builtin)
{
    struct term term = {.operation = builtin->operation, .number = builtin->number};
    if (term.operation == OP_VARIABLE) {
        if (!parser->scope->arrival) {
            error_set(parser->error, PW_ERROR_USAGE, "\"%s\" is known only in a breakpoint's expressions",
                      builtin->name);
            return NULL;
        }
        term.cell = (const void *)((const char *)parser->scope->arrival + builtin->number);
    }
    unsigned count = operand_count(term.operation);
    if (count && !take(parser, '('))
        return expected(parser, "\"(\"");
    enum memory_space outer = start_operands(parser, term.operation);
    for (unsigned i = 0; i < count; i++)
        if (!(term.operands[i] = parse_enclosed(parser, i + 1 < count ? ',' : ')')))
            return NULL;
    return add_over_operands(parser, start, term, outer);
}

static const char *nearest_name(const struct scope *scope, const char *name)
{
    AUTO_ARRAY const char **names = NULL;
    const char *symbol = symbols_suggest(scope->symbols, name);
    if (symbol)
        arrput(names, symbol);
    for (size_t i = 0; variables_name(scope->variables, i); i++)
        arrput(names, variables_name(scope->variables, i));
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (scope->arrival || builtins[i].operation != OP_VARIABLE)
            arrput(names, builtins[i].name);
    return symbols_most_like(name, names, arrlenu(names));
}

static struct term *unknown_name(struct parser *parser, const char *name)
{
    const char *nearest = nearest_name(parser->scope, name), *why = symbols_why_unknown(parser->scope->symbols, name);
    const char *start = parser->at - strlen(name);
    if (why)
        error_set(parser->error, PW_ERROR_USAGE, "\"%s\" %s", name, why);
    else if (start > parser->text && start[-1] == '&' && !name[strspn(name, "0123456789abcdefABCDEF")])
        error_set(parser->error, PW_ERROR_USAGE, "unknown name \"%.255s\"; after a value & is AND, so write & &%.255s",
                  name, name);
    else if (nearest)
        error_set(parser->error, PW_ERROR_USAGE, "unknown name \"%.255s\"; did you mean \"%s\"?", name, nearest);
    else
        error_set(parser->error, PW_ERROR_USAGE, "unknown name \"%.255s\"", name);
    return NULL;
}

bool scope_defines(const struct scope *scope, const char *name)
{
    return variables_find(scope->variables, name) || symbols_cell(scope->symbols, name, true);
}

static bool means_builtin(const struct parser *parser, const struct builtin *builtin)
{
    const struct scope *scope = parser->scope;
    if (!operand_count(builtin->operation)) {
        /* Outside a breakpoint, `hits` may still be short for Start.hits. */
        bool is_absent = builtin->operation == OP_VARIABLE && !scope->arrival;
        return !(is_absent && symbols_cell(scope->symbols, builtin->name, false)) &&
               !scope_defines(scope, builtin->name);
    }
    if (!variables_find(scope->variables, builtin->name) && !symbols_cell(scope->symbols, builtin->name, false))
        return true;
    return *(parser->several && !parser->brackets ? parser->at : past_spaces(parser->at)) == '(';
}

static struct term *parse_name(struct parser *parser)
{
    const struct scope *scope = parser->scope;
    const char *start = parser->at;
    size_t dot = *start == '.', length = symbols_name_length(scope->symbols, start + dot);
    if (!length)
        return expected(parser, "a value");
    AUTO_FREE char *name = text_copy_part(start, dot + length);
    parser->at += dot + length;

    const struct builtin *builtin = builtin_named(name);
    if (builtin && means_builtin(parser, builtin))
        return parse_builtin(parser, start, builtin);
    const int64_t *cell = variables_find(scope->variables, name);
    if (cell)
        return add_term(parser, start, (struct term){.operation = OP_VARIABLE, .cell = cell});
    if (!(cell = symbols_cell(scope->symbols, name, false)))
        return unknown_name(parser, name);
    if (scope->has_final_symbols)
        return add_term(parser, start, (struct term){.operation = OP_NUMBER, .number = *cell});
    struct term symbol = {.operation = OP_SYMBOL, .cell = cell, .space = symbols_space(scope->symbols, name)};
    struct term *term = add_term(parser, start, symbol);
    if (term)
        term->name = memory_take(&name);
    return term;
}

/* %1011, or a built-in name such as %x. */
static struct term *parse_percent(struct parser *parser)
{
    const char *start = parser->at, *end = start + 1;
    while (ascii_is_alphanumeric(*end) || *end == '_' || (*end == '.' && ascii_is_letter(end[1])))
        end++;
    AUTO_FREE char *name = text_copy_part(start + 1, (size_t)(end - start - 1));
    const struct builtin *builtin = builtin_named(name);
    if (!builtin)
        return parse_number(parser, 1, 2);
    parser->at = end;
    return parse_builtin(parser, start, builtin);
}

static struct term *parse_unary(struct parser *parser, enum operation operation)
{
    const char *start = parser->at++;
    enum memory_space outer = start_operands(parser, operation);
    struct term *operand = parse_operand(parser);
    return add_over_operands(parser, start, (struct term){.operation = operation, .operands = {operand}}, outer);
}

/* The 14: of 14:&8003, or the shadow: of shadow:&3000. */
static void take_space(struct parser *parser)
{
    const char *end = parser->at;
    while (ascii_is_alphanumeric(*end))
        end++;
    size_t length = (size_t)(end - parser->at);
    if (*end != ':' || parser->awaits_colon || symbols_name_length(parser->scope->symbols, parser->at) > length)
        return;
    AUTO_FREE char *name = text_copy_part(parser->at, length);
    if (space_by_name(name, &parser->space))
        parser->at = end + 1;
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
        return parse_percent(parser);
    default:
        if (!ascii_compare(parser->at, "0x", 2))
            return parse_number(parser, 2, 16);
        return ascii_is_digit(*parser->at) ? parse_number(parser, 0, 10) : parse_name(parser);
    }
}

static struct term *parse_operand(struct parser *parser)
{
    if (parser->depth > EXPRESSION_DEPTH_LIMIT) {
        error_set(parser->error, PW_ERROR_LIMIT, "the expression is nested more than %d deep", EXPRESSION_DEPTH_LIMIT);
        return NULL;
    }
    parser->at = past_spaces(parser->at);
    take_space(parser);
    parser->depth++;
    struct term *term = parse_by_first_character(parser);
    parser->depth--;
    return term;
}

static const struct binary *next_binary(const struct parser *parser)
{
    const char *at = past_spaces(parser->at);
    for (const struct binary *binary = binaries; binary < binaries + COUNT_OF(binaries); binary++)
        if (text_starts_with(at, binary->sign)) {
            bool starts_a_word = at != parser->at && !ascii_is_space(at[strlen(binary->sign)]);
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
    const char *start = past_spaces(*text);
    struct parser parser = {.text = start, .at = start, .scope = scope, .several = several, .error = error};
    struct term *root = parse_binary(&parser, 0);
    AUTO_EXPRESSION expression =
        memory_new(sizeof *expression + arrlenu(parser.terms) * MOST_ORDERS_PER_TERM * sizeof *expression->orders);
    expression->text = text_copy_part(start, (size_t)(parser.at - start));
    expression->terms = parser.terms;
    expression->root = root;
    expression->space = parser.space;
    if (!root)
        return NULL;
    expression_lay_out(expression);
    *text = past_spaces(parser.at);
    if (**text == '=') {
        error_set(error, PW_ERROR_USAGE, "unexpected \"%.40s\"; write == to compare", *text);
        return NULL;
    }
    return memory_take(&expression);
}

struct expression *expression_compile(const char *text, const struct scope *scope, struct pw_error *error)
{
    AUTO_EXPRESSION expression = expression_read(&text, false, scope, error);
    if (expression && *text) {
        error_set(error, PW_ERROR_USAGE, "unexpected \"%.40s\" after the expression", text);
        return NULL;
    }
    return memory_take(&expression);
}

void expression_free(struct expression *expression)
{
    if (!expression)
        return;
    for (size_t i = 0; i < arrlenu(expression->terms); i++) {
        free(expression->terms[i]->name);
        free(expression->terms[i]);
    }
    arrfree(expression->terms);
    free(expression->text);
    free(expression);
}

void expression_free_at(struct expression **expression)
{
    expression_free(*expression);
}

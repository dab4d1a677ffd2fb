#include "symbols/beebasm/values.h"

#include "base/ascii.h"
#include "base/containers.h"
#include "base/text.h"
#include "symbols/beebasm/statements.h"

#include <string.h>

#define HALF_TURN 3.14159265358979323846
#define ALL_STRINGS_LIMIT MEGABYTES(16)
enum { DEPTH_LIMIT = 64, LONGEST_STRING = 0x10000, MOST_ARGUMENTS = 3, NEGATION = 8, TIGHTEST = 10 };

static struct value number(double value)
{
    return (struct value){.number = value};
}

/* Takes the buffer. */
static struct value string(struct evaluator *evaluator, struct buffer *text)
{
    size_t length = text->size;
    evaluator->string_bytes += length + sizeof(struct buffer);
    if (length > LONGEST_STRING || evaluator->string_bytes > ALL_STRINGS_LIMIT)
        return UNKNOWN_VALUE;
    arrput(evaluator->strings, memory_resize(buffer_take(text), length + 1));
    return (struct value){NAN, arrlast(evaluator->strings), length};
}

void evaluator_free(struct evaluator *evaluator)
{
    for (size_t i = 0; i < arrlenu(evaluator->strings); i++)
        free(evaluator->strings[i]);
    arrfree(evaluator->strings);
}

static struct value give_up(const char **text)
{
    *text += strlen(*text);
    return UNKNOWN_VALUE;
}

/* Literals */

static double read_digits(const char **text, int base, double value, int *count)
{
    for (int digit; **text == '_' || ((digit = ascii_digit_value(**text)) >= 0 && digit < base); ++*text) {
        if (**text != '_') {
            value = value * base + ascii_digit_value(**text);
            ++*count;
        }
    }
    return value;
}

/* Not strtod, which follows the locale. */
static double read_decimal(const char **text)
{
    int ignored = 0, places = 0;
    double digits = read_digits(text, 10, 0, &ignored), exponent = 0;
    if (**text == '.') {
        ++*text;
        digits = read_digits(text, 10, digits, &places);
    }
    const char *at = *text;
    size_t sign = *at && (at[1] == '+' || at[1] == '-');
    if (ascii_upper(*at) == 'E' && ascii_is_digit(at[1 + sign])) {
        *text += 1 + sign;
        exponent = read_digits(text, 10, 0, &ignored) * (at[1] == '-' ? -1 : 1);
    }
    return exponent < places ? digits / pow(10, places - exponent) : digits * pow(10, exponent - places);
}

static struct value read_string(struct evaluator *evaluator, const char **text)
{
    AUTO_BUFFER characters = {0};
    const char *at = *text + 1;
    for (; *at && (*at != '"' || *++at == '"'); at++)
        buffer_append_byte(&characters, *at);
    *text = at;
    /* The file's own bytes are not known, once it has been read as UTF-8. */
    return strstr(buffer_text(&characters), REPLACEMENT_CHARACTER) ? UNKNOWN_VALUE : string(evaluator, &characters);
}

/* Functions */

static bool is(const char *name, const char *wanted)
{
    return ascii_compare(name, wanted, strlen(wanted)) == 0;
}

static struct value of_number(const char *name, struct value x)
{
    static const struct {
        const char *name;
        double (*function)(double);
    } plain[] = {{"SIN(", sin},  {"COS(", cos},  {"TAN(", tan},   {"ASN(", asin}, {"ACS(", acos}, {"ATN(", atan},
                 {"SQR(", sqrt}, {"ABS(", fabs}, {"LOG(", log10}, {"LN(", log},   {"EXP(", exp}};
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        if (is(name, plain[i].name))
            return number(plain[i].function(x.number));
    if (!value_is_number(x))
        return UNKNOWN_VALUE;
    int32_t whole = value_integer(x);
    return number(is(name, "LO(")    ? whole & 0xff
                  : is(name, "HI(")  ? (whole & 0xffff) >> 8
                  : is(name, "INT(") ? whole
                  : is(name, "NOT(") ? ~whole
                  : is(name, "SGN(") ? (x.number > 0) - (x.number < 0)
                  : is(name, "RAD(") ? x.number * HALF_TURN / 180
                  : is(name, "DEG(") ? x.number * 180 / HALF_TURN
                                     : NAN);
}

static struct value string_of_number(struct evaluator *evaluator, const char *name, const struct value *arguments)
{
    AUTO_BUFFER text = {0};
    int32_t whole = value_integer(arguments[0]);
    if (is(name, "CHR$("))
        buffer_append_byte(&text, whole & 0xff);
    else if (is(name, "STR$~("))
        buffer_printf(&text, "%X", (unsigned)whole);
    else if (is(name, "STR$(") && whole == arguments[0].number)
        buffer_printf(&text, "%d", (int)whole);
    else if (is(name, "STRING$(") && arguments[1].string)
        for (int32_t i = 0; i < MIN(whole, LONGEST_STRING + 1) && text.size <= LONGEST_STRING; i++)
            buffer_append(&text, arguments[1].string, arguments[1].length);
    else
        return UNKNOWN_VALUE;
    return string(evaluator, &text);
}

static struct value of_string(struct evaluator *evaluator, const char *name, const struct value *arguments)
{
    const char *text = arguments[0].string;
    double length = (double)arguments[0].length, first = 0, count = length;
    if (is(name, "LEN("))
        return number(length);
    if (is(name, "ASC("))
        return number((uint8_t)*text);
    if (is(name, "EVAL(")) /* One within another could branch without end. */
        return strstr(text, "L(") || strstr(text, "l(") ? UNKNOWN_VALUE : beebasm_evaluate(evaluator, &text);
    if (is(name, "VAL("))
        return ascii_is_digit(*text) ? number(read_decimal(&text)) : UNKNOWN_VALUE;
    if (is(name, "MID$(")) {
        first = trunc(arguments[1].number) - 1;
        count = trunc(arguments[2].number);
    } else if (is(name, "LEFT$(") || is(name, "RIGHT$(")) {
        count = trunc(arguments[1].number);
        first = is(name, "LEFT$(") ? 0 : length - count;
    } else if (!is(name, "UPPER$(") && !is(name, "LOWER$(")) {
        return UNKNOWN_VALUE;
    }
    if (!(first >= 0 && first <= length && count >= 0))
        return UNKNOWN_VALUE;
    AUTO_BUFFER part = {0};
    for (size_t i = (size_t)first; i < (size_t)MIN(length, first + count); i++)
        buffer_append_byte(&part, is(name, "UPPER")   ? ascii_upper(text[i])
                                  : is(name, "LOWER") ? ascii_lower(text[i])
                                                      : text[i]);
    return string(evaluator, &part);
}

/* The text is at the bracket. */
static struct value read_call(struct evaluator *evaluator, const char *name, const char **text)
{
    struct value arguments[MOST_ARGUMENTS] = {UNKNOWN_VALUE, UNKNOWN_VALUE, UNKNOWN_VALUE};
    for (size_t i = 0; i < MOST_ARGUMENTS && **text == (i ? ',' : '('); i++) {
        ++*text;
        arguments[i] = beebasm_evaluate(evaluator, text);
    }
    if (**text != ')')
        return give_up(text);
    ++*text;
    if (arguments[0].string)
        return of_string(evaluator, name, arguments);
    bool gives_string = name[beebasm_name_length(name) - 1] == '$';
    return gives_string && value_is_number(arguments[0]) ? string_of_number(evaluator, name, arguments)
                                                         : of_number(name, arguments[0]);
}

/* Operators */

static const struct operation {
    const char *spelling;
    int precedence;
    char code;
} operations[] = {
    {"^", 7, '^'},  {"*", 6, '*'},  {"/", 6, '/'}, {"%", 6, '%'},  {"DIV", 6, 'd'}, {"MOD", 6, '%'}, {"<<", 6, 'l'},
    {">>", 6, 'r'}, {"+", 5, '+'},  {"-", 5, '-'}, {"==", 4, '='}, {"=", 4, '='},   {"<>", 4, '!'},  {"!=", 4, '!'},
    {"<=", 4, '['}, {">=", 4, ']'}, {"<", 4, '<'}, {">", 4, '>'},  {"AND", 3, '&'}, {"OR", 2, '|'},  {"EOR", 2, 'x'},
};

static double shift_left(int32_t value, int64_t places)
{
    if (places >= 32 || places <= -32)
        return NAN;
    return places >= 0 ? (int32_t)((uint32_t)value << places) : value >> -places;
}

static double of_integers(char code, int32_t a, int32_t b)
{
    switch (code) {
    case 'd':
        return b ? trunc((double)a / b) : NAN;
    case '%':
        return b ? fmod(a, b) : NAN;
    case 'l':
        return shift_left(a, b);
    case 'r':
        return shift_left(a, -(int64_t)b);
    case '&':
        return a & b;
    case '|':
        return a | b;
    default:
        return a ^ b;
    }
}

static double of_numbers(char code, struct value left, struct value right)
{
    double a = left.number, b = right.number;
    if (isnan(a) || isnan(b))
        return NAN;
    switch (code) {
    case '^':
        return pow(a, b);
    case '*':
        return a * b;
    case '/':
        return b != 0 ? a / b : NAN;
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '=':
        return -(a == b);
    case '!':
        return -(a != b);
    case '[':
        return -(a <= b);
    case ']':
        return -(a >= b);
    case '<':
        return -(a < b);
    case '>':
        return -(a > b);
    default:
        return value_is_number(left) && value_is_number(right)
                   ? of_integers(code, value_integer(left), value_integer(right))
                   : NAN;
    }
}

static struct value operate(struct evaluator *evaluator, char code, struct value left, struct value right)
{
    if (!left.string || !right.string)
        return number(of_numbers(code, left, right));
    int order = strcmp(left.string, right.string);
    if (code != '+')
        return number(of_numbers(code, number(order), number(0)));
    AUTO_BUFFER both = {0};
    buffer_append(&both, left.string, left.length);
    buffer_append(&both, right.string, right.length);
    return string(evaluator, &both);
}

static struct value read_above(struct evaluator *evaluator, const char **text, int precedence);

static struct value read_operand(struct evaluator *evaluator, const char **text)
{
    const char *start = *text = beebasm_skip_spaces(*text);
    size_t length = beebasm_name_length(start);
    if (length) {
        *text += length + (start[length] == '~');
        return **text == '(' ? read_call(evaluator, start, text)
                             : evaluator->look_up(evaluator->context, start, length);
    }
    if (ascii_is_digit(*start) || *start == '.')
        return number(read_decimal(text));
    if (*start == '"')
        return read_string(evaluator, text);
    if (*start == '\'' && start[1] && start[2] == '\'') {
        *text += 3;
        return number(start[1]);
    }
    if (!*start || !strchr("&$%*-+<>([", *start))
        return give_up(text);
    ++*text;
    switch (*start) {
    case '&':
    case '$':
        return number(read_digits(text, 16, 0, &(int){0}));
    case '%':
        return number(read_digits(text, 2, 0, &(int){0}));
    case '*':
        return evaluator->look_up(evaluator->context, "P%", 2);
    case '-':
        return number(-read_above(evaluator, text, NEGATION).number);
    case '+':
        return read_above(evaluator, text, NEGATION);
    case '<':
        return of_number("LO(", read_above(evaluator, text, TIGHTEST));
    case '>':
        return of_number("HI(", read_above(evaluator, text, TIGHTEST));
    default:
        break;
    }
    struct value inner = beebasm_evaluate(evaluator, text);
    if (**text != ')' && **text != ']')
        return give_up(text);
    ++*text;
    return inner;
}

static const struct operation *operation_at(const char *text)
{
    for (size_t i = 0; *text && i < COUNT_OF(operations); i++)
        if (ascii_upper(*text) == *operations[i].spelling && is(text, operations[i].spelling))
            return &operations[i];
    return NULL;
}

static struct value read_above(struct evaluator *evaluator, const char **text, int precedence)
{
    if (evaluator->depth == DEPTH_LIMIT)
        return give_up(text);
    evaluator->depth++;
    struct value value = read_operand(evaluator, text);
    const struct operation *operation;
    while ((operation = operation_at(*text = beebasm_skip_spaces(*text))) && operation->precedence > precedence) {
        *text += strlen(operation->spelling);
        value = operate(evaluator, operation->code, value, read_above(evaluator, text, operation->precedence));
    }
    evaluator->depth--;
    return value;
}

struct value beebasm_evaluate(struct evaluator *evaluator, const char **text)
{
    return read_above(evaluator, text, 0);
}

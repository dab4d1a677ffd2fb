/* The forms in which each line stands alone: assignments, VICE's labels and BeebAsm's dump. */
#include "base/ascii.h"
#include "base/text.h"
#include "symbols/reader.h"

#include <string.h>

#define SPACES " \t"
#define DIGITS "0123456789"

static const char *after_spaces(const char *text)
{
    return text + strspn(text, SPACES);
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (ascii_is_alphanumeric(text[length]))
        length++;
    return length;
}

static bool is_comment_or_nothing(const char *text)
{
    return *text == '\0' || strchr(";#\\", *text) || text_starts_with(text, "//");
}

/* What follows a keyword, in any case, and the spaces after it; NULL if the text starts otherwise. */
static const char *after_keyword(const char *text, const char *keyword)
{
    size_t length = strlen(keyword);
    bool found = ascii_compare(text, keyword, length) == 0 && ascii_is_space(text[length]);
    return found ? after_spaces(text + length) : NULL;
}

static unsigned take_base(const char **text, unsigned otherwise)
{
    if (ascii_compare(*text, "0x", 2) == 0) {
        *text += 2;
        return 16;
    }
    if (**text != '$' && **text != '&' && **text != '%')
        return otherwise;
    return *(*text)++ == '%' ? 2 : 16;
}

static size_t name_length(const char *text)
{
    size_t length = 0;
    while (ascii_is_alphanumeric(text[length]) || (uint8_t)text[length] >= 0x80 ||
           (text[length] && strchr("_.@%$:", text[length])))
        length++;
    while (length > 0 && text[length - 1] == ':')
        length--;
    return ascii_is_digit(text[0]) ? 0 : length;
}

/* The value in `NAME = VALUE`, `NAME := VALUE` or `NAME EQU VALUE`, or NULL. */
static const char *assigned_value(const char *line)
{
    size_t length = name_length(line);
    const char *sign = after_spaces(line + length);
    if (*sign == ':')
        sign = after_spaces(sign + 1);
    if (length == 0)
        return NULL;
    return *sign == '=' ? after_spaces(sign + 1) : after_keyword(sign, "equ");
}

/* Such as 1.5, .5 or 1e+06; or 0 if the text starts otherwise. */
static size_t float_length(const char *text)
{
    size_t length = strspn(text, DIGITS), whole = length;
    if (text[length] == '.')
        length += 1 + strspn(text + length + 1, DIGITS);
    if (length == 0 || (whole == 0 && length == 1))
        return 0;
    if (ascii_lower(text[length]) == 'e') {
        size_t sign = text[length + 1] == '+' || text[length + 1] == '-';
        size_t exponent = strspn(text + length + 1 + sign, DIGITS);
        length += exponent ? 1 + sign + exponent : 0;
    }
    return length > whole ? length : 0;
}

/* Assemblers also list their floats, strings, lists and truth values. */
static bool is_other_value(const char *text)
{
    size_t word = word_length(text);
    bool is_truth = (word == 4 && !ascii_compare(text, "true", 4)) || (word == 5 && !ascii_compare(text, "false", 5));
    bool is_string = word <= 1 && (text[word] == '"' || text[word] == '\'');
    return is_truth || is_string || (*text && strchr("[({", *text)) || float_length(text + (*text == '-'));
}

static bool read_assignment(const char *line, struct symbol_batch *batch, struct pw_error *error)
{
    const char *written = assigned_value(line);
    if (!written)
        return error_set(error, PW_ERROR_FORMAT,
                         "expected `NAME = VALUE`, or else a file of VICE labels, a BeebAsm listing or dump, or an "
                         "ld65 debug file");
    if (is_other_value(written))
        return symbol_batch_add_lacking(batch, line, name_length(line), LACKS_WHOLE_NUMBER, error);
    const char *digits = written + (*written == '-');
    unsigned base = take_base(&digits, 10);
    size_t length = word_length(digits);
    int64_t value;
    if (!symbols_read_digits(digits, length, base, &value) || !is_comment_or_nothing(after_spaces(digits + length)))
        return error_set(error, PW_ERROR_FORMAT, "expected a 64-bit number, such as &2000, $2000 or 8192, after `%.*s`",
                         (int)MIN(name_length(line), SYMBOL_NAME_LIMIT), line);
    struct definition *symbol =
        symbol_batch_add(batch, line, name_length(line), *written == '-' ? -value : value, error);
    if (symbol && base != 16)
        symbol->kind = MIN(symbol->kind, SYMBOL_CONSTANT);
    return symbol;
}

static const char *vice_label(const char *line)
{
    const char *rest = after_keyword(line, "al");
    return assigned_value(line) ? NULL : rest ? rest : after_keyword(line, "add_label");
}

/* `C:2000 .Start`, in which the memory space is optional. */
static bool read_vice_label(const char *text, struct symbol_batch *batch, struct pw_error *error)
{
    if (text[0] && text[1] == ':')
        text += 2;
    unsigned base = take_base(&text, 16);
    size_t digits = word_length(text);
    const char *name = after_spaces(text + digits);
    size_t length = strcspn(name, SPACES ";");
    int64_t address;
    if (!symbols_read_digits(text, digits, base, &address) || name == text + digits || length <= (*name == '.'))
        return error_set(error, PW_ERROR_FORMAT, "expected `al ADDRESS .NAME`, with the address in hex");
    return symbol_batch_add(batch, name, length, address, error);
}

/* `'name':8194L`, as Python 2 wrote it. Returns what follows, or NULL. */
static const char *read_dump_entry(const char *entry, struct symbol_batch *batch, struct pw_error *error)
{
    size_t length = *entry == '\'' ? strcspn(entry + 1, "'") : 0;
    if (length > 0 && text_starts_with(entry + 1 + length, "':")) {
        const char *written = after_spaces(entry + length + 3), *digits = written + (*written == '-');
        size_t count = float_length(digits);
        if (count)
            return symbol_batch_add_lacking(batch, entry + 1, length, LACKS_WHOLE_NUMBER, error) ? digits + count
                                                                                                 : NULL;
        count = strspn(digits, DIGITS);
        int64_t value;
        if (symbols_read_digits(digits, count, 10, &value))
            return symbol_batch_add(batch, entry + 1, length, written == digits ? value : -value, error)
                       ? digits + count
                       : NULL;
    }
    error_set(error, PW_ERROR_FORMAT, "expected `'NAME':NUMBER` in BeebAsm's dump of labels");
    return NULL;
}

/* Other lines are whatever else the assembler printed. Commas count for nothing, since it leaves one out. */
static bool read_dump(char **lines, struct symbol_batch *batch, struct pw_error *error)
{
    bool inside = false;
    for (; *lines; lines++) {
        batch->line++;
        const char *at = *lines;
        if (!inside && text_starts_with(at, "[{")) {
            inside = true;
            at += 2;
        }
        while (inside && *(at += strspn(at, SPACES "L,"))) {
            inside = *at != '}';
            if (inside && !(at = read_dump_entry(at, batch, error)))
                return false;
        }
    }
    return !inside || error_set(error, PW_ERROR_FORMAT, "BeebAsm's dump of labels is cut short: it has no `}]`");
}

bool symbols_read_lines(char **lines, struct symbol_batch *batch, struct pw_error *error)
{
    bool is_vice = false;
    for (char **line = lines; *line; line++) {
        if (text_starts_with(*line, "[{"))
            return read_dump(lines, batch, error);
        is_vice |= vice_label(*line) != NULL;
    }
    for (; *lines; lines++) {
        batch->line++;
        const char *label = vice_label(*lines);
        /* A file for VICE may hold any of its monitor's other commands. */
        if (is_comment_or_nothing(*lines) || (is_vice && !label && !assigned_value(*lines)))
            continue;
        if (!(label ? read_vice_label(label, batch, error) : read_assignment(*lines, batch, error)))
            return false;
    }
    return true;
}

/* The forms in which each line stands alone: assignments, VICE's labels and BeebAsm's dump. */
#include "symbols/reader.h"

#include <string.h>

#define SPACES " \t"

char *symbols_cut(char **rest, const char *separators)
{
    char *start = *rest;
    *rest = strpbrk(start, separators);
    if (*rest)
        *(*rest)++ = '\0';
    return start;
}

bool symbols_read_digits(const char *digits, size_t length, unsigned base, int64_t *value)
{
    *value = 0;
    for (size_t i = 0; i < length; i++) {
        int digit = g_ascii_xdigit_value(digits[i]);
        if (digit < 0 || digit >= (int)base || __builtin_mul_overflow(*value, base, value) ||
            __builtin_add_overflow(*value, digit, value))
            return false;
    }
    return length > 0;
}

static const char *after_spaces(const char *text)
{
    return text + strspn(text, SPACES);
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (g_ascii_isalnum(text[length]))
        length++;
    return length;
}

static bool is_comment_or_nothing(const char *text)
{
    return *text == '\0' || strchr(";#\\", *text) || g_str_has_prefix(text, "//");
}

/* What follows a keyword, in any case, and the spaces after it; NULL if the text starts otherwise. */
static const char *after_keyword(const char *text, const char *keyword)
{
    size_t length = strlen(keyword);
    bool found = g_ascii_strncasecmp(text, keyword, length) == 0 && g_ascii_isspace(text[length]);
    return found ? after_spaces(text + length) : NULL;
}

static unsigned take_base(const char **text, unsigned otherwise)
{
    if (g_ascii_strncasecmp(*text, "0x", 2) == 0) {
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
    while (g_ascii_isalnum(text[length]) || (text[length] && strchr("_.@%:", text[length])))
        length++;
    while (length > 0 && text[length - 1] == ':')
        length--;
    return g_ascii_isdigit(text[0]) ? 0 : length;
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

static bool read_assignment(const char *line, struct symbol_batch *batch, struct pw_error *error)
{
    const char *written = assigned_value(line);
    if (!written)
        return error_set(error, PW_ERROR_FORMAT,
                         "expected `NAME = VALUE`, or else a file of VICE labels, a BeebAsm listing or dump, or an "
                         "ld65 debug file");
    const char *digits = written + (*written == '-');
    unsigned base = take_base(&digits, 10);
    size_t length = word_length(digits);
    int64_t value;
    if (!symbols_read_digits(digits, length, base, &value) || !is_comment_or_nothing(after_spaces(digits + length)))
        return error_set(error, PW_ERROR_FORMAT, "expected a 64-bit number, such as &2000, $2000 or 8192, after `%.*s`",
                         (int)MIN(name_length(line), SYMBOL_NAME_LIMIT), line);
    struct symbol *symbol = symbol_batch_add(batch, line, name_length(line), *written == '-' ? -value : value, error);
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
    if (length > 0 && g_str_has_prefix(entry + 1 + length, "':")) {
        const char *digits = after_spaces(entry + length + 3);
        size_t count = strspn(digits, "0123456789");
        int64_t value;
        if (symbols_read_digits(digits, count, 10, &value))
            return symbol_batch_add(batch, entry + 1, length, value, error) ? digits + count : NULL;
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
        if (!inside && g_str_has_prefix(at, "[{")) {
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
        if (g_str_has_prefix(*line, "[{"))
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

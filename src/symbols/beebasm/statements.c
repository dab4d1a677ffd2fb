#include "symbols/beebasm/statements.h"

#include "base/ascii.h"
#include "base/containers.h"
#include "base/text.h"

#include <string.h>

/* A keyword needs no space after it, so of two that start alike, the longer comes first. */
static const struct {
    const char *word;
    enum statement_kind kind;
} keywords[] = {
    {"ALIGN", STATEMENT_ALIGN},      {"ASM", STATEMENT_ASM},
    {"ASSERT", STATEMENT_OTHER},     {"CLEAR", STATEMENT_OTHER},
    {"COPYBLOCK", STATEMENT_OTHER},  {"CPU", STATEMENT_OTHER},
    {"ELIF", STATEMENT_ELIF},        {"ELSE", STATEMENT_ELSE},
    {"ENDIF", STATEMENT_ENDIF},      {"ENDMACRO", STATEMENT_ENDMACRO},
    {"EQUB", STATEMENT_EQUB},        {"EQUD", STATEMENT_EQUD},
    {"EQUS", STATEMENT_EQUB},        {"EQUW", STATEMENT_EQUW},
    {"ERROR", STATEMENT_ERROR},      {"FOR", STATEMENT_FOR},
    {"GUARD", STATEMENT_OTHER},      {"IF", STATEMENT_IF},
    {"INCBIN", STATEMENT_INCBIN},    {"INCLUDE", STATEMENT_INCLUDE},
    {"MACRO", STATEMENT_MACRO},      {"MAPCHAR", STATEMENT_MAPCHAR},
    {"NEXT", STATEMENT_NEXT},        {"ORG", STATEMENT_ORG},
    {"PRINT", STATEMENT_PRINT},      {"PUTBASIC", STATEMENT_OTHER},
    {"PUTFILE", STATEMENT_OTHER},    {"PUTTEXT", STATEMENT_OTHER},
    {"RANDOMIZE", STATEMENT_OTHER},  {"SAVE", STATEMENT_SAVE},
    {"SKIPTO", STATEMENT_ORG},       {"SKIP", STATEMENT_SKIP},
    {"SOURCELINE", STATEMENT_OTHER}, {"{", STATEMENT_OPEN},
    {"}", STATEMENT_CLOSE},          {".", STATEMENT_LABEL},
};

size_t beebasm_name_length(const char *text)
{
    size_t length = 0;
    while (ascii_is_letter(text[length]) || text[length] == '_' || (length && ascii_is_digit(text[length])))
        length++;
    return length + (length && (text[length] == '%' || text[length] == '$'));
}

const char *beebasm_skip_spaces(const char *text)
{
    while (*text == ' ' || *text == '\t')
        text++;
    return text;
}

const char *beebasm_find(const char *text, const char *characters)
{
    for (bool quoted = false; *text && *text != '\n' && (quoted || !strchr(characters, *text)); text++) {
        if (*text == '"')
            quoted = !quoted;
        else if (!quoted && *text == '\'' && text[1] && text[1] != '\n' && text[2] == '\'')
            text += 2;
    }
    return text;
}

static const char *end_of_statement(const char *text)
{
    if (*text == '{' || *text == '}')
        return text + 1;
    if (*text != '.')
        return beebasm_find(text, ":;\\{}");
    text += 1 + strspn(text + 1, "*^");
    return text + beebasm_name_length(text);
}

static struct statement classify(const char *text, unsigned line)
{
    struct statement statement = {STATEMENT_WORD, line, 0, text, text};
    size_t name = beebasm_name_length(text);
    if (name && *beebasm_skip_spaces(text + name) == '=')
        statement.kind = STATEMENT_ASSIGN;
    for (size_t i = 0; i < COUNT_OF(keywords) && statement.kind == STATEMENT_WORD; i++) {
        const char *word = keywords[i].word;
        if (*word == ascii_upper(*text) && ascii_compare(text, word, strlen(word)) == 0) {
            statement.kind = keywords[i].kind;
            statement.arguments = beebasm_skip_spaces(text + strlen(word));
        }
    }
    return statement;
}

static void cut(struct assembly_file *file)
{
    char *piece = file->pieces = memory_resize(NULL, 2 * strlen(file->text) + 1);
    unsigned line = 1;
    for (const char *at = file->text; *at;) {
        if (*at == ';' || *at == '\\') {
            at += strcspn(at, "\n");
        } else if (ascii_is_space(*at) || *at == ':') {
            line += *at++ == '\n';
        } else {
            size_t length = (size_t)(end_of_statement(at) - at);
            memcpy(piece, at, length);
            piece[length] = '\0';
            arrput(file->statements, classify(text_trim(piece), line));
            piece += length + 1;
            at += length;
        }
    }
}

static bool pair(struct assembly_file *file, struct pw_error *error)
{
    AUTO_ARRAY struct statement **open = NULL;
    for (unsigned i = 0; i < arrlenu(file->statements); i++) {
        struct statement *statement = &file->statements[i];
        enum statement_kind kind = statement->kind;
        if (kind == STATEMENT_ELIF || kind == STATEMENT_ELSE || kind == STATEMENT_ENDIF || kind == STATEMENT_ENDMACRO) {
            if (!arrlenu(open) || (arrlast(open)->kind == STATEMENT_MACRO) != (kind == STATEMENT_ENDMACRO))
                return error_set(error, PW_ERROR_FORMAT, "%s:%u: `%.40s` closes nothing", file->name, statement->line,
                                 statement->text);
            arrpop(open)->partner = i;
        }
        if (kind == STATEMENT_IF || kind == STATEMENT_ELIF || kind == STATEMENT_ELSE || kind == STATEMENT_MACRO)
            arrput(open, statement);
    }
    return !arrlenu(open) || error_set(error, PW_ERROR_FORMAT, "%s:%u: `%.40s` is never closed", file->name,
                                       arrlast(open)->line, arrlast(open)->text);
}

struct assembly_file *assembly_file_new(const char *name, char *path, char *text, struct pw_error *error)
{
    struct assembly_file *file = memory_new(sizeof *file);
    file->name = text_copy(name);
    file->path = path;
    file->text = text;
    cut(file);
    if (pair(file, error))
        return file;
    assembly_file_free(file);
    return NULL;
}

void assembly_file_free(struct assembly_file *file)
{
    free(file->name);
    free(file->path);
    free(file->text);
    free(file->pieces);
    arrfree(file->statements);
    free(file);
}

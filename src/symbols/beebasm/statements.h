/* BeebAsm source, cut into statements. */
#ifndef PITWALL_SYMBOLS_BEEBASM_STATEMENTS_H
#define PITWALL_SYMBOLS_BEEBASM_STATEMENTS_H
#include "base/error.h"

enum statement_kind {
    /* These show in a listing. */
    STATEMENT_LABEL,
    STATEMENT_WORD, /* an instruction, or the use of a macro */
    STATEMENT_ASM,
    STATEMENT_EQUB,
    STATEMENT_EQUW,
    STATEMENT_EQUD,
    STATEMENT_SKIP,
    STATEMENT_INCBIN,
    STATEMENT_SAVE,
    /* These do not. */
    STATEMENT_ASSIGN,
    STATEMENT_ORG,
    STATEMENT_ALIGN,
    STATEMENT_INCLUDE,
    STATEMENT_IF,
    STATEMENT_ELIF,
    STATEMENT_ELSE,
    STATEMENT_ENDIF,
    STATEMENT_FOR,
    STATEMENT_NEXT,
    STATEMENT_MACRO,
    STATEMENT_ENDMACRO,
    STATEMENT_OPEN,
    STATEMENT_CLOSE,
    STATEMENT_MAPCHAR,
    STATEMENT_PRINT,
    STATEMENT_ERROR,
    STATEMENT_OTHER,
};

struct statement {
    enum statement_kind kind;
    unsigned line;
    unsigned partner;      /* where an IF, ELIF or ELSE goes on, or a MACRO ends */
    const char *text;      /* all of it */
    const char *arguments; /* what follows its keyword or dot */
};

struct assembly_file {
    char *name, *path; /* the latter is NULL if it is not on disk */
    char *text;
    struct statement *statements;
    char *pieces; /* that they point into */
};

/* Takes the path and the text. Fails if IFs and MACROs are not closed. */
struct assembly_file *assembly_file_new(const char *name, char *path, char *text, struct pw_error *error);
void assembly_file_free(struct assembly_file *file);

/* Of the name at the start of the text, or 0. */
size_t beebasm_name_length(const char *text);
const char *beebasm_skip_spaces(const char *text);
/* The first of these characters that is outside quotes, or the end of the line. */
const char *beebasm_find(const char *text, const char *characters);
#endif

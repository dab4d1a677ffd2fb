#include "media/basic_line.h"

#include "base/ascii.h"
#include "base/macros.h"

#include <string.h>

enum keyword_flag {
    WHOLE_WORD = 0x01, /* it is the start of a name if a letter or digit follows */
    ASSIGNABLE = 0x02, /* at the start of a statement its token is TO_ASSIGN more */
    /* What follows it */
    LINES = 0x04,
    ARGUMENTS = 0x08,
    NAME = 0x10,
    STATEMENT = 0x20,
    TEXT = 0x40,
};

enum { TO_ASSIGN = 0x40 };

/* An abbreviation stands for the first that it fits, so the order matters. */
// clang-format off
static const struct keyword {
    char letters[9];
    uint8_t token, flags;
} keywords[] = {
    {"AND", 0x80, 0}, {"ABS", 0x94, 0}, {"ACS", 0x95, 0}, {"ADVAL", 0x96, 0}, {"ASC", 0x97, 0}, {"ASN", 0x98, 0},
    {"ATN", 0x99, 0}, {"AUTO", 0xc6, LINES}, {"BGET", 0x9a, WHOLE_WORD}, {"BPUT", 0xd5, WHOLE_WORD | ARGUMENTS},
    {"COLOUR", 0xfb, ARGUMENTS}, {"CALL", 0xd6, ARGUMENTS}, {"CHAIN", 0xd7, ARGUMENTS}, {"CHR$", 0xbd, 0},
    {"CLEAR", 0xd8, WHOLE_WORD}, {"CLOSE", 0xd9, WHOLE_WORD | ARGUMENTS}, {"CLG", 0xda, WHOLE_WORD},
    {"CLS", 0xdb, WHOLE_WORD}, {"COS", 0x9b, 0}, {"COUNT", 0x9c, WHOLE_WORD}, {"DATA", 0xdc, TEXT}, {"DEG", 0x9d, 0},
    {"DEF", 0xdd, 0}, {"DELETE", 0xc7, LINES}, {"DIV", 0x81, 0}, {"DIM", 0xde, ARGUMENTS}, {"DRAW", 0xdf, ARGUMENTS},
    {"ENDPROC", 0xe1, WHOLE_WORD}, {"END", 0xe0, WHOLE_WORD}, {"ENVELOPE", 0xe2, ARGUMENTS},
    {"ELSE", 0x8b, STATEMENT | LINES}, {"EVAL", 0xa0, 0}, {"ERL", 0x9e, WHOLE_WORD}, {"ERROR", 0x85, STATEMENT},
    {"EOF", 0xc5, WHOLE_WORD}, {"EOR", 0x82, 0}, {"ERR", 0x9f, WHOLE_WORD}, {"EXP", 0xa1, 0}, {"EXT", 0xa2, WHOLE_WORD},
    {"FOR", 0xe3, ARGUMENTS}, {"FALSE", 0xa3, WHOLE_WORD}, {"FN", 0xa4, NAME}, {"GOTO", 0xe5, ARGUMENTS | LINES},
    {"GET$", 0xbe, 0}, {"GET", 0xa5, 0}, {"GOSUB", 0xe4, ARGUMENTS | LINES}, {"GCOL", 0xe6, ARGUMENTS},
    {"HIMEM", 0x93, WHOLE_WORD | ASSIGNABLE | ARGUMENTS}, {"INPUT", 0xe8, ARGUMENTS}, {"IF", 0xe7, ARGUMENTS},
    {"INKEY$", 0xbf, 0}, {"INKEY", 0xa6, 0}, {"INT", 0xa8, 0}, {"INSTR(", 0xa7, 0}, {"LIST", 0xc9, LINES},
    {"LINE", 0x86, 0}, {"LOAD", 0xc8, ARGUMENTS}, {"LOMEM", 0x92, WHOLE_WORD | ASSIGNABLE | ARGUMENTS},
    {"LOCAL", 0xea, ARGUMENTS}, {"LEFT$(", 0xc0, 0}, {"LEN", 0xa9, 0}, {"LET", 0xe9, STATEMENT}, {"LOG", 0xab, 0},
    {"LN", 0xaa, 0}, {"MID$(", 0xc1, 0}, {"MODE", 0xeb, ARGUMENTS}, {"MOD", 0x83, 0}, {"MOVE", 0xec, ARGUMENTS},
    {"NEXT", 0xed, ARGUMENTS}, {"NEW", 0xca, WHOLE_WORD}, {"NOT", 0xac, 0}, {"OLD", 0xcb, WHOLE_WORD},
    {"ON", 0xee, ARGUMENTS}, {"OFF", 0x87, 0}, {"OR", 0x84, 0}, {"OPENIN", 0x8e, 0}, {"OPENOUT", 0xae, 0},
    {"OPENUP", 0xad, 0}, {"OSCLI", 0xff, ARGUMENTS}, {"PRINT", 0xf1, ARGUMENTS},
    {"PAGE", 0x90, WHOLE_WORD | ASSIGNABLE | ARGUMENTS}, {"PTR", 0x8f, WHOLE_WORD | ASSIGNABLE | ARGUMENTS},
    {"PI", 0xaf, WHOLE_WORD}, {"PLOT", 0xf0, ARGUMENTS}, {"POINT(", 0xb0, 0}, {"PROC", 0xf2, NAME | ARGUMENTS},
    {"POS", 0xb1, WHOLE_WORD}, {"RETURN", 0xf8, WHOLE_WORD}, {"REPEAT", 0xf5, 0}, {"REPORT", 0xf6, WHOLE_WORD},
    {"READ", 0xf3, ARGUMENTS}, {"REM", 0xf4, TEXT}, {"RUN", 0xf9, WHOLE_WORD}, {"RAD", 0xb2, 0},
    {"RESTORE", 0xf7, ARGUMENTS | LINES}, {"RIGHT$(", 0xc2, 0}, {"RND", 0xb3, WHOLE_WORD}, {"RENUMBER", 0xcc, LINES},
    {"STEP", 0x88, 0}, {"SAVE", 0xcd, ARGUMENTS}, {"SGN", 0xb4, 0}, {"SIN", 0xb5, 0}, {"SQR", 0xb6, 0},
    {"SPC", 0x89, 0}, {"STR$", 0xc3, 0}, {"STRING$(", 0xc4, 0}, {"SOUND", 0xd4, ARGUMENTS}, {"STOP", 0xfa, WHOLE_WORD},
    {"TAN", 0xb7, 0}, {"THEN", 0x8c, STATEMENT | LINES}, {"TO", 0xb8, 0}, {"TAB(", 0x8a, 0},
    {"TRACE", 0xfc, ARGUMENTS | LINES}, {"TIME", 0x91, WHOLE_WORD | ASSIGNABLE | ARGUMENTS}, {"TRUE", 0xb9, WHOLE_WORD},
    {"UNTIL", 0xfd, ARGUMENTS}, {"USR", 0xba, 0}, {"VDU", 0xef, ARGUMENTS}, {"VAL", 0xbb, 0},
    {"VPOS", 0xbc, WHOLE_WORD}, {"WIDTH", 0xfe, ARGUMENTS},
};
// clang-format on

static const struct keyword *keyword_of(unsigned token)
{
    for (const struct keyword *each = keywords; token >= 0x80 && each < keywords + COUNT_OF(keywords); each++)
        if (each->token == token || ((each->flags & ASSIGNABLE) && each->token + (unsigned)TO_ASSIGN == token))
            return each;
    return NULL;
}

const char *basic_keyword(uint8_t token)
{
    const struct keyword *keyword = keyword_of(token);
    return keyword ? keyword->letters : NULL;
}

uint8_t basic_token(const char *letters, size_t length)
{
    for (const struct keyword *each = keywords; each < keywords + COUNT_OF(keywords); each++)
        if (strlen(each->letters) == length && memcmp(each->letters, letters, length) == 0)
            return each->token;
    return 0;
}

bool basic_starts_text(uint8_t token)
{
    const struct keyword *keyword = keyword_of(token);
    return keyword && (keyword->flags & TEXT);
}

/* The top two bits of each half, and then the rest of each, so that no byte is a token or a CR. */
static void append_line_number(struct buffer *out, unsigned number)
{
    const uint8_t bytes[] = {BASIC_LINE_NUMBER_TOKEN,
                             (uint8_t)(((number & 0xc0) >> 2 | (number & 0xc000) >> 12) ^ 0x54),
                             (uint8_t)((number & 0x3f) | 0x40), (uint8_t)((number >> 8 & 0x3f) | 0x40)};
    buffer_append(out, bytes, sizeof bytes);
}

unsigned basic_line_number(const uint8_t bytes[3])
{
    unsigned tops = bytes[0] ^ 0x54U;
    return (tops << 2 & 0xc0) | (tops << 12 & 0xc000) | (bytes[1] & 0x3fU) | (bytes[2] & 0x3fU) << 8;
}

struct tokeniser {
    const basic_cell *at; /* the cells end with a 0 */
    struct buffer *out;
    bool at_start, at_line_number;
};

static bool is_digit(basic_cell cell)
{
    return cell >= '0' && cell <= '9';
}

static bool is_in_number(basic_cell cell)
{
    return is_digit(cell) || cell == '.';
}

static bool is_in_hex(basic_cell cell)
{
    return is_digit(cell) || (cell >= 'A' && cell <= 'F');
}

static bool is_in_name(basic_cell cell)
{
    return cell < BASIC_AS_IT_IS && (ascii_is_alphanumeric(cell) || cell == '_' || cell == '`');
}

static bool is_in_string(basic_cell cell)
{
    return cell && cell != '"';
}

static bool is_in_line(basic_cell cell)
{
    return cell;
}

static void copy(struct tokeniser *t)
{
    if (*t->at)
        buffer_append_byte(t->out, *t->at++ & 0xff);
}

static void copy_while(struct tokeniser *t, bool (*belongs)(basic_cell))
{
    while (belongs(*t->at))
        copy(t);
}

static const struct keyword *take_keyword(struct tokeniser *t)
{
    for (const struct keyword *each = keywords; each < keywords + COUNT_OF(keywords); each++) {
        size_t length = 0;
        while (each->letters[length] && t->at[length] == each->letters[length])
            length++;
        if (each->letters[length] && (length == 0 || t->at[length++] != '.'))
            continue;
        if ((each->flags & WHOLE_WORD) && is_in_name(t->at[length]))
            break;
        t->at += length;
        return each;
    }
    return NULL;
}

static void follow_keyword(struct tokeniser *t, unsigned flags)
{
    if (flags & (TEXT | NAME))
        copy_while(t, flags & TEXT ? is_in_line : is_in_name);
    if (flags & (ARGUMENTS | STATEMENT)) {
        t->at_start = flags & STATEMENT;
        t->at_line_number = false;
    }
    t->at_line_number |= (flags & LINES) != 0;
}

static bool take_line_number(struct tokeniser *t)
{
    unsigned number = 0;
    const basic_cell *end = t->at;
    for (; is_digit(*end) && number <= BASIC_LAST_LINE; end++)
        number = number * 10 + *end - '0';
    if (end == t->at || number > BASIC_LAST_LINE)
        return false;
    append_line_number(t->out, number);
    t->at = end;
    return true;
}

/* Takes what leaves the state alone, or sets it for itself. */
static bool take_special(struct tokeniser *t)
{
    basic_cell first = *t->at;
    const struct keyword *keyword = first >= BASIC_AS_IT_IS ? keyword_of(first & 0xff) : NULL;
    if (keyword) {
        copy(t);
        follow_keyword(t, keyword->flags);
    } else if (first == ' ' || first == ',') {
        copy(t);
    } else if (first == '"') {
        copy(t);
        copy_while(t, is_in_string);
        copy(t);
    } else if (first == '&' || (first == '*' && t->at_start)) {
        copy(t);
        copy_while(t, first == '&' ? is_in_hex : is_in_line);
    } else if ((keyword = take_keyword(t))) {
        buffer_append_byte(t->out, keyword->token + ((keyword->flags & ASSIGNABLE) && t->at_start ? TO_ASSIGN : 0));
        follow_keyword(t, keyword->flags);
    } else {
        return t->at_line_number && take_line_number(t);
    }
    return true;
}

void basic_tokenise(const basic_cell *cells, struct buffer *out)
{
    struct tokeniser t = {cells, out, .at_start = true, .at_line_number = true};
    while (*t.at) {
        if (take_special(&t))
            continue;
        t.at_start = *t.at == ':';
        t.at_line_number = false;
        if (is_in_number(*t.at))
            copy_while(&t, is_in_number);
        else if (is_in_name(*t.at))
            copy_while(&t, is_in_name);
        else
            copy(&t);
    }
}

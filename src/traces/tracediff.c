#include "traces/tracediff.h"

#include "base/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

struct side {
    const char *path;
    FILE *stream;
    size_t line_number;
    bool has_line;
    char line[TRACEDIFF_LONGEST_LINE + 1];
};

/* Reads the next line that is not blank. */
static bool advance(struct side *side, struct pw_error *error)
{
    size_t length = 0;
    for (int byte = 0; length == 0 && byte != EOF;) {
        side->line_number++;
        while ((byte = getc_unlocked(side->stream)) != EOF && byte != '\n' && byte != '\r') {
            if (byte == '\0')
                return error_set(error, PW_ERROR_FORMAT, "%s:%zu: a NUL byte, so this is UTF-16 or not a trace",
                                 side->path, side->line_number);
            if (length == TRACEDIFF_LONGEST_LINE)
                return error_set(error, PW_ERROR_LIMIT, "%s:%zu: the line is longer than %d bytes", side->path,
                                 side->line_number, TRACEDIFF_LONGEST_LINE);
            side->line[length++] = (char)byte;
            if (length == strlen(BYTE_ORDER_MARK) && memcmp(side->line, BYTE_ORDER_MARK, length) == 0)
                length = 0;
        }
        if (byte == '\r' && (byte = getc_unlocked(side->stream)) != '\n')
            ungetc(byte, side->stream);
        while (length > 0 && g_ascii_isspace(side->line[length - 1]))
            length--;
    }
    side->line[length] = '\0';
    side->has_line = length > 0;
    return !ferror(side->stream) || error_set(error, PW_ERROR_FILE, "%s: %s", side->path, g_strerror(errno));
}

static size_t next_word(const char **text)
{
    *text += strspn(*text, " \t");
    return strcspn(*text, " \t");
}

/* A trace made with symbols has a name where one made without has a number. The bytes before them are what count. */
static bool is_name_and_number(const char *a, size_t a_length, const char *b, size_t b_length)
{
    return !memchr(a, '&', a_length) != !memchr(b, '&', b_length) && !memchr(a, '=', a_length) &&
           !memchr(b, '=', b_length);
}

/* The column in `b` of the first word that differs, or -1. */
static int first_difference(const char *a, const char *b, bool ignores_cycles)
{
    if (strcmp(a, b) == 0)
        return -1;
    bool is_operand = false;
    for (const char *at = b; *a || *at; ignores_cycles = false) {
        size_t a_length = next_word(&a);
        size_t b_length = next_word(&at);
        bool counts = !ignores_cycles && !(is_operand && is_name_and_number(a, a_length, at, b_length));
        is_operand = a_length == strlen("LDA") && g_ascii_isalpha(*a);
        if (counts && (a_length != b_length || g_ascii_strncasecmp(a, at, a_length) != 0))
            return (int)(at - b);
        a += a_length;
        at += b_length;
    }
    return -1;
}

static bool report_side(struct side *side, char mark, int column, unsigned context, GString *report,
                        struct pw_error *error)
{
    for (unsigned shown = 0; shown <= context; shown++) {
        g_string_append_printf(report, "%c %s\n", mark, side->has_line ? side->line : "(the trace ends)");
        if (!side->has_line)
            break;
        if (shown == 0 && column >= 0)
            g_string_append_printf(report, "  %*s^\n", column, "");
        if (!advance(side, error))
            return false;
    }
    return true;
}

static bool compare(struct side *a, struct side *b, struct tracediff_options options, bool *same, GString *report,
                    struct pw_error *error)
{
    g_autofree char(*recent)[sizeof a->line] = g_malloc((options.context + 1) * sizeof *recent);
    size_t agreed = 0;
    int column = -1;
    for (;; agreed++) {
        if (!advance(a, error) || !advance(b, error))
            return false;
        if (!a->has_line || !b->has_line || (column = first_difference(a->line, b->line, options.ignores_cycles)) >= 0)
            break;
        g_strlcpy(recent[agreed % (options.context + 1)], a->line, sizeof *recent);
    }
    if (agreed == 0 && !(a->has_line && b->has_line))
        return error_set(error, PW_ERROR_FORMAT, "%s: there are no instructions in it",
                         a->has_line ? b->path : a->path);
    *same = !a->has_line && !b->has_line;
    if (*same) {
        g_string_append_printf(report, "the traces are the same: %zu instructions\n", agreed);
        return true;
    }
    g_string_append_printf(report, "the traces differ after %zu instructions\n- %s, line %zu\n+ %s, line %zu\n\n",
                           agreed, a->path, a->line_number, b->path, b->line_number);
    for (size_t index = agreed - MIN(agreed, options.context); index < agreed; index++)
        g_string_append_printf(report, "  %s\n", recent[index % (options.context + 1)]);
    return report_side(a, '-', -1, options.context, report, error) &&
           report_side(b, '+', column, options.context, report, error);
}

static bool open_side(struct side *side, const char *path, struct pw_error *error)
{
    side->path = path;
    side->stream = fopen(path, "rb");
    return side->stream || error_set(error, PW_ERROR_FILE, "%s: %s", path, g_strerror(errno));
}

bool tracediff(const char *const paths[2], struct tracediff_options options, bool *same, GString *report,
               struct pw_error *error)
{
    if (options.context > TRACEDIFF_MOST_CONTEXT)
        return error_set(error, PW_ERROR_LIMIT, "the context must be from 0 to %d lines", TRACEDIFF_MOST_CONTEXT);
    struct side sides[2] = {0};
    bool compared = open_side(&sides[0], paths[0], error) && open_side(&sides[1], paths[1], error) &&
                    compare(&sides[0], &sides[1], options, same, report, error);
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        if (sides[i].stream)
            fclose(sides[i].stream);
    return compared;
}

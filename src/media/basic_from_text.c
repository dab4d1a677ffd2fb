#include "base/ascii.h"
#include "base/containers.h"
#include "base/text.h"
#include "media/basic.h"
#include "media/basic_line.h"

#include <string.h>

#define NO_BREAK_SPACE "\xc2\xa0"
#define BLANKS " \t\f"

enum { END_OF_FILE_MARK = 0x1a };

/* Each of these takes one cell from the text, or gives 0. */

static basic_cell take_escape(const char **text)
{
    const char *at = *text;
    if (at[0] == '\\' && at[1] == 'x' && ascii_digit_value(at[2]) >= 0 && ascii_digit_value(at[3]) >= 0) {
        *text += 4;
        return (basic_cell)(BASIC_AS_IT_IS + 16 * ascii_digit_value(at[2]) + ascii_digit_value(at[3]));
    }
    size_t length = text_starts_with(at, "\\{") ? strspn(at + 2, "ABCDEFGHIJKLMNOPQRSTUVWXYZ$(") : 0;
    uint8_t token = length > 0 && at[2 + length] == '}' ? basic_token(at + 2, length) : 0;
    *text += token ? length + 3 : 0;
    return token ? BASIC_AS_IT_IS + token : 0;
}

static basic_cell take_character(const char **text)
{
    const uint8_t *at = (const uint8_t *)*text;
    if (at[0] < 0x80) {
        ++*text;
        return at[0] == '\t' ? ' ' : at[0];
    }
    /* Some editors for BBC BASIC keep teletext's codes as U+0080 to U+009F. */
    basic_cell cell = text_starts_with(*text, BASIC_POUND)      ? '`'
                      : text_starts_with(*text, NO_BREAK_SPACE) ? ' '
                      : at[0] == 0xc2 && at[1] < 0xa0           ? BASIC_AS_IT_IS + at[1]
                                                                : 0;
    *text += cell ? 2 : 0;
    return cell;
}

static bool refuse_character(const char *text, struct pw_error *error)
{
    if (text_starts_with(text, REPLACEMENT_CHARACTER))
        return error_set(error, PW_ERROR_FORMAT,
                         "a byte is not UTF-8; save the file so, and write a teletext code as \\x81 and the like");
    int length = 1;
    while ((text[length] & 0xc0) == 0x80)
        length++;
    return error_set(error, PW_ERROR_FORMAT, "the BBC Micro has no %.*s", length, text);
}

bool basic_body_from_text(const char *text, struct buffer *body, struct pw_error *error)
{
    AUTO_ARRAY basic_cell *cells = NULL;
    while (*text) {
        basic_cell cell = take_escape(&text);
        if (!cell && !(cell = take_character(&text)))
            return refuse_character(text, error);
        arrput(cells, cell);
    }
    arrput(cells, 0);
    basic_tokenise(cells, body);
    return true;
}

struct line {
    unsigned place; /* the number by which it is sorted */
    unsigned number, row;
    size_t start, size; /* in `bodies` */
    bool stays_put;     /* after the line before it, whatever its number */
};

struct reader {
    struct line *lines; /* an array */
    struct buffer bodies, end;
    unsigned row;     /* of the text */
    unsigned next;    /* the number for a line that has none */
    bool is_numbered; /* as its first line is */
};

static void reader_clear(struct reader *reader)
{
    arrfree(reader->lines);
    buffer_free(&reader->bodies);
    buffer_free(&reader->end);
}

static bool read_end(struct reader *reader, const char *text, struct pw_error *error)
{
    for (; *(text += strspn(text, BLANKS)); text += 2) {
        if (ascii_digit_value(text[0]) < 0 || ascii_digit_value(text[1]) < 0)
            return error_set(error, PW_ERROR_FORMAT, "only pairs of hex digits may follow " BASIC_END_ESCAPE);
        buffer_append_byte(&reader->end, 16 * ascii_digit_value(text[0]) + ascii_digit_value(text[1]));
    }
    return true;
}

static unsigned take_number(const char **text)
{
    unsigned number = 0;
    for (; ascii_is_digit(**text); ++*text)
        number = MIN(number * 10 + (unsigned)(**text - '0'), BASIC_LAST_LINE + 1U);
    return number;
}

static const char *skip_blanks(const char *text)
{
    while (text_starts_with(text += strspn(text, BLANKS), NO_BREAK_SPACE))
        text += strlen(NO_BREAK_SPACE);
    return text;
}

/* Moves `text` past the number, if there is one. */
static bool number_line(struct reader *reader, const char **text, struct line *line, struct pw_error *error)
{
    const char *at = skip_blanks(*text);
    bool is_first = arrlenu(reader->lines) == 0;
    bool stays_put =
        text_starts_with(at, "\\{") && ascii_is_digit(at[2]) && at[2 + strspn(at + 2, "0123456789")] == '}';
    bool has_number = stays_put || ascii_is_digit(*at);
    reader->is_numbered |= is_first && has_number;
    if (reader->is_numbered && !has_number)
        return error_set(error, PW_ERROR_FORMAT, "it has no number, though the first line has one");
    line->number = reader->next;
    if (has_number) {
        at += stays_put ? 2 : 0;
        line->number = take_number(&at);
        *text = at + stays_put;
    }
    if (line->number > BASIC_LAST_LINE)
        return error_set(error, PW_ERROR_LIMIT, "line numbers stop at %d", BASIC_LAST_LINE);
    if (!reader->is_numbered && !is_first && line->number <= arrlast(reader->lines).number)
        return error_set(error, PW_ERROR_FORMAT, "its number must be above %u, which the line before it takes",
                         arrlast(reader->lines).number);
    line->place = !stays_put ? line->number : is_first ? 0 : arrlast(reader->lines).place;
    line->stays_put = stays_put;
    reader->next = line->number;
    return true;
}

static bool read_row(struct reader *reader, const char *text, struct pw_error *error)
{
    const char *first = skip_blanks(text);
    if (!*first || *first == '>' || *first == END_OF_FILE_MARK) /* *SPOOL catches the prompt too */
        return true;
    if (text_starts_with(first, BASIC_END_ESCAPE))
        return read_end(reader, first + strlen(BASIC_END_ESCAPE), error);
    struct line line = {.row = reader->row, .start = reader->bodies.size};
    if (!number_line(reader, &text, &line, error) || !basic_body_from_text(text, &reader->bodies, error))
        return false;
    line.size = reader->bodies.size - line.start;
    if (line.size > BASIC_LONGEST_LINE)
        return error_set(error, PW_ERROR_LIMIT, "it takes %zu bytes, and a line of BASIC holds %d", line.size,
                         BASIC_LONGEST_LINE);
    arrput(reader->lines, line);
    return true;
}

static int compare_lines(const void *left, const void *right)
{
    const struct line *a = left, *b = right;
    return a->place != b->place ? (int)a->place - (int)b->place : (int)a->row - (int)b->row;
}

static bool write_program(struct reader *reader, struct buffer *program, struct pw_error *error)
{
    size_t count = arrlenu(reader->lines);
    if (count == 0 && reader->end.size == 0)
        return error_set(error, PW_ERROR_FORMAT, "there are no lines of BASIC in it");
    if (reader->end.size == 0)
        buffer_append_byte(&reader->end, BASIC_END_MARK);
    if (reader->end.data[0] < 0x80)
        return error_set(error, PW_ERROR_FORMAT, BASIC_END_ESCAPE " must start with the end mark, FF");
    if (count * BASIC_LINE_HEAD + reader->bodies.size + 1 + reader->end.size > BASIC_PROGRAM_LIMIT)
        return error_set(error, PW_ERROR_LIMIT, "the program is too large; the limit is 64K");
    if (count > 0)
        qsort(reader->lines, count, sizeof *reader->lines, compare_lines);
    for (size_t i = 1; i < count; i++) {
        const struct line *line = &reader->lines[i];
        if (!line->stays_put && line->number == line[-1].number)
            return error_set(error, PW_ERROR_FORMAT, "lines %u and %u are both numbered %u", line[-1].row, line->row,
                             line->number);
    }
    for (size_t i = 0; i < count; i++) {
        const struct line *line = &reader->lines[i];
        const uint8_t head[] = {BASIC_CR, (uint8_t)(line->number >> 8), (uint8_t)line->number,
                                (uint8_t)(line->size + BASIC_LINE_HEAD)};
        buffer_append(program, head, sizeof head);
        buffer_append(program, buffer_text(&reader->bodies) + line->start, line->size);
    }
    buffer_append_byte(program, BASIC_CR);
    buffer_append(program, reader->end.data, reader->end.size);
    return true;
}

bool basic_from_text(struct bytes text, struct buffer *program, struct pw_error *error)
{
    if (text.size > BASIC_TEXT_LIMIT)
        return error_set(error, PW_ERROR_LIMIT, "too large for a listing; the limit is %zu MiB",
                         BASIC_TEXT_LIMIT >> 20);
    if (basic_is_program(text) && text.size <= BASIC_PROGRAM_LIMIT) {
        buffer_append(program, text.data, text.size);
        return true;
    }
    AUTO_FREE char *decoded = text_decode(text.data, text.size, error);
    if (!decoded)
        return false;
    SCOPED(reader_clear) struct reader reader = {0};
    for (char *rest = decoded; rest;) {
        reader.row++;
        reader.next++;
        if (!read_row(&reader, text_cut(&rest, "\n"), error))
            return error_prefix(error, "line %u", reader.row);
    }
    return write_program(&reader, program, error);
}

#include "base/ascii.h"
#include "media/basic.h"
#include "media/basic_line.h"

#include <string.h>

enum { END_BYTES_A_ROW = 32, MOST_TRIES = 40 };

/* Where the CR before the end mark is, or SIZE_MAX. */
static size_t find_end(struct bytes bytes)
{
    for (size_t at = 0; at + 2 <= bytes.size && bytes.data[at] == BASIC_CR; at += bytes.data[at + 3]) {
        if (bytes.data[at + 1] >= 0x80)
            return at;
        if (at + BASIC_LINE_HEAD > bytes.size || bytes.data[at + 3] < BASIC_LINE_HEAD)
            break;
    }
    return SIZE_MAX;
}

/* Text can start with a CR and a letter that is not ASCII, but never has &FF in it. */
bool basic_is_program(struct bytes bytes)
{
    size_t end = find_end(bytes);
    return end != SIZE_MAX && (bytes.data[end + 1] == BASIC_END_MARK || memchr(bytes.data, 0, bytes.size));
}

static void append_escaped(struct buffer *text, uint8_t byte, bool as_keyword)
{
    const char *keyword = as_keyword ? basic_keyword(byte) : NULL;
    if (keyword && basic_token(keyword, strlen(keyword)) == byte)
        buffer_printf(text, "\\{%s}", keyword);
    else
        buffer_printf(text, "\\x%02X", byte);
}

/* As LIST shows it, but for the bytes that are marked to be escaped. */
static void write_body(struct bytes body, const bool escaped[], struct buffer *text)
{
    bool in_string = false, in_text = false;
    for (size_t at = 0; at < body.size; at++) {
        uint8_t byte = body.data[at];
        bool in_code = !in_string && !in_text;
        if (in_code && byte == BASIC_LINE_NUMBER_TOKEN && !escaped[at] && at + 3 < body.size) {
            buffer_printf(text, "%u", basic_line_number(body.data + at + 1));
            at += 3;
        } else if (in_code && !escaped[at] && basic_keyword(byte)) {
            buffer_append_text(text, basic_keyword(byte));
        } else if (escaped[at] || !ascii_is_printable(byte)) {
            append_escaped(text, byte, in_code);
        } else if (byte == '`') {
            buffer_append_text(text, BASIC_POUND);
        } else {
            buffer_append_byte(text, byte);
        }
        in_string ^= byte == '"';
        in_text |= in_code && basic_starts_text(byte);
    }
}

/* Where the text would first be stored otherwise than the body is, or SIZE_MAX. */
static size_t first_difference(const char *text, struct bytes body)
{
    AUTO_BUFFER again = {0};
    basic_body_from_text(text, &again, NULL);
    size_t at = 0;
    while (at < body.size && at < again.size && body.data[at] == again.data[at])
        at++;
    return at == body.size && at == again.size ? SIZE_MAX : at;
}

/* A packed program has lines that cannot be typed, such as a token straight after a name. So each line is read back,
 * and what differs is escaped until nothing does. */
static void append_body(struct bytes body, struct buffer *listing)
{
    bool escaped[BASIC_LONGEST_LINE + 1] = {body.size > 0 && ascii_is_digit(body.data[0])};
    escaped[0] |= body.size > 0 && body.data[0] == BASIC_LINE_NUMBER_TOKEN;
    for (unsigned tries = 0;; tries++) {
        AUTO_BUFFER text = {0};
        write_body(body, escaped, &text);
        size_t at = first_difference(buffer_text(&text), body);
        if (at == SIZE_MAX) {
            buffer_append_text(listing, buffer_text(&text));
            return;
        }
        for (size_t back = 1; back <= 3 && back <= at; back++)
            if (body.data[at - back] == BASIC_LINE_NUMBER_TOKEN && !escaped[at - back]) {
                at -= back;
                break;
            }
        if (tries == MOST_TRIES || escaped[at])
            memset(escaped, true, sizeof escaped);
        escaped[at] = true;
    }
}

bool basic_to_text(struct bytes program, struct buffer *text, struct pw_error *error)
{
    if (program.size > BASIC_PROGRAM_LIMIT)
        return error_set(error, PW_ERROR_LIMIT, "too large for a BASIC program; the limit is 64K");
    size_t end = find_end(program);
    if (end == SIZE_MAX)
        return error_set(error, PW_ERROR_FORMAT, "not a BASIC program, or one that BASIC would call a Bad program");
    int highest = -1;
    for (const uint8_t *line = program.data; line < program.data + end; line += line[3]) {
        int number = line[1] << 8 | line[2];
        buffer_printf(text, number > highest ? "%5d" : "\\{%d}", number);
        highest = MAX(highest, number);
        append_body((struct bytes){line + BASIC_LINE_HEAD, line[3] - (size_t)BASIC_LINE_HEAD}, text);
        buffer_append_byte(text, '\n');
    }
    bool ends_plainly = end > 0 && end + 2 == program.size && program.data[end + 1] == BASIC_END_MARK;
    for (size_t at = end + 1; !ends_plainly && at < program.size; at += END_BYTES_A_ROW) {
        buffer_append_text(text, BASIC_END_ESCAPE);
        for (size_t i = at; i < MIN(at + END_BYTES_A_ROW, program.size); i++)
            buffer_printf(text, " %02X", program.data[i]);
        buffer_append_byte(text, '\n');
    }
    return true;
}

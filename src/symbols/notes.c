#include "symbols/notes.h"

#include "base/ascii.h"
#include "base/text.h"
#include "symbols/table.h"

#include <string.h>

#define SPACES " \t"

/* Reading */

static bool take_word(const char **text, const char *word)
{
    size_t length = strlen(word);
    if (ascii_compare(*text, word, length) || !ascii_is_space((*text)[length]))
        return false;
    *text += length + strspn(*text + length, SPACES);
    return true;
}

static char *trimmed_part(const char *text, size_t length)
{
    AUTO_FREE char *part = text_copy_part(text, length);
    return text_printable(text_trim(part));
}

static enum note_kind read_label(const char *text, struct note *note)
{
    size_t length = strcspn(text, SPACES "=");
    note->words = trimmed_part(text, length);
    text += length + strspn(text + length, SPACES "=");
    note->place = trimmed_part(text, strlen(text));
    return *text && symbols_is_good_label(note->words) ? NOTE_LABEL : NOTE_UNREADABLE;
}

static enum note_kind read_comment(const char *text, struct note *note)
{
    const char *at = strchr(text, '"');
    if (!at)
        return NOTE_UNREADABLE;
    note->place = trimmed_part(text, (size_t)(at - text));
    AUTO_BUFFER words = {0};
    for (at++; *at && *at != '"'; at++) {
        at += *at == '\\' && (at[1] == '"' || at[1] == '\\');
        buffer_append_byte(&words, *at);
    }
    note->words = text_printable(buffer_text(&words));
    return *at && !at[1] ? NOTE_COMMENT : NOTE_UNREADABLE;
}

static enum note_kind read_note(const char *text, struct note *note)
{
    if (!*text)
        return NOTE_REMARK;
    if (take_word(&text, "label"))
        return read_label(text, note);
    if (take_word(&text, "comment"))
        return read_comment(text, note);
    note->is_disabled = take_word(&text, "disabled");
    note->words = text_copy(text);
    bool stops = take_word(&text, "break") || take_word(&text, "watch") || take_word(&text, "catch");
    return stops ? NOTE_BREAKPOINT : NOTE_UNREADABLE;
}

/* Without a remark, or the spaces before one. */
static size_t length_of_note(const char *line)
{
    size_t length = 0;
    for (bool quoted = false; !strchr("\r\n", line[length]) && (quoted || line[length] != '#'); length++) {
        if (quoted && line[length] == '\\' && !strchr("\r\n", line[length + 1]))
            length++;
        else if (line[length] == '"')
            quoted = !quoted;
    }
    while (length && ascii_is_space(line[length - 1]))
        length--;
    return length;
}

static size_t first_line_start(const char *text)
{
    return text_starts_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
}

struct note *notes_parse(const char *text)
{
    struct note *notes = NULL;
    for (size_t at = first_line_start(text); text[at];) {
        struct note note = {.start = at, .end = at + length_of_note(text + at)};
        AUTO_FREE char *line = text_copy_part(text + at, note.end - at);
        note.kind = read_note(text_trim(line), &note);
        at += strcspn(text + at, "\r\n");
        at += text[at] == '\r' && text[at + 1] == '\n' ? 2 : text[at] != '\0';
        note.next = at;
        arrput(notes, note);
    }
    return notes;
}

void notes_free(struct note **notes)
{
    for (size_t i = 0; i < arrlenu(*notes); i++) {
        free((*notes)[i].words);
        free((*notes)[i].place);
    }
    arrfree(*notes);
}

static bool take_number(const char **text, int64_t *value)
{
    size_t prefix = **text == '&' || **text == '$' ? 1 : ascii_compare(*text, "0x", 2) == 0 ? 2 : 0, length = 0;
    const char *digits = *text + prefix;
    while (ascii_is_alphanumeric(digits[length]))
        length++;
    *text = digits + length;
    return symbols_read_digits(digits, length, prefix ? 16 : 10, value) && *value <= UINT16_MAX;
}

static enum memory_space take_space(const struct symbols *symbols, const char **text)
{
    enum memory_space space = SPACE_CPU;
    size_t length = strcspn(*text, ":");
    AUTO_FREE char *name = text_copy_part(*text, length);
    if ((*text)[length] && symbols_name_length(symbols, *text) <= length && space_by_name(name, &space))
        *text += length + 1;
    return space;
}

bool notes_find_place(const struct symbols *symbols, const char *text, struct note_place *place)
{
    int64_t value, offset = 0;
    enum memory_space space = take_space(symbols, &text);
    size_t length = symbols_name_length(symbols, text);
    AUTO_FREE char *name = text_copy_part(text, length);
    text += length;
    if (length ? !symbols_find(symbols, name, &value) || value < 0 || value > UINT16_MAX : !take_number(&text, &value))
        return false;
    char sign = *(text += strspn(text, SPACES));
    if (sign == '+' || sign == '-') {
        text += 1 + strspn(text + 1, SPACES);
        if (!take_number(&text, &offset))
            return false;
    }
    value += sign == '-' ? -offset : offset;
    *place = (struct note_place){space == SPACE_CPU && length ? symbols_space(symbols, name) : space, (uint16_t)value};
    return !*text && place->address == value && space_can_have(place->space, place->address);
}

/* The order of the file: what applies in every bank, and then each bank's own. False if the note has no place. */
static bool find_rank(const struct symbols *symbols, const struct note *note, uint32_t *rank)
{
    struct note_place place;
    if ((note->kind != NOTE_LABEL && note->kind != NOTE_COMMENT) || !notes_find_place(symbols, note->place, &place))
        return false;
    *rank = (uint32_t)place.space << 16 | place.address;
    return true;
}

/* Changing */

bool notes_are_rivals(const struct symbols *symbols, const struct note *one, const struct note *other)
{
    if (one->kind != other->kind)
        return false;
    uint32_t here, there;
    if (one->kind == NOTE_COMMENT)
        return find_rank(symbols, one, &here) && find_rank(symbols, other, &there) && here == there;
    return strcmp(one->words, other->words) == 0;
}

static void append_note(struct buffer *out, const struct note *note)
{
    if (note->kind == NOTE_LABEL) {
        buffer_printf(out, "label %s %s", note->words, note->place);
    } else if (note->kind == NOTE_BREAKPOINT) {
        buffer_printf(out, "%s%s", note->is_disabled ? "disabled " : "", note->words);
    } else {
        buffer_printf(out, "comment %s \"", note->place);
        for (const char *at = note->words; *at; at++)
            buffer_printf(out, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
        buffer_append_byte(out, '"');
    }
}

/* Keeping to the order of addresses means that two people's additions seldom touch, so git can merge them. A new note
 * goes above the remarks that lead up to the next. Returns where it goes in the text. */
static size_t find_room(const struct symbols *symbols, const char *text, const struct note *notes,
                        const struct note *note)
{
    uint32_t rank, other;
    if (!find_rank(symbols, note, &rank))
        return strlen(text);
    size_t index = 0;
    for (; index < arrlenu(notes); index++)
        if (find_rank(symbols, &notes[index], &other) && (other > rank || (other == rank && note->kind == NOTE_LABEL)))
            break;
    enum note_kind above = index < arrlenu(notes) ? NOTE_REMARK : NOTE_BREAKPOINT;
    size_t first = index;
    while (first > 0 && notes[first - 1].kind == above)
        first--;
    if (first == 0 && above == NOTE_REMARK) /* Those head the whole file. */
        first = index;
    return first < arrlenu(notes) ? notes[first].start : strlen(text);
}

static const char *line_ending(const char *text)
{
    const char *end = strpbrk(text, "\r\n");
    return !end || *end == '\n' ? "\n" : end[1] == '\n' ? "\r\n" : "\r";
}

char *notes_edit(const struct symbols *symbols, const char *text, const struct note *note, bool removes)
{
    /* Such a one goes last whatever else is there, so setting many need not read them all each time. */
    bool is_new_breakpoint = note->kind == NOTE_BREAKPOINT && !strstr(text, note->words);
    AUTO_NOTES notes = is_new_breakpoint ? NULL : notes_parse(text);
    struct buffer out = {0};
    size_t copied = 0;
    bool is_due = !removes;
    for (size_t i = 0; i < arrlenu(notes); i++) {
        if (!notes_are_rivals(symbols, &notes[i], note))
            continue;
        buffer_append(&out, text + copied, notes[i].start - copied);
        size_t remark = notes[i].end + strspn(text + notes[i].end, SPACES);
        copied = is_due ? notes[i].end : text[remark] == '#' ? remark : notes[i].next;
        if (is_due)
            append_note(&out, note);
        is_due = false;
    }
    if (is_due) {
        copied = find_room(symbols, text, notes, note);
        buffer_append(&out, text, copied);
        if (copied > first_line_start(text) && !strchr("\r\n", text[copied - 1]))
            buffer_append_text(&out, line_ending(text));
        append_note(&out, note);
        buffer_append_text(&out, line_ending(text));
    }
    buffer_append_text(&out, text + copied);
    return buffer_take(&out);
}

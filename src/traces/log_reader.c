#include "traces/log_reader.h"

#include "base/ascii.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>

enum { LONGEST_PREAMBLE_LINES = 1000, INTERRUPT_PUSHES = 3 };
enum { REGISTER_COLUMNS = 1 << COLUMN_A | 1 << COLUMN_X | 1 << COLUMN_Y | 1 << COLUMN_S | 1 << COLUMN_P };

/* Reads the next line that is not blank. */
static bool read_text(struct log_reader *reader, struct log_entry *entry, struct pw_error *error)
{
    size_t length = 0;
    for (int byte = 0; length == 0 && byte != EOF;) {
        entry->line_number = ++reader->lines_read;
        while ((byte = getc_unlocked(reader->stream)) != EOF && byte != '\n' && byte != '\r') {
            if (byte == '\0')
                return error_set(error, PW_ERROR_FORMAT, "%s:%zu: a NUL byte, so this is UTF-16 or not a trace",
                                 reader->path, entry->line_number);
            if (length == LOG_LONGEST_LINE)
                return error_set(error, PW_ERROR_LIMIT, "%s:%zu: the line is longer than %d bytes", reader->path,
                                 entry->line_number, LOG_LONGEST_LINE);
            entry->text[length++] = (char)byte;
            if (length == strlen(BYTE_ORDER_MARK) && memcmp(entry->text, BYTE_ORDER_MARK, length) == 0)
                length = 0;
        }
        if (byte == '\r' && (byte = getc_unlocked(reader->stream)) != '\n')
            ungetc(byte, reader->stream);
        while (length > 0 && ascii_is_space(entry->text[length - 1]))
            length--;
    }
    entry->text[length] = '\0';
    entry->exists = length > 0;
    return !ferror(reader->stream) || error_set(error, PW_ERROR_FILE, "%s: %s", reader->path, strerror(errno));
}

/* The other emulators write their messages, and events of other kinds, among the instructions. */
static bool read_entry(struct log_reader *reader, struct log_entry *entry, struct pw_error *error)
{
    for (entry->follows_interrupt = false; read_text(reader, entry, error);) {
        bool is_known = entry->exists && log_line_read(reader->format, entry->text, &entry->is);
        if (!entry->exists || (is_known && entry->is.kind != LINE_INTERRUPT))
            return true;
        if (!is_known && reader->format == LOG_PITWALL)
            return error_set(error, PW_ERROR_FORMAT, "%s:%zu: this is not a line of a trace", reader->path,
                             entry->line_number);
        entry->follows_interrupt |= is_known;
    }
    return false;
}

/* It shows as three more bytes on the stack than the instruction before leaves there. */
static bool shows_interrupt(const struct log_line *before, const struct log_line *after)
{
    static const struct {
        const char *mnemonic;
        int change;
    } changes[] = {{"PHA", -1}, {"PHP", -1}, {"PHX", -1}, {"PHY", -1}, {"PLA", 1},  {"PLP", 1},
                   {"PLX", 1},  {"PLY", 1},  {"JSR", -2}, {"RTS", 2},  {"BRK", -3}, {"RTI", 3}};
    int64_t mnemonic = before->values[COLUMN_MNEMONIC];
    int64_t s = before->values[mnemonic == log_mnemonic("TXS") ? COLUMN_X : COLUMN_S];
    for (size_t i = 0; i < COUNT_OF(changes); i++)
        s += mnemonic == log_mnemonic(changes[i].mnemonic) ? changes[i].change : 0;
    return log_line_has(before, COLUMN_S) && log_line_has(after, COLUMN_S) &&
           (uint8_t)(s - INTERRUPT_PUSHES) == after->values[COLUMN_S];
}

/* b2 gives the registers as they are when the next instruction starts, so each line has those of the one after. */
static void pass_on_registers(struct log_reader *reader)
{
    struct log_line *line = &reader->next->is;
    for (enum log_column column = COLUMN_A; column <= COLUMN_P; column++) {
        int64_t after = line->values[column];
        line->values[column] = reader->registers_after[column];
        line->places[column] = -1;
        reader->registers_after[column] = after;
    }
}

bool log_reader_advance(struct log_reader *reader, struct pw_error *error)
{
    struct log_entry *spare = reader->now;
    reader->now = reader->next;
    reader->next = spare;
    if (!read_entry(reader, reader->next, error))
        return false;
    if (reader->format == LOG_B2 && reader->next->exists)
        pass_on_registers(reader);
    else if (reader->format == LOG_B2) /* It never fills in its last line. */
        reader->now->is.has &= ~(1U << COLUMN_MNEMONIC);
    if (reader->format != LOG_MAME && reader->next->exists)
        reader->next->follows_interrupt |= shows_interrupt(&reader->now->is, &reader->next->is);
    return true;
}

static bool find_format(struct log_reader *reader, struct log_entry *entry)
{
    for (reader->format = 0; reader->format < LOG_FORMATS; reader->format++)
        if (log_line_read(reader->format, entry->text, &entry->is) && entry->is.kind == LINE_INSTRUCTION &&
            (reader->format != LOG_MAME || log_line_has(&entry->is, COLUMN_MNEMONIC)))
            return true;
    return false;
}

static bool start(struct log_reader *reader, struct pw_error *error)
{
    struct log_entry *first = reader->next = &reader->entries[1];
    reader->now = &reader->entries[0];
    reader->lines_read = 0;
    first->follows_interrupt = false;
    for (size_t lines = 0;; lines++) {
        if (!read_text(reader, first, error))
            return false;
        if (!first->exists && lines == 0)
            return error_set(error, PW_ERROR_FORMAT, "%s: there are no instructions in it", reader->path);
        if (!first->exists || lines == LONGEST_PREAMBLE_LINES)
            return error_set(error, PW_ERROR_FORMAT,
                             "%s: unknown format: it has no instructions as pitwall, beebjit, b2 or MAME trace them",
                             reader->path);
        if (find_format(reader, first))
            break;
    }
    if (reader->format == LOG_B2) {
        pass_on_registers(reader);
        first->is.has &= ~(unsigned)REGISTER_COLUMNS;
    }
    return log_reader_advance(reader, error);
}

bool log_reader_open(struct log_reader *reader, const char *path, struct pw_error *error)
{
    reader->path = path;
    reader->stream = fopen(path, "rb");
    return reader->stream ? start(reader, error) : error_set(error, PW_ERROR_FILE, "%s: %s", path, strerror(errno));
}

void log_reader_close(struct log_reader *reader)
{
    if (reader->stream)
        fclose(reader->stream);
}

bool log_reader_restart(struct log_reader *reader, struct pw_error *error)
{
    if (fseek(reader->stream, 0, SEEK_SET) != 0)
        return error_set(error, PW_ERROR_FILE, "%s: finding a start reads it twice, so it must be a file",
                         reader->path);
    return start(reader, error);
}

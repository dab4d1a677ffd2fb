#include "monitor/notes.h"

#include "monitor/monitor_parts.h"

#include <string.h>

enum { FAULTS_SHOWN = 5, LONGEST_COMMENT = 1000 };

/* A breakpoint and its line. One line may have several. */
struct noted_breakpoint {
    unsigned number;
    char *command;
    bool is_disabled;
};

struct notebook {
    struct monitor *monitor;
    char *path, *name; /* the former is NULL if no file is kept */
    char *text;
    struct noted_breakpoint *breakpoints;
    const struct note *obeying; /* the line whose breakpoint is being set */
    unsigned loads;             /* of symbols, when the lines were last tried */
    bool has_faults;
    pw_turn_function *take_turn;
    void *turn_context;
};

static void free_notebook(void *part)
{
    struct notebook *book = part;
    for (size_t i = 0; i < arrlenu(book->breakpoints); i++)
        free(book->breakpoints[i].command);
    arrfree(book->breakpoints);
    free(book->path);
    free(book->name);
    free(book->text);
    free(book);
}

static struct notebook *notebook_of(struct monitor *monitor)
{
    struct notebook *book = monitor_part(monitor, "notes");
    if (!book) {
        book =
            memory_copy(&(struct notebook){monitor, .name = text_copy("notes"), .text = text_copy("")}, sizeof *book);
        monitor_set_part(monitor, "notes", book, free_notebook);
    }
    return book;
}

static void replace(char **held, char *text)
{
    free(*held);
    *held = text;
}

/* From the text to the debugger */

static void drop_breakpoints_not_in(struct notebook *book, const struct note *notes)
{
    struct debugger *debugger = book->monitor->debugger;
    for (size_t i = arrlenu(book->breakpoints); i--;) {
        struct noted_breakpoint *noted = &book->breakpoints[i];
        struct breakpoint *breakpoint = breakpoint_find(debugger, noted->number);
        const struct note *line = NULL;
        for (size_t j = 0; j < arrlenu(notes) && !line; j++)
            line = notes[j].kind == NOTE_BREAKPOINT && strcmp(notes[j].words, noted->command) == 0 ? &notes[j] : NULL;
        if (line && breakpoint && line->is_disabled != noted->is_disabled)
            breakpoint_enable(debugger, breakpoint, !(noted->is_disabled = line->is_disabled));
        if (line)
            continue;
        if (breakpoint)
            breakpoint_delete(debugger, breakpoint);
        free(noted->command);
        arrdel(book->breakpoints, i);
    }
}

static bool set_breakpoint(struct notebook *book, const struct note *note, struct pw_error *error)
{
    for (size_t i = 0; i < arrlenu(book->breakpoints); i++)
        if (strcmp(book->breakpoints[i].command, note->words) == 0)
            return true;
    struct call call = call_start(book->monitor, note->words, error);
    book->obeying = note;
    bool is_set = call.command && call.command->run(&call);
    book->obeying = NULL;
    return is_set;
}

static bool take_up_line(struct notebook *book, const struct note *note, struct pw_error *error)
{
    const struct symbols *symbols = book->monitor->symbols;
    struct note_place place = {0};
    int64_t value;
    if (note->kind == NOTE_UNREADABLE)
        return error_set(error, PW_ERROR_FORMAT,
                         "expected label NAME ADDR, comment ADDR \"TEXT\", break, watch or catch");
    if (note->kind == NOTE_BREAKPOINT)
        return set_breakpoint(book, note, error);
    if (note->kind != NOTE_REMARK && !notes_find_place(symbols, note->place, &place))
        return error_set(error, PW_ERROR_FORMAT, "\"%.60s\" is no address or known name", note->place);
    return note->kind != NOTE_LABEL || !symbols_find(symbols, note->words, &value) ||
           (value == place.address && symbols_space(symbols, note->words) == place.space) ||
           error_set(error, PW_ERROR_FORMAT, "a later line gives %s another address", note->words);
}

static void take_up(struct notebook *book, bool reports)
{
    struct monitor *monitor = book->monitor;
    AUTO_NOTES notes = notes_parse(book->text);
    drop_breakpoints_not_in(book, notes);
    unsigned faults = 0;
    for (size_t i = 0; i < arrlenu(notes); i++) {
        struct pw_error error;
        if (!take_up_line(book, &notes[i], &error) && faults++ < FAULTS_SHOWN && reports)
            monitor_notice(monitor, "%s:%zu: %s; the line is kept, and not used", book->name, i + 1, error.message);
    }
    if (faults > FAULTS_SHOWN && reports)
        monitor_notice(monitor, "%s: and so are %u more", book->name, faults - FAULTS_SHOWN);
    book->has_faults = faults;
    book->loads = symbols_loads(monitor->symbols);
}

/* Takes the text. */
static void adopt(struct notebook *book, char *text)
{
    replace(&book->text, text);
    debugger_set_notes(book->monitor->debugger, book->name, text);
    take_up(book, true);
}

/* The bytes are kept as they are, so that lines which are not changed are written back the same. */
static char *as_text(const char *name, struct bytes bytes, struct pw_error *error)
{
    AUTO_FREE char *decoded = text_decode(bytes.data, bytes.size, error);
    if (decoded && bytes.size <= NOTES_FILE_LIMIT)
        return text_copy_part((const char *)bytes.data, bytes.size);
    if (decoded)
        error_set(error, PW_ERROR_LIMIT, "is larger than the limit of %zu MB", NOTES_FILE_LIMIT / MEGABYTES(1));
    error_prefix(error, "%s", name);
    return NULL;
}

static char *read_file(const char *path, const char *if_missing, struct pw_error *error)
{
    AUTO_FREE char *found = host_find_file(NULL, path);
    AUTO_BUFFER bytes = {0};
    if (!found)
        return text_copy(if_missing);
    return host_read_file(path, NOTES_FILE_LIMIT, &bytes, error) ? as_text(path, buffer_bytes(&bytes), error) : NULL;
}

bool notes_refresh(struct monitor *monitor, struct pw_error *error)
{
    struct notebook *book = notebook_of(monitor);
    /* A file that has gone is written again, whole, at the next change. */
    AUTO_FREE char *text = book->path ? read_file(book->path, book->text, error) : NULL;
    if (text && strcmp(text, book->text) != 0)
        adopt(book, memory_take(&text));
    else if (book->has_faults && book->loads != symbols_loads(monitor->symbols))
        take_up(book, false);
    else
        return text || !book->path;
    return true;
}

/* From the debugger to the text */

static bool store(const char *path, const char *text, struct pw_error *error)
{
    struct bytes bytes = {(const uint8_t *)text, strlen(text)};
    if (bytes.size > NOTES_FILE_LIMIT)
        return error_set(error, PW_ERROR_LIMIT, "notes are limited to %zu MB", NOTES_FILE_LIMIT / MEGABYTES(1));
    return !path || host_write_file(NULL, path, bytes, error); /* The run's guard keeps all else off this file. */
}

static bool change_in_turn(struct notebook *book, const struct note *note, bool removes, struct pw_error *error)
{
    if (!notes_refresh(book->monitor, error))
        return false;
    AUTO_FREE char *text = notes_edit(book->monitor->symbols, book->text, note, removes);
    if (strcmp(text, book->text) == 0)
        return true;
    if (!store(book->path, text, error))
        return false;
    replace(&book->text, memory_take(&text));
    if (note->kind != NOTE_BREAKPOINT)
        debugger_set_notes(book->monitor->debugger, book->name, book->text);
    return true;
}

static bool change(struct notebook *book, const struct note *note, bool removes, struct pw_error *error)
{
    bool takes_turn = book->path && book->take_turn;
    if (takes_turn)
        book->take_turn(book->turn_context, book->path);
    bool is_changed = change_in_turn(book, note, removes, error);
    if (takes_turn)
        book->take_turn(book->turn_context, NULL);
    return is_changed;
}

void notes_set_hook(struct monitor *monitor, pw_turn_function *hook, void *context)
{
    notebook_of(monitor)->take_turn = hook;
    notebook_of(monitor)->turn_context = context;
}

bool notes_keep(struct monitor *monitor, const char *path, struct pw_error *error)
{
    struct notebook *book = notebook_of(monitor);
    AUTO_FREE char *found = host_find_file(NULL, path);
    AUTO_FREE char *kept = book->path ? host_find_file(NULL, book->path) : NULL;
    if (book->path && (found && kept ? strcmp(found, kept) : strcmp(path, book->path)) == 0)
        return notes_refresh(monitor, error);
    AUTO_FREE char *text = host_may_write(monitor->emulator->files, path, error) ? read_file(path, "", error) : NULL;
    if (!text)
        return false;
    AUTO_NOTES unfiled = notes_parse(book->path ? "" : book->text);
    AUTO_NOTES filed = notes_parse(text);
    for (size_t i = 0; i < arrlenu(unfiled); i++) {
        if (unfiled[i].kind == NOTE_REMARK || unfiled[i].kind == NOTE_UNREADABLE)
            continue;
        for (size_t j = 0; j < arrlenu(filed) && unfiled[i].kind != NOTE_BREAKPOINT; j++)
            if (notes_are_rivals(monitor->symbols, &filed[j], &unfiled[i]) &&
                (strcmp(filed[j].words, unfiled[i].words) != 0 || strcmp(filed[j].place, unfiled[i].place) != 0))
                return error_set(error, PW_ERROR_USAGE,
                                 "%s:%zu: this differs from the note made here for %s; remove one of them", path, j + 1,
                                 unfiled[i].place);
        replace(&text, notes_edit(monitor->symbols, text, &unfiled[i], false));
    }
    if ((unfiled || !found) && !store(path, text, error))
        return false;
    host_protect(monitor->emulator->files, path, "the notes of this run");
    replace(&book->path, text_copy(path));
    replace(&book->name, text_copy(path));
    adopt(book, memory_take(&text));
    return true;
}

bool notes_load(struct monitor *monitor, const char *name, struct bytes bytes, struct pw_error *error)
{
    struct notebook *book = notebook_of(monitor);
    if (book->path)
        return error_set(error, PW_ERROR_USAGE, "the notes are being kept in %s", book->path);
    char *text = as_text(name, bytes, error);
    if (!text)
        return false;
    replace(&book->name, text_copy(name));
    adopt(book, text);
    return true;
}

const char *notes_text(struct monitor *monitor)
{
    return notebook_of(monitor)->text;
}

const char *notes_path(struct monitor *monitor)
{
    return notebook_of(monitor)->path;
}

bool notes_set_label(struct monitor *monitor, const char *name, const char *place, struct pw_error *error)
{
    if (!symbols_is_good_label(name))
        return error_set(error, PW_ERROR_USAGE,
                         "\"%.60s\" is no name: start with a letter or _, and go on with those or digits", name);
    if (!place && notes_refresh(monitor, NULL) && !symbols_is_noted(monitor->symbols, name))
        return error_set(error, PW_ERROR_USAGE, "%s is not a label of your notes", name);
    return change(notebook_of(monitor), &(struct note){NOTE_LABEL, (char *)name, .place = (char *)place}, !place,
                  error);
}

bool notes_set_comment(struct monitor *monitor, const char *place, const char *words, struct pw_error *error)
{
    words = words ? words : "";
    if (strpbrk(words, "\r\n") || strlen(words) > LONGEST_COMMENT)
        return error_set(error, PW_ERROR_USAGE, "a comment is one line, of up to %d bytes", LONGEST_COMMENT);
    return change(notebook_of(monitor), &(struct note){NOTE_COMMENT, (char *)words, .place = (char *)place}, !*words,
                  error);
}

enum memory_space notes_comment_space(const struct symbols *symbols, enum memory_space space, uint16_t address,
                                      bool removes)
{
    return space == SPACE_CPU || removes ? symbols_comment_space(symbols, space, address) : space;
}

/* Whether it is a name, with perhaps a number added, that gives the address. */
static bool stands_for(const struct symbols *symbols, const char *typed, uint16_t address)
{
    size_t length = typed ? symbols_name_length(symbols, typed) : 0;
    struct note_place found;
    return length && typed[length] != ':' && notes_find_place(symbols, typed, &found) && found.address == address;
}

char *notes_place(const struct symbols *symbols, const char *typed, struct note_place place)
{
    AUTO_FREE char *bank = text_format("%s%s", space_short_name(place.space), place.space == SPACE_CPU ? "" : ":");
    if (typed && text_starts_with(typed, bank))
        typed += strlen(bank);
    AUTO_FREE char *name = typed ? text_copy_part(typed, symbols_name_length(symbols, typed)) : NULL;
    bool follows_file = stands_for(symbols, typed, place.address) && !symbols_is_noted(symbols, name);
    return follows_file ? text_format("%s%s", bank, typed) : text_format("%s&%04X", bank, place.address);
}

/* Breakpoints */

static void append_end(struct buffer *out, const struct symbols *symbols, const struct expression *typed,
                       uint16_t address)
{
    if (typed && stands_for(symbols, expression_text(typed), address))
        buffer_append_text(out, expression_text(typed));
    else
        buffer_printf(out, "&%04X", address);
}

/* The command that would set it again in another run, where pc and variables would not mean the same. */
static char *command_for(const struct symbols *symbols, const struct breakpoint *breakpoint)
{
    static const char *const starts[] = {
        [BREAK_EXECUTE] = "break ", [BREAK_READ] = "watch ",   [BREAK_WRITE] = "watch ",  [BREAK_ACCESS] = "watch ",
        [BREAK_IRQ] = "catch irq",  [BREAK_NMI] = "catch nmi", [BREAK_BRK] = "catch brk", [BREAK_LINE] = "catch line"};
    const struct anchor *anchor = &breakpoint->anchor;
    struct buffer out = {0};
    buffer_append_text(&out, starts[breakpoint->kind]);
    if (anchor->file) {
        const char *quote = strpbrk(anchor->file, " \t#") ? "\"" : "";
        buffer_printf(&out, "%s%s:%u%s", quote, anchor->file, anchor->line, quote);
    } else if (breakpoint->kind == BREAK_LINE) {
        buffer_printf(&out, " %u", breakpoint->first);
    } else if (breakpoint->kind < BREAK_IRQ) {
        append_end(&out, symbols, anchor->first, breakpoint->first);
    }
    if (breakpoint->last > breakpoint->first) {
        buffer_append_text(&out, "..");
        append_end(&out, symbols, anchor->last, breakpoint->last);
    }
    bool has_label_of_bank = anchor->first && stands_for(symbols, expression_text(anchor->first), breakpoint->first) &&
                             expression_space(anchor->first, breakpoint->first) == breakpoint->space;
    if (breakpoint->space != SPACE_CPU && !has_label_of_bank)
        buffer_printf(&out, " bank %s", space_short_name(breakpoint->space));
    if (breakpoint->kind == BREAK_READ || breakpoint->kind == BREAK_ACCESS)
        buffer_append_text(&out, breakpoint->kind == BREAK_READ ? " read" : " access");
    if (breakpoint->condition)
        buffer_printf(&out, " if %s", expression_text(breakpoint->condition));
    return buffer_take(&out);
}

/* The breakpoint itself has changed, whether or not the file can be. */
static bool change_breakpoint(struct notebook *book, const char *command, bool is_disabled, bool removes)
{
    struct pw_error error;
    struct note note = {NOTE_BREAKPOINT, (char *)command, .is_disabled = is_disabled};
    if (change(book, &note, removes, &error))
        return true;
    monitor_notice(book->monitor, "The notes are not up to date: %s", error.message);
    return false;
}

void notes_add_breakpoint(struct monitor *monitor, const struct breakpoint *breakpoint)
{
    struct notebook *book = notebook_of(monitor);
    const struct note *line = book->obeying;
    if (breakpoint->action)
        return;
    struct noted_breakpoint noted = {breakpoint->number,
                                     line ? text_copy(line->words) : command_for(monitor->symbols, breakpoint),
                                     line && line->is_disabled};
    if (noted.is_disabled)
        breakpoint_enable(monitor->debugger, breakpoint_find(monitor->debugger, noted.number), false);
    if (line || change_breakpoint(book, noted.command, false, false))
        arrput(book->breakpoints, noted);
    else
        free(noted.command);
}

static bool is_switched_off(const struct breakpoint *breakpoint)
{
    return breakpoint->disabled && !breakpoint->is_lost;
}

/* Brings one line up to date. False if none needs it. */
static bool follow_one(struct notebook *book)
{
    const struct debugger *debugger = book->monitor->debugger;
    AUTO_FREE char *command = NULL;
    for (size_t i = 0; i < arrlenu(book->breakpoints) && !command; i++) {
        struct noted_breakpoint *noted = &book->breakpoints[i];
        const struct breakpoint *breakpoint = breakpoint_find(debugger, noted->number);
        if (!breakpoint) {
            command = noted->command;
            arrdel(book->breakpoints, i);
        } else if (is_switched_off(breakpoint) != noted->is_disabled) {
            command = text_copy(noted->command);
            noted->is_disabled = !noted->is_disabled;
        }
    }
    bool remains = false, is_disabled = true;
    for (size_t i = 0; command && i < arrlenu(book->breakpoints); i++) {
        if (strcmp(book->breakpoints[i].command, command) == 0) {
            remains = true;
            is_disabled = is_disabled && book->breakpoints[i].is_disabled;
        }
    }
    return command && change_breakpoint(book, command, is_disabled, !remains);
}

void notes_follow_breakpoints(struct monitor *monitor)
{
    while (follow_one(notebook_of(monitor)))
        continue;
}

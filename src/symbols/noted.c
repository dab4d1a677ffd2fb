/* The user's labels and comments, which lie over what files say and outlast every load. */
#include "base/ascii.h"
#include "base/text.h"
#include "symbols/beebasm/statements.h"
#include "symbols/notes.h"
#include "symbols/table.h"

#include <string.h>

enum { ADDRESSES = 0x10000 };

bool symbols_is_good_label(const char *name)
{
    size_t length = strlen(name);
    for (const char *at = name; *at; at++)
        if (!ascii_is_alphanumeric(*at) && !strchr("_.@%$", *at) && (uint8_t)*at < 0x80)
            return false;
    return name_can_be_typed(name) && length <= SYMBOL_NAME_LIMIT && name[length - 1] != '.' && !strstr(name, "..");
}

void notes_lift(struct symbols *symbols)
{
    for (struct symbol *symbol = symbols->by_name; symbol; symbol = symbol->hh.next) {
        if (symbol->is.kind == SYMBOL_NOTED)
            symbol->is = symbol->beneath;
    }
    for (size_t space = 0; space < SPACE_COUNT; space++) {
        for (size_t i = 0; symbols->noted[space] && i < ADDRESSES; i++)
            free(symbols->noted[space]->comments[i]);
        free(memory_take(&symbols->noted[space]));
    }
}

static struct space_notes *make_notes_of(struct symbols *symbols, enum memory_space space)
{
    if (!symbols->noted[space])
        symbols->noted[space] = memory_new(sizeof(struct space_notes));
    return symbols->noted[space];
}

static void lay_label(struct symbols *symbols, const char *name, struct note_place place, unsigned order)
{
    struct symbol *symbol = symbols_make_entry(symbols, name);
    if (symbol->is.kind != SYMBOL_NOTED)
        symbol->beneath = symbol->is;
    symbol->is = (struct definition){symbol->is.name, place.address, SYMBOL_NOTED, .weight = order, place.space};
    if (place.space != SPACE_CPU)
        make_notes_of(symbols, place.space);
}

static void lay_comment(struct symbols *symbols, const char *text, struct note_place place)
{
    char **comment = &make_notes_of(symbols, place.space)->comments[place.address];
    AUTO_FREE char *earlier = *comment;
    *comment = earlier ? text_format("%.1000s; %s", earlier, text) : text_copy(text);
}

void notes_lay(struct symbols *symbols)
{
    struct note_place place;
    const struct note *notes = symbols->notes;
    for (unsigned i = 0; i < arrlenu(notes); i++)
        if (notes[i].kind == NOTE_LABEL && notes_find_place(symbols, notes[i].place, &place))
            lay_label(symbols, notes[i].words, place, i);
    for (unsigned i = 0; i < arrlenu(notes); i++)
        if (notes[i].kind == NOTE_COMMENT && notes_find_place(symbols, notes[i].place, &place))
            lay_comment(symbols, notes[i].words, place);
}

void symbols_set_paging(struct symbols *symbols, const struct machine *machine)
{
    symbols->paging = machine;
}

static enum memory_space bank_of(const struct symbols *symbols, enum memory_space space, uint16_t address)
{
    return symbols->paging ? machine_space_with(symbols->paging, space, address) : space;
}

const struct space_notes *notes_of_bank(const struct symbols *symbols, enum memory_space space, uint16_t address)
{
    return symbols->notes ? symbols->noted[bank_of(symbols, space, address)] : NULL;
}

void symbols_set_notes(struct symbols *symbols, const char *text)
{
    symbols_catch_up(symbols);
    notes_lift(symbols);
    notes_free(&symbols->notes);
    symbols->notes = notes_parse(text);
    symbols->loads++;
    buffer_free(&symbols->warning);
    symbols_rebuild(symbols);
}

bool symbols_is_noted(const struct symbols *symbols, const char *name)
{
    const struct symbol *symbol = symbols_entry(symbols, name, strlen(name));
    return symbol && symbol->is.kind == SYMBOL_NOTED;
}

enum memory_space symbols_comment_space(const struct symbols *symbols, enum memory_space space, uint16_t address)
{
    const struct space_notes *bank = notes_of_bank(symbols, space, address);
    return bank && bank->comments[address] ? bank_of(symbols, space, address) : SPACE_CPU;
}

const char *symbols_noted_comment(const struct symbols *symbols, enum memory_space space, uint16_t address)
{
    const struct space_notes *notes = symbols->noted[symbols_comment_space(symbols, space, address)];
    return notes ? notes->comments[address] : NULL;
}

static const char *comment_in(const char *line)
{
    const char *comment = line ? beebasm_find(line, ";\\") : "";
    return *comment ? comment : NULL;
}

unsigned symbols_comment_lines(struct symbols *symbols, const struct source_place *place)
{
    enum { MOST = 16 };
    const char *line = symbols_source_line(symbols, place->file, place->line), *comment = comment_in(line);
    unsigned count = 0;
    for (const char *next;
         comment && count < MOST && (next = symbols_source_line(symbols, place->file, place->line + count + 1));
         count++) {
        const char *start = beebasm_skip_spaces(next);
        if (*start != *comment || start - next != comment - line)
            break;
    }
    return count;
}

char *symbols_comment(struct symbols *symbols, enum memory_space space, uint16_t address)
{
    const char *noted = symbols_noted_comment(symbols, space, address);
    struct source_place place;
    if (noted || !symbols_source_at(symbols, address, &place) || place.address != address || place.differs)
        return noted ? text_copy(noted) : NULL;
    AUTO_BUFFER text = {0};
    for (unsigned i = 0, more = symbols_comment_lines(symbols, &place); i <= more; i++) {
        const char *comment = comment_in(symbols_source_line(symbols, place.file, place.line + i));
        if (comment && *(comment += strspn(comment, ";\\ \t")))
            buffer_printf(&text, "%s%s", text.size ? " " : "", comment);
    }
    return text.size ? buffer_take(&text) : NULL;
}

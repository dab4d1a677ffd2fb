/* Addresses to source lines, and back. */
#include "symbols/table.h"

#include <string.h>

enum { PAGE_BYTES = 256, SIDEWAYS_START = 0x8000 };

void sources_index(struct sources *sources)
{
    for (size_t page = 0; page < COUNT_OF(sources->pages); page++)
        arrfree(sources->pages[page]);
    for (size_t i = 0; i < arrlenu(sources->files); i++) {
        const struct source_file *file = sources->files[i];
        for (const struct source_span *span = file->spans; span && span < file->spans + arrlenu(file->spans); span++) {
            size_t last = (span->address + MIN(span->size, UINT16_MAX + 1U) - 1) / PAGE_BYTES;
            for (size_t page = span->address / PAGE_BYTES; page <= MIN(last, COUNT_OF(sources->pages) - 1); page++)
                arrput(sources->pages[page], ((struct filed_span){file, span}));
        }
    }
}

void symbols_set_memory(struct symbols *symbols, memory_peeker *peek, const void *context)
{
    symbols->peek = peek;
    symbols->peek_context = context;
}

/* How well memory bears a span out. Overlays share addresses, so this is what tells which is there now. */
enum likeness { UNLIKE, UNTOLD, SAME_OPCODE, SAME_BYTES };

static enum likeness likeness_of(const struct symbols *symbols, const struct source_span *span)
{
    if (!symbols->peek || span->content == PW_CONTENT_UNKNOWN)
        return UNTOLD;
    unsigned same = 0;
    while (same < span->known &&
           symbols->peek(symbols->peek_context, (uint16_t)(span->address + same)) == span->bytes[same])
        same++;
    if (span->content == PW_CONTENT_CODE)
        return same == span->known ? SAME_BYTES : same ? SAME_OPCODE : UNLIKE;
    /* Data in RAM may have been changed. */
    return span->address < SIDEWAYS_START || (same && same == span->known) ? UNTOLD : UNLIKE;
}

static struct source_place place_of(const struct symbols *symbols, struct filed_span found)
{
    return (struct source_place){found.file->name, found.span->line, found.span->line_start, found.span->content,
                                 likeness_of(symbols, found.span) == UNLIKE};
}

static bool claims_more(const struct symbols *symbols, const struct source_span *span, const struct source_span *rival)
{
    enum likeness likeness = likeness_of(symbols, span), rivals = likeness_of(symbols, rival);
    if (likeness != rivals)
        return likeness > rivals;
    return span->kind != rival->kind ? span->kind > rival->kind : span->size <= rival->size;
}

static struct filed_span span_at(const struct symbols *symbols, uint16_t address)
{
    symbols_catch_up(symbols);
    const struct filed_span *page = symbols->sources.pages[address / PAGE_BYTES];
    struct filed_span best = {0};
    for (size_t i = 0; i < arrlenu(page); i++) {
        const struct source_span *span = page[i].span;
        if (address >= span->address && (unsigned)(address - span->address) < span->size &&
            (!best.span || claims_more(symbols, span, best.span)))
            best = page[i];
    }
    return best;
}

bool symbols_source_at(const struct symbols *symbols, uint16_t address, struct source_place *place)
{
    struct filed_span found = span_at(symbols, address);
    if (found.span)
        *place = place_of(symbols, found);
    return found.span;
}

enum pw_content symbols_content(const struct symbols *symbols, uint16_t address)
{
    const struct source_span *span = span_at(symbols, address).span;
    if (!span || likeness_of(symbols, span) == UNLIKE)
        return PW_CONTENT_UNKNOWN;
    return span->content == PW_CONTENT_CODE && address != span->address ? PW_CONTENT_OPERAND : span->content;
}

/* Past the line that is asked for, code comes before data, wherever that is. */
static bool comes_first(const struct source_span *span, const struct source_span *rival, unsigned line)
{
    bool is_passed_over = span->content == PW_CONTENT_DATA && span->line != line;
    if (is_passed_over != (rival->content == PW_CONTENT_DATA && rival->line != line))
        return !is_passed_over;
    return span->line != rival->line ? span->line < rival->line : span->line_start < rival->line_start;
}

bool symbols_source_find(const struct symbols *symbols, const char *file, unsigned line, struct source_place *place,
                         struct pw_error *error)
{
    symbols_catch_up(symbols);
    struct filed_span best = {sources_file_meant(&symbols->sources, file, error), NULL};
    if (!best.file)
        return false;
    for (size_t i = 0; i < arrlenu(best.file->spans); i++) {
        const struct source_span *span = &best.file->spans[i];
        if (span->line >= line && (!best.span || comes_first(span, best.span, line)))
            best.span = span;
    }
    if (!best.span)
        return error_set(error, PW_ERROR_USAGE, "%s has no code at or after line %u", best.file->name, line);
    *place = place_of(symbols, best);
    return true;
}

static int by_address(const void *a, const void *b)
{
    return *(const uint16_t *)a - *(const uint16_t *)b;
}

uint16_t *symbols_source_addresses(const struct symbols *symbols, const struct source_place *place)
{
    const struct source_span *spans = sources_file_meant(&symbols->sources, place->file, NULL)->spans;
    uint16_t *addresses = NULL;
    for (size_t i = 0; i < arrlenu(spans); i++)
        if (spans[i].line == place->line && spans[i].address == spans[i].line_start)
            arrput(addresses, spans[i].address);
    if (addresses)
        qsort(addresses, arrlenu(addresses), sizeof *addresses, by_address);
    return addresses;
}

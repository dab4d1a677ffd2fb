#include "symbols/beebasm/listing.h"

#include "base/ascii.h"
#include "base/containers.h"
#include "base/text.h"

#include <string.h>

enum { ADDRESS_DIGITS = 4 };

static bool is_hex_word(const char *text, size_t digits, int64_t *value)
{
    return symbols_read_digits(text, digits, 16, value) && (!text[digits] || ascii_is_space(text[digits]));
}

static bool read_row(const char *line, struct row *row)
{
    int64_t value;
    if (!is_hex_word(line, ADDRESS_DIGITS, &value))
        return false;
    *row = (struct row){.address = (uint16_t)value};
    const char *at = line + ADDRESS_DIGITS;
    for (; is_hex_word(at += strspn(at, " \t"), 2, &value) && row->size < ROW_BYTES; at += 2)
        row->bytes[row->size++] = (uint8_t)value;
    row->size_is_known = row->size > 0 && *at != '.';
    row->is_incbin = text_starts_with(at + strspn(at, ". \t"), "INCBIN");
    row->instruction = row->size > 0 && ascii_is_letter(*at) && !row->is_incbin ? at : NULL;
    return row->size > 0 || *at == '\0' || row->is_incbin;
}

static bool read_listed(const char *line, struct listed *listed)
{
    *listed = (struct listed){.text = line, .true_address = -1};
    if (line[0] == '.' && (ascii_is_letter(line[1]) || line[1] == '_') && !strpbrk(line, " \t="))
        listed->kind = LISTED_LABEL;
    else if (read_row(line, &listed->row))
        listed->kind = LISTED_ROW;
    else if (text_starts_with(line, "Macro ") && text_ends_with(line, ":"))
        listed->kind = LISTED_MACRO;
    else if (text_starts_with(line, "End macro "))
        listed->kind = LISTED_END_MACRO;
    else if (text_starts_with(line, "Saving file"))
        listed->kind = LISTED_SAVE;
    else
        return false;
    return true;
}

bool symbols_is_listing(char **lines)
{
    struct row first;
    if (*lines && read_row(*lines, &first))
        return true;
    bool has_label = false, has_row = false, has_instruction = false;
    for (struct listed listed; *lines && !has_instruction && !(has_label && has_row); lines++) {
        if (!read_listed(*lines, &listed))
            continue;
        has_label |= listed.kind == LISTED_LABEL;
        has_row |= listed.kind == LISTED_ROW;
        has_instruction = listed.kind == LISTED_ROW && listed.row.instruction;
    }
    return has_instruction || (has_label && has_row);
}

/* Labels after the last SAVE belong to the assembly before them. */
static void weigh(struct listed *listing)
{
    unsigned rows = 0, weight = 0;
    for (size_t i = 0, first = 0; i < arrlenu(listing); i++) {
        rows += listing[i].kind == LISTED_ROW;
        if (i + 1 < arrlenu(listing) && (listing[i].kind != LISTED_SAVE || !rows))
            continue;
        for (weight = rows ? rows : weight; first <= i; first++)
            listing[first].weight = weight;
        rows = 0;
    }
}

struct listed *beebasm_read_listing(char **lines)
{
    struct listed *listing = NULL, listed;
    for (unsigned i = 0; lines[i]; i++) {
        if (read_listed(lines[i], &listed)) {
            listed.line = i + 1;
            arrput(listing, listed);
        }
    }
    weigh(listing);
    return listing;
}

void beebasm_free_listing(struct listed **listing)
{
    for (size_t i = 0; i < arrlenu(*listing); i++)
        free((*listing)[i].true_name);
    arrfree(*listing);
}

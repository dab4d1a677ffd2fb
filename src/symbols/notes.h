/* The text of a notes file: see docs/symbols.md. It is changed a line at a time, and all else stays byte for byte. */
#ifndef PITWALL_SYMBOLS_NOTES_H
#define PITWALL_SYMBOLS_NOTES_H
#include "symbols/symbols.h"

#define NOTES_FILE_LIMIT MEGABYTES(4)

enum note_kind { NOTE_REMARK, NOTE_LABEL, NOTE_COMMENT, NOTE_BREAKPOINT, NOTE_UNREADABLE };

/* A line. A blank one is a remark. */
struct note {
    enum note_kind kind;
    char *words; /* a label's name, a comment's text or a breakpoint's command */
    char *place; /* of a label or comment */
    bool is_disabled;
    size_t start, end, next; /* where it is in the text, without any remark after it; and where the next line is */
};

struct note *notes_parse(const char *text);
void notes_free(struct note **notes);
#define AUTO_NOTES SCOPED(notes_free) struct note *

struct note_place {
    enum memory_space space; /* SPACE_CPU for every bank */
    uint16_t address;
};

/* A number, or a name with perhaps a number added or taken away; either may have a bank in front, as in 14:&8003. */
bool notes_find_place(const struct symbols *symbols, const char *text, struct note_place *place);
/* Whether the notes have the same subject: a label's name, a comment's place or a breakpoint's command. */
bool notes_are_rivals(const struct symbols *symbols, const struct note *one, const struct note *other);
/* The text with the note in place of its rivals, or with `removes`, just without them. Release it with free. */
char *notes_edit(const struct symbols *symbols, const char *text, const struct note *note, bool removes);
#endif

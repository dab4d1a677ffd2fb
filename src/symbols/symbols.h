/* Names for addresses, and the source lines behind them. docs/symbols.md lists the forms of file.
 * A string that is returned as const lasts until the next load. */
#ifndef PITWALL_SYMBOLS_SYMBOLS_H
#define PITWALL_SYMBOLS_SYMBOLS_H
#include "base/host.h"
#include "machine/spaces.h"

#include <pitwall/symbols.h>

#define SYMBOLS_FILE_LIMIT MEGABYTES(16)
enum { SYMBOL_NAME_LIMIT = 255 };

struct symbols;

struct symbols *symbols_new(void);
void symbols_free(struct symbols *symbols);

/* Each adds to what is known. A name that is loaded again takes its new value, and a file that is loaded again takes
 * the place of what it held before. A failure changes nothing. The file and its sources are kept from being written. */
bool symbols_load_file(struct symbols *symbols, struct host_files *files, const char *path, struct pw_error *error);
/* `name` stands for the path in messages. */
bool symbols_load_text(struct symbols *symbols, const char *name, const char *text, struct pw_error *error);
/* The same, for a text known to be good, which is not read until something is looked up. Neither string is copied. */
void symbols_load_text_lazily(struct symbols *symbols, const char *name, const char *text);
/* Drops all that was loaded under that name. */
void symbols_forget(struct symbols *symbols, const char *name);
/* A BeebAsm source, which is matched with each listing that has been loaded or comes later. */
bool symbols_name_source_file(struct symbols *symbols, struct host_files *files, const char *path,
                              struct pw_error *error);
void symbols_name_source_text(struct symbols *symbols, const char *name, const char *text);
void symbols_forget_source(struct symbols *symbols, const char *name);
/* Fails if one of those neither matches a listing nor is included by one that does. */
bool symbols_check_sources(const struct symbols *symbols, struct pw_error *error);
/* Reads each symbol file and source again, and stops at the first that cannot be read. */
bool symbols_reload(struct symbols *symbols, struct host_files *files, struct pw_error *error);
/* How many loads there have been. */
unsigned symbols_loads(const struct symbols *symbols);
/* What the user should be told about the last load, as whole lines, or NULL. */
const char *symbols_warning(const struct symbols *symbols);

/* Names */

/* The length of the name at the start of `text`, or 0: letters, digits, `_`, `@` and inner dots, as in Start.loop.
 * It goes on past other signs only if that makes a known name, as in Start::loop or count%, so `a?b:c` is safe. */
size_t symbols_name_length(const struct symbols *symbols, const char *text);
/* Where a name's value is kept, through all later loads; or NULL. Unless it must be `whole`, `loop` will do for
 * Start.loop if no other scope has one. A dot in front makes no difference. */
const int64_t *symbols_cell(const struct symbols *symbols, const char *name, bool whole);
bool symbols_find(const struct symbols *symbols, const char *name, int64_t *value);
/* The bank that a label of the notes belongs to; SPACE_CPU for any other name. */
enum memory_space symbols_space(const struct symbols *symbols, const char *name);
/* Why a name that a file has mentioned has no value, as words to follow it; or NULL. */
const char *symbols_why_unknown(const struct symbols *symbols, const char *name);
/* A label whose address a listing does not vouch for, if one has been looked up; or NULL. Each is given once. */
const char *symbols_take_doubt(struct symbols *symbols);
/* A variable has taken this name, so from now on the symbol is shown with a dot in front. */
void symbols_shadow(struct symbols *symbols, const char *name);
/* The known name that is most like this one, or NULL if none is near. */
const char *symbols_suggest(const struct symbols *symbols, const char *name);
/* The one of `count` names that is most like this one, or NULL: for commands and variables. */
const char *symbols_most_like(const char *name, const char *const *names, size_t count);
/* In alphabetical order; NULL past the last. */
const char *symbols_name(const struct symbols *symbols, size_t index);
size_t symbols_count(const struct symbols *symbols);

/* Addresses. Whatever name is given for an address evaluates to it. Notes that belong to a bank count if that is
 * `space`, or if `space` does not reach the address and the bank is paged in. */

/* The machine must outlive the symbols. */
void symbols_set_paging(struct symbols *symbols, const struct machine *machine);

/* How far past a name an address may be: a place in a routine, or an instruction's operand. */
enum symbol_reach { REACH_EXACT = 0, REACH_OPERAND = 1, REACH_ROUTINE = 1023 };

/* The best name at or before an address, and the distance from it; NULL if there is none in reach. */
const char *symbols_at(const struct symbols *symbols, enum memory_space space, uint16_t address,
                       enum symbol_reach reach, unsigned *offset);
/* "Name" or "Name+26", or NULL if there is no name in reach. Release it with free. */
char *symbols_label(const struct symbols *symbols, enum memory_space space, uint16_t address, enum symbol_reach reach);
/* symbols_label with REACH_ROUTINE, or else "&4A91". Release it with free. */
char *symbols_describe(const struct symbols *symbols, enum memory_space space, uint16_t address);

/* Notes: see notes.h */

/* The labels and comments in the text take the place of any before. It counts as a load. */
void symbols_set_notes(struct symbols *symbols, const char *text);
bool symbols_is_good_label(const char *name);
bool symbols_is_noted(const struct symbols *symbols, const char *name);
/* NULL if there is none. */
const char *symbols_noted_comment(const struct symbols *symbols, enum memory_space space, uint16_t address);
/* The bank that that comment belongs to; otherwise SPACE_CPU. */
enum memory_space symbols_comment_space(const struct symbols *symbols, enum memory_space space, uint16_t address);
/* That, or else the comment of the source line that starts there, or NULL. Release it with free. */
char *symbols_comment(struct symbols *symbols, enum memory_space space, uint16_t address);

/* Source, from ld65 debug files, or BeebAsm's listings and their sources */

/* Where overlays share an address, what is in memory chooses between them. */
typedef uint8_t memory_peeker(const void *context, uint16_t address);
void symbols_set_memory(struct symbols *symbols, memory_peeker *peek, const void *context);

struct source_place {
    const char *file; /* as the debug file names it */
    unsigned line;    /* from 1 */
    uint16_t address; /* of the line's first byte */
    enum pw_content content;
    bool differs; /* memory holds something else */
};

/* The line that made the byte at an address. */
bool symbols_source_at(const struct symbols *symbols, uint16_t address, struct source_place *place);
/* What the source says is there, unless memory says otherwise. */
enum pw_content symbols_content(const struct symbols *symbols, uint16_t address);
/* How many of the lines after a place only carry its comment on. */
unsigned symbols_comment_lines(struct symbols *symbols, const struct source_place *place);
/* The first line at or after `line` that made any bytes. `file` may have more or fewer leading folders than the debug
 * file gives, so long as only one file fits. */
bool symbols_source_find(const struct symbols *symbols, const char *file, unsigned line, struct source_place *place,
                         struct pw_error *error);
/* The file that is meant, as places name it. */
const char *symbols_source_name(const struct symbols *symbols, const char *file, struct pw_error *error);
/* Each address at which a place's line starts: a macro's body has several. Release it with arrfree. */
uint16_t *symbols_source_addresses(const struct symbols *symbols, const struct source_place *place);
/* The files that made any bytes, as places name them; NULL past the last. */
const char *symbols_source_file(const struct symbols *symbols, size_t index);
/* Text for a source file, in place of any on disk. It is copied. The name is matched as in symbols_source_find. */
void symbols_add_source(struct symbols *symbols, const char *name, const char *text);
/* These take a place's `file`. A line comes without its line feed; NULL if there is no such line or no text. */
const char *symbols_source_line(struct symbols *symbols, const char *file, unsigned line);
/* Where the file is on disk, as an absolute path, or NULL if it is not found. */
const char *symbols_source_path(struct symbols *symbols, const char *file);
#endif

/* Names for addresses, expressions, and source lines. The manual is symbols.md.
 * A string that is returned as const lasts until symbols or sources are next loaded. */
#ifndef PITWALL_SYMBOLS_H
#define PITWALL_SYMBOLS_H
#include <pitwall/inspecting.h>

PW_BEGIN_DECLARATIONS

enum { PW_SYMBOL_NAME_LIMIT = 255 };

/* Breakpoints that the monitor set by name or by line follow what is loaded. Warnings go to the output function. */
bool pw_load_symbols(struct pw_machine *machine, const char *path, struct pw_error *error);
/* The same, with a file's contents. `name` stands for its path. */
bool pw_load_symbol_bytes(struct pw_machine *machine, const char *name, const uint8_t *bytes, size_t size,
                          struct pw_error *error);
/* A BeebAsm source. It is matched with each listing that has been loaded or comes later, so files may come in any
 * order, and those that it includes may be given in the same way. These two fail only if it cannot be read. */
bool pw_load_source(struct pw_machine *machine, const char *path, struct pw_error *error);
bool pw_load_source_bytes(struct pw_machine *machine, const char *name, const uint8_t *bytes, size_t size,
                          struct pw_error *error);
/* Call it once all are loaded. It fails, saying where they differ, if a source matches no listing and so is not used.
 */
bool pw_check_sources(const struct pw_machine *machine, struct pw_error *error);
/* By the name or path that it was loaded under. */
void pw_forget_source(struct pw_machine *machine, const char *name);
/* After a rebuild: reads the symbols, sources, notes and disc images from their files again, and boots. */
bool pw_reload(struct pw_machine *machine, struct pw_error *error);
/* It goes up with each load, and each change to a label or comment. */
unsigned pw_symbols_revision(const struct pw_machine *machine);

/* An expression, such as a symbol's name or "word(speed) > 100". */
bool pw_evaluate(struct pw_machine *machine, const char *expression, int64_t *value, struct pw_error *error);
/* One that is an address. `space` takes the bank that it names, as "14:&8003" and a bank's own label do, or else
 * PW_SPACE_CPU. */
bool pw_evaluate_place(struct pw_machine *machine, const char *expression, enum pw_space *space, uint16_t *address,
                       struct pw_error *error);
/* Only a symbol will do. */
bool pw_find_symbol(const struct pw_machine *machine, const char *name, int64_t *value);
/* In alphabetical order; NULL past the last. */
const char *pw_symbol_name(const struct pw_machine *machine, size_t index);

/* How far past a name an address may be: not at all, as the high byte of an operand, or as a place in a routine. */
enum pw_reach { PW_REACH_EXACT = 0, PW_REACH_OPERAND = 1, PW_REACH_ROUTINE = 1023 };

/* The best name at or before an address, or NULL. `offset`, which may be NULL, takes the distance from it. */
const char *pw_symbol_at(const struct pw_machine *machine, uint16_t address, enum pw_reach reach, unsigned *offset);
/* "Name" or "Name+26", which evaluates to the address; or NULL. Release it with pw_free. */
char *pw_label(const struct pw_machine *machine, uint16_t address, enum pw_reach reach);
/* The same, with that bank's labels in place of those of the one that is paged in. */
char *pw_label_in(const struct pw_machine *machine, enum pw_space space, uint16_t address, enum pw_reach reach);

/* Source */

enum pw_content { PW_CONTENT_UNKNOWN, PW_CONTENT_CODE, PW_CONTENT_OPERAND, PW_CONTENT_DATA };

/* What a BeebAsm source says that a byte is, unless memory holds other code. */
enum pw_content pw_content_at(const struct pw_machine *machine, uint16_t address);

struct pw_source_place {
    const char *file; /* as the symbols name it */
    unsigned line;    /* from 1 */
    uint16_t address; /* of the line's first byte */
    bool differs;     /* memory does not hold what the line made */
};

/* The line that made the byte at an address. */
bool pw_source_at(const struct pw_machine *machine, uint16_t address, struct pw_source_place *place);
/* The first line at or after `line` that made any bytes. `file` may have more or fewer leading folders than the
 * symbols give, so long as only one file fits. */
bool pw_source_find(const struct pw_machine *machine, const char *file, unsigned line, struct pw_source_place *place,
                    struct pw_error *error);
/* Gives up to `most` of the addresses at which a place's line starts, and returns how many there are: a macro's body
 * has several. */
size_t pw_source_addresses(const struct pw_machine *machine, const struct pw_source_place *place, uint16_t *addresses,
                           size_t most);
/* The files that made any bytes; NULL past the last. */
const char *pw_source_file(const struct pw_machine *machine, size_t index);
/* These two take a place's `file`. NULL if there is no such line, or the file is not found. */
const char *pw_source_line(struct pw_machine *machine, const char *file, unsigned line);
const char *pw_source_path(struct pw_machine *machine, const char *file);
/* Gives a source file's contents, in place of any on disk. */
bool pw_add_source(struct pw_machine *machine, const char *name, const uint8_t *bytes, size_t size,
                   struct pw_error *error);

PW_END_DECLARATIONS
#endif

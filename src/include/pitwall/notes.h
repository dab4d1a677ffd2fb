/* The user's own labels and comments, and the breakpoints that monitor commands set, as the text of a notes file.
 * symbols.md gives its form. Lines that cannot be used are kept, and reported to the output function. */
#ifndef PITWALL_NOTES_H
#define PITWALL_NOTES_H
#include <pitwall/inspecting.h>

PW_BEGIN_DECLARATIONS

/* Reads the file, making it if need be, and from then on keeps it up to date. */
bool pw_keep_notes(struct pw_machine *machine, const char *path, struct pw_error *error);
/* Called with the file's path before it is read to be changed, and with NULL afterwards, so that the host can make
 * processes that share it take turns. */
typedef void pw_turn_function(void *context, const char *path);
void pw_set_notes_hook(struct pw_machine *machine, pw_turn_function *hook, void *context);
/* For a host with no files: these take the place of the notes so far. `name` stands for a path in messages. */
bool pw_load_note_bytes(struct pw_machine *machine, const char *name, const uint8_t *bytes, size_t size,
                        struct pw_error *error);
/* All that the file would hold. It lasts until the notes next change. */
const char *pw_notes_text(struct pw_machine *machine);

/* A label is a symbol that comes before any file's. One that has the name already is moved. */
bool pw_set_label(struct pw_machine *machine, const char *name, uint16_t address, struct pw_error *error);
bool pw_remove_label(struct pw_machine *machine, const char *name, struct pw_error *error);
/* Whether a name, such as pw_symbol_at gives, is one of those. */
bool pw_is_own_label(const struct pw_machine *machine, const char *name);

/* One line of UTF-8. NULL or an empty one removes it. */
bool pw_set_comment(struct pw_machine *machine, uint16_t address, const char *text, struct pw_error *error);
/* NULL if there is none. It lasts as a symbol's name does. */
const char *pw_comment_at(const struct pw_machine *machine, uint16_t address);

/* The same three, for notes that belong to one bank. With PW_SPACE_CPU they are those above: a new note applies in
 * every bank, and a comment of the bank that is paged in is the one that is given or changed. */
bool pw_set_label_in(struct pw_machine *machine, const char *name, enum pw_space space, uint16_t address,
                     struct pw_error *error);
bool pw_set_comment_in(struct pw_machine *machine, enum pw_space space, uint16_t address, const char *text,
                       struct pw_error *error);
const char *pw_comment_in(const struct pw_machine *machine, enum pw_space space, uint16_t address);

PW_END_DECLARATIONS
#endif

/* The user's labels, comments and breakpoints, as the text of a notes file, and the file that is kept in step with it.
 * The file is read again before every change, so what an editor or git has put there stays. */
#ifndef PITWALL_MONITOR_NOTES_H
#define PITWALL_MONITOR_NOTES_H
#include "monitor/monitor.h"
#include "symbols/notes.h"

#include <pitwall/notes.h>

/* The file need not exist. Notes that are in no file yet are added to it. */
bool notes_keep(struct monitor *monitor, const char *path, struct pw_error *error);
void notes_set_hook(struct monitor *monitor, pw_turn_function *hook, void *context);
/* Takes the place of the notes, unless a file is kept. `name` stands for its path in messages. */
bool notes_load(struct monitor *monitor, const char *name, struct bytes bytes, struct pw_error *error);
/* Takes up what has changed in the file, and tries again the lines that lacked a symbol. */
bool notes_refresh(struct monitor *monitor, struct pw_error *error);
const char *notes_text(struct monitor *monitor);
/* NULL if none is kept. */
const char *notes_path(struct monitor *monitor);

/* `place` is as notes_find_place takes it. Without a place or words, it is removed. */
bool notes_set_label(struct monitor *monitor, const char *name, const char *place, struct pw_error *error);
bool notes_set_comment(struct monitor *monitor, const char *place, const char *words, struct pw_error *error);
/* The space to change a comment in, so that it is the one on show which is removed, or replaced if no bank is named. */
enum memory_space notes_comment_space(const struct symbols *symbols, enum memory_space space, uint16_t address,
                                      bool removes);
/* How a place is written: as it was typed if that follows a symbol file, or else in hex. Release it with free. */
char *notes_place(const struct symbols *symbols, const char *typed, struct note_place place);

struct breakpoint;
/* For one that a command has just set. */
void notes_add_breakpoint(struct monitor *monitor, const struct breakpoint *breakpoint);
/* After any may have been deleted, disabled or enabled. */
void notes_follow_breakpoints(struct monitor *monitor);
#endif

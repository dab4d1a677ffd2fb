/* Lines typed at a terminal, with editing, a history and completion. libedit can only wait for a whole line, so it
 * does that on a thread of its own, which never touches the machine. */
#ifndef PITWALL_CLI_LINE_EDITOR_H
#define PITWALL_CLI_LINE_EDITOR_H
#include <pitwall.h>

struct line_editor;

/* NULL if there are no descriptors to spare. */
struct line_editor *line_editor_new(void);
/* Abandons a line that is being typed. Accepts NULL. */
void line_editor_free(struct line_editor *editor);

enum line_news { LINE_NOT_YET, LINE_READY, LINE_CANCELLED, LINE_END_OF_INPUT };

/* Shows the prompt if it is not up already, completes words from the machine, and never waits. Free a line that is
 * ready with g_free. */
enum line_news line_editor_read(struct line_editor *editor, struct pw_machine *machine, char **line);
/* It can be read when line_editor_read has something to do. */
int line_editor_descriptor(const struct line_editor *editor);
#endif

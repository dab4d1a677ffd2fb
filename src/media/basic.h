/* BBC BASIC programs, to and from listings. docs/basic-files.md describes those; any program's listing gives the same
 * bytes again. */
#ifndef PITWALL_MEDIA_BASIC_H
#define PITWALL_MEDIA_BASIC_H
#include "base/buffer.h"
#include "base/error.h"

#define BASIC_TEXT_LIMIT MEGABYTES(1)
enum { BASIC_PROGRAM_LIMIT = 0xffff };

/* Whether it is lines that each hold their own length, and then the end mark. Anything may follow that. */
bool basic_is_program(struct bytes bytes);
/* Each appends its result. What is already a program, basic_from_text takes as it is. */
bool basic_from_text(struct bytes text, struct buffer *program, struct pw_error *error);
bool basic_to_text(struct bytes program, struct buffer *text, struct pw_error *error);

/* Appends a .ssd that boots the program, or listing, of this name. */
bool basic_disc(const char *name, struct bytes bytes, struct buffer *disc, struct pw_error *error);
bool basic_is_named(const char *name);
/* For a file whose name says nothing: whether it is a program, or a listing with line numbers. */
bool basic_is_recognised(struct bytes bytes);

/* Between basic_from_text.c and basic_to_text.c */

enum { BASIC_CR = 0x0d, BASIC_END_MARK = 0xff, BASIC_LINE_HEAD = 4 };
#define BASIC_END_ESCAPE "\\{end}"
#define BASIC_POUND "£"

/* Appends what is stored for the text after a line's number. */
bool basic_body_from_text(const char *text, struct buffer *body, struct pw_error *error);
#endif

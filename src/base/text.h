/* Text as people save it, and text that is safe to show. Release each result with free. */
#ifndef PITWALL_BASE_TEXT_H
#define PITWALL_BASE_TEXT_H
#include "base/buffer.h"
#include "base/error.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"
#define WHITE_SPACE " \t\n\v\f\r"

/* UTF-8 with no BOM, in which every line ends in LF, be it saved with CRLF or CR. Bytes that are not UTF-8 become
 * U+FFFD. Refuses NUL bytes, which mean UTF-16 or no text at all. */
char *text_decode(const void *bytes, size_t size, struct pw_error *error);
/* A file, decoded so. */
char *text_read_file(const char *path, size_t limit, struct pw_error *error);
/* For a terminal: control codes, other than line feed and tab, and invalid bytes become U+FFFD. */
char *text_printable(const char *text);

char *text_copy(const char *text);
/* Of no more than the first `length` bytes. */
char *text_copy_part(const char *text, size_t length);
char *text_format(const char *format, ...) PRINTF_LIKE(1);

bool text_starts_with(const char *text, const char *start);
bool text_ends_with(const char *text, const char *end);
/* Cuts white space off the end, and returns the first character that is none. */
char *text_trim(char *text);
/* Ends the text at its first separator and returns it. `rest` moves past that, or becomes NULL if there is none. */
char *text_cut(char **rest, const char *separators);
#endif

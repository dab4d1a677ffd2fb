/* One line of BBC BASIC II, as it is stored: keywords are tokens, and the line numbers after GOTO and the like are
 * encoded. */
#ifndef PITWALL_MEDIA_BASIC_LINE_H
#define PITWALL_MEDIA_BASIC_LINE_H
#include "base/buffer.h"

#include <stdbool.h>

enum { BASIC_LAST_LINE = 32767, BASIC_LONGEST_LINE = 251, BASIC_LINE_NUMBER_TOKEN = 0x8d };

/* A character as it is typed, or BASIC_AS_IT_IS plus a byte to be stored whatever stands round it. */
typedef uint16_t basic_cell;
enum { BASIC_AS_IT_IS = 0x100 };

/* Appends what BASIC stores when these cells, which end with a 0, are typed after a line number. */
void basic_tokenise(const basic_cell *cells, struct buffer *out);

/* NULL, or 0, if there is no such keyword. */
const char *basic_keyword(uint8_t token);
uint8_t basic_token(const char *letters, size_t length);
/* REM and DATA: nothing after them is a token. */
bool basic_starts_text(uint8_t token);
/* From the bytes after BASIC_LINE_NUMBER_TOKEN. */
unsigned basic_line_number(const uint8_t bytes[3]);
#endif

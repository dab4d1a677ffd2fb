/* INI files in which a bad line is named and the rest still applies. */
#ifndef PITWALL_BASE_INI_FILE_H
#define PITWALL_BASE_INI_FILE_H
#include "base/buffer.h"
#include "base/error.h"

enum { INI_FILE_LONGEST_LINE = 190 };

/* Takes one `name = value`, or says what is wrong with it. */
typedef bool ini_file_function(void *context, const char *section, const char *name, const char *value,
                               struct pw_error *error);

/* The text is as text_decode gives it. Adds a line "PATH:LINE: cause" to `problems` for each bad one. */
void ini_file_parse(const char *path, const char *text, ini_file_function *take, void *context,
                    struct buffer *problems);
#endif

/* A BBC file as it is kept on another computer: under a safe name, with a .inf file for its addresses. */
#ifndef PITWALL_CLI_BBC_FILE_H
#define PITWALL_CLI_BBC_FILE_H
#include "base/buffer.h"
#include "base/error.h"

#include <pitwall/catalogues.h>

/* Free each string with g_free. */

/* With %XX for each control code and % sign. */
char *bbc_printable_name(const char *name);
/* A relative path that cannot leave its folder. $ is left out, and if nested, each directory becomes a folder. */
char *bbc_safe_path(const char *name, bool nested);

char *bbc_inf_text(const struct pw_disc_file *file);
/* Sets the name, addresses and access. */
bool bbc_inf_parse(const char *text, struct pw_disc_file *file, struct pw_error *error);
/* Up to eight digits, with or without &, $ or 0x. */
bool bbc_parse_hex(const char *text, uint32_t *number);

/* A BBC text file ends its lines with CR, and has the pound sign at &60. */
void bbc_text_to_host(struct bytes bytes, struct buffer *text);
bool bbc_text_from_host(const char *text, struct buffer *bytes, struct pw_error *error);
#endif

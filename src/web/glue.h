/* The little that the page needs beside the installed API, and the callbacks that it answers. */
#ifndef PITWALL_WEB_GLUE_H
#define PITWALL_WEB_GLUE_H
#include "base/host.h"

#include <pitwall.h>

PW_BEGIN_DECLARATIONS

/* A script cannot make a C function pointer, so these pass the page_ functions below. */
void web_listen(struct pw_machine *machine);
void web_watch_discs(struct pw_machine *machine);
bool web_list_members(const char *name, const uint8_t *bytes, size_t size, struct pw_error *error);

/* For the host's functions that fill a buffer. */
void web_append(struct buffer *buffer, struct bytes bytes);
/* A whole picture as a canvas takes it. Valid until the next call. */
const uint8_t *web_colour(const uint8_t *pixels);

PW_END_DECLARATIONS

void page_output(struct pw_machine *machine, enum pw_channel channel, const char *text);
/* What a disc that is new to the machine is to start as, or NULL. */
struct pw_image *page_kept_disc(struct pw_machine *machine, unsigned number, const struct pw_image *image);
void page_member(const char *member, const char *title);
#endif

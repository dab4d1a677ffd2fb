/* What `pitwall disc` does: list a disc image, copy files off it and on to it, and make a new one. */
#ifndef PITWALL_API_DISC_TOOL_H
#define PITWALL_API_DISC_TOOL_H
#include <pitwall/types.h>

#include <glib.h>

/* The words of the command line. Any but the image may be NULL, for an option that was not given. */
struct disc_request {
    const char *image, *format, *member;
    const char *side;        /* 0, or 1 or 2 for the other. A name that starts ":2." says the same */
    const char *name, *file; /* on the disc, and on this computer */
    const char *load, *exec, *title, *tracks, *boot;
    gboolean text, no_inf, locked, force;
    void (*warn)(const char *format, ...) __attribute__((format(printf, 1, 2)));
};

/* Each adds to out what belongs on standard output. A file named "-" goes there too. */
bool disc_tool_list(const struct disc_request *request, GString *out, struct pw_error *error);
bool disc_tool_get(const struct disc_request *request, GString *out, struct pw_error *error);
bool disc_tool_put(const struct disc_request *request, GString *out, struct pw_error *error);
bool disc_tool_new(const struct disc_request *request, GString *out, struct pw_error *error);
#endif

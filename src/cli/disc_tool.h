/* What the actions of `pitwall disc` share. */
#ifndef PITWALL_CLI_DISC_TOOL_H
#define PITWALL_CLI_DISC_TOOL_H
#include "base/error.h"
#include "store/kept_discs.h"

#include <glib.h>
#include <pitwall/catalogues.h>

/* The words of the command line. Any may be NULL, for what was not given. */
struct disc_request {
    const char *image, *format, *member;
    const char *side;        /* 0, or 1 or 2 for the other. A name that starts ":2." says the same */
    const char *name, *file; /* on the disc, and on this computer */
    const char *load, *exec, *title, *tracks, *boot;
    gboolean text, basic, no_inf, locked, force;
};

/* Each adds to out what belongs on standard output. A file named "-" goes there too. */
typedef bool disc_action(const struct disc_request *request, GString *out, struct pw_error *error);
disc_action disc_list, disc_get, disc_put, disc_new, disc_convert_file, disc_list_kept, disc_export;

typedef struct pw_catalogue Catalogue;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalogue, pw_catalogue_free)

/* Where on a disc a command is to look. */
struct disc_place {
    unsigned side;
    bool side_is_given;
    char volume;      /* 0 unless it is given */
    const char *name; /* without its drive */
};

bool disc_find_place(const struct disc_request *request, const char *name, struct disc_place *place,
                     struct pw_error *error);
/* Refuses a tape. */
struct pw_image *disc_open(const struct disc_request *request, struct pw_error *error);
struct pw_catalogue *disc_read_catalogue(const struct disc_request *request, const struct pw_image *image,
                                         unsigned side, struct pw_error *error);
/* Of the second side, if the first is DFS, no side is given, and the second is formatted. Otherwise NULL. */
struct pw_catalogue *disc_other_catalogue(const struct pw_image *image, const struct pw_catalogue *first,
                                          struct disc_place place);
/* To the request's file, in the format of its extension. */
bool disc_write_converted(const struct disc_request *request, const struct pw_image *image, struct pw_error *error);
/* With its directory. Free it with g_free. */
char *disc_full_name(const char *name, bool nested);
#endif

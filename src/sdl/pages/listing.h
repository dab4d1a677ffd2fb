/* What the browser shows of one place: a folder, or a zip or MMB. */
#ifndef PITWALL_SDL_PAGES_LISTING_H
#define PITWALL_SDL_PAGES_LISTING_H
#include <glib.h>
#include <pitwall.h>

enum entry_kind { ENTRY_PARENT, ENTRY_FOLDER, ENTRY_FILE, ENTRY_MEMBER };

struct entry {
    enum entry_kind kind;
    char *name;  /* of the file, or as pw_image_read takes a member */
    char *label; /* to be shown */
    char *order, *folded;
};

/* An array of struct entry in order, without hidden files, or unless `all_files` those that pitwall cannot open. */
GArray *listing_read(const char *place, bool all_files, struct pw_error *error);
/* An array of the indexes, as guint, of the entries that have each word of the filter, whatever its case or accents. */
GArray *listing_filter(const GArray *entries, const char *filter);
#endif

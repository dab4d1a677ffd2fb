/* What a filing system says is on a disc. */
#ifndef PITWALL_MEDIA_CATALOGUE_H
#define PITWALL_MEDIA_CATALOGUE_H
#include "media/disc.h"

/* The bits of the access byte in OSFILE and in .inf files. */
enum { ACCESS_READ = 1, ACCESS_WRITE = 2, ACCESS_EXECUTE = 4, ACCESS_LOCKED = 8 };

struct disc_file {
    char *name; /* in full, as "$.REVS" or "$.GAMES.REVS". It may hold control codes */
    uint32_t load, exec, length, sector;
    uint8_t access;
    bool is_directory;
    bool is_incomplete; /* the image lacks some of its sectors, which read as zeros */
    struct bytes bytes; /* with NULL data for a directory, and for a file that runs off the disc */
};

struct catalogue {
    const char *system; /* "DFS", "ADFS", "Opus DDOS" and so on */
    char volume;        /* A to H under Opus DDOS, and otherwise 0 */
    char *title;        /* may hold control codes */
    unsigned boot_option, sectors;
    unsigned own_sectors;    /* those that the filing system keeps for itself */
    struct disc_file *files; /* a growing array */
    struct side side;        /* which the files' bytes lie in. The first volume has it for all */
    struct catalogue *next;  /* another volume of the same side */
};

struct catalogue *catalogue_new(const char *system);
/* Frees all its volumes. Accepts NULL. */
void catalogue_free(struct catalogue *catalogue);
void catalogue_free_at(struct catalogue **catalogue);
#define AUTO_CATALOGUE SCOPED(catalogue_free_at) struct catalogue *

unsigned catalogue_free_sectors(const struct catalogue *catalogue);
/* Adds the file, taking over its name, with its bytes from the side. */
void catalogue_add(struct catalogue *catalogue, struct disc_file file, const struct side *side);
/* A name or title without the top bits, any ending CR or NUL, and trailing spaces. Release it with free. */
char *catalogue_text(const uint8_t *bytes, size_t size);
#endif

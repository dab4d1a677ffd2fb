/* The files on a disc image, and making new images. None of this needs a machine. */
#ifndef PITWALL_CATALOGUES_H
#define PITWALL_CATALOGUES_H
#include <pitwall/images.h>

PW_BEGIN_DECLARATIONS

/* The bits of the access byte in OSFILE and in .inf files. */
enum { PW_FILE_READ = 1, PW_FILE_WRITE = 2, PW_FILE_EXECUTE = 4, PW_FILE_LOCKED = 8 };

struct pw_disc_file {
    const char *name;     /* in full, as "$.REVS" or "$.GAMES.REVS". It is ASCII, but may hold control codes */
    const uint8_t *bytes; /* NULL for a directory, and for a file that runs off the disc */
    uint32_t load, exec, length, sector;
    uint8_t access;
    bool is_directory;
    bool is_incomplete; /* the image lacks some of its sectors, which read as zeros */
};

struct pw_catalogue {
    const char *system; /* "DFS", "ADFS", "Watford DDFS", "Solidisk DDFS" or "Opus DDOS" */
    const char *title;  /* may hold control codes */
    char volume;        /* A to H under Opus DDOS, and otherwise 0 */
    bool is_nested;     /* as ADFS: it covers both sides, and each directory is followed by what is in it */
    unsigned boot_option, sectors, free_sectors;
    const struct pw_disc_file *files;
    size_t file_count;
    const struct pw_catalogue *next; /* the side's next volume */
};

/* Of side 0 or 1. It does not need the image afterwards. */
struct pw_catalogue *pw_catalogue_read(const struct pw_image *image, unsigned side, struct pw_error *error);
void pw_catalogue_free(struct pw_catalogue *catalogue);

/* Adds a file to a .ssd or .dsd image, in place of any unlocked one of its name. */
bool pw_image_put(struct pw_image *image, unsigned side, const struct pw_disc_file *file, struct pw_error *error);

/* In these two the extension of `name` gives the format, unless `format` does. */

/* A DFS disc with no files, as ssd, dsd or hfe. It has 40 or 80 tracks, and the boot option is that of *OPT 4. */
struct pw_image *pw_image_blank(const char *name, const char *format, const char *title, unsigned tracks,
                                unsigned boot_option, struct pw_error *error);
enum { PW_BOTH_SIDES = -1 };
/* Fails, saying why, if the format cannot hold all of the disc, or of side 0 or 1. */
struct pw_image *pw_image_convert(const struct pw_image *image, int side, const char *name, const char *format,
                                  struct pw_error *error);

/* BBC BASIC: a listing to the stored program, and back. basic-files.md describes listings. Release each result with
 * pw_free. */
uint8_t *pw_basic_from_text(const char *text, size_t text_size, size_t *size, struct pw_error *error);
char *pw_basic_to_text(const uint8_t *program, size_t size, struct pw_error *error);
/* The addresses that SAVE gives a program. */
#define PW_BASIC_LOAD 0xffff1900U
#define PW_BASIC_EXEC 0xffff8023U

PW_END_DECLARATIONS
#endif

/* What `beebasm -v` prints. One listing may join several assemblies that use the same names and addresses, such as a
 * game, its loader and its data files. Each ends with "Saving file". */
#ifndef PITWALL_SYMBOLS_BEEBASM_LISTING_H
#define PITWALL_SYMBOLS_BEEBASM_LISTING_H
#include "symbols/reader.h"

enum { ROW_BYTES = 4 };

/* `2000   A2 02      LDX #&02` */
struct row {
    uint16_t address;
    unsigned size;      /* of what is shown */
    bool size_is_known; /* not so for SKIP, or where "..." stands for the rest of the bytes */
    uint8_t bytes[ROW_BYTES];
    const char *instruction; /* or NULL */
    bool is_incbin;
};

enum listed_kind { LISTED_LABEL, LISTED_ROW, LISTED_MACRO, LISTED_END_MACRO, LISTED_SAVE };

/* A line that means something. */
struct listed {
    enum listed_kind kind;
    unsigned line;
    const char *text;
    struct row row;
    unsigned weight; /* the rows in its assembly */

    /* Of a label that a source has accounted for. */
    char *true_name;      /* with its scopes */
    int32_t true_address; /* or -1 */
};

/* Of lines as a reader takes them, to which it points. Release it with beebasm_free_listing. */
struct listed *beebasm_read_listing(char **lines);
void beebasm_free_listing(struct listed **listing);
/* Adds the labels to the batch: those that no source accounts for too, if `may_infer`. */
bool listing_place_labels(const struct listed *listing, bool may_infer, struct symbol_batch *batch,
                          struct pw_error *error);
#endif

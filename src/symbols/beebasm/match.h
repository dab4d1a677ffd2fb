/* A listing says what was assembled where, and its source says by which line and under which names. */
#ifndef PITWALL_SYMBOLS_BEEBASM_MATCH_H
#define PITWALL_SYMBOLS_BEEBASM_MATCH_H
#include "symbols/beebasm/listing.h"

/* Gives the listing's labels their true names and addresses, and the batch its constants, lines and warnings. It
 * changes neither if the source is not one that the listing was made from. */
bool beebasm_match(struct listed *listing, const struct named_source *source, struct symbol_batch *batch,
                   struct pw_error *error);
#endif

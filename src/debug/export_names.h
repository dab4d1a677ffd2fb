/* The names in an export: the user's where there are any, made fit for both assemblers, and else made-up ones. */
#ifndef PITWALL_DEBUG_EXPORT_NAMES_H
#define PITWALL_DEBUG_EXPORT_NAMES_H
#include "debug/code_map.h"

/* It is no symbol's, and is for the source's own use. */
#define EXPORT_COUNTER "fill_count"

struct export_names {
    const struct code_map *map;
    const struct symbols *symbols;
    char *at[ADDRESS_COUNT];
    bool is_needed_early[ADDRESS_COUNT];
    struct taken_name *taken;
};

/* Names each symbol in the range, all that its instructions refer to, and the addresses in `wanted`. */
struct export_names *export_names_new(const struct code_map *map, const struct symbols *symbols,
                                      const uint16_t *wanted);
void export_names_free(struct export_names *names);

/* Whether the name at an address stands in front of its line. Any other is defined at the top. */
bool export_name_is_label(const struct export_names *names, unsigned address);
/* The name to use for an address, and what to add to it; or NULL. */
const char *export_name_for(const struct export_names *names, uint16_t address, unsigned *offset);
#endif

/* The files that are built into the program. tools/cmake/embed.cmake writes the table. */
#ifndef PITWALL_EMULATOR_BUNDLED_H
#define PITWALL_EMULATOR_BUNDLED_H
#include <stddef.h>
#include <stdint.h>

struct bundled_file {
    const char *name;     /* without folders; NULL ends the table */
    const uint8_t *bytes; /* followed by a NUL, so that text is a string */
    size_t size;
};

extern const struct bundled_file bundled_files[];

/* It must be there. */
const struct bundled_file *bundled_file(const char *name);
#endif

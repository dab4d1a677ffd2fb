/* Every sideways ROM that a user has fitted, known by the hash of its 16K. No ROM has the id 0. */
#ifndef PITWALL_MACHINE_ROM_SHELF_H
#define PITWALL_MACHINE_ROM_SHELF_H
#include "base/error.h"
#include "base/serialiser.h"

struct rom_shelf;

struct rom_shelf *rom_shelf_new(void);
void rom_shelf_free(struct rom_shelf *shelf);
/* An image of up to 8K appears twice, as the chip has no pin for A13. One that is short is filled out with &FF. */
bool rom_shelf_add(struct rom_shelf *shelf, struct bytes image, uint64_t *id, struct pw_error *error);
/* NULL if it is not there. It stays where it is for as long as the shelf lasts. */
const uint8_t *rom_shelf_find(const struct rom_shelf *shelf, uint64_t id);
/* A load adds what was saved, and ignores the id. */
void rom_shelf_serialise(struct serialiser *serialiser, struct rom_shelf *shelf, uint64_t id);
#endif

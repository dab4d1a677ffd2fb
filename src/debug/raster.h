/* The last whole field, replayed to find where the beam was when things happened. */
#ifndef PITWALL_DEBUG_RASTER_H
#define PITWALL_DEBUG_RASTER_H
#include "debug/debugger.h"
#include <pitwall/raster.h>
#include <pitwall/surveys.h>

/* Release it with free. */
struct pw_raster *raster_read(struct debugger *debugger, struct pw_error *error);
/* Fills in the byte that made a dot of that field's picture, but not who wrote it. */
bool raster_find_pixel(struct debugger *debugger, unsigned x, unsigned y, struct pw_pixel *pixel,
                       struct pw_error *error);
#endif

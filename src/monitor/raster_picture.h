/* A field's events, worded in short, and drawn over its picture. */
#ifndef PITWALL_MONITOR_RASTER_PICTURE_H
#define PITWALL_MONITOR_RASTER_PICTURE_H
#include "base/buffer.h"
#include "symbols/symbols.h"
#include <pitwall/raster.h>

/* An interrupt, or a burst of writes to one device. */
struct raster_caption {
    const struct pw_raster_event *first;
    bool is_in_handler;
    char what[80], who[SYMBOL_NAME_LIMIT + 32];
};

/* An array, in order. */
struct raster_caption *raster_captions(const struct pw_raster *raster, const struct symbols *symbols);
/* The routine that made a write, or an interrupt's handler. Release it with free. */
char *raster_routine(const struct pw_raster_event *event, const struct symbols *symbols);
bool raster_draw_png(const struct pw_raster *raster, const struct symbols *symbols, struct buffer *png,
                     struct pw_error *error);

static inline bool raster_is_interrupt(const struct pw_raster_event *event)
{
    return event->kind != PW_RASTER_WRITE && event->kind != PW_RASTER_RETURN;
}

/* The event that ends a handler, or NULL if it outlasts the field. */
const struct pw_raster_event *raster_return(const struct pw_raster *raster, const struct pw_raster_event *interrupt);
#endif

#include "base/containers.h"
#include "base/text.h"
#include "machine/video.h"
#include "monitor/raster_picture.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { BURST_GAP_CYCLES = 8 * VIDEO_LINE_CYCLES };

char *raster_routine(const struct pw_raster_event *event, const struct symbols *symbols)
{
    if (raster_is_interrupt(event))
        return symbols_describe(symbols, SPACE_CPU, event->address);
    char *label = symbols_label(symbols, (enum memory_space)event->space, event->pc, REACH_ROUTINE);
    return label ? label
                 : text_format(event->routine == event->pc ? "&%04X" : "&%04X in &%04X", event->pc, event->routine);
}

const struct pw_raster_event *raster_return(const struct pw_raster *raster, const struct pw_raster_event *interrupt)
{
    int open = 0;
    for (const struct pw_raster_event *event = interrupt; event < raster->events + raster->count; event++)
        if (!(open += raster_is_interrupt(event) - (event->kind == PW_RASTER_RETURN)))
            return event;
    return NULL;
}

/* How much of "system VIA ORB" or "CRTC R12" names the device. The palette counts as one by itself. */
static int device_length(const struct pw_raster_event *event)
{
    const char *space = strrchr(event->what, ' ');
    return (int)(space ? (size_t)(space - event->what) : strlen(event->what));
}

static bool is_same_device(const struct pw_raster_event *one, const struct pw_raster_event *other)
{
    return device_length(one) == device_length(other) && !memcmp(one->what, other->what, (size_t)device_length(one));
}

static void word_interrupt(const struct pw_raster *raster, struct raster_caption *caption)
{
    static const char *const names[] = {[PW_RASTER_IRQ] = "IRQ", [PW_RASTER_NMI] = "NMI", [PW_RASTER_BRK] = "BRK"};
    const struct pw_raster_event *event = caption->first, *end = raster_return(raster, event);
    snprintf(caption->what, sizeof caption->what, "%s %s", names[event->kind], event->what);
    snprintf(caption->who, sizeof caption->who, end ? "%" PRIu64 " cycles" : "into the next field",
             end ? end->cycle - event->cycle : 0);
}

/* Takes the later writes of its burst, which ends with a pause or an interrupt. */
static void word_writes(const struct pw_raster *raster, const struct symbols *symbols, struct raster_caption *caption,
                        bool *is_taken)
{
    const struct pw_raster_event *first = caption->first, *last = first;
    unsigned count = 0;
    bool is_one_register = true;
    for (const struct pw_raster_event *event = first;
         event < raster->events + raster->count && event->kind == PW_RASTER_WRITE &&
         event->cycle - last->cycle < BURST_GAP_CYCLES;
         event++) {
        if (!is_same_device(first, event))
            continue;
        is_taken[event - raster->events] = true;
        is_one_register = is_one_register && event->address == first->address;
        last = event;
        count++;
    }
    AUTO_FREE char *name = *first->what ? text_copy(first->what) : text_format("&%04X", first->address);
    if (count == 1)
        snprintf(caption->what, sizeof caption->what, "%s = &%02X", name, first->value);
    else
        snprintf(caption->what, sizeof caption->what, "%.*s x%u",
                 is_one_register || !*first->what ? (int)strlen(name) : device_length(first), name, count);
    AUTO_FREE char *routine = raster_routine(first, symbols);
    snprintf(caption->who, sizeof caption->who, "%s", routine);
}

struct raster_caption *raster_captions(const struct pw_raster *raster, const struct symbols *symbols)
{
    struct raster_caption *captions = NULL;
    AUTO_FREE bool *is_taken = memory_new((raster->count + 1) * sizeof *is_taken);
    unsigned open = 0;
    for (size_t i = 0; i < raster->count; i++) {
        struct raster_caption caption = {&raster->events[i], .is_in_handler = open};
        open += raster_is_interrupt(caption.first);
        open -= open && caption.first->kind == PW_RASTER_RETURN;
        if (is_taken[i] || caption.first->kind == PW_RASTER_RETURN)
            continue;
        if (raster_is_interrupt(caption.first))
            word_interrupt(raster, &caption);
        else
            word_writes(raster, symbols, &caption, is_taken);
        arrput(captions, caption);
    }
    return captions;
}

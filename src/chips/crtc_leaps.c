/* Steady fields repeat, so the way from each edge of vertical sync to the next is remembered. No counter depends on an
 * address, or on more of the count of frames than its lowest bit, so a leap is kept with those taken out. */
#include "chips/crtc.h"

#include <string.h>

static void move_addresses(struct crtc *crtc, unsigned by)
{
    crtc->address = (crtc->address + by) & CRTC_ADDRESS_MASK;
    crtc->row_start = (crtc->row_start + by) & CRTC_ADDRESS_MASK;
    crtc->next_row_start = (crtc->next_row_start + by) & CRTC_ADDRESS_MASK;
}

static struct crtc reduced(struct crtc crtc)
{
    memset(crtc.regs + CRTC_START_HIGH, 0, CRTC_REGS - CRTC_START_HIGH);
    move_addresses(&crtc, 0U - crtc.row_start);
    crtc.selected = 0;
    crtc.frames &= 1;
    return crtc;
}

struct crtc_leap crtc_plan_leap(struct crtc_leaps *leaps, const struct crtc *crtc)
{
    struct crtc from = reduced(*crtc);
    struct crtc_known_leap *known = &leaps->known[from.vsync][from.frames];
    if (!known->leap.characters || memcmp(&known->from, &from, offsetof(struct crtc, vsync)) != 0) {
        known->from = known->leap.to = from;
        known->leap.characters = crtc_skip_frames(&known->leap.to, CRTC_LONGEST_SKIP, &known->leap.to_last_frame);
    }
    struct crtc_leap leap = known->leap;
    leap.to.frames += crtc->frames & 0xfe;
    leap.origin = leap.to_last_frame ? crtc_address_in(crtc, CRTC_START_HIGH) : crtc->row_start;
    return leap;
}

void crtc_take_leap(struct crtc *crtc, const struct crtc_leap *leap)
{
    struct crtc after = leap->to;
    memcpy(after.regs, crtc->regs, sizeof after.regs);
    after.selected = crtc->selected;
    move_addresses(&after, leap->origin);
    *crtc = after;
}

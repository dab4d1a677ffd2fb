/* What the CRTC's files share: the widths of its registers, and how far each counter is from a register's value. */
#ifndef PITWALL_CHIPS_CRTC_COUNTERS_H
#define PITWALL_CHIPS_CRTC_COUNTERS_H
#include "chips/crtc.h"

enum {
    ROW_MASK = 0x7f,
    RASTER_MASK = 0x1f,
    SAMPLED_COLUMN = 1, /* the one character of each line at which R4 is looked at */
};

static inline uint8_t register_mask(unsigned reg)
{
    static const uint8_t masks[CRTC_REGS] = {0xff, 0xff, 0xff, 0xff, 0x7f, 0x1f, 0x7f, 0x7f, 0xf3,
                                             0x1f, 0x7f, 0x1f, 0x3f, 0xff, 0x3f, 0xff, 0x3f, 0xff};
    return masks[reg];
}

static inline unsigned columns_until(const struct crtc *crtc, unsigned column)
{
    return (uint8_t)(column - crtc->column);
}

/* Interlaced video counts rasters in twos, and takes RA0 from the field. If a row has an odd number of rasters,
 * RA0 alternates by row as well. */
static inline unsigned odd_rasters(const struct crtc *crtc)
{
    return (crtc->odd_field ^ (crtc->row & crtc->regs[CRTC_MAX_RASTER])) & 1;
}

static inline unsigned last_raster(const struct crtc *crtc)
{
    unsigned max = crtc->regs[CRTC_MAX_RASTER];
    return crtc_interlaces_video(crtc) ? (max + !odd_rasters(crtc)) & 0x1e : max;
}

static inline bool in_last_line(const struct crtc *crtc)
{
    return crtc->row == crtc->regs[CRTC_V_TOTAL] && crtc->raster == last_raster(crtc);
}

/* Whether the raster counter will reach R9 without wrapping, and do the same in every later row. */
static inline bool rasters_are_regular(const struct crtc *crtc)
{
    unsigned max = crtc->regs[CRTC_MAX_RASTER];
    return crtc->regs[CRTC_H_TOTAL] && crtc->raster <= max &&
           !(crtc_interlaces_video(crtc) && (max | crtc->raster) & 1);
}

static inline unsigned lines_in(const struct crtc *crtc, unsigned rasters)
{
    return rasters >> crtc_interlaces_video(crtc);
}

static inline unsigned row_characters(const struct crtc *crtc)
{
    return (lines_in(crtc, crtc->regs[CRTC_MAX_RASTER]) + 1) * (crtc->regs[CRTC_H_TOTAL] + 1U);
}

static inline unsigned rows_until(const struct crtc *crtc, enum crtc_reg reg)
{
    return (unsigned)(crtc->regs[reg] - crtc->row) & ROW_MASK;
}
#endif

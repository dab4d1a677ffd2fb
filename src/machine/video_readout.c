/* The CRTC's registers, and what they make of the screen. */
#include "machine/video.h"

#include <stdio.h>

static const char *const skews[4] = {"0", "1", "2", "off"};

static void describe_timing(const struct crtc *crtc, struct readout *out)
{
    static const char *const interlace[4] = {"off", "sync", "off", "sync and video"};
    const uint8_t *regs = crtc->regs;
    readout_group(out, "line");
    readout_number(out, "total", regs[CRTC_H_TOTAL] + 1, "characters");
    readout_number(out, "displayed", regs[CRTC_H_DISPLAYED], "");
    readout_number(out, "sync at", regs[CRTC_HSYNC_POSITION], "");
    readout_number(out, "sync width", crtc_hsync_width(crtc), "");
    readout_choice(out, "skew", crtc_display_skew(crtc), skews);
    readout_group(out, "frame");
    readout_number(out, "total", regs[CRTC_V_TOTAL] + 1, "rows");
    readout_number(out, "row", (regs[CRTC_MAX_RASTER] >> crtc_interlaces_video(crtc)) + 1, "lines");
    readout_number(out, "adjust", regs[CRTC_V_ADJUST], "lines");
    readout_number(out, "displayed", regs[CRTC_V_DISPLAYED], "rows");
    readout_group(out, "vertical sync");
    readout_number(out, "at row", regs[CRTC_VSYNC_POSITION], "");
    readout_number(out, "width", crtc_vsync_width(crtc), "lines");
    readout_choice(out, "interlace", regs[CRTC_INTERLACE_AND_SKEW] & 3, interlace);
}

static void describe_cursor(const struct crtc *crtc, struct readout *out)
{
    static const char *const modes[4] = {"steady", "off", "blinking fast", "blinking slowly"};
    readout_group(out, "cursor");
    readout_word(out, "address", crtc_address_in(crtc, CRTC_CURSOR_HIGH));
    readout_number(out, "first raster", crtc->regs[CRTC_CURSOR_START] & 0x1f, "");
    readout_number(out, "last raster", crtc->regs[CRTC_CURSOR_END], "");
    readout_choice(out, "mode", crtc->regs[CRTC_CURSOR_START] >> 5 & 3, modes);
    readout_choice(out, "skew", crtc_cursor_skew(crtc), skews);
}

void video_describe_crtc(const struct video *video, struct readout *out)
{
    const struct crtc *crtc = &video->crtc;
    for (unsigned reg = 0; reg < CRTC_REGS; reg++) {
        char name[8];
        snprintf(name, sizeof name, "R%u", reg);
        readout_group(out, "R%u-R%u", reg / 9 * 9, reg / 9 * 9 + 8);
        readout_byte(out, name, crtc->regs[reg]);
    }
    describe_timing(crtc, out);
    describe_cursor(crtc, out);
    readout_group(out, "counters");
    readout_number(out, "row", crtc->row, "");
    readout_number(out, "raster", crtc->raster, "");
    readout_number(out, "column", crtc->column, "");
    readout_word(out, "address", crtc->address);
    readout_number(out, "selected register", crtc->selected, "");

    unsigned start = crtc_address_in(crtc, CRTC_START_HIGH);
    unsigned wrapped = start & VIDEO_TELETEXT_ADDRESSING ? start & ~0x3ffU : VIDEO_RAM_SIZE / 8;
    readout_group(out, "screen");
    readout_word(out, "starts at", video_ram_address(video, start, 0));
    readout_word(out, "wraps to", video_ram_address(video, wrapped, 0));
}

/* The video hardware as the rest of the machine sees it: the CRTC, the ULA, and the address translation between
 * them and RAM. Everything but video_advance acts at the time to which the beam was last advanced. */
#ifndef PITWALL_MACHINE_VIDEO_H
#define PITWALL_MACHINE_VIDEO_H
#include "base/readout.h"
#include "chips/crtc.h"
#include "chips/video_ula.h"

struct video {
    struct crtc crtc;
    struct video_ula ula;
    uint64_t time;     /* every character that starts before this has been put out; 1 MHz ones start on even cycles */
    uint64_t vsync_at; /* when vertical sync last started */
    uint64_t fields;   /* starts of vertical sync */
    uint8_t screen_size;
    uint16_t teletext_tied_high; /* address lines; wiring, which the board sets, and so not saved */
};

struct display;

struct video_bus {
    const uint8_t *ram;      /* the displayed 32K */
    struct display *display; /* NULL when nothing is drawn */
};

enum { VIDEO_LINE_CYCLES = 128, VIDEO_RAM_SIZE = 0x8000, VIDEO_TELETEXT_ADDRESSING = 0x2000 /* MA13 */ };

void video_power_on(struct video *video);
void video_advance(struct video *video, struct video_bus bus, uint64_t now);

static inline uint64_t video_next_character_at(const struct video *video)
{
    return video->time + (video->time & video_ula_clock_shift(&video->ula));
}

/* How many characters start at or after video->time and before `now`. */
static inline uint64_t video_characters_before(const struct video *video, uint64_t now)
{
    unsigned shift = video_ula_clock_shift(&video->ula);
    return ((now + shift) >> shift) - ((video->time + shift) >> shift);
}

/* The earliest time, an advance to which puts out that many characters. */
static inline uint64_t video_time_to_pass(const struct video *video, uint64_t characters)
{
    return video_next_character_at(video) + ((characters - 1) << video_ula_clock_shift(&video->ula)) + 1;
}

/* &FE00-07 and &FE20-2F, by the low byte. Advance to the end of the access first. */
void video_write(struct video *video, uint8_t address_low, uint8_t value);
static inline bool video_is_ula(uint8_t address_low)
{
    return address_low & 0x20;
}

/* Of the CRTC: the ULA cannot be read. It disturbs nothing, and needs no advance. */
uint8_t video_peek(const struct video *video, uint8_t address_low);
/* Bits 4 and 5 of the addressable latch, as 0 to 3. */
void video_set_screen_size(struct video *video, unsigned latch_bits_4_and_5);
void video_strobe_light_pen(struct video *video);

static inline bool video_vsync(const struct video *video)
{
    return video->crtc.vsync;
}

/* Nothing below this is displayed before the next write or change of screen size. */
uint16_t video_lowest_address(const struct video *video);

/* Where in RAM the CRTC's MA and RA outputs lead. */
static inline uint16_t video_ram_address(const struct video *video, unsigned ma, unsigned ra)
{
    static const uint16_t screen_bytes[4] = {0x4000, 0x2000, 0x5000, 0x2800};
    if (ma & VIDEO_TELETEXT_ADDRESSING)
        return (uint16_t)((ma & 0x800) << 3 | video->teletext_tied_high | 0x3c00 | (ma & 0x3ff));
    unsigned address = ma << 3 | (ra & 7);
    if (address & VIDEO_RAM_SIZE)
        address -= screen_bytes[video->screen_size];
    return address & (VIDEO_RAM_SIZE - 1);
}

/* `now` is the machine's time, which the beam must have been advanced to. It is not itself saved. */
void video_serialise(struct serialiser *serialiser, struct video *video, uint64_t now);
void video_describe_crtc(const struct video *video, struct readout *out);

enum beam_area { BEAM_BORDER, BEAM_DISPLAY, BEAM_SYNC };

/* Where the next character goes. */
struct beam {
    uint64_t field;
    uint64_t cycles_since_vsync, line; /* a line is 64 us, counted from the start of vertical sync */
    unsigned row, raster, column;      /* the CRTC's counters */
    enum beam_area area;
    uint16_t address; /* in the displayed RAM; fetched in any area */
};
struct beam video_beam(const struct video *video);
#endif

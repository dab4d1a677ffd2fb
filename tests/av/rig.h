/* The video hardware by itself, with RAM and a display. */
#ifndef PITWALL_TESTS_AV_RIG_H
#define PITWALL_TESTS_AV_RIG_H
#include "av/display.h"
#include "machine/video_foresight.h"

#include <glib.h>

enum { PICTURE_BYTES = PW_PICTURE_WIDTH * PW_PICTURE_HEIGHT };
enum { MODE_0 = 0x9c, MODE_1 = 0xd8, MODE_2 = 0xf4, MODE_4 = 0x88, MODE_5 = 0xc4, MODE_7 = 0x4b };

struct rig {
    struct video video;
    struct display *display;
    uint8_t ram[VIDEO_RAM_SIZE];
};

static inline void rig_free(struct rig *rig)
{
    display_free(rig->display);
    g_free(rig);
}
typedef struct rig rig_t;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rig_t, rig_free)

static inline struct video_bus bus_of(const struct rig *rig)
{
    return (struct video_bus){rig->ram, rig->display};
}

static inline void run(struct rig *rig, uint64_t cycles)
{
    video_advance(&rig->video, bus_of(rig), rig->video.time + cycles);
}

static inline void set_crtc(struct rig *rig, enum crtc_reg reg, unsigned value)
{
    video_write(&rig->video, 0x00, reg);
    video_write(&rig->video, 0x01, (uint8_t)value);
}

static inline void set_colour(struct rig *rig, unsigned entry, unsigned colour)
{
    video_write(&rig->video, 0x21, (uint8_t)(entry << 4 | (colour ^ 7)));
}

/* The screen starts at &3000, &5800 or &7C00, as the OS has it. Palette entry N is colour N. */
static inline struct rig *rig_in(uint8_t control)
{
    static const uint8_t fast[16] = {127, 80, 98, 0x28, 38, 0, 32, 35, 1, 7, 0x20, 8, 0x06, 0, 0x06, 0};
    static const uint8_t slow[16] = {63, 40, 49, 0x24, 38, 0, 32, 35, 1, 7, 0x20, 8, 0x0b, 0, 0x0b, 0};
    struct rig *rig = g_new0(struct rig, 1);
    rig->display = display_new();
    video_power_on(&rig->video);
    if (control != MODE_7)
        crtc_reset(&rig->video.crtc, control & VIDEO_ULA_FAST_CLOCK ? fast : slow);
    video_set_screen_size(&rig->video, control & VIDEO_ULA_FAST_CLOCK ? 2 : 3);
    video_write(&rig->video, 0x20, control);
    for (unsigned entry = 0; entry < 16; entry++)
        set_colour(rig, entry, entry);
    return rig;
}

static inline GByteArray *archived(struct video *video)
{
    struct buffer bytes = {0};
    struct serialiser serialiser = serialiser_saving(&bytes);
    video_serialise(&serialiser, video, video->time);
    return g_byte_array_new_take(bytes.data, bytes.size);
}
#endif

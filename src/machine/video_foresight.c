#include "machine/video_foresight.h"

uint64_t video_foresee(const struct video *video, struct video_foresight *foresight)
{
    const struct crtc_leap *leap = foresight->leap = crtc_plan_leap(&foresight->leaps, &video->crtc);
    foresight->span = (struct video_span){0};
    foresight->last_frame_at = leap->last_frame.characters ? video_time_to_pass(video, leap->last_frame.characters) : 0;
    return video_time_to_pass(video, leap->end.characters);
}

static void leap_to(struct video *video, const struct crtc_leap *leap, const struct crtc_stop *stop, uint64_t now)
{
    if (now <= video->time)
        return;
    if (stop->crtc.vsync && !video->crtc.vsync) { /* which only the last character of a leap can do */
        video->vsync_at = now - 1;
        video->fields++;
    }
    crtc_take_leap(&video->crtc, leap, stop);
    video->time = now;
}

void video_reach_foreseen(struct video *video, const struct video_foresight *foresight, uint64_t now)
{
    leap_to(video, foresight->leap, &foresight->leap->end, now);
}

/* The start address is looked at only as a frame starts. */
static void scroll(struct video *video, struct video_bus bus, struct video_foresight *foresight, uint8_t value,
                   uint64_t now)
{
    bool frame_is_ahead = now < foresight->last_frame_at;
    if (frame_is_ahead || bus.display)
        video_advance(video, bus, MIN(now, foresight->last_frame_at));
    else
        leap_to(video, foresight->leap, &foresight->leap->last_frame, foresight->last_frame_at);
    crtc_write(&video->crtc, 1, value);
    if (frame_is_ahead)
        foresight->leap->origin = crtc_address_in(&video->crtc, CRTC_START_HIGH);
}

static inline enum video_effect effect_on_ula(const struct video_ula *ula, uint8_t address_low, uint8_t value)
{
    if (address_low & 1)
        return video_ula_entry(ula, value >> 4) == (value & 15) ? VIDEO_NO_EFFECT : VIDEO_RECOLOURS;
    unsigned changed = value ^ ula->control;
    return changed & VIDEO_ULA_FAST_CLOCK ? VIDEO_RETIMES : changed ? VIDEO_RECOLOURS : VIDEO_NO_EFFECT;
}

static inline enum video_effect effect_of(const struct video *video, uint8_t address_low, uint8_t value)
{
    if (video_is_ula(address_low))
        return effect_on_ula(&video->ula, address_low, value);
    unsigned reg = video->crtc.selected;
    if (!(address_low & 1) || reg >= CRTC_LIGHT_PEN_HIGH || value == video->crtc.regs[reg])
        return VIDEO_NO_EFFECT;
    return reg >= CRTC_CURSOR_HIGH ? VIDEO_MOVES_CURSOR : reg >= CRTC_START_HIGH ? VIDEO_SCROLLS : VIDEO_RETIMES;
}

enum video_effect video_write_at(struct video *video, struct video_bus bus, struct video_foresight *foresight,
                                 uint8_t address_low, uint8_t value, uint64_t now)
{
    enum video_effect effect = effect_of(video, address_low, value);
    if (effect == VIDEO_SCROLLS) {
        scroll(video, bus, foresight, value, now);
        return effect;
    }
    if (effect == VIDEO_RETIMES || (effect == VIDEO_RECOLOURS && bus.display))
        video_advance(video, bus, now);
    else if (effect == VIDEO_MOVES_CURSOR && bus.display)
        video_advance_for_cursor(video, bus, &foresight->span, value, now);
    video_write(video, address_low, value);
    return effect;
}

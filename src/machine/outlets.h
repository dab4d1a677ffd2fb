/* Where the picture, the sound and the ports' bytes leave the board. Whatever is plugged in here only watches. */
#ifndef PITWALL_MACHINE_OUTLETS_H
#define PITWALL_MACHINE_OUTLETS_H
#include "chips/mc6850.h"
#include "chips/sn76489.h"

struct crtc_run;
struct video;

struct display {
    /* The beam has jumped: after a restore, or when drawing starts in mid-field. */
    void (*resume)(struct display *display, const struct video *video);
    /* Gives the ULA and clock for the runs that follow, then each run with the cycle at which it starts. */
    void (*begin)(struct display *display, const struct video *video);
    void (*draw)(struct display *display, const struct video *video, const uint8_t *ram, const struct crtc_run *run,
                 uint64_t start);
    /* Stands for the runs of whole lines that differ only in their raster. It may be NULL. */
    void (*draw_lines)(struct display *display, const struct video *video, const uint8_t *ram,
                       const struct crtc_run *first, unsigned lines, uint64_t start);
};

struct audio {
    /* Advances the chip to `now`, just as sn76489_advance would. */
    void (*hear)(struct audio *audio, struct sn76489 *chip, uint64_t now);
};

enum signal_kind {
    SIGNAL_PRINTED,
    SIGNAL_SERIAL,
    SIGNAL_TAPE_STARTS, /* the motor is running and the carrier is on */
    SIGNAL_TAPE_BYTE,
    SIGNAL_TAPE_RESET, /* the 6850 is in reset, which cuts short any byte that it was sending */
    SIGNAL_TAPE_STOPS,
};

struct port_signal {
    enum signal_kind kind;
    uint8_t byte;
    uint64_t at;
    struct mc6850_frame frame; /* of a byte for the tape or the serial line */
};

struct port_listener {
    void (*take)(struct port_listener *listener, const struct port_signal *signal);
};

/* Brings the chip up to now, hearing it unless audio is NULL. Call it before sn76489_set_pins, unless write enable
 * is and stays inactive. It hears from the chip's own time, so a restore needs no notice. */
static inline void audio_advance(struct audio *audio, struct sn76489 *chip, uint64_t now)
{
    if (audio)
        audio->hear(audio, chip, now);
    else
        sn76489_advance(chip, now);
}
#endif

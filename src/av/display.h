/* What the video hardware draws on a television. All of it is derived: none of it is machine state.
 * A picture is PW_PICTURE_WIDTH by PW_PICTURE_HEIGHT dots, and is valid until the next is asked for. */
#ifndef PITWALL_AV_DISPLAY_H
#define PITWALL_AV_DISPLAY_H
#include "machine/outlets.h"
#include "machine/video.h"

#include <pitwall/types.h>

struct display *display_new(void);
void display_free(struct display *display);

/* The newest complete field. Lines of interlaced video are woven with the field before; others fill both their rows,
 * so that moving pictures do not comb. Right once three starts of vertical sync have been drawn. */
const uint8_t *display_picture(struct display *display);
/* The field being drawn, over that picture. The beam's place may lie outside the picture. */
const uint8_t *display_picture_so_far(struct display *display, int *beam_x, int *beam_y);
/* The part of the newest complete field that was drawn on. */
struct pw_area display_area(struct display *display);
#endif

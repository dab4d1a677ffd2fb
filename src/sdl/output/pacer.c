#include "sdl/output/pacer.h"

/* However slow the host, the picture moves and the window answers. */
enum { LONGEST_UNSHOWN_US = 100000 };

bool pacer_should_show(struct pacer *pacer, int64_t now_us, unsigned speed)
{
    int64_t unshown_us = now_us - pacer->shown_us;
    pacer->showing =
        speed == 1 ? now_us < pacer->due_us + FIELD_US || unshown_us >= LONGEST_UNSHOWN_US : unshown_us >= FIELD_US;
    return pacer->showing;
}

int64_t pacer_wait_us(struct pacer *pacer, int64_t now_us, unsigned speed)
{
    if (pacer->showing)
        pacer->shown_us = now_us;
    pacer->showing = false;
    /* After a long stall, catching up would be worse than the time lost. */
    if (!speed || now_us - pacer->due_us > PACER_MOST_DEBT_US)
        pacer->due_us = now_us;
    pacer->due_us += speed ? FIELD_US / speed : 0;
    return pacer->due_us > now_us ? pacer->due_us - now_us : 0;
}

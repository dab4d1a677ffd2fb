#include "web/glue.h"

#include <string.h>

static void pass_output(void *machine, enum pw_channel channel, const char *text)
{
    page_output(machine, channel, text);
}

void web_listen(struct pw_machine *machine)
{
    pw_set_output(machine, pass_output, machine);
}

static bool admit_disc(void *machine, struct pw_disc_offer *offer, struct pw_error *error)
{
    (void)error;
    if (offer->number == offer->unused_number)
        offer->kept = page_kept_disc(machine, offer->number, offer->image);
    return true;
}

void web_watch_discs(struct pw_machine *machine)
{
    pw_set_disc_hook(machine, admit_disc, machine);
}

static void pass_member(void *context, const char *member, const char *title)
{
    (void)context;
    page_member(member, title);
}

bool web_list_members(const char *name, const uint8_t *bytes, size_t size, struct pw_error *error)
{
    return pw_list_members(name, bytes, size, pass_member, NULL, error);
}

void web_append(struct buffer *buffer, struct bytes bytes)
{
    buffer_append(buffer, bytes.data, bytes.size);
}

const uint8_t *web_colour(const uint8_t *pixels)
{
    typedef uint8_t four_pixels __attribute__((vector_size(16)));
    enum { AT_ONCE = 4, GROUPS = PW_PICTURE_WIDTH * PW_PICTURE_HEIGHT / AT_ONCE };
    static four_pixels colours[GROUPS];
    /* Each dot goes to all four bytes of a pixel, and each byte tests its own bit. Alpha has none, so it passes. */
    const four_pixels bits = {1, 2, 4, 0, 1, 2, 4, 0, 1, 2, 4, 0, 1, 2, 4, 0};
    for (size_t i = 0; i < GROUPS; i++) {
        four_pixels dots = {0};
        memcpy(&dots, pixels + i * AT_ONCE, AT_ONCE);
        dots = __builtin_shufflevector(dots, dots, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3);
        colours[i] = (four_pixels)((dots & bits) == bits);
    }
    return (const uint8_t *)colours;
}

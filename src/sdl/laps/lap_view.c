#include "sdl/laps/lap_view.h"

#include "sdl/output/crop.h"
#include "sdl/output/screen.h"

#include <pitwall.h>

bool lap_view_open(struct lap_view *view, const struct pw_lap *lap, const char *rom_folder, struct pw_error *error)
{
    size_t size;
    const uint8_t *recording = pw_lap_recording(lap, &size);
    lap_view_close(view);
    view->machine = lap_new_machine(lap, rom_folder, error);
    if (!view->machine || !pw_replay(view->machine, recording, size, NULL, error)) {
        lap_view_close(view);
        return false;
    }
    pw_set_drawing(view->machine, true);
    view->lap = lap;
    return true;
}

void lap_view_forget_texture(struct lap_view *view)
{
    g_clear_pointer(&view->texture, SDL_DestroyTexture);
}

void lap_view_close(struct lap_view *view)
{
    lap_view_forget_texture(view);
    pw_destroy(view->machine);
    *view = (struct lap_view){0};
}

void lap_view_follow(struct lap_view *view, double seconds, unsigned most_fields)
{
    /* A recording has no picture until it has drawn a few fields. */
    const double first_picture = 0.1;
    seconds = MAX(seconds, pw_lap_sample(view->lap, 0).seconds + first_picture);
    view->has_arrived = pw_follow_lap(view->machine, view->lap, seconds, (uint64_t)most_fields * PW_CYCLES_PER_FIELD);
}

struct pw_lap_point lap_view_point(const struct lap_view *view)
{
    size_t low = 0;
    for (size_t high = pw_lap_sample_count(view->lap); high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(pw_lap_sample(view->lap, middle).cycle <= pw_cycles(view->machine) ? &low : &high) = middle;
    }
    return pw_lap_sample(view->lap, low);
}

/* Each pixel is the mean of a square of dots, since a graphics card would look at only four of them. */
static void shrink(const uint8_t *dots, SDL_Point size, int factor, Uint32 *pixels)
{
    static const Uint32 counts[] = {0x000000, 0x010000, 0x000100, 0x010100, 0x000001, 0x010001, 0x000101, 0x010101};
    Uint32 unit = (Uint32)(UINT8_MAX / (factor * factor));
    for (int y = 0; y < size.y; y++, dots += (size_t)factor * PW_PICTURE_WIDTH) {
        for (int x = 0; x < size.x; x++) {
            Uint32 sum = 0;
            for (int row = 0; row < factor; row++)
                for (int column = 0; column < factor; column++)
                    sum += counts[dots[row * PW_PICTURE_WIDTH + x * factor + column] & 7];
            *pixels++ = sum * unit;
        }
    }
}

static void take_picture(struct lap_view *view, struct canvas *canvas, float width)
{
    struct pw_area area = pw_picture_area(view->machine);
    SDL_Rect part = crop_follow(&(struct crop){0}, (SDL_Rect){area.left, area.top, area.width, area.height});
    int factor = CLAMP((int)((float)part.w / MAX(width * canvas->scale, 1)), 1, 4);
    SDL_Point size = {MAX(part.w / factor, 1), MAX(part.h / factor, 1)};
    if (size.x != view->size.x || size.y != view->size.y)
        lap_view_forget_texture(view);
    if (!view->texture)
        view->texture =
            SDL_CreateTexture(canvas->renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING, size.x, size.y);
    g_autofree Uint32 *pixels = g_new(Uint32, (size_t)size.x * (size_t)size.y);
    shrink(pw_pixels(view->machine) + (size_t)part.y * PW_PICTURE_WIDTH + part.x, size, factor, pixels);
    SDL_UpdateTexture(view->texture, NULL, pixels, size.x * (int)sizeof *pixels);
    SDL_SetTextureScaleMode(view->texture, SDL_ScaleModeLinear);
    view->size = size;
    view->drawn_cycle = pw_cycles(view->machine);
}

void lap_view_draw(struct lap_view *view, struct canvas *canvas, SDL_FRect room)
{
    if (canvas->is_blind)
        return;
    if (view->has_arrived && (!view->texture || view->drawn_cycle != pw_cycles(view->machine)))
        take_picture(view, canvas, room.w);
    canvas_box(canvas, room, INK_BLACK);
    if (view->texture)
        canvas_texture(canvas, fitted_into(room, (float)view->size.x * SCREEN_DOT_WIDTH, (float)view->size.y),
                       view->texture);
}

/* Speed, revs, the controls and each axle's grip. */
#include "sdl/overlays.h"

#include <math.h>

static const struct text_style caption = {TEXT_SMALL, INK_DIM, TEXT_CENTRE};

const char *telemetry_gear_name(int gear)
{
    static const char *const names[] = {"R", "N", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
    return names[CLAMP(gear, -1, 9) + 1];
}

static float height(struct window *window)
{
    return window->settings->values[OPTION_TELEMETRY] && pw_get_game(window->machine).has_telemetry ? 214 : 0;
}

static bool is_live(struct window *window)
{
    return pw_get_telemetry(window->machine).valid;
}

static void draw_axle(struct canvas *canvas, SDL_FRect box, const struct pw_axle *axle, const char *name)
{
    const float radius = 28, furthest = 1.15F;
    canvas_text(canvas, cut_bottom(&box, 14), caption, name);
    SDL_FPoint centre = centre_of(box);
    float limit = radius * CLAMP(axle->grip, 0, furthest), force = hypotf(axle->sideways, axle->forward);
    float scale = radius * (force > furthest ? furthest / force : 1);
    SDL_FPoint line[] = {centre, {centre.x + axle->sideways * scale, centre.y - axle->forward * scale}};
    Uint32 ink = axle->sliding ? INK_BAD : INK_GOOD;
    canvas_box(canvas, centred(box, 2 * radius, 1), INK_FAINT);
    canvas_box(canvas, centred(box, 1, 2 * radius), INK_FAINT);
    if (limit > 0)
        canvas_ring(canvas, centre, limit + 1, 2, axle->sliding ? INK_BAD : INK_DIM);
    canvas_path(canvas, line, G_N_ELEMENTS(line), 2.5F, ink);
    canvas_dot(canvas, line[1], 3.5F, limit > 0 ? ink : INK_FAINT);
}

static void draw_engine(struct canvas *canvas, SDL_FRect *box, const struct pw_telemetry *car)
{
    g_autofree char *speed = g_strdup_printf("%.0f", (double)car->speed_mph);
    g_autofree char *rpm = g_strdup_printf("%.0f rpm", (double)car->rpm);
    SDL_FRect top = cut_top(box, 42);
    canvas_figures(canvas, cut_left(&top, 82),
                   (struct text_style){TEXT_HUGE, car->valid ? INK_TEXT : INK_FAINT, TEXT_RIGHT}, speed);
    canvas_figures(canvas, top, (struct text_style){TEXT_HUGE, car->valid ? INK_ACCENT : INK_FAINT, TEXT_RIGHT},
                   telemetry_gear_name(car->gear));
    canvas_text(canvas, (SDL_FRect){top.x + 4, top.y + 24, 30, 16}, (struct text_style){TEXT_SMALL, INK_DIM, TEXT_LEFT},
                "mph");
    float revs = car->most_rpm > 0 ? car->rpm / car->most_rpm : 0;
    canvas_meter(canvas, inset(cut_top(box, 14), 0, 3), 0, revs, revs > 0.9F ? INK_BAD : INK_ACCENT);
    canvas_figures(canvas, cut_top(box, 18), caption, rpm);
}

static void draw_control(struct canvas *canvas, SDL_FRect *box, const char *name, float from, float to, Uint32 ink)
{
    SDL_FRect row = cut_top(box, 18);
    canvas_text(canvas, cut_left(&row, 56), (struct text_style){TEXT_SMALL, INK_DIM, TEXT_LEFT}, name);
    canvas_meter(canvas, inset(row, 0, 5), from, to, ink);
}

static void draw(struct window *window, struct canvas *canvas, SDL_FRect box)
{
    struct pw_telemetry car = pw_get_telemetry(window->machine);
    draw_engine(canvas, &box, &car);
    draw_control(canvas, &box, "throttle", 0, car.throttle, INK_GOOD);
    draw_control(canvas, &box, "brake", 0, car.brake, INK_BAD);
    draw_control(canvas, &box, "steering", 0.5F, (1 + car.steering) / 2, INK_TEXT);
    draw_axle(canvas, cut_left(&box, box.w / 2), &car.axles[0], "front");
    draw_axle(canvas, box, &car.axles[1], "rear");
}

const struct overlay telemetry_overlay = {height, is_live, draw};

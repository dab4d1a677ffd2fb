#include "sdl/hud.h"

#include <pitwall.h>

#include <glib.h>
#include <math.h>

enum { MARGIN = 10, PADDING = 9, LINE = 19, HINT_TOP = CANVAS_HEIGHT - 54 };

void notices_add(struct notices *notices, const char *text, int64_t now_us)
{
    struct notice notice = {0};
    g_strlcpy(notice.text, text, sizeof notice.text);
    g_strstrip(g_strdelimit(notice.text, "\n\t", ' '));
    notice.until_us = now_us + 2000000 + 50000 * (int64_t)strlen(notice.text);
    /* "Mouse: on" takes the place of "Mouse: off". */
    size_t subject = strcspn(notice.text, ":") + 1;
    if (strncmp(notices->list[0].text, notice.text, subject) != 0)
        memmove(notices->list + 1, notices->list, (MOST_NOTICES - 1) * sizeof notice);
    notices->list[0] = notice;
}

bool notices_expire(struct notices *notices, int64_t now_us)
{
    bool any = false;
    for (struct notice *notice = notices->list; notice < notices->list + MOST_NOTICES; notice++) {
        if (*notice->text && notice->until_us <= now_us) {
            *notice->text = '\0';
            any = true;
        }
    }
    return any;
}

/* Breaks at a space where it can, and in a long path where it must. */
static GPtrArray *wrap(const char *text, float room)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    while (*text) {
        char *line = g_strdup(text);
        while (canvas_text_width(line, TEXT_PLAIN) > room) {
            char *space = strrchr(line, ' ');
            *(space ? space : g_utf8_find_prev_char(line, line + strlen(line))) = '\0';
        }
        g_ptr_array_add(lines, line);
        text += strlen(line);
        text += strspn(text, " ");
    }
    return lines;
}

void hud_notices(struct canvas *canvas, const struct notices *notices, bool above_hint)
{
    float bottom = above_hint ? HINT_TOP - 4 : CANVAS_HEIGHT - 28;
    for (const struct notice *notice = notices->list; notice < notices->list + MOST_NOTICES; notice++) {
        g_autofree char *text = g_utf8_make_valid(notice->text, -1);
        g_autoptr(GPtrArray) lines = wrap(text, CANVAS_WIDTH - 2 * (MARGIN + PADDING));
        if (!lines->len)
            continue;
        float width = 0, height = (float)lines->len * LINE + PADDING, top = bottom - height;
        for (unsigned i = 0; i < lines->len; i++)
            width = fmaxf(width, canvas_text_width(lines->pdata[i], TEXT_PLAIN));
        canvas_box(canvas, (SDL_FRect){MARGIN, top, width + 2 * PADDING + 3, height}, INK_PANEL);
        canvas_box(canvas, (SDL_FRect){MARGIN, top, 3, height}, INK_ACCENT);
        for (unsigned i = 0; i < lines->len; i++)
            canvas_text(canvas, MARGIN + PADDING + 3, top + 13 + (float)i * LINE,
                        (struct text_style){.size = TEXT_PLAIN, .ink = INK_TEXT}, lines->pdata[i]);
        bottom = top - 4;
    }
}

void hud_status(struct canvas *canvas, const char *status)
{
    SDL_FRect box = {MARGIN, CANVAS_HEIGHT - 24, canvas_text_width(status, TEXT_PLAIN) + 2 * PADDING, 22};
    canvas_box(canvas, box, INK_ACCENT);
    canvas_text(canvas, box.x + PADDING, box.y + 10, (struct text_style){.size = TEXT_PLAIN, .ink = INK_PANEL}, status);
}

void hud_hint(struct canvas *canvas, const char *hint)
{
    struct text_style style = {TEXT_PLAIN, INK_ACCENT, TEXT_CENTRE, CANVAS_WIDTH - 2 * (MARGIN + PADDING)};
    float width = fminf(canvas_text_width(hint, TEXT_PLAIN), style.room) + 2 * PADDING;
    canvas_box(canvas, (SDL_FRect){(CANVAS_WIDTH - width) / 2, HINT_TOP, width, 26}, INK_PANEL);
    canvas_text(canvas, CANVAS_WIDTH / 2.0F, HINT_TOP + 12, style, hint);
}

void hud_lights(struct canvas *canvas, unsigned lights)
{
    static const char *const labels[] = {"caps lock", "shift lock", "tape", "drive 0", "drive 1"};
    const float y = CANVAS_HEIGHT - 10;
    float right = CANVAS_WIDTH - MARGIN;
    for (unsigned light = G_N_ELEMENTS(labels); light--;) {
        bool lit = lights >> light & 1;
        struct text_style style = {TEXT_SMALL, lit ? INK_DIM : INK_FAINT, TEXT_RIGHT, 0};
        canvas_text(canvas, right, y, style, labels[light]);
        right -= canvas_text_width(labels[light], TEXT_SMALL) + 12;
        canvas_box(canvas, (SDL_FRect){right, y - 3, 7, 7}, lit ? INK_BAD : INK_FAINT);
        right -= 14;
    }
}

void hud_beam(struct canvas *canvas, SDL_Point beam)
{
    /* During flyback it is off the picture, and is shown at the nearest edge. */
    SDL_FPoint at = {(float)CLAMP(beam.x, 0, PW_PICTURE_WIDTH) * CANVAS_WIDTH / PW_PICTURE_WIDTH,
                     (float)CLAMP(beam.y, 0, PW_PICTURE_HEIGHT - 2) + 1};
    /* What is left of the field before is dimmed. */
    const Uint32 veil = 0x00000070;
    canvas_box(canvas, (SDL_FRect){at.x, at.y - 1, CANVAS_WIDTH - at.x, 2}, veil);
    canvas_box(canvas, (SDL_FRect){0, at.y + 1, CANVAS_WIDTH, CANVAS_HEIGHT - at.y - 1}, veil);
    canvas_box(canvas, (SDL_FRect){0, at.y - 1, 14, 2}, INK_ACCENT);
    canvas_box(canvas, (SDL_FRect){CANVAS_WIDTH - 14, at.y - 1, 14, 2}, INK_ACCENT);
    canvas_ring(canvas, at, 6, 11, INK_PANEL);
    canvas_ring(canvas, at, 7, 10, INK_ACCENT);
}

const char *hud_gear_name(int gear)
{
    static const char *const names[] = {"R", "N", "1", "2", "3", "4", "5", "6"};
    return names[CLAMP(gear, -1, 6) + 1];
}

static void caption(struct canvas *canvas, float x, float y, const char *text)
{
    canvas_text(canvas, x, y, (struct text_style){TEXT_SMALL, INK_DIM, TEXT_CENTRE, 0}, text);
}

static void draw_axle(struct canvas *canvas, SDL_FPoint centre, const struct pw_axle *axle, const char *name)
{
    const float radius = 30, furthest = 1.15F;
    float limit = radius * CLAMP(axle->grip, 0, furthest), force = hypotf(axle->sideways, axle->forward);
    float scale = radius * (force > furthest ? furthest / force : 1);
    SDL_FPoint tip = {centre.x + axle->sideways * scale, centre.y - axle->forward * scale};
    Uint32 ink = axle->sliding ? INK_BAD : INK_GOOD;
    canvas_box(canvas, (SDL_FRect){centre.x - radius, centre.y - 0.5F, 2 * radius, 1}, INK_FAINT);
    canvas_box(canvas, (SDL_FRect){centre.x - 0.5F, centre.y - radius, 1, 2 * radius}, INK_FAINT);
    canvas_ring(canvas, centre, limit, limit + 2, axle->sliding ? INK_BAD : INK_DIM);
    canvas_line(canvas, centre, tip, 2.5F, ink);
    canvas_ring(canvas, tip, 0, 3.5F, ink);
    caption(canvas, centre.x, centre.y + radius + 12, name);
}

static void draw_engine(struct canvas *canvas, float x, float y, const struct pw_telemetry *telemetry)
{
    g_autofree char *speed = g_strdup_printf("%.0f", (double)telemetry->speed_mph);
    g_autofree char *rpm = g_strdup_printf("%.0f rpm", (double)telemetry->rpm);
    float revs = telemetry->most_rpm > 0 ? telemetry->rpm / telemetry->most_rpm : 0;
    canvas_text(canvas, x + 48, y + 20, (struct text_style){TEXT_LARGE, INK_TEXT, TEXT_RIGHT, 0}, speed);
    caption(canvas, x + 66, y + 26, "mph");
    canvas_text(canvas, x + 116, y + 20, (struct text_style){TEXT_LARGE, INK_ACCENT, TEXT_RIGHT, 0},
                hud_gear_name(telemetry->gear));
    canvas_meter(canvas, (SDL_FRect){x, y + 39, 118, 7}, 0, revs, revs > 0.9F ? INK_BAD : INK_ACCENT);
    caption(canvas, x + 59, y + 54, rpm);
    canvas_meter(canvas, (SDL_FRect){x, y + 65, 118, 7}, 0.5F, (1 + telemetry->steering) / 2, INK_TEXT);
    canvas_box(canvas, (SDL_FRect){x + 58.5F, y + 63, 1, 11}, INK_DIM);
    caption(canvas, x + 59, y + 82, "steering");
}

void hud_telemetry(struct canvas *canvas, const struct pw_telemetry *telemetry)
{
    const float width = 344, x = (CANVAS_WIDTH - width) / 2, y = 0;
    canvas_box(canvas, (SDL_FRect){x, y, width, 94}, 0x10141ce0);
    draw_engine(canvas, x + 12, y, telemetry);
    canvas_meter(canvas, (SDL_FRect){x + 148, y + 10, 11, 62}, 0, telemetry->brake, INK_BAD);
    canvas_meter(canvas, (SDL_FRect){x + 163, y + 10, 11, 62}, 0, telemetry->throttle, INK_GOOD);
    caption(canvas, x + 161, y + 82, "pedals");
    draw_axle(canvas, (SDL_FPoint){x + 222, y + 40}, &telemetry->axles[0], "front");
    draw_axle(canvas, (SDL_FPoint){x + 300, y + 40}, &telemetry->axles[1], "rear");
}

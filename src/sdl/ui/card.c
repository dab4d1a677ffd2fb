#include "sdl/ui/card.h"

#include "sdl/output/screen.h"

#include <png.h>

enum { CHANNELS = 3, MINUTE = 60, HOUR = 60 * MINUTE };

/* A graphics card looks at only four pixels for each one that it draws, so a large picture is halved first. */
static void halve(uint8_t *pixels, size_t *width, size_t *height)
{
    size_t row = *width * CHANNELS;
    *width /= 2;
    *height /= 2;
    uint8_t *to = pixels;
    for (size_t y = 0; y < *height; y++) {
        for (size_t i = 0; i < *width * CHANNELS; i++) {
            const uint8_t *from = pixels + 2 * y * row + 2 * i - i % CHANNELS;
            *to++ = (uint8_t)((from[0] + from[CHANNELS] + from[row] + from[row + CHANNELS]) / 4);
        }
    }
}

static void read_picture(struct canvas *canvas, struct thumbnail *thumbnail, float wanted_width)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!g_file_test(thumbnail->path, G_FILE_TEST_IS_REGULAR) ||
        !png_image_begin_read_from_file(&image, thumbnail->path))
        return;
    if (image.width > PW_PICTURE_WIDTH || image.height > PW_PICTURE_HEIGHT) {
        png_image_free(&image);
        return;
    }
    image.format = PNG_FORMAT_RGB;
    size_t width = image.width, height = image.height;
    g_autofree uint8_t *pixels = g_malloc0(width * height * CHANNELS);
    if (!png_image_finish_read(&image, NULL, pixels, 0, NULL))
        return;
    while ((float)width > 1.6F * wanted_width && width > 1 && height > 1)
        halve(pixels, &width, &height);
    thumbnail->width = (float)width * SCREEN_DOT_WIDTH;
    thumbnail->height = (float)height;
    thumbnail->texture =
        SDL_CreateTexture(canvas->renderer, SDL_PIXELFORMAT_RGB24, SDL_TEXTUREACCESS_STATIC, (int)width, (int)height);
    SDL_UpdateTexture(thumbnail->texture, NULL, pixels, (int)width * CHANNELS);
    SDL_SetTextureScaleMode(thumbnail->texture, SDL_ScaleModeLinear);
}

void thumbnail_clear(struct thumbnail *thumbnail)
{
    g_clear_pointer(&thumbnail->texture, SDL_DestroyTexture);
    thumbnail->made_for_scale = 0;
}

void thumbnail_draw(struct canvas *canvas, SDL_FRect box, struct thumbnail *thumbnail, const char *blank)
{
    if (canvas->is_blind)
        return;
    if (thumbnail->path && thumbnail->made_for_scale != canvas->scale) {
        thumbnail_clear(thumbnail);
        thumbnail->made_for_scale = canvas->scale;
        read_picture(canvas, thumbnail, box.w * canvas->scale);
    }
    canvas_box(canvas, box, thumbnail->texture ? INK_BLACK : INK_GROUND);
    if (thumbnail->texture)
        canvas_texture(canvas, fitted_into(box, thumbnail->width, thumbnail->height), thumbnail->texture);
    else
        canvas_text(canvas, inset(box, UI_PADDING, 0), (struct text_style){TEXT_LARGE, INK_FAINT, TEXT_CENTRE}, blank);
}

void card_draw(struct canvas *canvas, SDL_FRect cell, struct card card)
{
    SDL_FRect box = inset(cell, UI_GAP, UI_GAP);
    canvas_panel(canvas, box, CANVAS_CORNER, card.has_focus ? INK_ACCENT : INK_PANEL);
    box = inset(box, UI_GAP, UI_GAP);
    SDL_FRect caption = inset(cut_bottom(&box, CARD_CAPTION_HEIGHT - 4 * UI_GAP), UI_GAP, 0);
    thumbnail_draw(canvas, box, card.picture, card.blank);
    cut_top(&caption, UI_GAP);
    canvas_text(canvas, cut_top(&caption, 20),
                (struct text_style){TEXT_STRONG, card.has_focus ? INK_GROUND : INK_TEXT, TEXT_LEFT}, card.title);
    canvas_text(canvas, caption, (struct text_style){TEXT_SMALL, card.has_focus ? INK_GROUND : INK_DIM, TEXT_LEFT},
                card.detail);
}

char *card_time(int64_t then)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(then);
    if (!time)
        return g_strdup("at some time");
    int64_t age = g_date_time_to_unix(now) - then;
    if (age >= 0 && age < MINUTE)
        return g_strdup("just now");
    if (age >= 0 && age < HOUR)
        return g_strdup_printf("%d min ago", (int)(age / MINUTE));
    if (g_date_time_get_year(time) != g_date_time_get_year(now))
        return g_date_time_format(time, "%-d %b %Y");
    int days = g_date_time_get_day_of_year(now) - g_date_time_get_day_of_year(time);
    return g_date_time_format(time, days == 0 ? "today, %H:%M" : days == 1 ? "yesterday, %H:%M" : "%-d %b, %H:%M");
}

#include "sdl/ui/canvas.h"

#include <glib.h>
#include <math.h>

static const float text_sizes[TEXT_SIZE_COUNT] = {12, 15, 15, 22, 42};
static const float capital_height = 0.73F, line_spacing = 1.45F;

void canvas_fit(struct canvas *canvas)
{
    int width = 1, height = 1;
    SDL_GetRendererOutputSize(canvas->renderer, &width, &height);
    float scale = fmaxf(fminf((float)width / CANVAS_LEAST_WIDTH, (float)height / CANVAS_LEAST_HEIGHT), 0.1F);
    if (scale != canvas->scale)
        canvas_forget_textures(canvas);
    canvas->scale = scale;
    canvas->width = (float)width / scale;
    canvas->height = (float)height / scale;
}

void canvas_forget_textures(struct canvas *canvas)
{
    lettering_start_afresh(canvas->lettering, canvas->renderer);
    for (unsigned i = 0; i < CANVAS_DISCS_KEPT; i++)
        g_clear_pointer(&canvas->discs[i].texture, SDL_DestroyTexture);
}

static int in_pixels(const struct canvas *canvas, float units)
{
    return (int)lroundf(units * canvas->scale);
}

SDL_Rect canvas_pixels(const struct canvas *canvas, SDL_FRect box)
{
    int x = in_pixels(canvas, box.x), y = in_pixels(canvas, box.y);
    return (SDL_Rect){x, y, in_pixels(canvas, box.x + box.w) - x, in_pixels(canvas, box.y + box.h) - y};
}

static SDL_Color colour_of(Uint32 ink)
{
    return (SDL_Color){(Uint8)(ink >> 24), (Uint8)(ink >> 16), (Uint8)(ink >> 8), (Uint8)ink};
}

static void fill(struct canvas *canvas, SDL_Rect pixels, Uint32 ink)
{
    if (canvas->is_blind || SDL_RectEmpty(&pixels))
        return;
    SDL_Color colour = colour_of(ink);
    /* Without a graphics card, blending costs several times what filling does. */
    SDL_SetRenderDrawBlendMode(canvas->renderer, colour.a == 255 ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(canvas->renderer, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderFillRect(canvas->renderer, &pixels);
}

static void stamp(struct canvas *canvas, SDL_Texture *white, const SDL_Rect *part, SDL_Rect pixels, Uint32 ink)
{
    if (!white)
        return;
    SDL_Color colour = colour_of(ink);
    SDL_SetTextureColorMod(white, colour.r, colour.g, colour.b);
    SDL_SetTextureAlphaMod(white, colour.a);
    SDL_RenderCopy(canvas->renderer, white, part, &pixels);
}

void canvas_box(struct canvas *canvas, SDL_FRect box, Uint32 ink)
{
    fill(canvas, canvas_pixels(canvas, box), ink);
}

/* SDL smooths no edges, so round ones are copied from this. */
static SDL_Texture *disc_of(struct canvas *canvas, int radius)
{
    for (unsigned i = 0; i < CANVAS_DISCS_KEPT; i++)
        if (canvas->discs[i].texture && canvas->discs[i].radius == radius)
            return canvas->discs[i].texture;
    int size = 2 * radius;
    g_autofree Uint32 *pixels = g_new(Uint32, (size_t)size * (size_t)size);
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            float inside = (float)radius + 0.5F - hypotf((float)(x - radius) + 0.5F, (float)(y - radius) + 0.5F);
            pixels[y * size + x] = (Uint32)(CLAMP(inside, 0, 1) * 255) << 24 | 0xffffff;
        }
    }
    struct canvas_disc *disc = &canvas->discs[canvas->next_disc++ % CANVAS_DISCS_KEPT];
    g_clear_pointer(&disc->texture, SDL_DestroyTexture);
    disc->radius = radius;
    disc->texture = SDL_CreateTexture(canvas->renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, size, size);
    SDL_UpdateTexture(disc->texture, NULL, pixels, size * (int)sizeof *pixels);
    SDL_SetTextureBlendMode(disc->texture, SDL_BLENDMODE_BLEND);
    return disc->texture;
}

void canvas_panel(struct canvas *canvas, SDL_FRect box, float radius, Uint32 ink)
{
    SDL_Rect all = canvas_pixels(canvas, box);
    int r = MAX(MIN(in_pixels(canvas, radius), MIN(all.w, all.h) / 2), 0);
    fill(canvas, (SDL_Rect){all.x + r, all.y, all.w - 2 * r, r}, ink);
    fill(canvas, (SDL_Rect){all.x, all.y + r, all.w, all.h - 2 * r}, ink);
    fill(canvas, (SDL_Rect){all.x + r, all.y + all.h - r, all.w - 2 * r, r}, ink);
    for (int corner = 0; corner < 4 && r > 0 && !canvas->is_blind; corner++) {
        int right = corner % 2, low = corner / 2;
        stamp(canvas, disc_of(canvas, r), &(SDL_Rect){right * r, low * r, r, r},
              (SDL_Rect){all.x + right * (all.w - r), all.y + low * (all.h - r), r, r}, ink);
    }
}

void canvas_meter(struct canvas *canvas, SDL_FRect box, float from, float to, Uint32 ink)
{
    float low = fmaxf(fminf(from, to), 0), high = fminf(fmaxf(from, to), 1);
    canvas_box(canvas, box, INK_FAINT);
    if (box.h > box.w)
        canvas_box(canvas, (SDL_FRect){box.x, box.y + (1 - high) * box.h, box.w, (high - low) * box.h}, ink);
    else
        canvas_box(canvas, (SDL_FRect){box.x + low * box.w, box.y, (high - low) * box.w, box.h}, ink);
}

void canvas_dot(struct canvas *canvas, SDL_FPoint centre, float radius, Uint32 ink)
{
    int r = MAX(in_pixels(canvas, radius), 1);
    if (!canvas->is_blind)
        stamp(canvas, disc_of(canvas, r), NULL,
              (SDL_Rect){in_pixels(canvas, centre.x) - r, in_pixels(canvas, centre.y) - r, 2 * r, 2 * r}, ink);
}

void canvas_ring(struct canvas *canvas, SDL_FPoint centre, float radius, float width, Uint32 ink)
{
    enum { SIDES = 40 };
    SDL_FPoint points[SIDES + 1];
    for (int i = 0; i <= SIDES; i++) {
        float angle = (float)i * 2 * (float)G_PI / SIDES;
        points[i] = (SDL_FPoint){centre.x + radius * cosf(angle), centre.y + radius * sinf(angle)};
    }
    canvas_path(canvas, points, SIDES + 1, width, ink);
}

/* Three strips side by side: the outer two fade to nothing across a pixel, which smooths the edges. */
void canvas_path(struct canvas *canvas, const SDL_FPoint *points, size_t count, float width, Uint32 ink)
{
    enum { RAILS = 4 };
    if (canvas->is_blind || count < 2)
        return;
    float half = fmaxf(width * canvas->scale - 1, 0) / 2;
    const float offsets[RAILS] = {-half - 1, -half, half, half + 1};
    g_autofree SDL_Vertex *vertices = g_new0(SDL_Vertex, RAILS * count);
    g_autofree int *corners = g_new(int, (count - 1) * (RAILS - 1) * 6);
    int used = 0;
    for (size_t i = 0; i < count; i++) {
        SDL_FPoint before = points[i > 0 ? i - 1 : 0], after = points[MIN(i + 1, count - 1)];
        float angle = atan2f(after.y - before.y, after.x - before.x);
        for (int rail = 0; rail < RAILS; rail++) {
            int here = (int)i * RAILS + rail;
            vertices[here].position = (SDL_FPoint){points[i].x * canvas->scale - sinf(angle) * offsets[rail],
                                                   points[i].y * canvas->scale + cosf(angle) * offsets[rail]};
            vertices[here].color = colour_of(rail == 0 || rail == RAILS - 1 ? ink & ~0xffU : ink);
            if (i == 0 || rail == 0)
                continue;
            const int quad[] = {here, here - 1, here - RAILS, here - 1, here - RAILS, here - RAILS - 1};
            memcpy(corners + used, quad, sizeof quad);
            used += (int)G_N_ELEMENTS(quad);
        }
    }
    SDL_SetRenderDrawBlendMode(canvas->renderer, SDL_BLENDMODE_BLEND);
    SDL_RenderGeometry(canvas->renderer, NULL, vertices, (int)count * RAILS, corners, used);
}

void canvas_texture(struct canvas *canvas, SDL_FRect box, SDL_Texture *texture)
{
    SDL_Rect pixels = canvas_pixels(canvas, box);
    if (!canvas->is_blind && texture)
        SDL_RenderCopy(canvas->renderer, texture, NULL, &pixels);
}

static struct letter_style letters_for(const struct canvas *canvas, enum text_size size)
{
    return (struct letter_style){CLAMP(in_pixels(canvas, text_sizes[size]), 4, 400), size >= TEXT_STRONG};
}

float canvas_text_width(struct canvas *canvas, enum text_size size, const char *text)
{
    return (float)lettering_width(canvas->lettering, letters_for(canvas, size), text) / canvas->scale;
}

static void place_line(struct canvas *canvas, struct lettered_line line, int left, SDL_FRect box,
                       struct text_style style)
{
    int baseline = in_pixels(canvas, box.y + (box.h + text_sizes[style.size] * capital_height) / 2);
    stamp(canvas, line.texture, NULL, (SDL_Rect){left, baseline - line.baseline, line.width, line.height}, style.ink);
}

static int left_edge(const struct canvas *canvas, SDL_FRect box, enum text_align align, int width)
{
    SDL_Rect pixels = canvas_pixels(canvas, box);
    return pixels.x + (pixels.w - width) * (int)align / TEXT_RIGHT;
}

float canvas_text(struct canvas *canvas, SDL_FRect box, struct text_style style, const char *text)
{
    if (canvas->is_blind || !text || box.w <= 0)
        return 0;
    int room = in_pixels(canvas, box.w) + 1;
    struct lettered_line line = lettering_line(canvas->lettering, letters_for(canvas, style.size), text, room);
    place_line(canvas, line, left_edge(canvas, box, style.align, line.width), box, style);
    return (float)line.width / canvas->scale;
}

static struct lettered_line one_figure(struct canvas *canvas, enum text_size size, const char *at, int *advance)
{
    char character[8] = "";
    g_utf8_strncpy(character, at, 1);
    struct letter_style letters = letters_for(canvas, size);
    *advance = lettering_line(canvas->lettering, letters, g_ascii_isdigit(*at) ? "0" : character, 0).width;
    return lettering_line(canvas->lettering, letters, character, 0);
}

void canvas_figures(struct canvas *canvas, SDL_FRect box, struct text_style style, const char *text)
{
    if (canvas->is_blind)
        return;
    int width = 0, advance;
    for (const char *at = text; *at; at = g_utf8_next_char(at), width += advance)
        one_figure(canvas, style.size, at, &advance);
    int left = left_edge(canvas, box, style.align, width);
    for (const char *at = text; *at; at = g_utf8_next_char(at), left += advance) {
        struct lettered_line line = one_figure(canvas, style.size, at, &advance);
        place_line(canvas, line, left + (advance - line.width) / 2, box, style);
    }
}

/* Up to the last space that leaves it fitting. One word that is too long is cut short when it is drawn. */
static size_t line_length(struct canvas *canvas, enum text_size size, const char *text, float room)
{
    size_t fits = strcspn(text, " \n");
    while (text[fits] == ' ') {
        size_t more = fits + 1 + strcspn(text + fits + 1, " \n");
        g_autofree char *trial = g_strndup(text, more);
        if (canvas_text_width(canvas, size, trial) > room)
            break;
        fits = more;
    }
    return fits;
}

float canvas_paragraph(struct canvas *canvas, SDL_FRect box, struct text_style style, const char *text)
{
    float top = box.y;
    while (*text) {
        size_t length = line_length(canvas, style.size, text, box.w);
        g_autofree char *line = g_strndup(text, length);
        canvas_text(canvas, cut_top(&box, text_sizes[style.size] * line_spacing), style, line);
        text += length + (text[length] != '\0');
    }
    return box.y - top;
}

/* Drawing, in units that grow with the window, which is never less than 800 by 600 of them. */
#ifndef PITWALL_SDL_UI_CANVAS_H
#define PITWALL_SDL_UI_CANVAS_H
#include "sdl/ui/lettering.h"

enum { CANVAS_LEAST_WIDTH = 800, CANVAS_LEAST_HEIGHT = 600, CANVAS_CORNER = 6, CANVAS_DISCS_KEPT = 8 };

/* As 0xRRGGBBAA. */
#define INK_TEXT 0xf2f4f8ffU
#define INK_DIM 0x9aa5b8ffU
#define INK_FAINT 0x39445affU
#define INK_ACCENT 0xffc629ffU
#define INK_GOOD 0x3ddc6affU
#define INK_BAD 0xff5546ffU
#define INK_PANEL 0x1b2230ffU
#define INK_GROUND 0x0d1119ffU
#define INK_BLACK 0x000000ffU

/* From TEXT_STRONG on they are bold. */
enum text_size { TEXT_SMALL, TEXT_PLAIN, TEXT_STRONG, TEXT_LARGE, TEXT_HUGE, TEXT_SIZE_COUNT };
enum text_align { TEXT_LEFT, TEXT_CENTRE, TEXT_RIGHT };

struct text_style {
    enum text_size size;
    Uint32 ink;
    enum text_align align;
};

struct canvas {
    SDL_Renderer *renderer;
    struct lettering *lettering;
    float width, height;
    float scale;   /* pixels to a unit */
    bool is_blind; /* nothing is drawn, though text is still measured */
    struct canvas_disc {
        int radius;
        SDL_Texture *texture;
    } discs[CANVAS_DISCS_KEPT];
    unsigned next_disc;
};

/* Takes the renderer's present size. */
void canvas_fit(struct canvas *canvas);
void canvas_forget_textures(struct canvas *canvas);
SDL_Rect canvas_pixels(const struct canvas *canvas, SDL_FRect box);

void canvas_box(struct canvas *canvas, SDL_FRect box, Uint32 ink);
/* With round corners. */
void canvas_panel(struct canvas *canvas, SDL_FRect box, float radius, Uint32 ink);
/* A bar that is filled between two fractions of its length, which if it is upright run from the bottom. */
void canvas_meter(struct canvas *canvas, SDL_FRect box, float from, float to, Uint32 ink);
void canvas_dot(struct canvas *canvas, SDL_FPoint centre, float radius, Uint32 ink);
void canvas_ring(struct canvas *canvas, SDL_FPoint centre, float radius, float width, Uint32 ink);
void canvas_path(struct canvas *canvas, const SDL_FPoint *points, size_t count, float width, Uint32 ink);
/* Stretched to the box. */
void canvas_texture(struct canvas *canvas, SDL_FRect box, SDL_Texture *texture);

/* One line, half way up the box, and cut short if it is too wide. Returns its width, unless the canvas is blind. */
float canvas_text(struct canvas *canvas, SDL_FRect box, struct text_style style, const char *text);
/* The same, with all digits equally wide, so that a number which is changing stands still. */
void canvas_figures(struct canvas *canvas, SDL_FRect box, struct text_style style, const char *text);
/* Wrapped, from the top of the box. Returns its height. */
float canvas_paragraph(struct canvas *canvas, SDL_FRect box, struct text_style style, const char *text);
float canvas_text_width(struct canvas *canvas, enum text_size size, const char *text);

/* Laying out: each of these four takes a strip off a box, and returns the strip. */

static inline SDL_FRect cut_top(SDL_FRect *box, float height)
{
    box->y += height;
    box->h -= height;
    return (SDL_FRect){box->x, box->y - height, box->w, height};
}

static inline SDL_FRect cut_bottom(SDL_FRect *box, float height)
{
    box->h -= height;
    return (SDL_FRect){box->x, box->y + box->h, box->w, height};
}

static inline SDL_FRect cut_left(SDL_FRect *box, float width)
{
    box->x += width;
    box->w -= width;
    return (SDL_FRect){box->x - width, box->y, width, box->h};
}

static inline SDL_FRect cut_right(SDL_FRect *box, float width)
{
    box->w -= width;
    return (SDL_FRect){box->x + box->w, box->y, width, box->h};
}

static inline SDL_FRect inset(SDL_FRect box, float sides, float top_and_bottom)
{
    return (SDL_FRect){box.x + sides, box.y + top_and_bottom, box.w - 2 * sides, box.h - 2 * top_and_bottom};
}

static inline SDL_FRect centred(SDL_FRect box, float width, float height)
{
    return inset(box, (box.w - width) / 2, (box.h - height) / 2);
}

static inline SDL_FPoint centre_of(SDL_FRect box)
{
    return (SDL_FPoint){box.x + box.w / 2, box.y + box.h / 2};
}

/* The largest box of that shape in the middle of another. */
static inline SDL_FRect fitted_into(SDL_FRect box, float width, float height)
{
    float scale = SDL_min(box.w / width, box.h / height);
    return centred(box, width * scale, height * scale);
}
#endif

#include "sdl/output/screen.h"

#include <math.h>

enum { WIDTH = PW_PICTURE_WIDTH, HEIGHT = PW_PICTURE_HEIGHT };
enum { LEAST_WIDTH = 480, LEAST_HEIGHT = 360 };

enum { PICTURE, ENLARGED, GLOW, SCANLINE_MASK, CORNER_MASK, TEXTURE_COUNT };

struct screen {
    SDL_Window *window;
    struct canvas canvas;
    SDL_Texture *textures[TEXTURE_COUNT];
    struct screen_place place;
    int masked_lines; /* that the scanlines' mask was made for */
    bool vsync;
    uint8_t picture[HEIGHT][WIDTH];
    uint32_t colours[HEIGHT][WIDTH];
    int first_stale_row, end_stale_row; /* those that the texture lacks */
};

/* With no display, SDL falls back on a driver that shows nothing. That is of use only to those who ask for it. */
bool screen_start_video(struct pw_error *error)
{
    const char *asked = SDL_GetHint(SDL_HINT_VIDEODRIVER);
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return error_set(error, PW_ERROR_USAGE, "cannot open a window (%s); use --headless", SDL_GetError());
    const char *driver = SDL_GetCurrentVideoDriver();
    if ((!asked || !*asked) && (g_str_equal(driver, "offscreen") || g_str_equal(driver, "dummy")))
        return error_set(error, PW_ERROR_USAGE, "there is no display for a window; use --headless");
    return true;
}

/* Where it was last time, if that is still on a display. */
static SDL_Rect first_box(SDL_Rect last)
{
    SDL_Rect desktop = {.w = CANVAS_LEAST_WIDTH, .h = CANVAS_LEAST_HEIGHT};
    for (int display = SDL_GetNumVideoDisplays(); display-- > 0;) {
        SDL_GetDisplayUsableBounds(display, &desktop);
        SDL_Rect seen;
        if (SDL_IntersectRect(&last, &desktop, &seen) && seen.w >= LEAST_WIDTH / 2 && seen.h >= LEAST_HEIGHT / 2)
            return (SDL_Rect){last.x, last.y, MIN(last.w, desktop.w), MIN(last.h, desktop.h)};
    }
    int height = MAX(MIN(desktop.h, desktop.w * 3 / 4) * 4 / 5, MIN(desktop.h, CANVAS_LEAST_HEIGHT));
    return (SDL_Rect){SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, height * 4 / 3, height};
}

static void destroy_window(struct screen *screen)
{
    g_clear_pointer(&screen->canvas.renderer, SDL_DestroyRenderer);
    g_clear_pointer(&screen->window, SDL_DestroyWindow);
}

static void create_window(struct screen *screen, Uint32 renderer_flags)
{
    SDL_Rect box = first_box(screen->place.box);
    screen->window = SDL_CreateWindow("pitwall", box.x, box.y, box.w, box.h,
                                      SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (screen->window)
        screen->canvas.renderer = SDL_CreateRenderer(screen->window, -1, renderer_flags | SDL_RENDERER_TARGETTEXTURE);
}

/* Without a graphics card, as in most virtual machines, Mesa's OpenGL costs three times what SDL's own drawing does. */
static bool opengl_is_simulated(void)
{
    enum { GL_RENDERER = 0x1f01 };
    if (!SDL_GL_GetCurrentContext() || !g_str_equal(SDL_GetCurrentVideoDriver(), "x11"))
        return false;
    const char *(*get_string)(unsigned) = (const char *(*)(unsigned))SDL_GL_GetProcAddress("glGetString");
    const char *name = get_string ? get_string(GL_RENDERER) : NULL;
    return name && (strstr(name, "llvmpipe") || strstr(name, "softpipe"));
}

/* A chequered flag. */
static void set_icon(SDL_Window *window)
{
    enum { SIZE = 64, SQUARE = 16 };
    uint32_t pixels[SIZE * SIZE];
    for (int i = 0; i < SIZE * SIZE; i++)
        pixels[i] = (i % SIZE / SQUARE + i / SIZE / SQUARE) % 2 ? INK_GROUND : INK_TEXT;
    SDL_Surface *icon =
        SDL_CreateRGBSurfaceWithFormatFrom(pixels, SIZE, SIZE, 32, SIZE * sizeof *pixels, SDL_PIXELFORMAT_RGBA8888);
    SDL_SetWindowIcon(window, icon);
    SDL_FreeSurface(icon);
}

struct screen *screen_open(struct screen_place place, struct pw_error *error)
{
    if (!screen_start_video(error))
        return NULL;
    struct screen *screen = g_new0(struct screen, 1);
    screen->place = place;
    screen->canvas.lettering = lettering_new();
    create_window(screen, 0);
    if (!SDL_GetHint(SDL_HINT_RENDER_DRIVER) && opengl_is_simulated()) {
        destroy_window(screen);
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
        create_window(screen, SDL_RENDERER_SOFTWARE);
    }
    if (!screen->canvas.renderer) {
        error_set(error, PW_ERROR_USAGE, "cannot open a window (%s); use --headless", SDL_GetError());
        screen_close(screen);
        return NULL;
    }
    SDL_SetWindowMinimumSize(screen->window, LEAST_WIDTH, LEAST_HEIGHT);
    set_icon(screen->window);
    screen_forget_textures(screen);
    if (place.is_maximised)
        SDL_MaximizeWindow(screen->window);
    if (place.is_full)
        screen_toggle_full(screen);
    SDL_ShowWindow(screen->window);
    return screen;
}

void screen_forget_textures(struct screen *screen)
{
    canvas_forget_textures(&screen->canvas);
    for (unsigned i = 0; i < TEXTURE_COUNT; i++)
        g_clear_pointer(&screen->textures[i], SDL_DestroyTexture);
    screen->first_stale_row = 0;
    screen->end_stale_row = HEIGHT;
}

void screen_close(struct screen *screen)
{
    screen_forget_textures(screen);
    lettering_free(screen->canvas.lettering);
    destroy_window(screen);
    g_free(screen);
}

void screen_set_title(struct screen *screen, const char *title)
{
    g_autofree char *valid = g_utf8_make_valid(title, -1);
    g_autofree char *whole = g_strconcat(valid, *title ? " - " : "", "pitwall", NULL);
    SDL_SetWindowTitle(screen->window, whole);
}

void screen_toggle_full(struct screen *screen)
{
    bool is_full = SDL_GetWindowFlags(screen->window) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(screen->window, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

SDL_Window *screen_window(const struct screen *screen)
{
    return screen->window;
}

struct screen_place screen_place(struct screen *screen)
{
    struct screen_place *place = &screen->place;
    Uint32 flags = SDL_GetWindowFlags(screen->window);
    place->is_full = flags & SDL_WINDOW_FULLSCREEN;
    place->is_maximised = flags & SDL_WINDOW_MAXIMIZED;
    if (!place->is_full && !place->is_maximised && !(flags & SDL_WINDOW_MINIMIZED)) {
        SDL_GetWindowPosition(screen->window, &place->box.x, &place->box.y);
        SDL_GetWindowSize(screen->window, &place->box.w, &place->box.h);
        /* X11's window managers take a new window's position for that of its frame, so it would creep from run to run.
         */
        SDL_Point frame = {0, 0};
        if (g_str_equal(SDL_GetCurrentVideoDriver(), "x11"))
            SDL_GetWindowBordersSize(screen->window, &frame.y, &frame.x, NULL, NULL);
        place->box.x -= frame.x;
        place->box.y -= frame.y;
    }
    return *place;
}

struct canvas *screen_canvas(struct screen *screen)
{
    canvas_fit(&screen->canvas);
    return &screen->canvas;
}

SDL_FPoint screen_point(struct screen *screen, int x, int y)
{
    int width, height;
    SDL_GetWindowSize(screen->window, &width, &height);
    float scale = screen_canvas(screen)->height / (float)MAX(height, 1);
    return (SDL_FPoint){(float)x * scale, (float)y * scale};
}

bool screen_take_picture(struct screen *screen, const uint8_t *picture)
{
    static const uint32_t palette[8] = {0x000000, 0xff0000, 0x00ff00, 0xffff00, 0x0000ff, 0xff00ff, 0x00ffff, 0xffffff};
    for (int y = 0; y < HEIGHT; y++, picture += WIDTH) {
        if (!memcmp(screen->picture[y], picture, WIDTH))
            continue;
        memcpy(screen->picture[y], picture, WIDTH);
        for (int x = 0; x < WIDTH; x++)
            screen->colours[y][x] = palette[picture[x] & 7];
        screen->first_stale_row = MIN(screen->first_stale_row, y);
        screen->end_stale_row = MAX(screen->end_stale_row, y + 1);
    }
    return screen->first_stale_row < screen->end_stale_row;
}

/* Returns true if it had to be made, and so is blank. */
static bool need_texture(struct screen *screen, unsigned which, SDL_TextureAccess access, int width, int height)
{
    SDL_Texture **texture = &screen->textures[which];
    int had_width, had_height;
    if (*texture && SDL_QueryTexture(*texture, NULL, NULL, &had_width, &had_height) == 0 && had_width == width &&
        had_height == height)
        return false;
    g_clear_pointer(texture, SDL_DestroyTexture);
    *texture = SDL_CreateTexture(screen->canvas.renderer, SDL_PIXELFORMAT_RGB888, (int)access, width, height);
    SDL_SetTextureScaleMode(*texture, SDL_ScaleModeLinear);
    return true;
}

static void upload_picture(struct screen *screen)
{
    need_texture(screen, PICTURE, SDL_TEXTUREACCESS_STREAMING, WIDTH, HEIGHT);
    SDL_Rect rows = {0, screen->first_stale_row, WIDTH, screen->end_stale_row - screen->first_stale_row};
    if (rows.h > 0)
        SDL_UpdateTexture(screen->textures[PICTURE], &rows, screen->colours[rows.y], sizeof screen->colours[0]);
    screen->first_stale_row = HEIGHT;
    screen->end_stale_row = 0;
}

/* Returns NULL if the host cannot. */
static SDL_Texture *resized(struct screen *screen, unsigned which, SDL_Rect part, SDL_Point size, SDL_ScaleMode mode)
{
    SDL_Renderer *renderer = screen->canvas.renderer;
    need_texture(screen, which, SDL_TEXTUREACCESS_TARGET, size.x, size.y);
    if (!screen->textures[which] || SDL_SetRenderTarget(renderer, screen->textures[which]) != 0)
        return NULL;
    SDL_SetTextureScaleMode(screen->textures[PICTURE], mode);
    SDL_RenderCopy(renderer, screen->textures[PICTURE], &part, NULL);
    SDL_SetRenderTarget(renderer, NULL);
    return screen->textures[which];
}

/* Enlarging by whole numbers and only then filtering keeps edges a pixel wide, and dots all the same size. */
static SDL_Texture *sharpened(struct screen *screen, SDL_Rect part, SDL_Rect place, bool across)
{
    int wide = across ? MAX((place.w + part.w / 2) / part.w, 1) : 1, high = MAX((place.h + part.h / 2) / part.h, 1);
    if (wide == 1 && high == 1)
        return NULL;
    return resized(screen, ENLARGED, part, (SDL_Point){wide * part.w, high * part.h}, SDL_ScaleModeNearest);
}

/* Each takes fractions of the way across and down, and the mask's height in pixels and in scanlines. */
typedef float light_function(float x, float y, float height, float lines);

static float scanline_light(G_GNUC_UNUSED float x, float y, float height, float lines)
{
    /* With few pixels to a line the pattern would beat against them, so it fades. */
    float depth = CLAMP((height / lines - 1.5F) * 0.3F, 0.15F, 0.5F);
    float from_middle = sinf((y * lines + 0.5F * lines / height - 1) * (float)G_PI);
    return 1 - depth * powf(1 - from_middle * from_middle, 1.5F);
}

static float corner_light(float x, float y, G_GNUC_UNUSED float height, G_GNUC_UNUSED float lines)
{
    return powf(16 * x * (1 - x) * y * (1 - y), 0.08F);
}

static SDL_Texture *mask(struct screen *screen, unsigned which, int width, int height, light_function *light)
{
    if (need_texture(screen, which, SDL_TEXTUREACCESS_STATIC, width, height)) {
        g_autofree uint32_t *pixels = g_new(uint32_t, (size_t)width * (size_t)height);
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                float level = light(((float)x + 0.5F) / (float)width, ((float)y + 0.5F) / (float)height, (float)height,
                                    (float)screen->masked_lines);
                pixels[y * width + x] = (uint32_t)(level * 255) * 0x010101;
            }
        }
        SDL_UpdateTexture(screen->textures[which], NULL, pixels, width * (int)sizeof *pixels);
        SDL_SetTextureBlendMode(screen->textures[which], SDL_BLENDMODE_MOD);
    }
    return screen->textures[which];
}

static void draw_crt(struct screen *screen, SDL_Rect part, SDL_Rect place)
{
    SDL_Renderer *renderer = screen->canvas.renderer;
    if (screen->masked_lines != part.h / 2)
        g_clear_pointer(&screen->textures[SCANLINE_MASK], SDL_DestroyTexture);
    screen->masked_lines = part.h / 2;
    SDL_Texture *glow = resized(screen, GLOW, part, (SDL_Point){part.w / 4, part.h / 4}, SDL_ScaleModeLinear);
    SDL_RenderCopy(renderer, mask(screen, SCANLINE_MASK, 2, place.h, scanline_light), NULL, &place);
    SDL_SetTextureBlendMode(glow, SDL_BLENDMODE_ADD);
    SDL_SetTextureColorMod(glow, 44, 44, 44);
    SDL_RenderCopy(renderer, glow, NULL, &place);
    SDL_RenderCopy(renderer, mask(screen, CORNER_MASK, 64, 64, corner_light), NULL, &place);
}

SDL_FRect screen_fit(struct screen *screen, const struct settings *settings, SDL_Rect part, SDL_FRect room)
{
    float scale = screen->canvas.scale, width = (float)part.w / scale, height = (float)part.h / scale;
    float times = floorf(fminf(room.w / width, room.h / height));
    if (settings->values[OPTION_SCALING] != SCALING_WHOLE || times < 1)
        return fitted_into(room, width * SCREEN_DOT_WIDTH, height);
    SDL_FRect box = centred(room, width * times, height * times);
    return (SDL_FRect){floorf(box.x * scale) / scale, floorf(box.y * scale) / scale, box.w, box.h};
}

void screen_draw(struct screen *screen, const struct settings *settings, SDL_Rect part, SDL_FRect box)
{
    SDL_Rect place = canvas_pixels(&screen->canvas, box);
    if (screen->canvas.is_blind || SDL_RectEmpty(&place))
        return;
    upload_picture(screen);
    bool crt = settings->values[OPTION_CRT], smooth = settings->values[OPTION_SCALING] == SCALING_SMOOTH;
    bool is_whole = !smooth && place.w % part.w == 0 && place.h % part.h == 0;
    SDL_Texture *enlarged = smooth || is_whole ? NULL : sharpened(screen, part, place, !crt);
    SDL_SetTextureScaleMode(screen->textures[PICTURE], is_whole ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
    SDL_RenderCopy(screen->canvas.renderer, enlarged ? enlarged : screen->textures[PICTURE], enlarged ? NULL : &part,
                   &place);
    if (crt)
        draw_crt(screen, part, place);
}

void screen_present(struct screen *screen, const struct settings *settings)
{
    if (screen->vsync != settings->values[OPTION_VSYNC]) {
        screen->vsync = !screen->vsync;
        SDL_RenderSetVSync(screen->canvas.renderer, screen->vsync);
    }
    SDL_RenderPresent(screen->canvas.renderer);
}

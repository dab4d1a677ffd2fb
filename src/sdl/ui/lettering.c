#include "sdl/ui/lettering.h"

#include <SDL_ttf.h>
#include <fontconfig/fontconfig.h>
#include <glib.h>

#define ELLIPSIS "\u2026"
enum { MOST_LINES_KEPT = 512, MOST_CHARACTERS = 400 };

struct lettering {
    SDL_Renderer *renderer;
    GThread *finding; /* what is installed, while the display is being opened */
    FcConfig *installed;
    FcFontSet *faces[2]; /* plain and bold, each with the best first */
    GHashTable *fonts;   /* by font_key */
    GHashTable *widths;  /* by style and text */
    GHashTable *lines;   /* by style, room and text */
};

static void free_line(void *pointer)
{
    struct lettered_line *line = pointer;
    if (line->texture)
        SDL_DestroyTexture(line->texture);
    g_free(line);
}

static void close_font(void *font)
{
    if (font)
        TTF_CloseFont(font);
}

static void *find_installed(G_GNUC_UNUSED void *context)
{
    return FcInitLoadConfigAndFonts();
}

static FcConfig *installed(struct lettering *lettering)
{
    if (lettering->finding)
        lettering->installed = g_thread_join(g_steal_pointer(&lettering->finding));
    return lettering->installed;
}

struct lettering *lettering_new(void)
{
    struct lettering *lettering = g_new0(struct lettering, 1);
    TTF_Init();
    lettering->finding = g_thread_new("fonts", find_installed, NULL);
    lettering->widths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    lettering->fonts = g_hash_table_new_full(NULL, NULL, NULL, close_font);
    lettering->lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_line);
    return lettering;
}

void lettering_start_afresh(struct lettering *lettering, SDL_Renderer *renderer)
{
    lettering->renderer = renderer;
    g_hash_table_remove_all(lettering->lines);
    g_hash_table_remove_all(lettering->fonts);
}

void lettering_free(struct lettering *lettering)
{
    g_hash_table_unref(lettering->widths);
    g_hash_table_unref(lettering->lines);
    g_hash_table_unref(lettering->fonts);
    for (unsigned i = 0; i < G_N_ELEMENTS(lettering->faces); i++)
        g_clear_pointer(&lettering->faces[i], FcFontSetDestroy);
    if (installed(lettering))
        FcConfigDestroy(lettering->installed);
    TTF_Quit();
    g_free(lettering);
}

static const FcFontSet *faces_for(struct lettering *lettering, bool bold)
{
    if (!lettering->faces[bold] && installed(lettering)) {
        FcPattern *wanted = FcNameParse((const FcChar8 *)(bold ? "Inter,sans-serif:semibold" : "Inter,sans-serif"));
        FcResult result;
        FcConfigSubstitute(lettering->installed, wanted, FcMatchPattern);
        FcDefaultSubstitute(wanted);
        lettering->faces[bold] = FcFontSort(lettering->installed, wanted, FcFalse, NULL, &result);
        FcPatternDestroy(wanted);
    }
    return lettering->faces[bold];
}

/* A font of bitmaps, as those of emoji are, comes in one size only. */
static bool can_show(const FcPattern *face, gunichar character)
{
    FcCharSet *characters;
    FcBool has_outlines;
    return FcPatternGetBool(face, FC_OUTLINE, 0, &has_outlines) == FcResultMatch && has_outlines &&
           FcPatternGetCharSet(face, FC_CHARSET, 0, &characters) == FcResultMatch &&
           FcCharSetHasChar(characters, character);
}

static void *font_key(struct letter_style style, int face)
{
    return GINT_TO_POINTER(face << 12 | style.size << 1 | style.bold); // NOLINT(performance-no-int-to-ptr)
}

/* NULL if there are no fonts at all. */
static TTF_Font *font_for(struct lettering *lettering, struct letter_style style, gunichar character)
{
    const FcFontSet *faces = faces_for(lettering, style.bold);
    if (!faces || faces->nfont == 0)
        return NULL;
    int face = 0;
    while (face < faces->nfont && !can_show(faces->fonts[face], character))
        face++;
    face %= faces->nfont;
    void *font = NULL;
    if (!g_hash_table_lookup_extended(lettering->fonts, font_key(style, face), NULL, &font)) {
        FcChar8 *path;
        int index = 0;
        FcPatternGetInteger(faces->fonts[face], FC_INDEX, 0, &index);
        if (FcPatternGetString(faces->fonts[face], FC_FILE, 0, &path) == FcResultMatch &&
            (font = TTF_OpenFontIndex((const char *)path, style.size, index)))
            TTF_SetFontHinting(font, TTF_HINTING_LIGHT);
        g_hash_table_insert(lettering->fonts, font_key(style, face), font);
    }
    return font;
}

/* As much of the text as one font shows, which it moves past. Free it with g_free. */
static char *next_run(struct lettering *lettering, struct letter_style style, const char **text, TTF_Font **font)
{
    const char *start = *text;
    *font = font_for(lettering, style, g_utf8_get_char(start));
    do
        *text = g_utf8_next_char(*text);
    while (**text && font_for(lettering, style, g_utf8_get_char(*text)) == *font);
    return g_strndup(start, (size_t)(*text - start));
}

static int measure(struct lettering *lettering, struct letter_style style, const char *text)
{
    int total = 0;
    while (*text) {
        TTF_Font *font;
        g_autofree char *run = next_run(lettering, style, &text, &font);
        int width;
        if (font && TTF_SizeUTF8(font, run, &width, NULL) == 0)
            total += width;
    }
    return total;
}

static char *showable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *shown = g_string_new(NULL);
    const char *at = valid;
    for (unsigned count = 0; *at && count < MOST_CHARACTERS; at = g_utf8_next_char(at), count++)
        g_string_append_unichar(shown, g_unichar_iscntrl(g_utf8_get_char(at)) ? 0xfffd : g_utf8_get_char(at));
    return g_string_free(shown, FALSE);
}

int lettering_width(struct lettering *lettering, struct letter_style style, const char *text)
{
    g_autofree char *key = g_strdup_printf("%d %d %s", style.size, style.bold, text);
    int width = GPOINTER_TO_INT(g_hash_table_lookup(lettering->widths, key));
    if (width > 0)
        return width;
    if (g_hash_table_size(lettering->widths) == MOST_LINES_KEPT)
        g_hash_table_remove_all(lettering->widths);
    g_autofree char *shown = showable(text);
    width = measure(lettering, style, shown);
    g_hash_table_insert(lettering->widths, g_steal_pointer(&key),
                        GINT_TO_POINTER(width)); // NOLINT(performance-no-int-to-ptr)
    return width;
}

/* The middle is what goes, since the end of a name is what tells one disc of a set from another. */
static char *abridged(const char *text, long length, long kept)
{
    g_autofree char *start = g_utf8_substring(text, 0, kept - kept / 3);
    return g_strconcat(start, ELLIPSIS, g_utf8_offset_to_pointer(text, length - kept / 3), NULL);
}

static char *fitted(struct lettering *lettering, struct letter_style style, const char *text, int room)
{
    g_autofree char *whole = showable(text);
    if (room <= 0 || measure(lettering, style, whole) <= room)
        return g_steal_pointer(&whole);
    long length = g_utf8_strlen(whole, -1), fits = 0, too_many = length;
    while (too_many - fits > 1) {
        long kept = (fits + too_many) / 2;
        g_autofree char *trial = abridged(whole, length, kept);
        *(measure(lettering, style, trial) <= room ? &fits : &too_many) = kept;
    }
    return abridged(whole, length, fits);
}

static struct lettered_line render(struct lettering *lettering, struct letter_style style, const char *text)
{
    struct lettered_line line = {NULL, measure(lettering, style, text), style.size * 8 / 5, style.size * 6 / 5};
    SDL_Surface *whole =
        line.width ? SDL_CreateRGBSurfaceWithFormat(0, line.width, line.height, 32, SDL_PIXELFORMAT_ARGB8888) : NULL;
    if (!whole)
        return line;
    for (int x = 0; *text;) {
        TTF_Font *font;
        g_autofree char *run = next_run(lettering, style, &text, &font);
        SDL_Surface *part = font ? TTF_RenderUTF8_Blended(font, run, (SDL_Color){255, 255, 255, 255}) : NULL;
        if (!part)
            continue;
        SDL_SetSurfaceBlendMode(part, SDL_BLENDMODE_NONE);
        SDL_BlitSurface(part, NULL, whole, &(SDL_Rect){.x = x, .y = line.baseline - TTF_FontAscent(font)});
        x += part->w;
        SDL_FreeSurface(part);
    }
    line.texture = SDL_CreateTextureFromSurface(lettering->renderer, whole);
    SDL_FreeSurface(whole);
    return line;
}

struct lettered_line lettering_line(struct lettering *lettering, struct letter_style style, const char *text, int room)
{
    g_autofree char *key = g_strdup_printf("%d %d %d %s", style.size, style.bold, room, text);
    const struct lettered_line *known = g_hash_table_lookup(lettering->lines, key);
    if (known)
        return *known;
    if (g_hash_table_size(lettering->lines) == MOST_LINES_KEPT)
        g_hash_table_remove_all(lettering->lines);
    g_autofree char *shown = fitted(lettering, style, text, room);
    struct lettered_line line = render(lettering, style, shown);
    g_hash_table_insert(lettering->lines, g_steal_pointer(&key), g_memdup2(&line, sizeof line));
    return line;
}

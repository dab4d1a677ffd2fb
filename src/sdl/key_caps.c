#include "sdl/key_caps.h"

#include <pitwall.h>

#include <glib.h>
#include <math.h>

enum { ROWS = 6, UNIT = 39, ROW_HEIGHT = 46, LEFT = 22, TOP = KEY_CAPS_BOTTOM - ROWS * ROW_HEIGHT };

/* Row by row, with widths in keys. Without a legend a cap shows its name, and without a width it is 1. */
static const struct cap {
    const char *name, *legend;
    float width, indent;
    bool starts_row;
} caps[] = {
#define CAP(key, text)                                                                                                 \
    {                                                                                                                  \
        .name = (key), .legend = (text)                                                                                \
    }
#define LETTER(key)                                                                                                    \
    {                                                                                                                  \
        .name = #key                                                                                                   \
    }
    /* clang-format off */
    {"F0", "f0", 1, 2.5F, true}, CAP("F1", "f1"), CAP("F2", "f2"), CAP("F3", "f3"), CAP("F4", "f4"), CAP("F5", "f5"),
    CAP("F6", "f6"), CAP("F7", "f7"), CAP("F8", "f8"), CAP("F9", "f9"), {"BREAK", NULL, 1.5F, 0, false},

    {"ESCAPE", "ESC", 1, 0, true}, CAP("1", "1 !"), CAP("2", "2 \""), CAP("3", "3 #"), CAP("4", "4 $"), CAP("5", "5 %"),
    CAP("6", "6 &"), CAP("7", "7 '"), CAP("8", "8 ("), CAP("9", "9 )"), LETTER(0), CAP("MINUS", "- ="),
    CAP("CARET", "^ ~"), CAP("BACKSLASH", "\\ |"), LETTER(LEFT), {"RIGHT", NULL, 1.5F, 0, false},

    {"TAB", NULL, 1.5F, 0, true}, LETTER(Q), LETTER(W), LETTER(E), LETTER(R), LETTER(T), LETTER(Y), LETTER(U), LETTER(I),
    LETTER(O), LETTER(P), CAP("AT", "@"), CAP("LBRACKET", "[ {"), CAP("UNDERSCORE", "_"), LETTER(UP),
    {"DOWN", NULL, 1.5F, 0, false},

    {"CAPSLOCK", "CAPS", 1.5F, 0, true}, {"CTRL", NULL, 1.4F, 0, false}, LETTER(A), LETTER(S), LETTER(D), LETTER(F),
    LETTER(G), LETTER(H), LETTER(J), LETTER(K), LETTER(L), CAP("SEMICOLON", "; +"), CAP("COLON", ": *"),
    CAP("RBRACKET", "] }"), {"RETURN", NULL, 2.1F, 0, false},

    {"SHIFTLOCK", "SH.LOCK", 1.6F, 0, true}, {"SHIFT", NULL, 1.8F, 0, false}, LETTER(Z), LETTER(X), LETTER(C), LETTER(V),
    LETTER(B), LETTER(N), LETTER(M), CAP("COMMA", ", <"), CAP("PERIOD", ". >"), CAP("SLASH", "/ ?"),
    {"DELETE", NULL, 2.1F, 0, false}, {"COPY", NULL, 1.5F, 0, false},

    {"SPACE", NULL, 8, 4.4F, true},
    /* clang-format on */
};

enum { CAP_COUNT = G_N_ELEMENTS(caps) };

static SDL_FRect box_of(int cap)
{
    SDL_FRect box = {0, TOP - ROW_HEIGHT, 0, ROW_HEIGHT};
    for (int i = 0; i <= cap; i++) {
        box.x = caps[i].starts_row ? LEFT + caps[i].indent * UNIT : box.x + box.w;
        box.y += caps[i].starts_row ? ROW_HEIGHT : 0;
        box.w = fmaxf(caps[i].width, 1) * UNIT;
    }
    return box;
}

struct binding key_cap_binding(int cap)
{
    return (struct binding){BINDING_KEY, (uint8_t)pw_key_by_name(caps[cap].name)};
}

int key_cap_at(SDL_FPoint point)
{
    for (int cap = 0; cap < CAP_COUNT; cap++) {
        SDL_FRect box = box_of(cap);
        if (SDL_PointInFRect(&point, &box))
            return cap;
    }
    return -1;
}

int key_cap_beside(int cap, int right, int down)
{
    if (cap < 0)
        return down > 0 ? 0 : -1;
    if (!down)
        return (cap + right + CAP_COUNT) % CAP_COUNT;
    SDL_FRect from = box_of(cap);
    int nearest = down < 0 ? -1 : cap;
    float least = INFINITY;
    for (int other = 0; other < CAP_COUNT; other++) {
        SDL_FRect to = box_of(other);
        float distance = fabsf(to.x + to.w / 2 - from.x - from.w / 2);
        if (to.y == from.y + (float)(down * ROW_HEIGHT) && distance < least) {
            least = distance;
            nearest = other;
        }
    }
    return nearest;
}

static void draw_cap(struct canvas *canvas, const struct bindings *bindings, int cap, bool chosen)
{
    const Uint32 function_key_red = 0x9c2c22ff, plain = 0x262d3aff;
    SDL_FRect box = box_of(cap);
    float middle = box.x + box.w / 2;
    const char *legend = caps[cap].legend ? caps[cap].legend : caps[cap].name;
    bool is_word = strlen(legend) > 3 || (strlen(legend) > 1 && g_ascii_isupper(legend[1]));
    Uint32 face = legend[0] == 'f' ? function_key_red : plain;
    canvas_box(canvas, (SDL_FRect){box.x + 1.5F, box.y + 1.5F, box.w - 3, box.h - 3}, chosen ? INK_ACCENT : face);
    canvas_text(canvas, middle, box.y + 15,
                (struct text_style){is_word ? TEXT_SMALL : TEXT_PLAIN, chosen ? INK_PANEL : INK_TEXT, TEXT_CENTRE, 0},
                legend);
    g_autofree char *label = bindings_label(bindings, key_cap_binding(cap), 1);
    canvas_text(canvas, middle, box.y + 33,
                (struct text_style){TEXT_SMALL, chosen ? INK_PANEL : INK_ACCENT, TEXT_CENTRE, box.w - 4}, label);
}

void key_caps_draw(struct canvas *canvas, const struct bindings *bindings, int chosen)
{
    for (int cap = 0; cap < CAP_COUNT; cap++)
        draw_cap(canvas, bindings, cap, cap == chosen);
}

#include "sdl/pages/key_caps.h"

#include <pitwall.h>

#include <glib.h>
#include <math.h>

enum { ROWS = 6, KEYS_ACROSS = 17 };
static const float key_height = 1.2F;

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

int key_caps_count(void)
{
    return CAP_COUNT;
}

int key_cap_key(int cap)
{
    return pw_key_by_name(caps[cap].name);
}

static SDL_FRect box_of(SDL_FRect room, int cap)
{
    room = fitted_into(inset(room, 0, UI_PADDING), KEYS_ACROSS, ROWS * key_height);
    float unit = room.w / KEYS_ACROSS;
    SDL_FRect box = {0, room.y - key_height * unit, 0, key_height * unit};
    for (int i = 0; i <= cap; i++) {
        box.x = caps[i].starts_row ? room.x + caps[i].indent * unit : box.x + box.w;
        box.y += caps[i].starts_row ? box.h : 0;
        box.w = fmaxf(caps[i].width, 1) * unit;
    }
    return inset(box, 1.5F, 1.5F);
}

bool key_cap_show(struct ui *ui, SDL_FRect room, int cap, const char *under)
{
    const Uint32 function_key_red = 0x8f2a22ff;
    SDL_FRect box = box_of(room, cap);
    const char *legend = caps[cap].legend ? caps[cap].legend : caps[cap].name;
    bool is_word = strlen(legend) > 3 || (strlen(legend) > 1 && g_ascii_isupper(legend[1]));
    bool has_focus = ui_item(ui, box, caps[cap].name);
    canvas_panel(ui->canvas, box, CANVAS_CORNER,
                 has_focus          ? INK_ACCENT
                 : legend[0] == 'f' ? function_key_red
                                    : INK_PANEL);
    box = inset(box, 0, UI_GAP);
    if (under)
        canvas_text(ui->canvas, cut_bottom(&box, box.h * 0.45F),
                    (struct text_style){TEXT_SMALL, has_focus ? INK_GROUND : INK_ACCENT, TEXT_CENTRE}, under);
    canvas_text(ui->canvas, box,
                (struct text_style){is_word ? TEXT_SMALL : TEXT_STRONG, has_focus ? INK_GROUND : INK_TEXT, TEXT_CENTRE},
                legend);
    return has_focus;
}

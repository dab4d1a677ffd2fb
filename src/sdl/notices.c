#include "sdl/notices.h"

#include <glib.h>
#include <math.h>

enum { LEAST_US = 2000000, US_A_LETTER = 50000, PADDING = 12, WIDEST = 720 };

char *notices_for_player(const char *message)
{
    /* From the first clause, other than the opening one, that names an option or a subcommand. */
    static const char advice[] =
        "([;:.,] | \\()(run: |(?![;:.] ).)*?(?<![^ (`])(--[a-z]{3}|pitwall (roms|disc|laps) ).*";
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    if (!strstr(valid, "--") && !strstr(valid, "pitwall "))
        return g_steal_pointer(&valid);
    g_autoptr(GRegex) pattern = g_regex_new(advice, G_REGEX_DOTALL, 0, NULL);
    return g_regex_replace_literal(pattern, valid, -1, 0, "", 0, NULL);
}

void notices_add(struct notices *notices, const char *text, int64_t now_us)
{
    struct notice notice = {0};
    g_autofree char *reworded = notices_for_player(text);
    g_strlcpy(notice.text, reworded, sizeof notice.text);
    g_strstrip(g_strdelimit(notice.text, "\n\t", ' '));
    notice.until_us = now_us + LEAST_US + US_A_LETTER * (int64_t)strlen(notice.text);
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

void notices_draw(const struct notices *notices, struct canvas *canvas, SDL_FRect room)
{
    const struct text_style style = {TEXT_PLAIN, INK_GROUND, TEXT_LEFT};
    for (const struct notice *notice = notices->list; notice < notices->list + MOST_NOTICES; notice++) {
        if (!*notice->text)
            continue;
        float width =
            fminf(canvas_text_width(canvas, style.size, notice->text) + 1, fminf(room.w, WIDEST) - 2 * PADDING);
        canvas->is_blind = true;
        float height = canvas_paragraph(canvas, (SDL_FRect){.w = width}, style, notice->text);
        canvas->is_blind = false;
        cut_bottom(&room, PADDING / 2.0F);
        SDL_FRect box = centred(cut_bottom(&room, height + PADDING), width + 2 * PADDING, height + PADDING);
        canvas_panel(canvas, box, CANVAS_CORNER, INK_TEXT);
        canvas_paragraph(canvas, inset(box, PADDING, PADDING / 2.0F), style, notice->text);
    }
}

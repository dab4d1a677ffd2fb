#include "sdl/output/crop.h"

#include <pitwall.h>

/* A change of mode passes through a field or two of nonsense, and a game may shake the screen or blank it a while. */
enum { FIELDS_BEFORE_GROWING = 3, FIELDS_BEFORE_SHRINKING = 50 };
enum { MARGIN = 4, LEAST_WIDTH = 384, LEAST_HEIGHT = 288, GRID = 4 };

/* To whole steps of the grid, outwards, since the two fields of an interlaced picture differ by a line. */
static void widen(int *start, int *length, int least, int most)
{
    int more = SDL_max(MARGIN, (least - *length) / 2);
    int from = SDL_max(*start - more, 0) / GRID * GRID;
    int to = SDL_min((*start + *length + more + GRID - 1) / GRID * GRID, most);
    *start = from;
    *length = to - from;
}

SDL_Rect crop_follow(struct crop *crop, SDL_Rect drawn)
{
    if (SDL_RectEmpty(&drawn))
        return SDL_RectEmpty(&crop->shown) ? (SDL_Rect){0, 0, PW_PICTURE_WIDTH, PW_PICTURE_HEIGHT} : crop->shown;
    SDL_Rect wanted = drawn, both;
    widen(&wanted.x, &wanted.w, LEAST_WIDTH, PW_PICTURE_WIDTH);
    widen(&wanted.y, &wanted.h, LEAST_HEIGHT, PW_PICTURE_HEIGHT);
    bool is_alike = abs(wanted.x - crop->latest.x) + abs(wanted.w - crop->latest.w) == 0 &&
                    abs(wanted.y - crop->latest.y) <= GRID && abs(wanted.h - crop->latest.h) <= GRID;
    crop->fields_alike = is_alike ? crop->fields_alike + 1 : 0;
    if (!is_alike)
        crop->latest = wanted;

    SDL_UnionRect(&crop->shown, &drawn, &both);
    crop->fields_outside = SDL_RectEquals(&both, &crop->shown) ? 0 : crop->fields_outside + 1;
    if (SDL_RectEmpty(&crop->shown) || crop->fields_alike == FIELDS_BEFORE_SHRINKING)
        crop->shown = crop->latest;
    else if (crop->fields_outside >= FIELDS_BEFORE_GROWING)
        SDL_UnionRect(&crop->shown, &wanted, &crop->shown);
    return crop->shown;
}

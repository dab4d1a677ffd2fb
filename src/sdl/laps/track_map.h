/* A track's shape, from a lap of it or as it is driven. */
#ifndef PITWALL_SDL_LAPS_TRACK_MAP_H
#define PITWALL_SDL_LAPS_TRACK_MAP_H
#include "sdl/ui/canvas.h"

#include <pitwall/laps.h>

enum { MAP_POINTS = 60 * PW_SECTORS };

/* With only its length, it is blank. */
struct track_map {
    double metres;
    SDL_FPoint points[MAP_POINTS]; /* at even distances */
    bool is_known[MAP_POINTS];
};

struct map_mark {
    struct pw_lap_point place;
    Uint32 ink;
};

/* Both fill in only what is not yet known. */
void track_map_add_point(struct track_map *map, const struct pw_lap_point *point);
void track_map_add_lap(struct track_map *map, const struct pw_lap *lap);
/* `inks` has one for each sector, or is NULL. */
void track_map_draw(const struct track_map *map, struct canvas *canvas, SDL_FRect room, const Uint32 *inks,
                    const struct map_mark *marks, size_t mark_count);
#endif

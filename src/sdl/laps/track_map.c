#include "sdl/laps/track_map.h"

#include <math.h>

enum { SECTOR_POINTS = MAP_POINTS / PW_SECTORS, BORDER = 7 };

void track_map_add_point(struct track_map *map, const struct pw_lap_point *point)
{
    int index = (int)(fmod(floor(point->metres / map->metres * MAP_POINTS), MAP_POINTS) + MAP_POINTS) % MAP_POINTS;
    if (!map->is_known[index])
        map->points[index] = (SDL_FPoint){(float)point->x, (float)point->y};
    map->is_known[index] = true;
}

void track_map_add_lap(struct track_map *map, const struct pw_lap *lap)
{
    for (size_t i = 0; i < pw_lap_sample_count(lap); i++) {
        struct pw_lap_point point = pw_lap_sample(lap, i);
        track_map_add_point(map, &point);
    }
}

struct projection {
    SDL_FPoint middle, centre; /* of the track, and of the room */
    float scale;
};

static struct projection fit(const struct track_map *map, SDL_FRect room)
{
    SDL_FPoint low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int i = 0; i < MAP_POINTS; i++) {
        if (map->is_known[i]) {
            low = (SDL_FPoint){fminf(low.x, map->points[i].x), fminf(low.y, map->points[i].y)};
            high = (SDL_FPoint){fmaxf(high.x, map->points[i].x), fmaxf(high.y, map->points[i].y)};
        }
    }
    /* The first few metres of a new track are not to fill the room. */
    float least = (float)map->metres / 8;
    return (struct projection){{(low.x + high.x) / 2, (low.y + high.y) / 2},
                               centre_of(room),
                               fminf(room.w / fmaxf(high.x - low.x, least), room.h / fmaxf(high.y - low.y, least))};
}

static SDL_FPoint project(const struct projection *projection, SDL_FPoint point)
{
    return (SDL_FPoint){projection->centre.x + (point.x - projection->middle.x) * projection->scale,
                        projection->centre.y - (point.y - projection->middle.y) * projection->scale};
}

static void draw_sector(const struct track_map *map, struct canvas *canvas, const struct projection *projection,
                        int sector, Uint32 ink)
{
    SDL_FPoint run[SECTOR_POINTS + 1];
    size_t count = 0;
    for (int i = 0; i <= SECTOR_POINTS + 1; i++) {
        int index = (sector * SECTOR_POINTS + i) % MAP_POINTS;
        if (i <= SECTOR_POINTS && map->is_known[index]) {
            run[count++] = project(projection, map->points[index]);
            continue;
        }
        if (count > 1)
            canvas_path(canvas, run, count, 3, ink);
        count = 0;
    }
}

static void draw_line(const struct track_map *map, struct canvas *canvas, const struct projection *projection,
                      int index)
{
    if (!map->is_known[index] || !map->is_known[index + 1])
        return;
    SDL_FPoint at = project(projection, map->points[index]), next = project(projection, map->points[index + 1]);
    float reach = (index == 0 ? 7.0F : 4.5F) / fmaxf(hypotf(next.x - at.x, next.y - at.y), 0.001F);
    SDL_FPoint across = {(at.y - next.y) * reach, (next.x - at.x) * reach};
    SDL_FPoint ends[] = {{at.x - across.x, at.y - across.y}, {at.x + across.x, at.y + across.y}};
    canvas_path(canvas, ends, 2, index == 0 ? 3 : 2, INK_TEXT);
}

void track_map_draw(const struct track_map *map, struct canvas *canvas, SDL_FRect room, const Uint32 *inks,
                    const struct map_mark *marks, size_t mark_count)
{
    struct projection projection = fit(map, inset(room, BORDER, BORDER));
    if (canvas->is_blind || isnan(projection.middle.x))
        return;
    for (int sector = 0; sector < PW_SECTORS; sector++)
        draw_sector(map, canvas, &projection, sector, inks ? inks[sector] : INK_DIM);
    for (int sector = 0; sector < PW_SECTORS; sector++)
        draw_line(map, canvas, &projection, sector * SECTOR_POINTS);
    for (size_t i = 0; i < mark_count; i++) {
        SDL_FPoint at = project(&projection, (SDL_FPoint){(float)marks[i].place.x, (float)marks[i].place.y});
        at = (SDL_FPoint){SDL_clamp(at.x, room.x, room.x + room.w), SDL_clamp(at.y, room.y, room.y + room.h)};
        canvas_dot(canvas, at, 6.5F, INK_PANEL);
        canvas_dot(canvas, at, 4.5F, marks[i].ink);
    }
}

/* A second machine that drives a lap again, and its picture. */
#ifndef PITWALL_SDL_LAPS_LAP_VIEW_H
#define PITWALL_SDL_LAPS_LAP_VIEW_H
#include "sdl/ui/canvas.h"
#include "store/lap_folder.h"

/* All zeros is closed. */
struct lap_view {
    struct pw_machine *machine;
    const struct pw_lap *lap;
    bool has_arrived; /* at the time last asked for */
    SDL_Texture *texture;
    SDL_Point size;
    uint64_t drawn_cycle;
};

/* The lap must outlast it. */
bool lap_view_open(struct lap_view *view, const struct pw_lap *lap, const char *rom_folder, struct pw_error *error);
void lap_view_close(struct lap_view *view);
void lap_view_forget_texture(struct lap_view *view);

/* Once a field. It takes several to go a long way. */
void lap_view_follow(struct lap_view *view, double seconds, unsigned most_fields);
/* The lap's last sample before the moment that it is at. */
struct pw_lap_point lap_view_point(const struct lap_view *view);
/* On the way somewhere, it keeps its last picture. */
void lap_view_draw(struct lap_view *view, struct canvas *canvas, SDL_FRect room);
#endif

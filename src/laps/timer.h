/* Times the laps of whatever game a machine is running, and judges whether each is valid. */
#ifndef PITWALL_LAPS_TIMER_H
#define PITWALL_LAPS_TIMER_H
#include "laps/lap.h"

struct debugger;
struct game;
struct machine;
struct timer;

/* All of these must outlive the timer. */
struct timer_surroundings {
    struct debugger *debugger;
    struct game *game;
    bool (*knows_firmware)(struct machine *machine); /* and every other ROM that is fitted */
    void (*notice)(void *context, const char *line);
    void *context;
};

struct timer *timer_new(struct timer_surroundings surroundings);
void timer_free(struct timer *timer);

/* Before each run, and never within one: it follows the disc in the drive. False if its game cannot be timed. */
bool timer_attend(struct timer *timer);
void timer_note_device(struct timer *timer, enum pw_device device);
/* Takes the present for the first step of a lap. False if the game is not at a step, or has no lap under way. */
bool timer_start_lap(struct timer *timer);

/* As their namesakes in pitwall/laps.h. */
struct pw_timing timer_timing(struct timer *timer);
struct pw_lap *timer_take_lap(struct timer *timer);
void timer_spoil_lap(struct timer *timer, unsigned flaws);
unsigned timer_restart_sector(struct timer *timer, unsigned lines_back);
#endif

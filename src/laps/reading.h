/* What a game's profile says of the lap, at one of the game's steps. */
#ifndef PITWALL_LAPS_READING_H
#define PITWALL_LAPS_READING_H
#include "game/profile.h"
#include "laps/lap.h"

struct reader {
    const struct profile *profile;
    const struct machine *machine;
    int64_t *axle;
    int64_t *own_values; /* an array, for the lets of [sample], which feedback works out at moments of its own */
    bool was_timed;
};

struct reading {
    const struct lap_track *track; /* NULL if the car is on none, and then the rest is zeros */
    int64_t count;
    int32_t length_mm;
    bool is_timed, is_aided;
    unsigned flaws;
    struct sample sample; /* its distance is as the game has it. It has no telemetry unless a lap needs that */
};

/* Whether the profile has all that timing needs. */
bool reader_fits(const struct profile *profile);
struct reader reader_make(const struct profile *profile, const struct machine *machine);
void reader_clear(struct reader *reader);

uint16_t reader_address(const struct reader *reader);
/* This may be asked at any moment. */
bool reader_is_driving(const struct reader *reader);
/* Once at each arrival at the address. */
struct reading reader_read(struct reader *reader);
/* At any other moment, so it may be part of one step and part of the next. */
struct reading reader_glance(const struct reader *reader);
/* These three are as of the last reading. Release the text with free. */
int64_t reader_last_lap_ms(const struct reader *reader);
char *reader_setup(const struct reader *reader);
/* Whether the game is as it should be. If the profile has no hash to go by, it is not, and `wanted_hash` takes
 * the one that it would need; release that with free. */
bool reader_finds_game_intact(const struct reader *reader, const struct lap_track *track, char **wanted_hash);
#endif

/* Timing laps, and keeping, comparing, watching and proving them. The manual is laps.md.
 *
 * Times are by the game's own clock. A lap is data that needs no machine, and any thread may read one. */
#ifndef PITWALL_LAPS_H
#define PITWALL_LAPS_H
#include <pitwall/driving_types.h>

PW_BEGIN_DECLARATIONS

struct pw_lap;

enum {
    PW_SECTORS = 3,
    PW_LAP_SIZE_LIMIT = 8 << 20, /* of a file, in bytes */
    PW_LAP_HEAD_SIZE = 512,      /* as much of a file as pw_lap_peek needs */
};

/* Why a lap is not valid. */
enum pw_flaw {
    PW_FLAW_DEMONSTRATION = 1 << 0,
    PW_FLAW_ALTERED = 1 << 1,  /* the game's code or the track */
    PW_FLAW_FIRMWARE = 1 << 2, /* ROMs that pitwall does not know */
    PW_FLAW_POKED = 1 << 3,
    PW_FLAW_RESTORED = 1 << 4,
    PW_FLAW_REWOUND = 1 << 5,
    PW_FLAW_SLOWED = 1 << 6,
    PW_FLAW_SPOILED = 1 << 7, /* by the game's own rules */
    PW_FLAW_PARTIAL = 1 << 8, /* its start was not seen */
    PW_FLAW_CUT = 1 << 9,
};
/* The first of them, as "it was rewound"; or NULL if there is none. The text lasts for ever. */
const char *pw_flaw_text(unsigned flaws);

struct pw_lap_summary {
    char game[64], track[64], setup[96];
    char controller[16];          /* keyboard, pad, wheel, mouse or joystick; or recording, if it was played back */
    char model[16], firmware[16]; /* as pw_create names them */
    double seconds;
    double sectors[PW_SECTORS]; /* 0 for one that was not timed */
    double metres;              /* of the track */
    unsigned flaws;             /* 0 if it is valid */
    int64_t date;               /* seconds since 1970, or 0 */
    uint64_t id;                /* the same for every copy of it */
};

/* The car at one moment. */
struct pw_lap_point {
    double seconds, metres; /* since the line, and round the track */
    double x, y;            /* metres east and north */
    uint64_t cycle;
    struct pw_telemetry telemetry;
};

/* Timing. It never changes the machine. */

/* From now on, times any game whose profile has [laps]. The history then reaches back to the line, even if off. */
void pw_start_timing(struct pw_machine *machine);

/* The pointers last until the machine next moves. After a rewind, all is as it was at that moment. */
struct pw_timing {
    bool has_laps;              /* this game can be timed */
    const char *track;          /* NULL unless the car is on one */
    double track_metres;        /* its length */
    struct pw_lap_point car;    /* its seconds are 0 before the first line */
    const struct pw_lap *lap;   /* as far as it has been driven, with no recording; or NULL before the first line */
    double sectors[PW_SECTORS]; /* those that have fallen */
    unsigned flaws;
};
struct pw_timing pw_get_timing(struct pw_machine *machine);
/* The oldest finished lap that has not been taken, or NULL. Only the last 64 wait. */
struct pw_lap *pw_take_lap(struct pw_machine *machine);
/* For what only a front end knows, such as slow motion. It applies to the lap that is being driven. */
void pw_spoil_lap(struct pw_machine *machine, enum pw_flaw flaw);
/* Rewinds to the last sector line, or to so many lines before that; follow it with pw_take_over. Returns the sector
 * that starts there, from 1, or 0 if the history holds no such line. */
unsigned pw_restart_sector(struct pw_machine *machine, unsigned lines_back);

/* Laps */

struct pw_lap *pw_lap_read(const uint8_t *bytes, size_t size, struct pw_error *error);
/* From only the head of a file, for listing many. */
bool pw_lap_peek(const uint8_t *bytes, size_t size, struct pw_lap_summary *summary, struct pw_error *error);
/* Whether a file starts as a lap does, be it sound or not. */
bool pw_is_lap(const uint8_t *bytes, size_t size);
/* The library has no clock, so give a new lap its date. */
void pw_lap_set_date(struct pw_lap *lap, int64_t date);
/* Its file. Release that with pw_free. */
uint8_t *pw_lap_write(const struct pw_lap *lap, size_t *size);
void pw_lap_free(struct pw_lap *lap);

/* It lasts as long as the lap. */
const struct pw_lap_summary *pw_lap_summary(const struct pw_lap *lap);
/* One for each of the game's own steps, from line to line. */
size_t pw_lap_sample_count(const struct pw_lap *lap);
struct pw_lap_point pw_lap_sample(const struct pw_lap *lap, size_t index);
/* Between samples, and no further than the first and the last. At a time is where a ghost is. At a distance is where
 * it first got that far, so the live delta is `timing.car.seconds - pw_lap_at_metres(best, timing.car.metres).seconds`.
 */
struct pw_lap_point pw_lap_at_seconds(const struct pw_lap *lap, double seconds);
struct pw_lap_point pw_lap_at_metres(const struct pw_lap *lap, double metres);
/* Whether they can be compared and raced against each other, as laps from two releases of one game can. */
bool pw_is_same_track(const struct pw_lap_summary *summary, const char *track, double track_metres);

/* As "2:56.10". */
struct pw_time_text {
    char text[24];
};
struct pw_time_text pw_time_text(double seconds);

/* Release each of these texts with pw_free. */

/* A row for each sample. */
char *pw_lap_csv(const struct pw_lap *lap);
/* A row for each lap. `files` may be NULL. */
char *pw_lap_list_csv(const struct pw_lap_summary *laps, const char *const *files, size_t count);
/* An SVG picture of where the second lap won and lost time against the first. Fails if their tracks differ. */
char *pw_lap_compare(const struct pw_lap *first, const struct pw_lap *second, struct pw_error *error);

/* Driving it again. The machine must be of the lap's model, and what it was doing is lost. */

/* For pw_replay. The bytes last as long as the lap. */
const uint8_t *pw_lap_recording(const struct pw_lap *lap, size_t *size);
/* Takes a machine that is replaying the lap towards that time of it, forwards by no more than `budget` cycles. True
 * once it is there. Call it each field for a ghost, or until it is true to watch or take over from that point. */
bool pw_follow_lap(struct pw_machine *machine, const struct pw_lap *lap, double seconds, uint64_t budget);

/* Proves that a valid lap's inputs give its time and every one of its samples, on the unaltered game. A lap that is not
 * so fails with PW_ERROR_FAILED and the cause, at the beginning or as it goes on. The lap must outlast the proof. */
bool pw_begin_verifying(struct pw_machine *machine, const struct pw_lap *lap, struct pw_error *error);
/* Drives on for about `budget` cycles. `done` goes from 0 to exactly 1, when the lap has passed. */
bool pw_verify(struct pw_machine *machine, uint64_t budget, double *done, struct pw_error *error);

PW_END_DECLARATIONS
#endif

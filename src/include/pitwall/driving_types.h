/* What passes between a player's devices and a game's profile, in each direction. */
#ifndef PITWALL_DRIVING_TYPES_H
#define PITWALL_DRIVING_TYPES_H
#include <pitwall/types.h>

enum pw_device { PW_DEVICE_NONE, PW_DEVICE_PAD, PW_DEVICE_WHEEL, PW_DEVICE_MOUSE };

/* Bit numbers in `buttons`. */
enum pw_button {
    PW_BUTTON_CONFIRM, /* A on a pad, or the left mouse button; a plain joystick's fire button 0 */
    PW_BUTTON_BACK,    /* B, or the right mouse button; fire button 1 */
    PW_BUTTON_STARTER, /* X, or the middle mouse button */
    PW_BUTTON_OPTION,  /* Back or Select: spare, for the likes of a return to the pits. Pausing is the front end's */
    PW_BUTTON_GEAR_UP,
    PW_BUTTON_GEAR_DOWN,
    PW_BUTTON_UP, /* the direction pad or hat */
    PW_BUTTON_DOWN,
    PW_BUTTON_LEFT,
    PW_BUTTON_RIGHT,
    PW_BUTTON_COUNT,
};

/* Every device as one, with dead zones and calibration applied. All zeros is nobody at the controls. */
struct pw_controls {
    /* What was last moved. It is PW_DEVICE_NONE until something has been, and once all that were have gone. */
    enum pw_device device;
    float steering;        /* -1 is full left and 1 full right, in proportion */
    float throttle, brake; /* 0 to 1 */
    struct pw_stick {
        float x, y; /* -1 to 1; right and up are positive. The first stick's x is the steering */
    } sticks[2];
    unsigned buttons;
    bool has_shifter; /* a gated gear lever is in use, and is in `gear` */
    int gear;         /* -1 is reverse, 0 neutral, then 1 to 6 */
};

/* All zeros except on the track. */
struct pw_feedback {
    float force;      /* -1 to 1; positive turns the wheel right */
    float sine_hz;    /* the engine's rotation rate */
    float sine_level; /* 0 to 1 */
    float rumble;     /* 0 to 1 */
    bool unattended;  /* the game is driving itself, so no hand is on the wheel */
};

struct pw_telemetry {
    bool valid; /* false except on the track of a game whose profile has telemetry */
    float speed_mph;
    float rpm, most_rpm;   /* the second is where the dial ends */
    int gear;              /* as in the controls */
    float throttle, brake; /* as the game has them, 0 to 1 */
    float steering;        /* -1 to 1 */
    struct pw_axle {
        float sideways, forward; /* right is positive; in any unit in which the greatest grip is about 1 */
        float grip;              /* the limit, in the same unit */
        bool sliding;
    } axles[2]; /* front, rear */
};

enum pw_layout { PW_LAYOUT_ANY, PW_LAYOUT_POSITIONAL, PW_LAYOUT_SYMBOLIC };

/* The strings are NULL if no game is recognised. They last until the disc is changed. */
struct pw_game {
    const char *title;
    const char *help; /* up to 12 lines, each as "S\tthrottle\n": the keys, a tab and what they do */
    enum pw_layout layout;
    const char *const *tracks; /* those on this disc that it can be started on */
    size_t track_count;
    const char *track; /* the one that it was last started on, or NULL if that is not known */
    bool has_telemetry;
    const char *model; /* the one that it needs, or NULL if its profile names none. This string lasts for ever */
};
#endif

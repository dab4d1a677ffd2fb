/* Every pad, wheel, pedal set, gear lever and joystick that is plugged in, and the mouse, gathered into one. */
#ifndef PITWALL_SDL_INPUT_DEVICES_H
#define PITWALL_SDL_INPUT_DEVICES_H
#include "sdl/input/haptics.h"

enum { MOST_DEVICES = 8 };

struct controller {
    SDL_Joystick *joystick;
    SDL_GameController *pad; /* NULL for all but pads */
    char guid[33];
    struct mapping guess;
    struct reading at_rest, first, reading; /* when it was found, when it last moved, and now */
    bool was_asked;                         /* about its pedals, in this run */
    Sint16 first_axis;                      /* where SDL took axis 0 to have started when `guess` was made */
    bool has_first;                         /* it has been read */
    bool in_use;                            /* it has been moved since */
    struct haptics haptics;
};

struct mouse {
    float x, y; /* -1 to 1 across the picture; right and up are positive */
    Uint32 buttons;
    int notches; /* of its wheel, each of which is to be a press of a paddle; up is positive */
    unsigned fields_of_notch;
    bool in_use;
    bool is_pointing; /* at the menu, and so is no joystick for now */
};

struct devices {
    struct settings *settings;
    struct controller list[MOST_DEVICES];
    unsigned count;
    struct mouse mouse;
    enum pw_device last_moved;
    float values[CONTROL_COUNT]; /* of all that are in use */
};

/* Takes the index of an SDL_JOYDEVICEADDED event. NULL if it cannot be opened, is open already or is one too many. */
const struct controller *devices_add(struct devices *devices, int index);
/* Returns the device's name, to be freed with g_free, or NULL if it was not open. */
char *devices_remove(struct devices *devices, SDL_JoystickID id);
void devices_close(struct devices *devices);

const char *device_name(const struct controller *device);
bool device_is_calibrated(const struct devices *devices, const struct controller *device);
const struct mapping *device_mapping(const struct devices *devices, const struct controller *device);

/* The first that the player has touched, and whose pedals are not known and have not been asked about; or NULL. */
struct controller *devices_unknown_pedals(struct devices *devices);

void devices_turn_mouse_wheel(struct devices *devices, int notches);
/* After SDL's events have been taken. */
void devices_read(struct devices *devices);
struct pw_controls devices_controls(const struct devices *devices);
/* A bit for each enum control that is more than half way. */
uint32_t devices_pressed(const struct devices *devices);

/* Only devices in use are moved: nobody has hold of the others, or of any while the game drives itself. */
void devices_play(struct devices *devices, struct pw_feedback feedback);
void devices_stop(struct devices *devices);
#endif

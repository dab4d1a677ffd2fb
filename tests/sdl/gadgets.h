/* SDL's virtual joysticks, as a pad, a wheel and so on. They have no haptics, so a double stands in for those calls. */
#ifndef PITWALL_TESTS_SDL_GADGETS_H
#define PITWALL_TESTS_SDL_GADGETS_H
#include <SDL.h>
#include <stdbool.h>

enum { WHEEL_AXIS, THROTTLE_AXIS, BRAKE_AXIS };
enum { WHEEL_CONFIRM, WHEEL_BACK, WHEEL_STARTER, WHEEL_REWIND, WHEEL_GEAR_UP, WHEEL_GEAR_DOWN };

/* Each waits for the rig's window to find it. A pad has SDL_GameController's numbers. */
SDL_Joystick *plug_pad(void);
/* Its pedals are known, and rest at the top of their range. `features` are the motor's, or 0 for none. */
SDL_Joystick *plug_wheel(unsigned features);
/* One whose three pedals are not yet known. */
SDL_Joystick *plug_new_wheel(void);
SDL_Joystick *plug_other(const char *name, int axes, Sint16 resting_at);
void unplug(SDL_Joystick *joystick);

/* Each lets a field pass. */
void move_axis(SDL_Joystick *joystick, int axis, Sint16 value);
/* The first true report of a device whose axis 0 has so far read as at an end. */
void report_late(SDL_Joystick *joystick, Sint16 first_axis);
void set_button(SDL_Joystick *joystick, int button, bool down);
/* Down for a fifth of a second, and up for as long. */
void click(SDL_Joystick *joystick, int button);
/* An item of the page, by the direction pad and A. */
void pad_choose(SDL_Joystick *pad, const char *label);

/* What the wheel has been told, and the pad. */
struct motor {
    unsigned features;
    SDL_Joystick *joystick;
    bool is_open;
    int gain, autocentre; /* -1 until set */
    int effect_count;
    struct played_effect {
        SDL_HapticEffect effect;
        int64_t ends_us;
    } effects[4];
    Uint16 pad_low, pad_high;
    SDL_Joystick *late_joystick; /* as given to report_late */
    Sint16 late_first_axis;
};

extern struct motor motor;

/* As Linux's driver for Logitech's wheels has it, which drops all but constant forces. Positive is to the right. */
int motor_torque(void);
#endif

/* A machine with a player at it, whose controls are applied once a field as the window applies them. */
#ifndef PITWALL_TESTS_SEAT_H
#define PITWALL_TESTS_SEAT_H
#include "support/test.h"
#include <pitwall.h>

#include <glib.h>

struct seat {
    struct pw_machine *machine;
    struct pw_controls controls;
    struct pw_feedback feedback; /* as of the last field */
    GString *notices;
};

/* Call it first: the user's own profiles must not be seen. Tests that want some put them in `folder`/pitwall. */
void seat_use_config_folder(const char *folder);

/* Boots a disc, or with NULL the bundled game. */
struct seat *seat_new(const char *firmware, const char *disc);
struct seat *seat_new_model(const char *model, const char *firmware, const char *disc);
void seat_free(struct seat *seat);
typedef struct seat seat_owner; /* for g_autoptr */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(seat_owner, seat_free)

/* A monitor command, which must succeed. */
void seat_do(struct seat *seat, const char *command);
int64_t seat_value(struct seat *seat, const char *expression);
void seat_hold(struct seat *seat, enum pw_button button, bool down);
/* Down for 100 ms and up for 500. */
void seat_tap(struct seat *seat, enum pw_button button);
void seat_confirm_until(struct seat *seat, const char *condition);

/* Steering, throttle and brake, the last with the throttle down too. */
void assert_axes_arrive_in_proportion(struct seat *seat);
void assert_no_feedback(const struct seat *seat);
/* For a car at speed on a straight. */
void assert_feedback_opposes_each_turn(struct seat *seat, float steering);
void assert_feedback_lightens_in_a_front_slide(struct seat *seat);
/* Goes on as it is steered until the condition says that it has crashed. */
void assert_grass_rumbles_and_a_crash_jolts(struct seat *seat, const char *has_crashed);
#endif

/* The game in drive 0, however it got there: which it is, how it is started and driven, and what its car is doing. */
#ifndef PITWALL_GAME_GAME_H
#define PITWALL_GAME_GAME_H
#include "base/buffer.h"
#include "base/error.h"
#include <pitwall/driving_types.h>

struct debugger;
struct game;
struct history;
struct host_files;
struct machine;
struct profile;

/* All of these must outlive the game. */
struct game_surroundings {
    struct machine *machine;
    struct history *history;
    struct debugger *debugger;
    struct host_files *files; /* or NULL */
    void (*notice)(void *context, const char *line);
    void *context;
};

/* It reads no profile until it is first asked something. */
struct game *game_new(struct game_surroundings surroundings);
void game_free(struct game *game);
/* A profile, or a file that one may refer to. Neither its name nor its bytes are copied. */
void game_add_built_in(struct game *game, const char *name, struct bytes bytes);
/* The same as a file in the user's folder of profiles. */
bool game_add_users(struct game *game, const char *name, struct bytes bytes, struct pw_error *error);

/* NULL if the game is not known. It lasts until the disc is changed. */
const struct profile *game_profile(struct game *game);
/* It changes whenever a profile that game_profile gave has gone. */
unsigned game_edition(const struct game *game);
struct pw_game game_describe(struct game *game);
/* For the disc that is in the drive now. */
bool game_choose_track(struct game *game, const char *name, struct pw_error *error);
/* What to type to start the game, or NULL if its own loader should. Release it with free. */
char *game_start_commands(struct game *game, bool disc_starts_itself);
/* About once a field: types what chooses the track, if the game has just become ready for that. */
void game_attend(struct game *game);

/* As their namesakes in pitwall/driving.h. */
void game_drive(struct game *game, const struct pw_controls *controls);
const char *game_hint(const struct game *game);
int game_key_for(struct game *game, int key);
int game_key_standing_for(struct game *game, int key);
struct pw_feedback game_feedback(struct game *game);
struct pw_telemetry game_telemetry(struct game *game);
/* As history_seek, but the telemetry is then what it was at that moment. */
void game_seek(struct game *game, uint64_t cycle);
/* After a restore or a change of scene, so that the controls are given afresh. It notices any other jump itself. */
void game_note_jump(struct game *game);
/* After a rewind or a restore, once every key and button has been let go and the ADC centred. */
void game_forget_controls(struct game *game);
#endif

/* Slipstream running on the open firmware, with its variables reached by name. */
#ifndef PITWALL_TESTS_SLIPSTREAM_GAME_H
#define PITWALL_TESTS_SLIPSTREAM_GAME_H
#include <pitwall.h>

enum { CARS = 12, CIRCUITS = 3 };
enum { STATE_TITLE, STATE_GRID, STATE_RACING, STATE_RESULTS };
enum event { QUICK_RACE = 1, PRACTICE, GRAND_PRIX, CHAMPIONSHIP };
enum rivals { NOVICE = 1, CLUB, EXPERT };

/* In the order of the garage's rows. */
struct entry {
    enum event event;
    int circuit;
    enum rivals rivals;
    int laps, wing;
};

/* Boots the game and stops at its title screen, at MainLoop. */
struct pw_machine *game_boot(void);
/* Runs a monitor command, which must succeed. */
__attribute__((format(printf, 2, 3))) void game_do(struct pw_machine *game, const char *format, ...);
/* Runs on to the next MainLoop. */
void game_step(struct pw_machine *game);
/* Presses a key, and waits for anything that it has the disc do. */
void game_press(struct pw_machine *game, const char *key);
/* From the title, chooses these in the garage by its keys, and starts. */
void game_enter(struct pw_machine *game, struct entry entry);

uint16_t game_address(struct pw_machine *game, const char *name);
/* Each takes a symbol, or an expression such as "tyreGrip+1". */
int game_byte(struct pw_machine *game, const char *name);
int game_signed(struct pw_machine *game, const char *name);
int game_word(struct pw_machine *game, const char *name);
/* In hundredths of a second, from three bytes of BCD that are `stride` apart. */
int game_time(struct pw_machine *game, uint16_t address, int stride);
void game_set_byte(struct pw_machine *game, const char *name, int value);
void game_set_word(struct pw_machine *game, const char *name, int value);
#endif

/* Slipstream running on the open firmware, with its variables reached by name. */
#ifndef PITWALL_TESTS_SLIPSTREAM_GAME_H
#define PITWALL_TESTS_SLIPSTREAM_GAME_H
#include <pitwall.h>

enum { CARS = 12 };

/* Boots the game and stops at its title screen, at MainLoop. */
struct pw_machine *game_boot(void);
/* Runs a monitor command, which must succeed. */
__attribute__((format(printf, 2, 3))) void game_do(struct pw_machine *game, const char *format, ...);
/* Runs on to the next MainLoop. */
void game_step(struct pw_machine *game);

uint16_t game_address(struct pw_machine *game, const char *name);
/* Each takes a symbol, or an expression such as "tyreGrip+1". */
int game_byte(struct pw_machine *game, const char *name);
int game_signed(struct pw_machine *game, const char *name);
int game_word(struct pw_machine *game, const char *name);
void game_set_byte(struct pw_machine *game, const char *name, int value);
void game_set_word(struct pw_machine *game, const char *name, int value);
#endif

#include "slipstream/game.h"

#include "support/test.h"

#include <glib.h>

struct pw_machine *game_boot(void)
{
    struct pw_error error;
    struct pw_machine *game = pw_create("b", "open", NULL, &error);
    assert_non_null(game);
    assert_true(pw_insert_bundled_game(game, &error));
    pw_set_history(game, false);
    pw_boot(game);
    game_do(game, "until pc==MainLoop within 10s");
    return game;
}

void game_do(struct pw_machine *game, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    struct pw_error error;
    if (!pw_command(game, line, &error))
        fail_msg("%s: %s", line, error.message);
}

void game_step(struct pw_machine *game)
{
    unsigned breakpoint = pw_add_breakpoint(game, game_address(game, "MainLoop"));
    game_do(game, "continue within 20s");
    pw_delete_breakpoint(game, breakpoint);
}

void game_press(struct pw_machine *game, const char *key)
{
    game_do(game, "key press %s\n until pc==MainLoop within 20s", key);
    game_step(game);
}

void game_enter(struct pw_machine *game, struct entry entry)
{
    const int wanted[] = {entry.event, entry.circuit, entry.rivals, entry.laps, entry.wing};
    game_press(game, "RETURN");
    for (int row = 0; row < (int)G_N_ELEMENTS(wanted); row++) {
        uint16_t option = game_address(game, "options") + row;
        for (int presses = 0; pw_peek(game, option) != wanted[row]; presses++) {
            assert_true(presses < 9);
            game_press(game, pw_peek(game, option) < wanted[row] ? "RIGHT" : "LEFT");
        }
        game_press(game, "DOWN");
    }
    game_press(game, "SPACE");
    assert_int_equal(game_byte(game, "gameState"), STATE_GRID);
}

uint16_t game_address(struct pw_machine *game, const char *name)
{
    struct pw_error error;
    int64_t address = 0;
    if (!pw_evaluate(game, name, &address, &error))
        fail_msg("%s", error.message);
    return (uint16_t)address;
}

int game_byte(struct pw_machine *game, const char *name)
{
    return pw_peek(game, game_address(game, name));
}

int game_signed(struct pw_machine *game, const char *name)
{
    return (game_byte(game, name) ^ 0x80) - 0x80;
}

int game_word(struct pw_machine *game, const char *name)
{
    uint16_t address = game_address(game, name);
    return (int16_t)(pw_peek(game, address) | pw_peek(game, address + 1) << 8);
}

int game_time(struct pw_machine *game, uint16_t address, int stride)
{
    int parts[3];
    for (int i = 0; i < 3; i++) {
        int digits = pw_peek(game, (uint16_t)(address + i * stride));
        parts[i] = digits / 16 * 10 + digits % 16;
    }
    return (parts[2] * 60 + parts[1]) * 100 + parts[0];
}

void game_set_byte(struct pw_machine *game, const char *name, int value)
{
    pw_poke(game, game_address(game, name), (uint8_t)value);
}

void game_set_word(struct pw_machine *game, const char *name, int value)
{
    uint16_t address = game_address(game, name);
    pw_poke(game, address, (uint8_t)value);
    pw_poke(game, address + 1, (uint8_t)((unsigned)value >> 8));
}

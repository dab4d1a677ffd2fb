#include "base/cycles.h"
#include "machine/keys.h"
#include "monitor/monitor_parts.h"
#include "symbols/symbols.h"

enum { PRESS_CYCLES = PW_CYCLES_PER_SECOND / 10 };
enum motion { UP, DOWN, PRESS };

static void give(struct call *call, enum input_kind kind, int64_t target, int64_t value)
{
    history_input(call->history, (struct input){(uint8_t)kind, (uint16_t)target, (uint64_t)value});
}

/* False if it was interrupted. */
static bool let_time_pass(struct call *call, uint64_t cycles)
{
    struct halt halt = engine_run_through(call->engine, cycles);
    report_halt(call->monitor, &halt, false);
    return halt.reason == HALT_LIMIT;
}

static bool run_type(struct call *call)
{
    g_autofree char *text = args_string(call);
    g_autofree char *codes = text && args_end(call) ? keys_encode_text(text, call->error) : NULL;
    if (!codes)
        return false;
    for (const char *code = codes;;) {
        while (*code && machine_typist_room(call->machine))
            give(call, INPUT_TYPE, 0, *code++);
        uint64_t next = machine_typist_next_event(call->machine), now = machine_cycles(call->machine);
        if (next == NEVER)
            return true;
        if (!let_time_pass(call, next > now ? next - now : 1)) {
            give(call, INPUT_TYPE, 0, TYPIST_CANCEL);
            return true;
        }
    }
}

static bool unknown_key(struct call *call, const char *name)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (unsigned key = 0; key < KEY_COUNT; key++)
        if (key_name(key))
            g_ptr_array_add(names, (void *)key_name(key));
    g_autofree char *upper = g_ascii_strup(name, -1);
    const char *nearest = symbols_most_like(upper, (const char *const *)names->pdata, names->len);
    if (nearest)
        return error_set(call->error, PW_ERROR_USAGE, "unknown key \"%.40s\"; did you mean %s?", name, nearest);
    return error_set(call->error, PW_ERROR_USAGE, "unknown key \"%.40s\"; \"help key\" lists them", name);
}

static bool run_key(struct call *call)
{
    unsigned motion;
    if (!args_choice(call, (const char *[]){"up", "down", "press", NULL}, &motion))
        return false;
    g_autofree char *name = args_word(call);
    if (!name || !args_end(call))
        return false;
    int key = key_by_name(name);
    if (key < 0)
        return unknown_key(call, name);
    give(call, INPUT_KEY, key, motion != UP);
    if (motion == PRESS) {
        bool going = let_time_pass(call, PRESS_CYCLES);
        give(call, INPUT_KEY, key, false);
        if (going)
            let_time_pass(call, PRESS_CYCLES);
    }
    return true;
}

static bool run_analog(struct call *call)
{
    int64_t channel, value;
    if (!args_number(call, "the channel", 0, 3, &channel) || !args_number(call, "the value", 0, UINT16_MAX, &value) ||
        !args_end(call))
        return false;
    give(call, INPUT_ANALOG, channel, value);
    return true;
}

static bool run_fire(struct call *call)
{
    int64_t button;
    unsigned motion;
    if (!args_number(call, "the button", 0, 1, &button) ||
        !args_choice(call, (const char *[]){"up", "down", NULL}, &motion) || !args_end(call))
        return false;
    give(call, INPUT_FIRE, button, motion == DOWN);
    return true;
}

static unsigned optional_drive(struct call *call)
{
    bool given = (call->rest[0] == '0' || call->rest[0] == '1') && (!call->rest[1] || g_ascii_isspace(call->rest[1]));
    return given && !args_take(call, "0") && args_take(call, "1");
}

static bool run_insert(struct call *call)
{
    unsigned drive = optional_drive(call);
    g_autofree char *path = args_word(call);
    return path && args_end(call) && emulator_insert_file(call->monitor->emulator, drive, path, call->error);
}

static bool run_eject(struct call *call)
{
    bool tape = args_take(call, "tape");
    unsigned drive = tape ? 0 : optional_drive(call);
    if (!args_end(call))
        return false;
    if (tape)
        give(call, INPUT_TAPE, 0, 0);
    return tape || emulator_insert_file(call->monitor->emulator, drive, NULL, call->error);
}

static bool run_boot(struct call *call)
{
    if (!args_end(call))
        return false;
    emulator_boot(call->monitor->emulator);
    return true;
}

static const struct command commands[] = {
    {"type", NULL, "\"TEXT\"", "type through the keyboard, 80ms a key",
     "\\r is Return. Case comes out as written. It does not stop at breakpoints.\n"
     "  type \"CHAIN \\\"GAME\\\"\\r\"\n",
     .run = run_type},
    {"key", NULL, "down|up|press NAME", "hold, release or press a key",
     "A press runs 100ms down and 100ms up, and does not stop at breakpoints. Names, in any case:\n"
     "A-Z 0-9 F0-F9 SPACE RETURN ESCAPE TAB SHIFT CTRL CAPSLOCK SHIFTLOCK DELETE COPY UP DOWN LEFT RIGHT\n"
     "BREAK SEMICOLON COLON COMMA PERIOD SLASH MINUS CARET BACKSLASH AT UNDERSCORE LBRACKET RBRACKET\n"
     "  key down S\n"
     "  key press SPACE\n",
     .run = run_key},
    {"analog", NULL, "CHANNEL VALUE", "move a joystick axis",
     "Channels are 0 to 3. Values are 0 to 65535, with 32768 at rest; left and up are high.\n"
     "  analog 0 &C000\n",
     .run = run_analog},
    {"fire", NULL, "0|1 down|up", "hold or release a joystick button", "  fire 0 down\n", .run = run_fire},
    {"insert", NULL, "[DRIVE] FILE", "put a disc in drive 0 or 1, or a tape in the deck", "  insert 1 tracks.ssd\n",
     .run = run_insert},
    {"eject", NULL, "[DRIVE|tape]", "take out a disc or the tape", "  eject 1\n", .run = run_eject},
    {"boot", NULL, "", "start what was last inserted",
     "It presses Shift+Break, or types what a tape needs, as the machine next runs.\n"
     "  insert game.ssd\n"
     "  boot\n",
     .run = run_boot},
};

const struct command_table input_commands = {"Input", commands, G_N_ELEMENTS(commands)};

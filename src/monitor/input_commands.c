#include "emulator/media.h"
#include "machine/keys.h"
#include "monitor/monitor_parts.h"

#include <string.h>

enum { PRESS_CYCLES = PW_CYCLES_PER_SECOND / 10 };
enum key_action { UP, DOWN, PRESS };

static void give(struct call *call, enum input_kind kind, int64_t target, int64_t value)
{
    history_input(call->history, (struct input){(uint8_t)kind, (uint16_t)target, (uint64_t)value});
}

static bool let_time_pass(struct call *call, uint64_t cycles, sequel_function *sequel)
{
    return call_move(call, (struct motion_plan){MOTION_RUN_THROUGH, .cycles = cycles}, sequel);
}

static bool finish_quietly(struct call *call, const struct halt *halt)
{
    report_halt(call->monitor, halt, false);
    return true;
}

static bool feed_typist(struct call *call, const struct halt *halt)
{
    struct task *task = call_task(call);
    if (halt->reason != HALT_LIMIT) {
        give(call, INPUT_TYPE, 0, TYPIST_CANCEL);
        return finish_quietly(call, halt);
    }
    while (task->text[task->done] && machine_typist_room(call->machine))
        give(call, INPUT_TYPE, 0, task->text[task->done++]);
    uint64_t next = machine_typist_next_event(call->machine), now = machine_cycles(call->machine);
    return next == NEVER || let_time_pass(call, next > now ? next - now : 1, feed_typist);
}

static bool run_type(struct call *call)
{
    AUTO_FREE char *text = args_string(call);
    return text && args_end(call) && call_may_take_time(call) &&
           (call_task(call)->text = keys_encode_text(text, call->error)) &&
           feed_typist(call, &(struct halt){.reason = HALT_LIMIT});
}

static bool release_key(struct call *call, const struct halt *halt)
{
    give(call, INPUT_KEY, call_task(call)->key, false);
    return halt->reason == HALT_LIMIT ? let_time_pass(call, PRESS_CYCLES, finish_quietly) : finish_quietly(call, halt);
}

static bool unknown_key(struct call *call, const char *name)
{
    AUTO_ARRAY const char **names = NULL;
    for (unsigned key = 0; key < KEY_COUNT; key++)
        if (key_name(key))
            arrput(names, key_name(key));
    AUTO_FREE char *upper = text_copy(name);
    for (char *at = upper; *at; at++)
        *at = ascii_upper(*at);
    const char *nearest = symbols_most_like(upper, names, arrlenu(names));
    if (nearest)
        return error_set(call->error, PW_ERROR_USAGE, "unknown key \"%.40s\"; did you mean %s?", name, nearest);
    return error_set(call->error, PW_ERROR_USAGE, "unknown key \"%.40s\"; \"help key\" lists them", name);
}

static bool run_key(struct call *call)
{
    unsigned action;
    if (!args_choice(call, (const char *[]){"up", "down", "press", NULL}, &action))
        return false;
    AUTO_FREE char *name = args_last_word(call);
    if (!name)
        return false;
    int key = key_by_name(name);
    if (key < 0)
        return unknown_key(call, name);
    if (action == PRESS && !call_may_take_time(call))
        return false;
    give(call, INPUT_KEY, key, action != UP);
    call_task(call)->key = key;
    return action != PRESS || let_time_pass(call, PRESS_CYCLES, release_key);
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
    unsigned action;
    if (!args_number(call, "the button", 0, 1, &button) ||
        !args_choice(call, (const char *[]){"up", "down", NULL}, &action) || !args_end(call))
        return false;
    give(call, INPUT_FIRE, button, action == DOWN);
    return true;
}

static unsigned optional_drive(struct call *call)
{
    bool given = (call->rest[0] == '0' || call->rest[0] == '1') && (!call->rest[1] || ascii_is_space(call->rest[1]));
    return given && !args_take(call, "0") && args_take(call, "1");
}

static bool run_insert(struct call *call)
{
    unsigned drive = optional_drive(call);
    AUTO_FREE char *path = args_word(call);
    AUTO_FREE char *member = NULL;
    if (!path || (args_take(call, "member") && !(member = args_word(call))))
        return false;
    if (!args_end(call))
        return false;
    if (emulator_insert_file(call->emulator, drive, path, member, call->error))
        return true;
    return call->error && strstr(call->error->message, "--member") &&
           error_prefix(call->error, "write `member NAME` after the file for --member");
}

static bool run_eject(struct call *call)
{
    bool tape = args_take(call, "tape");
    unsigned drive = tape ? 0 : optional_drive(call);
    if (!args_end(call))
        return false;
    if (tape)
        give(call, INPUT_TAPE, 0, 0);
    return tape || emulator_insert_file(call->emulator, drive, NULL, NULL, call->error);
}

static bool run_boot(struct call *call)
{
    if (!args_end(call))
        return false;
    emulator_boot(call->emulator);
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
    {"insert", NULL, "[DRIVE] FILE [member NAME]", "put a disc in drive 0 or 1, or a tape in the deck",
     "`member` picks a file of a zip, or a disc of an MMB by its number or title.\n"
     "  insert 1 tracks.ssd\n"
     "  insert BEEB.MMB member Revs\n",
     .run = run_insert},
    {"eject", NULL, "[DRIVE|tape]", "take out a disc or the tape", "  eject 1\n", .run = run_eject},
    {"boot", NULL, "", "start what was last inserted",
     "It presses Shift+Break, or types what a tape needs, as the machine next runs.\n"
     "  insert game.ssd\n"
     "  boot\n",
     .run = run_boot},
};

const struct command_table input_commands = {"Input", commands, COUNT_OF(commands)};

/* The loop and the session, with a stand-in for the window that follows a script of one letter a turn. */
#include "app/loop.h"
#include "support/test.h"

#include <string.h>

/* '.' goes on, 'h' holds the machine for the next turn, 'b' breaks in, 'o' opens `wanted`, and the end quits. */
static struct window {
    const char *script;
    struct window_game wanted;
    struct pw_machine *machine;
    bool holds;
    char calls[32]; /* a letter for each: field, wait, idle, adopt, refuse or notice */
    struct pw_error refusal;
} stand_in;

static void note(char call)
{
    stand_in.calls[strlen(stand_in.calls)] = call;
}

static enum window_request take_turn(char call)
{
    note(call);
    if (!*stand_in.script)
        return WINDOW_QUIT;
    char letter = *stand_in.script++;
    stand_in.holds = letter == 'h';
    return letter == 'b' ? WINDOW_BREAK_IN : letter == 'o' ? WINDOW_OPEN : WINDOW_GO_ON;
}

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)
bool window_has_display(struct pw_error *error)
{
    return true;
}

struct window *window_open(struct pw_machine *machine, const struct window_options *options, struct pw_error *error)
{
    stand_in.machine = machine;
    return &stand_in;
}

void window_close(struct window *window)
{
}

enum window_request window_field(struct window *window, const int16_t *samples, size_t count)
{
    return take_turn('f');
}

bool window_holds(const struct window *window)
{
    return window->holds;
}

enum window_request window_wait(struct window *window)
{
    return take_turn('w');
}

enum window_request window_idle(struct window *window, bool moved)
{
    return take_turn('i');
}

const struct window_game *window_wanted(const struct window *window)
{
    return &window->wanted;
}

void window_adopt(struct window *window, struct pw_machine *machine)
{
    note('a');
    assert_true(pw_cycles(window->machine) > 0);
    window->machine = machine;
}

void window_refuse(struct window *window, const struct pw_error *error)
{
    note('r');
    window->refusal = *error;
}

void window_notice(struct window *window, const char *text)
{
}

static struct player {
    struct session session;
    enum activity activity;
} player;

static enum activity advance(void *context, uint64_t budget)
{
    if (player.activity == ACTIVITY_PLAYING && budget > 0)
        pw_run(player.session.launched.machine, budget);
    return player.activity;
}

static bool hear(void *context, enum loop_event event)
{
    if (event != LOOP_NEW_MACHINE)
        player.activity = event == LOOP_BREAK_KEY ? ACTIVITY_WAITING : ACTIVITY_OVER;
    return true;
}

static int no_input(void *context)
{
    return -1;
}

static void ignore_output(void *context, enum pw_channel channel, const char *text)
{
}

static void ignore_remark(void *context, const char *text)
{
}
// NOLINTEND(misc-unused-parameters)

/* Returns how many fields old the last machine was. */
static uint64_t play(const char *script, struct window_game wanted)
{
    struct session_plan plan = {.launch = {.firmware = "open", .no_boot = true}, .display = SESSION_WINDOW};
    stand_in = (struct window){.script = script, .wanted = wanted};
    player = (struct player){.session.front = {ignore_output, ignore_remark, NULL}};
    assert_true(session_start(&player.session, &plan, NULL));
    assert_int_equal(loop_run(&player.session, &(struct director){advance, hear, no_input, NULL}), 0);
    assert_ptr_equal(stand_in.machine, player.session.launched.machine);
    uint64_t fields = pw_cycles(stand_in.machine) / PW_CYCLES_PER_FIELD;
    session_finish(&player.session);
    return fields;
}

TEST(the_machine_runs_a_field_a_turn_and_not_while_it_is_held)
{
    assert_int_equal(play(".hh..", (struct window_game){0}), 4);
    assert_string_equal(stand_in.calls, "ffwwff");
}

TEST(the_window_has_its_turns_while_the_machine_is_stopped)
{
    assert_int_equal(play(".b.", (struct window_game){0}), 2);
    assert_string_equal(stand_in.calls, "ffii");
}

TEST(the_window_can_replace_the_machine)
{
    assert_int_equal(play("..ho.", (struct window_game){.firmware = "open"}), 2);
    assert_string_equal(stand_in.calls, "fffwaff");
}

TEST(a_game_that_cannot_be_launched_leaves_the_old_one_running)
{
    assert_int_equal(play("..o.", (struct window_game){.image = "none.ssd"}), 5);
    assert_string_equal(stand_in.calls, "fffrff");
    assert_contains(stand_in.refusal.message, "none.ssd");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_machine_runs_a_field_a_turn_and_not_while_it_is_held),
        cmocka_unit_test(the_window_has_its_turns_while_the_machine_is_stopped),
        cmocka_unit_test(the_window_can_replace_the_machine),
        cmocka_unit_test(a_game_that_cannot_be_launched_leaves_the_old_one_running),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

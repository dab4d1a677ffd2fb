#include "monitor/desk.h"

#include "emulator/emulator.h"
#include "symbols/symbols.h"

#include <glib/gstdio.h>
#include <string.h>

static const char names[] = "laps = &70\n last = &71\n pointer = &72\n ticks = &74\n table = &400\n"
                            "Loop = &2000\n Outer = &2100\n Inner = &2110\n Inline = &2200\n Skipper = &2210\n"
                            "StartTimer = &2300\n Handler = &3000\n";

static const char program[] = "poke Loop &20 &00 &21  &E6 laps  &4C &00 &20 # JSR Outer: INC laps: JMP Loop\n"
                              "poke Outer &E8  &20 &10 &21  &BD &00 &04  &60 # INX: JSR Inner: LDA table,X: RTS\n"
                              "poke Inner &86 last  &D0 &00  &60             # STX last: BNE on: RTS\n"
                              "poke Inline &20 &10 &22  &02  &4C &00 &20     # JSR Skipper: a byte: JMP Loop\n"
                              /* Pulls its return address, calls Inner, and jumps past the byte. */
                              "poke Skipper &68 &85 &72 &68 &85 &73  &20 &10 &21  &E6 &72 &E6 &72  &6C &72 &00\n"
                              /* The user VIA's timer 1 then interrupts every 2 * (98 + 2) cycles. */
                              "poke StartTimer &A9 &40 &8D &6B &FE  &A9 &C0 &8D &6E &FE  &A9 98 &8D &64 &FE\n"
                              "poke StartTimer+15 &A9 0 &8D &65 &FE  &58  &4C &00 &20\n"
                              "poke Handler &2C &64 &FE  &E6 ticks  &40      # BIT &FE64: INC ticks: RTI\n"
                              "poke laps 0 0 0 0 0\n poke table 0\n"
                              "set s = &FF\n set x = 0\n";

static void collect(void *context, enum pw_channel channel, const char *text)
{
    struct desk *desk = context;
    g_string_append(channel == PW_RESULT ? desk->results : desk->notices, text);
}

static int open_on(void **state, enum model_id model)
{
    static struct rom_set roms;
    static const uint8_t vectors[] = {0x00, 0x30, 0x00, 0x20, 0x00, 0x30};
    memcpy(roms.banks[OS_SLOT] + ROM_SIZE - sizeof vectors, vectors, sizeof vectors);

    struct desk *desk = *state = g_new(struct desk, 1);
    desk->emulator = emulator_new(model_by_id(model), &roms);
    desk->machine = desk->emulator->machine;
    desk->debugger = desk->emulator->debugger;
    desk->budget = PW_CYCLES_PER_FIELD;
    desk->history = desk->emulator->history;
    desk->monitor = monitor_new(desk->emulator);
    desk->results = g_string_new(NULL);
    desk->notices = g_string_new(NULL);
    desk->folder = g_dir_make_tmp("pitwall-XXXXXX", NULL);
    desk->emulator->output = collect;
    desk->emulator->output_context = desk;
    assert_true(symbols_load_text(debugger_symbols(desk->debugger), "names", names, NULL));
    obey(desk, program);
    return g_chdir(desk->folder);
}

int desk_open(void **state)
{
    return open_on(state, MODEL_B);
}

int desk_open_master(void **state)
{
    return open_on(state, MODEL_MASTER);
}

int desk_close(void **state)
{
    struct desk *desk = *state;
    monitor_free(desk->monitor);
    emulator_free(desk->emulator);
    g_autoptr(GDir) files = g_dir_open(".", 0, NULL);
    for (const char *name; (name = g_dir_read_name(files));)
        g_remove(name);
    int status = g_chdir("..") || g_rmdir(desk->folder);
    g_string_free(desk->results, true);
    g_string_free(desk->notices, true);
    g_free(desk->folder);
    g_free(desk);
    return status;
}

static bool attempt(struct desk *desk, const char *lines, struct pw_error *error)
{
    g_string_truncate(desk->results, 0);
    g_string_truncate(desk->notices, 0);
    enum monitor_progress progress = monitor_begin_lines(desk->monitor, lines, error) ? MONITOR_BUSY : MONITOR_FAILED;
    while (progress == MONITOR_BUSY)
        progress = monitor_advance(desk->monitor, desk->budget, error);
    return progress == MONITOR_DONE;
}

const char *obey(struct desk *desk, const char *lines)
{
    struct pw_error error;
    if (!attempt(desk, lines, &error))
        fail_msg("%s\nin:\n%s", error.message, lines);
    return desk->results->str;
}

void refuse(struct desk *desk, const char *lines, enum pw_error_code code, const char *part)
{
    struct pw_error error;
    if (attempt(desk, lines, &error))
        fail_msg("this was accepted: %s", lines);
    assert_contains(error.message, part);
    assert_int_equal(error.code, code);
}

void write_file(const char *path, const char *text)
{
    g_remove(path); /* Written in place, a longer file would keep its tail. */
    assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

void assert_file_holds(const char *path, const char *text)
{
    g_autofree char *held = NULL;
    assert_true(g_file_get_contents(path, &held, NULL, NULL));
    assert_string_equal(held, text);
}

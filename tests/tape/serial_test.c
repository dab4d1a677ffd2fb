/* A tape as the processor sees it, through the serial ULA and the 6850. */
#include "support/test.h"

#include "base/cycles.h"
#include "machine/serial.h"
#include "tape/images.h"

enum { STATUS = 0x08, DATA = 0x09, ULA = 0x10, MOTOR_OFF = 0x05, MOTOR_ON = 0x85, RS423 = 0x40 };
enum { AT_1200_BAUD = 0x95, AT_300_BAUD = 0x96, SECOND = PW_CYCLES_PER_SECOND, MARGIN = 3 };

struct bench {
    struct tape_shelf *shelf;
    struct serial serial;
    uint64_t now;
};

static void poke(struct bench *bench, uint8_t address, uint8_t value)
{
    serial_write(&bench->serial, bench->shelf, address, value, bench->now);
}

static uint8_t load(struct bench *bench, uint8_t address)
{
    return serial_read(&bench->serial, bench->shelf, address, bench->now);
}

/* After the first chunk: a second of carrier, two bytes and a gap. */
static struct bench playing(uint16_t id, const char *body, size_t size, uint8_t control)
{
    g_autoptr(GByteArray) uef = new_uef();
    add_chunk(uef, id, body, size);
    ADD_CHUNK(uef, 0x110, "\x60\x09");
    ADD_CHUNK(uef, 0x100, "*\xa5");
    ADD_CHUNK(uef, 0x112, "\x60\x09");
    struct bytes image = {uef->data, uef->len};
    struct bench bench = {.shelf = tape_shelf_new()};
    uint64_t tape_id;
    assert_true(tape_shelf_add(bench.shelf, "test.uef", image, &tape_id, NULL));
    serial_power_on(&bench.serial);
    serial_insert_tape(&bench.serial, bench.shelf, tape_id, 0);
    assert_int_equal(serial_next_event(&bench.serial), NEVER);
    poke(&bench, STATUS, control);
    poke(&bench, ULA, MOTOR_ON);
    return bench;
}

static struct bench playing_at_1200_baud(void)
{
    return playing(0x117, "\xb0\x04", 2, AT_1200_BAUD);
}

/* Runs to the next interrupt, checks its time and cause, and reads the data register. */
static uint8_t serve(struct bench *bench, double seconds, uint8_t cause)
{
    while (!serial_irq(&bench->serial)) {
        bench->now = serial_next_event(&bench->serial);
        assert_int_not_equal(bench->now, NEVER);
        serial_advance(&bench->serial, bench->shelf, bench->now);
    }
    assert_in_range(bench->now, seconds * SECOND - MARGIN, seconds * SECOND + MARGIN);
    assert_int_equal(load(bench, STATUS), MC6850_IRQ | MC6850_TDRE | cause);
    return load(bench, DATA);
}

static void assert_plays(struct bench *bench, double leader_seconds, double baud)
{
    double start = (double)bench->now / SECOND;
    serve(bench, start + leader_seconds / 5, MC6850_DCD);
    assert_int_equal(serve(bench, start + leader_seconds + 9.5 / baud, MC6850_RDRF), '*');
    assert_int_equal(serve(bench, start + leader_seconds + 19.5 / baud, MC6850_RDRF), 0xa5);
}

TEST(dcd_and_bytes_come_at_the_speed_of_the_tape)
{
    struct bench benches[] = {playing_at_1200_baud(), playing(0x117, "\x2c\x01", 2, AT_300_BAUD),
                              playing(0x113, "\0\0\x7a\x44", 4, AT_1200_BAUD)};
    assert_plays(&benches[0], 1, 1200);
    assert_plays(&benches[1], 1, 300);
    assert_plays(&benches[2], 1.2, 1000);
    for (size_t i = 0; i < G_N_ELEMENTS(benches); i++)
        tape_shelf_free(benches[i].shelf);
}

TEST(the_relay_stops_the_tape_and_dcd_starts_afresh)
{
    struct bench bench = playing_at_1200_baud();
    bench.now = SECOND / 10;
    poke(&bench, ULA, MOTOR_OFF);
    assert_int_equal(serial_next_event(&bench.serial), NEVER);
    bench.now += 7 * SECOND;
    poke(&bench, ULA, MOTOR_ON);
    serve(&bench, 7.3, MC6850_DCD);
    assert_int_equal(serve(&bench, 8 + 9.5 / 1200, MC6850_RDRF), '*');
    tape_shelf_free(bench.shelf);
}

TEST(the_tape_runs_on_unheard_under_rs423_then_ends_and_rewinds)
{
    struct bench bench = playing_at_1200_baud();
    poke(&bench, ULA, MOTOR_ON | RS423);
    bench.now = 3 * SECOND;
    assert_int_equal(load(&bench, STATUS), MC6850_CTS);
    assert_true(serial_motor_on(&bench.serial) && !serial_tape_moving(&bench.serial));
    poke(&bench, ULA, MOTOR_ON);
    serial_insert_tape(&bench.serial, bench.shelf, bench.serial.deck.tape_id, bench.now);
    assert_plays(&bench, 1, 1200);
    tape_shelf_free(bench.shelf);
}

TEST(a_read_of_the_ula_writes_it_but_a_peek_does_not)
{
    struct bench bench = playing_at_1200_baud();
    poke(&bench, ULA, MOTOR_OFF);
    serial_peek(&bench.serial, bench.shelf, ULA, 0);
    load(&bench, 0x18);
    assert_false(serial_motor_on(&bench.serial));
    load(&bench, ULA);
    AUTO_READOUT readout = {0};
    serial_describe(&bench.serial, bench.shelf, 3 * SECOND / 2, &readout);
    assert_reading(&readout, "serial ULA", "port", 1, "RS423");
    assert_reading(&readout, "serial ULA", "transmit", 2400, "baud");
    assert_reading(&readout, "serial ULA", "receive", 75, "baud");
    assert_reading(&readout, "cassette", "tape", 2, "playing");
    assert_reading(&readout, "cassette", "at", 1, "s");
    tape_shelf_free(bench.shelf);
}

/* The ULA's rates come from 16/13 MHz, so each is 0.16% fast. */
TEST(bytes_leave_at_each_of_the_eight_rates)
{
    static const unsigned bauds[] = {19200, 1200, 4800, 150, 9600, 300, 2400, 75};
    struct bench bench = playing_at_1200_baud();
    poke(&bench, STATUS, AT_300_BAUD);
    for (uint8_t rate = 0; rate < 8; rate++) {
        bench.now += SECOND;
        poke(&bench, ULA, rate);
        poke(&bench, DATA, 1);
        bench.now = serial_next_event(&bench.serial);
        poke(&bench, DATA, 2);
        assert_float_equal(10.0 * SECOND / (double)(serial_next_event(&bench.serial) - bench.now) / bauds[rate], 1.0016,
                           0.0001);
    }
    tape_shelf_free(bench.shelf);
}

TEST(a_state_saved_in_the_middle_of_a_byte_brings_its_tape)
{
    struct bench bench = playing_at_1200_baud();
    bench.now = SECOND + 5555;
    load(&bench, DATA);
    AUTO_BUFFER bytes = {0};
    struct serialiser serialiser = serialiser_saving(&bytes);
    serial_serialise(&serialiser, &bench.serial);
    tape_shelf_serialise(&serialiser, bench.shelf, &bench.serial.deck.tape_id, 1);
    tape_shelf_free(bench.shelf);

    struct bench restored = {.shelf = tape_shelf_new()};
    serialiser = serialiser_loading(bytes.data, bytes.size);
    serial_serialise(&serialiser, &restored.serial);
    assert_false(serial_is_on_shelf(&restored.serial, restored.shelf));
    tape_shelf_serialise(&serialiser, restored.shelf, NULL, 0);
    assert_true(!serialiser.failed && serial_is_on_shelf(&restored.serial, restored.shelf));
    assert_int_equal(serve(&restored, 1 + 9.5 / 1200, MC6850_RDRF), '*');
    restored.serial.deck.run = 1000;
    assert_false(serial_is_on_shelf(&restored.serial, restored.shelf));
    tape_shelf_free(restored.shelf);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dcd_and_bytes_come_at_the_speed_of_the_tape),
        cmocka_unit_test(the_relay_stops_the_tape_and_dcd_starts_afresh),
        cmocka_unit_test(the_tape_runs_on_unheard_under_rs423_then_ends_and_rewinds),
        cmocka_unit_test(a_read_of_the_ula_writes_it_but_a_peek_does_not),
        cmocka_unit_test(bytes_leave_at_each_of_the_eight_rates),
        cmocka_unit_test(a_state_saved_in_the_middle_of_a_byte_brings_its_tape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/test.h"

#include <pitwall.h>
#include <string.h>

static void append(void *text, const uint8_t *bytes, size_t size)
{
    strncat(text, (const char *)bytes, size);
}

TEST(a_function_takes_what_is_printed)
{
    char printed[16] = "";
    struct pw_machine *machine = pw_create("b", "open", NULL, NULL);
    assert_true(pw_connect(machine, PW_PORT_PRINTER, append, printed, NULL));
    assert_true(pw_command(machine, "poke &FE63 &FF\npoke &FE6C &0A\npoke &FE61 72\nrun 9c\npoke &FE61 105", NULL));
    assert_string_equal(printed, "Hi");
    pw_destroy(machine);
}

TEST(what_a_model_lacks_is_refused)
{
    struct pw_error error;
    uint8_t settings[PW_CMOS_SIZE] = {0};
    struct pw_machine *machine = pw_create("b", "open", NULL, NULL);
    assert_false(pw_get_cmos(machine, settings) || pw_set_cmos(machine, settings) || pw_set_links(machine, 256, NULL));
    assert_false(pw_connect(machine, (enum pw_port)3, append, NULL, NULL) || pw_flush_ports(NULL, NULL));
    assert_false(pw_fit_rom(machine, 16, settings, sizeof settings, &error));
    assert_contains(error.message, "no slot 16");
    pw_destroy(machine);
}

TEST(a_capture_packs_to_the_same_state_as_a_save)
{
    size_t size, capture_size, packed_size;
    struct pw_machine *machine = pw_create("b", "open", NULL, NULL);
    pw_run(machine, PW_CYCLES_PER_SECOND / 2);
    uint8_t *state = pw_save(machine, &size);
    uint8_t *capture = pw_capture(machine, &capture_size, NULL);
    pw_destroy(machine);
    uint8_t *packed = pw_pack_capture(capture, capture_size, &packed_size, NULL);
    assert_int_equal(packed_size, size);
    assert_memory_equal(packed, state, size);
    assert_false(pw_is_recording(packed, size));
    pw_free(state);
    pw_free(capture);
    pw_free(packed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_function_takes_what_is_printed),
        cmocka_unit_test(what_a_model_lacks_is_refused),
        cmocka_unit_test(a_capture_packs_to_the_same_state_as_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The one limit that no command reaches, since `type` waits for room. */
#include "support/test.h"
#include <pitwall.h>

#include <glib.h>

TEST(text_past_the_limit_is_refused_whole)
{
    g_autofree char *text = g_strnfill(4097, 'x');
    struct pw_machine *machine = pw_create("b", "open", NULL, NULL);
    struct pw_error error;
    uint64_t hash = pw_hash(machine);
    assert_false(pw_type(machine, text, &error));
    assert_int_equal(error.code, PW_ERROR_LIMIT);
    assert_int_equal(pw_hash(machine), hash);
    assert_true(pw_type(machine, text + 1, NULL));
    assert_false(pw_type(machine, "x", NULL));
    pw_destroy(machine);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(text_past_the_limit_is_refused_whole)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/test.h"

#include "base/serialiser.h"
#include "base/text.h"
#include "host/file.h"

#include <glib/gstdio.h>
#include <unistd.h>

static void serialise_sample(struct serialiser *serialiser, uint16_t *word, uint8_t *index)
{
    struct serialiser_chunk chunk = serialiser_begin_chunk(serialiser, "TEST");
    serialise_u16(serialiser, word);
    serialise_u8_below(serialiser, index, 4);
    serialiser_end_chunk(serialiser, chunk);
}

static bool sample_loads(const char *bytes, size_t size)
{
    uint16_t word = 0;
    uint8_t index = 0;
    struct serialiser serialiser = serialiser_loading((const uint8_t *)bytes, size);
    serialise_sample(&serialiser, &word, &index);
    return !serialiser.failed && word == 0x1234 && index == 3;
}

TEST(chunks_are_tagged_and_little_endian)
{
    AUTO_BUFFER bytes = {0};
    struct serialiser serialiser = serialiser_saving(&bytes);
    serialise_sample(&serialiser, &(uint16_t){0x1234}, &(uint8_t){3});
    assert_int_equal(bytes.size, 11);
    assert_memory_equal(bytes.data, "TEST\3\0\0\0\x34\x12\3", 11);
    assert_true(sample_loads((const char *)bytes.data, bytes.size));
}

TEST(a_load_fails_on_truncation_tag_length_and_range)
{
    assert_false(sample_loads("TEST\3\0\0\0\x34\x12", 10));
    assert_false(sample_loads("BEST\3\0\0\0\x34\x12\3", 11));
    assert_false(sample_loads("TEST\4\0\0\0\x34\x12\3\0", 12));
    assert_false(sample_loads("TEST\3\0\0\0\x34\x12\4", 11));
}

TEST(text_loses_its_bom_and_carriage_returns)
{
    static const char saved[] = "\xef\xbb\xbfone\r\ntwo\rthree\n";
    g_autofree char *text = text_decode(saved, sizeof saved - 1, NULL);
    assert_string_equal(text, "one\ntwo\nthree\n");
}

TEST(utf16_is_refused_by_name)
{
    struct pw_error error;
    assert_null(text_decode("\xff\xfer\0u\0n\0", 8, &error));
    assert_contains(error.message, "UTF-16");
}

TEST(escape_codes_never_reach_a_terminal)
{
    g_autofree char *text = text_printable("a\x1b[2J\n");
    assert_string_equal(text, "a\xef\xbf\xbd[2J\n");
}

TEST(an_endless_file_is_refused_at_the_limit)
{
    struct pw_error error;
    assert_null(file_read("/dev/zero", MEGABYTES(1), &error));
    assert_int_equal(error.code, PW_ERROR_LIMIT);
}

TEST(replacing_a_link_replaces_its_target)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *target = g_build_filename(folder, "target", NULL);
    g_autofree char *link = g_build_filename(folder, "link", NULL);
    assert_true(file_replace(target, "old", 3, NULL));
    assert_int_equal(symlink(target, link), 0);

    assert_true(file_replace(link, "new", 3, NULL));
    g_autofree char *text = text_read_file(target, 3, NULL);
    assert_string_equal(text, "new");
    assert_int_equal(g_remove(link) | g_remove(target) | g_remove(folder), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chunks_are_tagged_and_little_endian),
        cmocka_unit_test(a_load_fails_on_truncation_tag_length_and_range),
        cmocka_unit_test(text_loses_its_bom_and_carriage_returns),
        cmocka_unit_test(utf16_is_refused_by_name),
        cmocka_unit_test(escape_codes_never_reach_a_terminal),
        cmocka_unit_test(an_endless_file_is_refused_at_the_limit),
        cmocka_unit_test(replacing_a_link_replaces_its_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Source and notes through the installed API, with no files: as a web page has them. */
#include "support/test.h"

#include <pitwall.h>
#include <string.h>

#define BYTES(text) (const uint8_t *)(text), strlen(text)

static const char listing[] = ".Start\n 2000 A5 70 LDA &70\n 2002 60 RTS\n.table\n 2003 05\n";
static const char source[] = "INCLUDE \"lib/names.asm\"\nORG &2000\n.Start LDA speed\nRTS\n.table EQUB 5\n";

TEST(files_may_be_given_in_any_order)
{
    static const char *const files[][2] = {{"g.lst", listing}, {"g.asm", source}, {"names.asm", "speed = &70"}};
    for (size_t order = 0; order < 6; order++) {
        struct pw_machine *machine = pw_create(NULL, "open", NULL, NULL);
        for (size_t i = 0; i < 3; i++) {
            size_t file = (order + (order < 3 ? i : 3 - i)) % 3;
            assert_true((file ? pw_load_source_bytes : pw_load_symbol_bytes)(machine, files[file][0],
                                                                             BYTES(files[file][1]), NULL));
        }
        assert_true(pw_check_sources(machine, NULL));
        assert_true(pw_command(machine, "poke &2000 &A5 &70 &60 5\nassert speed == &70", NULL));
        struct pw_source_place place = {0};
        assert_true(pw_source_at(machine, 0x2002, &place));
        assert_string_equal(pw_source_line(machine, place.file, place.line), "RTS");
        assert_int_equal(pw_content_at(machine, 0x2000), PW_CONTENT_CODE);
        assert_int_equal(pw_content_at(machine, 0x2001), PW_CONTENT_OPERAND);
        assert_int_equal(pw_content_at(machine, 0x2003), PW_CONTENT_DATA);

        struct pw_error error;
        assert_true(pw_load_source_bytes(machine, "names.asm", BYTES("speed = &71"), NULL));
        assert_false(pw_check_sources(machine, &error));
        assert_contains(error.message, "g.asm:3");
        assert_false(pw_source_at(machine, 0x2002, &place));
        pw_forget_source(machine, "names.asm");
        assert_true(pw_check_sources(machine, NULL) && pw_source_at(machine, 0x2002, &place));
        pw_destroy(machine);
    }
}

TEST(memory_chooses_between_overlays)
{
    struct pw_machine *machine = pw_create(NULL, "open", NULL, NULL);
    assert_true(pw_load_symbol_bytes(machine, "g.lst", BYTES(" 2000 E8 INX\n 2000 C8 INY\n"), NULL));
    assert_true(
        pw_load_source_bytes(machine, "g.asm", BYTES("ORG &2000 : INX\nCLEAR 0, &8000 : ORG &2000 : INY"), NULL));
    static const char *const pokes[] = {"poke &2000 &E8", "poke &2000 &C8", "poke &2000 0"};
    for (unsigned i = 0; i < 3; i++) {
        struct pw_source_place place = {0};
        assert_true(pw_command(machine, pokes[i], NULL) && pw_source_at(machine, 0x2000, &place));
        assert_true(i == 2 ? place.differs : !place.differs && place.line == i + 1);
    }
    pw_destroy(machine);
}

TEST(labels_and_comments_are_edited_in_place)
{
    struct pw_machine *machine = pw_create(NULL, "open", NULL, NULL);
    assert_true(pw_load_note_bytes(machine, "n", BYTES("# mine\nlabel old &70\nbreak &2000\n"), NULL));
    assert_true(pw_is_own_label(machine, pw_symbol_at(machine, 0x70, PW_REACH_EXACT, NULL)));
    assert_true(pw_set_label(machine, "fresh", 0x70, NULL));
    assert_string_equal(pw_symbol_at(machine, 0x70, PW_REACH_EXACT, NULL), "fresh");
    assert_true(pw_remove_label(machine, "old", NULL));
    assert_true(pw_set_comment(machine, 0x70, "in mph", NULL));
    assert_false(pw_set_comment(machine, 0x70, "a\nbreak 0", NULL));
    assert_string_equal(pw_comment_at(machine, 0x70), "in mph");
    assert_true(pw_enable_breakpoint(machine, 1, false));
    assert_string_equal(pw_notes_text(machine),
                        "# mine\nlabel fresh &0070\ncomment &0070 \"in mph\"\ndisabled break &2000\n");
    pw_destroy(machine);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_may_be_given_in_any_order),
        cmocka_unit_test(memory_chooses_between_overlays),
        cmocka_unit_test(labels_and_comments_are_edited_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

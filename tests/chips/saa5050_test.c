#include "chips/saa5050.h"
#include "support/test.h"

#include <string.h>

enum { BLOCK = 0xffff, RED = 1, GREEN = 2, WHITE = 7, FLASH_SHOWN = 16 };

static struct saa5050_font font;

struct line {
    struct saa5050_cell cells[16];
};

static struct line clock_line(struct saa5050 *chip, const char *bytes, bool lower_row)
{
    struct line line = {0};
    for (size_t i = 0; bytes[i]; i++) {
        struct saa5050_character character;
        saa5050_decode(chip, (const uint8_t *)bytes + i, &character, 1);
        line.cells[i] = saa5050_cell(chip, &font, lower_row, character);
    }
    saa5050_end_line(chip);
    return line;
}

/* One of the twenty rows of dots, counting on through later text rows of the same bytes. */
static struct line row_in_field(const char *bytes, unsigned row, unsigned field)
{
    struct saa5050 chip;
    saa5050_start_field(&chip, field);
    for (unsigned line = 0; line < row / 2; line++)
        clock_line(&chip, bytes, row % 2);
    return clock_line(&chip, bytes, row % 2);
}

static struct line row_of(const char *bytes, unsigned row)
{
    return row_in_field(bytes, row, FLASH_SHOWN);
}

/* Each cell's top row: # if solid, . if blank, else +. */
static void assert_cells(const char *bytes, unsigned field, const char *expected)
{
    struct line line = row_in_field(bytes, 0, field);
    char seen[16] = "";
    for (size_t i = 0; bytes[i]; i++)
        seen[i] = (char)(line.cells[i].dots == BLOCK ? '#' : line.cells[i].dots ? '+' : '.');
    assert_string_equal(seen, expected);
}

TEST(control_cells_repeat_the_held_mosaic_and_colour_starts_in_the_next_cell)
{
    const char *bytes = "\x91\xff\x9e\x92\xff";
    assert_cells(bytes, FLASH_SHOWN, ".####");
    assert_int_equal(row_of(bytes, 0).cells[3].foreground, RED);
    assert_int_equal(row_of(bytes, 0).cells[4].foreground, GREEN);
}

/* As photographed on a real Master for jsbeeb's teletext test disc, pages 1, 2 and 4. */
TEST(the_held_mosaic_is_kept_and_lost_as_on_the_real_chip)
{
    assert_cells("\x97\xff\x9e\x9f\x9e\x9e", FLASH_SHOWN, ".#####");      /* Release */
    assert_cells("\x97\xff\x9e\x9f\x89\x9e", FLASH_SHOWN, ".###..");      /* a code after Release */
    assert_cells("\x97\xff\x9e\x9a\x9e\xff", FLASH_SHOWN, ".####+");      /* Separated */
    assert_cells("\x97\xff\x93\x9e\x9e", FLASH_SHOWN, ".#...");           /* a code before Hold */
    assert_cells("\x97\xff\x9e\x87\x97\x9e\x9e", FLASH_SHOWN, ".###..."); /* letters */
    assert_cells("\x97\xff\x41\x9e\x9e", FLASH_SHOWN, ".#.##");           /* a capital */
    assert_cells("\x97\xff\x9e\x8c\x9e", FLASH_SHOWN, ".####");           /* the same height */
    assert_cells("\x97\xff\x9e\x8d\x9e", FLASH_SHOWN, ".##..");           /* another */
}

TEST(conceal_acts_at_once_and_lasts_past_the_next_colour_code)
{
    assert_cells("\x97\xff\x9e\x98\xff\x92\xff", FLASH_SHOWN, ".##...#");
}

TEST(flashing_cells_are_hidden_for_16_fields_in_64)
{
    for (unsigned field = 0; field < 128; field++)
        assert_cells("\x97\xff\x9e\x88\xff\x89\xff", field, field % 64 < 16 ? ".###.##" : ".######");
}

TEST(backgrounds_change_in_their_own_cell_and_black_ink_does_not_exist)
{
    struct line line = row_of("\x81\x9d\x87\x80\x90\x41\x9c", 0);
    static const uint8_t backgrounds[] = {0, RED, RED, RED, RED, RED, 0};
    for (size_t i = 0; i < sizeof backgrounds; i++)
        assert_int_equal(line.cells[i].background, backgrounds[i]);
    assert_int_equal(line.cells[5].foreground, WHITE);
}

TEST(mosaic_blocks_are_3_4_and_3_lines_high_and_separate_at_left_and_bottom)
{
    for (unsigned row = 0; row < 20; row++) {
        unsigned line = row / 2;
        struct line cells = row_of("\x97\xa1\xa4\xb0\x9a\xff", row);
        assert_int_equal(cells.cells[1].dots, line < 3 ? 0xff00 : 0);
        assert_int_equal(cells.cells[2].dots, line >= 3 && line < 7 ? 0xff00 : 0);
        assert_int_equal(cells.cells[3].dots, line >= 7 ? 0xff00 : 0);
        assert_int_equal(cells.cells[5].dots, line == 2 || line == 6 || line == 9 ? 0 : 0x3f3f);
    }
}

TEST(diagonals_are_rounded_towards_the_nearer_line_and_stems_are_not)
{
    unsigned upper = row_of("/", 8).cells[0].dots, lower = row_of("/", 9).cells[0].dots;
    assert_true(upper & ~lower && lower & ~upper && upper < lower);
    assert_int_equal(row_of("I", 8).cells[0].dots, row_of("I", 9).cells[0].dots);
}

TEST(double_height_spreads_a_letter_over_two_rows_and_hides_the_rest_of_the_lower)
{
    for (unsigned row = 0; row < 80; row++) {
        struct line line = row_of("g\x8d\x67", row);
        assert_int_equal(line.cells[2].dots, row_of("g", row % 40 / 2).cells[0].dots);
        assert_int_equal(line.cells[0].dots, row % 40 < 20 ? row_of("g", row % 20).cells[0].dots : 0);
    }
}

int main(void)
{
    saa5050_build_font(&font);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(control_cells_repeat_the_held_mosaic_and_colour_starts_in_the_next_cell),
        cmocka_unit_test(the_held_mosaic_is_kept_and_lost_as_on_the_real_chip),
        cmocka_unit_test(conceal_acts_at_once_and_lasts_past_the_next_colour_code),
        cmocka_unit_test(flashing_cells_are_hidden_for_16_fields_in_64),
        cmocka_unit_test(backgrounds_change_in_their_own_cell_and_black_ink_does_not_exist),
        cmocka_unit_test(mosaic_blocks_are_3_4_and_3_lines_high_and_separate_at_left_and_bottom),
        cmocka_unit_test(diagonals_are_rounded_towards_the_nearer_line_and_stems_are_not),
        cmocka_unit_test(double_height_spreads_a_letter_over_two_rows_and_hides_the_rest_of_the_lower),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

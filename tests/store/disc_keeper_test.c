/* What windows and write-back keep of a machine's saves. A `run` stands for one start of the program. */
#include "host/file.h"
#include "store/disc_keeper.h"
#include "store/kept_discs.h"
#include "support/test.h"

#include <glib/gstdio.h>
#include <pitwall.h>
#include <string.h>

#define SCRATCH BUILD_DIR "/tests/disc-keeper"

static const struct keeping window = {.in_window = true}, fresh = {.in_window = true, .fresh = true},
                            write_back = {.write_back = true}, headless = {0};

struct run {
    struct pw_machine *machine;
    struct disc_keeper *keeper;
};

static GString *remarks;

static void take_remark(G_GNUC_UNUSED void *context, const char *text)
{
    g_string_append_printf(remarks, "%s\n", text);
}

static void empty_folder(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        empty_folder(path);
        g_remove(path);
    }
}

static void make_disc(const char *path, const char *first_file)
{
    g_autoptr(Image) image = pw_image_blank(path, NULL, "", 80, 0, NULL);
    if (first_file)
        assert_true(pw_image_put(image, 0, &(struct pw_disc_file){.name = first_file}, NULL));
    assert_true(image_write(path, image, NULL));
}

static int start_afresh(G_GNUC_UNUSED void **state)
{
    empty_folder(SCRATCH);
    g_string_truncate(remarks, 0);
    make_disc("a.ssd", NULL);
    make_disc("b.ssd", NULL);
    make_disc("c.ssd", "$.GAME");
    return 0;
}

static void command(struct run run, const char *format, ...) PRINTF_LIKE(2);
static void command(struct run run, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    struct pw_error error;
    if (!pw_command(run.machine, line, &error))
        fail_msg("%s: %s", line, error.message);
}

static struct run start(struct keeping keeping, const char *disc)
{
    keeping.remark = take_remark;
    struct run run = {.machine = pw_create("b", "open", NULL, NULL)};
    run.keeper = disc_keeper_new(run.machine, keeping);
    assert_true(disc ? pw_insert(run.machine, 0, disc, NULL) : pw_insert_bundled_game(run.machine, NULL));
    command(run, "run 300ms");
    return run;
}

static void finish(struct run run)
{
    struct pw_error error;
    if (!disc_keeper_save(run.keeper, true, &error))
        fail_msg("%s", error.message);
    pw_destroy(run.machine);
    disc_keeper_free(run.keeper);
}

static struct run typing(struct run run, const char *line)
{
    command(run, "type \"%s\\r\"", line);
    command(run, "run 3s");
    return run;
}

static int compare_names(const void *one, const void *other)
{
    return strcmp(*(char *const *)one, *(char *const *)other);
}

/* In order, each with a space after it. */
static char *files_of(const struct pw_image *image)
{
    struct pw_catalogue *catalogue = pw_catalogue_read(image, 0, NULL);
    assert_non_null(catalogue);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < catalogue->file_count; i++)
        g_ptr_array_add(names, (void *)(catalogue->files[i].name + 2));
    g_ptr_array_sort(names, compare_names);
    GString *list = g_string_new(NULL);
    for (unsigned i = 0; i < names->len; i++)
        g_string_append_printf(list, "%s ", (const char *)names->pdata[i]);
    pw_catalogue_free(catalogue);
    return g_string_free(list, FALSE);
}

static char *files_in(const char *path)
{
    g_autoptr(Image) image = pw_image_read(path, NULL, NULL, NULL);
    return files_of(image);
}

static void assert_file_has(const char *path, const char *expected)
{
    g_autofree char *files = files_in(path);
    assert_string_equal(files, expected);
}

static char *files_at_start(struct keeping keeping, const char *path)
{
    struct run run = start(keeping, path);
    struct pw_disc disc = {0};
    assert_true(pw_get_disc(run.machine, 0, &disc));
    g_autoptr(Image) image = pw_disc_image(run.machine, disc.present, NULL);
    finish(run);
    return files_of(image);
}

static void assert_starts_with(struct keeping keeping, const char *path, const char *expected)
{
    g_autofree char *files = files_at_start(keeping, path);
    assert_string_equal(files, expected);
}

static GPtrArray *set_aside(void)
{
    g_autofree char *root = kept_root();
    return kept_list(root);
}

static void assert_set_aside(const char *expected)
{
    g_autoptr(GPtrArray) paths = set_aside();
    assert_int_equal(paths->len, expected != NULL);
    if (expected) {
        assert_file_has(paths->pdata[0], expected);
        assert_contains(remarks->str, paths->pdata[0]);
    }
}

TEST(saves_come_back_by_the_contents_and_leave_the_original_alone)
{
    finish(typing(start(window, "c.ssd"), "*SAVE ONE 2000+10"));
    assert_int_equal(g_rename("c.ssd", "renamed.ssd"), 0);
    finish(typing(start(window, "renamed.ssd"), "*SAVE TWO 2000+10"));
    assert_contains(remarks->str, "renamed.ssd has what was saved to it before; --fresh");
    assert_int_equal(g_rename("renamed.ssd", "c.ssd"), 0);
    assert_starts_with(window, "c.ssd", "GAME ONE TWO ");
    assert_file_has("c.ssd", "GAME ");
    assert_set_aside(NULL);
}

TEST(the_bundled_game_keeps_its_saves_too)
{
    finish(typing(start(window, NULL), "*SAVE ONE 2000+10"));
    g_autofree char *files = files_at_start(window, NULL);
    assert_contains(files, "ONE ");
}

TEST(a_headless_run_sees_nothing_keeps_nothing_and_says_so_once)
{
    finish(typing(start(window, "c.ssd"), "*SAVE ONE 2000+10"));
    g_string_truncate(remarks, 0);
    assert_starts_with(headless, "c.ssd", "GAME ");
    struct run run = typing(start(headless, "c.ssd"), "*SAVE TWO 2000+10");
    assert_true(disc_keeper_save(run.keeper, false, NULL));
    finish(typing(run, "*SAVE THREE 2000+10"));
    assert_string_equal(remarks->str,
                        "c.ssd was written to, but a headless run drops that unless it has --write-back\n");
    assert_starts_with(window, "c.ssd", "GAME ONE ");
}

TEST(a_fresh_run_that_writes_deletes_nothing)
{
    finish(typing(start(window, "c.ssd"), "*SAVE ONE 2000+10"));
    assert_starts_with(fresh, "c.ssd", "GAME ");
    finish(typing(start(fresh, "c.ssd"), "*SAVE TWO 2000+10"));
    assert_starts_with(window, "c.ssd", "GAME ONE TWO ");
    assert_set_aside(NULL);
    finish(typing(start(fresh, "c.ssd"), "*SAVE ONE 3000+20"));
    assert_set_aside("GAME ONE TWO ");
}

TEST(two_runs_at_once_lose_nothing)
{
    for (int in_window = 0; in_window <= 1; in_window++) {
        struct keeping keeping = in_window ? window : write_back;
        const char *path = in_window ? "c.ssd" : "a.ssd";
        struct run one = start(keeping, path), two = start(keeping, path);
        assert_true(disc_keeper_save(typing(one, "*SAVE ONE 2000+300").keeper, false, NULL));
        assert_true(disc_keeper_save(typing(two, "*SAVE TWO 2000+10").keeper, false, NULL));
        finish(typing(typing(one, "*SAVE THREE 2000+10"), "*DELETE ONE"));
        finish(typing(two, "*SAVE FOUR 2000+10"));
        assert_starts_with(keeping, path, in_window ? "FOUR GAME THREE TWO " : "FOUR THREE TWO ");
    }
    assert_set_aside(NULL);
}

TEST(write_back_leaves_a_file_that_another_run_has_saved_the_same_name_to)
{
    struct run one = start(write_back, "a.ssd"), two = start(write_back, "a.ssd");
    finish(typing(one, "*SAVE X 2000+10"));
    typing(typing(two, "*SAVE X 3000+20"), "*SAVE Y 2000+10");
    struct pw_error error;
    assert_false(disc_keeper_save(two.keeper, true, &error));
    assert_contains(error.message, "something else has changed");
    pw_destroy(two.machine);
    disc_keeper_free(two.keeper);
    assert_file_has("a.ssd", "X ");
    assert_set_aside("X Y ");
}

TEST(yesterdays_state_adds_to_what_is_kept)
{
    struct run run = typing(start(window, "c.ssd"), "*SAVE ONE 2000+10");
    command(run, "save s.state");
    finish(typing(run, "*SAVE TWO 2000+10"));
    run = start(window, "c.ssd");
    command(run, "restore s.state");
    finish(typing(run, "*SAVE THREE 2000+10"));
    assert_starts_with(window, "c.ssd", "GAME ONE THREE TWO ");
}

TEST(a_resumed_disc_carries_on_with_nothing_set_aside)
{
    make_disc("d.hfe", NULL);
    struct run run = typing(start(window, "d.hfe"), "*SAVE ONE 2000+10");
    command(run, "save s.state");
    finish(run);
    run = start(window, "d.hfe");
    command(run, "restore s.state");
    finish(typing(run, "*SAVE TWO 2000+10"));
    assert_starts_with(window, "d.hfe", "ONE TWO ");
    assert_set_aside(NULL);
}

TEST(an_hfe_disc_that_cannot_be_merged_sets_the_other_aside)
{
    make_disc("d.hfe", NULL);
    finish(typing(start(window, "d.hfe"), "*SAVE ONE 2000+10"));
    assert_starts_with(window, "d.hfe", "ONE ");
    finish(typing(start(fresh, "d.hfe"), "*SAVE TWO 2000+10"));
    assert_starts_with(window, "d.hfe", "TWO ");
    assert_set_aside("ONE ");
}

TEST(a_damaged_kept_disc_is_told_of_and_set_aside)
{
    make_disc("d.hfe", NULL);
    finish(typing(start(window, "d.hfe"), "*SAVE ONE 2000+10"));
    g_autoptr(Image) original = pw_image_read("d.hfe", NULL, NULL, NULL);
    g_autofree char *folder = kept_folder(original), *path = g_build_filename(folder, "d.hfe", NULL);
    assert_true(file_replace(path, "damage", 6, NULL));
    finish(typing(start(window, "d.hfe"), "*SAVE TWO 2000+10"));
    assert_contains(remarks->str, "starting from d.hfe as it is");
    assert_contains(remarks->str, "d-1.hfe");
    assert_starts_with(window, "d.hfe", "TWO ");
}

/* The seeded test. Every step takes the same time, with its input in the middle, so that a rewind lands between two. */

enum { DISCS = 3, STEPS = 14, STEP_MS = 3000 };
static const char *const disc_names[DISCS] = {"a.ssd", "b.ssd", "c.ssd"};

struct moment {
    uint32_t files[DISCS]; /* a bit for each step that saved one */
    int drives[2];
};

struct model {
    struct moment moments[STEPS + 1], states[STEPS];
    unsigned now, furthest, state_count;
    uint32_t ever_saved;
};

static void give_input(struct run run, struct model *model, GRand *random, unsigned step)
{
    struct moment next = model->moments[model->now];
    int drive = g_rand_int_range(random, 0, 4) == 0, disc = g_rand_int_range(random, -1, DISCS);
    command(run, "poke &70 0"); /* or what was rewound would be played again */
    command(run, "run 100ms");
    if (next.drives[drive] >= 0 && g_rand_int_range(random, 0, 5) < 3) {
        g_autofree char *line = g_strdup_printf("*S.:%d.%c 0+1\r", drive, 'H' + step);
        assert_true(pw_type(run.machine, line, NULL));
        next.files[next.drives[drive]] |= 1U << step;
        model->ever_saved |= 1U << step;
    } else if (disc < 0 || disc == next.drives[!drive]) {
        command(run, "eject %d", drive);
        next.drives[drive] = -1;
    } else {
        command(run, "insert %d %s", drive, disc_names[disc]);
        next.drives[drive] = disc;
    }
    command(run, "run %dms", STEP_MS - 100);
    model->moments[model->furthest = ++model->now] = next;
}

static void restore(struct run run, struct model *model, unsigned number)
{
    struct moment next = model->moments[model->now];
    for (unsigned drive = 0; drive < 2; drive++) {
        int disc = next.drives[drive] = model->states[number].drives[drive];
        if (disc >= 0)
            next.files[disc] = model->states[number].files[disc];
    }
    command(run, "restore %u.state", number);
    model->moments[model->furthest = model->now = 0] = next;
}

static void take_step(struct run run, struct model *model, GRand *random, unsigned step)
{
    int choice = g_rand_int_range(random, 0, 10);
    if (choice < 5 && model->now < model->furthest) {
        unsigned count = (unsigned)g_rand_int_range(random, 1, (int)(model->furthest - model->now + 1));
        command(run, "run %ums", count * STEP_MS);
        model->now += count;
    } else if (choice == 0 || (choice == 1 && model->state_count == 0)) {
        command(run, "save %u.state", model->state_count);
        model->states[model->state_count++] = model->moments[model->now];
    } else if (choice == 1) {
        restore(run, model, (unsigned)g_rand_int_range(random, 0, (int)model->state_count));
    } else if (choice < 4 && model->now > 0) {
        unsigned count = (unsigned)g_rand_int_range(random, 1, (int)MIN(model->now, 3) + 1);
        command(run, "rewind %ums", count * STEP_MS - 1);
        model->now -= count;
    } else {
        give_input(run, model, random, step);
    }
}

static uint32_t bits_of(char *files)
{
    uint32_t bits = 0;
    for (unsigned step = 0; step < STEPS; step++)
        bits |= strchr(files, (int)('H' + step)) ? 1U << step : 0;
    g_free(files);
    return bits;
}

static void check_discs(struct keeping keeping, const struct model *model, unsigned seed)
{
    /* All go in together, since a blank disc with nothing kept would otherwise start as the other. */
    struct run run = start(keeping, disc_names[0]);
    uint32_t found = 0;
    for (unsigned number = 0; number < DISCS; number++) {
        struct pw_disc disc = {0};
        assert_true(pw_insert(run.machine, 0, disc_names[number], NULL) && pw_get_disc(run.machine, number, &disc));
        g_autoptr(Image) image = pw_disc_image(run.machine, disc.present, NULL);
        uint32_t files = bits_of(files_of(image)), expected = model->moments[model->now].files[number];
        if (files != expected && !(keeping.in_window && number == 0 && expected == 0))
            fail_msg("seed %u: %s has the files %x, not %x", seed, disc_names[number], files, expected);
        found |= files;
    }
    finish(run);
    g_autoptr(GPtrArray) paths = set_aside();
    for (unsigned i = 0; i < paths->len; i++) {
        assert_contains(remarks->str, paths->pdata[i]);
        found |= bits_of(files_in(paths->pdata[i]));
    }
    if (found != model->ever_saved)
        fail_msg("seed %u: the files %x are lost", seed, model->ever_saved & ~found);
}

TEST(saves_swaps_rewinds_and_restores_leave_each_disc_as_a_model_says)
{
    const char *count = g_getenv("PITWALL_SEEDS");
    for (unsigned seed = 0; seed < (count ? g_ascii_strtoull(count, NULL, 10) : 8); seed++) {
        start_afresh(NULL);
        make_disc("c.ssd", "$.A");
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        struct keeping keeping = seed % 2 ? window : write_back;
        struct model model = {.moments[0].drives = {0, -1}};
        struct run run = start(keeping, disc_names[0]);
        for (unsigned step = 0; step < STEPS; step++) {
            take_step(run, &model, random, step);
            if (g_rand_boolean(random))
                assert_true(disc_keeper_save(run.keeper, false, NULL));
        }
        finish(run);
        check_discs(keeping, &model, seed);
    }
}

int main(void)
{
    if (g_mkdir_with_parents(SCRATCH, 0700) != 0 || g_chdir(SCRATCH) != 0)
        return 1;
    g_setenv("XDG_DATA_HOME", SCRATCH "/data", TRUE);
    remarks = g_string_new(NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(saves_come_back_by_the_contents_and_leave_the_original_alone, start_afresh),
        cmocka_unit_test_setup(the_bundled_game_keeps_its_saves_too, start_afresh),
        cmocka_unit_test_setup(a_headless_run_sees_nothing_keeps_nothing_and_says_so_once, start_afresh),
        cmocka_unit_test_setup(a_fresh_run_that_writes_deletes_nothing, start_afresh),
        cmocka_unit_test_setup(two_runs_at_once_lose_nothing, start_afresh),
        cmocka_unit_test_setup(write_back_leaves_a_file_that_another_run_has_saved_the_same_name_to, start_afresh),
        cmocka_unit_test_setup(yesterdays_state_adds_to_what_is_kept, start_afresh),
        cmocka_unit_test_setup(a_resumed_disc_carries_on_with_nothing_set_aside, start_afresh),
        cmocka_unit_test_setup(an_hfe_disc_that_cannot_be_merged_sets_the_other_aside, start_afresh),
        cmocka_unit_test_setup(a_damaged_kept_disc_is_told_of_and_set_aside, start_afresh),
        cmocka_unit_test(saves_swaps_rewinds_and_restores_leave_each_disc_as_a_model_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A notes file, which is obeyed, and then changed a line at a time. */
#include "fuzz/subject.h"
#include "fuzz/target.h"

static void check_output(G_GNUC_UNUSED void *context, G_GNUC_UNUSED enum pw_channel channel, const char *text)
{
    g_assert(g_utf8_validate(text, -1, NULL) && !strchr(text, '\x1b'));
}

static void edit(struct pw_machine *machine)
{
    struct pw_error error = {0};
    int64_t value;
    if (fuzz_outcome(pw_set_label(machine, "Added", 0x2004, &error), &error)) {
        g_assert(pw_evaluate(machine, "Added", &value, NULL) && value == 0x2004);
        g_assert(pw_remove_label(machine, "Added", NULL) && !pw_is_own_label(machine, "Added"));
    }
    if (fuzz_outcome(pw_set_comment(machine, 0x2001, "a \"new\" # one", &error), &error))
        g_assert_cmpstr(pw_comment_at(machine, 0x2001), ==, "a \"new\" # one");
    static const char *const commands[] = {"break Inner", "disable 1", "dis Main 4", "notes", "delete"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fuzz_outcome(pw_command(machine, commands[i], &error), &error);
}

static bool run(const uint8_t *bytes, size_t size)
{
    struct pw_error error = {0};
    struct pw_machine *machine = subject_new();
    pw_set_output(machine, check_output, NULL);
    uint64_t cycles = pw_cycles(machine);
    bool accepted = fuzz_outcome(pw_load_note_bytes(machine, "a.notes", bytes, size, &error), &error);
    g_assert(pw_cycles(machine) == cycles);
    if (accepted)
        edit(machine);
    pw_destroy(machine);
    return accepted;
}

static void add_seeds(GPtrArray *seeds)
{
    fuzz_add_text_seed(seeds,
                       "# Mine\r\nlabel grip &0071 # why\r\nlabel Again Main+1\r\n\r\ncomment &2001 \"a \\\"b\\\"\"\r\n"
                       "comment Inner-1 \"c\"");
    fuzz_add_text_seed(seeds, "break Inner if ?speed>100\ndisabled watch &0070..&0071 read\ncatch irq\nbreak a.s:3\n"
                              "<<<<<<< HEAD\nbreak Missing\n");
}

const struct fuzz_target notes_target = {"notes", run, add_seeds};

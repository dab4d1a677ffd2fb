/* Boots Slipstream, runs each argument as a monitor command, and prints the final state in hexadecimal. */
#include <pitwall.h>
#include <stdio.h>

static void print(void *context, enum pw_channel channel, const char *text)
{
    (void)context;
    if (channel == PW_RESULT)
        fputs(text, stdout);
}

int main(int argc, char **argv)
{
    struct pw_error error;
    struct pw_machine *machine = pw_create("b", "open", NULL, &error);
    pw_set_output(machine, print, NULL);
    bool good = machine && pw_insert_bundled_game(machine, &error);
    pw_boot(machine);
    for (int i = 1; good && i < argc; i++)
        good = pw_command(machine, argv[i], &error);

    size_t size = 0;
    uint64_t hash = pw_hash(machine);
    uint8_t *state = good ? pw_save(machine, &size) : NULL;
    for (size_t i = 0; i < size; i++)
        printf("%02x", state[i]);
    pw_run(machine, PW_CYCLES_PER_FIELD);
    good = good && pw_restore(machine, state, size, &error);
    if (!good || pw_hash(machine) != hash) {
        fprintf(stderr, "%s\n", good ? "restoring the state gave another hash" : error.message);
        good = false;
    }
    pw_free(state);
    pw_destroy(machine);
    return !good;
}

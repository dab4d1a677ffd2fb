#include "cli/commands.h"

#include "cli/report.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

static int dispatch(int argc, char **argv)
{
    static const struct {
        const char *name;
        int (*run)(int argc, char **argv);
    } subcommands[] = {
        {"roms", roms_command},         {"cputest", cputest_command},     {"tracediff", tracediff_command},
        {"tracegen", tracegen_command}, {"disc", disc_command},           {"dap", dap_command},
        {"laps", laps_command},         {"workbench", workbench_command},
    };
    for (size_t i = 0; argc > 1 && i < G_N_ELEMENTS(subcommands); i++)
        if (strcmp(argv[1], subcommands[i].name) == 0)
            return subcommands[i].run(argc - 1, argv + 1);
    return run_command(argc, argv);
}

int cli_main(int argc, char **argv)
{
    /* Only the character set: numbers in outputs and files must not follow the locale. */
    setlocale(LC_CTYPE, "");
    /* A write past a file size limit then fails like one to a full disk, and leaves no temporary file behind. */
    signal(SIGXFSZ, SIG_IGN);
    g_set_prgname("pitwall");
    int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout))
        return report_problem("cannot write the output: %s", g_strerror(errno));
    return status;
}

/* The program's entry and its subcommands. Each takes its own name as argv[0] and returns the exit status. */
#ifndef PITWALL_CLI_COMMANDS_H
#define PITWALL_CLI_COMMANDS_H

enum { EXIT_DONE = 0, EXIT_CHECK_FAILED = 1, EXIT_UNUSABLE = 2 };

int cli_main(int argc, char **argv);
int run_command(int argc, char **argv);
int roms_command(int argc, char **argv);
int disc_command(int argc, char **argv);
int laps_command(int argc, char **argv);
int cputest_command(int argc, char **argv);
int tracediff_command(int argc, char **argv);
int tracegen_command(int argc, char **argv);
int dap_command(int argc, char **argv);
int workbench_command(int argc, char **argv);
#endif

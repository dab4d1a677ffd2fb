/* The commands that belong to scripts rather than to the machine. */
#include "monitor/monitor_parts.h"

#include <string.h>

static bool run_let(struct call *call)
{
    size_t length = symbols_name_length(call->symbols, call->rest);
    AUTO_FREE char *name = text_copy_part(call->rest, length);
    call->rest += length + strspn(call->rest + length, " \t");
    int64_t value;
    if (!length || !args_take(call, "="))
        return args_usage(call);
    if (expression_name_is_reserved(name))
        return error_set(call->error, PW_ERROR_USAGE, "\"%s\" is built in; \"set\" changes a register", name);
    if (!args_value(call, &value) || !args_end(call))
        return false;
    debugger_set_variable(call->debugger, name, value);
    return true;
}

/* blocks.c takes each well-formed block with its `end`. */
static bool run_stray(struct call *call)
{
    return args_end(call) && error_set(call->error, PW_ERROR_USAGE, "this end has no repeat, while, if or commands");
}

static bool run_stray_else(struct call *call)
{
    return error_set(call->error, PW_ERROR_USAGE, "this else has no if");
}

static bool run_echo(struct call *call)
{
    AUTO_FREE char *text = args_string(call);
    if (!text || !args_end(call))
        return false;
    monitor_print(call->monitor, "%s", text);
    return true;
}

static bool run_quit(struct call *call)
{
    int64_t status = 0;
    if ((args_remain(call) && !args_number(call, "the status", 0, 255, &status)) || !args_end(call))
        return false;
    call->monitor->quit_status = (int)status;
    return true;
}

static const struct command commands[] = {
    {"let", NULL, "NAME = EXPR", "set a variable",
     "A variable hides a symbol of the same name, which is then written .NAME.\n"
     "  let start = cycles\n",
     .run = run_let},
    {"repeat", NULL, "N", "run the lines up to `end` N times",
     "  repeat 3\n"
     "  continue\n"
     "  print a\n"
     "  end\n",
     .run = args_usage},
    {"while", NULL, "EXPR", "run them for as long as an expression is not zero",
     "  while ?playerSpeedHi < 40\n"
     "  run 1f\n"
     "  end\n",
     .run = args_usage},
    {"if", NULL, "EXPR", "run them if it is not zero",
     "  if ?tyreSqueal & &80\n"
     "  echo \"skidding\"\n"
     "  end\n",
     .run = args_usage},
    {"else", NULL, "[if EXPR]", "start another arm of an if", "  else if x==1\n  else\n", .run = run_stray_else},
    {"end", NULL, "", "close a block", "  end\n", .run = run_stray},
    {"include", NULL, "FILE", "run a script",
     "The file is looked for beside the script that names it, then in the current folder.\n"
     "  include to-track.mon\n",
     .run = script_include},
    {"echo", NULL, "\"TEXT\"", "print a line of text", "  echo \"Rear axle:\"\n", .run = run_echo},
    {"help", "h", "[COMMAND]", "list the commands, or explain one",
     "  help watch\n"
     "  help expressions\n",
     .run = command_help},
    {"quit", "q", "[STATUS]", "leave pitwall", "  quit 3\n", .run = run_quit},
};

const struct command_table script_commands = {"Scripts", commands, COUNT_OF(commands)};

#include "base/ini_file.h"

#include "base/host.h"
#include "base/text.h"

#include <string.h>

struct parse {
    ini_file_function *take;
    void *context;
    struct pw_error error;
};

static bool take_value(void *user, const char *section, const char *name, const char *value)
{
    struct parse *parse = user;
    return parse->take(parse->context, section, name, value, &parse->error);
}

/* A parser tells only of a file's first bad line, so it is given one line at a time, under that line's heading. */
static bool parse_line(struct parse *parse, const char *heading, const char *line)
{
    if (strlen(line) > INI_FILE_LONGEST_LINE)
        return error_set(&parse->error, PW_ERROR_LIMIT, "the line is longer than %d bytes", INI_FILE_LONGEST_LINE);
    error_set(&parse->error, PW_ERROR_FORMAT, "expected `name = value` or `[section]`");
    AUTO_FREE char *both = text_format("%s\n%s", heading, line);
    return host_parse_ini(both, take_value, parse);
}

void ini_file_parse(const char *path, const char *text, ini_file_function *take, void *context, struct buffer *problems)
{
    struct parse parse = {.take = take, .context = context};
    AUTO_FREE char *lines = text_copy(text);
    char *rest = lines;
    const char *heading = "";
    for (unsigned number = 1; rest; number++) {
        const char *line = text_trim(text_cut(&rest, "\n"));
        if (!parse_line(&parse, heading, line))
            buffer_printf(problems, "%s:%u: %s\n", path, number, parse.error.message);
        else if (line[0] == '[')
            heading = line;
    }
}

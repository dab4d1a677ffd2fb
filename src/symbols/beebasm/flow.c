/* The statements that steer the assembler: assignments, ORG, INCLUDE, IF, FOR, macros and braces. */
#include "base/text.h"
#include "symbols/beebasm/walk.h"

#include <string.h>

enum { FILE_COUNT_LIMIT = 4096 };
/* Scopes that no symbol is in. */
enum { MACRO_NAMES = INT32_MAX, ANSWERS = INT32_MAX - 1 };
#define ALL_FILES_LIMIT MEGABYTES(32)

bool walk_enter(struct walk *walk, struct frame frame)
{
    if (walk->at.depth == NESTING_LIMIT) {
        walk->is_broken = true;
        return error_set(&walk->fault, PW_ERROR_LIMIT, "%s:%u: files and macros are nested more than %d deep",
                         walk_frame(walk)->file->name, walk_frame(walk)->line, NESTING_LIMIT);
    }
    walk->at.frames[walk->at.depth++] = frame;
    return true;
}

static void jump(struct walk *walk, double address)
{
    walk->at.pc = address >= 0 && address <= ADDRESSES ? (int32_t)address : NOWHERE;
    walk->at.first_unplaced = (unsigned)arrlenu(walk->facts);
}

static void assign(struct walk *walk, const struct statement *statement)
{
    struct name name = name_at(statement->text);
    const char *text = strchr(statement->text, '=') + 1;
    bool is_default = *text == '?';
    text += is_default;
    if (is_default && walk_binding_in(walk, walk->at.scope, name))
        return;
    walk->met_default |= is_default;
    struct value value = is_default && walk->doubts_defaults ? UNKNOWN_VALUE : walk_evaluate(walk, &text);
    walk_bind(walk, walk->at.scope, name, value)->is_shaky = walk->read_shaky;
    bool is_once = true;
    for (unsigned scope = walk->at.scope; scope; scope = walk->scopes[scope].parent)
        is_once = is_once && walk->scopes[scope].kind == SCOPE_BRACES;
    if (is_once && value_is_number(value) && value.number == trunc(value.number))
        arrput(walk->facts, ((struct fact){FACT_CONSTANT, 0, statement, (int64_t)value.number,
                                           .binding = (unsigned)arrlenu(walk->bindings) - 1}));
}

/* Files */

static void pass_over(struct walk *walk, const char *name)
{
    bool is_new = arrlenu(walk->missing) < FILE_COUNT_LIMIT;
    for (size_t i = 0; i < arrlenu(walk->missing) && is_new; i++)
        is_new = strcmp(walk->missing[i], name) != 0;
    if (is_new)
        arrput(walk->missing, text_copy(name));
    walk->at.is_adrift = true;
    jump(walk, NOWHERE);
}

static const struct assembly_file *open_file(struct walk *walk, const char *name)
{
    size_t bytes = 0;
    for (size_t i = 0; i < arrlenu(walk->files); i++) {
        if (strcmp(walk->files[i]->name, name) == 0)
            return walk->files[i];
        bytes += arrlenu(walk->files[i]->statements) * sizeof(struct statement);
    }
    walk->steps += 200;
    AUTO_FREE char *path = source_find_included(walk->files[0]->path, walk_frame(walk)->file->path, name);
    const char *given = walk->finder->text_given(walk->finder->context, name, path);
    if (!path && !given)
        return NULL;
    char *text = NULL;
    if (bytes > ALL_FILES_LIMIT || arrlenu(walk->files) == FILE_COUNT_LIMIT)
        error_set(&walk->fault, PW_ERROR_LIMIT, "%s: too much is included", walk->files[0]->name);
    else
        text = given ? text_copy(given) : text_read_file(path, SYMBOLS_FILE_LIMIT, &walk->fault);
    struct assembly_file *file = text ? assembly_file_new(name, memory_take(&path), text, &walk->fault) : NULL;
    if (file)
        arrput(walk->files, file);
    walk->is_broken = !file;
    return file;
}

static bool include(struct walk *walk, const struct statement *statement)
{
    const char *text = statement->arguments;
    const char *name = walk_evaluate(walk, &text).string;
    const struct assembly_file *file = name ? open_file(walk, name) : NULL;
    if (file)
        return walk_enter(walk, (struct frame){file, .end = (unsigned)arrlenu(file->statements)});
    pass_over(walk, name ? name : statement->arguments);
    return !walk->is_broken;
}

/* Conditions and loops */

static bool holds(struct walk *walk, const struct statement *statement)
{
    const char *text = statement->arguments;
    struct value value = walk_evaluate(walk, &text);
    if (value_is_number(value))
        return value_integer(value) != 0;
    if (walk->read_local || strstr(statement->arguments, "RND("))
        return walk_choose(walk, 2) == 0;
    /* The same question has the same answer throughout. */
    struct name question = {statement->arguments, strlen(statement->arguments)};
    const struct binding *answer = walk_binding_in(walk, ANSWERS, question);
    if (!answer)
        answer = walk_bind(walk, ANSWERS, question, (struct value){.number = walk_choose(walk, 2) == 0});
    return answer->value.number != 0;
}

static void branch(struct walk *walk, const struct statement *statement)
{
    struct frame *frame = walk_frame(walk);
    if (statement->kind != STATEMENT_IF && !walk->at.is_seeking_branch) {
        frame->next = statement->partner;
        return;
    }
    walk->at.is_seeking_branch = statement->kind != STATEMENT_ELSE && !holds(walk, statement);
    if (walk->at.is_seeking_branch)
        frame->next = statement->partner;
}

static bool begin_round(struct walk *walk, struct scope loop)
{
    loop.first_listed = walk->at.listed;
    walk_frame(walk)->next = loop.body;
    bool good = walk_open_scope(walk, loop);
    walk_bind(walk, walk->at.scope, loop.name, (struct value){.number = loop.value});
    return good;
}

static bool begin_loop(struct walk *walk, const struct statement *statement)
{
    struct scope loop = {SCOPE_LOOP, .name = name_at(statement->arguments), .body = walk_frame(walk)->next};
    const char *text = beebasm_skip_spaces(loop.name.text + loop.name.length);
    text += *text == ',';
    loop.value = walk_evaluate(walk, &text).number;
    loop.last = walk_evaluate(walk, &text).number;
    loop.step = *text ? walk_evaluate(walk, &text).number : 1;
    return begin_round(walk, loop);
}

static bool end_round(struct walk *walk)
{
    struct scope loop = walk->scopes[walk->at.scope];
    if (loop.kind != SCOPE_LOOP || loop.body > walk_frame(walk)->end)
        return false;
    loop.value += loop.step;
    bool again = loop.step > 0 ? loop.value <= loop.last : loop.value >= loop.last;
    if (isnan(loop.value) || isnan(loop.last))
        again = walk->at.listed > loop.first_listed && walk_choose(walk, 2) == 0;
    walk->at.scope = loop.parent;
    return !again || begin_round(walk, loop);
}

/* Macros */

static void define_macro(struct walk *walk, const struct statement *statement)
{
    struct binding *binding = walk_bind(walk, MACRO_NAMES, name_at(statement->arguments), UNKNOWN_VALUE);
    binding->file = walk_frame(walk)->file;
    binding->macro = statement;
    walk_frame(walk)->next = statement->partner + 1;
}

static bool is_use_of_macro(const struct walk *walk, const struct statement *statement)
{
    const struct listed *listed = walk_peek(walk, LISTED_MACRO);
    size_t length = beebasm_name_length(statement->text);
    const char *name = listed ? listed->text + strlen("Macro ") : "";
    return length && strncmp(name, statement->text, length) == 0 && name[length] == ':';
}

static bool use_macro(struct walk *walk, const struct statement *statement)
{
    struct name name = name_at(statement->text);
    const struct binding *found = walk_binding_in(walk, MACRO_NAMES, name);
    if (!found) {
        walk_unknown_macro(walk);
        return walk->missing;
    }
    const struct statement *macro = found->macro;
    struct frame body = {found->file, (unsigned)(macro - found->file->statements) + 1, macro->partner,
                         .is_macro = true};
    const char *argument = name.text + name.length, *names = macro->arguments + name.length;
    unsigned inner = (unsigned)arrlenu(walk->scopes);
    for (struct name parameter; (parameter = name_at(names + strspn(names, " \t,"))).length;) {
        struct value value = walk_evaluate(walk, &argument);
        walk_bind(walk, inner, parameter, value)->is_shaky = walk->read_shaky;
        names = parameter.text + parameter.length;
    }
    walk->at.listed++;
    return walk_open_scope(walk, (struct scope){SCOPE_MACRO, .name = name}) && walk_enter(walk, body);
}

static bool leave_frame(struct walk *walk)
{
    const struct frame *frame = walk_frame(walk);
    if (frame->is_macro) {
        while (walk->at.is_adrift && walk->at.listed < arrlenu(walk->listing) && !walk_peek(walk, LISTED_END_MACRO))
            walk->at.listed++;
        if (!walk_peek(walk, LISTED_END_MACRO))
            return walk_mismatch(walk, frame->file, &frame->file->statements[frame->end], walk->at.listed);
        walk->at.listed++;
        walk->at.scope = walk->scopes[walk->at.scope].parent;
    }
    walk->at.depth--;
    return true;
}

/* The rest */

static bool open_braces(struct walk *walk, const struct statement *statement)
{
    bool follows_label = statement > walk_frame(walk)->file->statements && statement[-1].kind == STATEMENT_LABEL;
    const char *label = follows_label ? statement[-1].arguments : "";
    return walk_open_scope(walk, (struct scope){SCOPE_BRACES, .name = name_at(label + strspn(label, "*^"))});
}

/* A printed number of four digits looks like a SKIP. */
static void pass_printed_number(struct walk *walk, const char *text)
{
    const struct listed *listed = walk_peek(walk, LISTED_ROW);
    int64_t printed;
    if (listed && symbols_read_digits(listed->text, strlen(listed->text), 10, &printed) &&
        walk_evaluate(walk, &text).number == (double)printed)
        walk->at.listed++;
}

static bool obey(struct walk *walk, const struct statement *statement)
{
    const char *text = statement->arguments;
    double boundary;
    switch (statement->kind) {
    case STATEMENT_LABEL:
        return walk_label(walk, statement);
    case STATEMENT_WORD:
        return is_use_of_macro(walk, statement) ? use_macro(walk, statement) : walk_bytes(walk, statement);
    case STATEMENT_SAVE:
        walk->at.has_just_saved = true;
        walk->at.listed += walk_peek(walk, LISTED_SAVE) != NULL;
        return true;
    case STATEMENT_ASSIGN:
        assign(walk, statement);
        return true;
    case STATEMENT_ORG:
        jump(walk, walk_evaluate(walk, &text).number);
        return true;
    case STATEMENT_ALIGN:
        boundary = walk_evaluate(walk, &text).number;
        jump(walk, walk->at.pc != NOWHERE && boundary >= 1 ? ceil(walk->at.pc / boundary) * boundary : NOWHERE);
        return true;
    case STATEMENT_INCLUDE:
        return include(walk, statement);
    case STATEMENT_IF:
    case STATEMENT_ELIF:
    case STATEMENT_ELSE:
        branch(walk, statement);
        return true;
    case STATEMENT_ENDIF:
        walk->at.is_seeking_branch = false;
        return true;
    case STATEMENT_FOR:
        return begin_loop(walk, statement);
    case STATEMENT_NEXT:
        return end_round(walk);
    case STATEMENT_MACRO:
        define_macro(walk, statement);
        return true;
    case STATEMENT_OPEN:
        return open_braces(walk, statement);
    case STATEMENT_CLOSE:
        walk->at.scope = walk->scopes[walk->at.scope].parent;
        return true;
    case STATEMENT_MAPCHAR:
        walk->at.maps_characters = true;
        return true;
    case STATEMENT_PRINT:
        pass_printed_number(walk, text);
        return true;
    case STATEMENT_ERROR:
        return false;
    case STATEMENT_ENDMACRO:
    case STATEMENT_OTHER:
        return true;
    default:
        return walk_bytes(walk, statement);
    }
}

/* Chooses how many lines the missing files made. At the start they need not pass a SAVE, as a walk begins after each.
 */
static void come_ashore(struct walk *walk)
{
    unsigned end = (unsigned)arrlenu(walk->listing);
    if (!walk->is_retrying && walk->at.listed == walk->at.first_listed)
        for (end = walk->at.listed; end < arrlenu(walk->listing) && walk->listing[end].kind != LISTED_SAVE;)
            end++;
    walk->at.listed += walk_choose(walk, end - walk->at.listed + 1);
    walk->at.is_adrift = false;
    walk->at.maps_characters = true; /* for all that is known */
}

bool walk_step(struct walk *walk)
{
    struct frame *frame = walk_frame(walk);
    walk->steps++;
    if (frame->next >= frame->end)
        return leave_frame(walk);
    const struct assembly_file *file = frame->file;
    const struct statement *statement = &file->statements[frame->next++];
    if (statement->line != frame->line)
        frame->line_start = NOWHERE;
    frame->line = statement->line;
    if (walk->at.is_adrift && statement->kind <= STATEMENT_SAVE) {
        come_ashore(walk);
        if (statement->kind == STATEMENT_SAVE && !walk_peek(walk, LISTED_SAVE) &&
            walk->at.listed < arrlenu(walk->listing))
            return walk_mismatch(walk, file, statement, walk->at.listed);
    }
    return obey(walk, statement) || walk_mismatch(walk, file, statement, walk->at.listed);
}

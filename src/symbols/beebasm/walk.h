/* Going through a source as the assembler did, in step with its listing.
 *
 * Where the way cannot be worked out, as at an IF on a name that was given with -D, there is a choice, and the listing
 * decides it. All that a walk builds is only ever added to, so to go back to a choice is to cut those arrays short. */
#ifndef PITWALL_SYMBOLS_BEEBASM_WALK_H
#define PITWALL_SYMBOLS_BEEBASM_WALK_H
#include "base/containers.h"
#include "symbols/beebasm/listing.h"
#include "symbols/beebasm/statements.h"
#include "symbols/beebasm/values.h"

enum { NESTING_LIMIT = 64, BINDING_BUCKETS = 1 << 15, NOWHERE = -1, ADDRESSES = 0x10000 };

struct name {
    const char *text;
    size_t length;
};

enum scope_kind { SCOPE_BRACES, SCOPE_MACRO, SCOPE_LOOP };

/* The outermost is number 0. */
struct scope {
    enum scope_kind kind;
    unsigned parent, depth;
    struct name name; /* of the label before its brace, its macro or its variable; it may be empty */
    /* Of one time round a loop: */
    unsigned body, first_listed;
    double value, last, step;
};

struct binding {
    struct name name; /* or the text of a condition that has been decided, or of a MACRO statement */
    unsigned scope, bucket, next_in_bucket;
    struct value value;
    bool is_shaky; /* it came from a label that a later, inner one may turn out to hide */
    bool is_label, is_address;
    const struct assembly_file *file; /* of a macro */
    const struct statement *macro;
};

enum fact_kind { FACT_LABEL, FACT_CONSTANT, FACT_BYTES };

struct fact {
    enum fact_kind kind;
    unsigned listed;
    const struct statement *statement;
    int64_t value; /* a label's may be NOWHERE */
    unsigned binding;
    const struct assembly_file *file;
    struct source_span span;
};

/* An operand that has to wait for labels further on. */
struct check {
    const struct assembly_file *file;
    const struct statement *statement;
    const char *expression;
    unsigned scope, listed;
    int32_t pc;
    uint32_t expected, mask;
};

/* A file or a macro that is being gone through. */
struct frame {
    const struct assembly_file *file;
    unsigned next, end;
    bool is_macro;
    int32_t line_start; /* the first byte of the line that it is on */
    unsigned line;
};

struct position {
    unsigned listed, first_listed; /* the next line of the listing, and where the walk began */
    unsigned scope, depth;
    int32_t pc;
    unsigned first_unplaced; /* the labels among the facts from here on are at the next row */
    bool is_adrift;          /* a missing file may have made any number of lines */
    bool is_seeking_branch, has_just_saved, maps_characters;
    struct frame frames[NESTING_LIMIT];
};

struct choice {
    struct position position;
    size_t scopes, bindings, facts, checks;
    unsigned taken, count;
};

struct walk {
    const struct listed *listing;
    const char *listing_name;
    const struct source_finder *finder;
    struct assembly_file **files; /* the first is the source itself */
    char **missing;
    bool doubts_defaults, met_default; /* of `=?` */
    uint64_t steps;

    struct position at;
    struct scope *scopes;
    struct binding *bindings;
    unsigned buckets[BINDING_BUCKETS]; /* 1 more than an index */
    struct fact *facts;
    struct check *checks;
    struct choice *choices;
    bool is_retrying;

    struct evaluator evaluator;
    bool read_shaky, read_local, knows_all_labels;

    unsigned furthest; /* the most lines that fitted before a mismatch, plus 1 */
    bool is_broken;    /* no other choice would help */
    struct pw_error fault;
};

static inline struct frame *walk_frame(struct walk *walk)
{
    return &walk->at.frames[walk->at.depth - 1];
}

static inline struct name name_at(const char *text)
{
    return (struct name){text, beebasm_name_length(text)};
}

/* search.c */

/* One of `count` ways on. A statement asks before it changes anything, and is done again for each of the others. */
unsigned walk_choose(struct walk *walk, unsigned count);
/* Returns false. */
bool walk_mismatch(struct walk *walk, const struct assembly_file *file, const struct statement *statement,
                   unsigned listed);

/* scopes.c */

void walk_start_names(struct walk *walk);
struct binding *walk_bind(struct walk *walk, unsigned scope, struct name name, struct value value);
void walk_unbind_to(struct walk *walk, size_t count);
/* In that scope alone. */
struct binding *walk_binding_in(struct walk *walk, unsigned scope, struct name name);
/* As seen from the present scope. */
struct binding *walk_binding(struct walk *walk, struct name name);
/* It passes a comma after the expression. */
struct value walk_evaluate(struct walk *walk, const char **text);
bool walk_open_scope(struct walk *walk, struct scope scope);
/* With its scopes in front. Release it with free. */
char *walk_full_name(const struct walk *walk, const struct binding *binding);

/* flow.c */

/* Does the next statement, or leaves a frame. */
bool walk_step(struct walk *walk);
bool walk_enter(struct walk *walk, struct frame frame);

/* rows.c */

/* The next line of the listing, if it is of this kind. */
const struct listed *walk_peek(const struct walk *walk, enum listed_kind kind);
bool walk_label(struct walk *walk, const struct statement *statement);
/* An instruction, data, SKIP or INCBIN. */
bool walk_bytes(struct walk *walk, const struct statement *statement);
/* The use of a macro whose text is missing. */
void walk_unknown_macro(struct walk *walk);
bool walk_check_operands(struct walk *walk);
#endif

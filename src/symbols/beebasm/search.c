/* Finding the walk through a source that gives its listing, and keeping only what every such walk agrees on. */
#include "base/text.h"
#include "symbols/beebasm/match.h"
#include "symbols/beebasm/walk.h"

#include <string.h>

enum { STEP_LIMIT = 3000000, CHOICE_LIMIT = 20000, FILES_SHOWN = 3 };

/* A fact of the first walk that fitted. */
struct finding {
    struct fact fact;
    char *name;
    bool is_address, is_doubtful;
};

unsigned walk_choose(struct walk *walk, unsigned count)
{
    if (walk->is_retrying) {
        walk->is_retrying = false;
        return arrlast(walk->choices).taken;
    }
    struct choice *choice = arraddnptr(walk->choices, 1);
    *choice = (struct choice){
        walk->at, arrlenu(walk->scopes), arrlenu(walk->bindings), arrlenu(walk->facts), arrlenu(walk->checks), 0,
        count};
    choice->position.frames[walk->at.depth - 1].next--;
    if (arrlenu(walk->choices) > CHOICE_LIMIT)
        walk->steps = STEP_LIMIT;
    return 0;
}

/* Goes back to the latest choice that has another way, leaving the first `kept` choices alone. */
static bool try_another_way(struct walk *walk, size_t kept)
{
    while (arrlenu(walk->choices) > kept && ++arrlast(walk->choices).taken == arrlast(walk->choices).count)
        (void)arrpop(walk->choices);
    if (arrlenu(walk->choices) == kept)
        return false;
    const struct choice *choice = &arrlast(walk->choices);
    walk->at = choice->position;
    walk_unbind_to(walk, choice->bindings);
    arrsetlen(walk->scopes, choice->scopes);
    arrsetlen(walk->facts, choice->facts);
    arrsetlen(walk->checks, choice->checks);
    walk->is_retrying = true;
    return true;
}

bool walk_mismatch(struct walk *walk, const struct assembly_file *file, const struct statement *statement,
                   unsigned listed)
{
    unsigned progress = (unsigned)arrlenu(walk->facts) + 1;
    if (walk->is_broken || progress <= walk->furthest)
        return false;
    walk->furthest = progress;
    AUTO_FREE char *written = statement ? text_format("%s:%u has `%.60s`", file->name, statement->line, statement->text)
                                        : text_format("%s ends", file->name);
    AUTO_BUFFER shown = {0};
    if (listed < arrlenu(walk->listing)) {
        const struct listed *line = &walk->listing[listed];
        buffer_printf(&shown, ":%u has `%.60s`", line->line, line->text);
        if (line->kind == LISTED_ROW && walk->at.pc != NOWHERE && walk->at.pc != line->row.address)
            buffer_printf(&shown, ", and the source has reached &%04X", (unsigned)walk->at.pc);
    }
    return error_set(&walk->fault, PW_ERROR_FORMAT,
                     "%s does not match its listing: %s where %s%s. Assemble it again, with -v", walk->files[0]->name,
                     written, walk->listing_name, shown.size ? buffer_text(&shown) : " ends");
}

static bool has_bytes(const struct walk *walk)
{
    for (size_t i = 0; i < arrlenu(walk->facts); i++)
        if (walk->facts[i].kind == FACT_BYTES)
            return true;
    return false;
}

static bool ends_well(struct walk *walk)
{
    const struct position *at = &walk->at;
    if ((at->listed < arrlenu(walk->listing) && !at->has_just_saved && !at->is_adrift) || !has_bytes(walk))
        return walk_mismatch(walk, walk->files[0], NULL, at->listed);
    return walk_check_operands(walk);
}

static bool is_spent(const struct walk *walk)
{
    return walk->is_broken || walk->steps >= STEP_LIMIT;
}

static bool find_way(struct walk *walk, size_t kept_choices)
{
    while (!is_spent(walk)) {
        bool has_ended = walk->at.depth == 0;
        if (has_ended && ends_well(walk))
            return true;
        if ((has_ended || !walk_step(walk)) && !try_another_way(walk, kept_choices))
            break;
    }
    return false;
}

/* It may be any of the listing's assemblies. */
static bool find_first_way(struct walk *walk)
{
    const struct assembly_file *file = walk->files[0];
    walk->steps = 0;
    for (unsigned first = 0; first < arrlenu(walk->listing) && !is_spent(walk); first++) {
        if (first && walk->listing[first - 1].kind != LISTED_SAVE)
            continue;
        walk->at = (struct position){.listed = first, .first_listed = first};
        walk->is_retrying = false;
        arrfree(walk->facts);
        arrfree(walk->checks);
        arrfree(walk->choices);
        walk_start_names(walk);
        walk_enter(walk, (struct frame){file, .end = (unsigned)arrlenu(file->statements)});
        if (find_way(walk, 0))
            return true;
    }
    return false;
}

/* Doubt */

static int compare_facts(const void *a, const void *b)
{
    const struct fact *one = a, *other = b;
    if (one->listed != other->listed)
        return one->listed < other->listed ? -1 : 1;
    if (one->statement != other->statement)
        return (uintptr_t)one->statement < (uintptr_t)other->statement ? -1 : 1;
    return (one->value > other->value) - (one->value < other->value);
}

static void doubt_differences(struct walk *walk, struct finding *findings)
{
    size_t count = arrlenu(walk->facts);
    AUTO_FREE struct fact *sorted = memory_copy(walk->facts, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_facts);
    for (size_t i = 0; i < arrlenu(findings); i++)
        findings[i].is_doubtful |= !bsearch(&findings[i].fact, sorted, count, sizeof *sorted, compare_facts);
    walk->steps += count;
}

/* Tries the other ways at each choice that was made. False if that would take too long. */
static bool doubt(struct walk *walk, struct finding *findings)
{
    walk->steps = 0;
    for (size_t choices = arrlenu(walk->choices); choices > 0 && !is_spent(walk);) {
        arrsetlen(walk->choices, choices);
        if (!try_another_way(walk, choices - 1))
            choices--;
        else if (find_way(walk, choices))
            doubt_differences(walk, findings);
    }
    return !is_spent(walk);
}

/* Results */

static struct finding *gather(const struct walk *walk)
{
    struct finding *findings = NULL;
    for (size_t i = 0; i < arrlenu(walk->facts); i++) {
        struct finding finding = {.fact = walk->facts[i]};
        if (finding.fact.kind != FACT_BYTES) {
            finding.name = walk_full_name(walk, &walk->bindings[finding.fact.binding]);
            finding.is_address = walk->bindings[finding.fact.binding].is_address;
        }
        arrput(findings, finding);
    }
    return findings;
}

static void free_findings(struct finding **findings)
{
    for (size_t i = 0; i < arrlenu(*findings); i++)
        free((*findings)[i].name);
    arrfree(*findings);
}

static void add_constant(const struct finding *finding, unsigned weight, struct symbol_batch *batch)
{
    struct definition *made = symbol_batch_add(batch, finding->name, strlen(finding->name), finding->fact.value, NULL);
    if (!made)
        return;
    made->kind = MIN(made->kind, SYMBOL_CONSTANT);
    made->weight = weight;
    made->is_address = finding->is_address;
    made->is_alias = !finding->is_address;
}

static void warn_of_missing(const struct walk *walk, struct symbol_batch *batch)
{
    size_t count = arrlenu(walk->missing);
    for (size_t i = 0; i < MIN(count, FILES_SHOWN); i++)
        buffer_printf(&batch->warning, "%s: passed over %.200s, which is not found%s\n", walk->files[0]->name,
                      walk->missing[i], i + 1 == FILES_SHOWN && count > FILES_SHOWN ? ", and others" : "");
}

static void hand_over(const struct walk *walk, struct finding *findings, struct listed *listing,
                      struct symbol_batch *batch)
{
    size_t first_file = arrlenu(batch->files), file = 0;
    for (size_t i = 0; i < arrlenu(walk->files); i++)
        arrput(batch->files, source_file_with_text(walk->files[i]->name, walk->files[i]->path, walk->files[i]->text));
    unsigned weight = 0;
    for (size_t i = 0; i < arrlenu(findings); i++)
        weight = findings[i].fact.kind == FACT_BYTES ? MAX(weight, listing[findings[i].fact.listed].weight) : weight;

    const struct finding *first_doubt = NULL;
    for (struct finding *finding = findings; finding < findings + arrlenu(findings); finding++) {
        const struct fact *fact = &finding->fact;
        if (finding->is_doubtful) {
            first_doubt = first_doubt || fact->kind != FACT_BYTES ? first_doubt : finding;
        } else if (fact->kind == FACT_CONSTANT) {
            add_constant(finding, weight, batch);
        } else if (fact->kind == FACT_LABEL && strlen(finding->name) <= SYMBOL_NAME_LIMIT) {
            free(listing[fact->listed].true_name);
            listing[fact->listed].true_name = memory_take(&finding->name);
            listing[fact->listed].true_address = (int32_t)fact->value;
        } else if (fact->kind == FACT_BYTES) {
            while (walk->files[file] != fact->file)
                file = (file + 1) % arrlenu(walk->files);
            arrput(batch->files[first_file + file]->spans, fact->span);
        }
    }
    warn_of_missing(walk, batch);
    if (first_doubt)
        buffer_printf(&batch->warning,
                      "%s:%u: the listing does not show whether this was assembled, so such lines are left out\n",
                      first_doubt->fact.file->name, first_doubt->fact.span.line);
}

static void free_walk(struct walk **held)
{
    struct walk *walk = *held;
    for (size_t i = 0; i < arrlenu(walk->files); i++)
        assembly_file_free(walk->files[i]);
    for (size_t i = 0; i < arrlenu(walk->missing); i++)
        free(walk->missing[i]);
    arrfree(walk->files);
    arrfree(walk->missing);
    arrfree(walk->scopes);
    arrfree(walk->bindings);
    arrfree(walk->facts);
    arrfree(walk->checks);
    arrfree(walk->choices);
    evaluator_free(&walk->evaluator);
    free(walk);
}

bool beebasm_match(struct listed *listing, const struct named_source *source, struct symbol_batch *batch,
                   struct pw_error *error)
{
    SCOPED(free_walk) struct walk *walk = memory_new(sizeof *walk);
    walk->listing = listing;
    walk->listing_name = batch->name;
    walk->finder = &batch->finder;
    struct assembly_file *file =
        assembly_file_new(source->name, source->path ? text_copy(source->path) : NULL, text_copy(source->text), error);
    if (!file)
        return false;
    arrput(walk->files, file);

    bool fits = find_first_way(walk);
    if (!fits && walk->met_default && !walk->is_broken) { /* They may have been overridden with -D. */
        walk->doubts_defaults = true;
        fits = find_first_way(walk);
    }
    SCOPED(free_findings) struct finding *findings = fits ? gather(walk) : NULL;
    if (fits && doubt(walk, findings)) {
        hand_over(walk, findings, listing, batch);
        return true;
    }
    if (!walk->is_broken && (fits || !walk->furthest))
        return error_set(error, PW_ERROR_LIMIT,
                         "%s: it loops for too long, or depends on too much that is missing, to be matched with %s",
                         source->name, batch->name);
    *error = walk->fault;
    return false;
}

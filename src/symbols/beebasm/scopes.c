/* The names that a walk has met. */
#include "base/hash.h"
#include "base/text.h"
#include "symbols/beebasm/walk.h"

#include <string.h>

enum { SCOPE_DEPTH_LIMIT = 256 };

static unsigned bucket_of(unsigned scope, struct name name)
{
    return (unsigned)(hash_bytes(name.text, name.length) + scope) % BINDING_BUCKETS;
}

struct binding *walk_bind(struct walk *walk, unsigned scope, struct name name, struct value value)
{
    unsigned bucket = bucket_of(scope, name);
    struct binding binding = {name, scope, bucket, walk->buckets[bucket], .value = value};
    arrput(walk->bindings, binding);
    walk->buckets[bucket] = (unsigned)arrlenu(walk->bindings);
    walk->steps++;
    return &arrlast(walk->bindings);
}

void walk_unbind_to(struct walk *walk, size_t count)
{
    while (arrlenu(walk->bindings) > count) {
        struct binding last = arrpop(walk->bindings);
        walk->buckets[last.bucket] = last.next_in_bucket;
    }
}

struct binding *walk_binding_in(struct walk *walk, unsigned scope, struct name name)
{
    for (unsigned i = walk->buckets[bucket_of(scope, name)]; i; i = walk->bindings[i - 1].next_in_bucket) {
        struct binding *binding = &walk->bindings[i - 1];
        if (binding->scope == scope && binding->name.length == name.length &&
            memcmp(binding->name.text, name.text, name.length) == 0)
            return binding;
    }
    return NULL;
}

struct binding *walk_binding(struct walk *walk, struct name name)
{
    for (unsigned scope = walk->at.scope;; scope = walk->scopes[scope].parent) {
        struct binding *binding = walk_binding_in(walk, scope, name);
        if (binding || !scope)
            return binding;
    }
}

static struct value look_up(void *context, const char *text, size_t length)
{
    struct walk *walk = context;
    walk->steps++;
    if (length == 2 && memcmp(text, "P%", 2) == 0) {
        walk->read_local = true;
        return walk->at.pc == NOWHERE ? UNKNOWN_VALUE : (struct value){.number = walk->at.pc};
    }
    const struct binding *binding = walk_binding(walk, (struct name){text, length});
    if (!binding)
        return UNKNOWN_VALUE;
    walk->read_local |= binding->scope != 0;
    walk->read_shaky |=
        binding->is_shaky || (binding->is_label && binding->scope != walk->at.scope && !walk->knows_all_labels);
    return binding->value;
}

void walk_start_names(struct walk *walk)
{
    walk->evaluator.look_up = look_up;
    walk->evaluator.context = walk;
    walk_unbind_to(walk, 0);
    arrfree(walk->scopes);
    arrput(walk->scopes, (struct scope){0});
    walk_bind(walk, 0, name_at("PI"), (struct value){.number = acos(-1)});
    walk_bind(walk, 0, name_at("TRUE"), (struct value){.number = -1});
    walk_bind(walk, 0, name_at("FALSE"), (struct value){.number = 0});
}

struct value walk_evaluate(struct walk *walk, const char **text)
{
    const char *start = *text;
    walk->read_shaky = walk->read_local = false;
    struct value value = beebasm_evaluate(&walk->evaluator, text);
    walk->steps += (size_t)(*text - start) / 16;
    *text += **text == ',';
    return value;
}

bool walk_open_scope(struct walk *walk, struct scope scope)
{
    scope.parent = walk->at.scope;
    scope.depth = walk->scopes[scope.parent].depth + 1;
    walk->at.scope = (unsigned)arrlenu(walk->scopes);
    arrput(walk->scopes, scope);
    return scope.depth <= SCOPE_DEPTH_LIMIT;
}

static void append_scope(const struct walk *walk, unsigned index, struct buffer *out)
{
    const struct scope *scope = &walk->scopes[index];
    if (!index)
        return;
    append_scope(walk, scope->parent, out);
    if (scope->name.length)
        buffer_printf(out, "%.*s.", (int)scope->name.length, scope->name.text);
    else
        buffer_printf(out, "_%u.", index);
}

char *walk_full_name(const struct walk *walk, const struct binding *binding)
{
    struct buffer name = {0};
    append_scope(walk, binding->scope, &name);
    buffer_append(&name, binding->name.text, binding->name.length);
    return buffer_take(&name);
}

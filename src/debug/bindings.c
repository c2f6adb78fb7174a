#include "debug/bindings.h"

#include <stdlib.h>

#include "analysis/objects.h"
#include "analysis/uses.h"
#include "ir/memory_access.h"

enum { FREE_BINDINGS = 4096, BINDINGS_PER_INSTRUCTION = 32, LONGEST_DERIVATION = 16 };

/* A binary search whose steps need no branch. */
uint32_t first_binding_from(const Body *body, Value value)
{
    const Binding *bindings = body->bindings.items;
    uint32_t low = 0, count = body->bindings.count;
    for (; count > 1; count -= count / 2)
        low += bindings[low + count / 2].before < value ? count / 2 : 0;
    return low + (count && bindings[low].before < value);
}

BindingRun bindings_in_block(const Body *body, BlockId block)
{
    uint32_t first = first_binding_from(body, block_at(body, block)->first);
    uint32_t end = first;
    while (end < body->bindings.count &&
           body->bindings.items[end].before < block_at(body, block)->end)
        end++;
    return (BindingRun){first < end ? &body->bindings.items[first] : NULL, end - first};
}

bool rebase_binding(const Body *body, Binding *binding)
{
    const Instruction *made = at(body, binding->value);
    uint64_t addend = 0;
    switch (made->opcode) {
    case OP_FREEZE: break;
    case OP_BITCAST:
    case OP_TRUNC:
        if (type_is_vector(made->type) || type_is_vector(type_of(body, made->a)) ||
            made->type == TYPE_I1 || (binding->constant && made->opcode == OP_BITCAST))
            return false;
        break;
    case OP_ZEXT: /* a predicate reads as 0 or 1 in any width */
        if (binding->kind != BIND_CONTENT || type_of(body, made->a) != TYPE_I1 ||
            binding->constant || binding->size > 8)
            return false;
        break;
    case OP_ADDRSPACECAST:
        if (binding->kind != BIND_HOME)
            return false;
        break;
    case OP_ADD:
    case OP_PTRADD:
        if (made->type == TYPE_I1 || !constant_read(body, made->b, &addend) ||
            constant_is_wide(made->type))
            return false;
        addend = (uint64_t)sign_extend(addend, type_bits(type_of(body, made->b)));
        break;
    default: return false;
    }
    if (binding->kind == BIND_CONTENT && type_bits(made->type) / 8 < binding->size)
        binding->spare_bits |= spare_bits_of(made->type);
    binding->value = made->a;
    binding->constant += addend;
    return true;
}

static Binding rebased_fully(const Body *body, Binding binding)
{
    for (uint32_t step = 0; step < LONGEST_DERIVATION && rebase_binding(body, &binding);)
        step++;
    return binding;
}

/* Other memory may be written where no pass can tell, so it is a home only at -O0. */
static Binding settled_home(const Body *body, Binding home)
{
    Binding based = rebased_fully(body, home);
    Opcode root = opcode_of(body, based.value);
    if (root == OP_ALLOCA || root == OP_ARGUMENT)
        home = based;
    else if (!body->keeps_bound_values || value_is_constant(home.value))
        return lost_binding(home);
    home.space = (uint8_t)type_address_space(type_of(body, home.value));
    return home;
}

Binding settled_binding(const Body *body, Binding binding)
{
    uint64_t bits;
    if (binding.kind == BIND_HOME)
        return type_is_scalar_pointer(type_of(body, binding.value)) ? settled_home(body, binding)
                                                                    : lost_binding(binding);
    if (!value_is_constant(binding.value))
        return binding;
    if (binding.kind != BIND_CONTENT || !constant_read(body, binding.value, &bits))
        return lost_binding(binding);
    if (type_bits(type_of(body, binding.value)) / 8 < binding.size)
        binding.spare_bits |= spare_bits_of(type_of(body, binding.value));
    binding.value = NO_VALUE;
    binding.constant += bits;
    return binding;
}

Binding salvaged_binding(const Body *body, const uint32_t *uses, Binding binding)
{
    for (uint32_t step = 0; value_index(binding.value) && !uses[binding.value]; step++)
        if (step == LONGEST_DERIVATION || !rebase_binding(body, &binding))
            return lost_binding(binding);
    return value_is_constant(binding.value) ? settled_binding(body, binding) : binding;
}

bool make_room_for_binding(Function *function)
{
    Body *body = &function->body;
    uint64_t size =
        (uint64_t)function->symbol->function.size + function->growth + body->instructions.count;
    if (body->bindings.count > FREE_BINDINGS + BINDINGS_PER_INSTRUCTION * size) {
        function->has_lost_bindings = true;
        body->bindings.count = 0;
        return false;
    }
    RESERVE(function->arena, body->bindings, max_u32(function->spare->bindings.count, 1));
    return true;
}

/* The callee's own are inlined at the earliest line. Its callees' have been ended already. */
void end_inlined_variables(Function *function, uint32_t first, uint32_t end)
{
    uint32_t site = UINT32_MAX;
    for (uint32_t variable = first; variable < end; variable++)
        site = min_u32(site, function->variables.items[variable].inlined_at);
    for (uint32_t variable = first; variable < end; variable++)
        if (function->variables.items[variable].inlined_at == site)
            add_binding(function, (Binding){.variable = variable,
                                            .size = TO_THE_END,
                                            .kind = BIND_UNKNOWN,
                                            .replaces_all = true});
}

void add_skipped_bindings(Function *function, const Body *old, BlockId block)
{
    BindingRun run = bindings_in_block(old, block);
    EACH(index, run.count)
        add_binding(function, lost_binding(run.items[index]));
}

/* A home holds everywhere, so it is only moved. */
static Binding bypassed_binding(Binding binding, Value before)
{
    binding.before = before;
    return binding.kind == BIND_HOME ? binding : lost_binding(binding);
}

typedef struct {
    Value before; /* the first instruction of the block that an edge now goes to */
    BlockId skipped;
} Bypass;

static int compare_bypasses(const void *left, const void *right)
{
    const Bypass *a = left, *b = right;
    if (a->before != b->before)
        return a->before < b->before ? -1 : 1;
    return (a->skipped > b->skipped) - (a->skipped < b->skipped);
}

void skip_bypassed_bindings(const Function *function, Body *view)
{
    const Body *body = &function->body;
    Arena *scratch = function->scratch;
    Bypass *bypasses = NEW_UNSET(scratch, Bypass, body->edges.count);
    uint32_t count = 0;
    EACH(index, body->incoming.count) {
        uint32_t edge = body->incoming.items[index];
        BlockId target = view->edges.items[edge].target, skipped = body->edges.items[edge].target;
        if (target != skipped)
            bypasses[count++] = (Bypass){block_at(body, target)->first, skipped};
    }
    qsort(bypasses, count, sizeof *bypasses, compare_bypasses);

    view->bindings = (Bindings){0};
    RESERVE(scratch, view->bindings, body->bindings.count);
    uint32_t copied = 0;
    EACH(index, count) {
        Bypass bypass = bypasses[index];
        if (index > 0 && compare_bypasses(&bypass, &bypasses[index - 1]) == 0)
            continue;
        for (uint32_t end = first_binding_from(body, bypass.before); copied < end; copied++)
            PUSH(scratch, view->bindings, body->bindings.items[copied]);
        BindingRun run = bindings_in_block(body, bypass.skipped);
        EACH(place, run.count)
            PUSH(scratch, view->bindings, bypassed_binding(run.items[place], bypass.before));
    }
    for (; copied < body->bindings.count; copied++)
        PUSH(scratch, view->bindings, body->bindings.items[copied]);
}

typedef struct {
    const Body *body, *old;
    Analyses *analyses;
    const Value *values;
    bool *is_stale;         /* by new alloca or argument */
    bool *is_taken;         /* likewise: an old alloca has become it */
    bool has_unknown_write; /* one that is gone may have been to any object that is captured */
} Staleness;

static Value new_object(const Staleness *staleness, Value old)
{
    Binding pointer = {.kind = BIND_HOME, .value = staleness->values[old]};
    return value_index(rebased_fully(staleness->body, pointer).value);
}

/* A write that is gone leaves old bytes behind. An alloca that is shared has another's bytes. */
static void find_stale_objects(Staleness *staleness, BlockId block)
{
    const Body *old = staleness->old;
    const uint32_t *uses = use_counts(staleness->analyses);
    EACH_INSTRUCTION(value, old, block) {
        const Instruction *instruction = &old->instructions.items[value];
        if (instruction->opcode == OP_ALLOCA && uses[value]) {
            Value object = new_object(staleness, value);
            staleness->is_stale[object] |=
                staleness->is_taken[object] || opcode_of(staleness->body, object) != OP_ALLOCA;
            staleness->is_taken[object] = true;
        }
        if (!is_simple_access(instruction) || instruction->opcode == OP_LOAD ||
            opcode_is(opcode_of(staleness->body, staleness->values[value]), WRITES))
            continue;
        Object object = find_pointee(staleness->analyses, instruction->a).object;
        if (!is_known_object(old, object))
            staleness->has_unknown_write = true;
        else if (!object_is_variable(object))
            staleness->is_stale[new_object(staleness, object)] = true;
    }
}

static void find_captured_objects(Staleness *staleness, BlockId block)
{
    const Body *old = staleness->old;
    EACH_INSTRUCTION(value, old, block)
        if (is_known_object(old, value) && !is_uncaptured_frame_object(staleness->analyses, value))
            staleness->is_stale[new_object(staleness, value)] = true;
}

void drop_stale_homes(Function *function, Analyses *analyses, const Value *values, const Body *old,
                      const bool *is_reached)
{
    Body *body = &function->body;
    Binding *home = body->bindings.items, *end = home + body->bindings.count;
    while (home < end && home->kind != BIND_HOME)
        home++;
    if (home == end || body->keeps_bound_values)
        return;
    Staleness staleness = {.body = body,
                           .old = old,
                           .analyses = analyses,
                           .values = values,
                           .is_stale = NEW(function->scratch, bool, body->instructions.count),
                           .is_taken = NEW(function->scratch, bool, body->instructions.count)};
    EACH_BLOCK(block, old)
        if (is_reached[block])
            find_stale_objects(&staleness, block);
    EACH(block, staleness.has_unknown_write ? old->blocks.count : 0)
        find_captured_objects(&staleness, block);
    for (; home < end; home++)
        if (home->kind == BIND_HOME && staleness.is_stale[home->value])
            *home = lost_binding(*home);
}

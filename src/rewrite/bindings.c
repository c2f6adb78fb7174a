/* The rewriter's part in debug information: it takes the old body's bindings along, each at its
 * place among the instructions and with its value's replacement. */
#include "debug/bindings.h"
#include "rewrite/rewriter.h"

static void stop_at_binding(Rewriter *rewriter)
{
    BindingRun *run = &rewriter->bindings;
    rewriter->stop = run->count ? run->items->before : rewriter->terminator;
}

void rewriter_find_bindings(Rewriter *rewriter)
{
    rewriter->bindings = bindings_in_block(rewriter->old, rewriter->block);
    stop_at_binding(rewriter);
}

/* A pointer may have been given an address space. Only a global address is also a generic one. */
static Value with_old_type(const Rewriter *rewriter, Value value, Type type)
{
    const Instruction *made = at(rewriter->builder.body, value);
    const Target *target = rewriter->analyses->target;
    if (made->type == type)
        return value;
    if (made->opcode == OP_ADDRSPACECAST && type_of(rewriter->builder.body, made->a) == type)
        return made->a;
    bool is_alike = type == type_pointer(target_space(target, SPACE_GENERIC)) &&
                    made->type == type_pointer(target_space(target, SPACE_GLOBAL));
    return is_alike ? value : NO_VALUE;
}

OUT_OF_LINE static void carry_binding(Rewriter *rewriter, Binding binding)
{
    Builder *builder = &rewriter->builder;
    binding = live_binding(rewriter->old, rewriter->uses, binding);
    if (binding.value == NO_VALUE) {
        add_binding(builder->function, binding);
        return;
    }
    Value value = rewriter->values[binding.value];
    if (value != NO_VALUE && rewriter->lower_binding) {
        rewriter->lower_binding(rewriter, binding, value);
        return;
    }
    binding.value = binding.kind == BIND_HOME
                        ? value
                        : with_old_type(rewriter, value, type_of(rewriter->old, binding.value));
    add_binding(builder->function, binding.value == NO_VALUE
                                       ? lost_binding(binding)
                                       : settled_binding(builder->body, binding));
}

/* Most bindings have no value, or one that has become an instruction of the same type. */
static inline bool is_simply_carried(const Rewriter *rewriter, const Binding *old, Value value)
{
    if (old->value == NO_VALUE)
        return old->kind != BIND_NOTHING;
    return old->kind == BIND_CONTENT && value_index(value) && rewriter->uses[old->value] &&
           !rewriter->lower_binding &&
           rewriter->builder.body->instructions.items[value].type ==
               rewriter->old->instructions.items[old->value].type;
}

void rewriter_carry_bindings(Rewriter *rewriter, Value next)
{
    Body *body = rewriter->builder.body;
    Binding *old = rewriter->bindings.items, *end = old + rewriter->bindings.count;
    bool has_lost_all = rewriter->builder.function->has_lost_bindings;
    for (; old < end && old->before <= next; old++) {
        Value value = rewriter->values[old->value];
        if (has_lost_all || body->bindings.count == body->bindings.capacity ||
            !is_simply_carried(rewriter, old, value)) {
            carry_binding(rewriter, *old);
            has_lost_all = rewriter->builder.function->has_lost_bindings;
            continue;
        }
        Binding *copy = &body->bindings.items[body->bindings.count++];
        *copy = *old;
        copy->before = body->instructions.count;
        copy->value = value;
    }
    rewriter->bindings = (BindingRun){old, (uint32_t)(end - old)};
    stop_at_binding(rewriter);
}

void rewriter_repeat_bindings(Rewriter *rewriter)
{
    rewriter_find_bindings(rewriter);
    if (rewriter->bindings.count)
        rewriter_carry_bindings(rewriter, rewriter->terminator);
}

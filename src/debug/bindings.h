/* Making bindings, and keeping them true while a body changes. ir/binding.h says what they are. */
#ifndef PTXC_DEBUG_BINDINGS_H
#define PTXC_DEBUG_BINDINGS_H

#include "analysis/analyses.h"

/* What is left of a binding whose value is gone. */
static inline Binding lost_binding(Binding binding)
{
    bool is_void = binding.kind == BIND_HOME || binding.kind == BIND_NOTHING;
    binding.kind = is_void ? BIND_NOTHING : BIND_UNKNOWN;
    binding.value = NO_VALUE;
    return binding;
}

static inline uint8_t spare_bits_of(Type type)
{
    return type_is_scalar_integer(type) && type != TYPE_I1 ? (0 - type_bits(type)) % 8 : 0;
}

/* The index of the first binding that stands before this instruction or a later one. */
uint32_t first_binding_from(const Body *body, Value value);

BindingRun bindings_in_block(const Body *body, BlockId block);

/* Puts the binding in terms of its value's operand, if that is as good: the value is a cast that
 * keeps the bits, or adds a constant. */
bool rebase_binding(const Body *body, Binding *binding);

/* Gives the binding the form that a body holds: a value that is a constant moves to `constant`, and
 * a home is in terms of its alloca or argument. */
Binding settled_binding(const Body *body, Binding binding);

Binding salvaged_binding(const Body *body, const uint32_t *uses, Binding binding);

/* The binding in terms of a value that `uses` shows to be live, or else lost. */
static inline Binding live_binding(const Body *body, const uint32_t *uses, Binding binding)
{
    return binding.value == NO_VALUE || uses[binding.value] ? binding
                                                            : salvaged_binding(body, uses, binding);
}

/* False if the function has far more bindings than instructions. It then loses them all. */
bool make_room_for_binding(Function *function);

/* Adds it before the next instruction to be built. */
static inline void add_binding(Function *function, Binding binding)
{
    Bindings *bindings = &function->body.bindings;
    if (binding.kind == BIND_NOTHING || function->has_lost_bindings ||
        (bindings->count == bindings->capacity && !make_room_for_binding(function)))
        return;
    binding.before = function->body.instructions.count;
    bindings->items[bindings->count++] = binding;
}

/* Follows an inlined call that brought these variables. Code that is hoisted out of the next call
 * must not show the values of this one. */
void end_inlined_variables(Function *function, uint32_t first, uint32_t end);

/* For a block that is no longer run where it was: what it bound is unknown from here on. */
void add_skipped_bindings(Function *function, const Body *old, BlockId block);

/* Gives `view`, whose edges go past some of the function's blocks, the same for each of those. */
void skip_bypassed_bindings(const Function *function, Body *view);

/* Ends a rewrite of `old`, in which the values of each block that `is_reached` became `values`.
 * Drops the homes whose memory no longer mirrors their variables. */
void drop_stale_homes(Function *function, Analyses *analyses, const Value *values, const Body *old,
                      const bool *is_reached);

#endif

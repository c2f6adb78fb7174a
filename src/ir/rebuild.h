/* The frame of a pass: walks the live instructions of the reachable blocks and builds a new body.
 *
 *     Rebuild rebuild;
 *     rebuild_start(&rebuild, function);
 *     EACH_BLOCK(block, rebuild.old) {
 *         if (!rebuild_enter(&rebuild, block))
 *             continue;
 *         rebuild_phis(&rebuild, block);
 *         for (Value value; (value = rebuild_next(&rebuild));)
 *             rebuild.values[value] = rebuild_copy(&rebuild, value);     or something better
 *         rebuild_terminator(&rebuild, block);
 *     }
 *     rebuild_finish(&rebuild);
 *
 * By itself that folds, reuses values, drops dead code and dead phis, follows constant branches and
 * joins straight runs of blocks. rebuild_with is the same loop around a callback. */
#ifndef PTXC_IR_REBUILD_H
#define PTXC_IR_REBUILD_H

#include "ir/builder.h"

typedef struct Rebuild Rebuild;

struct Rebuild {
    Builder builder;
    const Body *old;
    uint32_t *uses;  /* of each old value; see count_uses */
    Value *values;   /* what each old value has become */
    BlockId *blocks; /* the new block that each old one starts as */
    BlockId *exits;  /* and the one that its last instruction went into; NO_BLOCK until then */

    /* Optional: adds to `arguments` what an old edge carries in the new body, for a pass that adds
     * or splits phis. Such a pass makes its phis with rebuild_phi, in the same order. */
    void (*carry)(Rebuild *rebuild, const Edge *edge);
    Indices arguments;

    BlockId block; /* the old block under way */
    Value next, last;
    uint32_t phi_index;
    bool is_resumed;
    uint32_t resumed_arguments;
};

void rebuild_start(Rebuild *rebuild, Function *function);

/* For a pass that has counted them already. */
void rebuild_start_with_uses(Rebuild *rebuild, Function *function, uint32_t *uses);

/* False if nothing can reach the block any more. */
bool rebuild_enter(Rebuild *rebuild, BlockId block);

/* The block's next phi; or the value that it stands for, if every edge brings the same. */
Value rebuild_phi(Rebuild *rebuild, Type type);

/* Calls rebuild_phi for each live phi of the old block. */
void rebuild_phis(Rebuild *rebuild, BlockId block);

/* The next live instruction before the terminator, or NO_VALUE. Sets the builder's location. */
static inline Value rebuild_next(Rebuild *rebuild)
{
    Value value = rebuild->next;
    /* The terminator has an effect, so this stops there at the latest. */
    while (rebuild->uses[value] == 0)
        value++;
    rebuild->builder.location = rebuild->old->instructions.items[value].location;
    if (value == rebuild->last) {
        rebuild->next = value;
        rebuild->exits[rebuild->block] = rebuild->builder.block;
        return NO_VALUE;
    }
    rebuild->next = value + 1;
    return value;
}

static inline Value rebuild_value(const Rebuild *rebuild, Value old)
{
    return value_is_constant(old) ? old : rebuild->values[old];
}

/* Field a, b or c of an old instruction, as its new value if it is a value. There is no branch:
 * what needs no new value has the index NO_VALUE, whose own new value is NO_VALUE. */
static inline Value rebuild_field(const Rebuild *rebuild, const Instruction *old, uint32_t field)
{
    Value index = operand_index(old, field);
    return old->operands[field] - index + rebuild->values[index];
}

/* An old instruction that has no list, with its operands' new values. */
static ALWAYS_INLINE Instruction rebuild_instruction(const Rebuild *rebuild, Value old)
{
    const Instruction *original = &rebuild->old->instructions.items[old];
    Instruction instruction = *original;
    instruction.a = rebuild_field(rebuild, original, 0);
    instruction.b = rebuild_field(rebuild, original, 1);
    instruction.c = rebuild_field(rebuild, original, 2);
    return instruction;
}

Value rebuild_copy(Rebuild *rebuild, Value old);

/* Fills `arguments` with what the old edge carries in the new body. */
void rebuild_arguments(Rebuild *rebuild, const Edge *edge);

/* Adds the old edge to the block being built. */
void rebuild_edge(Rebuild *rebuild, const Edge *edge);

/* Whether two edges go to the same block with the same arguments. */
bool edges_agree(const Body *body, const Edge *a, const Edge *b);

/* The only old edge that the block can leave by, given the new value of its terminator's operand;
 * NULL if there are none or several. */
const Edge *rebuild_decided_edge(const Rebuild *rebuild, BlockId block, Value operand);

/* Ends the block as the old one ended, but on `operand`, a new value. */
void rebuild_terminator_on(Rebuild *rebuild, BlockId block, Value operand);
void rebuild_terminator(Rebuild *rebuild, BlockId block);

/* Orders the new body's blocks. */
void rebuild_finish(Rebuild *rebuild);

/* Runs the loop above on a started rebuild, and finishes it. `visit` gives each instruction's new
 * value. A pass with state of its own puts the Rebuild first in its struct. */
void rebuild_with(Rebuild *rebuild, Value (*visit)(Rebuild *rebuild, Value old));

/* A whole rebuild that only tidies. */
void rebuild_as_it_is(Function *function);

#endif

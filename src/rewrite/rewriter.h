/* The one way to change a body. The rewriter walks the live instructions of the reachable blocks,
 * and builds a new body through the folding builder.
 *
 *     Rewriter rewriter;
 *     rewriter_start(&rewriter, function, analyses);
 *     EACH_BLOCK(block, rewriter.old) {
 *         if (!rewriter_enter(&rewriter, block))
 *             continue;
 *         rewriter_phis(&rewriter);
 *         for (Value value; (value = rewriter_next(&rewriter));)
 *             rewriter_map(&rewriter, value, rewriter_copy(&rewriter, value));  or something better
 *         rewriter_terminator(&rewriter);
 *     }
 *     rewriter_finish(&rewriter);
 *
 * By itself that folds, reuses equal values, drops dead code and dead phis, follows constant
 * branches and joins straight runs of blocks. rewriter_run is the same loop around a callback.
 *
 * Each new instruction takes the Location of the old one at hand, and so its source line and scope.
 * The bindings of source variables are carried as rewriter_next passes them, so a pass that leaves
 * out a block which may still run says so with add_skipped_bindings. rewrite/import.h restates both
 * for an inlined body. */
#ifndef PTXC_REWRITE_REWRITER_H
#define PTXC_REWRITE_REWRITER_H

#include "analysis/analyses.h"
#include "ir/builder.h"

typedef struct Rewriter Rewriter;

/* A pass with state of its own puts the Rewriter first in its struct. */
struct Rewriter {
    Builder builder;
    Analyses *analyses; /* of the old body, until the rewrite is finished */

    /* Optional: adds to `arguments` what an old edge carries in the new body, for a pass that adds
     * or splits phis. Such a pass makes its phis with rewriter_phi, in the same order. */
    void (*carry)(Rewriter *rewriter, const Edge *edge);
    /* Optional: adds a binding whose value has become this one, for a pass that changes types. */
    void (*lower_binding)(Rewriter *rewriter, Binding binding, Value value);
    Indices arguments;
    Indices entry_allocas; /* see rewriter_entry_alloca */

    /* The region that is being copied, and its map. */
    const Body *old;
    const uint32_t *uses;
    Value *values;    /* what each old value has become */
    BlockId *blocks;  /* the new block that each old one starts as */
    bool *is_reached; /* by old block: its values are mapped */

    /* The place in it. */
    BlockId block;
    Value next, terminator;
    BindingRun bindings; /* the block's, that are yet to be carried */
    Value stop;          /* where the first of those is, or else the terminator */
    uint32_t phi_index;
    bool has_back_edges;
    bool is_joined; /* the block goes on from the one before, which jumped to it */
    uint32_t joined_arguments;
};

void rewriter_start(Rewriter *rewriter, Function *function, Analyses *analyses);

/* The function's body as it would be with other edges, one for each of its own. It shares the
 * instructions, so values keep their numbers; blocks do not. In scratch memory. */
const Body *with_edges(const Function *function, Edge *edges);

/* Starts on such a body in place of the function's own. `uses` says what is live in it. */
void rewriter_start_from(Rewriter *rewriter, Function *function, Analyses *analyses,
                         const Body *body, const uint32_t *uses);

/* Goes on with the entry block of another body, under a map of its own. The caller walks that as
 * above, builds a jump for each return, and comes back with rewriter_leave_body. */
void rewriter_enter_body(Rewriter *rewriter, Rewriter *outer, const Body *body,
                         const uint32_t *uses);
void rewriter_leave_body(Rewriter *rewriter, const Rewriter *outer);

/* False if nothing can reach the block any more. */
bool rewriter_enter(Rewriter *rewriter, BlockId block);

/* The same, for a pass that changes which edges lead back to the block. */
bool rewriter_enter_as(Rewriter *rewriter, BlockId block, bool has_back_edges);

/* Goes on in a block of the pass's own making. Each edge into it brings a value of the type, unless
 * that is void; `*value` becomes their phi. False if there is no such edge. */
bool rewriter_continue_in(Rewriter *rewriter, BlockId block, Type type, Value *value);

/* The block's next phi; or the value that it stands for, if every edge brings the same. */
Value rewriter_phi(Rewriter *rewriter, Type type);

/* Calls rewriter_phi for each live phi of the old block. */
void rewriter_phis(Rewriter *rewriter);

/* bindings.c. The first follows entering a block. The second carries those up to an old value. */
void rewriter_find_bindings(Rewriter *rewriter);
void rewriter_carry_bindings(Rewriter *rewriter, Value next);

/* Carries those of the block at hand again, for a pass that has given its values new phis. */
void rewriter_repeat_bindings(Rewriter *rewriter);

/* The next live instruction before the terminator, or NO_VALUE. Sets the builder's location. */
static inline Value rewriter_next(Rewriter *rewriter)
{
    Value value = rewriter->next;
    /* The terminator has an effect, so this stops there at the latest. */
    while (rewriter->uses[value] == 0)
        value++;
    rewriter->builder.location = rewriter->old->instructions.items[value].location;
    rewriter->next = value + 1;
    if (USUALLY(value < rewriter->stop))
        return value;
    if (rewriter->bindings.count)
        rewriter_carry_bindings(rewriter, value);
    rewriter->next -= value == rewriter->terminator;
    return value != rewriter->terminator ? value : NO_VALUE;
}

static inline void rewriter_map(Rewriter *rewriter, Value old, Value replacement)
{
    rewriter->values[old] = replacement;
}

static inline Value rewriter_value(const Rewriter *rewriter, Value old)
{
    return value_is_constant(old) ? old : rewriter->values[old];
}

/* Field a, b or c of an old instruction, as its new value if it is a value. There is no branch:
 * what needs no new value has the index NO_VALUE, whose own new value is NO_VALUE. */
static inline Value rewriter_field(const Rewriter *rewriter, const Instruction *old, uint32_t field)
{
    Value index = operand_index(old, field);
    return old->operands[field] - index + rewriter->values[index];
}

/* An old instruction that has no list, with its operands' new values. */
static ALWAYS_INLINE Instruction rewriter_instruction(const Rewriter *rewriter, Value old)
{
    const Instruction *original = &rewriter->old->instructions.items[old];
    Instruction instruction = *original;
    instruction.a = rewriter_field(rewriter, original, 0);
    instruction.b = rewriter_field(rewriter, original, 1);
    instruction.c = rewriter_field(rewriter, original, 2);
    return instruction;
}

/* The new values of an old instruction's list. They are in `arguments`, and may be changed. */
Values rewriter_list(Rewriter *rewriter, const Instruction *old);

Value rewriter_copy(Rewriter *rewriter, Value old);

/* Copies the phis and instructions of the block at hand, but its terminator. */
void rewriter_copy_block(Rewriter *rewriter);

/* Copies the live instructions of a block with no phis into the one at hand, but its terminator. */
void rewriter_hoist_block(Rewriter *rewriter, BlockId block);

/* Builds an alloca of constant size that ends up in the entry block, wherever the rewriter stands.
 * A pass that calls this for one such alloca must for all. */
Value rewriter_entry_alloca(Rewriter *rewriter, Instruction alloca);

/* Fills `arguments` with what the old edge carries in the new body. */
void rewriter_arguments(Rewriter *rewriter, const Edge *edge);

/* Adds the old edge to the block being built. */
void rewriter_edge(Rewriter *rewriter, const Edge *edge);

/* Ends the block being built with a jump along the old edge. */
void rewriter_jump_along(Rewriter *rewriter, const Edge *edge);

/* Whether two edges go to the same block with the same arguments. */
bool edges_agree(const Body *body, const Edge *a, const Edge *b);

/* The only old edge that the block can leave by, given the new value of its terminator's operand;
 * NULL if there are none or several. */
const Edge *rewriter_decided_edge(const Rewriter *rewriter, Value operand);

/* Ends the block as the old one ended, but on `operand`, a new value. */
void rewriter_terminator_on(Rewriter *rewriter, Value operand);
void rewriter_terminator(Rewriter *rewriter);

/* Orders the new body's blocks, and drops the analyses of the old. */
void rewriter_finish(Rewriter *rewriter);

/* The same; but if the new body is the old one's live code again, goes back to the old one, whose
 * analyses still hold. Returns whether the body has changed. */
bool rewriter_finish_if_changed(Rewriter *rewriter);

/* The whole loop above. `visit` gives each instruction's new value. */
void rewriter_run(Rewriter *rewriter, Function *function, Analyses *analyses,
                  Value (*visit)(Rewriter *rewriter, Value old));

#endif

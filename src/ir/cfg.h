/* The order of blocks, and dominance. */
#ifndef PTXC_IR_CFG_H
#define PTXC_IR_CFG_H

#include "ir/function.h"

/* Drops the unreachable blocks, renumbers the others and fills in their analysis. Instructions
 * stay where they are. Every pass finds and leaves the body so ordered.
 *
 * The order is a preorder of the dominator tree with siblings in reverse postorder. So a block's
 * dominators come before it, the blocks that it dominates follow it without a gap, and only an edge
 * that closes a cycle goes backwards. */
void order_blocks(Function *function);

/* Exchanges the two edges of a branch to different blocks. The order of the blocks stays. */
void swap_branch_edges(const Body *body, BlockId block);

static inline bool dominates(const Body *body, BlockId a, BlockId b)
{
    return a <= b && b < block_at(body, a)->subtree_end;
}

/* The edge that has been taken whenever the block runs, or NULL. The entries are in the order of
 * their sources, so a loop's way in comes first. */
static inline const Edge *dominating_edge(const Body *body, BlockId block)
{
    const Block *entered = block_at(body, block);
    if (entered->predecessor_count == 0 ||
        (entered->predecessor_count > 1 &&
         (entered->is_irreducible || incoming_edge(body, block, 1)->source < block)))
        return NULL;
    return incoming_edge(body, block, 0);
}

/* Whether every path to the second edge takes the first. */
static inline bool edge_dominates(const Body *body, const Edge *first, const Edge *second)
{
    return first == second || (dominating_edge(body, first->target) == first &&
                               dominates(body, first->target, second->source));
}

#endif

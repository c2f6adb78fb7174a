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

static inline bool dominates(const Body *body, BlockId a, BlockId b)
{
    return a <= b && b < block_at(body, a)->subtree_end;
}

#endif
